package bot_test

import (
	"fmt"
	"strings"
	"testing"

	"urlbot/internal/fakeslack"
)

// opaqueID and otherOpaqueID are truncated when they are shared on an unlisted host.
const (
	opaqueID      = "Xk3j9Qm2Zp7LwN4vB8tYc"
	otherOpaqueID = "Rt5Hq8Wd2Yb6Fm9Kc3ZsV"
)

// inspect clicks Inspect on the app's last public message in channel as user. It verifies that the only
// change is an ephemeral message for that user.
func (w *workspace) inspect(user, channel string) response {
	w.t.Helper()
	posts := w.listPublicPosts(channel)
	post := posts[len(posts)-1]
	button, ok := response{{Message: post}}.findControl("inspect")
	if !ok {
		w.t.Fatalf("no Inspect button on %+v", post)
	}
	r := w.runAction(func() *fakeslack.Action { return w.ClickAs(user, post, button) })
	if len(r) != 1 || r.last().Kind != fakeslack.Posted || r.last().Message.Recipient != user {
		w.t.Fatalf("changes = %+v, expected one ephemeral message for %s", r, user)
	}
	return r
}

func TestInspectRespondsPrivatelyAfterRestart(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for _, channel := range []string{general, private, dm, fakeslack.UsersDM} {
		w.runSubtest(channel, func(t *testing.T) {
			w.runCommand(channel, "/urldecode --share https://a.example/?q=caf%C3%A9&page="+canary)
			w.restartReplica()
			r := w.inspect(fakeslack.User, channel)
			w.expectText(r, "q | café")
			if r.actionIDs() != "edit show_all" {
				t.Errorf("buttons = %q, expected edit and show_all", r.actionIDs())
			}
			w.click(r, "edit")
			w.expectText(w.submitModal("text", "https://a.example/\nq = tea"), "https://a.example/?q=tea")
			w.CloseModal()
		})
	}
}

func TestInspectRespondsInThread(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	thread := w.sendMessage(general, "", "@urlbot https://a.example/?a=1").last().Message.Thread
	if actual := w.inspect(fakeslack.OtherUser, general).last().Message.Thread; actual != thread || thread == "" {
		t.Errorf("thread = %q, expected %q", actual, thread)
	}

	// If the app has left the channel, only the response_url works.
	w.InjectFault("chat.postEphemeral", fakeslack.Fault{Count: 2, Error: "not_in_channel"})
	w.expectText(w.inspect(fakeslack.OtherUser, general), "a | 1")
}

func TestInspectValueContainsOnlyPostedLinks(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for input, expected := range map[string]string{
		"https://a.example/?a=1&fbclid=IwAR0abc":                    "https://a.example/?a=1",
		"https://www.google.com/url?q=https://a.example/x&usg=abc":  "https://a.example/x",
		"https://a.example/?pw=tulip":                               "https://a.example/?pw=REDACTED",
		"https://a.example/d/" + opaqueID:                           "https://a.example/d/Xk3j…",
		"--remove b --set c=3 https://a.example/?a=1&b=2":           "https://a.example/?a=1&c=3",
		"--defang https://a.example/?a=1":                           "hxxps://a[.]example/?a=1",
		"https://a.example/?a=1\nhxxps://b[.]example/":              "hxxps://a[.]example/?a=1\nhxxps://b[.]example/",
		"curl -H 'Authorization: Bearer tulip' https://a.example/x": "https://a.example/x",
		"--get a https://a.example/?a=1&b=2":                        "",
		"caf%C3%A9":                                                 "",
		"https://a.example/?q=" + strings.Repeat("tea+", 500):       "",
	} {
		w.runSubtest(fmt.Sprintf("%.60s", input), func(t *testing.T) {
			w.runCommand(general, "/urldecode --share "+input)
			post := w.getLastPost()
			if post.inspectedText() != expected || post.hasControl("inspect") != (expected != "") {
				t.Errorf("text = %q with buttons %q, expected %q", post.inspectedText(), post.actionIDs(), expected)
			}
		})
	}

	w.shareAllSelected(w.runCommand(general, "/urldecode --plus --repeat https://a.example/d/"+opaqueID))
	const expected = `{"v":1,"op":"decode","lang":"en","text":"https://a.example/d/` + opaqueID + `"}`
	if button, _ := w.getLastPost().findControl("inspect"); button.Value != expected {
		t.Errorf("value = %s, expected %s", button.Value, expected)
	}
}

