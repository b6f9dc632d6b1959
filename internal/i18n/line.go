package i18n

import (
	"slices"
	"strings"
)

// A Style is the text formatting of a [Span].
type Style uint8

// Text styles.
const (
	Plain Style = iota
	Code
	Bold
	Muted // for an annotation beside a value
)

// A Span is a segment of a line with a single style. Text is never empty.
type Span struct {
	Text  string
	Style Style
}

// A Line is a formatted message: a sequence of styled spans.
type Line []Span

// Add appends text in the given style, merging it into the last span if that has the same style.
// Like append, it may modify the backing array of l.
func (l Line) Add(text string, style Style) Line {
	last := len(l) - 1
	switch {
	case text == "":
	case last >= 0 && l[last].Style == style:
		l[last].Text += text
	default:
		l = append(l, Span{text, style})
	}
	return l
}

// Join appends next to l, as [Line.Add] does. It inserts separator only if both are non-empty.
func (l Line) Join(separator string, next Line) Line {
	if len(l) > 0 && len(next) > 0 {
		l = slices.Grow(l, 1+len(next))
		l = l.Add(separator, Plain)
	}
	for _, span := range next {
		l = l.Add(span.Text, span.Style)
	}
	return l
}

// String returns the line without styles.
func (l Line) String() string { return l.formatText("") }

// Quoted returns the line as plain text with [Code] spans in backticks, for logs and unstyled output.
func (l Line) Quoted() string { return l.formatText("`") }

// formatText concatenates the spans of l, with codeDelimiter on both sides of each [Code] span.
func (l Line) formatText(codeDelimiter string) string {
	parts := make([]string, 0, 16) // on the stack, so that only the result is allocated
	for _, span := range l {
		if span.Style == Code {
			parts = append(parts, codeDelimiter, span.Text, codeDelimiter)
		} else {
			parts = append(parts, span.Text)
		}
	}
	return strings.Join(parts, "")
}
