package secret

import (
	"slices"
	"strings"

	"urlbot/internal/link/urlscan"
)

var (
	elementChars     = urlscan.NameChars.With(":")
	linePrefixChars  = urlscan.Blanks.With("-+") // indentation, list markers and the markers of a diff
	operatorChars    = urlscan.NewByteSet("?+|")
	nameFieldChars   = urlscan.QueryNameChars.With(":/")
	nameFieldPadding = urlscan.Whitespace.With(`"'\`)

	nameFieldNames  = []string{"name", "key", "param-name", "ParameterKey"}
	valueFieldNames = []string{"value", "string", "param-value", "ParameterValue"}
)

// maxColumn limits the indentation of a key, and so how often nested blocks are scanned.
const maxColumn = 128

func isNameField(name string) bool  { return containsFold(nameFieldNames, name) }
func isValueField(name string) bool { return containsFold(valueFieldNames, name) }

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(s string) bool { return len(s) == len(name) && strings.EqualFold(s, name) })
}

// isAttribute reports whether field is in a start tag, where any attribute may name the value: type="password".
func (p *pairScanner) isAttribute(field pair) bool {
	before := p.text[max(field.separator-maxContextBytes, 0):field.separator]
	return p.text[field.separator] == '=' && strings.Contains(before, "<") &&
		strings.LastIndexByte(before, '<') > strings.LastIndexByte(before, '>')
}

// readPair returns the pair whose separator is text[separator], with the name that precedes it.
func (p *pairScanner) readPair(separator int) pair {
	text := p.text
	if text[separator] == '>' {
		return readStartTag(text, separator)
	}
	nameEnd := separator - measureOperatorPrefix(text, separator)
	nameEnd -= namePaddingChars.SuffixLen(text[:nameEnd])
	name := strings.TrimLeft(text[nameEnd-urlscan.QueryNameChars.SuffixLen(text[:nameEnd]):nameEnd], "[")
	nameStart := nameEnd - len(name)
	return pair{name: name, nameStart: nameStart, separator: separator, column: p.findColumn(nameStart, nameEnd)}
}

// measureOperatorPrefix returns the length of the assignment operator that ends in the "=" at text[separator],
// excluding that "=": Make's "?=" and "+=", or "||=" and "??=".
func measureOperatorPrefix(text string, separator int) int {
	if text[separator] != '=' {
		return 0
	}
	return operatorChars.SuffixLen(text[max(separator-len("||"), 0):separator])
}

// readStartTag returns the pair for the XML tag that ends at text[tagEnd]. Its name is empty if there is no tag.
func readStartTag(text string, tagEnd int) pair {
	field := pair{separator: tagEnd, nameStart: tagEnd, column: -1}
	from := max(tagEnd-maxInspectedBytes, 0)
	if tagStart := from + strings.LastIndexAny(text[from:tagEnd], "<>"); tagStart >= from && text[tagStart] == '<' {
		field.nameStart = tagStart + 1
		name := text[field.nameStart:tagEnd]
		name = name[:elementChars.PrefixLen(name)]
		field.name = name[strings.LastIndexByte(name, ':')+1:] // without the namespace prefix
	}
	return field
}

// findColumn returns the [pair.column] of the name text[nameStart:nameEnd].
func (p *pairScanner) findColumn(nameStart, nameEnd int) int {
	before := strings.TrimSuffix(p.text[:nameStart], "export ")
	if quotes.MatchesAt(p.text, nameEnd) && quotes.MatchesAt(before, len(before)-1) {
		before = before[:len(before)-1]
	}
	column := linePrefixChars.SuffixLen(before[max(len(before)-maxColumn, 0):])
	isTextStart := column == len(before) && p.node.EnclosingLink() == nil
	// A single space follows the "file:line:" of a log entry, and is not indentation.
	followsGrepPrefix := column != 1 && endsWithLineNumber(before[:len(before)-column])
	if isTextStart || followsGrepPrefix || lineBreaks.MatchesAt(before, len(before)-column-1) {
		return column
	}
	return -1
}

// endsWithLineNumber reports whether s ends like the "app.yaml:12:" that grep prints before a line.
func endsWithLineNumber(s string) bool {
	s, hasColon := strings.CutSuffix(s, ":")
	digitCount := urlscan.Digits.SuffixLen(s)
	fileName, hasFileName := strings.CutSuffix(s[:len(s)-digitCount], ":")
	return hasColon && digitCount > 0 && hasFileName && urlscan.Letters.MatchesAt(fileName, len(fileName)-1)
}

// scanNameField records a field such as "name: DB_PASSWORD", whose value is the name of another value. It
// scans that value if it precedes the field, or is the content of the field's element or multipart part. It
// returns the end of a span that it adds for a multipart body, or else 0.
func (p *pairScanner) scanNameField(nameField pair) int {
	text := p.text
	start := nameField.separator + 1 + nameFieldPadding.PrefixLen(text[nameField.separator+1:])
	head := text[start:min(start+maxContextBytes, len(text))]
	namesContent := text[nameField.separator] == '=' && isNameField(nameField.name)
	nameField.name = head[:nameFieldChars.PrefixLen(head)]
	nameField.rules = p.search.findNameRules(nameField.name, false)
	if len(nameField.rules) > 0 || len(p.nameField.rules) == 0 || text[nameField.separator] == '>' {
		p.nameField = nameField
	}
	if len(nameField.rules) == 0 {
		return 0
	}
	if value := p.valueField; value.name != "" && p.areSiblings(value, nameField) {
		value.name, value.rules = nameField.name, nameField.rules
		p.scanValue(value)
	}
	p.valueField = pair{}

	if strings.HasSuffix(strings.TrimRight(text[:nameField.nameStart], " "), "form-data;") {
		return p.scanPartBody(nameField)
	}
	tagEnd := urlscan.IndexOrEnd(head, '>')
	if namesContent && tagEnd < len(head) && !strings.ContainsAny(head[:tagEnd], "</") {
		nameField.separator = start + tagEnd
		p.scanElementText(nameField) // The remaining attributes still need scanning.
	}
	return 0
}

// applyNameField returns the "value" field with the name and rules of the preceding name field, if they are siblings.
func (p *pairScanner) applyNameField(value pair) pair {
	nameField := p.nameField
	p.nameField, p.valueField = pair{}, value
	if nameField.name == "" || !p.areSiblings(nameField, value) {
		return value
	}
	if value.name == "string" { // In a property list, the next <key> names the next value.
		p.valueField = pair{}
	}
	value.name, value.rules = nameField.name, nameField.rules
	return value
}

// areSiblings reports whether two fields, in the order of the text, are in the same mapping, tag or parent element.
func (p *pairScanner) areSiblings(first, second pair) bool {
	if first.separator >= second.nameStart {
		return false
	}
	between := p.text[first.separator:second.nameStart]
	switch {
	case p.text[second.separator] == '>':
		return staysInScope(between, 1, "<", "</", "/>") // It starts inside the first element.
	case first.column >= 0 && second.column >= 0:
		return first.column == second.column && p.areInSameBlock(first, second)
	case second.column < 0 && lineBreaks.MatchesAny(between):
		return false
	}
	between = between[1+urlscan.Blanks.PrefixLen(between[1:]):]
	if quote, length := parseOpeningQuote(between); length > 0 { // Brackets in a string do not nest.
		between = between[length+valueSyntax{quote: quote}.measure(between[length:]):]
	}
	return staysInScope(between, 0, "{", "}") && staysInScope(between, 0, "(", ")") && !strings.Contains(between, "<")
}

// areInSameBlock reports whether no line between two YAML keys starts a document or is indented less than first.
func (p *pairScanner) areInSameBlock(first, second pair) bool {
	offset := findNextLine(p.text, first.separator)
	for ; offset <= second.nameStart; offset = findNextLine(p.text, offset) {
		indent, content := splitIndent(p.text[offset:])
		if !isBlankOrComment(content) && indent < first.column || strings.HasPrefix(content, "---") {
			return false
		}
	}
	return true
}

// staysInScope reports whether the nesting depth, which starts at depth, is never negative in s.
func staysInScope(s string, depth int, opening string, closings ...string) bool {
	for i := 0; i < len(s) && depth >= 0; i++ {
		if slices.ContainsFunc(closings, func(closing string) bool { return strings.HasPrefix(s[i:], closing) }) {
			depth--
		} else if strings.HasPrefix(s[i:], opening) {
			depth++
		}
	}
	return depth >= 0
}
