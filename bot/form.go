package bot

import (
	"context"
	"strings"
	"time"

	"github.com/slack-go/slack"

	"urlbot/bot/internal/blockkit"
	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/report"
	"urlbot/internal/socketmode"
)

// buildForm returns the form with its inputs initialized from request, and with result, which may be
// nil, above them. It records the form's state in inv.session.
func buildForm(inv *invocation, request engine.Request, result *blockkit.Response) blockkit.Form {
	request.Lang = inv.lang
	inv.session.InForm = true
	inv.session.ShowAdvancedOptions = inv.session.ShowAdvancedOptions || blockkit.HasAdvancedOptions(request)
	footer := &blockkit.Response{
		Formatter:   newWriter(inv.lang),
		ButtonValue: marshalButtonState(inv, engine.Request{Op: engine.Decode, Lang: inv.lang}),
	}
	switch {
	case inv.session.IsBuilder:
		footer = nil
	case request.ParamList != "":
		footer.Buttons = []blockkit.Button{{ID: actionEditAsText, Label: "button.edit_as_text"}}
	case !inv.session.ShowAdvancedOptions:
		footer.Buttons = []blockkit.Button{{ID: actionMoreOptions, Label: "button.more_options"}}
	default:
		footer = nil
	}
	return blockkit.Form{
		Request:             request,
		IsBuilder:           inv.session.IsBuilder,
		Result:              result,
		Footer:              footer,
		Generation:          inv.session.Generation,
		ShowAdvancedOptions: inv.session.ShowAdvancedOptions,
		Metadata:            marshalJSON(inv.exportSession()),
	}
}

// readFormRequest returns the request that the open form's inputs describe. It reports false if the
// link being edited has expired from the cache.
func readFormRequest(inv *invocation) (request engine.Request, ok bool) {
	if inv.session.EditedLink == "" {
		return inv.formInput, true
	}
	link := inv.app.overflow.resolve(inv.session.EditedLink)
	request = newParamListRequest(link, inv.formInput.Text)
	request.Lang = inv.lang
	return request, link != ""
}

// newParamListRequest returns a request that applies the edited paramList to link.
func newParamListRequest(link, paramList string) engine.Request {
	return engine.Request{Op: engine.Decode, Text: link, EditOptions: engine.EditOptions{ParamList: paramList}}
}

// openForm shows the form, initialized from request, in the open modal or in a new one.
func openForm(ctx context.Context, inv *invocation, request engine.Request) error {
	if err := engine.Validate(request); err != nil {
		return inv.sendPrivate(ctx, buildError(inv.lang, err))
	}
	modal := inv.cloneForModal()
	modal.sharing = engine.Sharing{} // Form input is not from a message in the conversation.
	if inv.sharing.IsFromMessage {
		modal.session.VisibleIDs = listIDDigests(inv, request.Text)
	}
	modal.session.EditedLink, modal.session.IsBuilder = "", false
	if request.ParamList != "" {
		modal.session.EditedLink = inv.app.overflow.storeLinkIfNeeded(request.Text, modal.session.VisibleIDs)
	}
	return showForm(ctx, inv, modal, request)
}

// showForm opens the form, or resets the inputs of the open one. modal is the result of inv.cloneForModal.
func showForm(ctx context.Context, inv, modal *invocation, request engine.Request) error {
	if inv.modalID != "" {
		modal.session.Generation++
		return modal.updateModal(ctx, buildForm(modal, request, nil).RenderModal)
	}
	err := inv.delivery.OpenModal(ctx, inv.triggerID, buildForm(modal, request, nil).RenderModal(blockkit.ModalSurface))
	if err != nil {
		_ = notifyUser(ctx, inv, "slack.form_open_failed")
	}
	return err
}

// maxVisibleIDs limits the size of [session.VisibleIDs]. Further IDs need the preview.
const maxVisibleIDs = 50

// listIDDigests returns the digests of the IDs in text that sharing would truncate.
func listIDDigests(inv *invocation, text string) []string {
	result, err := runRequest(inv, engine.Request{Op: engine.Decode, Text: text}, report.Privacy)
	if err != nil {
		return nil
	}
	return result.IDDigests[:min(len(result.IDDigests), maxVisibleIDs)]
}

// refreshForm updates the open form to show result, which may be nil. The inputs keep their block
// IDs, so Slack preserves their values.
func refreshForm(ctx context.Context, inv *invocation, result *blockkit.Response) error {
	request, _ := readFormRequest(inv)
	return inv.updateModal(ctx, buildForm(inv, request, result).RenderModal)
}

// handleEdit opens the form for request: as a parameter list for a single link, and otherwise as text.
func handleEdit(ctx context.Context, inv *invocation, request engine.Request) error {
	parts := report.ParamList
	if isLinkEdit(request) {
		parts |= report.Privacy
	}
	result, err := runRequest(inv, request, parts)
	if err != nil {
		return openForm(ctx, inv, request)
	}
	if isLinkEdit(request) {
		inv.session.Tainted = inv.session.Tainted || result.HasUnrecognizedSecret
		request = engine.Request{Op: engine.Decode, Text: result.Text}
	}
	if result.ParamList != "" && !request.Pairs && blockkit.IsEditable(result.ParamList) {
		request = newParamListRequest(strings.TrimSpace(result.Text), result.ParamList)
	}
	return openForm(ctx, inv, request)
}

