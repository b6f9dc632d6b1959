package blockkit

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/slack-go/slack"

	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/textutil"
)

// Maximum lengths of the form's text inputs, in UTF-16 code units.
const (
	maxInputLength   = 3_000
	maxCharsetLength = 40
)

// Action IDs of the form's inputs. Slack stores them in open modals, so they must not change.
const (
	TextInputID    = "text"
	actionInputID  = "action"
	optionsInputID = "options"
	charsetInputID = "charset"
)

// pairsAction is the action menu's value for building a link. Its other values are "decode" and
// the names of the encoding modes.
const pairsAction = "pairs"

// A Form is the modal whose input Slack does not reformat; the user interface calls it the editor.
// If Request.ParamList is set, the form's only input is that parameter list.
type Form struct {
	Request engine.Request // the initial values of the inputs
	Result  *Response      // displayed above the inputs; may be nil
	Footer  *Response      // only its buttons are displayed, below the inputs; may be nil
	// Generation is part of the inputs' block IDs. Slack preserves the value of an input across
	// updates while its block ID is unchanged, so incrementing Generation resets the inputs.
	Generation          int
	ShowAdvancedOptions bool   // include the option checkboxes and the charset input
	IsBuilder           bool   // the form is the link builder, and has only its inputs
	Metadata            string // the modal's private_metadata
}

// IsEditable reports whether text fits the form's text input and has no invisible characters.
func IsEditable(text string) bool {
	invisibleIndex, _ := textutil.IndexInvisible(text)
	return invisibleIndex < 0 && isWithinLength(text, maxInputLength)
}

// HasAdvancedOptions reports whether request sets a charset or an option that has a checkbox.
func HasAdvancedOptions(request engine.Request) bool {
	cmd := command.Command{Request: request}
	isEnabled := func(option command.Option) bool { return hasCheckbox(option) && *option.Flag(&cmd) }
	return request.Charset != "" || slices.ContainsFunc(command.All, isEnabled)
}

func hasCheckbox(option command.Option) bool { return option.Flag != nil && option.Label != "" }

// RenderModal returns the form as a modal, with its result truncated to fit surface.
func (f Form) RenderModal(surface Surface) slack.ModalViewRequest {
	var blocks []slack.Block
	if f.Result != nil {
		blocks = f.Result.computeLayout(surface).RenderBlocks()
		blocks = append(blocks, slack.NewDividerBlock())
	}
	blocks = append(blocks, f.renderInputs()...)
	if f.Footer != nil {
		blocks = append(blocks, f.Footer.renderControls())
	}
	var title, submit i18n.MessageID = "form.title", "button.convert"
	if f.Request.ParamList != "" {
		title, submit = "form.edit_link_title", "button.apply"
	}
	if f.IsBuilder {
		title, submit = "form.build_link.label", "button.build"
	}
	return slack.ModalViewRequest{
		Type:            slack.VTModal,
		CallbackID:      "form",
		PrivateMetadata: f.Metadata,
		Blocks:          slack.Blocks{BlockSet: blocks},
		Title:           f.renderLabel(title),
		Submit:          f.renderLabel(submit),
		Close:           f.renderLabel("button.close"),
	}
}

func (f *Form) renderInputs() []slack.Block {
	if f.IsBuilder {
		return f.renderBuilderInputs()
	}
	if f.Request.ParamList != "" {
		return []slack.Block{f.renderTextArea("form.parameters.label", "form.parameters.hint", f.Request.ParamList)}
	}
	inputs := []slack.Block{
		f.renderTextArea("form.text.label", "form.text.hint", f.Request.Text),
		f.renderInput(actionInputID, "form.action.label", f.renderActionMenu()),
	}
	if !f.ShowAdvancedOptions {
		return inputs
	}
	charset := slack.NewPlainTextInputBlockElement(newPlainText("utf-8"), charsetInputID)
	charset.MaxLength = maxCharsetLength
	charset.InitialValue = f.Request.Charset
	return append(inputs,
		f.renderInput(optionsInputID, "form.options.label", f.renderOptionCheckboxes()).WithOptional(true),
		f.renderInput(charsetInputID, "form.charset.label", charset).WithOptional(true))
}

func (f *Form) renderLabel(id i18n.MessageID) *slack.TextBlockObject {
	return newPlainText(i18n.For(f.Request.Lang).Text(id))
}

