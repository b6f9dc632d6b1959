package edit

import (
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// This file detects a link whose characters are all safe, but whose end is still ambiguous
// because of the adjacent text.

var (
	// closingDelimiters end a comment or a template tag. A link can absorb their first part.
	closingDelimiters = [][2]string{{"*/", ""}, {"--", ">"}, {"%", ">"}, {"%", "}"}}
	// stringContinuations follow a link that is only the first part of a string in source code.
	stringContinuations = []string{`" +`, `"+`, `' +`, `'+`, "` +", "`+", `"$`, `" .`, `' .`, `' ||`}
	// escapedQuotes are data inside a double-quoted string of CSV or source code.
	escapedQuotes = []string{`""`, `\"`}

	emphasisMarkers = urlscan.NewByteSet("_~*=+")
)

// findSharedSyntax returns the text at the end of link, or directly after it, that belongs to a
// construct which crosses the link's end. It returns "" if there is none.
func (c *linkContext) findSharedSyntax(link string) string {
	for _, delimiter := range closingDelimiters {
		if strings.HasSuffix(link, delimiter[0]) && strings.HasPrefix(c.after, delimiter[1]) {
			return delimiter[0]
		}
	}
	if marker := link[len(link)-1:]; emphasisMarkers[marker[0]] && c.followsEmphasisMarker(marker) {
		return marker
	}
	if c.after == "" {
		return ""
	}
	for _, continuation := range stringContinuations {
		if strings.HasPrefix(c.after, continuation) {
			return "+"
		}
	}
	isQuoted := strings.HasSuffix(c.before, `"`)
	for _, quote := range escapedQuotes {
		if isQuoted && strings.HasPrefix(c.after, quote) && !strings.HasSuffix(c.before, quote) {
			return quote
		}
	}
	if c.after[0] == '"' && urlscan.Alnum.MatchesAt(c.after, 1) && !isQuoted {
		return c.after // The quote opens a phrase inside the link, as in `?q=label%3A"help+wanted"`.
	}
	// The tag may be a placeholder, as in "https://a.example/<user>/repos".
	precedesTag := c.after[0] == '<' && urlscan.Letters.MatchesAt(c.after, 1)
	if precedesTag && !urlscan.Alnum.MatchesAt(link, len(link)-1) && !urlscan.HasPrefixFold(c.after, "<br") {
		return c.after
	}
	return ""
}

// followsEmphasisMarker reports whether marker starts a word before the link, on the same line.
func (c *linkContext) followsEmphasisMarker(marker string) bool {
	line := urlscan.LastLine(c.before, maxLineLookback)
	for offset := range len(line) {
		if line[offset] == marker[0] && !urlscan.Alnum.MatchesAt(line, offset-1) &&
			!urlscan.Whitespace.MatchesAt(line, offset+1) {
			return true
		}
	}
	return false
}

// splitsFileName reports whether edit starts a query in the middle of a line or a quoted string
// such as "https://a.example/my file.pdf".
func (c *linkContext) splitsFileName(link *syntax.Node, edit syntax.Edit) bool {
	if edit.Start < len(link.Value) || !strings.HasPrefix(edit.Text, "?") || c.after == "" {
		return false
	}
	suffix := c.after[:min(len(c.after), maxLineLookback)]
	suffix = suffix[:urlscan.LineEnd(suffix, 0)]
	if strings.HasSuffix(c.before, `"`) || strings.HasSuffix(c.before, "'") {
		suffix = suffix[:urlscan.IndexOrEnd(suffix, c.before[len(c.before)-1])]
	} else if !urlscan.IsLineStart(c.before, len(c.before)) {
		return false
	}
	return urlscan.EndsInFileName(suffix) && !strings.Contains(suffix, "\t") &&
		urlscan.Finder{}.FindStart(suffix, 0) == len(suffix)
}

// fieldDelimiters are safe characters that delimit fields or emphasis if one directly precedes a link.
var fieldDelimiters = urlscan.NewByteSet("_~*:")

// findClosingDelimiter returns the text in the last value of link from a delimiter that also precedes link,
// as in "user:https://a.example/?id=7:1001". It returns "" if there is none, or if edit ends before it.
func (c *linkContext) findClosingDelimiter(link *syntax.Node, edit syntax.Edit) string {
	last := len(c.before) - 1
	if !fieldDelimiters.MatchesAt(c.before, last) {
		return ""
	}
	start := max(findLastValue(link, len(link.Value)), link.Link.PathOffset)
	if offset := start + urlscan.IndexOrEnd(link.Value[start:], c.before[last]); offset < edit.End {
		return link.Value[offset:]
	}
	return ""
}
