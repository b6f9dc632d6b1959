package secret

import (
	"strings"

	"urlbot/internal/link/urlscan"
)

// This file finds the extent of YAML values from indentation, not with a parser, because
// templates, excerpts and logs are not valid YAML.

var (
	flowStartChars     = urlscan.NewByteSet("[{")
	flowEndChars       = urlscan.NewByteSet("]}")
	flowSeparators     = urlscan.Whitespace.With(",:")
	propertyIndicators = urlscan.NewByteSet("&!")
	blockModifiers     = urlscan.Digits.With("+-")
)

// maxFlowDepth limits the nesting of a flow collection, and so how often its text is scanned.
const maxFlowDepth = 8

func (p *pairScanner) isYAMLKey(field pair) bool {
	return field.column >= 0 && startsWithIndicator(p.text[field.separator:], ':')
}

// startsWithIndicator reports whether s starts with indicator, followed by whitespace or nothing.
func startsWithIndicator(s string, indicator byte) bool {
	return s != "" && s[0] == indicator && !urlscan.NonWhitespace.MatchesAt(s, 1)
}

// findNextLine returns the start of the line after the one that contains text[offset], or len(text).
func findNextLine(text string, offset int) int {
	offset += urlscan.IndexLineBreak(text[offset:])
	if strings.HasPrefix(text[offset:], "\r\n") {
		offset++
	}
	return min(offset+1, len(text))
}

// splitIndent returns the indentation of the first line of s, and the rest of that line.
func splitIndent(s string) (indent int, content string) {
	indent = urlscan.Blanks.PrefixLen(s)
	return indent, s[indent : indent+urlscan.IndexLineBreak(s[indent:])]
}

func isBlankOrComment(content string) bool { return content == "" || content[0] == '#' }

// findKeyEnd returns the offset of the ":" after the key at the start of line, or -1.
func findKeyEnd(line string) int {
	offset := 0
	if quote, length := parseOpeningQuote(line); length > 0 {
		offset = length + valueSyntax{quote: quote}.measure(line[length:])
	}
	for ; offset < len(line) && !flowStartChars[line[0]] && !strings.HasPrefix(line[offset:], " #"); offset++ {
		if startsWithIndicator(line[offset:], ':') {
			return offset
		}
	}
	return -1
}

// startsEntry reports whether s starts with a key, an assignment, a list item, a comment or a section,
// none of which is the value of the previous line.
func startsEntry(s string) bool {
	_, line := splitIndent(s[:min(len(s), maxInspectedBytes)])
	name, value, _ := strings.Cut(line, "=")
	isAssignment := urlscan.NameChars.MatchesAll(strings.TrimSpace(name)) && strings.Trim(value, "=") != ""
	return line == "" || isAssignment || findKeyEnd(line) >= 0 || strings.ContainsAny(line[:1], "-#[]}")
}

// scanYAMLValue scans the block node that follows text[offset] and is indented more than field.column.
func (p *pairScanner) scanYAMLValue(field pair, offset int) int {
	text := p.text
	start := offset + urlscan.Blanks.PrefixLen(text[offset:])
	firstProperty := start
	for propertyIndicators.MatchesAt(text, start) {
		start += urlscan.Whitespace.Index(text[start:])
		start += urlscan.Blanks.PrefixLen(text[start:])
	}
	hasProperties := start > firstProperty
	if start == len(text) || lineBreaks[text[start]] || startsWithIndicator(text[start:], '#') {
		start = skipBlankLines(text, findNextLine(text, start))
		indent, content := splitIndent(text[start:])
		isItem := startsWithIndicator(content, '-')
		switch {
		case isItem && indent >= field.column && text[offset-1] == ':',
			indent > field.column && findKeyEnd(content) >= 0:
			p.scanBlockCollection(field, start)
			return 0
		case indent > field.column && content != "", indent == field.column && !hasProperties && !startsEntry(content):
			start += indent
		case hasProperties: // Without a node, "!abc" is more likely a password than a tag.
			start = firstProperty
		default:
			return 0
		}
	}
	return p.scanYAMLScalar(field, start)
}

// skipBlankLines returns the start of the first line from text[offset] on that is neither blank nor a comment.
func skipBlankLines(text string, offset int) int {
	for offset < len(text) {
		if _, content := splitIndent(text[offset:]); !isBlankOrComment(content) {
			break
		}
		offset = findNextLine(text, offset)
	}
	return offset
}

// scanBlockCollection scans the scalars directly in the sequence or mapping whose first line starts at text[offset].
func (p *pairScanner) scanBlockCollection(field pair, offset int) {
	column, first := splitIndent(p.text[offset:])
	isSequence := startsWithIndicator(first, '-')
	field.column = column
	for ; offset < len(p.text); offset = skipBlankLines(p.text, findNextLine(p.text, offset)) {
		indent, content := splitIndent(p.text[offset:])
		keyEnd := findKeyEnd(content)
		switch {
		case indent > column: // part of a nested collection or a continuation line
		case indent < column, isSequence && !startsWithIndicator(content, '-'):
			return
		case isSequence && keyEnd >= 0, !isSequence && keyEnd < 0, keyEnd == len(content)-1: // not a scalar entry
		case isSequence:
			p.scanYAMLValue(field, offset+indent+1)
		case !p.search.detector.getNameIndex().isNotSensitive(content[:keyEnd]):
			p.scanYAMLValue(field, offset+indent+keyEnd+1)
		}
	}
}

