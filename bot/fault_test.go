package bot_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"urlbot/bot"
	"urlbot/internal/fakeslack"
	"urlbot/internal/socketmode"
)

const (
	openSocketMethod  = "apps.connections.open"
	responseURLMethod = fakeslack.ResponseURL
)

var fastSlackOptions = fakeslack.Options{AckTimeout: 2 * time.Second, RefreshDelay: 300 * time.Millisecond,
	RetryInterval: 100 * time.Millisecond}

func useShortTimeouts(w *workspace) {
	w.limits.CallTimeout = time.Second
	w.limits.IdleTimeout = 1500 * time.Millisecond
}

// A trafficGenerator sends numbered requests, cycling through the entry points that need no click.
type trafficGenerator struct {
	w       *workspace
	actions []*fakeslack.Action
}

func (traffic *trafficGenerator) sendRequest() {
	w := traffic.w
	text := fmt.Sprintf("%s-%d-end%%21", canary, len(traffic.actions))
	var a *fakeslack.Action
	switch len(traffic.actions) % 5 {
	case 0:
		_, a = w.PostMessage(dm, "", text)
	case 1:
		_, a = w.PostMessage(general, "", "@urlbot "+text)
	case 2:
		a = w.SendCommand(general, "/urldecode", "--share "+text)
	default:
		a = w.SendCommand(general, "/urldecode", text)
	}
	traffic.actions = append(traffic.actions, a)
}

// runDuring sends requests at a constant rate before, during and after the call of injectFault.
func (traffic *trafficGenerator) runDuring(injectFault func()) {
	ticker := time.NewTicker(4 * time.Millisecond)
	defer ticker.Stop()
	sendPaced := func(n int) {
		for range n {
			traffic.sendRequest()
			<-ticker.C
		}
	}
	sendPaced(10)
	faultDone := make(chan struct{})
	var sender sync.WaitGroup
	sender.Go(func() {
		for {
			select {
			case <-faultDone:
				sendPaced(20)
				return
			default:
				sendPaced(1)
			}
		}
	})
	defer sender.Wait()
	defer close(faultDone)
	injectFault()
}

var requestIDPattern = regexp.MustCompile(canary + `-\d+-end!`)

// verifyResponses waits until every request has a response, stops the app, and fails the test if
// there are more than maxDuplicates duplicate responses.
func (traffic *trafficGenerator) verifyResponses(maxDuplicates int) {
	w := traffic.w
	respondedIDs := map[string]bool{}
	changeCount, responseCount := 0, 0
	countResponses := func() {
		for _, c := range w.Changes(changeCount) {
			changeCount++
			if id := requestIDPattern.FindString(response{c}.output()); id != "" {
				respondedIDs[id] = true
				responseCount++
			}
		}
	}
	for _, a := range traffic.actions {
		a.WaitForAck() // Wait for the acknowledgement, or until Slack stops retrying.
	}
	w.waitUntil("all responses", func() bool {
		countResponses()
		return len(respondedIDs) == len(traffic.actions)
	})
	if err := w.replica.stop(); err != nil {
		w.t.Error(err)
	}
	countResponses()
	if responseCount > len(traffic.actions)+maxDuplicates {
		w.t.Errorf("%d responses to %d requests", responseCount, len(traffic.actions))
	}
}

