package bot_test

import (
	"encoding/json"
	"strings"
	"testing"

	"urlbot/internal/fakeslack"
)

// Slack stores button values for the lifetime of a message, so these must keep working.
func TestVersion1ButtonValues(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	r := w.runCommand(general, "/urldecode a")
	for _, tc := range []struct {
		name, value string
		expected    []string
	}{
		{
			"decode",
			`{"v":1,"op":"decode","plus":true,"again":1,"charset":"shift_jis","lang":"pt",` +
				`"labels":[{"shown":"a.example","actual":"b.example"}],"thread":"1.2","text":"%2583J+x"}`,
			[]string{"カ x", "2 camadas", "b.example", "na conversa"},
		},
		{
			"encode",
			`{"v":1,"op":"encode","mode":"form",` +
				`"keep":true,"whole":true,"composed":true,"late":true,"text":"%41 “\n --url"}`,
			[]string{"%41+%E2%80%9C%0A+--url", "keyboard", "Put options before the text"},
		},
		{
			"diff",
			`{"v":1,"op":"decode","diff":true,"repeat":true,"text":"/p?a=1 /p?a=2"}`,
			[]string{"a | 1 | 2"},
		},
	} {
		w.runSubtest(tc.name, func(*testing.T) {
			button := fakeslack.Node{ActionID: "plus", Value: tc.value}
			w.expectText(w.runAction(func() *fakeslack.Action { return w.clickControl(r, button) }), tc.expected...)
		})
	}
}

func TestVersion1ModalMetadata(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	r := w.runCommand(general, "/urldecode ")
	view := r.last().View
	view.Metadata = `{"v":1,"channel":"` + general + `","lang":"pt","form":true,"generation":2}`
	share := fakeslack.Node{ActionID: "share", Value: `{"v":1,"op":"decode","lang":"pt","text":"/p?pwd=x&a=b%20c"}`}
	w.expectText(w.runAction(func() *fakeslack.Action { return w.ClickInView(view, share, "") }), "Compartilhado.")
	w.expectText(response{{Message: w.listPublicPosts(general)[0]}}, "/p?pwd=REDACTED&a=b c")
}

// Button values and modal metadata, as written by an earlier release.
const (
	storedDecode = `{"v":1,"op":"decode","lang":"en","composed":true,"text":"https://a.example/?q=a+b%2520c&tag=<x>"}`
	storedEncode = `{"v":1,"op":"encode","mode":"form","lang":"en","composed":true,"text":"Tom & Jerry's/x"}`
	storedWithID = `{"v":1,"op":"decode","lang":"en",` +
		`"composed":true,"text":"https://a.example/?order=7143c0de9f8a4b6cb5d2e1f0a9b8c7d6&x=1"}`
	storedInThread = `{"v":1,"thread":"1790000000.000035","op":"decode","lang":"en",` +
		`"text":"https://a.example/?a=1&b=2"}`
	storedParamList = `{"v":1,"op":"decode","lang":"en","text":"https://a.example/?q=a+b%2520c&tag=<x>",` +
		`"outline":"https://a.example/\nq = a b%20c\ntag = <x>"}`
	storedEmpty = `{"v":1,"op":"decode","lang":"en","text":""}`

	storedSession = `{"v":1,"channel":"C0GENERAL","response_url":"","lang":"en"` // with the URL removed
	storedModal   = storedSession + `}`
	storedForm    = storedSession + `,"form":true,"generation":1}`
	storedEditor  = storedSession + `,"form":true,"generation":1,"link":"https://a.example/?q=a+b%2520c&tag=<x>"}`
	storedTainted = storedSession + `,"form":true,"generation":3,"tainted":true}`
)

