package blockkit

import (
	"slices"
	"strconv"

	"github.com/slack-go/slack"

	"urlbot/internal/textutil"
)

// PreviewCallbackID is the callback ID of the preview. Slack stores it in open modals, so it must not change.
const PreviewCallbackID = "preview"

// Slack's limits. Lengths are in UTF-16 code units.
const (
	MaxMetadataLength     = 3_000 // a modal's private_metadata
	maxOptionLength       = 75    // an option's text, and its value
	maxCheckboxesPerInput = 10
)

// maxCheckboxes keeps the preview short enough to review. Further values stay redacted.
const maxCheckboxes = 50

// A Checkbox offers to include one redacted value in a shared message.
type Checkbox struct {
	Value  string // identifies the redacted value; see [ParseSelection]
	Name   string // the localized name of the parameter or URL component
	Prefix string // the first characters of the redacted value
}

// RenderPreview returns a modal that shows the response as it would be posted, followed by
// checkboxes, all unselected. Modals do not support tables, so a table is rendered as a list.
func (r *Response) RenderPreview(checkboxes []Checkbox, metadata string) slack.ModalViewRequest {
	layout := *r.LayoutMessage().AsList()
	layout.response.Buttons = nil
	blocks := append(layout.RenderBlocks(), slack.NewDividerBlock())

	var options []*slack.OptionBlockObject
	for _, checkbox := range checkboxes {
		if len(options) < maxCheckboxes && len(checkbox.Value) <= maxOptionLength {
			options = append(options, renderCheckbox(checkbox))
		}
	}
	label := newPlainText(r.Text("preview.select_label"))
	hint := newPlainText(r.Text("preview.select_hint"))
	for group := range slices.Chunk(options, maxCheckboxesPerInput) {
		id := "ticks_" + strconv.Itoa(len(blocks))
		element := slack.NewCheckboxGroupsBlockElement(id, group...)
		blocks = append(blocks, slack.NewInputBlock(id, label, hint, element).WithOptional(true))
		label = newPlainText(r.Text("preview.select_more_label"))
		hint = nil
	}
	if omittedCount := len(checkboxes) - len(options); omittedCount > 0 {
		blocks = append(blocks, newRichText(renderLine(r.FormatCount("preview.omitted_count", omittedCount))))
	}
	return slack.ModalViewRequest{
		Type:            slack.VTModal,
		CallbackID:      PreviewCallbackID,
		PrivateMetadata: metadata,
		Blocks:          slack.Blocks{BlockSet: blocks},
		Title:           newPlainText(r.Text("preview.title")),
		Submit:          newPlainText(r.Text("button.share")),
		Close:           newPlainText(r.Text("button.cancel")),
	}
}

// renderCheckbox returns an option labeled "name: prefix". An option cannot contain rich text, so the
// user input is plain_text, which Slack does not parse for markup or mentions.
func renderCheckbox(checkbox Checkbox) *slack.OptionBlockObject {
	const separator = ": "
	const maxPartLength = (maxOptionLength - len(separator)) / 2
	name := textutil.TruncateUTF16(textutil.SanitizeLine(checkbox.Name), maxPartLength)
	prefix := textutil.TruncateUTF16(textutil.SanitizeLine(checkbox.Prefix), maxPartLength)
	return slack.NewOptionBlockObject(checkbox.Value, newPlainText(name+separator+prefix), nil)
}

// ParseSelection returns the [Checkbox] values that are selected in a submitted preview. They are
// sorted, so that equal selections compare equal regardless of map iteration order.
func ParseSelection(state slack.ViewState) []string {
	var values []string
	for _, block := range state.Values {
		for _, input := range block {
			for _, option := range input.SelectedOptions {
				values = append(values, option.Value)
			}
		}
	}
	slices.Sort(values)
	return values
}
