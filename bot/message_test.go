package bot_test

import (
	"fmt"
	"strings"
	"testing"

	"urlbot/bot"
	"urlbot/internal/fakeslack"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/secret"
	"urlbot/internal/socketmode"
)

func TestShortcutFallsBackToMessage(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	w.InjectFault("views.open", fakeslack.Fault{Count: 1, Error: "expired_trigger_id"})
	m, r := w.runShortcut(general, "urlencode_message", "--form a&b")
	if !r.last().Message.Ephemeral || r.output() != "--form%20a%26b" {
		t.Errorf("response = %+v, expected an ephemeral message", r)
	}
	w.click(r, "share")
	if w.listPublicPosts(general)[0].Thread != m.TS {
		t.Error("the shared message is not in the thread")
	}
}

func TestMessagesWithUnknownBlocks(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	const link = `{"type":"rich_text","elements":[{"type":"rich_text_section","elements":[{"type":"link",` +
		`"url":"https://a.example/?q=a%20b"}]}]}`
	for name, blocks := range map[string]string{
		"unknown table cell": `[{"type":"table","rows":[[null,{"type":"hologram","text":7},` + link + `]]}]`,
		"unknown block":      `[{"type":"hologram","elements":{"a":1},"rows":"none"},` + link + `]`,
		"not an array":       `{"not":"a list"}`,
	} {
		w.runSubtest(name, func(*testing.T) {
			message := `{"type":"message","channel_type":"im","channel":"` + dm +
				`","user":"U0YOU","ts":"1.2","text":"<https://a.example/?q=a%20b>","blocks":` + blocks + `}`
			w.expectText(w.runDecodeShortcutOnJSON(message), "q: a b")
			w.expectText(w.runAction(func() *fakeslack.Action { return w.SendEvent([]byte(message)) }), "q | a b")
		})
	}
	w.expectText(w.runDecodeShortcutOnJSON(`{"files":[{}]}`), "cannot read files")
	w.expectText(w.runDecodeShortcutOnJSON(`{}`), "no link or text")
}

func TestIgnoredEvents(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for name, fields := range map[string]string{
		"own message":     `"type":"message","user":"` + fakeslack.BotUser + `"`,
		"bot message":     `"type":"message","user":"U2","bot_id":"B2"`,
		"edited message":  `"type":"message","subtype":"message_changed","message":{"user":"U0YOU","text":"a"}`,
		"deleted message": `"type":"message","subtype":"message_deleted","user":"U0YOU"`,
		"edited mention":  `"type":"app_mention","user":"U0YOU","edited":{"user":"U0YOU","ts":"1.3"}`,
		"bot mention":     `"type":"app_mention","user":"U2","bot_id":"B2"`,
		"Messages tab":    `"type":"app_home_opened","user":"U0YOU","tab":"messages"`,
		"unknown event":   `"type":"something_new","user":"U0YOU"`,
	} {
		w.runSubtest(name, func(t *testing.T) {
			event := fmt.Appendf(nil, `{%s,"channel":%q,"channel_type":"im","ts":"1.2","text":"a%%20b"}`, fields, dm)
			if r := w.runAction(func() *fakeslack.Action { return w.SendEvent(event) }); len(r) != 0 {
				t.Errorf("response = %+v, expected none", r)
			}
		})
	}
}

func TestMentionsAndDirectMessages(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	root, _ := w.PostMessage(general, "", "a thread")
	for _, tc := range []struct{ input, expectedOutput string }{
		{"@urlbot a%20b", "a b"},
		{"hey @urlbot: Encode --form a <b>", "a+%3Cb%3E"},
		{"a%26b @urlbot", "a&b"},
		{"@urlbot encode ` --form `", "%20--form%20"},
		{"@urlbot what is https://a.example/?pwd=x about?", "https://a.example/"},
	} {
		w.runSubtest(tc.input, func(t *testing.T) {
			r := w.sendMessage(general, root.TS, tc.input)
			if r.output() != tc.expectedOutput {
				t.Errorf("output = %q, expected %q", r.output(), tc.expectedOutput)
			}
			otherButtons := strings.TrimPrefix(r.actionIDs(), "inspect ")
			if m := r.last().Message; m.Thread != root.TS || m.Ephemeral || otherButtons != "remove" {
				t.Errorf("message = %+v, expected a public reply in the thread with only Inspect and Remove", m)
			}
		})
	}
	r := w.sendMessage(dm, "", "https://a.example/?pwd=x+y%21")
	if r.output() != "https://a.example/?pwd=x y!" || r.actionIDs() != "keep_plus edit show_all" {
		t.Errorf("output = %q with buttons %q, expected it unredacted and without Share", r.output(), r.actionIDs())
	}
	r = w.click(r, "keep_plus")
	if r.last().Kind != fakeslack.Replaced || strings.Contains(r.actionIDs(), "share") {
		t.Errorf("response to a click in a DM = %+v, expected a replacement without Share", r)
	}
	w.click(r, "edit")
	if actual := w.submitModal().actionIDs(); actual != "use_result edit_text" {
		t.Errorf("buttons of a form opened from a DM = %q", actual)
	}
}