func TestNoLossOrDuplicationUnderFaults(t *testing.T) {
	t.Parallel()
	expectReconnect := func(w *workspace, n int, fault func()) {
		opened := w.OpenedSocketCount()
		fault()
		w.waitUntil("new sockets", func() bool { return w.OpenedSocketCount() >= opened+n })
	}
	refreshSockets := func(n int) func(*workspace) {
		return func(w *workspace) {
			expectReconnect(w, n, func() { w.RefreshSockets(n, true) })
			w.waitUntil("the old sockets to close", func() bool { return w.SocketCount() == 2 })
		}
	}
	injectFault := func(method string, f fakeslack.Fault) func(*workspace) {
		return func(w *workspace) { w.InjectFault(method, f) }
	}
	for name, c := range map[string]struct {
		fault         func(*workspace)
		maxDuplicates int
	}{
		"one socket refreshed":   {fault: refreshSockets(1)},
		"both sockets refreshed": {fault: refreshSockets(2)},
		"refreshed without warning": {fault: func(w *workspace) {
			expectReconnect(w, 1,
				func() { w.RefreshSockets(1, false) })
		}},
		"connection dropped": {fault: func(w *workspace) { expectReconnect(w, 1, func() { w.DropSockets(1) }) }},
		"socket silent":      {fault: func(w *workspace) { expectReconnect(w, 1, func() { w.StallSockets(1) }) }},
		"opening fails, then hangs": {fault: func(w *workspace) {
			w.InjectFault(openSocketMethod, fakeslack.Fault{Count: 4, Status: 500})
			expectReconnect(w, 1, func() { w.DropSockets(1) })
			w.InjectFault(openSocketMethod, fakeslack.Fault{Count: 1, Hang: true})
			expectReconnect(w, 1, func() { w.DropSockets(1) })
		}},
		"429 on response_url": {fault: injectFault(responseURLMethod,
			fakeslack.Fault{Count: 3, Status: 429, RetryAfter: 1})},
		"500 on response_url": {fault: injectFault(responseURLMethod, fakeslack.Fault{Count: 3, Status: 500})},
		"500 after taking effect": {fault: injectFault(responseURLMethod,
			fakeslack.Fault{Count: 3, Status: 500, TakesEffect: true}), maxDuplicates: 3},
		"hang on response_url": {fault: injectFault(responseURLMethod, fakeslack.Fault{Count: 3, Hang: true})},
		"429 on chat.postMessage": {fault: injectFault("chat.postMessage",
			fakeslack.Fault{Count: 3, Status: 429, RetryAfter: 1})},
		"rolling restart of two": {fault: func(w *workspace) {
			other := w.startReplica()
			w.restartReplica()
			_ = other.stop()
			other = w.startReplica()
			finished := w.finished.count()
			w.waitUntil("traffic on both", func() bool { return w.finished.count() >= finished+10 })
			_ = other.stop()
		}},
		"malformed frames": {fault: func(w *workspace) {
			for _, frame := range []string{
				"", canary, "[1]", "null", `{"type":7}`,
				`{"envelope_id":"a","payload":"` + canary, `{"envelope_id":"b","type":"` + canary + `"}`,
				`{"envelope_id":"c","type":"interactive","payload":["` + canary + `"]}`,
				`{"envelope_id":"d","type":"events_api","payload":null}`,
			} {
				w.SendFrame([]byte(frame))
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			traffic := trafficGenerator{w: newWorkspace(t, fastSlackOptions, useShortTimeouts)}
			traffic.runDuring(func() { c.fault(traffic.w) })
			traffic.verifyResponses(c.maxDuplicates)
		})
	}
}

func TestSocketRefreshDuringBurst(t *testing.T) {
	traffic := trafficGenerator{w: newWorkspace(t, fastSlackOptions)}
	for i := range 300 {
		traffic.sendRequest()
		if i == 100 {
			traffic.w.RefreshSockets(1, false)
		}
	}
	traffic.verifyResponses(0)
}

func TestDuplicateEvents(t *testing.T) {
	traffic := trafficGenerator{w: newWorkspace(t, fastSlackOptions)}
	for i := range 50 {
		traffic.sendRequest()
		if i%5 >= 2 {
			continue // Slack retries only events.
		}
		duplicate := traffic.actions[i].Resend()
		if !duplicate.WaitForAck() {
			t.Error("a duplicate must be acknowledged too")
		}
	}
	traffic.verifyResponses(0)
}

func TestEventRetriedAfterDowntime(t *testing.T) {
	traffic := trafficGenerator{w: newWorkspace(t, fastSlackOptions)}
	_ = traffic.w.replica.stop()
	traffic.sendRequest()
	traffic.w.replica = traffic.w.startReplica()
	traffic.verifyResponses(0)
}

func TestUnconfirmedPublicPostIsNotRetried(t *testing.T) {
	w := newWorkspace(t, fastSlackOptions, useShortTimeouts)
	w.InjectFault("chat.postMessage", fakeslack.Fault{Count: 1, Status: 502, TakesEffect: true})
	w.expectText(w.runCommand(general, "/urldecode --share /p?a="+canary), "did not confirm")
	w.InjectFault(responseURLMethod, fakeslack.Fault{Count: 1, Hang: true, TakesEffect: true})
	w.expectText(w.runCommand(private, "/urldecode --share /p?a="+canary), "did not confirm")
	if len(w.listPublicPosts(general)) != 1 || len(w.listPublicPosts(private)) != 1 {
		t.Errorf("%d and %d posts, expected 1 and 1", len(w.listPublicPosts(general)), len(w.listPublicPosts(private)))
	}
}

func TestRetryAfterDelaysRetry(t *testing.T) {
	w := newWorkspace(t, fastSlackOptions)
	w.InjectFault(responseURLMethod, fakeslack.Fault{Count: 1, Status: 429, RetryAfter: 1})
	start := time.Now()
	r := w.runCommand(general, "/urldecode a")
	if r.output() != "a" || time.Since(start) < time.Second {
		t.Errorf("output = %q after %v, expected a delay of at least 1s", r.output(), time.Since(start))
	}
}

func TestFallbackForExpiredResponseURL(t *testing.T) {
	w := newWorkspace(t, fastSlackOptions)
	w.InjectFault(responseURLMethod, fakeslack.Fault{Count: 99, Error: "expired_url"})
	r := w.runCommand(general, "/urldecode /p?a="+canary)
	w.expectText(r, canary)
	if len(r) != 1 || !r.last().Message.Ephemeral {
		t.Errorf("response = %+v, expected one ephemeral message", r)
	}
	r = w.runCommand(private, "/urldecode /p?a="+canary)
	w.expectText(r, "Slack rejected")
	if r.last().Message.Channel != dm || strings.Contains(r.text(), canary) {
		t.Errorf("response = %+v, expected a DM without user input", r)
	}
}

// The harness searches every test's log for the canary. This test also sends it through buttons and
// modals, while the fake Slack server echoes it in error responses.
func TestLogsExcludeUserInput(t *testing.T) {
	w := newWorkspace(t, fastSlackOptions, func(w *workspace) { w.limits.MaxBackoff = time.Millisecond })
	link := "https://" + canary + ".example/?" + canary + "=a+" + canary + "%2520"
	faults := []fakeslack.Fault{{}, {Status: 500}, {Status: 404}, {Status: 429}, {Error: "bad " + canary},
		{Status: 200}}
	for _, f := range faults {
		privateResponse := w.runCommand(general, "/urldecode "+link)
		_, modal := w.runShortcut(general, "urldecode_message", link)
		f.Count = 1000
		methods := []string{responseURLMethod, "chat.postMessage", "chat.postEphemeral", "views.open", "views.update",
			"views.publish"}
		for _, method := range methods {
			w.InjectFault(method, f)
		}
		for _, id := range []string{"again", "show_all", "share", "edit"} {
			w.click(modal, id)
			w.click(privateResponse, id)
		}
		w.runCommand(general, "/urlencode --"+canary)
		w.runCommand(general, "/urlencode --share "+link)
		w.runShortcut(private, "urlencode_message", link)
		w.sendMessage(general, "", "@urlbot "+link)
		w.sendMessage(dm, "", link)
		w.runAction(w.OpenHome)
		w.InjectFault("views.open", fakeslack.Fault{})
		w.runCommand(general, "/urldecode ")
		w.submitModal("text", link)
		for _, method := range methods {
			w.InjectFault(method, fakeslack.Fault{})
		}
	}
	if log := w.log.String(); !strings.Contains(log, "kind=click outcome=http_500 duration=") {
		t.Errorf("the log does not record the failure:\n%s", log)
	}
}

// A hookedApp is the real app, except that it calls hook before handling each envelope.
type hookedApp struct {
	*bot.App
	hook func(socketmode.Envelope)
}

func (h hookedApp) Handle(ctx context.Context, e socketmode.Envelope, delivery *socketmode.Delivery) (string, error) {
	h.hook(e)
	return h.App.Handle(ctx, e, delivery)
}

func withHandleHook(hook func(socketmode.Envelope)) func(*workspace) {
	return func(w *workspace) { w.wrapHandler = func(a *bot.App) socketmode.Handler { return hookedApp{a, hook} } }
}

func TestPanicFailsOnlyOneRequest(t *testing.T) {
	w := newWorkspace(t, fastSlackOptions, withHandleHook(func(e socketmode.Envelope) {
		if strings.Contains(string(e.Frame), canary) {
			panic(string(e.Frame))
		}
	}))
	w.expectText(w.runCommand(general, "/urldecode "+canary), "had an internal error")
	w.expectText(w.sendMessage(general, "", "@urlbot "+canary), "had an internal error")
	w.expectText(w.runCommand(general, "/urldecode a%20b"), "a b")
}

func TestOverloadNotifiesUser(t *testing.T) {
	blocked := make(chan bool, 2)
	release := make(chan struct{})
	w := newWorkspace(t, fastSlackOptions, func(w *workspace) { w.limits.MaxWorkers, w.limits.MaxQueued = 1, 1 },
		withHandleHook(func(e socketmode.Envelope) {
			if strings.Contains(string(e.Frame), canary) {
				blocked <- true
				<-release
			}
		}))
	privateResponse := w.runCommand(general, "/urldecode a+b")
	w.runCommand(general, "/urldecode ")
	first := w.SendCommand(general, "/urldecode", canary)
	<-blocked
	second := w.SendCommand(general, "/urldecode", canary)
	if !first.WaitForAck() || !second.WaitForAck() {
		t.Error("an acknowledgement must not wait for work")
	}
	w.expectText(w.runCommand(general, "/urldecode a"), "busy")
	w.expectText(w.sendMessage(dm, "", "a"), "busy")
	w.expectText(w.click(privateResponse, "plus"), "busy")
	w.expectText(w.submitModal("text", "kept"), "busy")
	close(release)
	<-first.Responded()
	<-second.Responded()
}

func TestRevokedTokenStopsClient(t *testing.T) {
	w := newWorkspace(t, fastSlackOptions)
	for method, isAppToken := range map[string]bool{openSocketMethod: true, "auth.test": false} {
		w.runSubtest(method, func(t *testing.T) {
			w.waitUntil("start-up", func() bool { return len(w.Calls(0)) >= 3 })
			w.InjectFault(method, fakeslack.Fault{Count: 2, Error: "token_revoked"})
			err := <-w.launchReplica().done
			if tokenErr, ok := errors.AsType[*socketmode.TokenError](err); !ok || tokenErr.IsAppToken != isAppToken {
				t.Errorf("Run returned %v, expected a TokenError with IsAppToken = %t", err, isAppToken)
			}
			w.InjectFault(method, fakeslack.Fault{})
		})
	}
}

func TestHealthEndpoints(t *testing.T) {
	w := newWorkspace(t, fastSlackOptions)
	getStatus := func(path string) int {
		recorder := httptest.NewRecorder()
		w.replica.NewHealthHandler().ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, path, nil))
		return recorder.Code
	}
	expectReady := func() {
		w.runCommand(general, "/urldecode a")
		if getStatus("/readyz") != http.StatusOK {
			t.Error("/readyz must succeed while the app responds")
		}
	}
	expectReady()
	w.InjectFault(openSocketMethod, fakeslack.Fault{Count: 1 << 20, Status: 503})
	w.DropSockets(2)
	w.waitUntil("/readyz to fail", func() bool { return getStatus("/readyz") == http.StatusServiceUnavailable })
	if getStatus("/livez") != http.StatusOK {
		t.Error("/livez must succeed without sockets")
	}
	w.InjectFault(openSocketMethod, fakeslack.Fault{})
	w.waitUntil("new sockets", func() bool { return w.OpenedSocketCount() == 4 })
	expectReady()
}
