// Package socketmode is a Slack Socket Mode client. It maintains the WebSocket connections,
// acknowledges each envelope, limits concurrency, and delivers responses with retries.
//
// An envelope is read in socket.go, acknowledged in receive.go, queued in workerpool.go and handled in
// request.go. Its response is sent by delivery.go, respond.go and call.go.
//
// The package is independent of urlbot's features. No log entry or returned error contains a payload, a
// token or a response_url.
package socketmode

import (
	"cmp"
	"context"
	"crypto/x509"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"urlbot/internal/ttlcache"
)

// Config contains the credentials, endpoint and limits of a [Client].
type Config struct {
	AppToken, BotToken string
	APIURL             string
	RootCAs            *x509.CertPool // nil means the system's
	Log                *slog.Logger
	Limits             Limits // zero means DefaultLimits

	// Hint, if set, returns remediation text to log for the [Error] code of a socket failure, or "".
	Hint func(code string) string
	// OnFinished, if set, is called once for each envelope, when its processing ends. It must not
	// block.
	OnFinished func()
	// Observer, if set, receives the measurements of requests and calls.
	Observer Observer
}

// An Observer records metrics. Its methods are called concurrently, and must not block. An outcome or a
// code can be any [Error] code that a server returns, so their values are not a finite set.
type Observer interface {
	// ObserveRequest is called with the values of each request's log entry, at any log level.
	ObserveRequest(kind, outcome string, duration time.Duration)
	// ObserveCallError is called for each failed attempt of a call, unless shutdown canceled it.
	ObserveCallError(method, code string)
}

// Limits contains the client's concurrency, memory and time limits.
type Limits struct {
	MaxWorkers       int // requests running concurrently, excluding those blocked on Slack
	MaxInFlight      int // requests running or blocked on Slack; half of them may wait for a rate limit
	MaxQueued        int // requests not yet started; further requests are rejected as overload
	MaxEnvelopeBytes int // total envelope size of unfinished requests; further requests are rejected as overload

	WorkerReleaseDelay time.Duration // a request releases its worker slot when a call has blocked this long
	CallTimeout        time.Duration // timeout of each attempt of a call
	RequestTimeout     time.Duration // time from receipt of a request after which no retry starts
	MinBackoff         time.Duration
	MaxBackoff         time.Duration
	MinSocketLifetime  time.Duration // a socket that closes sooner counts as a failure for backoff
	IdleTimeout        time.Duration // a socket is closed after this long without a frame or pong
	OverlapTimeout     time.Duration // how long a replaced socket stays open if Slack does not close it
	KeepAliveInterval  time.Duration // interval between the HEAD requests that keep HTTP connections open
	ShutdownTimeout    time.Duration // maximum duration of shutdown
}

// DefaultLimits are the limits for production use.
var DefaultLimits = Limits{
	MaxWorkers:       8, // Each running worker can delay an acknowledgement or shutdown by one time slice.
	MaxInFlight:      512,
	MaxQueued:        2048,
	MaxEnvelopeBytes: 4 << 20, // A pending response can use many times the memory of its envelope.

	WorkerReleaseDelay: 20 * time.Millisecond,
	CallTimeout:        5 * time.Second,
	RequestTimeout:     2 * time.Minute,
	MinBackoff:         100 * time.Millisecond,
	MaxBackoff:         10 * time.Second,
	MinSocketLifetime:  15 * time.Second,
	IdleTimeout:        15 * time.Second,
	OverlapTimeout:     15 * time.Second,
	KeepAliveInterval:  45 * time.Second, // Load balancers commonly close a connection that is idle for 60 s.
	ShutdownTimeout:    8 * time.Second,  // Docker kills after 10 s, and a loaded process handles SIGTERM late.
}

// A Client is an app's connection to Slack.
type Client struct {
	Config
	dialer       dialer
	httpPool     *connectionPool
	rateLimiter  *rateLimiter
	seenEventIDs *ttlcache.Cache
	fatalErrors  chan error // receives the first token rejection

	handler         Handler
	requestPool     *workerPool
	overloadPool    *workerPool   // sends overload notifications for requests that requestPool rejects
	submissionSlots chan struct{} // semaphore for view submissions whose acknowledgement is being computed
	stopping        atomic.Bool
	notifiedCount   atomic.Int64 // requests interrupted by shutdown whose user was notified
	droppedCount    atomic.Int64 // requests interrupted by shutdown whose user was not notified

	mu               sync.Mutex
	sockets          []*socket
	socketGoroutines sync.WaitGroup         // every goroutine that uses a socket
	botID            atomic.Pointer[string] // nil until Identify succeeds
	lastHello        atomic.Pointer[hello]
}

