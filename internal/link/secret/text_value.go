package secret

import (
	"slices"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// maxInspectedBytes limits how much of a value in free text is tested. It keeps the time linear for "key=key=key=…".
const maxInspectedBytes = 256

// addValueSpan adds a span for the value at text[start] if it matches one of field.rules, and returns the
// span's end offset or 0. measure returns the length of the value at the start of its argument.
func (p *pairScanner) addValueSpan(field pair, start int, measure func(string) int) int {
	head := p.text[start:min(start+maxInspectedBytes, len(p.text))]
	if p.search.findMatchingRule(field.rules, urlscan.Decode(head[:measure(head)], nil), p.node) == nil {
		return 0
	}
	end := start + measure(p.text[start:])
	sourceStart, sourceEnd := p.toSourceSpan(start, end)
	p.search.addSpan(p.node, sourceStart, sourceEnd, field.name)
	return end
}

// scanValue scans the value after field.separator, in the syntax that the separator implies.
func (p *pairScanner) scanValue(field pair) int {
	if len(field.rules) == 0 {
		return 0
	}
	text, separator := p.text, field.separator
	start := separator + max(measureCopula(text[separator:]), 1)
	if operator := text[separator:min(separator+2, len(text))]; operator == "=>" || operator == ":=" {
		start++
	}
	switch {
	case text[separator] == '>':
		return p.scanElementText(field)
	case p.isYAMLKey(field):
		return p.scanYAMLValue(field, start)
	case text[separator] == '=' && field.nameStart+len(field.name) == separator && start == separator+1:
		// Whitespace is not skipped: in "a= b" the value is empty.
	case text[separator] == '=' || text[separator] == ':' || start > separator+1:
		start += urlscan.Whitespace.PrefixLen(text[start:])
		if lineBreaks.MatchesAny(text[separator:start]) && startsEntry(text[start:]) {
			return 0
		}
	default:
		return p.scanOptionValue(field)
	}
	word := text[start:min(start+maxInspectedBytes, len(text))]
	word = word[:urlscan.Whitespace.Index(word)]
	if quote, _ := parseOpeningQuote(word); measureCopula(text[separator:]) > 0 && quote == "" && !hasDigit(word) {
		return 0 // as in "the password is wrong"
	}
	return p.scanInlineValue(field, start, p.inferSyntax(field))
}

// scanOptionValue scans the argument after an option: in a command line, a list or a YAML sequence.
func (p *pairScanner) scanOptionValue(field pair) int {
	start := field.separator + 1 + urlscan.Whitespace.PrefixLen(p.text[field.separator+1:])
	isNextLine := lineBreaks.MatchesAny(p.text[field.separator:start])
	format := valueSyntax{}
	switch {
	case p.text[field.separator] == ',':
		format = valueSyntax{delimiter: ',', isDelimiterAdjacent: true}
	case isNextLine && startsWithIndicator(p.text[start:], '-'):
		field.column = urlscan.Blanks.SuffixLen(p.text[:start])
		start += 1 + urlscan.Blanks.PrefixLen(p.text[start+1:])
	case isNextLine:
		return 0
	case startsWithIndicator(p.text[start:], '\\'): // a shell line continuation
		start += 1 + urlscan.Whitespace.PrefixLen(p.text[start+1:])
	}
	switch {
	case strings.HasPrefix(p.text[start+namePaddingChars.PrefixLen(p.text[start:]):], "--"):
		return 0
	case isNextLine && format.delimiter == 0:
		return p.scanYAMLValue(field, start)
	}
	return p.scanInlineValue(field, start, format)
}

// scanInlineValue scans the scalar or flow collection at text[start]. format applies if it is unquoted.
func (p *pairScanner) scanInlineValue(field pair, start int, format valueSyntax) int {
	if isFlowCollection(p.text[start:]) {
		return p.scanFlowCollection(field, start)
	}
	start += measureAuthScheme(p.text[start:])
	quote, length := parseOpeningQuote(p.text[start:])
	start += length
	if quote != "" {
		start += measureAuthScheme(p.text[start:])
		format = valueSyntax{quote: quote, isMultiline: field.column >= 0}
	}
	return p.addValueSpan(field, start, format.measure)
}

// scanElementText scans the text of the XML element whose start tag ends at field.separator.
func (p *pairScanner) scanElementText(field pair) int {
	start := field.separator + 1 + urlscan.Whitespace.PrefixLen(p.text[field.separator+1:])
	if strings.HasPrefix(p.text[start:], "<![CDATA[") {
		return p.addValueSpan(field, start+len("<![CDATA["), func(s string) int { return measureUntil(s, "]]>") })
	}
	if !strings.HasPrefix(p.text[start+urlscan.IndexOrEnd(p.text[start:], '<'):], "</") {
		if p.nameField.nameStart != field.nameStart { // It names the content of a child, as in <password><value>.
			p.nameField = field
		}
		return 0
	}
	return p.addValueSpan(field, start, func(s string) int { return measureUntil(s, "<") })
}

// scanPartBody scans the body of the multipart part whose Content-Disposition contains field (RFC 7578).
func (p *pairScanner) scanPartBody(field pair) int {
	boundary := "--"
	for line := range urlscan.Lines(p.text[max(field.separator-maxInspectedBytes, 0):field.separator]) {
		if strings.HasPrefix(line, "--") {
			boundary = line
		}
	}
	headers := p.text[field.separator:min(field.separator+4*maxInspectedBytes, len(p.text))]
	for offset := 0; offset < len(headers); offset = findNextLine(headers, offset) {
		if lineBreaks[headers[offset]] {
			start := findNextLine(p.text, field.separator+offset)
			return p.addValueSpan(field, start, func(s string) int { return measureUntil(s, boundary) })
		}
	}
	return 0
}

// measureUntil returns the length of s before terminator, without trailing whitespace.
func measureUntil(s, terminator string) int {
	value, _, _ := strings.Cut(s, terminator)
	return len(value) - urlscan.Whitespace.SuffixLen(value)
}

var fieldDelimiters = urlscan.NewByteSet(",;|\t")

// inferSyntax returns the syntax of field's value if it is unquoted, based on the text before its name.
func (p *pairScanner) inferSyntax(field pair) (result valueSyntax) {
	if field.column >= 0 {
		// "PWD" and "PASSWORD" also start connection strings and forms, but a longer name is a variable's.
		isCompound := strings.Contains(field.name, "_") || len(field.name) > len("PASSWORD")
		result.isVerbatim = isCompound && !lowerLetters.MatchesAny(field.name)
		for _, rule := range field.rules {
			result.hasSpaces = result.hasSpaces || rule.isFreeText
		}
		if result.isVerbatim && p.text[field.separator] == '=' && containsOption(p.text[field.separator:]) {
			result.hasSpaces = false // The variable precedes a command, as in "PGPASSWORD=x psql -h db".
		}
		return result
	}
	if link := p.node.EnclosingLink(); link != nil && p.node.Component != syntax.InBody && !isBareQuery(link) {
		return result // In a URL, only "&" and "#" delimit a value.
	}
	offset := field.nameStart - namePaddingChars.SuffixLen(p.text[:field.nameStart]) - 1
	switch {
	case fieldDelimiters.MatchesAt(p.text, offset):
		result.delimiter, result.isDelimiterAdjacent = p.text[offset], p.text[offset+1] != ' '
	case flowStartChars.MatchesAt(p.text, offset):
		result.delimiter = ','
	case quotes.MatchesAt(p.text, field.nameStart-1):
		result.delimiter = p.text[field.nameStart-1]
	}
	return result
}

// containsOption reports whether a word after the second one on the first line of s is a command-line option.
func containsOption(s string) bool {
	s = s[:min(len(s), maxInspectedBytes)]
	words := strings.Fields(s[:urlscan.IndexLineBreak(s)])
	return slices.ContainsFunc(words[min(2, len(words)):], func(word string) bool {
		return word[0] == '-' && urlscan.Letters.MatchesAt(strings.TrimLeft(word, "-"), 0)
	})
}
