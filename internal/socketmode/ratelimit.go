package socketmode

import (
	"context"
	"maps"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// A rateLimitKey identifies what a Retry-After header applies to: a Web API method, that method in one
// channel, or one response_url.
type rateLimitKey struct {
	method string
	scope  string
}

// A rateLimiter records Slack's Retry-After headers, and is shared by all requests.
type rateLimiter struct {
	maxWaiters int

	mu          sync.Mutex
	limits      map[rateLimitKey]*rateLimit
	waiterCount int
}

type rateLimit struct {
	blockedUntil time.Time
	waiterCount  int
	// permit is a semaphore that lets one waiting call proceed at a time. If all retried at once, Slack
	// would accept one and rate-limit the others again.
	permit chan struct{}
}

func newRateLimiter(maxWaiters int) *rateLimiter {
	return &rateLimiter{maxWaiters: maxWaiters, limits: map[rateLimitKey]*rateLimit{}}
}

// parseRetryAfter returns the delay in a Retry-After header, given as seconds or as a date (RFC 9110
// §10.2.3). It is capped at one hour, so that one bad response cannot block calls indefinitely.
func parseRetryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if value == "" {
		return 0
	}
	if date, err := http.ParseTime(value); err == nil {
		return min(time.Until(date), time.Hour)
	}
	seconds, _ := strconv.Atoi(value) // An invalid value means no delay.
	return time.Duration(min(max(seconds, 0), 3600)) * time.Second
}

// blockKey blocks calls to key for at least delay. It also deletes expired entries.
func (r *rateLimiter) blockKey(key rateLimitKey, delay time.Duration) {
	if delay <= 0 {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.limits, func(_ rateLimitKey, limit *rateLimit) bool { return limit.isExpired() })
	if r.limits[key] == nil {
		r.limits[key] = &rateLimit{permit: make(chan struct{}, 1)}
	}
	if blockedUntil := time.Now().Add(delay); blockedUntil.After(r.limits[key].blockedUntil) {
		r.limits[key].blockedUntil = blockedUntil
	}
}

func (l *rateLimit) isExpired() bool { return l.waiterCount == 0 && time.Until(l.blockedUntil) <= 0 }

// getRemainingDelay returns how much longer key is blocked, or 0.
func (r *rateLimiter) getRemainingDelay(key rateLimitKey) time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	if limit := r.limits[key]; limit != nil {
		return max(time.Until(limit.blockedUntil), 0)
	}
	return 0
}

// A rateLimitWaiter is one call's entry in the wait queue of a rate limit. The call keeps the permit
// across all of its attempts.
type rateLimitWaiter struct {
	limiter   *rateLimiter
	key       rateLimitKey
	limit     *rateLimit // nil until the call has had to wait
	hasPermit bool
}

// waitUntilAllowed blocks until an attempt is allowed, and then returns true. It returns false if ctx
// is canceled, and immediately if the key is blocked beyond deadline or the queue is full.
func (w *rateLimitWaiter) waitUntilAllowed(ctx context.Context, deadline time.Time) bool {
	if w.limit == nil {
		isLimited := w.joinQueue(deadline)
		if w.limit == nil {
			return !isLimited
		}
		select {
		case w.limit.permit <- struct{}{}:
			w.hasPermit = true
		case <-time.After(time.Until(deadline)):
			return false
		case <-ctx.Done():
			return false
		}
	}
	// The response to a call that was already in flight may extend the delay.
	for ctx.Err() == nil {
		delay := w.limiter.getRemainingDelay(w.key)
		if delay == 0 {
			return true
		}
		if delay > time.Until(deadline) {
			return false
		}
		sleep(ctx, delay)
	}
	return false
}

// joinQueue reports whether the key is rate-limited. If so, it joins the wait queue and sets w.limit,
// unless the queue is full or the limit lasts beyond deadline.
func (w *rateLimitWaiter) joinQueue(deadline time.Time) (isLimited bool) {
	r := w.limiter
	r.mu.Lock()
	defer r.mu.Unlock()
	limit := r.limits[w.key]
	if limit == nil || limit.isExpired() {
		delete(r.limits, w.key)
		return false
	}
	if r.waiterCount < r.maxWaiters && limit.blockedUntil.Before(deadline) {
		r.waiterCount++
		limit.waiterCount++
		w.limit = limit
	}
	return true
}

// leaveQueue releases the permit and removes w from the wait queue.
func (w *rateLimitWaiter) leaveQueue() {
	if w.limit == nil {
		return
	}
	if w.hasPermit {
		<-w.limit.permit
	}
	w.limiter.mu.Lock()
	defer w.limiter.mu.Unlock()
	w.limiter.waiterCount--
	w.limit.waiterCount--
}
