package bot_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"urlbot/bot"
	"urlbot/internal/fakeslack"
	"urlbot/internal/socketmode"
)

// A scriptedApp handles each envelope with the next function that it receives from steps.
type scriptedApp struct {
	*bot.App
	steps chan handlerStep
}

type handlerStep func(ctx context.Context, delivery *socketmode.Delivery, url string) error

func (s scriptedApp) Handle(ctx context.Context, e socketmode.Envelope, delivery *socketmode.Delivery) (string, error) {
	var payload struct {
		ResponseURL string `json:"response_url"`
	}
	_ = socketmode.ReadPayload(e, &payload)
	next := <-s.steps
	return "scripted", next(ctx, delivery, payload.ResponseURL)
}

func withScript(steps chan handlerStep) func(*workspace) {
	return func(w *workspace) {
		w.wrapHandler = func(a *bot.App) socketmode.Handler { return scriptedApp{a, steps} }
	}
}

func TestDeliveryDisablesMrkdwn(t *testing.T) {
	steps := make(chan handlerStep, 1)
	w := newWorkspace(t, fakeslack.Options{}, withScript(steps))
	steps <- func(ctx context.Context, delivery *socketmode.Delivery, url string) error {
		m := socketmode.Message{Text: "*a*"}
		_ = delivery.Post(ctx, general, "", m)
		_ = delivery.PostEphemeral(ctx, general, "", fakeslack.OtherUser, m)
		return delivery.Respond(ctx, url, false, m)
	}
	r := w.runCommand(general, "/urldecode a")
	if len(r) != 3 {
		t.Fatalf("response = %+v, expected 3 messages", r)
	}
	for i, expectedRecipient := range []string{"", fakeslack.OtherUser, fakeslack.User} {
		if m := r[i].Message; !m.MrkdwnOff || m.Recipient != expectedRecipient {
			t.Errorf("message = %+v, expected mrkdwn off and recipient %q", m, expectedRecipient)
		}
	}
}

func TestDeleteIsIdempotent(t *testing.T) {
	steps := make(chan handlerStep, 1)
	w := newWorkspace(t, fakeslack.Options{}, withScript(steps))
	for _, method := range []string{responseURLMethod, "chat.delete"} {
		w.runSubtest(method, func(t *testing.T) {
			steps <- func(ctx context.Context, delivery *socketmode.Delivery, _ string) error {
				return delivery.Post(ctx, general, "", socketmode.Message{Text: "a", Public: true})
			}
			m := w.runCommand(general, "/urldecode a").last().Message
			w.InjectFault(method, fakeslack.Fault{Count: 1, Status: 500, TakesEffect: true})
			var err error
			steps <- func(ctx context.Context, delivery *socketmode.Delivery, url string) error {
				if method == responseURLMethod {
					err = delivery.DeleteOriginal(ctx, url)
				} else {
					err = delivery.Delete(ctx, m.Channel, m.TS)
				}
				return err
			}
			w.runAction(func() *fakeslack.Action { return w.ClickAs(fakeslack.OtherUser, m, fakeslack.Node{}) })
			if remaining := w.Messages(general); err != nil || len(remaining) != 0 {
				t.Errorf("error = %v, remaining messages = %+v; expected none", err, remaining)
			}
		})
	}
}

func TestResponseIsDeliveredAtMostTwice(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]fakeslack.Fault{
		"server error": {Count: 99, TakesEffect: true, Status: 500},
		"timeout":      {Count: 99, TakesEffect: true, Hang: true},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkspace(t, fakeslack.Options{TLS: true}, useShortTimeouts)
			for _, method := range []string{responseURLMethod, postMessageMethod, "chat.postEphemeral"} {
				w.InjectFault(method, fault)
			}
			r := w.runAndWait(7, func() {
				w.SendCommand(general, "/urldecode", "/p?a=table-one&b=2")
				w.SendCommand(private, "/urldecode", "/p?a=table-two&b=2")
				w.SendCommand(general, "/urldecode", "plain%20one")
				w.SendCommand(private, "/urldecode", "plain%20two")
				w.PostMessage(dm, "", "/p?a=direct-one&b=2")
				w.PostMessage(general, "", "@urlbot /p?a=mention-one&b=2")
				w.SendCommand(general, "/urldecode", "--share /p?a=shared-one&b=2")
			})
			for text, maxCount := range map[string]int{
				"table-one": 2, "table-two": 2, "plain one": 2, "plain two": 2, "direct-one": 2, "mention-one": 1,
				"shared-one": 2,
			} {
				count := 0
				for _, change := range r {
					if strings.Contains(response{change}.text(), text) {
						count++
					}
				}
				if count == 0 || count > maxCount {
					t.Errorf("%q was delivered %d times, expected 1 to %d", text, count, maxCount)
				}
			}
			if posts := len(w.listPublicPosts(general)); posts != 2 {
				t.Errorf("%d public posts for a mention and a share, expected 2", posts)
			}
			w.expectText(r, "did not confirm")
		})
	}
}

func TestDeliveryLimitsUnconfirmedRetries(t *testing.T) {
	steps := make(chan handlerStep, 1)
	w := newWorkspace(t, fakeslack.Options{}, withScript(steps))
	w.InjectFault(responseURLMethod, fakeslack.Fault{Count: 99, TakesEffect: true, Status: 502})
	for public, expected := range map[bool]int{false: 2, true: 1} {
		w.runSubtest(fmt.Sprint("public=", public), func(t *testing.T) {
			steps <- func(ctx context.Context, delivery *socketmode.Delivery, url string) error {
				m := socketmode.Message{Text: "a", Public: public}
				for range 3 {
					_ = delivery.Respond(ctx, url, false, m)
				}
				return delivery.Post(ctx, general, "", m)
			}
			r := w.runCommand(general, "/urldecode a")
			if len(r) != expected {
				t.Errorf("%d messages, expected %d", len(r), expected)
			}
		})
	}
}
