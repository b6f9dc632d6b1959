package bot_test

import (
	"strconv"
	"testing"
	"time"

	"urlbot/internal/fakeslack"
)

const postMessageMethod = "chat.postMessage"

func (w *workspace) sendMentions(count int) {
	for range count {
		_, action := w.PostMessage(general, "", "@urlbot a%20b")
		action.WaitForAck()
	}
}

func TestBlockedCallReleasesWorker(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]fakeslack.Fault{
		"rate limit": {Count: 40, Status: 429, RetryAfter: 100},
		"no reply":   {Count: 40, Hang: true},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkspace(t, fakeslack.Options{TLS: true}, useShortStopTimeout, func(w *workspace) {
				w.limits.MaxWorkers = 1
				w.limits.CallTimeout = time.Hour
			})
			w.InjectFault(postMessageMethod, fault)
			w.sendMentions(40)
			r := w.runAction(func() *fakeslack.Action {
				return w.SendCommandAs(fakeslack.OtherUser, general, "/urldecode", "c%20d")
			})
			if w.finished.count() != 1 || r.last().Message.Recipient != fakeslack.OtherUser {
				t.Errorf("%d requests finished with %+v, expected only the other user's", w.finished.count(), r)
			}
		})
	}
}

func TestRateLimitedPostsAreAllDelivered(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{TLS: true, MaxPostsPerSecond: 20})
	w.runAndWait(40, func() { w.sendMentions(40) })
	if posts := len(w.listPublicPosts(general)); posts != 40 {
		t.Errorf("%d posts, expected 40; API errors: %v", posts, w.listAPIErrors())
	}
}

func TestRetryAfterAppliesToLaterRequestsAndFallbacks(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	// The delay exceeds the request timeout, so each request fails immediately.
	hourLongLimit := fakeslack.Fault{Count: 1, Status: 429, RetryAfter: 3600}
	w.InjectFault(postMessageMethod, hourLongLimit)
	w.expectText(w.sendMessage(general, "", "@urlbot /p?a=1"), "Not shared")
	w.expectText(w.runCommand(general, "/urldecode --share /p?a=1"), "Not shared")
	if calls := len(w.listCalls(postMessageMethod)); calls != 1 {
		t.Errorf("%d calls for the rate-limited channel, expected 1", calls)
	}
	w.expectText(w.sendMessage(dm, "", "a%20b"), "a b")

	for _, status := range []int{429, 503} {
		w.runSubtest(strconv.Itoa(status), func(t *testing.T) {
			before := len(w.listCalls(responseURLMethod))
			hourLongLimit.Status = status
			w.InjectFault(responseURLMethod, hourLongLimit)
			w.runCommand(private, "/urldecode /p?a=1&b=2")
			if calls := len(w.listCalls(responseURLMethod)) - before; calls != 1 {
				t.Errorf("%d calls to a response_url that returned %d, expected 1", calls, status)
			}
		})
	}
}

func TestRateLimitWaitersAreLimited(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{}, useShortStopTimeout, func(w *workspace) { w.limits.MaxInFlight = 4 })
	w.InjectFault(postMessageMethod, fakeslack.Fault{Count: 10, Status: 429, RetryAfter: 100})
	w.expectText(w.runAndWait(8, func() { w.sendMentions(10) }), "Not shared")
	w.expectText(w.runCommand(general, "/urldecode a%20b"), "a b")
}

func TestBlockedRequestsCountTowardOverload(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{}, useShortStopTimeout, func(w *workspace) {
		w.limits.MaxInFlight = 2
		w.limits.MaxQueued = 2
		w.limits.CallTimeout = time.Hour
	})
	w.InjectFault(postMessageMethod, fakeslack.Fault{Count: 10, Hang: true})
	w.sendMentions(2)
	w.waitUntil("both requests to start", func() bool { return len(w.listCalls(postMessageMethod)) == 2 })
	w.sendMentions(2)
	w.expectText(w.runCommand(general, "/urldecode a"), "busy")
}