func TestReleasedMessageButtons(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for _, tc := range []struct{ id, value, expected string }{
		{"again", storedDecode, "2 layers"},
		{"plus", storedDecode, "q=a b%20c"},
		{"fix", strings.Replace(storedDecode, "&tag=<x>", "?tag=x", 1), "&tag=x"},
		{"edit", storedDecode, "Edit as plain text"},
		{"show_all", storedDecode, "tag: <x>"},
		{"share", storedDecode, "Shared."},
		{"share_ids", storedWithID, "order: 7143…"},
		{"post_to_channel", storedInThread, "Shared."},
		{"mode_component", storedEncode, "Tom%20%26%20Jerry's%2Fx"},
		{"mode_strict", storedEncode, "Tom%20%26%20Jerry%27s%2Fx"},
		{"mode_form", storedEncode, "Tom+%26+Jerry%27s%2Fx"},
		{"mode_url", storedEncode, "Tom%20&%20Jerry's/x"},
		{"open_form", storedEmpty, "More options"},
	} {
		w.runSubtest(tc.id, func(t *testing.T) {
			r := w.runCommand(general, "/urldecode a")
			actual := w.runAction(func() *fakeslack.Action {
				return w.clickControl(r, fakeslack.Node{ActionID: tc.id, Value: tc.value})
			})
			if !strings.Contains(actual.text(), tc.expected) || actual.isPreview() != (tc.id == "share_ids") {
				t.Errorf("expected %q, and a preview only for share_ids:\n%s", tc.expected, actual.text())
			}
			w.CloseModal()
		})
	}

	help := w.runCommand(general, "/urldecode help").last().Message
	menu := fakeslack.Node{ActionID: "topic", Options: []fakeslack.Node{{Value: "en:characters"}}}
	w.expectText(w.runAction(func() *fakeslack.Action { return w.Click(help, menu, "en:characters") }), "%26")

	posted := w.listPublicPosts(general)
	remove := fakeslack.Node{ActionID: "remove", Value: `{"v":1,"sharer":"U0YOU","lang":"en"}`}
	w.runAction(func() *fakeslack.Action { return w.Click(posted[0], remove, "") })
	if len(w.listPublicPosts(general)) != len(posted)-1 {
		t.Error("the message was not removed")
	}
}

func TestReleasedModals(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for _, tc := range []struct{ name, metadata, id, value, expected string }{
		{"share from a modal", storedModal, "share", storedDecode, "Shared."},
		{"more options", storedForm, "more_options", storedEmpty, "Character set"},
		{"use result", storedForm, "use_result", storedEncode, "Tom+%26+Jerry%27s%2Fx"},
		{"share from a parameter list", storedEditor, "share", storedParamList, "Shared."},
		{"edit as text", storedEditor, "edit_text", storedEmpty, "https://a.example/?q=a+b%2520c"},
		{"submit a parameter list", storedEditor, "", "", "https://a.example/?q=a+b%2520c&z=1"},
		{"submit a tainted form", storedTainted, "", "", "Sharing is unavailable"},
	} {
		w.runSubtest(tc.name, func(t *testing.T) {
			w.runCommand(general, "/urldecode ")
			_ = w.SetInput("text", "https://a.example/\nq = a b%20c\nz = 1")
			view, _ := w.Modal()
			view.Metadata = tc.metadata
			w.runAction(func() *fakeslack.Action {
				if tc.id == "" {
					return w.SubmitView(view)
				}
				return w.ClickInView(view, fakeslack.Node{ActionID: tc.id, Value: tc.value}, "")
			})
			view, _ = w.Modal()
			blocksJSON, _ := json.Marshal(view.Blocks)
			if !strings.Contains(strings.ReplaceAll(string(blocksJSON), `\u0026`, "&"), tc.expected) {
				t.Errorf("the modal does not contain %q:\n%s", tc.expected, response{{View: view}}.text())
			}
		})
	}
}

func TestStoredJSONEscapesHTMLCharacters(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	r := w.runCommand(general, "/urldecode https://a.example/?a=<b>&id=7143c0de9f8a4b6cb5d2e1f0a9b8c7d6")
	edit, _ := r.findControl("edit")
	for _, stored := range []string{
		edit.Value,
		w.click(r, "edit").last().View.Metadata,
		w.click(r, "share").last().View.Metadata,
	} {
		if strings.ContainsAny(stored, "&<>") || !strings.Contains(stored, `\u0026id=`) {
			t.Errorf("stored JSON = %s, expected &, < and > to be escaped", stored)
		}
	}
}
