package socketmode

import (
	"context"
	"strings"
	"testing"
	"time"
)

func TestShutdownFinishesAckedRequests(t *testing.T) {
	f := newFixture(t)
	f.limits.MaxWorkers = 1
	f.connectClient()
	f.sendCommand(blockCommand)
	<-f.handler.blocked
	f.sendCommand("queued")
	if !f.client.IsReady() {
		t.Error("Ready() is false before shutdown")
	}

	f.cancelRun()
	f.waitForLog("socket closed", socketCount)
	if f.client.IsReady() {
		t.Error("Ready() is true during shutdown")
	}
	close(f.handler.unblock)
	if err := f.waitForRun(); err != nil {
		t.Errorf("Run returned %v", err)
	}
	f.expectMessages(blockCommand, "queued")
}

// Whether the notifications finish within the shutdown timeout depends on the speed of the machine,
// so this test cancels the request context itself.
func TestCanceledRequestNotifiesUser(t *testing.T) {
	f := newFixture(t)
	envelopes := make(chan Envelope, 1)
	f.handler.onAck = func(e Envelope) { envelopes <- e }
	f.connectClient()
	f.sendCommand("text")
	f.expectMessages("text")

	canceledCtx, cancel := context.WithCancel(t.Context())
	cancel()
	f.client.handleRequest(canceledCtx, t.Context(), &request{Envelope: <-envelopes, receivedAt: time.Now()})
	f.expectMessages("text", "stopping")
	f.waitForLog("outcome=told_of_stop", 1)
}

func TestShutdownTimeoutCancelsBlockedRequests(t *testing.T) {
	f := newFixture(t)
	f.limits.MaxWorkers = 1
	f.limits.ShutdownTimeout = 200 * time.Millisecond
	f.connectClient()
	f.sendCommand(blockCommand)
	<-f.handler.blocked
	f.sendCommand("queued")

	f.cancelRun()
	f.waitForLog("msg=request", 2)
	if err := f.waitForRun(); err != nil {
		t.Errorf("Run returned %v", err)
	}
	log := f.log.String()
	if strings.Count(log, "outcome=told_of_stop")+strings.Count(log, "outcome=dropped") != 2 {
		t.Errorf("expected two interrupted requests in the log:\n%s", log)
	}
}