func TestInspectKeepsRedactedLinkUnclickable(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for query, isClickable := range map[string]bool{"a=1": true, "pw=tulip": false, "id=" + opaqueID: false} {
		w.runSubtest(query, func(t *testing.T) {
			w.runCommand(general, "/urldecode --share https://a.example/?utm_source=x&"+query)
			r := w.inspect(fakeslack.User, general)
			responses := map[string]response{"Inspect": r, "Show all": w.click(r, "show_all")}
			w.CloseModal()
			w.click(r, "edit")
			responses["Edit"] = w.submitModal()
			w.share(responses["Edit"])
			responses["Share"] = w.getLastPost()
			w.CloseModal()
			for name, r := range responses {
				urls, hasNote := fakeslack.ClickableURLs(r.blocks()), strings.Contains(r.text(), "Not clickable")
				if (urls != nil) != isClickable || hasNote == isClickable {
					t.Errorf("%s: clickable URLs = %q:\n%s", name, urls, r.text())
				}
			}
		})
	}
}

func TestIDFromMessageStaysUntruncatedAfterEdit(t *testing.T) {
	const base = "https://a.example/d/" + opaqueID
	w := newWorkspace(t, fakeslack.Options{})
	runShortcut := func() response {
		_, r := w.runShortcut(general, "urldecode_message", base+"?page=1")
		return r
	}
	runInspect := func() response {
		w.sendMessage(general, "", "@urlbot "+base+"?page=1")
		return w.inspect(fakeslack.User, general)
	}
	runCommand := func() response { return w.runCommand(general, "/urldecode "+base+"?page=1") }
	for _, tc := range []struct {
		name, param        string
		getResponse        func() response
		expectedCheckboxes int
		expectedText       string
	}{
		{"shortcut", "page = 2", runShortcut, 0, base + "?page=2"},
		{"Inspect", "page = 3", runInspect, 0, base + "?page=3"},
		{"new ID", "ref = " + otherOpaqueID, runShortcut, 1, base + "?ref=Rt5H…"},
		{"command", "page = 4", runCommand, 1, "https://a.example/d/Xk3j…?page=4"},
	} {
		w.runSubtest(tc.name, func(t *testing.T) {
			defer w.CloseModal()
			w.click(tc.getResponse(), "edit")
			w.restartReplica()
			r := w.click(w.submitModal("text", base+"\n"+tc.param), "share")
			if r.isPreview() {
				w.submitModal()
			}
			checkboxCount := len(fakeslack.Checkboxes(r.blocks()))
			if text := w.getLastPost().inspectedText(); text != tc.expectedText || checkboxCount != tc.expectedCheckboxes {
				t.Errorf("posted %q after %d checkboxes, expected %q after %d",
					text, checkboxCount, tc.expectedText, tc.expectedCheckboxes)
			}
		})
	}
}

func TestFormMetadataFitsWithManyVisibleIDs(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	link := "https://a.example/d"
	for i := range 95 {
		link += fmt.Sprintf("/%s%02d", opaqueID, i)
	}
	_, r := w.runShortcut(general, "urldecode_message", link+"?a=1")
	w.click(r, "edit")
	r = w.click(w.submitModal(), "share")
	w.submitModal()
	if !r.isPreview() || !strings.Contains(w.getLastPost().text(), opaqueID+"00") {
		t.Errorf("expected a preview, and the first ID in the post:\n%s", w.getLastPost().text())
	}
	if apiErrors := w.listAPIErrors(); apiErrors != nil {
		t.Errorf("Slack returned errors: %v", apiErrors)
	}
}

// The secret spans two links, which are adjacent only in the button's value.
func TestFinalLeakCheckCoversInspectValue(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	const input = `{"password":"tulips\nhttps://b.example","a":"https://a.example/tulips","b":"https://b.example/"}`
	r := w.runCommand(general, "/urldecode --share "+input)
	w.expectText(r, "a secret could not be redacted")
}
