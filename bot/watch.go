package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"urlbot/bot/internal/blockkit"
	"urlbot/bot/internal/message"
	"urlbot/internal/link/lint"
	"urlbot/internal/report"
	"urlbot/internal/socketmode"
	"urlbot/internal/view"
)

// This file contains the triggers that need no mention: a reaction, and a message in a watched channel.

var errNotShareable = errors.New("the response was rejected before posting")

// formatAutoReplyKey returns the key in [App.repliedMessages] that both triggers use for the message at ts.
func formatAutoReplyKey(inv *invocation, ts string) string { return inv.session.Channel + " " + ts }

// handleReaction replies to the links of the message at ts. The user gets no notice if the message has no link or
// cannot be read, because the reaction may not have been meant for urlbot.
func handleReaction(ctx context.Context, inv *invocation, ts string) error {
	if _, isReplied := inv.app.repliedMessages.Get(formatAutoReplyKey(inv, ts)); isReplied {
		return socketmode.ErrIgnored
	}
	msg, err := readMessage(ctx, inv, ts)
	if msg == nil {
		return err
	}
	source, hasLink := readLinks(ctx, inv, msg)
	if !hasLink {
		return socketmode.ErrIgnored
	}
	inv.session.ThreadTS = msg.ThreadTS
	inv.sharing.IsFromMessage = true
	response, _, ok := buildSharedResponse(inv, source.request)
	if !ok {
		return inv.sendPrivate(ctx, response)
	}
	err = replyOnce(ctx, inv, msg, response)
	if err != nil && !errors.Is(err, socketmode.ErrIgnored) {
		_ = inv.sendNotice(ctx, describeShareError(err, inv.session.IsDirect))
	}
	return err
}

// handleWatchedMessage warns the author of msg about a credential in its links, and replies to a redirect URL or a
// deceptive host. It returns [socketmode.ErrIgnored] for any other message.
func handleWatchedMessage(ctx context.Context, inv *invocation, msg *message.Message) error {
	source, hasLink := readLinks(ctx, inv, msg)
	if !hasLink || source.result == nil {
		return socketmode.ErrIgnored
	}
	isFromApp := msg.BotID != ""
	needsWarning := !isFromApp && source.result.HasWarning(lint.ContainsSecret)
	needsReply := slices.ContainsFunc(source.result.Links, func(link report.Link) bool {
		// urlbot posts a deceptive link defanged, so replying to another app's copy of it could loop.
		return (link.IsRedirect() || link.IsDeceptive) && (!isFromApp || !link.WasDefanged)
	})
	if !needsWarning && !needsReply {
		return socketmode.ErrIgnored
	}
	var warningErr, replyErr error
	if needsWarning {
		warningErr = inv.sendPrivate(ctx, buildCredentialWarning(inv, source.result))
	}
	if needsReply {
		replyErr = replyToWatchedMessage(ctx, inv, msg, source)
	}
	return cmp.Or(replyErr, warningErr)
}

func buildCredentialWarning(inv *invocation, result *report.Report) *blockkit.Response {
	writer := newWriter(inv.lang)
	return &blockkit.Response{Formatter: writer, View: view.Line(writer.FormatExposedCredentials(result))}
}

// replyToWatchedMessage posts the response to source. Nobody asked for it, so nobody is notified of a failure.
func replyToWatchedMessage(ctx context.Context, inv *invocation, msg *message.Message, source linkedMessage) error {
	inv.sharing.IsFromMessage = true
	response, _, ok := buildSharedResponse(inv, source.request)
	if !ok {
		return errNotShareable
	}
	response.SharerID = "" // The author may remove the reply, but did not share it.
	appendNote(response, "watch.attribution")
	if msg.BotID != "" {
		response.Buttons = deleteButton(response.Buttons, actionRemove)
	}
	return replyOnce(ctx, inv, msg, response)
}

// replyOnce posts response in the thread of msg, unless a reaction or watching has already caused a reply to msg.
func replyOnce(ctx context.Context, inv *invocation, msg *message.Message, response *blockkit.Response) error {
	return sendOnce(inv.app.repliedMessages, formatAutoReplyKey(inv, msg.TS), func() error {
		return inv.postInThread(ctx, msg, response)
	})
}