// scanYAMLScalar scans the scalar, alias or flow collection at text[start].
func (p *pairScanner) scanYAMLScalar(field pair, start int) int {
	_, line := splitIndent(p.text[start:])
	word := line[:urlscan.Blanks.Index(line)]
	plain := valueSyntax{hasSpaces: true, isVerbatim: true}
	switch quote, _ := parseOpeningQuote(line); {
	case word == "":
		return 0
	case quote != "" || isFlowCollection(line):
		return p.scanInlineValue(field, start, plain)
	case word[0] == '*' && word == strings.TrimSpace(line) && keyChars.MatchesAll(word[1:]):
		if p.aliases == nil {
			p.aliases = map[string][]pair{}
		}
		field.separator = start
		p.aliases[word[1:]] = append(p.aliases[word[1:]], field)
		return 0
	case (word[0] == '|' || word[0] == '>') && blockModifiers.PrefixLen(word[1:]) == len(word)-1:
		start += len(line)
		body := p.text[start : start+measureContinuation(p.text[start:], field.column, false)]
		body = body[urlscan.Whitespace.PrefixLen(body):]
		start += urlscan.Whitespace.PrefixLen(p.text[start:])
		return p.addValueSpan(field, start, func(s string) int { return min(len(s), len(body)) })
	}
	return p.addValueSpan(field, start+measureAuthScheme(line), func(s string) int {
		length := plain.measure(s)
		return length + measureContinuation(s[length:], field.column, true)
	})
}

// measureContinuation returns the length of the lines after the line break at the start of s that are
// indented more than column. A plain scalar also ends before a key or a comment.
func measureContinuation(s string, column int, isPlain bool) (length int) {
	if !lineBreaks.MatchesAt(s, urlscan.Blanks.PrefixLen(s)) {
		return 0
	}
	for offset := findNextLine(s, 0); offset < len(s); offset = findNextLine(s, offset) {
		indent, content := splitIndent(s[offset:])
		if content == "" {
			continue
		}
		if indent <= column || isPlain && (content[0] == '#' || findKeyEnd(content) >= 0) {
			break
		}
		length = offset + indent + len(content)
	}
	return length
}

// isFlowCollection reports whether s starts with a list or a mapping, and not with a placeholder in braces.
func isFlowCollection(s string) bool {
	if !flowStartChars.MatchesAt(s, 0) || strings.HasPrefix(s, "{{") {
		return false
	}
	closing := "]"
	if s[0] == '{' {
		closing = "}"
	}
	inside, after, isClosed := strings.Cut(s[1:min(len(s), maxInspectedBytes)], closing)
	if isClosed && s[0] == '{' {
		return strings.Contains(inside, ":")
	}
	return isClosed && isValueBoundary(after) || !urlscan.Alnum.MatchesAt(s, 1)
}

// scanFlowCollection scans the scalars of the flow collection at text[offset], except keys and the values
// of keys that are not sensitive. It returns 0, because a key in the collection may match a rule of its
// own.
func (p *pairScanner) scanFlowCollection(field pair, offset int) int {
	text, isNotSensitive := p.text, false
	for depth := 0; offset < len(text) && depth <= maxFlowDepth; offset += flowSeparators.PrefixLen(text[offset:]) {
		switch {
		case flowStartChars[text[offset]]:
			depth++
			offset++
		case flowEndChars[text[offset]] && depth == 1, depth > 0 && lineBreaks[text[offset-1]]:
			return 0
		case flowEndChars[text[offset]]:
			depth--
			offset++
		default:
			quote, quoteSize := parseOpeningQuote(text[offset:])
			start, length := offset+quoteSize, measureFlowScalar(text[offset+quoteSize:], quote)
			offset = min(start+max(length+len(quote), 1), len(text))
			isKey := strings.HasPrefix(text[offset:], ":")
			if !isKey && !isNotSensitive {
				p.addValueSpan(field, start, func(s string) int { return min(len(s), length) })
			}
			isNotSensitive = isKey && p.search.detector.getNameIndex().isNotSensitive(text[start:start+length])
		}
	}
	return 0
}

var flowScalarEnds = lineBreaks.With(",[]{}")

func measureFlowScalar(s, quote string) int {
	if quote != "" {
		return valueSyntax{quote: quote}.measure(s)
	}
	length := 0
	for length < len(s) && !flowScalarEnds[s[length]] && !startsWithIndicator(s[length:], ':') {
		length++
	}
	return length - urlscan.Blanks.SuffixLen(s[:length])
}

// scanAnchoredValues scans the node that each of p.aliases refers to, or the alias itself if it has no anchor.
func (p *pairScanner) scanAnchoredValues() {
	aliases := p.aliases
	if aliases == nil {
		return
	}
	p.aliases = nil
	isDefined := map[string]bool{}
	for offset := 0; offset < len(p.text); offset = findNextLine(p.text, offset) {
		indent, content := splitIndent(p.text[offset:])
		before, after, _ := strings.Cut(content, " &")
		name := after[:keyChars.PrefixLen(after)]
		if fields := aliases[name]; fields != nil {
			isDefined[name] = true
			field := fields[0]
			field.column = indent
			p.scanYAMLValue(field, offset+indent+len(before))
		}
	}
	for name, fields := range aliases {
		for _, field := range fields {
			if !isDefined[name] {
				p.addValueSpan(field, field.separator, valueSyntax{isVerbatim: true}.measure)
			}
		}
	}
}
