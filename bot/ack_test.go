package bot_test

import (
	"strings"
	"testing"
	"time"

	"urlbot/bot"
	"urlbot/internal/fakeslack"
	"urlbot/internal/socketmode"
)

// A formAckApp is the real app, except that it acknowledges form submissions with ack.
type formAckApp struct {
	*bot.App
	ack func() socketmode.Ack
}

func (f formAckApp) Ack(e socketmode.Envelope, overloaded bool) socketmode.Ack {
	if !overloaded && e.IsViewSubmission {
		return f.ack()
	}
	return f.App.Ack(e, overloaded)
}

func withFormAck(ack func() socketmode.Ack) func(*workspace) {
	return func(w *workspace) { w.wrapHandler = func(a *bot.App) socketmode.Handler { return formAckApp{a, ack} } }
}

// buildAmpersandAck returns an acknowledgement of size bytes, which updates the modal with a run of "&".
func buildAmpersandAck(size int) socketmode.Ack {
	prefix := `{"response_action":"update","view":{"type":"modal","title":{"type":"plain_text","text":"x"},"blocks":[` +
		`{"type":"rich_text","elements":[{"type":"rich_text_preformatted","elements":[{"type":"text","text":"`
	suffix := `"}]}]}]}}`
	payload := prefix + strings.Repeat("&", size-len(prefix)-len(suffix)) + suffix
	return socketmode.Ack{Payload: []byte(payload), Done: true, Kind: "submission"}
}

func TestMaxSizeAckNeedsNoUpdate(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{TLS: true},
		withFormAck(func() socketmode.Ack { return buildAmpersandAck(socketmode.MaxAckPayload) }))
	w.runCommand(general, "/urldecode ")
	r := w.submitModal("text", "a")
	if len(r.output()) < 20_000 || len(w.listCalls("views.update")) != 0 {
		t.Errorf("%d bytes of output after %d views.update calls, expected at least 20,000 after 0", len(r.output()),
			len(w.listCalls("views.update")))
	}
	w.expectLog("kind=submission outcome=ok")
}

func TestFailedAckKeepsFormOpen(t *testing.T) {
	t.Parallel()
	for outcome, ack := range map[string]func() socketmode.Ack{
		"ack_too_large": func() socketmode.Ack { return buildAmpersandAck(socketmode.MaxAckPayload + 1) },
		"panic":         func() socketmode.Ack { panic(canary) },
	} {
		t.Run(outcome, func(t *testing.T) {
			w := newWorkspace(t, fakeslack.Options{}, withFormAck(ack))
			w.runCommand(general, "/urldecode ")
			_ = w.SetInput("text", "kept")
			w.runAndWait(1, func() { w.Submit() })
			// Any acknowledgement of the form would arrive before those of these commands, one per socket.
			w.runCommand(general, "/urldecode a")
			w.runCommand(general, "/urldecode a")
			if modal, _ := w.Modal(); len(modal.Inputs) == 0 {
				t.Error("the form was closed")
			}
			w.expectLog("outcome=" + outcome)
		})
	}
}

func TestSlowFormDoesNotBlockOtherAcks(t *testing.T) {
	started := make(chan struct{})
	release := make(chan struct{})
	defer close(release)
	slackOptions := fakeslack.Options{AckTimeout: 10 * time.Second}
	w := newWorkspace(t, slackOptions, func(w *workspace) { w.limits.MaxWorkers = 1 },
		withFormAck(func() socketmode.Ack {
			close(started)
			<-release
			return buildAmpersandAck(1000)
		}))
	w.runCommand(general, "/urldecode ")
	_ = w.SetInput("text", "a")
	w.Submit()
	<-started
	for range 2 { // one per socket
		w.expectText(w.runCommand(general, "/urldecode a%20b"), "a b")
	}
	w.expectText(w.submitModal(), "busy")
}
