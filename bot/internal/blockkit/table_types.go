package blockkit

import (
	"github.com/slack-go/slack"

	"urlbot/internal/i18n"
)

// These types marshal to the same JSON as slack.TableBlock and slack.RichTextBlock, but contain their
// children by value. slack-go's types use an interface at each level, which costs six allocations
// per table cell instead of none, and is slower to marshal.
type (
	tableBlock struct {
		Type           slack.MessageBlockType `json:"type"`
		Rows           [][]textBlock          `json:"rows"`
		ColumnSettings []slack.ColumnSetting  `json:"column_settings"`
	}
	// A textBlock is a rich_text block, or a table cell, with one section of text elements.
	textBlock struct {
		Type     slack.MessageBlockType `json:"type"`
		Sections [1]textSection         `json:"elements"`
	}
	textSection struct {
		Type     slack.RichTextElementType `json:"type"`
		Elements textElements              `json:"elements"`
	}
	textElements []slack.RichTextSectionTextElement
)

func (b *tableBlock) BlockType() slack.MessageBlockType { return b.Type }
func (b *tableBlock) ID() string                        { return "" }
func (b *textBlock) BlockType() slack.MessageBlockType  { return b.Type }
func (b *textBlock) ID() string                         { return "" }

func newTextBlock(elements textElements) textBlock {
	return textBlock{Type: slack.MBTRichText, Sections: [1]textSection{{Type: slack.RTESection, Elements: elements}}}
}

func (e textElements) appendText(text string, style i18n.Style) textElements {
	return append(e, *newTextElement(text, style))
}
