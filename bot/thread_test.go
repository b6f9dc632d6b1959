package bot_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"urlbot"
	"urlbot/internal/fakeslack"
)

const (
	trackedLink = "https://a.example/p?id=7&gclid=x"
	repliesAPI  = "conversations.replies"
)

// newWorkspaceWith starts a workspace in which the app is installed with feature. It watches the channel general.
func newWorkspaceWith(t *testing.T, feature urlbot.Feature) *workspace {
	options := fakeslack.Options{Scopes: urlbot.Scopes(feature), Events: feature.Events}
	return newWorkspace(t, options, func(w *workspace) { w.watchedChannels = []string{general} })
}

// startThread posts texts as another user: the first as a parent, and the others as replies. It sends no event.
func (w *workspace) startThread(channel string, texts ...string) fakeslack.Message {
	parent, _ := w.PostMessageAs(fakeslack.OtherUser, channel, "", texts[0])
	w.AddReplies(channel, parent.TS, texts[1:])
	return parent
}

// expectThreadReply fails the test unless r is one public message in thread, with the code block output.
func (w *workspace) expectThreadReply(r response, thread, output string) {
	w.t.Helper()
	if len(r) != 1 || r.last().Message.Ephemeral || r.last().Message.Thread != thread || r.output() != output {
		w.t.Errorf("expected one public reply in %s with %q, got %d:\n%s", thread, output, len(r), r.text())
	}
}

// expectNotice fails the test unless r is one message in thread that only the user sees, and contains substrings.
func (w *workspace) expectNotice(r response, thread string, substrings ...string) {
	w.t.Helper()
	if len(r) != 1 || r.last().Message.Recipient != fakeslack.User || r.last().Message.Thread != thread {
		w.t.Fatalf("expected one private notice in thread %q, got %+v", thread, r)
	}
	w.expectText(r, substrings...)
}

func TestBareMentionUsesNearestEarlierLink(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Threads)
	for _, tc := range []struct {
		name, mention string
		thread        []string
		expected      string
	}{
		{"parent", "@urlbot", []string{"see " + trackedLink, "odd"}, "https://a.example/p?id=7"},
		{"nearest", "@urlbot", []string{trackedLink, "or https://b.example/?q=1", "50%25"}, "https://b.example/?q=1"},
		{"option", "@urlbot --set id=8", []string{trackedLink}, "https://a.example/p?id=8"},
		{"verb", "@urlbot Fix", []string{"https://a.example/?q=a%2520b"}, "https://a.example/?q=a%20b"},
		{"Portuguese verb", "@urlbot desarmar", []string{"https://a.example/p"}, "hxxps://a[.]example/p"},
		{"link before the mention", "https://b.example/?utm_source=x @urlbot clean", []string{trackedLink}, "https://b.example/"},
		{"own link", "@urlbot clean https://b.example/?utm_source=x", []string{trackedLink}, "https://b.example/"},
		{"defanged link", "@urlbot", []string{"beware of hxxps://a[.]example/p"}, "hxxps://a[.]example/p"},
		{"misleading link text", "@urlbot", []string{"<https://a.example/p|paypal.com>"}, "hxxps://a[.]example/p"},
	} {
		w.runSubtest(tc.name, func(*testing.T) {
			parent := w.startThread(general, tc.thread...)
			w.expectThreadReply(w.sendMessage(general, parent.TS, tc.mention), parent.TS, tc.expected)
		})
	}
}

func TestBareMentionSkipsOwnReplies(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Threads)
	parent := w.startThread(general, "https://a.example/p?id=7")
	w.sendMessage(general, parent.TS, "@urlbot --set id=8")
	w.expectThreadReply(w.sendMessage(general, parent.TS, "@urlbot"), parent.TS, "https://a.example/p?id=7")
}

func TestCompareTakesLastTwoLinks(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Threads)
	parent := w.startThread(general, "https://a.example/?v=one https://a.example/?v=two", "and", "https://a.example/?v=six")
	r := w.sendMessage(general, parent.TS, "@urlbot compare")
	if text := r.text(); !strings.Contains(text, "v | two | six") || strings.Contains(text, "one") {
		t.Errorf("expected a comparison of two and six:\n%s", text)
	}

	parent = w.startThread(general, "https://a.example/?v=1", "hxxps://b[.]example/?v=1")
	w.expectText(w.sendMessage(general, parent.TS, "@urlbot compare"), "b[.]example")

	parent = w.startThread(general, trackedLink)
	w.expectNotice(w.sendMessage(general, parent.TS, "@urlbot compare"), parent.TS, "requires two links")
}

