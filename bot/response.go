package bot

import (
	"errors"
	"slices"
	"sync"
	"unicode/utf8"

	"urlbot/bot/internal/blockkit"
	"urlbot/bot/internal/message"
	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/link/lint"
	"urlbot/internal/report"
	"urlbot/internal/view"
)

// Limits on the text of a request from Slack.
const (
	maxTextRunes = 40_000
	maxTextBytes = maxTextRunes * utf8.UTFMax
)

// runnerPool reuses the memory of syntax trees between requests.
var runnerPool = sync.Pool{New: func() any { return new(engine.Runner) }}

// runRequest enforces maxTextRunes, and then runs request with the invocation's language and the
// app's rules. The report has the given optional parts.
func runRequest(inv *invocation, request engine.Request, parts report.Parts) (*report.Report, error) {
	if len(request.Text) > maxTextRunes && utf8.RuneCountInString(request.Text) > maxTextRunes {
		return nil, &engine.RequestError{Code: "request_error.input_too_long", Count: maxTextRunes}
	}
	request.Lang = inv.lang
	request.Rules = inv.app.Rules
	request.Parts = parts
	runner := runnerPool.Get().(*engine.Runner)
	defer runnerPool.Put(runner)
	return runner.Run(request)
}

// responseOptions selects a variant of a private response.
type responseOptions struct {
	isFull      bool // omit nothing; this is the response to Show all
	maybeShared bool // the text is in the conversation, or its post was not confirmed, so do not offer Share
	isNotMember bool // sharing has just failed because the app is not in the conversation
}

// buildResponse runs request and returns its private response, with the applicable buttons.
func buildResponse(inv *invocation, request engine.Request, options responseOptions) *blockkit.Response {
	parts := report.ForSlack
	if options.isFull {
		parts = report.ForSlackFull
	}
	// canEdit reads the parameter list only if the text may be too long for the form.
	if !inv.session.InForm && (isLinkEdit(request) || !blockkit.IsEditable(request.Text)) {
		parts |= report.ParamList
	}
	result, err := runRequest(inv, request, parts)
	if err != nil {
		return buildError(inv.lang, err)
	}
	isTruncated := result.HasWarning(lint.TruncatedLink)
	writer := newWriter(inv.lang)
	writer.CanShare = inv.canShare() && !isTruncated
	response := &blockkit.Response{
		Formatter: writer,
		Title:     writer.FormatTitle(result),
		Op:        request.Op,
		IsFull:    options.isFull,
	}
	if options.isFull {
		response.View = writer.BuildFullResponse(result)
	} else {
		response.View = writer.BuildResponse(result)
	}
	if isTruncated {
		response.DisableLinks()
		response.Buttons = []blockkit.Button{newEditorButton(inv.lang)}
		return response
	}
	response.Buttons = selectButtons(buttonContext{
		responseOptions: options,
		result:          result,
		inForm:          inv.session.InForm,
		inThread:        inv.session.ThreadTS != "",
		isDirect:        inv.session.IsDirect,
		canShare:        inv.canShare(),
	})
	response.HasShowAll = hasButton(response.Buttons, actionShowAll)
	if inv.session.Tainted {
		appendNote(response, "share.disabled")
	}
	applyLinkPolicy(inv, response, result)
	request.Lang, request.Charset = inv.lang, result.Options.Charset
	setButtonValue(inv, response, request)
	return response
}

