package bot_test

import (
	"strings"
	"testing"

	"urlbot/internal/fakeslack"
)

func TestDecodeInsteadButton(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	r := w.runCommand(general, "/urlencode https://a.example/caf%C3%A9")
	w.expectText(r, "already percent-encoded")
	if actual := w.click(r, "decode").output(); actual != "https://a.example/café" {
		t.Errorf("output = %q", actual)
	}
	buttons := w.runCommand(general, "/urlencode https://a.example/café").actionIDs()
	if strings.Contains(buttons, "decode") {
		t.Errorf("buttons for a link without escapes = %q, expected no decode", buttons)
	}
}

func TestExcessButtonsMoveToShowAll(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	r := w.runCommand(general, "/urldecode https://a.example/?q=a+b&amp;r=c%2520d")
	if actual := r.actionIDs(); actual != "fix edit show_all share" {
		t.Errorf("buttons of the message = %q", actual)
	}
	if actual := w.click(r, "show_all").actionIDs(); !strings.Contains(actual, "keep_plus") {
		t.Errorf("buttons of Show all = %q, expected keep_plus", actual)
	}
	_, r = w.runShortcut(private, "urldecode_message", "https://a.example/?q=1&amp;r=2")
	if actual := w.share(r).actionIDs(); actual != "fix show_all share post_to_channel" {
		t.Errorf("buttons after a failed share = %q", actual)
	}
}

func TestShowAllSmallViewFallback(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	r := w.runCommand(general, "/urldecode "+buildLinkWithParams(2000, "v"))
	w.InjectFault("views.open", fakeslack.Fault{Count: 1, Error: "view_too_large"})
	r = w.click(r, "show_all")
	if r.last().Kind != fakeslack.Opened || len(r.text()) > 12_000 {
		t.Errorf("change = %s with %d bytes, expected a modal of at most 12,000", r.last().Kind, len(r.text()))
	}
	w.expectText(r, "p0: v", "rows are not shown")
}

func TestButtonsWorkAfterRestart(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	padding := strings.Repeat("x", 1400)
	r := w.runCommand(general, "/urldecode /p?a=b+c%25252F&d="+padding)
	w.restartReplica()
	r = w.click(w.click(w.click(r, "again"), "again"), "keep_plus")
	if r.output() != "/p?a=b+c/&d="+padding || r.actionIDs() != "edit show_all share" || len(w.Messages(general)) != 1 {
		t.Errorf("output = %.40q, buttons = %q", r.output(), r.actionIDs())
	}
	w.expectText(r, "3 layers", "a | b c/ · encoded 3 times")
}

func TestInvalidButtonValues(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	r := w.runCommand(general, "/urldecode a+b"+strings.Repeat("x", 5000))
	if actual := w.click(r, "plus").output(); !strings.HasPrefix(actual, "a bxxx") {
		t.Errorf("output for a cached request = %.20q", actual)
	}
	w.restartReplica()
	control, _ := r.findControl("plus")
	for name, value := range map[string]string{
		"expired cache key": control.Value,
		"empty":             "",
		"malformed JSON":    "{",
		"unknown version":   `{"v":99,"op":"decode","text":"a"}`,
		"unknown operation": `{"v":1,"op":"burn"}`,
		"negative again":    `{"v":1,"op":"decode","again":-4}`,
	} {
		w.runSubtest(name, func(t *testing.T) {
			control.Value = value
			actual := w.runAction(func() *fakeslack.Action { return w.clickControl(r, control) })
			w.expectText(actual, "Run the command again")
			if actual.last().Kind != fakeslack.Posted {
				t.Error("the notice must not replace the response")
			}
		})
	}
}

func TestActionIncompatibleWithRequest(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	r := w.runCommand(general, "/urldecode a+b")
	control, _ := r.findControl("plus")
	for _, control.ActionID = range []string{"mode_all", "mode_form", "remove", "gone"} {
		w.runSubtest(control.ActionID, func(*testing.T) {
			w.expectText(w.runAction(func() *fakeslack.Action { return w.clickControl(r, control) }),
				"button has expired")
		})
	}
}

func TestFixButton(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for link, expected := range map[string]string{
		"https://a.example/?q=a%2520b":            "https://a.example/?q=a%20b",
		"https://a.example/my file?off=50%":       "https://a.example/my%20file?off=50%25",
		"https://a.example/?to=ana+x@b.example":   "https://a.example/?to=ana%2Bx@b.example",
		"https://a.example/?a=1&amp;b=2":          "https://a.example/?a=1&b=2",
		"https://a.example/?a=1?b=2":              "https://a.example/?a=1&b=2",
		"https://a.example/#top?utm_source=mail":  "https://a.example/?utm_source=mail#top",
		"postgres://app:p@ss/w@db.example:5432/x": "postgres://app:p%40ss%2Fw@db.example:5432/x",
	} {
		w.runSubtest(link, func(t *testing.T) {
			r := w.click(w.runCommand(general, "/urldecode "+link), "fix")
			if r.output() != expected || strings.Contains(r.actionIDs(), "fix") {
				t.Errorf("output = %s with buttons %q, expected %s without fix", r.output(), r.actionIDs(), expected)
			}
		})
	}
	r := w.runCommand(general, "/urldecode https://a.example/?next=https://b.example/?a=1&b=2")
	w.expectText(r, "probably lost")
	if strings.Contains(r.actionIDs(), "fix") {
		t.Error("Fix must not be offered for an ambiguous error")
	}
}
