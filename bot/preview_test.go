package bot_test

import (
	"fmt"
	"strings"
	"testing"

	"urlbot/bot"
	"urlbot/internal/fakeslack"
	"urlbot/internal/socketmode"
)

const (
	orderID   = "7143c0de9f8a4b6cb5d2e1f0a9b8c7d6"
	orderLink = "https://a.example/orders?order=" + orderID + "&pw=tulip&to=ana.lima@corp.example"
)

// selectCheckbox selects the first checkbox of the open preview whose label contains substring.
func (w *workspace) selectCheckbox(substring string) {
	w.t.Helper()
	view, _ := w.Modal()
	for _, checkbox := range fakeslack.Checkboxes(view.Blocks) {
		if strings.Contains(checkbox.PlainText(), substring) && w.ToggleCheckbox(checkbox) == nil {
			return
		}
	}
	w.t.Fatalf("no checkbox label contains %q:\n%s", substring, response{{View: view}}.text())
}

// getOnlyPost returns the app's public message in channel, and fails the test unless there is exactly one.
func (w *workspace) getOnlyPost(channel string) response {
	w.t.Helper()
	posted := w.listPublicPosts(channel)
	if len(posted) != 1 {
		w.t.Fatalf("%d posts, expected 1", len(posted))
	}
	return response{{Message: posted[0]}}
}

func TestPreviewPostsSelectionAfterRestart(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for _, channel := range []string{general, private} {
		w.runSubtest(channel, func(t *testing.T) {
			preview := w.click(w.runCommand(channel, "/urldecode "+orderLink), "share")
			checkboxes := fakeslack.Checkboxes(preview.blocks())
			if len(checkboxes) != 2 || preview.actionIDs() != "" || len(w.listPublicPosts(channel)) != 0 {
				t.Fatalf("%d checkboxes and %d posts, expected 2 and 0:\n%s", len(checkboxes),
					len(w.listPublicPosts(channel)), preview.text())
			}
			w.expectText(preview, "Shared by", "order: 7143…", "pw: REDACTED")
			w.restartReplica()
			w.selectCheckbox("order: 7143")
			r := w.submitModal()
			w.expectText(w.getOnlyPost(channel), "order | "+orderID, "pw | REDACTED", "to | …@corp.example")
			w.expectText(r, "Shared.", "tulip")
			_, isOpen := w.Modal()
			if isOpen || r.last().Kind != fakeslack.Replaced || strings.Contains(r.actionIDs(), "share") {
				t.Errorf("change = %s with buttons %q, expected the private response replaced without Share",
					r.last().Kind, r.actionIDs())
			}
		})
	}
}

func TestPreviewMatchesPost(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	preview := w.click(w.runCommand(general,
		"/urldecode --lang pt "+strings.Replace(orderLink, "orders", "a0"+orderID[2:], 1)), "share")
	label := fakeslack.Checkboxes(preview.blocks())[0].PlainText()
	if !strings.HasPrefix(label, "parte do caminho: a043") {
		t.Errorf("checkbox label = %q", label)
	}
	if title := preview.last().View.Title.PlainText(); title != "Antes de compartilhar" {
		t.Errorf("title = %q", title)
	}
	w.expectText(w.submitModal(), "Compartilhado.")
	for _, block := range w.getOnlyPost(general).blocks() {
		if block.Type != "actions" {
			w.expectText(preview, block.PlainText())
		}
	}
}

func TestPreviewPushedOverForm(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	w.click(w.runCommand(general, "/urldecode "+orderLink), "edit")
	paramList := w.getFormText() + "\nnote = new"
	result := w.submitModal("text", paramList)
	w.click(result, "share")
	w.PopView()
	if w.getFormText() != paramList || len(w.listPublicPosts(general)) != 0 {
		t.Fatal("Cancel must return to the form and post nothing")
	}
	w.click(result, "share")
	w.restartReplica()
	w.selectCheckbox("to: ")
	w.expectText(w.submitModal(), "Shared.")
	w.expectText(w.getOnlyPost(general), "order | 7143…", "to | ana.lima@corp.example", "note | new")
	if w.getFormText() != paramList || !strings.HasSuffix(w.submitModal().output(), "&note=new") {
		t.Errorf("the form must still edit its link: %q", w.getFormText())
	}
}

func TestDuplicateSubmissionPostsOnce(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	w.click(w.runCommand(general, "/urldecode "+orderLink), "share")
	w.selectCheckbox("order")
	w.selectCheckbox("to: ")
	view, _ := w.Modal()
	w.runAndWait(3, func() {
		for range 3 {
			w.SubmitView(view)
		}
	})
	w.getOnlyPost(general)
}

