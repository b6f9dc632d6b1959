package blockkit

import (
	"strings"
	"unicode/utf16"

	"urlbot/internal/i18n"
	"urlbot/internal/view"
)

// Upper bounds, in bytes, on the JSON of each construct, excluding its variable text.
const (
	elementBytes = len(`{"type":"text","text":""},`)
	styleBytes   = len(`,"style":{"italic":true}`)
	sectionBytes = len(`{"type":"rich_text","elements":[{"type":"rich_text_preformatted","elements":[],"border":0}]},`)
	timeBytes    = 180 // a date element and the text before it

	actionsBytes     = len(`[{"type":"actions","elements":[]}]`)
	topicMenuBytes   = 1_900
	attributionBytes = 160
	cacheKeyBytes    = 40 // the result of Response.CacheButtonValue
	buttonBytes      = len(`{"type":"button","text":{"type":"plain_text","text":"","emoji":false},`) +
		len(`"action_id":"","value":""},`)

	tableBytes  = len(`{"type":"table","rows":[],"column_settings":[]},`)
	columnBytes = len(`{"align":"left","is_wrapped":true},`)
	cellBytes   = len(`{"type":"rich_text","elements":[{"type":"rich_text_section","elements":[`) +
		len(`{"type":"text","text":" "}]}]},`)

	truncationSuffixBytes = len(`… (+00,000 characters)`) // follows a truncated cell
	truncationNoticeBytes = 300                           // the line that describes omitted text or rows
)

// maxEscapeBytes is the most that one byte expands to in a JSON string. slack-go escapes "&", "<" and ">".
const maxEscapeBytes = len(`\u0026`)

// escapeOverhead is the number of bytes that JSON escaping adds to each byte. It omits the other
// control characters, which a view never contains.
var escapeOverhead = [256]uint8{'"': 1, '\\': 1, '\n': 1, '\r': 1, '\t': 1, '&': 5, '<': 5, '>': 5}

// CountUTF16Units returns the length of text in UTF-16 code units, the strictest interpretation of
// Slack's character limits.
func CountUTF16Units(text string) int {
	count := 0
	for _, r := range text {
		count += utf16.RuneLen(r)
	}
	return count
}

// isWithinLength reports whether text has at most maxUnits UTF-16 code units.
func isWithinLength(text string, maxUnits int) bool {
	return len(text) <= maxUnits || CountUTF16Units(text) <= maxUnits
}

// measureString returns the size in bytes of text inside a JSON string.
func measureString(text string) int {
	size := len(text)
	for _, b := range []byte(text) {
		size += int(escapeOverhead[b])
	}
	return size
}

// measureLines returns an upper bound on the size in bytes of lines as rich text.
func measureLines(lines []i18n.Line) int {
	size := 0
	for _, line := range lines {
		size += sectionBytes + elementBytes
		for _, span := range line {
			size += elementBytes + styleBytes + measureString(span.Text)
		}
	}
	return size
}

// measureCodeBlock returns an upper bound on the size in bytes of block, truncated to text.
func measureCodeBlock(block view.Block, text string) int {
	size := sectionBytes + elementBytes
	for line := range strings.Lines(text) {
		size += measureCodeLine(block, line)
	}
	return size
}

func measureCodeLine(block view.Block, line string) int {
	if block.Clickable != nil {
		return measureString(line) + 2*elementBytes // A link and its newline are separate elements.
	}
	return measureString(line)
}

// measureFixedContent returns an upper bound on the size in bytes of the content that is never
// truncated: messages, controls with a cache key as their value, and truncation notices.
func (r *Response) measureFixedContent() int {
	size := actionsBytes
	for _, button := range r.Buttons {
		size += buttonBytes + len(button.ID) + measureString(r.Text(button.Label)) + cacheKeyBytes
	}
	if r.HasTopicMenu {
		size += topicMenuBytes
	}
	if r.SharerID != "" {
		size += attributionBytes
	}
	for _, block := range r.View {
		size += measureLines(block.Lines) + len(block.Times)*timeBytes
		if block.Text != "" || block.Rows != nil {
			size += truncationNoticeBytes
		}
	}
	return size
}
