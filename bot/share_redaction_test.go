package bot_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"urlbot/internal/fakeslack"
)

// getLastPost returns the app's most recent public message in the general channel.
func (w *workspace) getLastPost() response {
	w.t.Helper()
	posted := w.listPublicPosts(general)
	if len(posted) == 0 {
		w.t.Fatal("nothing was posted")
	}
	return response{{Message: posted[len(posted)-1]}}
}

// shareByEachMethod shares text by each of the methods that redact least, and returns the posts by method.
func (w *workspace) shareByEachMethod(text string) map[string]response {
	w.t.Helper()
	posts := map[string]response{}
	recordPost := func(method string) { // Remove each post, so that it cannot be mistaken for the next one.
		post := w.getLastPost()
		posts[method] = post
		remove, _ := post.findControl("remove")
		w.runAction(func() *fakeslack.Action { return w.Click(post.last().Message, remove, "") })
	}
	w.shareAllSelected(w.runCommand(general, "/urldecode "+text))
	recordPost("all selected")
	w.sendMessage(general, "", "@urlbot "+text)
	recordPost("mention")
	_, r := w.runShortcut(general, "urldecode_message", text)
	w.shareAllSelected(r)
	recordPost("shortcut")
	return posts
}

func TestSecretFromRemovedParameterIsRedacted(t *testing.T) {
	const secret, id = "Zq8Wv2Kx7Jm4Pb9Tn3Rc", "Xk3j9Qm2Zp7LwN4vB8tYc"
	w := newWorkspace(t, fakeslack.Options{})
	for _, text := range []string{
		"https://a.example/" + id + "/" + secret + "?_gl=" + url.QueryEscape("/x?token="+secret),
		"https://a.example/" + id + "?ref2=glpat-" + secret + "&gclid=glpat-" + secret,
		"https://www.google.com/url?q=https://a.example/" + id + "/" + secret + "&access_token=" + secret,
	} {
		w.runSubtest(text, func(t *testing.T) {
			for method, post := range w.shareByEachMethod(text) {
				if strings.Contains(post.text()+post.inspectedText(), secret[4:]) || !strings.Contains(post.text(), id) ||
					fakeslack.ClickableURLs(post.blocks()) != nil {
					t.Errorf("%s, shared by %s:\n%s", text, method, post.text())
				}
			}
		})
	}
}

func TestShareMethodsPostSameLink(t *testing.T) {
	const link = "https://a.example/d/Xk3j9Qm2Zp7LwN4vB8tYc/@here?q=%3C!channel%3E&utm_term=*x*"
	w := newWorkspace(t, fakeslack.Options{})
	for method, post := range w.shareByEachMethod(link + "&fbclid=IwAR2k3Jd8sLq0Zx7Vb2Nm4Pw") {
		w.runSubtest(method, func(t *testing.T) {
			m := post.last().Message
			if urls := fakeslack.ClickableURLs(m.Blocks); !slices.Equal(urls, []string{link}) {
				t.Errorf("clickable URLs = %q, expected %q", urls, link)
			}
			if m.Unfurls || strings.Contains(extractMarkupText(m), "channel") {
				t.Errorf("the message can mention the channel or unfurl: %+v", m)
			}
		})
	}
}

func TestSuspiciousLinkIsDefangedWhenShared(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for _, text := range []string{
		"https://dropbox.com.files.example/s?u=https%3A%2F%2Ffiles.example%2F",
		"hxxps://files[.]example/s%20t",
	} {
		w.runSubtest(text, func(t *testing.T) {
			for method, post := range w.shareByEachMethod(text) {
				postText := post.text() + post.inspectedText()
				if strings.Contains(postText, "files.example") || strings.Contains(postText, "https:") {
					t.Errorf("%s, shared by %s:\n%s", text, method, postText)
				}
			}
		})
	}
}

// The form starts from the edited link, in which a copy of the removed secret is no longer detectable.
func TestRemovingSecretParameterDisablesShare(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for link, expected := range map[string]bool{
		"https://a.example/bluehorsebattery?pw=bluehorsebattery&a=1": false,
		"https://a.example/welcome?pw=bluehorsebattery&a=1":          true,
	} {
		w.runSubtest(link, func(t *testing.T) {
			w.CloseModal()
			w.click(w.runCommand(general, "/urldecode --remove pw "+link), "edit")
			if _, canShare := w.submitModal().findControl("share"); canShare != expected {
				t.Errorf("Share is offered = %t, expected %t", canShare, expected)
			}
		})
	}
}

func TestSetValueIsRedactedWhenShared(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	const options = "--share --set password=tulip --set “note=a b” "
	r := w.runCommand(general, "/urldecode "+options+"https://a.example/?password=daisy")
	if !strings.Contains(r.text(), "password | REDACTED") || strings.Contains(r.text(), "tulip") ||
		strings.Contains(r.text(), "daisy") {
		t.Errorf("expected both passwords redacted:\n%s", r.text())
	}
}

func TestWrappedLinkIsNotShared(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for _, text := range []string{
		"https://a.example/?password=Zebra-Kumquat\nViolin-Harbor&n=1",
		"from the email: https://a.example/?password=Zebra%2\n0Violin",
	} {
		if r := w.runCommand(general, "/urldecode "+text); r.hasControl("compare") {
			t.Errorf("the halves of one link can be compared:\n%s", r.text())
		}
		w.expectNotice(w.runCommand(general, "/urldecode --share "+text), "", "next line")
		w.expectNotice(w.sendMessage(general, "", "@urlbot clean "+text), "", "next line")
		w.expectNotice(w.sendMessage(general, "", "@urlbot "+text), "", "next line")
	}
}
