package bot

import (
	"context"

	"github.com/slack-go/slack"

	"urlbot/bot/internal/blockkit"
	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/socketmode"
)

// openPreview opens a modal that shows response as it would be posted, followed by checkboxes. If a
// modal is already open, the preview is pushed onto it, so that closing the preview returns to it.
func openPreview(
	ctx context.Context, inv *invocation, request engine.Request,
	response *blockkit.Response, checkboxes []blockkit.Checkbox,
) error {
	state := previewState{
		session:       inv.exportSession(),
		Request:       newStoredRequest(request),
		IsFromMessage: inv.sharing.IsFromMessage,
		SourceID:      inv.sourceID,
		IsFromModal:   inv.modalID != "",
	}
	state.EditedLink = "" // It duplicates request.Text, and two copies may exceed the size limit.
	metadata := marshalJSON(state)
	if blockkit.CountUTF16Units(metadata) > blockkit.MaxMetadataLength {
		metadata = inv.app.overflow.store(metadata)
	}
	openView := inv.delivery.OpenModal
	if state.IsFromModal {
		openView = inv.delivery.PushModal
	}
	err := openView(ctx, inv.triggerID, response.RenderPreview(checkboxes, metadata))
	if err != nil {
		_ = replaceWithNotice(ctx, inv, request, buildNotice(inv.lang, "share.preview_open_failed"), responseOptions{})
	}
	return err
}

// routePreviewSubmission restores into inv the context of the click that opened the preview. The
// route has no handler if metadata is expired or malformed.
func routePreviewSubmission(inv *invocation, metadata string, inputs slack.ViewState) route {
	state, ok := parsePreviewState(inv.app.overflow.resolve(metadata))
	if !ok {
		return route{kind: kindPreviewSubmission}
	}
	request := state.Request.toRequest()
	inv.session = state.session
	inv.setLang(state.Lang)
	inv.sourceID = state.SourceID
	inv.replaceOriginal = !state.IsFromModal
	inv.sharing = engine.Sharing{IsFromMessage: state.IsFromMessage, Selected: blockkit.ParseSelection(inputs)}
	if state.IsFromModal {
		inv.modalID = state.SourceID
	}

	// If the modal beneath the preview is the form, it is rendered again from these values.
	inv.formInput = request
	if request.ParamList != "" {
		inv.session.EditedLink = inv.app.overflow.storeLinkIfNeeded(request.Text, inv.session.VisibleIDs)
		inv.formInput.Text = request.ParamList
	}
	return route{kindPreviewSubmission, func(ctx context.Context) error {
		return shareSelection(ctx, inv, request, inv.session.ThreadTS)
	}}
}

// acknowledgePreview returns an empty acknowledgement, which closes the preview, if the message will
// be posted. Otherwise the acknowledgement replaces the preview with the reason.
func acknowledgePreview(inv *invocation, isExpired, overloaded bool) socketmode.Ack {
	var reason i18n.MessageID
	switch {
	case overloaded:
		reason = "share.busy"
	case isExpired:
		reason = "share.preview_expired"
	default:
		return socketmode.Ack{}
	}
	modal := buildNotice(inv.lang, reason).RenderModal(blockkit.ModalSurface, "")
	return socketmode.Ack{Payload: marshalModalUpdate(modal), Done: true, Kind: kindPreviewSubmission}
}
