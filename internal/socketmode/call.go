package socketmode

import (
	"context"
	"math/rand/v2"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
	"time"

	"github.com/slack-go/slack"
)

// maxAttempts limits the attempts of one call, including the first.
const maxAttempts = 5

// A call is one logical HTTP operation on Slack, which may take several attempts.
type call struct {
	key          rateLimitKey
	isIdempotent bool // it is safe to retry after an unconfirmed attempt
	isUrgent     bool // it is attempted once, and never waits for a rate limit
	// retryTimeout, unless it is 0, is the time from the first attempt after which no retry starts.
	retryTimeout time.Duration
	send         sendFunc
}

// A sendFunc sends the HTTP request of a call through a, and returns the error in the response.
type sendFunc func(ctx context.Context, a *attempt) error

// executeCall runs c with retries. It releases the request's worker slot while c blocks, and reports
// the code "stopped" if c fails after ctx is canceled.
func (d *Delivery) executeCall(ctx context.Context, c call) error {
	var failure *Error
	d.slot.releaseIfBlocked(d.client.Limits.WorkerReleaseDelay, func() { failure = d.callWithRetries(ctx, c) })
	switch {
	case failure == nil:
		return nil
	case ctx.Err() != nil:
		d.interrupted = true
		failure.Code = "stopped"
	}
	return failure
}

// callWithRetries attempts c until it succeeds, a retry is unsafe or useless, or maxAttempts or the
// deadline is reached. It returns the last failure.
func (d *Delivery) callWithRetries(ctx context.Context, c call) (failure *Error) {
	deadline := d.deadline
	if c.isUrgent {
		deadline = time.Time{}
	} else if c.retryTimeout > 0 && c.retryTimeout < time.Until(deadline) {
		deadline = time.Now().Add(c.retryTimeout)
	}
	waiter := rateLimitWaiter{limiter: d.client.rateLimiter, key: c.key}
	defer waiter.leaveQueue()
	for attemptCount := 1; ; attemptCount++ {
		isAllowed := waiter.waitUntilAllowed(ctx, deadline)
		if !isAllowed {
			return newStatusError(http.StatusTooManyRequests)
		}
		failure = d.attemptCall(ctx, c)
		if failure == nil {
			return nil
		}
		d.client.Log.Debug("call failed", "method", c.key.method, "error", failure.Code, "attempt", attemptCount)
		if d.client.Observer != nil && ctx.Err() == nil {
			d.client.Observer.ObserveCallError(c.key.method, failure.Code)
		}
		canRetry := failure.effect == notApplied || failure.effect == unconfirmed && c.isIdempotent
		delay := d.client.computeBackoff(attemptCount)
		if !canRetry || attemptCount == maxAttempts || delay > time.Until(deadline) || ctx.Err() != nil {
			return failure
		}
		sleep(ctx, delay)
	}
}

// attemptCall makes one attempt of c, with the timeout [Limits.CallTimeout].
func (d *Delivery) attemptCall(ctx context.Context, c call) *Error {
	if ctx.Err() != nil {
		return &Error{effect: notApplied}
	}
	a := &attempt{client: d.client, key: c.key, transport: d.client.httpPool.currentTransport()}
	ctx, cancel := context.WithTimeout(ctx, d.client.Limits.CallTimeout)
	defer cancel()
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: a.recordConnection})
	err := c.send(ctx, a)
	d.sentBytes += a.sentBytes
	d.client.httpPool.releaseTransport(a.transport, err)
	if err != nil {
		return classifyError(err, a.connected.Load())
	}
	return nil
}

// An attempt is one HTTP request of a call.
type attempt struct {
	client    *Client
	key       rateLimitKey
	transport *http.Transport
	connected atomic.Bool // a connection was obtained, so the request may have been sent
	sentBytes int
}

func (a *attempt) recordConnection(httptrace.GotConnInfo) { a.connected.Store(true) }

// Do sends r and records the Retry-After header of the response, whatever its status. It bypasses
// http.Client so that redirects are not followed.
func (a *attempt) Do(r *http.Request) (*http.Response, error) {
	a.sentBytes = int(max(r.ContentLength, 0))
	response, err := a.transport.RoundTrip(r)
	if err != nil {
		return nil, err
	}
	a.client.rateLimiter.blockKey(a.key, parseRetryAfter(response.Header))
	if response.StatusCode == http.StatusTooManyRequests {
		response.Header.Del("Retry-After") // slack-go cannot parse a date there, and would lose the status.
	}
	return response, nil
}

// newAPIClient returns a Web API client that sends its requests through a.
func (a *attempt) newAPIClient() *slack.Client {
	return slack.New(a.client.BotToken, slack.OptionAPIURL(a.client.APIURL), slack.OptionHTTPClient(a))
}

// computeBackoff returns the delay after failureCount consecutive failures. It doubles from MinBackoff
// up to MaxBackoff, less up to 50% of jitter so that replicas do not retry simultaneously.
func (c *Client) computeBackoff(failureCount int) time.Duration {
	if failureCount == 0 {
		return 0
	}
	maxDelay := min(c.Limits.MinBackoff<<min(failureCount-1, 20), c.Limits.MaxBackoff)
	return maxDelay/2 + rand.N(maxDelay/2+1)
}

// sleep blocks for d, or until ctx is canceled.
func sleep(ctx context.Context, d time.Duration) { waitForClose(ctx.Done(), d) }
