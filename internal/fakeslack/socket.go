package fakeslack

import (
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

const (
	maxSockets  = 10
	maxAckBytes = 20_480 // Slack silently drops an ack of this size or more, or a fragmented one.
)

// A socketServer serves Socket Mode connections, and tracks the envelopes sent on them.
type socketServer struct {
	*workspace
	goroutines       sync.WaitGroup
	sockets          []*socket
	staleSocketCount int // see SetStaleSocketCount
	openedCount      int
	frameCount       int                // the round-robin counter of SendFrame
	envelopeCount    int                // excluding retries
	unacked          map[string]*Action // by envelope ID
}

type socket struct {
	conn       *websocket.Conn
	writeMu    sync.Mutex
	isDraining atomic.Bool // no more envelopes are sent
	isStalled  atomic.Bool // all frames are discarded, in both directions
	closed     chan struct{}
}

// write sends a frame and reports whether it succeeded. If isLast is set, no text frame can follow.
// It does not require mu.
func (c *socket) write(messageType int, data []byte, isLast bool) bool {
	c.writeMu.Lock()
	defer c.writeMu.Unlock()
	if c.isStalled.Load() || c.isDraining.Load() && messageType == websocket.TextMessage {
		return false
	}
	c.isDraining.CompareAndSwap(false, isLast)
	return c.conn.WriteMessage(messageType, data) == nil
}

func (s *socketServer) serveSocket(w http.ResponseWriter, r *http.Request) {
	frames := &frameWatcher{ResponseWriter: w}
	upgrader := websocket.Upgrader{ReadBufferSize: 4096, CheckOrigin: func(*http.Request) bool { return true }}
	s.goroutines.Add(1)
	defer s.goroutines.Done()
	conn, err := upgrader.Upgrade(frames, r, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	c := &socket{conn: conn, closed: make(chan struct{})}
	admitted := s.registerSocket(c)
	if !admitted {
		c.isOpenAfter(s.options.RejectDelay)
		c.write(websocket.TextMessage, []byte(`{"type":"disconnect","reason":"too_many_websockets"}`), true)
		return
	}
	defer func() {
		close(c.closed)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.sockets = slices.DeleteFunc(s.sockets, func(other *socket) bool { return other == c })
		s.notifyWaiters()
	}()
	conn.SetPingHandler(func(data string) error {
		c.write(websocket.PongMessage, []byte(data), false)
		return nil
	})
	conn.SetCloseHandler(func(int, string) error {
		c.write(websocket.CloseMessage, nil, true)
		return nil
	})
	s.goroutines.Go(func() {
		for c.isOpenAfter(s.options.PingInterval) {
			c.write(websocket.PingMessage, nil, false)
		}
	})
	for n := 0; ; n++ {
		_, frame, err := conn.ReadMessage()
		if err != nil {
			return
		}
		if len(frame) < maxAckBytes && !frames.fragmented[n] && !c.isStalled.Load() {
			s.mu.Lock()
			s.handleAck(frame)
			s.mu.Unlock()
			s.sendPendingEvents()
		}
	}
}

// isOpenAfter blocks for d or until c closes, and reports whether c is still open.
func (c *socket) isOpenAfter(d time.Duration) bool {
	select {
	case <-c.closed:
		return false
	case <-time.After(d):
		return true
	}
}

// registerSocket registers c and sends "hello". It returns false at maxSockets or after Close. It acquires mu.
func (s *socketServer) registerSocket(c *socket) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case <-s.closing:
		return false
	default:
	}
	if len(s.sockets)+s.staleSocketCount >= maxSockets {
		return false
	}
	s.sockets = append(s.sockets, c)
	s.openedCount++
	s.notifyWaiters()
	const helloFormat = `{"type":"hello","num_connections":%d,"connection_info":{"app_id":%q}}`
	c.write(websocket.TextMessage, fmt.Appendf(nil, helloFormat, len(s.sockets)+s.staleSocketCount, appID), false)
	return true
}

func (s *socketServer) getActiveSockets() []*socket {
	return slices.DeleteFunc(slices.Clone(s.sockets), func(c *socket) bool { return c.isDraining.Load() })
}

// WaitForSockets blocks until the app has opened n sockets in total. It returns false after timeout.
func (s *socketServer) WaitForSockets(n int, timeout time.Duration) bool {
	return s.WaitUntil(timeout, func() bool { return s.OpenedSocketCount() >= n })
}

// SentEnvelopeCount returns the number of envelopes so far, excluding retries.
func (s *socketServer) SentEnvelopeCount() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.envelopeCount
}

// OpenedSocketCount returns the total number of sockets that the app has opened, including closed ones.
func (s *socketServer) OpenedSocketCount() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.openedCount
}

// SocketCount returns the number of open sockets.
func (s *socketServer) SocketCount() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.sockets)
}

// SentFrameCount returns the number of calls to SendFrame, which include one for each delivery of an envelope.
func (s *socketServer) SentFrameCount() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.frameCount
}

// SendFrame sends frame on the next active socket in round-robin order, or discards it if there is none.
func (s *socketServer) SendFrame(frame []byte) {
	s.mu.Lock()
	s.frameCount++
	live := s.getActiveSockets()
	start := s.frameCount
	s.mu.Unlock()
	for i := range live {
		sent := live[(start+i)%len(live)].write(websocket.TextMessage, frame, false)
		if sent {
			return
		}
	}
}
