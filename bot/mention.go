package bot

import (
	"cmp"
	"context"
	"strings"

	"urlbot/bot/internal/message"
	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/report"
	"urlbot/internal/socketmode"
)

// A messageCommand is the command in a mention or a direct message.
type messageCommand struct {
	command.Command
	content message.Content
}

// handleMention responds to msg, unless it is an edit of a mention that already got a response.
func handleMention(ctx context.Context, inv *invocation, msg *message.Message) error {
	isFirst := inv.app.repliedMessages.Add("@"+inv.session.Channel+" "+msg.TS, "")
	if !isFirst && msg.Edited != nil {
		return socketmode.ErrIgnored
	}
	return handleMessage(ctx, inv, msg)
}

// handleMessage responds to a mention or a direct message. Errors and notices are shown only to the sender.
func handleMessage(ctx context.Context, inv *invocation, msg *message.Message) error {
	content := msg.ExtractCommand(inv.botUserID, inv.app.Rules)
	parsed, err := parseMessageCommand(content)
	cmd := messageCommand{parsed, content}
	inv.setLang(cmd.Lang)
	if cmd.Text == "" { // The links may precede the mention, as in "https://… @urlbot clean".
		cmd.Text = strings.Join(content.Links, "\n")
	}
	isBare := cmd.Text == "" && !content.HasUnreadFile
	greetingLang, isGreeting := command.IsGreeting(cmd.Text)
	var hasInput bool
	cmd.Request, hasInput = inv.app.narrowToLinks(cmd.Request, content)
	switch {
	case err != nil:
		return inv.sendPrivate(ctx, buildError(inv.lang, err))
	case cmd.Help && inv.isDM:
		return inv.sendPrivate(ctx, buildHelp(inv, cmd.Topic))
	case cmd.Help:
		help := buildHelp(inv, cmd.Topic)
		help.HasTopicMenu = false
		if cmd.Topic == "" {
			help.View = append(help.View, help.BuildTopicList())
		}
		help.Buttons = nil // A public message must not store a request.
		return inv.replyInThread(ctx, msg, help)
	case hasInput:
		return respondToMessage(ctx, inv, msg, cmd)
	case isBare && msg.IsReply():
		return handleBareMessage(ctx, inv, msg, cmd)
	case isGreeting || isBare && cmd.Job() == report.Decoding:
		inv.setLang(cmp.Or(cmd.Lang, greetingLang))
		return inv.sendPrivate(ctx, buildGreeting(inv.lang))
	case content.HasUnreadFile:
		return notifyUser(ctx, inv, "slack.files_unsupported")
	}
	return notifyUser(ctx, inv, "slack.no_input")
}

// respondToMessage runs cmd. The response to a mention is posted in the thread of msg, and is therefore redacted.
func respondToMessage(ctx context.Context, inv *invocation, msg *message.Message, cmd messageCommand) error {
	cmd.Composed = cmd.Job() == report.Encoding // A message has the complete URL of a shortened link.
	if inv.isDM && !cmd.Share {
		return inv.sendPrivate(ctx, addUnreadFileNote(buildResponse(inv, cmd.Request, responseOptions{}), cmd.content))
	}
	inv.sharing.IsFromMessage = !inv.isDM // The output of --share in a DM is meant to be pasted elsewhere.
	response, _, ok := buildSharedResponse(inv, cmd.Request)
	if !ok || inv.isDM {
		return inv.sendPrivate(ctx, response)
	}
	return inv.replyInThread(ctx, msg, addUnreadFileNote(response, cmd.content))
}

// parseMessageCommand parses a message to the app. Trailing code formatting is equivalent to
// backticks in a slash command: its text is taken literally and is not parsed for options.
func parseMessageCommand(content message.Content) (command.Command, *engine.RequestError) {
	if options, ok := strings.CutSuffix(content.Text, content.Code); ok && content.Code != "" {
		cmd, err := command.Parse("", options)
		if !cmd.HasText && !cmd.Help {
			cmd.Text = content.Code
			cmd.HasText = true
			return cmd, err
		}
	}
	return command.Parse("", content.Text)
}
