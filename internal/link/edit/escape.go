package edit

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// This file adapts the new text of an edit to the syntax around its link, where the encodings of
// the tree do not.

var (
	// writableChars are written unescaped in any context.
	writableChars = safeChars.With("?&#;!")
	// sentencePunctuation would be excluded from a link if it were its last character.
	sentencePunctuation = urlscan.NewByteSet(".,:!*'")

	shellOperators = urlscan.NewByteSet("&;()")
	// shellValuePrefixes can precede a quote that opens an argument or a variable's value.
	shellValuePrefixes = urlscan.Whitespace.With("=")
	// shellExpansions would change their meaning inside single quotes.
	shellExpansions = urlscan.NewByteSet("$'\"\\`")
)

// escapeEdits escapes the new text of p, quotes the link if a shell requires that, and sets p.expectedLink.
func (c *linkContext) escapeEdits(p *plan, inCommand bool) *Error {
	link := p.link
	if !link.Link.HasProperties(link.Value) && !link.Link.AllowsRawPassword(link.Value) {
		for i, edit := range p.edits {
			endsLink := c.position != urlscan.Enclosed && edit.End == len(link.Value)
			p.edits[i].Text = c.escapeText(edit.Text, inCommand, endsLink)
		}
	}
	p.expectedLink = syntax.Splice(link.Value, p.edits)
	if !inCommand || link.Encoding != nil || c.position == urlscan.Enclosed || !insertsAny(p.edits, &shellOperators) {
		return nil
	}
	return c.quoteArgument(p)
}

// quoteArgument adds single quotes around the link of p, unless it is inside a quoted argument.
func (c *linkContext) quoteArgument(p *plan) *Error {
	link, prefix := p.link, parser.GetCommandPrefix(p.link)
	if link.Parent.Format() == parser.Curl { // The parser has matched the quotes inside the command.
		prefix = parser.GetCommandPrefix(link.Parent) + "curl"
	}
	quote := parser.FindOpenQuote(prefix, 0)
	isCommandQuoted := quote != 0 && parser.ContainsCommand(prefix[strings.LastIndexByte(prefix, quote):])
	if quote != 0 && !isCommandQuoted {
		return nil
	}
	isCmd := strings.Contains(parser.GetCommandPrefix(link), " ^") // cmd has no single quotes.
	startsValue := shellValuePrefixes.MatchesAt(c.before, len(c.before)-1)
	if quote == '\'' || isCmd || !startsValue || shellExpansions.MatchesAny(p.expectedLink) {
		return &Error{Kind: Syntax}
	}
	linkEdits := syntax.AppendParentEdits(nil, link, p.edits)
	p.edits = nil
	p.addEdit(link.Parent, link.Start(), link.Start(), "'")
	p.edits = append(p.edits, linkEdits...)
	p.addEdit(link.Parent, link.End(), link.End(), "'")
	return nil
}

// escapeText percent-encodes each ASCII character of text that is not known to be data in this context.
func (c *linkContext) escapeText(text string, inCommand, endsLink bool) string {
	chars := writableChars
	chars[','] = !strings.HasSuffix(c.before, ",") && !strings.HasPrefix(c.after, ",")
	chars['$'] = !inCommand
	chars['\''] = !inCommand && !strings.HasPrefix(c.after, "'") &&
		!strings.Contains(urlscan.LastLine(c.before, maxLineLookback), "'")
	for _, brackets := range []string{"()", "[]", "{}"} {
		isWritable := isBalanced(text, brackets[0], brackets[1])
		chars[brackets[0]], chars[brackets[1]] = isWritable, isWritable
	}
	var escaped strings.Builder
	for i := range len(text) {
		isFinalPunctuation := endsLink && i == len(text)-1 && sentencePunctuation[text[i]]
		if text[i] < utf8.RuneSelf && !chars[text[i]] || isFinalPunctuation {
			fmt.Fprintf(&escaped, "%%%02X", text[i])
		} else {
			escaped.WriteByte(text[i])
		}
	}
	return escaped.String()
}

func isBalanced(text string, opening, closing byte) bool {
	depth := 0
	for i := 0; i < len(text) && depth >= 0; i++ {
		switch text[i] {
		case opening:
			depth++
		case closing:
			depth--
		}
	}
	return depth == 0
}

var ampersand = urlscan.NewByteSet("&")

// checkEntities rejects a plan that writes "&" where it is unknown whether XML requires "&amp;".
func (e *Editor) checkEntities(p *plan) *Error {
	if !e.job.InElement && p.offset == 0 || !insertsAny(p.edits, &ampersand) {
		return nil
	}
	for n := p.link; n != nil; n = n.Parent {
		if !parser.IsEntityEncoded(n) {
			continue
		}
		if isInExpression(e.text[:p.offset]) {
			return &Error{Kind: Syntax}
		}
		return nil
	}
	if e.markup == nil {
		e.markup = urlscan.FindMarkup(e.text)
	}
	context := e.markup.GetContext(p.offset)
	if context == urlscan.InLiteral || context == urlscan.OutsideElements && !e.job.InElement {
		return nil
	}
	return &Error{Kind: Syntax}
}

// isInExpression reports whether a "{" after the last tag start in before is still open. JSX and template
// engines do not decode entities there.
func isInExpression(before string) bool {
	before = before[max(len(before)-maxLineLookback, 0):]
	before = before[strings.LastIndexByte(before, '<')+1:]
	return strings.Count(before, "{") > strings.Count(before, "}")
}