// New returns a client that is not yet connected.
func New(config Config) *Client {
	config.Limits = cmp.Or(config.Limits, DefaultLimits)
	config.APIURL = strings.TrimSuffix(config.APIURL, "/") + "/"
	dialer := newDialer(config)
	return &Client{
		Config:          config,
		dialer:          dialer,
		httpPool:        newConnectionPool(dialer, config.Limits),
		rateLimiter:     newRateLimiter(config.Limits.MaxInFlight / 2),
		seenEventIDs:    ttlcache.New(10*time.Minute, 4<<20), // Slack's last retry is after 5 minutes.
		fatalErrors:     make(chan error, 1),
		submissionSlots: make(chan struct{}, config.Limits.MaxWorkers),
	}
}

// Run connects and dispatches envelopes to handler until ctx is canceled or Slack rejects a token. It
// then shuts down within [Limits.ShutdownTimeout]. It returns nil or a [*TokenError].
func (c *Client) Run(ctx context.Context, handler Handler) (err error) {
	defer c.httpPool.closeIdle()
	requestCtx, cancelRequests := context.WithCancel(context.WithoutCancel(ctx))
	defer cancelRequests()
	notifyCtx, cancelNotifications := context.WithCancel(context.WithoutCancel(ctx))
	defer cancelNotifications()
	c.handler = handler
	c.requestPool = startWorkerPool(requestCtx, c.Limits, func(r *request) {
		c.handleRequest(requestCtx, notifyCtx, r)
	})
	c.overloadPool = startWorkerPool(notifyCtx, c.Limits, func(r *request) { c.notifyOverload(notifyCtx, r) })

	connectCtx, cancelConnecting := context.WithCancel(ctx)
	var connectGoroutines sync.WaitGroup
	for range socketCount {
		connectGoroutines.Go(func() { c.maintainSocket(connectCtx) })
	}
	connectGoroutines.Go(func() { c.httpPool.keepConnectionsAlive(connectCtx, c.APIURL+"api.test") })
	// Detect an invalid bot token at startup, not at the first Web API call.
	connectGoroutines.Go(func() { _, _ = c.Identify(connectCtx) })

	select {
	case <-ctx.Done():
	case err = <-c.fatalErrors:
	}
	shutdownStart := time.Now()
	c.Log.Info("stopping")
	c.stopping.Store(true)
	cancelConnecting()
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		connectGoroutines.Wait()
		c.closeSockets()
		c.requestPool.drain()
		c.overloadPool.drain()
	}()

	// Requests get the first 60% of the shutdown timeout, and shutdown notifications the next 30%. A
	// handler that is still running at the timeout is abandoned.
	waitForClose(drained, c.Limits.ShutdownTimeout*6/10-time.Since(shutdownStart))
	cancelRequests()
	waitForClose(drained, c.Limits.ShutdownTimeout*9/10-time.Since(shutdownStart))
	cancelNotifications()
	waitForClose(drained, c.Limits.ShutdownTimeout-time.Since(shutdownStart))
	c.logUnfinishedRequests()
	return err
}

func (c *Client) logUnfinishedRequests() {
	notified := c.notifiedCount.Load()
	dropped := c.droppedCount.Load() + c.requestPool.unfinishedCount.Load() + c.overloadPool.unfinishedCount.Load()
	if notified+dropped > 0 {
		c.Log.Warn("stopped with requests unanswered", "told", notified, "dropped", dropped)
	}
}

// waitForClose blocks until done is closed or timeout has elapsed.
func waitForClose(done <-chan struct{}, timeout time.Duration) {
	select {
	case <-done:
	case <-time.After(timeout):
	}
}

// abortRun makes Run shut down and return rejection, unless an earlier one is pending. It returns
// rejection.
func (c *Client) abortRun(rejection *TokenError) error {
	select {
	case c.fatalErrors <- rejection:
	default:
	}
	return rejection
}
