package bot

import (
	"cmp"
	"context"
	"strings"

	"github.com/slack-go/slack"

	"urlbot/bot/internal/blockkit"
	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/report"
)

// Action IDs of buttons. Slack stores them with each message, so they must never change.
const (
	actionFix           = "fix"
	actionDecodeAgain   = "again"
	actionDecodeInstead = "decode"
	actionPlusAsSpace   = "plus"
	actionKeepPlus      = "keep_plus"
	actionAllModes      = "mode_all"
	actionEdit          = "edit"
	actionUseResult     = "use_result"
	actionShowAll       = "show_all"
	actionShare         = "share"
	actionPostToChannel = "post_to_channel"
	actionRemove        = "remove"
	actionInspect       = "inspect"
	actionOpenForm      = "open_form"
	actionMoreOptions   = "more_options"
	actionEditAsText    = "edit_text"
	actionCompare       = "compare"
	actionBuildLink     = "build_link"
)

// An actionHandler responds to a click on a button whose value contains request.
type actionHandler func(ctx context.Context, inv *invocation, request engine.Request) error

var actionHandlers = map[string]actionHandler{
	actionFix:           rerunWith(enableFix),
	actionDecodeAgain:   rerunWith(func(request *engine.Request) { request.ExtraLayerCount++ }),
	actionDecodeInstead: rerunWith(switchToDecode),
	actionPlusAsSpace:   rerunWith(func(request *engine.Request) { request.Plus = true }),
	actionKeepPlus:      rerunWith(func(request *engine.Request) { request.KeepPlus = true }),
	actionAllModes:      rerunInMode(engine.All),
	actionEdit:          handleEdit,
	actionUseResult:     handleUseResult,
	actionShowAll:       handleShowAll,
	actionShare:         handleShare,
	actionPostToChannel: handlePostToChannel,
	actionRemove:        handleRemove,
	actionInspect:       handleInspect,
	actionOpenForm:      openForm,
	actionMoreOptions:   handleMoreOptions,
	actionEditAsText:    handleEditAsText,
	actionCompare:       rerunWith(func(request *engine.Request) { request.Diff = true }),
	actionBuildLink:     handleBuildLink,

	// These buttons exist only on messages from earlier releases.
	"share_ids":      handleShare,
	"mode_component": rerunInMode(engine.Component),
	"mode_strict":    rerunInMode(engine.Strict),
	"mode_form":      rerunInMode(engine.Form),
	"mode_url":       rerunInMode(engine.FullURL),
}

// handleClick responds to a button click or to a selection in the help menu.
func handleClick(ctx context.Context, inv *invocation, action *slack.BlockAction) error {
	if action.ActionID == blockkit.TopicMenuID {
		langCode, topicName, _ := strings.Cut(action.SelectedOption.Value, ":")
		lang, _ := i18n.Parse(langCode)
		inv.setLang(lang)
		if topic, _, ok := command.ParseTopic(topicName); ok {
			return inv.sendPrivate(ctx, buildHelp(inv, topic))
		}
	}

	handler := actionHandlers[action.ActionID]
	state, ok := parseButtonState(inv.app.overflow.resolve(action.Value))
	request := state.toRequest()
	isValid := state.SharerID == "" && engine.Validate(request) == nil
	if action.ActionID == actionRemove {
		isValid = state.SharerID != ""
	}
	if handler == nil || !ok || !isValid {
		return notifyUser(ctx, inv, "request_error.invalid_state")
	}

	inv.setLang(state.Lang)
	inv.sharerID = state.SharerID
	inv.session.ThreadTS = cmp.Or(state.ThreadTS, inv.session.ThreadTS)
	inv.session.DisableLinks = inv.session.DisableLinks || state.DisableLinks
	inv.sharing.IsFromMessage = state.IsFromMessage
	if action.ActionID == actionPostToChannel { // Other buttons produce a different message or a new preview.
		inv.sharing.Selected = state.Selected
	}
	return handler(ctx, inv, request)
}

// rerunWith returns a handler that applies modify to the button's request and replaces the response.
func rerunWith(modify func(*engine.Request)) actionHandler {
	return func(ctx context.Context, inv *invocation, request engine.Request) error {
		modify(&request)
		if engine.Validate(request) != nil {
			return notifyUser(ctx, inv, "request_error.invalid_state")
		}
		return replaceResponse(ctx, inv, buildResponse(inv, request, responseOptions{}))
	}
}

func rerunInMode(mode engine.Mode) actionHandler {
	return rerunWith(func(request *engine.Request) { request.Mode = mode })
}

func switchToDecode(request *engine.Request) {
	request.Op = engine.Decode
	request.EncodeOptions = engine.EncodeOptions{}
}

// enableFix adds --fix to request, and clears the options that do not apply to an edit.
func enableFix(request *engine.Request) {
	if request.Job() != report.Editing {
		*request = engine.Request{Op: engine.Decode, Lang: request.Lang, Charset: request.Charset, Text: request.Text}
	}
	request.Fix = true
}

// handleShowAll shows the full response to request in the open modal, or in a new one.
func handleShowAll(ctx context.Context, inv *invocation, request engine.Request) error {
	options := responseOptions{isFull: true}
	if inv.modalID != "" {
		return replaceResponse(ctx, inv, buildResponse(inv, request, options))
	}
	modal := inv.cloneForModal()
	err := modal.openModal(ctx, buildResponse(modal, request, options))
	if err != nil {
		_ = notifyUser(ctx, inv, "slack.modal_open_failed")
	}
	return err
}

// cloneForModal returns a copy of inv whose session can be stored in a modal. In a DM it clears the
// session, which disables sharing from the modal.
func (inv *invocation) cloneForModal() *invocation {
	clone := *inv
	if inv.isDM {
		clone.session = session{DisableLinks: inv.session.DisableLinks}
	}
	return &clone
}

// replaceResponse shows response instead of the one that was clicked. A form keeps its input values.
func replaceResponse(ctx context.Context, inv *invocation, response *blockkit.Response) error {
	if inv.session.InForm {
		return refreshForm(ctx, inv, response)
	}
	return inv.sendPrivate(ctx, response)
}

// notifyUser shows the message id privately: above the inputs of an open form, or else as a notice.
func notifyUser(ctx context.Context, inv *invocation, id i18n.MessageID) error {
	if inv.session.InForm && inv.modalID != "" {
		return refreshForm(ctx, inv, buildNotice(inv.lang, id))
	}
	return inv.sendNotice(ctx, id)
}