func (f *Form) renderInput(inputID string, label i18n.MessageID, element slack.BlockElement) *slack.InputBlock {
	return slack.NewInputBlock(formatBlockID(inputID, f.Generation), f.renderLabel(label), nil, element)
}

func formatBlockID(inputID string, generation int) string {
	return inputID + "_" + strconv.Itoa(generation)
}

func (f *Form) renderTextArea(label, hint i18n.MessageID, initialValue string) slack.Block {
	element := newTextInput(TextInputID, initialValue).WithMultiline(true)
	block := f.renderInput(TextInputID, label, element)
	block.Hint = f.renderLabel(hint)
	return block
}

func newTextInput(inputID, initialValue string) *slack.PlainTextInputBlockElement {
	element := slack.NewPlainTextInputBlockElement(nil, inputID)
	return element.WithMaxLength(maxInputLength).WithInitialValue(initialValue)
}

// renderActionMenu returns the menu of decoding, the encoding modes and building a link. The last
// option that matches the request is selected.
func (f *Form) renderActionMenu() slack.BlockElement {
	language := i18n.For(f.Request.Lang)
	menu := slack.NewOptionsSelectBlockElement(slack.OptTypeStatic, nil, actionInputID)
	addOption := func(value, label string, description i18n.MessageID, isSelected bool) {
		option := slack.NewOptionBlockObject(value, newPlainText(label), f.renderLabel(description))
		menu.Options = append(menu.Options, option)
		if isSelected {
			menu.InitialOption = option
		}
	}
	addOption(string(engine.Decode), language.Text("form.decode.label"), "form.decode.description", true)
	for _, option := range command.All {
		if option.Mode != "" {
			label := language.Text("form.encode.label", language.Text(option.Label))
			isSelected := f.Request.Op == engine.Encode && option.Mode == cmp.Or(f.Request.Mode, engine.Component)
			addOption(option.Name, label, option.Help, isSelected)
		}
	}
	addOption(pairsAction, language.Text("form.build_link.label"), "form.build_link.description", f.Request.Pairs)
	return menu
}

func (f *Form) renderOptionCheckboxes() slack.BlockElement {
	group := slack.NewCheckboxGroupsBlockElement(optionsInputID)
	cmd := command.Command{Request: f.Request}
	for _, option := range command.All {
		if !hasCheckbox(option) {
			continue
		}
		checkbox := slack.NewOptionBlockObject(option.Name, f.renderLabel(option.Label), nil)
		group.Options = append(group.Options, checkbox)
		if *option.Flag(&cmd) {
			group.InitialOptions = append(group.InitialOptions, checkbox)
		}
	}
	return group
}

// indexInputs returns the inputs of state by action ID.
func indexInputs(state slack.ViewState) map[string]slack.BlockAction {
	inputs := map[string]slack.BlockAction{}
	for _, block := range state.Values {
		maps.Copy(inputs, block)
	}
	return inputs
}

// ParseForm returns the request that the form's inputs describe. It ignores options that do not
// apply to the selected operation, as their labels state.
func ParseForm(state slack.ViewState, lang i18n.Lang) engine.Request {
	inputs := indexInputs(state)
	cmd := command.Command{Request: engine.Request{Op: engine.Encode, Lang: lang, Text: inputs[TextInputID].Value}}
	cmd.Charset = inputs[charsetInputID].Value
	switch action := inputs[actionInputID].SelectedOption.Value; action {
	case string(engine.Decode), "":
		cmd.Op = engine.Decode
	case pairsAction:
		cmd.Pairs = true
	default:
		cmd.Mode = engine.Mode(action)
	}
	for _, checkbox := range inputs[optionsInputID].SelectedOptions {
		option := command.LookupOption(checkbox.Value)
		if option != nil && hasCheckbox(*option) && option.AppliesTo(cmd.Op, command.Slack) {
			*option.Flag(&cmd) = true
		}
	}
	return cmd.Request
}

// NewInputError returns a submission response that keeps the form open and displays message
// under the input inputID. generation is the [Form.Generation] of the submitted form.
func NewInputError(inputID string, generation int, message string) *slack.ViewSubmissionResponse {
	return slack.NewErrorsViewSubmissionResponse(map[string]string{formatBlockID(inputID, generation): message})
}
