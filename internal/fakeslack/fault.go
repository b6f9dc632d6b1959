package fakeslack

import (
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/gorilla/websocket"
)

// A Fault replaces the response to a call. If Status, Error and Hang are all unset, the connection is aborted.
type Fault struct {
	Count       int    // the number of calls that fail
	Status      int    // an HTTP status; the response body echoes the request body
	RetryAfter  int    // seconds, with Status
	Error       string // an error code, returned with status 200
	Hang        bool   // never respond
	TakesEffect bool   // apply the call despite the failed response
}

// InjectFault sets the fault for a method of the Web API, or for [ResponseURL].
func (s *webAPI) InjectFault(method string, f Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults[method] = &f
}

// runWithFaults records call and executes run with mu held, unless an injected fault prevents that.
// It reports whether a fault has replaced the response.
func (s *webAPI) runWithFaults(w http.ResponseWriter, r *http.Request, call Call, run func() error) bool {
	call.Time = time.Now()
	call.HTTP2 = r.ProtoMajor == 2
	s.mu.Lock()
	var f Fault
	if next := s.faults[call.Method]; next != nil && next.Count > 0 {
		f = *next
		call.Error = "fault"
		next.Count--
	}
	if f.Count == 0 || f.TakesEffect {
		if err := run(); err != nil {
			call.Error = err.Error()
		}
	}
	if !s.options.DisableHistory {
		s.calls = append(s.calls, call)
	}
	s.notifyWaiters()
	s.mu.Unlock()
	s.sendPendingEvents()

	switch {
	case f.Count == 0:
		return false
	case f.Hang:
		select {
		case <-r.Context().Done():
		case <-s.closing:
		}
	case f.Status == 0 && f.Error == "":
		panic(http.ErrAbortHandler)
	case f.Error != "":
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(marshalJSON(apiResponse{Error: f.Error}))
	default:
		if f.Status == http.StatusTooManyRequests || f.RetryAfter > 0 {
			w.Header().Set("Retry-After", strconv.Itoa(f.RetryAfter))
		}
		w.WriteHeader(f.Status)
		_, _ = io.WriteString(w, call.Body)
	}
	return true
}

// A rateWindow counts the posts to one channel in a one-second window.
type rateWindow struct {
	start     time.Time
	postCount int
}

// countPost counts a post to channel, and returns "ratelimited" if it exceeds [Options.MaxPostsPerSecond].
func (s *webAPI) countPost(channel string) error {
	b := s.rateWindows[channel]
	if time.Since(b.start) >= time.Second {
		b = rateWindow{start: time.Now()}
	}
	b.postCount++
	s.rateWindows[channel] = b
	if s.options.MaxPostsPerSecond > 0 && b.postCount > s.options.MaxPostsPerSecond {
		return newAPIError("ratelimited")
	}
	return nil
}

// forOldestSockets runs fault in a goroutine for each of the n oldest active sockets. It acquires mu.
func (s *socketServer) forOldestSockets(n int, fault func(*socket)) {
	s.mu.Lock()
	live := s.getActiveSockets()
	s.mu.Unlock()
	for _, c := range live[:min(n, len(live))] {
		s.goroutines.Go(func() { fault(c) })
	}
}

// RefreshSockets disconnects the n oldest sockets, as Slack does every few hours. If warn is set, it first
// sends a warning, and continues to deliver envelopes for [Options.RefreshDelay].
func (s *socketServer) RefreshSockets(n int, warn bool) {
	s.forOldestSockets(n, func(c *socket) {
		if warn {
			c.write(websocket.TextMessage, []byte(`{"type":"disconnect","reason":"warning"}`), false)
			c.isOpenAfter(s.options.RefreshDelay)
		}
		c.write(websocket.TextMessage, []byte(`{"type":"disconnect","reason":"refresh_requested"}`), true)
		c.isOpenAfter(min(s.options.RefreshDelay, time.Second))
		_ = c.conn.Close()
	})
}

// DropSockets closes the TCP connections of the n oldest sockets without a close frame.
func (s *socketServer) DropSockets(n int) {
	s.forOldestSockets(n, func(c *socket) {
		c.writeMu.Lock()
		defer c.writeMu.Unlock()
		c.isDraining.Store(true)
		_ = c.conn.Close()
	})
}

// StallSockets discards all traffic of the n oldest sockets in both directions, but keeps them open.
func (s *socketServer) StallSockets(n int) {
	s.forOldestSockets(n, func(c *socket) {
		c.isDraining.Store(true)
		c.isStalled.Store(true)
	})
}

// SetStaleSocketCount sets the number of stale connections, or those of other instances, that count toward maxSockets.
func (s *socketServer) SetStaleSocketCount(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.staleSocketCount = n
}
