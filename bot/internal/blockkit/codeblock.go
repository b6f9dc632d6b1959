package blockkit

import (
	"strings"

	"github.com/slack-go/slack"

	"urlbot/internal/i18n"
	"urlbot/internal/view"
)

// maxLinkBytes is the length of the longest URL that Slack is known to accept in a link element.
const maxLinkBytes = 3_000

// nonLinkChars are the characters that Slack may reject in a link element. "<", ">" and "|" delimit a link in mrkdwn.
const nonLinkChars = " \t<>|"

// renderCodeBlock renders block.Lines, followed by block.Text in a preformatted block of its own, so
// that copying that block yields exactly the text.
func renderCodeBlock(block view.Block) []slack.Block {
	var blocks []slack.Block
	if block.Lines != nil {
		blocks = append(blocks, newRichText(renderLines(block)))
	}
	if block.Text != "" {
		code := &slack.RichTextPreformatted{Type: slack.RTEPreformatted, Elements: renderCodeElements(block)}
		blocks = append(blocks, newRichText(code))
	}
	return blocks
}

// renderCodeElements splits block.Text into text elements and a link element for each line that is
// in block.Clickable. The links have no link text, so the displayed, copied and opened URL are the same.
func renderCodeElements(block view.Block) []slack.RichTextSectionElement {
	isClickable := map[string]bool{}
	for _, link := range block.Clickable {
		isClickable[link] = len(link) <= maxLinkBytes && !strings.ContainsAny(link, nonLinkChars)
	}
	var elements []slack.RichTextSectionElement
	renderedEnd, nextLineStart := 0, 0
	for line := range strings.SplitSeq(block.Text, "\n") {
		start, end := nextLineStart, nextLineStart+len(line)
		nextLineStart = end + 1
		if !isClickable[line] {
			continue
		}
		if start > renderedEnd {
			elements = append(elements, newTextElement(block.Text[renderedEnd:start], i18n.Plain))
		}
		elements = append(elements, slack.NewRichTextSectionLinkElement(line, "", nil))
		renderedEnd = end
	}
	if renderedEnd < len(block.Text) {
		elements = append(elements, newTextElement(block.Text[renderedEnd:], i18n.Plain))
	}
	return elements
}
