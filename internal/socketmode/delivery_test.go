package socketmode

import (
	"net/http"
	"testing"
	"time"

	"urlbot/internal/fakeslack"
)

const postMessageMethod = "chat.postMessage"

// newDelivery returns the Delivery for a request that client has just received.
func newDelivery(client *Client) *Delivery {
	return client.newRequestDelivery(&request{receivedAt: time.Now()})
}

func TestPostRetriesOnlyUnappliedCalls(t *testing.T) {
	for _, tc := range []struct {
		name          string
		fault         fakeslack.Fault
		expectedCode  string
		expectedCalls int
	}{
		{"rate-limited twice", fakeslack.Fault{Count: 2, Status: http.StatusTooManyRequests}, "ok", 3},
		{"always rate-limited", fakeslack.Fault{Count: 99, Error: "ratelimited"}, "ratelimited", maxAttempts},
		{"server error", fakeslack.Fault{Count: 1, Status: http.StatusBadGateway}, "http_502", 1},
		{"connection reset", fakeslack.Fault{Count: 1}, "network", 1},
		{"rejection", fakeslack.Fault{Count: 1, Error: "not_in_channel"}, "not_in_channel", 1},
		{"rejection that echoes input", fakeslack.Fault{Count: 1, Error: "private input"}, "refused", 1},
	} {
		t.Run(tc.name, func(t *testing.T) {
			f := newFixture(t)
			f.server.InjectFault(postMessageMethod, tc.fault)
			err := newDelivery(f.newClient()).Post(t.Context(), fakeslack.General, "", Message{Text: "text"})
			code, callCount := formatOutcome(err), len(f.listCalls(postMessageMethod))
			if code != tc.expectedCode || callCount != tc.expectedCalls {
				t.Errorf("got %s after %d calls, expected %s after %d",
					code, callCount, tc.expectedCode, tc.expectedCalls)
			}
		})
	}
}

func TestUnconfirmedMessagesLimitDuplicates(t *testing.T) {
	for _, tc := range []struct {
		name          string
		message       Message
		expectedCalls int
	}{
		{"public", Message{Text: "text", Public: true}, 1},
		{"private", Message{Text: "text"}, maxUnconfirmedMessages},
		{"failure notification", Message{Text: "text", IsFailureNotice: true}, 4},
	} {
		t.Run(tc.name, func(t *testing.T) {
			f := newFixture(t)
			f.server.InjectFault(postMessageMethod, fakeslack.Fault{Count: 99, Status: http.StatusBadGateway})
			delivery := newDelivery(f.newClient())
			for range 4 {
				if err := delivery.Post(t.Context(), fakeslack.General, "", tc.message); !IsUnconfirmed(err) {
					t.Errorf("Post returned %v, expected an unconfirmed error", err)
				}
			}
			if actual := len(f.listCalls(postMessageMethod)); actual != tc.expectedCalls {
				t.Errorf("got %d calls, expected %d", actual, tc.expectedCalls)
			}
		})
	}
}

func TestRetryWaitsForRetryAfter(t *testing.T) {
	f := newFixture(t)
	f.server.InjectFault(fakeslack.ResponseURL, fakeslack.Fault{
		Count: 1, Status: http.StatusTooManyRequests, RetryAfter: 1,
	})
	f.connectClient()
	f.sendCommand("text")
	f.expectMessages("text")
	calls := f.listCalls(fakeslack.ResponseURL)
	if len(calls) != 2 {
		t.Fatalf("got %d calls, expected 2", len(calls))
	}
	if interval := calls[1].Time.Sub(calls[0].Time); interval < time.Second {
		t.Errorf("the retry came after %v, expected at least 1s", interval)
	}
}

func TestRateLimitIsSharedPerChannel(t *testing.T) {
	f := newFixture(t)
	f.server.InjectFault(postMessageMethod, fakeslack.Fault{
		Count: 1, Status: http.StatusTooManyRequests, RetryAfter: 3600,
	})
	client := f.newClient()
	for _, step := range []struct {
		channel       string
		expectedCode  string
		expectedCalls int
	}{
		{fakeslack.General, "ratelimited", 1},
		{fakeslack.General, "ratelimited", 1}, // fails without a call: the limit outlasts the deadline
		{fakeslack.DM, "ok", 2},
	} {
		err := newDelivery(client).Post(t.Context(), step.channel, "", Message{Text: "text"})
		code, callCount := formatOutcome(err), len(f.listCalls(postMessageMethod))
		if code != step.expectedCode || callCount != step.expectedCalls {
			t.Errorf("got %s after %d calls in total, expected %+v", code, callCount, step)
		}
	}
}

func TestBlockedCallReleasesWorkerSlot(t *testing.T) {
	f := newFixture(t)
	f.limits.MaxWorkers = 1
	f.limits.WorkerReleaseDelay = time.Millisecond
	f.limits.CallTimeout = time.Hour
	f.limits.ShutdownTimeout = 200 * time.Millisecond
	f.server.InjectFault(fakeslack.ResponseURL, fakeslack.Fault{Count: 1, Hang: true})
	f.connectClient()
	f.sendCommand("first")
	f.waitUntil("the first call", func() bool { return len(f.listCalls(fakeslack.ResponseURL)) == 1 })
	f.sendCommand("second")
	f.expectMessages("second")
}
