package bot

import (
	"cmp"
	"context"

	"github.com/slack-go/slack"

	"urlbot/bot/internal/blockkit"
	"urlbot/bot/internal/message"
	"urlbot/internal/i18n"
	"urlbot/internal/socketmode"
)

// A responder delivers responses to the conversation, modal or Home tab that an envelope came from.
type responder struct {
	delivery *socketmode.Delivery
	lang     i18n.Lang
	session  session

	userID          string
	triggerID       string // required to open a modal; expires after three seconds
	modalID         string // the open modal that the envelope came from, if any
	isHomeTab       bool
	isDM            bool // the conversation is the user's DM with the app
	replaceOriginal bool // the response replaces the message whose button was clicked
	isClickInThread bool // the clicked button is on a message in a thread of a channel
}

// setLang changes the response language, unless lang is empty.
func (r *responder) setLang(lang i18n.Lang) { r.lang = cmp.Or(lang, r.lang) }

// canShare reports whether a response may be posted to the conversation.
func (r *responder) canShare() bool { return r.session.Channel != "" && !r.isDM && !r.session.Tainted }

// exportSession returns the session with its version and language set, ready to be stored.
func (r *responder) exportSession() session {
	exported := r.session
	exported.Version = formatVersion
	exported.Lang = r.lang
	return exported
}

// sendPrivate shows response to the user only. If a message cannot be delivered, it falls back to an
// ephemeral message and then to a failure notice by DM, and returns the first error.
// [socketmode.Delivery] ensures that retries display the response at most twice.
func (r *responder) sendPrivate(ctx context.Context, response *blockkit.Response) error {
	switch {
	case r.isHomeTab:
		return r.delivery.PublishHome(ctx, r.userID, response.RenderHomeTab())
	case r.modalID != "":
		return r.updateModal(ctx, func(surface blockkit.Surface) slack.ModalViewRequest {
			return response.RenderModal(surface, marshalJSON(r.exportSession()))
		})
	}
	layout := response.LayoutMessage()
	err := r.sendPrivateMessage(ctx, layout)
	if err == nil {
		return nil
	}
	if id := describePolicyError(err); id != "" {
		r.reportUndelivered(ctx, id)
		return err
	}
	// Omit the thread: Slack displays an ephemeral reply only if the thread already exists.
	retryErr := r.postEphemeral(ctx, "", layout)
	maybeDelivered := socketmode.IsUnconfirmed(err) || socketmode.IsUnconfirmed(retryErr)
	if retryErr != nil && socketmode.IsUnconfirmed(err) {
		retryErr = r.sendPrivateMessage(ctx, layout)
	}
	switch {
	case retryErr != nil && maybeDelivered:
		r.reportUndelivered(ctx, "slack.delivery_unconfirmed")
	case retryErr != nil:
		r.reportUndelivered(ctx, "slack.delivery_failed")
	}
	return err
}

// sendPrivateMessage sends layout by the preferred method for the conversation, without fallback.
func (r *responder) sendPrivateMessage(ctx context.Context, layout *blockkit.Layout) error {
	if r.isClickInThread && !r.replaceOriginal { // A response_url may ignore the thread.
		err := r.postEphemeral(ctx, r.session.ThreadTS, layout)
		if !isNotMemberError(err) {
			return err
		}
	}
	switch {
	case r.session.ResponseURL != "":
		return r.postToResponseURL(ctx, layout, private)
	case r.isDM:
		return r.postMessage(ctx, r.session.ThreadTS, layout, private)
	}
	return r.postEphemeral(ctx, r.session.ThreadTS, layout)
}

// reportUndelivered sends the user the message id by DM, about a response that was not delivered or not confirmed.
func (r *responder) reportUndelivered(ctx context.Context, id i18n.MessageID) {
	layout := buildNotice(r.lang, id).LayoutMessage()
	notice := socketmode.Message{Text: layout.FallbackText, Blocks: layout.RenderBlocks(), IsFailureNotice: true}
	channel := r.userID
	if r.isDM {
		channel = r.session.Channel // The same DM, by the ID under which its rate limit is tracked.
	}
	_ = r.delivery.Post(ctx, channel, "", notice) // There is no further fallback.
}

// sendNotice shows the message id privately, without replacing a clicked message or the Home tab.
func (r *responder) sendNotice(ctx context.Context, id i18n.MessageID) error {
	target := *r
	target.replaceOriginal = false
	if r.isHomeTab {
		target.isHomeTab = false
		target.isDM = true
		target.session.Channel = r.userID
	}
	return target.sendPrivate(ctx, buildNotice(r.lang, id))
}

// sendPublic posts response to the conversation, or to threadTS if that is not empty. If the app is
// not a member, it falls back to the response_url, except for a thread: the response_url would post
// the reply to the entire channel.
func (r *responder) sendPublic(ctx context.Context, response *blockkit.Response, threadTS string) error {
	layout := response.LayoutMessage().Standard() // The preview shows this size.
	err := r.postMessage(ctx, threadTS, layout, public)
	if isNotMemberError(err) && threadTS == "" && r.session.ResponseURL != "" {
		return r.postToResponseURL(ctx, layout, public)
	}
	return err
}

