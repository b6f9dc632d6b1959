package blockkit

import (
	"slices"
	"time"

	"github.com/slack-go/slack"

	"urlbot/internal/i18n"
	"urlbot/internal/view"
)

// textStyles maps an [i18n.Style] to Slack's. The entry for i18n.Plain is nil.
var textStyles = [...]*slack.RichTextSectionTextStyle{
	i18n.Code:  {Code: true},
	i18n.Bold:  {Bold: true},
	i18n.Muted: {Italic: true},
}

func newTextElement(text string, style i18n.Style) *slack.RichTextSectionTextElement {
	return slack.NewRichTextSectionTextElement(text, textStyles[style])
}

func newRichText(element slack.RichTextElement) slack.Block {
	return slack.NewRichTextBlock("", element)
}

func newPlainText(text string) *slack.TextBlockObject {
	return slack.NewTextBlockObject(slack.PlainTextType, text, false, false)
}

func renderLine(line i18n.Line) *slack.RichTextSection {
	elements := make([]slack.RichTextSectionElement, len(line))
	for i, span := range line {
		elements[i] = newTextElement(span.Text, span.Style)
	}
	return slack.NewRichTextSection(elements...)
}

// renderLines joins block.Lines into one section, prefixing each warning with a warning sign.
func renderLines(block view.Block) *slack.RichTextSection {
	var joined i18n.Line
	for _, line := range block.Lines {
		if block.Kind == view.Warnings {
			line = i18n.Line{{Text: "⚠️ "}}.Join("", line)
		}
		joined = joined.Join("\n", line)
	}
	return renderLine(joined)
}

// appendLocalTimes appends to section a line with one time or a range, which Slack displays in the
// viewer's time zone. It appends nothing unless all of times are after the Unix epoch.
func (r *Response) appendLocalTimes(section *slack.RichTextSection, times []time.Time) {
	if len(times) == 0 || slices.ContainsFunc(times, func(t time.Time) bool { return t.Unix() <= 0 }) {
		return
	}
	prefix := "\n" + r.Text("slack.local_time") + " "
	for _, t := range times {
		fallback := t.UTC().Format("2006-01-02 15:04 MST")
		date := slack.NewRichTextSectionDateElement(t.Unix(), "{date_short} {time}", nil, &fallback)
		section.Elements = append(section.Elements, newTextElement(prefix, i18n.Plain), date)
		prefix = " – "
	}
}
