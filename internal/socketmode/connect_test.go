package socketmode

import (
	"errors"
	"net/http"
	"testing"
	"time"

	"urlbot/internal/fakeslack"
)

func TestReconnectAfterConnectionLoss(t *testing.T) {
	f := newFixture(t)
	f.connectClient()
	f.server.DropSockets(socketCount)
	f.waitForLog("socket opened", 2*socketCount)
	f.sendCommand("text")
	f.expectMessages("text")
}

func TestReplacementOpensBeforeAnnouncedDisconnect(t *testing.T) {
	f := newFixture(t)
	f.limits.OverlapTimeout = time.Hour
	f.connectClient()
	f.server.RefreshSockets(1, true)
	f.waitForLog("socket opened", socketCount+1)
	if actual := f.server.SocketCount(); actual != socketCount+1 {
		t.Errorf("%d sockets are open, expected %d", actual, socketCount+1)
	}
}

// expectBackoff checks that the intervals between consecutive calls are at least the minimum
// backoff for 1, 2, 3… failures. A slow machine can only lengthen them.
func (f *fixture) expectBackoff(calls []fakeslack.Call) {
	f.t.Helper()
	maxDelay := f.limits.MinBackoff
	for i := 1; i < len(calls); i++ {
		if interval := calls[i].Time.Sub(calls[i-1].Time); interval < maxDelay/2 {
			f.t.Errorf("retry %d came after %v, expected at least %v", i, interval, maxDelay/2)
		}
		maxDelay = min(2*maxDelay, f.limits.MaxBackoff)
	}
}

func TestFailedOpenBacksOff(t *testing.T) {
	f := newFixture(t)
	f.limits.MaxBackoff = 128 * time.Millisecond
	f.connectClient()
	f.server.InjectFault(connectionsOpenMethod, fakeslack.Fault{Count: 7, Status: http.StatusInternalServerError})
	f.server.DropSockets(1)
	f.waitForLog("socket opened", socketCount+1)
	f.waitForLog("error=http_500", 7)
	f.expectBackoff(f.listCalls(connectionsOpenMethod)[socketCount:])
}

// Slack rejects an excess socket only after the handshake. That must not reset the backoff.
func TestTooManySocketsBacksOff(t *testing.T) {
	f := newFixture(t)
	f.limits.MaxBackoff = 128 * time.Millisecond
	f.limits.MinSocketLifetime = time.Hour
	// One socket is accepted and stays open, so all later calls come from the other's retry loop.
	f.server.SetStaleSocketCount(maxSockets - 1)
	f.startClient()
	f.waitUntil("8 retries", func() bool { return len(f.listCalls(connectionsOpenMethod)) >= socketCount+8 })
	f.expectBackoff(f.listCalls(connectionsOpenMethod)[socketCount:])
	f.waitForLog("error=too_many_websockets num_connections=10", 1)

	f.server.SetStaleSocketCount(0)
	f.waitUntil("both sockets", func() bool { return f.server.SocketCount() == socketCount })
}

func TestRejectedTokenAbortsRun(t *testing.T) {
	for _, tc := range []struct {
		method   string
		expected TokenError
	}{
		{connectionsOpenMethod, TokenError{IsAppToken: true, Code: "token_revoked"}},
		{"auth.test", TokenError{Code: "token_revoked"}},
	} {
		t.Run(tc.method, func(t *testing.T) {
			f := newFixture(t)
			f.server.InjectFault(tc.method, fakeslack.Fault{Count: socketCount, Error: "token_revoked"})
			f.startClient()
			f.waitForLog("msg=stopping", 1)
			err := f.waitForRun()
			if actual, ok := errors.AsType[*TokenError](err); !ok || *actual != tc.expected {
				t.Errorf("Run returned %#v, expected %#v", err, tc.expected)
			}
		})
	}
}
