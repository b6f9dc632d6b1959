package edit

import (
	"strings"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// maxLineLookback limits how much of a line before a link is examined, which keeps the time linear.
const maxLineLookback = 1_000

// checkLineBreaks rejects a link that is split by a line continuation which the parser did not remove.
// The parameter to edit may be in the other part, so this also applies if p has no edits.
// The text argument is the entire input of the current pass.
func (c *linkContext) checkLineBreaks(p *plan, text string) *Error {
	if c.extent == delimited || c.isEntireInput {
		return nil
	}
	link, raw := p.link, p.link.Raw()
	suffix := c.after[urlscan.Punctuation.PrefixLen(c.after):]
	punctuation := c.after[:len(c.after)-len(suffix)]
	line := "" // the link's line, if the link is at its end
	switch {
	case suffix == "" && strings.HasSuffix(text, "="): // Decoding may have removed that "=" from the link.
		line = urlscan.LastLine(text, maxLineLookback)
	case strings.HasPrefix(suffix, "\r"), strings.HasPrefix(suffix, "\n"):
		line = urlscan.LastLine(c.before, maxLineLookback) + raw + punctuation
		if strings.HasSuffix(line, `\`) || isFold(c.before, suffix) {
			return &Error{Kind: ContinuedLine}
		}
	}
	if parser.EndsInSoftBreak(line) && (len(p.edits) > 0 || strings.Contains(line, "=3D")) {
		return &Error{Kind: SoftBreak}
	}
	hasLineBreak := link.Encoding != nil && urlscan.IndexLineBreak(link.Value) < len(link.Value)
	isContinuation := link.Link.Scheme == "" && c.continuesPreviousLine()
	if hasLineBreak || isContinuation || c.isInUnterminatedArgument(link, suffix) {
		return &Error{Kind: ContinuedLine}
	}
	return nil
}

// isInUnterminatedArgument reports whether link starts a quoted argument of a command, and its line ends
// before the closing quote. The suffix argument is the text after link and its punctuation.
func (c *linkContext) isInUnterminatedArgument(link *syntax.Node, suffix string) bool {
	followsQuote := strings.HasSuffix(c.before, "'") || strings.HasSuffix(c.before, `"`)
	endsLine := suffix == "" || suffix[0] == '\r' || suffix[0] == '\n'
	return followsQuote && endsLine && parser.InCommand(link)
}

// isFold reports whether after starts with CRLF and one space, and before ends inside a header.
func isFold(before, after string) bool {
	if !strings.HasPrefix(after, "\r\n ") || urlscan.Whitespace.MatchesAt(after, len("\r\n ")) {
		return false
	}
	before = before[max(len(before)-maxLineLookback, 0):]
	for {
		line := urlscan.LastLine(before, maxLineLookback)
		if !strings.HasPrefix(line, " ") || len(line) == len(before) {
			return parser.IsHeaderLine(line)
		}
		before, _ = urlscan.CutLineEnding(before[:len(before)-len(line)])
	}
}

// continuesPreviousLine reports whether the link starts inside a word that began on the previous line.
func (c *linkContext) continuesPreviousLine() bool {
	previous, ending := urlscan.CutLineEnding(strings.TrimRight(c.before, " \t"))
	isEscaped := strings.HasSuffix(previous, `\`) && urlscan.NonWhitespace.MatchesAt(previous, len(previous)-len(` \`))
	return ending != "" && (isEscaped || isFold(previous, c.before[len(previous):]))
}
