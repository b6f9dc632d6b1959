package bot_test

import (
	"context"
	"strings"
	"testing"

	"urlbot"
	"urlbot/bot"
	"urlbot/internal/fakeslack"
	"urlbot/internal/socketmode"
)

const deceptiveLink = "https://paypal.com.billing.example/login"

func wrapInSafeLinks(url string) string {
	return "https://eur01.safelinks.protection.outlook.com/?url=" + encodeComponent(url) + "&data=05%7Cana%40corp.example"
}

func (w *workspace) addReaction(user string, m fakeslack.Message, name string) response {
	w.t.Helper()
	return w.runAction(func() *fakeslack.Action { return w.AddReaction(user, m, name) })
}

// runUntilIdle calls perform, and returns the app's messages once it has finished every event, including the events
// that its own posts cause.
func (w *workspace) runUntilIdle(perform func()) (r response) {
	w.t.Helper()
	firstChange := len(w.Changes(0))
	perform()
	w.waitUntil("the app to finish every envelope", func() bool { return w.finished.count() >= w.SentEnvelopeCount() })
	for _, change := range w.Changes(firstChange) {
		if change.Message.User == fakeslack.BotUser {
			r = append(r, change)
		}
	}
	return r
}

// postWatched posts text as the user, and returns it with the app's response.
func (w *workspace) postWatched(channel, thread, text string) (m fakeslack.Message, r response) {
	w.t.Helper()
	r = w.runUntilIdle(func() { m, _ = w.PostMessage(channel, thread, text) })
	return m, r
}

func (w *workspace) expectNoResponse(r response) {
	w.t.Helper()
	if len(r) != 0 {
		w.t.Errorf("expected no response, got:\n%s", r.text())
	}
}

func TestReactionRepliesOnce(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Threads)
	m := w.startThread(general, "see "+trackedLink)
	r := w.runAndWait(2, func() {
		w.AddReaction(fakeslack.User, m, "link")
		w.AddReaction(fakeslack.OtherUser, m, "link")
	})
	w.expectThreadReply(r, m.TS, "https://a.example/p?id=7")

	callCount := len(w.Calls(0))
	w.expectNoResponse(w.addReaction(fakeslack.User, m, "link"))
	w.expectNoResponse(w.addReaction(fakeslack.User, w.startThread(general, trackedLink), "eyes"))
	if calls := w.Calls(callCount); len(calls) != 0 {
		t.Errorf("a repeated or other reaction caused calls: %+v", calls)
	}
}

func TestReactionToReply(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Threads)
	parent := w.startThread(general, trackedLink)
	reply, _ := w.PostMessageAs(fakeslack.OtherUser, general, parent.TS, "https://b.example/")
	r := w.addReaction(fakeslack.User, reply, "link")
	w.expectThreadReply(r, parent.TS, "https://b.example/")

	w.expectNoResponse(w.addReaction(fakeslack.User, r.last().Message, "link"))
	w.expectNoResponse(w.addReaction(fakeslack.User, w.startThread(general, "50%25 off"), "link"))
	if removal := w.click(r, "remove"); removal.last().Kind != fakeslack.Deleted {
		t.Errorf("the user who reacted cannot remove the reply:\n%s", removal.text())
	}
}

func TestReactionIsRetriedAfterFailedPost(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Threads)
	m := w.startThread(general, trackedLink)
	w.RestrictPosting(m.TS, "restricted_action_thread_locked")
	w.expectNotice(w.addReaction(fakeslack.User, m, "link"), "")
	w.RestrictPosting(m.TS, "")
	w.expectThreadReply(w.addReaction(fakeslack.User, m, "link"), m.TS, "https://a.example/p?id=7")
}

func TestReactionAndWatchingWithoutScopes(t *testing.T) {
	t.Run("default install", func(t *testing.T) {
		options := fakeslack.Options{Events: urlbot.Watch.Events}
		w := newWorkspace(t, options, func(w *workspace) { w.watchedChannels = []string{general} })
		m, r := w.postWatched(general, "", deceptiveLink)
		w.expectNoResponse(r)
		w.expectNoResponse(w.runUntilIdle(func() { w.AddReaction(fakeslack.User, m, "link") }))
	})
	t.Run("no history scope", func(t *testing.T) {
		options := fakeslack.Options{Scopes: append(urlbot.Scopes(), "reactions:read"), Events: urlbot.Threads.Events}
		w := newWorkspace(t, options)
		w.expectNoResponse(w.addReaction(fakeslack.User, w.startThread(general, trackedLink), "link"))
		w.expectLog("kind=reaction outcome=missing_scope")
	})
}

func TestWatchedChannel(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Watch)
	for _, tc := range []struct {
		name, text string
		reply      string // the code block of the public reply, or "" if there is none
		isWarned   bool
	}{
		{name: "redirector", text: "is this real? " + wrapInSafeLinks("https://a.example/p"), reply: "https://a.example/p"},
		{name: "deceptive host", text: deceptiveLink, reply: "hxxps://paypal[.]com[.]billing[.]example/login"},
		{name: "misleading link text", text: "<https://a.example/p|paypal.com>", reply: "hxxps://a[.]example/p"},
		{name: "credential", text: "https://a.example/?password=" + canary, isWarned: true},
		{name: "both", text: wrapInSafeLinks("https://a.example/?pwd=" + canary), reply: "https://a.example/", isWarned: true},
		{name: "ordinary link", text: trackedLink},
		{name: "harmless defanged link", text: "hxxps://a[.]example/p"},
		{name: "shortener", text: "https://bit.ly/3xYzAbC"},
		{name: "prose", text: "the password: it expired, 50%25 of the time"},
	} {
		w.runSubtest(tc.name, func(t *testing.T) {
			m, r := w.postWatched(general, "", tc.text)
			if tc.isWarned {
				w.expectNotice(r[:min(len(r), 1)], "", "contains a credential")
				r = r[1:]
			}
			if tc.reply == "" {
				w.expectNoResponse(r)
				return
			}
			w.expectThreadReply(r, m.TS, tc.reply)
			if text := r.text(); strings.Contains(text, "Shared by") || strings.Contains(text, canary) {
				t.Errorf("the reply names a sharer or has the credential:\n%s", text)
			}
		})
	}
}

