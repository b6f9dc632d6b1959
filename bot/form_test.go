package bot_test

import (
	"strings"
	"testing"

	"urlbot/internal/fakeslack"
)

const signInURL = "https://login.example/authorize?scope=openid+email&hint=a%2bb%40c.example" +
	"&redirect_uri=https%3a%2f%2fapp.example%2fcb%3Ftenant%3Dacme%26lang%3Den"

// getFormText returns the initial value of the open form's text input.
func (w *workspace) getFormText() string {
	view, _ := w.Modal()
	for _, b := range view.Blocks {
		if b.Type == "input" {
			return b.Element.InitialValue
		}
	}
	return ""
}

func TestEditParameterList(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	w.click(w.runCommand(general, "/urldecode "+signInURL), "edit")
	paramList := w.getFormText()
	const expected = `https://login.example/authorize
scope = openid email
hint = a+b@c.example
redirect_uri = https://app.example/cb
  tenant = acme
  lang = en`
	if paramList != expected {
		t.Fatalf("parameter list:\n%s\nexpected:\n%s", paramList, expected)
	}
	w.restartReplica()
	if actual := w.submitModal().output(); actual != signInURL {
		t.Errorf("output for an unchanged list = %s", actual)
	}
	r := w.submitModal("text", strings.Replace(paramList, "acme", "R&D", 1)+"\nprompt = log in")
	if r.output() != strings.Replace(signInURL, "acme", "R%2526D", 1)+"&prompt=log%20in" {
		t.Errorf("output = %s", r.output())
	}
	w.expectText(r, "Changed redirect_uri/tenant from acme to R&D.", "Added prompt = log in.")

	r = w.submitModal("text", paramList+"\njust words")
	w.expectText(r, "line 7 must have the format name=value")
	if r.output() != "" || !strings.HasSuffix(w.getFormText(), "just words") {
		t.Errorf("an invalid list must produce no link and stay in the form:\n%s", r.text())
	}
	w.click(w.submitModal("text", paramList), "edit_text")
	if actual := w.getFormText(); actual != signInURL {
		t.Errorf("text after Edit as plain text = %s", actual)
	}
}

func TestEditRejectsExpiredLink(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	link := "https://a.example/?q=" + strings.Repeat("%C3%A9", 600)
	w.click(w.runCommand(general, "/urldecode "+link), "edit")
	if actual := w.submitModal().output(); actual != link {
		t.Errorf("output = %.60s", actual)
	}
	w.restartReplica()
	w.expectText(w.submitModal(), "editing session has expired")
	if !strings.HasSuffix(w.getFormText(), "éé") {
		t.Error("the form must keep the parameter list")
	}
}

func TestFormBuildsLink(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	w.runCommand(general, "/urlencode ")
	r := w.submitModal("action", "pairs", "text",
		"https://shop.example/sale\nutm_campaign = Black Friday & Cyber Monday")
	if r.output() != "https://shop.example/sale?utm_campaign=Black%20Friday%20%26%20Cyber%20Monday" {
		t.Errorf("output = %s", r.output())
	}
}

func TestFormEncodesInCharset(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	w.runCommand(general, "/urlencode --charset gbk")
	if actual := w.submitModal("text", "上海").output(); actual != "%C9%CF%BA%A3" {
		t.Errorf("output = %s", actual)
	}
	if actual := w.submitModal("action", "pairs", "text", "q=上").output(); actual != "q=%C9%CF" {
		t.Errorf("pairs output = %s", actual)
	}
	w.expectText(w.submitModal("text", "q=😀"), "U+1F600")
}

func TestLargeFormResultSentAfterAck(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	w.runCommand(general, "/urlencode ")
	text := strings.Repeat("語", 3000)
	r := w.submitModal("text", text, "action", "all")
	if len(r) < 2 || r.output() != strings.Repeat("%E8%AA%9E", 3000) || w.getFormText() != text {
		t.Errorf("%d changes, and %d bytes of output", len(r), len(r.output()))
	}
	for _, change := range r {
		if change.Error == "" && change.View.Submit == nil {
			t.Errorf("an update has no inputs: %.200v", change)
		}
	}
}

func TestFormRoundTrip(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	w.click(w.runCommand(private, "/urlencode --form"), "more_options")
	r := w.submitModal("text", "--url :smile: “a”\n`b`", "options", "whole", "options", "repeat")
	if r.output() != "--url+%3Asmile%3A+%E2%80%9Ca%E2%80%9D%0A%60b%60" || strings.Contains(r.text(), "⚠") ||
		len(r) != 1 {
		t.Errorf("form input must be taken literally and not parsed for options:\n%s", r.text())
	}
	w.click(r, "use_result")
	r = w.submitModal("action", "decode", "options", "plus")
	if r.output() != "--url :smile: “a”\n`b`" {
		t.Errorf("decoded output = %q", r.output())
	}
	w.expectText(w.submitModal("charset", "klingon"), "Unknown character set klingon")
	w.click(w.submitModal("charset", "", "text", "a%20b"), "share")
	if posted := w.listPublicPosts(private); len(posted) != 1 {
		t.Errorf("expected one post through the command's response_url: %v", posted)
	}
}
