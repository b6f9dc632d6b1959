package socketmode

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

const (
	maxFrameBytes = 8 << 20
	// maxAckFrameBytes is the size at which Slack silently drops a frame. It also drops fragmented
	// frames, so the write buffer must be this large.
	maxAckFrameBytes = 20_480
)

// A socket is one WebSocket connection to Slack.
type socket struct {
	conn               *websocket.Conn
	writeMu            sync.Mutex
	lastRead           atomic.Int64  // Unix nanoseconds
	receivedHello      atomic.Bool   // Slack sends no hello on a socket that it rejects
	unackedSubmissions atomic.Int64  // view submissions received and not yet acknowledged
	expiring           chan struct{} // closed when Slack announces a disconnect or reading ends
	closed             chan struct{}
}

// A hello records Slack's hello frame, the only one that reports the app's number of sockets.
type hello struct {
	numConnections int64
	receivedAt     time.Time
}

// serveSocket registers s, and starts the goroutines that read and ping it until it closes.
func (c *Client) serveSocket(s *socket) {
	c.mu.Lock()
	c.sockets = append(slices.Clip(c.sockets), s)
	c.mu.Unlock()
	s.lastRead.Store(time.Now().UnixNano())
	c.socketGoroutines.Go(func() { c.keepAlive(s) })
	c.socketGoroutines.Go(func() {
		c.readFrames(s)
		_ = s.conn.Close()
		c.mu.Lock()
		c.sockets = slices.DeleteFunc(slices.Clone(c.sockets), func(other *socket) bool { return other == s })
		c.mu.Unlock()
		c.Log.Info("socket closed")
		close(s.closed)
	})
}

// listSockets returns the open sockets. The slice is copy-on-write, so it is safe to use without c.mu.
func (c *Client) listSockets() []*socket {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.sockets
}

func (c *Client) readFrames(s *socket) {
	markExpiring := sync.OnceFunc(func() { close(s.expiring) })
	defer markExpiring()
	recordRead := func(string) error {
		s.lastRead.Store(time.Now().UnixNano())
		return nil
	}
	sendPong := s.conn.PingHandler()
	s.conn.SetPongHandler(recordRead)
	s.conn.SetPingHandler(func(data string) error {
		_ = sendPong(data) // Ignore write errors: there may still be envelopes to read.
		return recordRead(data)
	})
	var data bytes.Buffer // Reused for each frame, so retained bytes must be copied.
	for {
		data.Reset()
		_, message, err := s.conn.NextReader()
		if err != nil {
			return
		}
		if _, err := data.ReadFrom(message); err != nil {
			return
		}
		_ = recordRead("")
		var f frame
		err = json.Unmarshal(data.Bytes(), &f)
		switch {
		case f.ID != "":
			c.receiveEnvelope(s, &f, data.Bytes())
		case f.Type == "hello":
			s.receivedHello.Store(true)
			c.lastHello.Store(&hello{numConnections: f.NumConnections, receivedAt: time.Now()})
			c.Log.Info("socket opened", "num_connections", f.NumConnections)
		case f.Type == "disconnect":
			c.handleDisconnect(s, mapDisconnectReason(f.Reason))
			markExpiring()
		case err != nil:
			c.Log.Warn("unreadable frame", "bytes", data.Len())
		}
	}
}

// mapDisconnectReason converts the reason in a disconnect frame to an [Error] code.
func mapDisconnectReason(reason string) string {
	if reason == "link_disabled" {
		return SocketModeOff
	}
	return newCodeError(reason).Code
}

func (c *Client) handleDisconnect(s *socket, code string) {
	if code != TooManySockets && code != SocketModeOff {
		c.Log.Info("Slack is closing a socket", "reason", code)
		return
	}
	c.logSocketFailure("Slack refused a socket", code)
	// Close it now, or it would count against the socket limit when its replacement connects.
	c.socketGoroutines.Go(func() { s.close(time.Second) })
}

func (s *socket) idleDuration() time.Duration { return time.Since(time.Unix(0, s.lastRead.Load())) }

// keepAlive pings s periodically, and closes it if nothing is received for [Limits.IdleTimeout].
func (c *Client) keepAlive(s *socket) {
	ticker := time.NewTicker(c.Limits.IdleTimeout / 3)
	defer ticker.Stop()
	for {
		select {
		case <-s.closed:
			return
		case <-ticker.C:
		}
		if s.idleDuration() >= c.Limits.IdleTimeout {
			c.Log.Warn("socket went silent")
			// The same network failure has probably broken the HTTP connections.
			c.httpPool.replaceTransport(c.httpPool.currentTransport())
			_ = s.conn.Close()
		} else {
			_ = s.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(time.Second))
		}
	}
}

func (s *socket) write(data []byte) error {
	s.writeMu.Lock()
	defer s.writeMu.Unlock()
	_ = s.conn.SetWriteDeadline(time.Now().Add(time.Second)) // leaves time to try the other socket
	return s.conn.WriteMessage(websocket.TextMessage, data)
}

// closeAfterOverlap closes a replaced socket after [Limits.OverlapTimeout], unless Slack closes it first.
func (c *Client) closeAfterOverlap(ctx context.Context, s *socket) {
	select {
	case <-s.closed:
	case <-ctx.Done():
	case <-time.After(c.Limits.OverlapTimeout):
		s.close(time.Second)
	}
}

// closeSockets closes the sockets sequentially, so that envelopes still in flight on one can be
// acknowledged on the next.
func (c *Client) closeSockets() {
	sockets := c.listSockets()
	for _, s := range sockets {
		s.close(min(c.Limits.ShutdownTimeout/4, 2*time.Second) / time.Duration(len(sockets)))
	}
	c.socketGoroutines.Wait()
}

// close sends a close frame and waits up to timeout for Slack's. No acknowledgement can be sent after a
// close frame, so it first spends up to a quarter of timeout waiting for s to be idle.
func (s *socket) close(timeout time.Duration) {
	const minIdle = 20 * time.Millisecond
	deadline := time.Now().Add(timeout)
	for (s.idleDuration() < minIdle || s.unackedSubmissions.Load() > 0) && time.Until(deadline) > timeout*3/4 {
		time.Sleep(minIdle / 4)
	}
	closeFrame := websocket.FormatCloseMessage(websocket.CloseGoingAway, "")
	_ = s.conn.WriteControl(websocket.CloseMessage, closeFrame, deadline)
	waitForClose(s.closed, time.Until(deadline))
	_ = s.conn.Close()
}