func TestPreviewFailurePostsNothing(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	w.InjectFault("views.open", fakeslack.Fault{Count: 1, Error: "expired_trigger_id"})
	r := w.click(w.runCommand(general, "/urldecode "+orderLink), "share")
	w.expectText(r, "could not open the preview")

	view := w.click(r, "share").last().View
	// The app's own message contains this text.
	view.Metadata = strings.Replace(view.Metadata, "tulip", "working%20link", 1)
	w.expectText(w.runAction(func() *fakeslack.Action { return w.SubmitView(view) }), "a secret could not be redacted")

	w.click(w.runCommand(general, "/urldecode "+orderLink+"&text="+strings.Repeat("word+", 700)), "share")
	w.restartReplica()
	w.expectText(w.submitModal(), "this preview has expired")
	if posted := w.listPublicPosts(general); len(posted) != 0 {
		t.Errorf("posts = %+v, expected none", posted)
	}
}

func TestPreviewCheckboxLimit(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	link := "https://a.example/?"
	for i := range 53 {
		link += fmt.Sprintf("order%d=%s%02d&", i, orderID[:30], i)
	}
	r := w.runCommand(general, "/urldecode "+link)
	w.expectText(w.click(r, "share"), "3 more values are not listed")
	w.shareAllSelected(r)
	posted := w.getOnlyPost(general).text()
	if !strings.Contains(posted, orderID[:30]+"49") || strings.Contains(posted, orderID[:30]+"50") {
		t.Errorf("expected only the first 50 values unredacted:\n%s", posted)
	}
}

func TestCheckboxLabelIsTruncatedPlainText(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	name := "%3C!channel%3E*a*:smile:%0A" + strings.Repeat("😀", 60)
	checkboxes := fakeslack.Checkboxes(w.click(w.runCommand(general, "/urldecode https://a.example/?"+name+"="+orderID),
		"share").blocks())
	if len(checkboxes) != 1 {
		t.Fatalf("%d checkboxes, expected 1; API errors: %v", len(checkboxes), w.listAPIErrors())
	}
	text := checkboxes[0].Text.Object
	if text.Type != "plain_text" || *text.Emoji || strings.Contains(text.PlainText(), "\n") {
		t.Errorf("label = %s %q, expected one line of plain_text without emoji", text.Type, text.PlainText())
	}
}

func TestIDFromMessageIsNotAbbreviated(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	expectedTexts := []string{orderID, "REDACTED", "…@corp.example"}
	w.expectText(w.sendMessage(general, "", "@urlbot "+orderLink), expectedTexts...)
	w.expectText(w.sendMessage(dm, "", "--share "+orderLink), "order | 7143…")

	_, r := w.runShortcut(general, "urldecode_message", orderLink)
	w.restartReplica()
	w.expectText(w.click(w.click(r, "show_all"), "share"), expectedTexts...)
	w.submitModal()
	w.expectText(response{{Message: w.listPublicPosts(general)[1]}}, expectedTexts...)

	w.click(r, "edit")
	w.expectText(w.click(w.submitModal(), "share"), expectedTexts...)
}

func TestPreviewSelectionPersistsUntilChannelPost(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	_, r := w.runShortcut(private, "urldecode_message", orderLink)
	r = w.shareAllSelected(r)
	if preview := w.click(r, "share"); strings.Contains(preview.output(), "ana.lima") {
		t.Errorf("a new preview must have nothing selected: %s", preview.output())
	}
	w.PopView()
	w.click(r, "post_to_channel")
	w.expectText(w.getOnlyPost(private), "pw | REDACTED", "to | ana.lima@corp.example")
}

// An overloadedApp is the real app, except that it is overloaded for every modal submission.
type overloadedApp struct{ *bot.App }

func (b overloadedApp) Ack(e socketmode.Envelope, _ bool) socketmode.Ack {
	return b.App.Ack(e, e.IsViewSubmission)
}

func TestPreviewReportsOverload(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{},
		func(w *workspace) { w.wrapHandler = func(a *bot.App) socketmode.Handler { return overloadedApp{a} } })
	w.expectText(w.share(w.runCommand(general, "/urldecode "+orderLink)), "Not shared: urlbot is busy")
	if posted := w.listPublicPosts(general); len(posted) != 0 {
		t.Errorf("posts = %+v, expected none", posted)
	}
}
