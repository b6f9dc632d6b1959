package socketmode

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// A workerPool starts requests in FIFO order, within its [Limits]. Each started request has a
// goroutine, but releases its [workerSlot] while it is blocked on Slack.
type workerPool struct {
	limits        Limits
	handleRequest func(*request)

	queue         chan *request
	inFlightSlots chan struct{} // semaphore for requests that are running or blocked on Slack
	workerSlots   chan struct{} // semaphore for running requests
	handoff       chan *request // passes a request to an idle goroutine
	idleCount     atomic.Int64  // goroutines receiving from handoff
	goroutines    sync.WaitGroup

	mu              sync.Mutex
	queuedCount     int
	reservedBytes   int
	unfinishedCount atomic.Int64
}

// startWorkerPool returns a running pool that calls handleRequest for each request. After ctx is
// canceled, requests start without a worker slot, so that they can be aborted even if no slot is free.
func startWorkerPool(ctx context.Context, limits Limits, handleRequest func(*request)) *workerPool {
	p := &workerPool{
		limits:        limits,
		handleRequest: handleRequest,
		queue:         make(chan *request, limits.MaxQueued),
		inFlightSlots: make(chan struct{}, limits.MaxInFlight),
		workerSlots:   make(chan struct{}, limits.MaxWorkers),
		handoff:       make(chan *request),
	}
	p.goroutines.Go(func() { p.dispatch(ctx) })
	return p
}

// reserve reserves queue capacity for r, and returns false if a limit would be exceeded. After a
// successful reservation, the caller must call enqueue or cancelReservation.
func (p *workerPool) reserve(r *request) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.queuedCount >= p.limits.MaxQueued || p.reservedBytes+len(r.Frame) > p.limits.MaxEnvelopeBytes {
		return false
	}
	p.queuedCount++
	p.reservedBytes += len(r.Frame)
	return true
}

// enqueue adds a reserved request to the queue. It never blocks.
func (p *workerPool) enqueue(r *request) {
	p.unfinishedCount.Add(1)
	p.queue <- r
}

func (p *workerPool) cancelReservation(r *request) {
	p.releaseQueueSlot()
	p.releaseBytes(r)
}

func (p *workerPool) releaseQueueSlot() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.queuedCount--
}

func (p *workerPool) releaseBytes(r *request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.reservedBytes -= len(r.Frame)
}

// drain blocks until every request has finished. enqueue must not be called afterwards.
func (p *workerPool) drain() {
	close(p.queue)
	p.goroutines.Wait()
}

func (p *workerPool) dispatch(ctx context.Context) {
	defer close(p.handoff)
	for r := range p.queue {
		p.inFlightSlots <- struct{}{}
		r.slot = workerSlot{semaphore: p.workerSlots, stopped: ctx.Done()}
		r.slot.acquire()
		p.releaseQueueSlot()
		select {
		case p.handoff <- r:
		default:
			p.goroutines.Go(func() { p.runRequests(r) })
		}
	}
}

// runRequests runs r and then further requests from handoff. Reusing the goroutine avoids growing a new
// stack for each request.
func (p *workerPool) runRequests(r *request) {
	for r != nil {
		p.handleRequest(r)
		r.slot.release()
		p.unfinishedCount.Add(-1)
		p.releaseBytes(r)
		<-p.inFlightSlots
		r = p.waitForRequest()
	}
}

// waitForRequest blocks until dispatch hands off a request. It returns nil if Limits.Workers goroutines
// are already idle, or if the pool is drained.
func (p *workerPool) waitForRequest() *request {
	idleCount := p.idleCount.Add(1)
	defer p.idleCount.Add(-1)
	if idleCount > int64(p.limits.MaxWorkers) {
		return nil
	}
	return <-p.handoff
}

// A workerSlot is one request's handle on the semaphore that limits CPU-bound concurrency.
type workerSlot struct {
	semaphore  chan struct{}
	stopped    <-chan struct{}
	isAcquired bool
}

func (w *workerSlot) acquire() {
	select {
	case w.semaphore <- struct{}{}:
		w.isAcquired = true
	case <-w.stopped:
	}
}

func (w *workerSlot) release() {
	if w.isAcquired {
		<-w.semaphore
		w.isAcquired = false
	}
}

// releaseIfBlocked calls blockingCall. If that takes longer than delay, it releases the slot and
// reacquires it afterwards. An immediate release would start every request of a burst at once, each
// with its own stack and connection.
func (w *workerSlot) releaseIfBlocked(delay time.Duration, blockingCall func()) {
	if !w.isAcquired {
		blockingCall()
		return
	}
	releaseTimer := time.AfterFunc(delay, func() { <-w.semaphore })
	defer func() {
		wasReleased := !releaseTimer.Stop()
		if wasReleased {
			w.isAcquired = false
			w.acquire()
		}
	}()
	blockingCall()
}
