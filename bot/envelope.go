package bot

import (
	"cmp"
	"context"
	"strings"

	"github.com/slack-go/slack"

	"urlbot/bot/internal/blockkit"
	"urlbot/bot/internal/message"
	"urlbot/internal/engine"
	"urlbot/internal/socketmode"
)

// Socket Mode envelope types.
const (
	envelopeSlashCommand = "slash_commands"
	envelopeInteractive  = "interactive"
	envelopeEvent        = "events_api"
)

// Request kinds, which appear in the log.
const (
	kindCommand           = "command"
	kindShortcut          = "shortcut"
	kindClick             = "click"
	kindFormSubmission    = "submission"
	kindPreviewSubmission = "preview"
	kindMention           = "mention"
	kindDirectMessage     = "direct"
	kindReaction          = "reaction"
	kindWatch             = "watch"
	kindHomeTab           = "home"
	kindIgnored           = "ignored"
)

// These payload types declare only the fields that the app uses. slack-go's types fail to
// unmarshal the entire payload if it contains one unknown block.
type (
	interactionPayload struct {
		Type        slack.InteractionType `json:"type"`
		CallbackID  string                `json:"callback_id"`
		TriggerID   string                `json:"trigger_id"`
		ResponseURL string                `json:"response_url"`
		User        objectRef             `json:"user"`
		Channel     objectRef             `json:"channel"`
		Container   slack.Container       `json:"container"`
		Message     message.Message       `json:"message"`
		Actions     []slack.BlockAction   `json:"actions"`
		View        struct {
			ID         string          `json:"id"`
			Type       slack.ViewType  `json:"type"`
			CallbackID string          `json:"callback_id"`
			Metadata   string          `json:"private_metadata"`
			State      slack.ViewState `json:"state"`
		} `json:"view"`
	}

	objectRef struct {
		ID   string `json:"id"`
		Name string `json:"name"`
	}
)

// A route is the handler selected for an envelope. handle is nil if the envelope needs no response.
type route struct {
	kind   string
	handle func(context.Context) error
}

// parseEnvelope returns the state and the route of envelope, without running its handler. Unmarshal
// errors are ignored, because encoding/json skips a field of the wrong type and decodes the others.
func (a *App) parseEnvelope(envelope socketmode.Envelope, delivery *socketmode.Delivery) (*invocation, route) {
	inv := &invocation{app: a, responder: responder{delivery: delivery, lang: a.defaultLang}}
	switch envelope.Type {
	case envelopeSlashCommand:
		return inv, routeSlashCommand(inv, envelope.Command)
	case envelopeInteractive:
		var payload interactionPayload
		_ = socketmode.ReadPayload(envelope, &payload)
		return inv, routeInteraction(inv, &payload)
	case envelopeEvent:
		var payload eventPayload
		_ = socketmode.ReadPayload(envelope, &payload)
		return inv, routeEvent(inv, &payload)
	}
	return inv, route{}
}

// routeSlashCommand populates inv from payload and selects the handler.
func routeSlashCommand(inv *invocation, payload socketmode.Command) route {
	if payload.Command == "" {
		return route{}
	}
	inv.userID = payload.User
	inv.triggerID = payload.Trigger
	inv.session = session{Channel: payload.Channel, ResponseURL: payload.ResponseURL}
	return route{kindCommand, func(ctx context.Context) error {
		return handleSlashCommand(ctx, inv, parseOp(payload.Command), payload.Text)
	}}
}

// routeInteraction populates inv from a shortcut, click or modal submission and selects the handler.
func routeInteraction(inv *invocation, payload *interactionPayload) route {
	view := &payload.View
	inv.userID = payload.User.ID
	inv.triggerID = payload.TriggerID
	inv.isHomeTab = view.Type == slack.VTHomeTab
	if payload.Type == slack.InteractionTypeViewSubmission && view.CallbackID == blockkit.PreviewCallbackID {
		return routePreviewSubmission(inv, view.Metadata, view.State)
	}
	if view.Type == slack.VTModal {
		inv.modalID = view.ID
		inv.session = parseSession(view.Metadata)
		inv.setLang(inv.session.Lang)
		inv.formInput = blockkit.ParseForm(view.State, inv.lang)
		if inv.session.IsBuilder {
			inv.formInput = blockkit.ParseBuilder(view.State)
		}
	} else {
		inv.session = session{
			Channel:     cmp.Or(payload.Channel.ID, payload.Container.ChannelID),
			ThreadTS:    payload.Container.ThreadTs,
			ResponseURL: payload.ResponseURL,
			IsDirect:    strings.HasPrefix(payload.Channel.ID, "D") || strings.HasPrefix(payload.Channel.Name, "mpdm-"),
		}
	}

	switch {
	case payload.Type == slack.InteractionTypeMessageAction:
		inv.session.ThreadTS = cmp.Or(payload.Message.ThreadTS, payload.Message.TS)
		return route{kindShortcut, func(ctx context.Context) error {
			return handleShortcut(ctx, inv, parseOp(payload.CallbackID), &payload.Message)
		}}
	case payload.Type == slack.InteractionTypeShortcut:
		// A global shortcut has no conversation, so nothing can be shared, and a notice goes to the user's DM.
		inv.isDM = true
		inv.session.Channel = inv.userID
		return route{kindShortcut, func(ctx context.Context) error {
			return openForm(ctx, inv, engine.Request{Op: engine.Decode})
		}}
	case payload.Type == slack.InteractionTypeViewSubmission:
		return route{kindFormSubmission, func(ctx context.Context) error { return handleFormSubmission(ctx, inv) }}
	case payload.Type == slack.InteractionTypeBlockActions && len(payload.Actions) > 0:
		setClickSource(inv, payload)
		return route{kindClick, func(ctx context.Context) error { return handleClick(ctx, inv, &payload.Actions[0]) }}
	}
	return route{}
}

// setClickSource records in inv which message or view contains the clicked element.
func setClickSource(inv *invocation, payload *interactionPayload) {
	inv.sourceID = cmp.Or(payload.View.ID, payload.Container.MessageTs)
	actionID := payload.Actions[0].ActionID
	switch {
	case payload.View.ID != "":
	case actionID == actionInspect || actionID == actionRemove:
		inv.session.ThreadTS = cmp.Or(inv.session.ThreadTS, payload.Message.ThreadTS)
		if inv.session.ThreadTS == inv.sourceID { // The parent of a thread is displayed in the channel.
			inv.session.ThreadTS = ""
		}
	default:
		inv.replaceOriginal = true
		inv.isDM = !payload.Container.IsEphemeral // Private responses are ephemeral except in the app's DM.
	}
	inv.isClickInThread = payload.View.ID == "" && !inv.isDM && inv.session.ThreadTS != ""
}
