package socketmode

import (
	"context"
	"errors"
	"time"

	"github.com/slack-go/slack"
)

// A Message is a message to send through the Web API or a response_url. Unfurling is always disabled,
// because it fetches the link and could consume a single-use URL.
type Message struct {
	// Text is the fallback for notifications and screen readers. It is sent with mrkdwn disabled, but
	// the caller must still escape "&", "<" and ">".
	Text            string
	Blocks          []slack.Block
	Public          bool // visible to other users
	IsFailureNotice bool // a failure notification, which is exempt from maxUnconfirmedMessages
}

// maxUnconfirmedMessages limits the duplicates of a private response that a user can receive.
const maxUnconfirmedMessages = 2

// A Delivery makes the Slack calls of one request. It is not safe for concurrent use. Each method
// returns nil, an [*Error] or a [*TokenError].
//
// An unconfirmed message may have been posted. The caller may resend it with any layout and method, and
// the Delivery limits duplicates: it sends no public message after an unconfirmed public one, and only
// failure notifications after two unconfirmed messages. [IsUnconfirmed] is true for the error of a
// suppressed message too.
type Delivery struct {
	client   *Client
	slot     *workerSlot
	deadline time.Time // no retry starts after it

	sentBytes            int
	unconfirmedCount     int // of messages
	hasUnconfirmedPublic bool
	hasConfirmedMessage  bool
	interrupted          bool // shutdown canceled a call
}

func (c *Client) newRequestDelivery(r *request) *Delivery {
	return &Delivery{client: c, slot: &r.slot, deadline: r.receivedAt.Add(c.Limits.RequestTimeout)}
}

// newInternalDelivery returns a Delivery for the client's own calls, which belong to no request.
func (c *Client) newInternalDelivery() *Delivery { return &Delivery{client: c, slot: &workerSlot{}} }

// sendMessage calls send unless that could exceed the duplicate limits; see [Delivery]. It takes flags
// instead of the Message so that the blocks can be garbage-collected while send blocks.
func (d *Delivery) sendMessage(isPublic, isNotice bool, send func() error) error {
	if d.unconfirmedCount >= maxUnconfirmedMessages && !isNotice || d.hasUnconfirmedPublic && isPublic {
		return &Error{effect: unconfirmed, Code: "unconfirmed"}
	}
	err := send()
	d.hasConfirmedMessage = d.hasConfirmedMessage || err == nil
	if IsUnconfirmed(err) {
		d.unconfirmedCount++
		d.hasUnconfirmedPublic = d.hasUnconfirmedPublic || isPublic
	}
	return err
}

// callAPI executes a call that uses the bot token. If Slack rejects the token, it aborts Run.
func (d *Delivery) callAPI(ctx context.Context, c call) error {
	err := d.executeCall(ctx, c)
	if failure, ok := errors.AsType[*Error](err); ok && failure.isTokenRejection() {
		return d.client.abortRun(&TokenError{Code: failure.Code})
	}
	return err
}

func (m Message) buildOptions(threadTS string) []slack.MsgOption {
	options := []slack.MsgOption{
		slack.MsgOptionText(m.Text, false),
		slack.MsgOptionDisableMarkdown(),
		slack.MsgOptionBlocks(m.Blocks...),
		slack.MsgOptionDisableLinkUnfurl(),
		slack.MsgOptionDisableMediaUnfurl(),
	}
	if threadTS != "" {
		options = append(options, slack.MsgOptionTS(threadTS))
	}
	return options
}

// Post calls chat.postMessage. threadTS is empty for a top-level message.
func (d *Delivery) Post(ctx context.Context, channel, threadTS string, m Message) error {
	post := call{
		// Slack rate-limits this method per channel.
		key: rateLimitKey{method: "chat.postMessage", scope: channel},
		send: func(ctx context.Context, a *attempt) error {
			_, _, err := a.newAPIClient().PostMessageContext(ctx, channel, m.buildOptions(threadTS)...)
			return err
		},
	}
	return d.sendMessage(m.Public, m.IsFailureNotice, func() error { return d.callAPI(ctx, post) })
}

// PostEphemeral sends m so that only user sees it. The app must be a member of channel.
func (d *Delivery) PostEphemeral(ctx context.Context, channel, threadTS, user string, m Message) error {
	post := call{
		key: rateLimitKey{method: "chat.postEphemeral"},
		send: func(ctx context.Context, a *attempt) error {
			_, err := a.newAPIClient().PostEphemeralContext(ctx, channel, user, m.buildOptions(threadTS)...)
			return err
		},
	}
	return d.sendMessage(m.Public, m.IsFailureNotice, func() error { return d.callAPI(ctx, post) })
}

// Delete deletes a message that the app posted. A message that is already gone
// counts as deleted.
func (d *Delivery) Delete(ctx context.Context, channel, ts string) error {
	err := d.callAPI(ctx, call{
		key:          rateLimitKey{method: "chat.delete"},
		isIdempotent: true,
		send: func(ctx context.Context, a *attempt) error {
			_, _, err := a.newAPIClient().DeleteMessageContext(ctx, channel, ts)
			return err
		},
	})
	if HasCode(err, "message_not_found") {
		return nil
	}
	return err
}

// OpenModal calls views.open, without retries.
func (d *Delivery) OpenModal(ctx context.Context, triggerID string, modal slack.ModalViewRequest) error {
	return d.callWithTrigger(ctx, "views.open", func(ctx context.Context, a *attempt) error {
		_, err := a.newAPIClient().OpenViewContext(ctx, triggerID, modal)
		return err
	})
}

// PushModal calls views.push, which stacks modal on the view that issued triggerID. It does not retry.
func (d *Delivery) PushModal(ctx context.Context, triggerID string, modal slack.ModalViewRequest) error {
	return d.callWithTrigger(ctx, "views.push", func(ctx context.Context, a *attempt) error {
		_, err := a.newAPIClient().PushViewContext(ctx, triggerID, modal)
		return err
	})
}

// callWithTrigger makes one immediate attempt, because a trigger ID expires after three seconds.
func (d *Delivery) callWithTrigger(ctx context.Context, method string, send sendFunc) error {
	return d.callAPI(ctx, call{key: rateLimitKey{method: method}, isUrgent: true, send: send})
}

// UpdateModal replaces the content of the open modal viewID.
func (d *Delivery) UpdateModal(ctx context.Context, viewID string, modal slack.ModalViewRequest) error {
	return d.callAPI(ctx, call{
		key:          rateLimitKey{method: "views.update"},
		isIdempotent: true,
		send: func(ctx context.Context, a *attempt) error {
			_, err := a.newAPIClient().UpdateViewContext(ctx, modal, "", "", viewID)
			return err
		},
	})
}

// PublishHome replaces the content of user's Home tab.
func (d *Delivery) PublishHome(ctx context.Context, user string, home slack.HomeTabViewRequest) error {
	return d.callAPI(ctx, call{
		key:          rateLimitKey{method: "views.publish"},
		isIdempotent: true,
		send: func(ctx context.Context, a *attempt) error {
			view := slack.PublishViewContextRequest{UserID: user, View: home}
			_, err := a.newAPIClient().PublishViewContext(ctx, view)
			return err
		},
	})
}
