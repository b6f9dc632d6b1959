package bot_test

import (
	"strings"
	"testing"
	"time"

	"urlbot/internal/fakeslack"
	"urlbot/internal/socketmode"
)

func TestShutdownNotifiesPendingUsers(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	busy := make(chan struct{})
	w := newWorkspace(t, fakeslack.Options{}, func(w *workspace) {
		w.limits.MaxWorkers = 1
		w.limits.ShutdownTimeout = 4 * time.Second
	}, withHandleHook(func(e socketmode.Envelope) {
		if strings.Contains(string(e.Frame), canary) {
			close(busy)
			<-release // Simulate a handler that ignores cancellation.
		}
	}))
	w.InjectFault(postMessageMethod, fakeslack.Fault{Count: 1, Status: 429, RetryAfter: 100})
	w.sendMentions(1)
	w.waitUntil("the rate limit", func() bool { return len(w.listCalls(postMessageMethod)) == 1 })
	w.SendCommand(general, "/urldecode", canary)
	<-busy
	for range 5 {
		w.SendCommand(private, "/urldecode", "a").WaitForAck()
	}
	r := w.runAndWait(6, func() { _ = w.replica.stop() })
	for _, change := range r {
		w.expectText(response{change}, "urlbot was stopped")
	}
	if len(r) != 6 {
		t.Errorf("%d users were notified, expected 6", len(r))
	}
	w.expectLog("kind=mention outcome=told_of_stop", "told=6 dropped=1")
}

func TestShutdownLogsDroppedRequests(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{}, useShortStopTimeout, func(w *workspace) {
		w.limits.MaxInFlight = 2
		w.limits.CallTimeout = time.Hour
	})
	w.InjectFault(responseURLMethod, fakeslack.Fault{Count: 99, Hang: true})
	w.runAndWait(10, func() {
		for range 10 {
			w.SendCommand(general, "/urldecode", canary).WaitForAck()
		}
		_ = w.replica.stop()
	})
	if dropped := strings.Count(w.log.String(), "outcome=dropped"); dropped != 10 {
		t.Errorf("%d dropped requests in the log, expected 10:\n%s", dropped, w.log.String())
	}
}

func TestShutdownCompletesAcknowledgedRequests(t *testing.T) {
	traffic := trafficGenerator{w: newWorkspace(t, fastSlackOptions, func(w *workspace) { w.limits.MaxWorkers = 2 })}
	for range 200 {
		traffic.sendRequest()
	}
	_ = traffic.w.replica.stop()
	traffic.w.replica = traffic.w.startReplica() // This replica receives the retries of unacknowledged events.
	traffic.verifyResponses(0)
}

func TestShutdownTimeoutWithUnresponsiveSlack(t *testing.T) {
	w := newWorkspace(t, fastSlackOptions, func(w *workspace) {
		w.limits.CallTimeout = time.Hour
		w.limits.ShutdownTimeout = 200 * time.Millisecond
	})
	w.InjectFault(responseURLMethod, fakeslack.Fault{Count: 99, Hang: true})
	w.SendCommand(general, "/urldecode", canary).WaitForAck()
	w.StallSockets(2)
	if err := w.replica.stop(); err != nil {
		t.Error(err)
	}
	w.waitUntil("the request to be dropped", func() bool { return w.finished.count() == 1 })
}