// postInThread posts response publicly in the thread of parent, which it starts if necessary.
func (r *responder) postInThread(ctx context.Context, parent *message.Message, response *blockkit.Response) error {
	return r.postMessage(ctx, cmp.Or(parent.ThreadTS, parent.TS), response.LayoutMessage(), public)
}

// replyInThread calls [responder.postInThread], and notifies the user on failure.
func (r *responder) replyInThread(ctx context.Context, parent *message.Message, response *blockkit.Response) error {
	err := r.postInThread(ctx, parent, response)
	if err != nil {
		_ = r.sendNotice(ctx, describeShareError(err, r.session.IsDirect))
	}
	return err
}

func (r *responder) openModal(ctx context.Context, response *blockkit.Response) error {
	return sendViewWithFallback(func(surface blockkit.Surface) error {
		return r.delivery.OpenModal(ctx, r.triggerID, response.RenderModal(surface, marshalJSON(r.exportSession())))
	})
}

// updateModal replaces the open modal with the result of render. On failure it notifies the user
// outside the modal, who would otherwise keep waiting.
func (r *responder) updateModal(ctx context.Context, render func(blockkit.Surface) slack.ModalViewRequest) error {
	err := sendViewWithFallback(func(surface blockkit.Surface) error {
		return r.delivery.UpdateModal(ctx, r.modalID, render(surface))
	})
	isClosed := socketmode.HasCode(err, "not_found")
	if err != nil && !isClosed {
		target := *r
		target.modalID = ""
		target.isHomeTab = r.session.ResponseURL == "" // This makes sendNotice use the user's DM.
		_ = target.sendNotice(ctx, "slack.delivery_failed")
	}
	return err
}

// visibility distinguishes a message for the conversation from one for the user only.
type visibility bool

const (
	private visibility = false
	public  visibility = true
)

func (r *responder) postToResponseURL(ctx context.Context, layout *blockkit.Layout, audience visibility) error {
	return sendMessageWithFallback(layout, audience, func(msg socketmode.Message) error {
		return r.delivery.Respond(ctx, r.session.ResponseURL, r.replaceOriginal && audience == private, msg)
	})
}

func (r *responder) postMessage(
	ctx context.Context, threadTS string, layout *blockkit.Layout, audience visibility,
) error {
	return sendMessageWithFallback(layout.Standard(), audience, func(msg socketmode.Message) error {
		return r.delivery.Post(ctx, r.session.Channel, threadTS, msg)
	})
}

func (r *responder) postEphemeral(ctx context.Context, threadTS string, layout *blockkit.Layout) error {
	return sendMessageWithFallback(layout.Standard(), private, func(msg socketmode.Message) error {
		return r.delivery.PostEphemeral(ctx, r.session.Channel, threadTS, r.userID, msg)
	})
}

// sendMessageWithFallback calls send with layout, and on failure retries immediately with a smaller,
// table-free or text-only layout. Slack documents neither its message size limit, nor where it accepts
// tables, nor which URLs it accepts in a link element.
// A public message is retried only after a definite rejection, so that it is never posted twice.
func sendMessageWithFallback(layout *blockkit.Layout, audience visibility, send func(socketmode.Message) error) error {
	for {
		err := send(socketmode.Message{
			Text:   layout.FallbackText,
			Blocks: layout.RenderBlocks(),
			Public: audience == public,
		})
		canRetry := socketmode.IsRejected(err) || audience == private
		isPermanent := isNotMemberError(err) || isRestrictedError(err) || describePolicyError(err) != ""
		if err == nil || !canRetry || isPermanent {
			return err
		}
		fallback := layout.AsList()
		if layout != layout.Standard() && socketmode.HasCode(err, "msg_blocks_too_long") {
			fallback = layout.Standard()
		}
		if fallback == layout && socketmode.HasCode(err, "invalid_blocks") {
			fallback = layout.AsText()
		}
		if fallback == layout {
			return err
		}
		layout = fallback
	}
}

// sendViewWithFallback calls send for a full-size modal, and for a small, text-only one if Slack rejects that.
func sendViewWithFallback(send func(blockkit.Surface) error) error {
	err := send(blockkit.ModalSurface)
	if socketmode.HasCode(err, "view_too_large", "invalid_arguments") {
		return send(blockkit.SmallModalSurface)
	}
	return err
}

func isNotMemberError(err error) bool {
	return socketmode.HasCode(err, "not_in_channel", "channel_not_found")
}

func isRestrictedError(err error) bool {
	return socketmode.HasCode(err,
		"restricted_action", "restricted_action_thread_locked", "restricted_action_read_only_channel",
		"restricted_action_thread_only_channel", "restricted_action_non_threadable_channel",
		"cannot_reply_to_message", "is_archived")
}

// describePolicyError returns the message for an error that an administrator's setting causes, so that
// every retry would fail. It returns "" for any other error.
func describePolicyError(err error) i18n.MessageID {
	switch {
	case socketmode.HasCode(err, "ekm_access_denied"):
		return "slack.posting_suspended"
	case socketmode.HasCode(err, "app_access_restricted"):
		return "slack.app_restricted"
	case socketmode.HasCode(err, "slack_connect_file_link_sharing_blocked", "slack_connect_canvas_sharing_blocked",
		"slack_connect_lists_sharing_blocked"):
		return "slack.connect_sharing_blocked"
	}
	return ""
}