func handleMoreOptions(ctx context.Context, inv *invocation, _ engine.Request) error {
	inv.session.ShowAdvancedOptions = true
	return refreshForm(ctx, inv, nil)
}

// handleEditAsText switches the form from a parameter list to plain text that contains the edited link.
func handleEditAsText(ctx context.Context, inv *invocation, _ engine.Request) error {
	request, _ := readFormRequest(inv)
	text := request.Text
	if result, err := runRequest(inv, request, 0); err == nil {
		text = result.Output
	}
	if !blockkit.IsEditable(text) {
		return notifyUser(ctx, inv, "slack.link_too_long")
	}
	return openForm(ctx, inv, engine.Request{Op: engine.Decode, Text: text})
}

// handleUseResult copies the output of request into the form's text input.
func handleUseResult(ctx context.Context, inv *invocation, request engine.Request) error {
	if isLinkEdit(request) {
		return handleEdit(ctx, inv, request)
	}
	result, err := runRequest(inv, request, report.Alternatives|report.Privacy)
	if err != nil {
		return replaceResponse(ctx, inv, buildError(inv.lang, err))
	}
	// The output may lack the context by which a secret in the input was detected.
	inv.session.Tainted = inv.session.Tainted || result.HasPrivateValues
	request.Text = result.Variants.PlusDecoded
	if request.Pairs {
		return handleEdit(ctx, inv, engine.Request{Op: engine.Decode, Text: request.Text})
	}
	return openForm(ctx, inv, request)
}

// buildSubmittedForm runs the submitted request and returns the form with the result above its inputs.
func buildSubmittedForm(inv *invocation) blockkit.Form {
	inv.session.InForm = true
	request, ok := readFormRequest(inv)
	if !ok {
		return buildForm(inv, request, buildNotice(inv.lang, "slack.link_expired"))
	}
	inv.session.Generation++
	return buildForm(inv, request, buildResponse(inv, request, responseOptions{}))
}

// acknowledgeForm returns the result of a submission in its acknowledgement, because a separate
// update could race with the acknowledgement. If the result is too large, the acknowledgement keeps
// the form open, which an empty one would not, and [handleFormSubmission] sends the result.
func acknowledgeForm(inv *invocation, overloaded bool) socketmode.Ack {
	if overloaded {
		return socketmode.Ack{Payload: marshalInputError(inv, "slack.busy")}
	}
	if inv.session.IsBuilder {
		if inputID, errorMessage := validateBuilderInput(inv); inputID != "" {
			payload := marshalErrorAt(inv, inputID, errorMessage)
			return socketmode.Ack{Payload: payload, Done: true, Kind: kindFormSubmission}
		}
	}
	submitted := *inv // buildSubmittedForm modifies the session, and the fallbacks need the original.
	payload := marshalModalUpdate(buildSubmittedForm(&submitted).RenderModal(blockkit.ModalSurface))
	if len(payload) <= socketmode.MaxAckPayload {
		return socketmode.Ack{Payload: payload, Done: true, Kind: kindFormSubmission}
	}
	request, _ := readFormRequest(inv)
	pendingForm := buildForm(inv, request, buildNotice(inv.lang, "slack.working"))
	payload = marshalModalUpdate(pendingForm.RenderModal(blockkit.ModalSurface))
	if len(payload) > socketmode.MaxAckPayload {
		payload = marshalInputError(inv, "slack.working")
	}
	return socketmode.Ack{Payload: payload}
}

// handleFormSubmission sends a result that was too large for the acknowledgement.
func handleFormSubmission(ctx context.Context, inv *invocation) error {
	delay := time.After(inv.app.FormUpdateDelay)
	form := buildSubmittedForm(inv)
	select {
	case <-delay:
	case <-ctx.Done():
	}
	return inv.updateModal(ctx, form.RenderModal)
}

// marshalModalUpdate returns an acknowledgement payload that replaces the submitted view with modal.
func marshalModalUpdate(modal slack.ModalViewRequest) []byte {
	payload, _ := socketmode.Marshal(slack.NewUpdateViewSubmissionResponse(&modal)) // This type cannot fail.
	return payload
}

// marshalInputError returns an acknowledgement payload that shows the message id under the first input.
func marshalInputError(inv *invocation, id i18n.MessageID) []byte {
	inputID := blockkit.TextInputID
	if inv.session.IsBuilder {
		inputID = blockkit.BaseURLInputID
	}
	return marshalErrorAt(inv, inputID, i18n.For(inv.lang).Text(id))
}

// marshalErrorAt returns an acknowledgement payload that shows errorMessage under the input inputID.
func marshalErrorAt(inv *invocation, inputID, errorMessage string) []byte {
	response := blockkit.NewInputError(inputID, inv.session.Generation, errorMessage)
	payload, _ := socketmode.Marshal(response) // This type cannot fail.
	return payload
}