func TestBareMentionInLongThread(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Threads)
	for _, linkIndex := range []int{0, 700, 1200} {
		w.runSubtest(fmt.Sprint("link at ", linkIndex), func(t *testing.T) {
			texts := slices.Repeat([]string{"no link here"}, 1501)
			texts[0] = "https://a.example/parent"
			texts[linkIndex] = "https://a.example/nearest"
			parent := w.startThread(general, texts...)
			callCount := len(w.listCalls(repliesAPI))
			w.expectThreadReply(w.sendMessage(general, parent.TS, "@urlbot"), parent.TS, "https://a.example/nearest")
			if pageCount := len(w.listCalls(repliesAPI)) - callCount; pageCount != 2 {
				t.Errorf("read %d pages, expected 2", pageCount)
			}
		})
	}
}

func TestThreadOverLimitIsRejected(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Threads)
	parent := w.startThread(general, slices.Repeat([]string{trackedLink}, 10_100)...)
	w.expectNotice(w.sendMessage(general, parent.TS, "@urlbot"), parent.TS, "10,000 replies")
}

func TestBareMentionUnderDeletedParent(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Threads)
	parent := w.startThread(general, trackedLink, "why?")
	w.DeleteMessage(parent.TS)
	w.expectNotice(w.sendMessage(general, parent.TS, "@urlbot"), parent.TS, "No earlier message")

	w.AddReplies(general, parent.TS, []string{"https://b.example/"})
	w.expectThreadReply(w.sendMessage(general, parent.TS, "@urlbot"), parent.TS, "https://b.example/")
}

func TestBareMentionWithoutScope(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	parent := w.startThread(general, trackedLink)
	w.expectNotice(w.sendMessage(general, parent.TS, "@urlbot"), parent.TS, "Decode links", "setup --threads")
	w.expectThreadReply(w.sendMessage(general, parent.TS, "@urlbot clean "+trackedLink), parent.TS, "https://a.example/p?id=7")
}

func TestBareMentionOutsideThreadReadsNoHistory(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Threads)
	w.startThread(general, trackedLink)
	w.expectNotice(w.sendMessage(general, "", "@urlbot"), "", "⋮")
	w.expectNotice(w.sendMessage(general, "", "@urlbot clean"), "", "⋮")
	if calls := w.listCalls(repliesAPI); calls != nil {
		t.Errorf("unexpected calls: %+v", calls)
	}
}

func TestHistoryFailureIsReportedPrivately(t *testing.T) {
	for name, tc := range map[string]struct {
		fault    fakeslack.Fault
		expected string
	}{
		"token type":   {fakeslack.Fault{Count: 99, Error: "not_allowed_token_type"}, "setup --threads"},
		"server error": {fakeslack.Fault{Count: 99, Status: http.StatusInternalServerError}, "could not read"},
		"rate limit":   {fakeslack.Fault{Count: 99, Status: http.StatusTooManyRequests, RetryAfter: 30}, "rate limit"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkspaceWith(t, urlbot.Threads)
			parent := w.startThread(general, trackedLink)
			w.InjectFault(repliesAPI, tc.fault)
			w.expectNotice(w.sendMessage(general, parent.TS, "@urlbot"), parent.TS, tc.expected)
			if r := w.addReaction(fakeslack.User, parent, "link"); len(r) != 0 {
				t.Errorf("a reaction caused:\n%s", r.text())
			}
			w.expectText(w.runCommand(general, "/urldecode a%20b"), "a b") // The app is still running.
		})
	}
}

func TestEditedMentionIsAnsweredOnce(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	edit := func(m fakeslack.Message, text string) response {
		return w.runAction(func() *fakeslack.Action { return w.EditMessage(m.TS, text) })
	}
	m, _ := w.PostMessage(general, "", trackedLink)
	w.expectThreadReply(edit(m, trackedLink+" @urlbot"), m.TS, "https://a.example/p?id=7")
	edit(m, trackedLink+" @urlbot!")

	w.sendMessage(general, "", "@urlbot "+trackedLink)
	messages := w.Messages(general)
	edit(messages[len(messages)-2], "@urlbot https://b.example/")
	if posts := w.listPublicPosts(general); len(posts) != 2 {
		t.Errorf("%d replies to two messages", len(posts))
	}
}

func TestGlobalShortcutOpensEditor(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	w.runAction(func() *fakeslack.Action { return w.RunGlobalShortcut("open_editor") })
	r := w.submitModal("text", "a%20b")
	if r.output() != "a b" || r.hasControl("share") {
		t.Errorf("expected the result without Share, because there is no conversation:\n%s", r.text())
	}
}

func TestNoticeAboutClickInThreadAppearsThere(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	parent := w.startThread(general, "hello")
	m := w.sendMessage(general, parent.TS, "@urlbot --bogus x").last().Message
	staleButton := fakeslack.Node{Type: "button", ActionID: "edit", Value: "held:expired"}
	r := w.runAction(func() *fakeslack.Action { return w.Click(m, staleButton, "") })
	w.expectNotice(r, parent.TS)
}
