package bot

import (
	"context"
	"slices"
	"strings"

	"urlbot/bot/internal/blockkit"
	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/report"
	"urlbot/internal/textutil"
)

// formatPostedLinks returns the links that the message for the shared report result displays, one per
// line, and defanged if the message is. It returns "" if the message displays no link.
func formatPostedLinks(result *report.Report) string {
	if result.Options.Get { // The message displays only the extracted values.
		return ""
	}
	isDefanged := slices.ContainsFunc(result.Links, report.Link.IsSuspect)
	lines := make([]string, len(result.Links))
	for i, link := range result.Links {
		url := link.Target
		if isDefanged {
			url = report.DefangText(report.DefangURL(url))
		}
		lines[i] = textutil.SanitizeLine(url)
	}
	return strings.Join(lines, "\n")
}

// newInspectButton returns the Inspect button of a shared message. Every member's client receives its
// value, so that contains postedLinks and nothing of the sharer's request.
func newInspectButton(lang i18n.Lang, postedLinks string, isClickable bool) blockkit.Button {
	state := buttonState{
		Version:       formatVersion,
		DisableLinks:  !isClickable,
		storedRequest: storedRequest{Op: engine.Decode, Lang: lang, Text: postedLinks},
	}
	return blockkit.Button{ID: actionInspect, Label: "button.inspect", Value: marshalJSON(state)}
}

// handleInspect sends the user a private response for the links of a shared message.
func handleInspect(ctx context.Context, inv *invocation, request engine.Request) error {
	inv.sharing.IsFromMessage = true
	return inv.sendPrivate(ctx, buildResponse(inv, request, responseOptions{maybeShared: true}))
}

// applyLinkPolicy disables the links of response if [session.DisableLinks] is set, and adds a note that says why.
func applyLinkPolicy(inv *invocation, response *blockkit.Response, result *report.Report) {
	if inv.session.DisableLinks && len(result.Links) > 0 {
		response.DisableLinks()
		appendNote(response, "share.links_disabled")
	}
}
