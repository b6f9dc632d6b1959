package parser

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

func parseJSON(p *parser, n *syntax.Node) bool {
	text := n.Value
	offset := urlscan.Whitespace.PrefixLen(text)
	isValidated := n.Format() == JSON // Validated as part of the parent.
	if !isValidated && (!hasJSONPrefix(text[offset:]) || !json.Valid([]byte(text))) {
		return false
	}
	isObject := text[offset] == '{'
	for index := 0; ; index++ {
		offset += 1 + urlscan.Whitespace.PrefixLen(text[offset+1:]) // past "{", "[" or ","
		if text[offset] == '}' || text[offset] == ']' {
			return true
		}
		pairStart, name := offset, strconv.Itoa(index)
		if isObject {
			key := parseJSONValue(text, offset)
			name, offset = key.Value, key.PairEnd+strings.IndexByte(text[key.PairEnd:], ':')+1
			offset += urlscan.Whitespace.PrefixLen(text[offset:])
			if mayContainData(name) || name != key.Raw {
				key.Kind = syntax.Name
				p.addChild(key)
			}
		}
		field := parseJSONValue(text, offset)
		field.Name, field.PairStart = name, pairStart
		if field.Value != field.Raw && !n.Nested && strings.Contains(field.Value, "://") {
			p.builder.RecordRemovedEncoding(Escaped)
		}
		offset = field.PairEnd + urlscan.Whitespace.PrefixLen(text[field.PairEnd:])
		if !p.addChild(field) || text[offset] != ',' {
			return true
		}
	}
}

// hasJSONPrefix reports whether s starts like a non-empty JSON object or array. It rejects "{}", "[1]" and
// most brackets in prose.
func hasJSONPrefix(s string) bool {
	if len(s) < len("[1,2]") || s[0] != '{' && s[0] != '[' {
		return false
	}
	next := 1 + urlscan.Whitespace.PrefixLen(s[1:])
	return next < len(s) && (s[next] == '"' ||
		s[0] == '[' && (s[next] == '{' || s[next] == '[' || urlscan.Digits[s[next]]))
}

func findJSON(p *parser, text string, offset, _ int) int {
	suffix := text[offset:]
	if !hasJSONPrefix(suffix) || urlscan.Digits.MatchesAt(suffix, 1+urlscan.Whitespace.PrefixLen(suffix[1:])) {
		return 0 // An array of numbers such as "[1,2]" is usually prose.
	}
	length := jsonCollectionLen(suffix)
	if !p.consumeBudget(length) || !json.Valid([]byte(suffix[:length])) {
		return 0
	}
	return offset + length
}

var jsonLiteralTerminators = urlscan.Whitespace.With(",]}")

// parseJSONValue returns the value that starts at text[offset], where text is valid JSON. It is needed
// because encoding/json does not report the offsets of values.
func parseJSONValue(text string, offset int) syntax.NodeSpec {
	spec, suffix := syntax.NodeSpec{Kind: syntax.Field, Start: offset, PairStart: offset}, text[offset:]
	switch suffix[0] {
	case '"':
		length := jsonStringLen(suffix)
		spec.Start, spec.Raw, spec.PairEnd = offset+1, suffix[1:length-1], offset+length
		spec.Encoding, spec.Value = jsonStringEncoding{}, spec.Raw
		if strings.Contains(spec.Raw, `\`) {
			var value string
			_ = json.Unmarshal([]byte(suffix[:length]), &value) // The text was validated.
			spec.Value = value
		}
		return spec
	case '{', '[':
		spec.Raw, spec.Format = suffix[:jsonCollectionLen(suffix)], JSON
	default:
		spec.Raw, spec.Format, spec.Encoding = suffix[:jsonLiteralTerminators.Index(suffix)], Plain, syntax.Literal
	}
	spec.Value, spec.PairEnd = spec.Raw, offset+len(spec.Raw)
	return spec
}

// jsonStringLen returns the length of the JSON string at the start of s, including its quotes.
func jsonStringLen(s string) int {
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(s)
}

// jsonCollectionLen returns the length of the JSON object or array at the start of s.
func jsonCollectionLen(s string) int {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '"':
			i += jsonStringLen(s[i:]) - 1
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if depth == 0 {
			return i + 1
		}
	}
	return len(s)
}

// jsonStringEncoding is the encoding of a JSON string's content, without the quotes.
type jsonStringEncoding struct{}

func (jsonStringEncoding) Encode(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // Encoding a string cannot fail.
	return quoted.String()[1 : quoted.Len()-len("\"\n")]
}

func (jsonStringEncoding) Next(raw, text string) (rawLen, textLen int) {
	r, textLen := utf8.DecodeRuneInString(text)
	switch {
	case raw[0] != '\\':
		_, rawLen = utf8.DecodeRuneInString(raw)
	case !strings.HasPrefix(raw, `\u`):
		rawLen = len(`\n`)
	default:
		rawLen = utf16.RuneLen(r) * len(`\uXXXX`)
	}
	return rawLen, textLen
}
