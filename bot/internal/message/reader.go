package message

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"urlbot/internal/engine"
	"urlbot/internal/link/ruleset"
)

// A reader accumulates the [Content] of a message while traversing it.
type reader struct {
	rules            *ruleset.Set
	text             []byte
	commandStart     int       // the offset in text at which Content.Text starts
	pendingSeparator separator // inserted before the next write
	// writeCount counts non-blank writes and the app's mention. Comparing it before and after
	// reading a block detects an empty block without rescanning text.
	writeCount int

	inCode     bool // the current element is formatted as code
	isCodeOpen bool // the previous write was code in the same block
	lastCode   span // the last run of code in text

	botMention     botMention
	links          []string
	seenLinks      map[string]bool
	hostMismatches []engine.MisleadingLinkText
	hasUnreadFile  bool
}

// A span is a half-open range of byte offsets in reader.text.
type span struct{ start, end int }

// A separator is whitespace that is deferred until there is text on both sides of it, so that an empty
// block adds nothing to the user's input.
type separator int

const (
	noSeparator separator = iota
	spaceSeparator
	lineSeparator
)

// requireNewline makes the next write start on a new line.
func (r *reader) requireNewline() {
	r.pendingSeparator = lineSeparator
	r.isCodeOpen = false
}

// requireSpace ensures that whitespace precedes the next write.
func (r *reader) requireSpace() {
	r.pendingSeparator = max(r.pendingSeparator, spaceSeparator)
}

// write appends any pending separator and text, and updates r.lastCode.
func (r *reader) write(text string) {
	if text == "" {
		return
	}
	r.text = append(r.text, r.getSeparator(text)...)
	r.pendingSeparator = noSeparator
	start := len(r.text)
	r.text = append(r.text, text...)
	if strings.TrimSpace(text) != "" {
		r.writeCount++
	}

	// Slack splits code into several elements around a link.
	if r.inCode && !r.isCodeOpen {
		r.lastCode.start = start
	}
	if r.inCode {
		r.lastCode.end = len(r.text)
	}
	r.isCodeOpen = r.inCode
}

// getSeparator returns the pending separator to insert before next, or "" if it would be redundant.
func (r *reader) getSeparator(next string) string {
	if len(r.text) == 0 {
		return ""
	}
	last, _ := utf8.DecodeLastRune(r.text)
	first, _ := utf8.DecodeRuneInString(next)
	switch {
	case r.pendingSeparator == lineSeparator && last != '\n':
		return "\n"
	case r.pendingSeparator == spaceSeparator && !unicode.IsSpace(last) && !unicode.IsSpace(first):
		return " "
	}
	return ""
}

// buildContent returns the accumulated content. It drops whitespace that follows trailing code.
func (r *reader) buildContent() Content {
	text := string(r.text)
	content := Content{Text: text[r.commandStart:], Links: r.links, Labels: r.hostMismatches,
		HasUnreadFile: r.hasUnreadFile}
	hasCode := r.commandStart <= r.lastCode.start && r.lastCode.start < r.lastCode.end
	if hasCode && strings.TrimSpace(text[r.lastCode.end:]) == "" {
		content.Text = text[r.commandStart:r.lastCode.end]
		content.Code = text[r.lastCode.start:r.lastCode.end]
	}
	return content
}