func TestMentionInDMGetsOneResponse(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	const fields = `"channel":"` + dm + `","user":"U0YOU","ts":"1.2","text":"<@U0URLBOT> a%20b"}`
	r := w.runAndWait(2, func() {
		w.SendEvent([]byte(`{"type":"app_mention",` + fields))
		w.SendEvent([]byte(`{"type":"message","channel_type":"im",` + fields))
	})
	if len(r) != 1 || r.output() != "a b" {
		t.Errorf("response = %+v, expected one message", r)
	}
}

func TestMessagesWithoutDecodableText(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	r := w.sendMessage(general, "", "@urlbot what is this link?")
	w.expectText(r, "Decode links")
	if !r.last().Message.Ephemeral || len(w.listPublicPosts(general)) != 0 {
		t.Errorf("response = %+v, expected an ephemeral message", r)
	}
	w.expectText(w.sendMessage(dm, "", "Hi!"), "makes any link readable")
	w.expectText(w.sendMessage(dm, "", "oi"), "torna qualquer link legível")
	w.expectText(w.sendMessage(dm, "", "ajuda privacidade"), "Nomes de pessoas")
	if actual := w.runCommand(general, "/urldecode --zebra a").text(); strings.Contains(actual, "Did you mean") {
		t.Errorf("unexpected suggestion: %s", actual)
	}
}

func TestColorElementInDirectMessage(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	const elements = `{"type":"text","text":"encode color: "},{"type":"color","value":"#FF0000"},{"type":"text",` +
		`"text":";"}`
	const message = `{"type":"message","channel_type":"im","channel":"` + dm +
		`","user":"U0YOU","ts":"1.2","text":"encode color: #FF0000;",` +
		`"blocks":[{"type":"rich_text","elements":[{"type":"rich_text_section","elements":[` + elements + `]}]}]}`
	r := w.runAction(func() *fakeslack.Action { return w.SendEvent([]byte(message)) })
	if actual := r.output(); actual != "color%3A%20%23FF0000%3B" {
		t.Errorf("output = %q", actual)
	}
}

func TestUnreadFileNotice(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	const message = `{"type":"message","ts":"1.2","text":"<https://a.example/?a=1>","files":[{"filetype":"pdf"}]}`
	w.expectText(w.runDecodeShortcutOnJSON(message), "a: 1", "An attached file was skipped")
}

func TestMisleadingLinkTextWarningInEdit(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	const text = "--clean <https://evil.example/?fbclid=1|paypal.com>"
	responses := map[string]response{
		"mention": w.sendMessage(general, "", "@urlbot "+text),
		"DM":      w.sendMessage(dm, "", text),
	}
	for name, r := range responses {
		w.runSubtest(name, func(t *testing.T) {
			w.expectText(r, "link text shows paypal")
			if fakeslack.ClickableURLs(r.blocks()) != nil {
				t.Errorf("the link must not be clickable:\n%s", r.text())
			}
		})
	}
}

func TestCustomRedirectorAppliesToLinkText(t *testing.T) {
	rules, err := ruleset.Parse([]byte(`version: 1
wrappers:
  - {name: Go links, host: go.acme.example, path: /r, param: dest}
`), secret.IsSecretParam)
	if err != nil {
		t.Fatal(err)
	}
	w := newWorkspace(t, fakeslack.Options{}, func(w *workspace) {
		w.wrapHandler = func(a *bot.App) socketmode.Handler {
			a.Rules = rules
			return a
		}
	})
	const redirectURL = "https://go.acme.example/r?dest=https%3A%2F%2Fdocs.example.com%2Fa"
	r := w.sendMessage(general, "", "@urlbot <"+redirectURL+"|docs.example.com>")
	if r.output() != "https://docs.example.com/a" || strings.Contains(r.text(), "⚠") {
		t.Errorf("link text that names the destination must not cause a warning:\n%s", r.text())
	}
}

// runDecodeShortcutOnJSON runs the decode shortcut on a message given as raw JSON.
func (w *workspace) runDecodeShortcutOnJSON(messageJSON string) response {
	w.t.Helper()
	return w.runAction(func() *fakeslack.Action {
		return w.RunShortcut(general, "urldecode_message", []byte(messageJSON))
	})
}