func TestWatchedReplyIsRemovableByAuthorOnly(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Watch)
	_, r := w.postWatched(general, "", deceptiveLink)
	remove, _ := r.findControl("remove")
	w.runUntilIdle(func() { w.ClickAs(fakeslack.OtherUser, r.last().Message, remove) })
	if len(w.listPublicPosts(general)) != 1 {
		t.Fatal("another user removed the reply")
	}
	w.runUntilIdle(func() { w.ClickAs(fakeslack.User, r.last().Message, remove) })
	if len(w.listPublicPosts(general)) != 0 {
		t.Error("the author could not remove the reply")
	}
}

func TestWatchedMessageGetsOneReply(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Watch)
	m, r := w.postWatched(general, "", "@urlbot "+wrapInSafeLinks("https://a.example/p"))
	w.expectThreadReply(r, m.TS, "https://a.example/p")
	w.expectText(r, "Shared by")

	m, _ = w.postWatched(general, "", deceptiveLink)
	w.expectNoResponse(w.runUntilIdle(func() {
		w.AddReaction(fakeslack.OtherUser, m, "link")
		w.EditMessage(m.TS, deceptiveLink+" (reported)")
	}))

	m, _ = w.postWatched(general, "", trackedLink) // Watching does not reply, so a reaction still does.
	r = w.runUntilIdle(func() { w.AddReaction(fakeslack.OtherUser, m, "link") })
	w.expectThreadReply(r, m.TS, "https://a.example/p?id=7")
}

func TestWatchingIgnoresOwnPosts(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Watch)
	// Only the identity of the author distinguishes these posts: the link is neither unwrapped nor defanged.
	own := `{"type":"message","channel":"` + general + `","channel_type":"channel","ts":"1.1",` +
		`"text":"` + deceptiveLink + `",`
	for _, author := range []string{`"user":"` + fakeslack.BotUser + `"}`, `"subtype":"bot_message","bot_id":"B0URLBOT"}`} {
		callCount := len(w.listCalls("chat.postMessage"))
		w.runUntilIdle(func() { w.SendEvent([]byte(own + author)) })
		if len(w.listCalls("chat.postMessage")) != callCount {
			t.Errorf("the app replied to its own message with %s", author)
		}
	}
}

func TestEchoingBotCausesNoLoop(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Watch)
	for _, url := range []string{deceptiveLink, wrapInSafeLinks(deceptiveLink), wrapInSafeLinks("https://bit.ly/x")} {
		var m fakeslack.Message
		r := w.runUntilIdle(func() { m, _ = w.PostAsOtherBot(general, "", "Reported: "+url) })
		if len(r) != 1 || r.hasControl("remove") {
			t.Fatalf("expected one reply without Remove to another app's message:\n%s", r.text())
		}
		w.expectNoResponse(w.runUntilIdle(func() {
			w.PostAsOtherBot(general, "", r.text())
			w.PostAsOtherBot(general, m.TS, "@urlbot "+url+"\n"+r.text())
		}))
	}
}

func TestUnrelatedEventsAreNotLogged(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Watch)
	w.Invite(fakeslack.Random)
	m, r := w.postWatched(fakeslack.Random, "", deceptiveLink)
	w.expectNoResponse(r)
	w.expectNoResponse(w.addReaction(fakeslack.User, m, "eyes"))
	if log := w.log.String(); strings.Contains(log, "msg=request") {
		t.Errorf("discarded events are logged:\n%s", log)
	}
	w.postWatched(general, "", "lunch?")
	w.expectLog("level=DEBUG msg=request kind=watch outcome=ignored")
}

func TestCredentialFromAnotherAppWarnsNobody(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Watch)
	callCount := len(w.listCalls("chat.postEphemeral"))
	w.expectNoResponse(w.runUntilIdle(func() { w.PostAsOtherBot(general, "", "https://a.example/?pwd="+canary) }))
	if len(w.listCalls("chat.postEphemeral")) != callCount {
		t.Error("the app tried to warn another app")
	}
}

func TestOverloadIsNotReportedToAuthorOfWatchedMessage(t *testing.T) {
	options := fakeslack.Options{Scopes: urlbot.Scopes(urlbot.Watch), Events: urlbot.Watch.Events}
	w := newWorkspace(t, options, func(w *workspace) {
		w.watchedChannels = []string{general}
		w.wrapHandler = func(app *bot.App) socketmode.Handler { return overloadedHandler{app} }
	})
	_, r := w.postWatched(general, "", "lunch?")
	w.expectNoResponse(r)
	_, r = w.postWatched(general, "", "@urlbot "+trackedLink)
	w.expectNotice(r, "", "busy")
}

// An overloadedHandler reports an overload for every request.
type overloadedHandler struct{ *bot.App }

func (h overloadedHandler) Handle(ctx context.Context, e socketmode.Envelope, d *socketmode.Delivery) (string, error) {
	return "", h.NotifyFailure(ctx, e, socketmode.Overloaded, d)
}
