package blockkit

import (
	"cmp"

	"github.com/slack-go/slack"

	"urlbot/internal/command"
	"urlbot/internal/i18n"
)

// TopicMenuID is the action ID of the help menu, whose option values have the form "language:topic".
const TopicMenuID = "topic"

// A Button is an action ID and its label.
type Button struct {
	ID    string
	Label i18n.MessageID
	// Value, if set, replaces [Response.ButtonValue]. It is never cached: the layout omits the button if
	// Value is too large.
	Value string
}

// renderControls returns an actions block with the topic menu and the buttons, or nil if there are none.
func (r *Response) renderControls() slack.Block {
	var elements []slack.BlockElement
	if r.HasTopicMenu {
		menu := slack.NewOptionsSelectBlockElement(
			slack.OptTypeStatic, newPlainText(r.Text("button.select_topic")), TopicMenuID)
		for _, topic := range command.Topics {
			value := string(r.Code) + ":" + string(topic)
			option := slack.NewOptionBlockObject(value, newPlainText(r.FormatTopicTitle(topic)), nil)
			menu.Options = append(menu.Options, option)
		}
		elements = append(elements, menu)
	}
	for _, button := range r.Buttons {
		label := newPlainText(r.Text(button.Label))
		elements = append(elements, slack.NewButtonBlockElement(button.ID, cmp.Or(button.Value, r.ButtonValue), label))
	}
	if elements == nil {
		return nil
	}
	return &actionsBlock{Type: slack.MBTAction, Elements: elements}
}

// An actionsBlock marshals to the same JSON as slack.ActionBlock. That type has a custom marshaler
// for its elements, which makes encoding/json scan every button value a second time.
type actionsBlock struct {
	Type     slack.MessageBlockType `json:"type"`
	Elements []slack.BlockElement   `json:"elements"`
}

func (b *actionsBlock) BlockType() slack.MessageBlockType { return b.Type }
func (b *actionsBlock) ID() string                        { return "" }
