package secret

import (
	"slices"
	"strings"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

var (
	separatorChars   = urlscan.NewByteSet("=:> ,\r\n")
	namePaddingChars = urlscan.NewByteSet(" \"'\\")
	quotes           = urlscan.NewByteSet("\"'`")
	optionChars      = urlscan.Alnum.With("-_.")
	lineBreaks       = urlscan.NewByteSet("\r\n")
)

// A pair is a name and the position of its value, in the text of a [pairScanner].
type pair struct {
	name      string
	nameStart int
	separator int // offset; see findSeparator
	column    int // of the name if only indentation and list markers precede it, or else -1
	rules     []*nameRule
}

// A pairScanner finds the named values in the text of one node. It resolves the effective name of each
// value (text_name.go), and then its extent (text_value.go, text_yaml.go).
//
// Unless documented otherwise, a scan method returns the end offset of the span that it adds, at which
// scanning resumes, or 0 if scanning must continue after the separator.
type pairScanner struct {
	search search // a copy, because a pointer would move every search to the heap
	unescapedText
	node *syntax.Node

	nameField, valueField pair              // the latest "name" field, and the latest "value" field
	aliases               map[string][]pair // the pairs whose value is a YAML alias, by anchor name
}

// searchPairs finds the sensitive values that occur in n as "name=value" or "name: value". It skips the
// links in n, but a value that starts before a link may extend into it.
func (s *search) searchPairs(n *syntax.Node) {
	if link := n.Child(syntax.Link); link != nil && len(link.Raw()) == len(n.Value) && !isBareQuery(link) {
		return // The loop below would skip all of the text.
	}
	p := pairScanner{search: *s, node: n, unescapedText: unescapeText(n.Value)}
	from := 0
	for i := range n.Children() {
		child := &n.Children()[i]
		if child.Format() == parser.EncodedWord || child.Format() == parser.EmbeddedBase64 {
			continue
		}
		start, end := p.toTextOffset(child.Start()), p.toTextOffset(child.End())
		from = p.scanRange(from, start)
		if isBareQuery(child) || child.Format() == parser.Properties {
			p.scanMisparsedPairs(from, end)
		}
		from = max(from, end)
	}
	p.scanRange(from, len(p.text))
	p.scanAnchoredValues()
	*s = p.search
}

// isBareQuery reports whether n is a link that consists of "name=value" with no "?" before it.
func isBareQuery(n *syntax.Node) bool { return n.Link != nil && urlscan.StartsWithPair(n.Value) }

// scanRange scans the pairs whose separators are in text[from:to], and returns the offset that it reached.
func (p *pairScanner) scanRange(from, to int) int {
	for from < to {
		separator := from + findSeparator(p.text[from:to])
		if separator == to {
			break
		}
		from = max(separator+1, p.scanPair(separator))
	}
	return from
}

// scanMisparsedPairs scans the values in text[from:to] that the parser split at a "&", "#" or ";" that is
// part of the value: in an environment variable, or in a list with another delimiter. It also scans
// a value that continues on the next line.
func (p *pairScanner) scanMisparsedPairs(from, to int) {
	for from < to {
		separator := from + urlscan.IndexOrEnd(p.text[from:to], '=')
		if separator == to {
			return
		}
		field := p.readPair(separator)
		format := p.inferSyntax(field)
		from = separator + 1
		isContinued := field.column >= 0 && p.text[to-1] == '\\'
		if format.isVerbatim || isContinued || format.isDelimiterAdjacent && format.delimiter != ';' {
			value := p.text[from : from+format.measure(p.text[from:])]
			from += len(value)
			if strings.ContainsAny(value, "&#;\r\n") {
				p.scanPair(separator)
			}
		}
	}
}

// findSeparator returns the offset of the first byte of s that may separate a name from its value, or
// len(s): "=", ":", the ">" of a tag, the space before "is", or the space, comma or line break after an
// option.
func findSeparator(s string) int {
	for offset := separatorChars.Index(s); offset < len(s); offset += 1 + separatorChars.Index(s[offset+1:]) {
		if s[offset] == '=' || s[offset] == ':' || s[offset] == '>' || measureCopula(s[offset:]) > 0 {
			return offset
		}
		end := offset
		if s[offset] != ' ' {
			end -= namePaddingChars.SuffixLen(s[:offset])
		}
		if isOption(s[end-optionChars.SuffixLen(s[:end]) : end]) {
			return offset
		}
	}
	return len(s)
}

// isOption reports whether word is a long command-line option without a value, such as "--password".
func isOption(word string) bool {
	return len(word) > len("-p") && word[0] == '-' && urlscan.Letters[word[2]] && optionChars.MatchesAll(word)
}

// measureCopula returns the length of " is " or its Portuguese or Spanish translation at the start of s, or 0.
func measureCopula(s string) int {
	switch verb := s[:min(len(s), len(" is "))]; verb {
	case " is ", " é ", " es ": // All have the same length in bytes.
		return len(verb)
	}
	return 0
}

// scanPair scans the pair whose separator is text[separator].
func (p *pairScanner) scanPair(separator int) int {
	field := p.readPair(separator)
	if p.text[separator] == ':' && p.search.class == Secret {
		if field.name == "P" && isInWiFiCode(p.text[:field.nameStart]) {
			field.name, field.rules = "password", p.search.findNameRules("password", false)
			return p.addValueSpan(field, separator+1, valueSyntax{quote: ";"}.measure)
		}
		if p.isLoginArgument(field) {
			field.name = "password"
		}
	}
	if isValueField(field.name) {
		field = p.applyNameField(field)
	} else if isNameField(field.name) || p.isAttribute(field) {
		if end := p.scanNameField(field); end > 0 {
			return end
		}
	}
	if field.rules == nil {
		// Sentences and stack traces also contain colons, so there only the last word of a name is matched.
		suffixOnly := p.text[separator] != '=' && p.text[separator] != '>' && !p.isYAMLKey(field)
		field.rules = p.search.findNameRules(field.name, suffixOnly)
	}
	return p.scanValue(field)
}

// isLoginArgument reports whether field is the "user:password" argument of one of loginOptions.
func (p *pairScanner) isLoginArgument(field pair) bool {
	return field.nameStart+len(field.name) == field.separator &&
		(followsLoginOption(p.text[:field.nameStart]) || slices.Contains(loginOptions, getPrecedingElement(p.node)))
}
