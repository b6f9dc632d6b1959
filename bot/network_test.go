package bot_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"urlbot/internal/fakeslack"
	"urlbot/internal/socketmode"
)

// runOnEachProtocol runs test over plain HTTP/1.1, and over TLS with HTTP/2.
func runOnEachProtocol(t *testing.T, test func(*testing.T, fakeslack.Options)) {
	t.Parallel()
	for name, isHTTP2 := range map[string]bool{"HTTP1": false, "HTTP2": true} {
		t.Run(name, func(t *testing.T) { test(t, fakeslack.Options{TLS: isHTTP2}) })
	}
}

func TestReconnectAfterNetworkBlackHole(t *testing.T) {
	runOnEachProtocol(t, func(t *testing.T, options fakeslack.Options) {
		w := newWorkspace(t, options, useShortTimeouts)
		w.runCommand(general, "/urldecode --share a")
		w.runCommand(general, "/urldecode a")
		w.BlackHole()
		w.waitUntil("new sockets", func() bool { return w.OpenedSocketCount() >= 4 && w.SocketCount() == 2 })

		// A public post is never retried, so it must not be sent on a dead connection.
		w.runCommand(general, "/urldecode --share a")
		w.runCommand(private, "/urldecode --share a")
		if len(w.listPublicPosts(general)) != 2 || len(w.listPublicPosts(private)) != 1 {
			t.Errorf("%d and %d posts, expected 2 and 1", len(w.listPublicPosts(general)),
				len(w.listPublicPosts(private)))
		}
		for _, call := range w.Calls(0) {
			if call.HTTP2 != options.TLS {
				t.Errorf("%s used the wrong HTTP version", call.Method)
			}
		}
	})
}

func TestResponseRetriedOnNewConnection(t *testing.T) {
	runOnEachProtocol(t, func(t *testing.T, options fakeslack.Options) {
		var slack atomic.Pointer[fakeslack.Slack]
		w := newWorkspace(t, options, useShortTimeouts, useShortStopTimeout,
			func(w *workspace) { w.limits.IdleTimeout = time.Hour },
			withHandleHook(func(e socketmode.Envelope) {
				if strings.Contains(string(e.Frame), canary) {
					slack.Load().BlackHole()
				}
			}))
		slack.Store(w.Slack)
		w.runCommand(private, "/urldecode a")
		w.expectText(w.runAndWait(1, func() { w.SendCommand(private, "/urldecode", canary) }), canary)
	})
}

func TestHTTPConnectionsKeptAlive(t *testing.T) {
	options := fakeslack.Options{TLS: true}
	w := newWorkspace(t, options, func(w *workspace) { w.limits.KeepAliveInterval = 5 * time.Millisecond })
	w.runCommand(general, "/urldecode a")
	w.CloseHTTP()
	heads := w.HeadRequestCount()
	w.waitUntil("keep-alive requests to both hosts", func() bool { return w.HeadRequestCount() >= heads+6 })
	connections := w.ConnectionCount()
	w.expectText(w.runCommand(general, "/urldecode a%20b"), "a b")
	w.expectText(w.sendMessage(dm, "", "a%20b"), "a b")
	if opened := w.ConnectionCount() - connections; opened != 0 {
		t.Errorf("the responses opened %d new connections, expected 0", opened)
	}
}
