package bot_test

import (
	"slices"
	"strings"
	"testing"

	"urlbot/internal/fakeslack"
)

func TestShareInEachConversationType(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for _, channel := range []string{general, fakeslack.Random, private} {
		w.runSubtest(channel, func(t *testing.T) {
			r := w.click(w.runCommand(channel, "/urldecode /p?pwd=x&secret=y"), "share")
			w.runCommand(channel, "/urldecode --share /p?pwd=x&secret=y")
			w.expectText(r, "Shared.", "pwd | x")
			if len(w.listPublicPosts(channel)) != 2 || strings.Contains(r.actionIDs(), "share") {
				t.Fatalf("%d posts with buttons %q, expected 2 without Share", len(w.listPublicPosts(channel)),
					r.actionIDs())
			}
			for _, m := range w.listPublicPosts(channel) {
				shared := response{{Message: m}}
				w.expectText(shared, "Shared by <@U0YOU>", "Not a working link. Redacted: pwd and secret.")
				if shared.actionIDs() != "inspect remove" {
					t.Errorf("buttons of a shared message = %q, expected inspect and remove", shared.actionIDs())
				}
			}
		})
	}
}

func TestShareRespectsPostingRestrictions(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	m, r := w.runShortcut(general, "urldecode_message", "https://a.example/?a=1")
	w.RestrictPosting(m.TS, "restricted_action_thread_locked")
	r = w.click(r, "share")
	if strings.Contains(r.actionIDs(), "post_to_channel") {
		t.Error("Post to channel must not be offered for a locked thread")
	}
	w.expectText(r, "the thread is locked")
	w.RestrictPosting(general, "restricted_action")
	w.expectText(w.runCommand(general, "/urldecode --share /p?a=1"), "posting here is restricted", "a | 1")
	w.expectText(w.sendMessage(general, "", "@urlbot /p?a=1"), "posting here is restricted")
	if posted := w.listPublicPosts(general); len(posted) != 0 {
		t.Errorf("posts = %+v, expected none", posted)
	}
}

func TestDoubleClickPostsOnce(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	r := w.runCommand(general, "/urldecode a%20b")
	share, _ := r.findControl("share")
	w.runAndWait(2, func() {
		w.clickControl(r, share)
		w.clickControl(r, share)
	})
	w.click(r, "share")
	if len(w.listPublicPosts(general)) != 1 {
		t.Errorf("%d posts, expected 1", len(w.listPublicPosts(general)))
	}
}

func TestUseResultWithSecretDisablesShare(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	w.runCommand(general, "/urldecode ")
	w.click(w.submitModal("text", "password=ab%26cd"), "use_result")
	w.click(w.submitModal(), "use_result") // "cd" can no longer be recognized as part of the password.
	if r := w.submitModal("text", "cd"); r.actionIDs() != "use_result more_options" {
		t.Errorf("buttons = %q, expected no Share", r.actionIDs())
	}
}

func TestOnlySharerCanRemove(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for _, channel := range []string{general, private} {
		w.runSubtest(channel, func(t *testing.T) {
			w.runCommand(channel, "/urldecode --share /p?a="+canary)
			w.restartReplica()
			m := w.listPublicPosts(channel)[0]
			remove, _ := response{{Message: m}}.findControl("remove")
			if strings.Contains(remove.Value, canary) {
				t.Errorf("the Remove button contains the request: %s", remove.Value)
			}
			r := w.runAction(func() *fakeslack.Action { return w.ClickAs(fakeslack.OtherUser, m, remove) })
			w.expectText(r, "Only the person who shared this")
			if len(w.listPublicPosts(channel)) != 1 || r.last().Message.Recipient != fakeslack.OtherUser {
				t.Errorf("response to another user's click = %+v, expected only a notice to that user", r)
			}
			w.runAction(func() *fakeslack.Action { return w.Click(m, remove, "") })
			if len(w.listPublicPosts(channel)) != 0 {
				t.Error("the message was not removed")
			}
		})
	}
}

func TestOnlyUnredactedSharedLinkIsClickable(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for link, expected := range map[string][]string{
		"https://a.example/?a=b%2B1&fbclid=IwAR0abc":  {"https://a.example/?a=b%2B1"},
		"https://a.example/?pw=tulip&fbclid=IwAR0abc": nil,
	} {
		w.runSubtest(link, func(t *testing.T) {
			r := w.runCommand(general, "/urldecode --share "+link)
			if actual := fakeslack.ClickableURLs(r.blocks()); !slices.Equal(actual, expected) {
				t.Errorf("clickable URLs = %q, expected %q:\n%s", actual, expected, r.text())
			}
		})
	}
}

// The secret here also occurs in the app's own message text, which redaction does not modify.
func TestFinalLeakCheckBlocksPost(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	const link = "https://a.example/?pw=working%20link&id=7143c0de9f8a4b6cb5d2e1f0a9b8c7d6"
	w.expectText(w.runCommand(general, "/urldecode --share "+link), "a secret could not be redacted")
	w.expectText(w.click(w.runCommand(general, "/urldecode "+link), "share"),
		"a secret could not be redacted")
	w.expectText(w.sendMessage(general, "", "@urlbot "+link), "a secret could not be redacted")
	if posted := w.listPublicPosts(general); len(posted) != 0 {
		t.Errorf("posts = %+v, expected none", posted)
	}
}
