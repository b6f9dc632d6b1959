package socketmode

import (
	"bytes"
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"urlbot/internal/fakeslack"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// waitTimeout only limits how long a failing test takes. No assertion requires an event to occur
// sooner, so the tests do not depend on the speed of the machine.
const waitTimeout = 30 * time.Second

const connectionsOpenMethod = "apps.connections.open"

// A syncBuffer is a log destination that is safe for concurrent use.
type syncBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *syncBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(data)
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

// Slash commands with these texts select a behavior of testHandler.
const (
	blockCommand = "block" // blocks until unblock is closed or the request is canceled
	panicCommand = "panic"
)

// A testHandler echoes each slash command to its response_url, and ignores other envelopes.
type testHandler struct {
	blocked     chan struct{} // receives a value when a blockCommand starts
	unblock     chan struct{}
	overloadAck Ack
	onAck       func(Envelope) // optional
}

func (h *testHandler) Ack(e Envelope, overloaded bool) Ack {
	if h.onAck != nil {
		h.onAck(e)
	}
	if overloaded {
		return h.overloadAck
	}
	return Ack{}
}

func (h *testHandler) Handle(ctx context.Context, e Envelope, delivery *Delivery) (string, error) {
	switch e.Command.Text {
	case "":
		return "event", nil
	case panicCommand:
		panic("private input")
	case blockCommand:
		h.blocked <- struct{}{}
		select {
		case <-h.unblock:
		case <-ctx.Done():
		}
	}
	return "command", delivery.Respond(ctx, e.Command.ResponseURL, false, Message{Text: e.Command.Text})
}

func (h *testHandler) Accepts(EventHeader) bool { return true }

func (h *testHandler) NotifyFailure(ctx context.Context, e Envelope, reason FailureReason, delivery *Delivery) error {
	text := map[FailureReason]string{Overloaded: "overloaded", Panicked: "panicked", Stopping: "stopping"}[reason]
	return delivery.Respond(ctx, e.Command.ResponseURL, false, Message{Text: text, IsFailureNotice: true})
}

// A fixture is a Client that is configured for a fake Slack server on the loopback interface.
// A test may change limits and handler before it calls startClient.
type fixture struct {
	t       *testing.T
	server  *fakeslack.Slack
	limits  Limits
	handler *testHandler
	log     syncBuffer

	client     *Client
	cancelRun  context.CancelFunc
	waitForRun func() error // blocks until Run returns, and returns its result
}

// newFixture starts the fake server, and marks t as parallel.
func newFixture(t *testing.T) *fixture {
	t.Parallel()
	f := &fixture{
		t: t,
		server: fakeslack.Start(fakeslack.Options{
			Scopes:       []string{"chat:write"},
			AckTimeout:   waitTimeout,
			RefreshDelay: time.Hour,
		}),
		limits:  DefaultLimits,
		handler: &testHandler{blocked: make(chan struct{}, 16), unblock: make(chan struct{})},
	}
	f.limits.MinBackoff = 2 * time.Millisecond
	f.limits.MaxBackoff = 32 * time.Millisecond
	f.limits.WorkerReleaseDelay = waitTimeout // With one worker, responses are then delivered in order.
	f.limits.CallTimeout = waitTimeout
	f.limits.ShutdownTimeout = waitTimeout
	t.Cleanup(func() {
		f.server.Close()
		for _, secret := range []string{fakeslack.AppToken, fakeslack.BotToken, "/response/", "private input"} {
			if strings.Contains(f.log.String(), secret) {
				t.Errorf("the log contains %q:\n%s", secret, &f.log)
			}
		}
	})
	return f
}

// newClient returns a client of the fake server.
func (f *fixture) newClient() *Client {
	client := New(Config{
		AppToken: fakeslack.AppToken,
		BotToken: fakeslack.BotToken,
		APIURL:   f.server.APIURL,
		Limits:   f.limits,
		Log:      slog.New(slog.NewTextHandler(&f.log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	})
	f.t.Cleanup(client.httpPool.closeIdle)
	return client
}

// startClient runs a client in the background until the test ends or calls cancelRun.
func (f *fixture) startClient() {
	f.client = f.newClient()
	ctx, cancel := context.WithCancel(f.t.Context())
	result := make(chan error, 1)
	go func() { result <- f.client.Run(ctx, f.handler) }()
	f.cancelRun = cancel
	f.waitForRun = sync.OnceValue(func() error { return <-result })
	f.t.Cleanup(func() { _ = f.waitForRun() })
}

// connectClient is like startClient, but also waits until all sockets are open.
func (f *fixture) connectClient() {
	f.t.Helper()
	f.startClient()
	f.waitForLog("socket opened", socketCount)
}

// waitUntil polls condition until it returns true, and fails the test after waitTimeout.
func (f *fixture) waitUntil(description string, condition func() bool) {
	f.t.Helper()
	deadline := time.Now().Add(waitTimeout)
	for !condition() {
		if time.Now().After(deadline) {
			f.t.Fatalf("timed out after %v waiting for %s; log:\n%s", waitTimeout, description, &f.log)
		}
		time.Sleep(time.Millisecond)
	}
}

// waitForLog waits until the log contains text at least count times.
func (f *fixture) waitForLog(text string, count int) {
	f.t.Helper()
	f.waitUntil("the log entry "+text, func() bool { return strings.Count(f.log.String(), text) >= count })
}

// sendCommand sends a slash command, and waits for its acknowledgement.
func (f *fixture) sendCommand(text string) {
	f.t.Helper()
	if !f.server.SendCommand(fakeslack.General, "/urldecode", text).WaitForAck() {
		f.t.Fatalf("the command %q was not acknowledged", text)
	}
}

// expectMessages waits until the channel has as many messages as expected, and compares their texts
// in order.
func (f *fixture) expectMessages(expected ...string) {
	f.t.Helper()
	f.waitUntil("the messages", func() bool { return len(f.server.Messages(fakeslack.General)) >= len(expected) })
	var actual []string
	for _, message := range f.server.Messages(fakeslack.General) {
		actual = append(actual, message.Text)
	}
	if !slices.Equal(actual, expected) {
		f.t.Fatalf("got the messages %q, expected %q", actual, expected)
	}
}

// listCalls returns the requests that the server has received for method.
func (f *fixture) listCalls(method string) []fakeslack.Call {
	return slices.DeleteFunc(f.server.Calls(0), func(call fakeslack.Call) bool { return call.Method != method })
}
