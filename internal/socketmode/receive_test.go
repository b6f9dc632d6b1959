package socketmode

import (
	"strings"
	"testing"

	"urlbot/internal/fakeslack"
)

func TestAckPrecedesWork(t *testing.T) {
	f := newFixture(t)
	f.limits.MaxWorkers = 1
	f.connectClient()
	f.sendCommand(blockCommand)
	<-f.handler.blocked
	f.sendCommand("queued") // The only worker is blocked, so this is acknowledged before it starts.
	f.expectMessages()
	close(f.handler.unblock)
	f.expectMessages(blockCommand, "queued")
}

func TestDuplicateEventIsAckedButNotHandled(t *testing.T) {
	f := newFixture(t)
	f.connectClient()
	_, event := f.server.PostMessage(fakeslack.DM, "", "text")
	if !event.WaitForAck() || !event.Resend().WaitForAck() {
		t.Fatal("the event or its duplicate was not acknowledged")
	}
	f.waitForLog("msg=request", 2)
	for _, outcome := range []string{"outcome=ok", "outcome=duplicate"} {
		if count := strings.Count(f.log.String(), outcome); count != 1 {
			t.Errorf("the log has %d entries with %s, expected 1:\n%s", count, outcome, &f.log)
		}
	}
}

func TestFullQueueRejectsRequest(t *testing.T) {
	for _, tc := range []struct {
		name        string
		overloadAck Ack
		expected    string
	}{
		{name: "by notification", expected: "overloaded"},
		{name: "in the acknowledgement", overloadAck: Ack{Payload: []byte(`{"text":"busy"}`)}, expected: "busy"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			f := newFixture(t)
			f.limits.MaxWorkers = 1
			f.limits.MaxQueued = 1
			f.handler.overloadAck = tc.overloadAck
			f.connectClient()
			f.sendCommand(blockCommand)
			<-f.handler.blocked
			f.sendCommand("queued")
			f.sendCommand("rejected")
			f.expectMessages(tc.expected)
			f.waitForLog("outcome=busy", 1)

			close(f.handler.unblock)
			f.expectMessages(tc.expected, blockCommand, "queued")
		})
	}
}

// An event that is dropped without an acknowledgement must not count as seen, or its retry is lost.
func TestOversizedEventRetryIsNotDeduplicated(t *testing.T) {
	f := newFixture(t)
	f.limits.MaxEnvelopeBytes = 1
	f.connectClient()
	_, event := f.server.PostMessage(fakeslack.DM, "", "text")
	f.waitForLog("outcome=left_to_slack", 1)
	event.Resend()
	f.waitForLog("msg=request", 2)
	if strings.Contains(f.log.String(), "outcome=duplicate") {
		t.Errorf("the retry was discarded as a duplicate:\n%s", &f.log)
	}
}

func TestPanicAffectsOnlyItsRequest(t *testing.T) {
	f := newFixture(t)
	f.connectClient()
	f.sendCommand(panicCommand)
	f.expectMessages("panicked")
	f.sendCommand("next")
	f.expectMessages("panicked", "next")
}
