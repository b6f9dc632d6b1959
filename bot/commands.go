package bot

import (
	"context"
	"strings"

	"urlbot/bot/internal/blockkit"
	"urlbot/bot/internal/message"
	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/link/detect"
	"urlbot/internal/report"
)

// parseOp returns the operation for the name of a slash command or shortcut. It matches a substring,
// so that a workspace can rename a command whose name another app already uses.
func parseOp(name string) engine.Op {
	if strings.Contains(name, string(engine.Encode)) {
		return engine.Encode
	}
	return engine.Decode
}

// handleSlashCommand responds to a slash command, where input is the text after the command name.
func handleSlashCommand(ctx context.Context, inv *invocation, op engine.Op, input string) error {
	cmd, err := command.Parse(op, input)
	inv.setLang(cmd.Lang)
	switch {
	case err != nil:
		return inv.sendPrivate(ctx, buildError(inv.lang, err))
	case cmd.Help:
		return inv.sendPrivate(ctx, buildHelp(inv, cmd.Topic))
	case !cmd.HasText && isLinkEdit(cmd.Request):
		return notifyUser(ctx, inv, "edit.no_link")
	case !cmd.HasText:
		return openForm(ctx, inv, cmd.Request)
	case cmd.Share:
		return handleShareOption(ctx, inv, cmd.Request)
	}
	return inv.sendPrivate(ctx, buildResponse(inv, cmd.Request, responseOptions{}))
}

// handleShortcut responds to a message shortcut on msg. It prefers a modal, because a response
// sent to the response_url appears in the channel rather than in the message's thread.
func handleShortcut(ctx context.Context, inv *invocation, op engine.Op, msg *message.Message) error {
	inv.sharing.IsFromMessage = true
	content := msg.Extract(inv.app.Rules)
	request, _ := inv.app.narrowToLinks(engine.Request{Op: op, Text: content.Text}, content)
	var response *blockkit.Response
	switch {
	case strings.TrimSpace(request.Text) != "":
		response = addUnreadFileNote(buildResponse(inv, request, responseOptions{}), content)
	case content.HasUnreadFile:
		response = buildNotice(inv.lang, "slack.files_unsupported")
	default:
		response = buildNotice(inv.lang, "slack.empty_message")
	}
	if err := inv.openModal(ctx, response); err != nil {
		return inv.sendPrivate(ctx, response)
	}
	return nil
}

// narrowToLinks replaces the text of a decode or diff request with the links in it, one per line,
// dropping the surrounding prose. Structured text, such as a curl command or an email's source, is
// left unchanged. hasInput is false if the text contains nothing to process.
func (a *App) narrowToLinks(request engine.Request, content message.Content) (_ engine.Request, hasInput bool) {
	job := request.Job()
	if job != report.Encoding {
		request.Labels = content.Labels
	}
	if job == report.Encoding || job == report.Editing || len(request.Text) > maxTextBytes {
		return request, request.Text != ""
	}
	links, isDecodable := detect.ExtractLinks(request.Text, content.Links, a.Rules)
	if links == nil {
		return request, isDecodable || request.Plus && strings.Contains(request.Text, "+")
	}
	request.Text = strings.Join(links, "\n")
	request.LateOption = false
	return request, true
}

// isLinkEdit reports whether request operates on existing links, as opposed to encoding or
// decoding text, or building a link from name=value pairs.
func isLinkEdit(request engine.Request) bool {
	return request.Job() == report.Editing && !request.Pairs
}