// buildSharedResponse runs request and returns its redacted public response, with a checkbox for
// each value that the user may include unredacted. If ok is false, response is a private error.
func buildSharedResponse(
	inv *invocation, request engine.Request,
) (response *blockkit.Response, checkboxes []blockkit.Checkbox, ok bool) {
	inv.sharing.VisibleIDs = inv.session.VisibleIDs
	request.Sharing = &inv.sharing
	result, err := runRequest(inv, request, report.ForSlack)
	if err != nil {
		return buildError(inv.lang, err), nil, false
	}
	writer := newWriter(inv.lang)
	response = &blockkit.Response{
		Formatter:   writer,
		Title:       writer.Text("share.fallback_text"),
		Op:          request.Op,
		View:        writer.BuildResponse(result),
		SharerID:    inv.userID,
		Buttons:     []blockkit.Button{{ID: actionRemove, Label: "button.remove"}},
		ButtonValue: marshalJSON(removeButtonState{Version: formatVersion, SharerID: inv.userID, Lang: inv.lang}),
	}
	applyLinkPolicy(inv, response, result)
	postedLinks := formatPostedLinks(result)
	// This is the final check before anything is posted.
	if result.Sharing.ContainsSecret(response.View.PlainText() + postedLinks) {
		return buildNotice(inv.lang, "request_error.unredacted_secret"), nil, false
	}
	if postedLinks != "" {
		inspectButton := newInspectButton(inv.lang, postedLinks, response.HasLinks())
		response.Buttons = slices.Insert(response.Buttons, 0, inspectButton)
	}
	for _, choice := range result.Sharing.Choices {
		name := writer.FormatLocation(choice.Location).String()
		checkboxes = append(checkboxes, blockkit.Checkbox{Value: choice.Position, Name: name, Prefix: choice.Prefix})
	}
	return response, checkboxes, true
}

// buildHelp returns the help for topic, with the topic menu and buttons that open the form and the link builder.
func buildHelp(inv *invocation, topic command.Topic) *blockkit.Response {
	writer := newWriter(inv.lang)
	response := &blockkit.Response{
		Formatter:    writer,
		Title:        writer.Text("help.title"),
		View:         writer.BuildHelp(topic),
		HasTopicMenu: true,
		Buttons: []blockkit.Button{
			{ID: actionOpenForm, Label: "button.open_form"},
			{ID: actionBuildLink, Label: "form.build_link.label"},
		},
	}
	setButtonValue(inv, response, engine.Request{Op: engine.Decode, Lang: inv.lang})
	return response
}

func buildGreeting(lang i18n.Lang) *blockkit.Response {
	writer := newWriter(lang)
	return &blockkit.Response{Formatter: writer, View: writer.BuildGreeting()}
}

// buildNotice returns a response that consists of the message id.
func buildNotice(lang i18n.Lang, id i18n.MessageID) *blockkit.Response {
	writer := newWriter(lang)
	return &blockkit.Response{Formatter: writer, Title: "urlbot", View: view.Line(writer.Line(id))}
}

// buildError returns a response that consists of the localized message for err.
func buildError(lang i18n.Lang, err error) *blockkit.Response {
	writer := newWriter(lang)
	response := &blockkit.Response{Formatter: writer, Title: "urlbot", View: view.Line(writer.FormatError(err))}
	if requestErr, ok := errors.AsType[*engine.RequestError](err); ok && requestErr.Code == engine.TruncatedLinkError {
		response.Buttons = []blockkit.Button{newEditorButton(lang)}
	}
	return response
}

// newEditorButton returns a button that opens an empty form.
func newEditorButton(lang i18n.Lang) blockkit.Button {
	state := buttonState{Version: formatVersion, storedRequest: storedRequest{Op: engine.Decode, Lang: lang}}
	return blockkit.Button{ID: actionOpenForm, Label: "button.open_form", Value: marshalJSON(state)}
}

func newWriter(lang i18n.Lang) view.Formatter { return view.For(lang, command.Slack) }

// addUnreadFileNote appends a note to response if content omits the text of a file, and returns response.
func addUnreadFileNote(response *blockkit.Response, content message.Content) *blockkit.Response {
	if content.HasUnreadFile {
		appendNote(response, "slack.files_skipped")
	}
	return response
}

func appendNote(response *blockkit.Response, id i18n.MessageID) {
	response.View = append(response.View, view.Block{Kind: view.Note, Lines: []i18n.Line{response.Line(id)}})
}

// setButtonValue stores request in the buttons of response. The value is cached only if the layout
// finds it too large, and at most once for all layouts.
func setButtonValue(inv *invocation, response *blockkit.Response, request engine.Request) {
	value := marshalButtonState(inv, request)
	response.ButtonValue = value
	response.CacheButtonValue = sync.OnceValue(func() string { return inv.app.overflow.store(value) })
}
