package record

import (
	"strings"

	"urlbot/internal/link/urlscan"
)

// A yamlScanner tracks a YAML node, or a pair of fields called "name" and "value" in any notation.
type yamlScanner struct {
	isOpen         bool
	isScalar       bool // the previous line is a complete field, but an indented line would continue its value
	indent         int  // of the line that opened the node
	siblingsNeeded int  // the number of further lines that continue it at any indentation
	hasAnchor      bool // a later node of the document can refer to this one, under a secret's name
}

// maxPairDistance is the maximum number of sibling lines from a "name" field to its "value".
const maxPairDistance = 3

var (
	pairFieldNames  = urlscan.NewWordSet("name key value Name Key Value")
	blockIndicators = urlscan.Digits.With("|>+-")
)

func (s *yamlScanner) scan(l *line) (continues bool) {
	item, isItem := strings.CutPrefix(l.content, "- ")
	key, value, isField := cutField(item)
	isNested := l.content == "" || l.indent > s.indent || l.indent == s.indent && (isItem || l.content[0] == '#')
	continues = s.isOpen && (isNested || isField && (s.siblingsNeeded > 0 || s.hasAnchor)) ||
		s.isScalar && l.indent > s.indent
	s.hasAnchor = continues && s.hasAnchor || strings.HasPrefix(value, "&") || isItem && strings.HasPrefix(item, "&")
	if continues && isNested {
		return true
	}
	s.siblingsNeeded = max(s.siblingsNeeded-1, 0)
	if !continues {
		s.siblingsNeeded = 0
	}
	if isField && pairFieldNames[key] {
		s.siblingsNeeded = maxPairDistance
	}
	isOption := isItem && strings.HasPrefix(strings.TrimLeft(item, `"'`), "-") // as in "- --password"
	startsNode := isField && (isItem || startsNestedValue(value)) || isOption
	s.isScalar = isField && l.content[0] != '<'
	s.isOpen, s.indent = startsNode || s.siblingsNeeded > 0 || s.hasAnchor, l.indent
	return continues
}

// cutField splits `key: value`, `"key": value`, `key = value` or `<key>value`.
func cutField(text string) (key, value string, isField bool) {
	isTag := strings.HasPrefix(text, "<")
	text = strings.TrimLeft(text, `<"'`)
	key = text[:urlscan.NameChars.PrefixLen(text)]
	rest := strings.TrimLeft(text[len(key):], `"'`)
	switch {
	case key == "":
		return "", "", false
	case isTag:
		return key, text, strings.HasPrefix(rest, ">")
	case rest == ":" || strings.HasPrefix(rest, ": "):
		return key, strings.TrimSpace(rest[1:]), true
	}
	return key, rest, strings.HasPrefix(strings.TrimLeft(rest, " "), "= ")
}

// startsNestedValue reports whether the value after a key leaves the node's content to later lines.
func startsNestedValue(value string) bool {
	value, _, _ = strings.Cut(" "+value, " #")
	for token := range strings.FieldsSeq(value) {
		isProperty := token[0] == '&' || token[0] == '!' // an anchor or a tag
		isBlockScalar := (token[0] == '|' || token[0] == '>') && blockIndicators.MatchesAll(token)
		if !isProperty && !isBlockScalar && token != "[" && token != "{" {
			return false
		}
	}
	return true
}
