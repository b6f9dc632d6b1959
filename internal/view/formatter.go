package view

import (
	"slices"
	"strings"
	"time"

	"urlbot/internal/command"
	"urlbot/internal/i18n"
	"urlbot/internal/textutil"
)

// A Formatter builds views and messages in one language, for one surface.
type Formatter struct {
	*i18n.Language
	Surface  command.Surface
	CanShare bool      // the user can share the response, so a warning about a secret mentions Share
	Now      time.Time // determines whether an expiry time has passed
}

// For returns a formatter whose Now is the current time.
func For(lang i18n.Lang, surface command.Surface) Formatter {
	return Formatter{Language: i18n.For(lang), Surface: surface, Now: time.Now()}
}

func (f Formatter) isSlack() bool { return f.Surface == command.Slack }

// getProgramName returns the command that precedes "help" on f's surface.
func (f Formatter) getProgramName() string {
	if f.isSlack() {
		return "/urldecode"
	}
	return "urlbot"
}

// abbreviate returns name sanitized and truncated for use in a message. It keeps the end, which identifies a host.
func abbreviate(name string) string {
	const maxRunes = 60
	return textutil.SanitizeLine(textutil.TruncateMiddle(name, maxRunes))
}

func newLine(text string, style i18n.Style) i18n.Line { return i18n.Line{}.Add(text, style) }

// formatName returns name abbreviated and styled as code.
func formatName(name string) i18n.Line { return newLine(abbreviate(name), i18n.Code) }

func formatRedirectors(names []string) string { return strings.Join(names, " → ") }

func joinLines(lines []i18n.Line) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.String()
	}
	return strings.Join(texts, "\n")
}

// joinNonEmpty concatenates a and b, with separator between them if neither is empty.
func joinNonEmpty(separator, a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + separator + b
}

// maxListedNames is the number of names that a message lists.
const maxListedNames = 5

// A nameList collects the first maxListedNames distinct names.
type nameList struct {
	names       []i18n.Line
	isTruncated bool
}

func (l *nameList) add(name i18n.Line) {
	switch {
	case slices.ContainsFunc(l.names, func(other i18n.Line) bool { return slices.Equal(other, name) }):
	case len(l.names) == maxListedNames:
		l.isTruncated = true
	default:
		l.names = append(l.names, name)
	}
}

// format returns "a, b and c".
func (l *nameList) format(f Formatter) (line i18n.Line) {
	names := l.names
	if l.isTruncated {
		names = append(slices.Clip(names), f.Line("redaction.list_others"))
	}
	for i, name := range names {
		separator := ", "
		if i == len(names)-1 {
			separator = " " + f.Text("redaction.list_conjunction") + " "
		}
		line = line.Join(separator, name)
	}
	return line
}

// formatWithLabel returns "Label: a, b and c.", or nil if l is empty.
func (l *nameList) formatWithLabel(f Formatter, label i18n.MessageID) i18n.Line {
	if l.names == nil {
		return nil
	}
	return f.Line(label).Join(" ", l.format(f)).Add(".", i18n.Plain)
}
