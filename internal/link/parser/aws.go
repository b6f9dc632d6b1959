package parser

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"urlbot/codec"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// awsConsoleHosts lists the host patterns of the AWS console.
var awsConsoleHosts = []string{
	"console.aws.amazon.com", "*.console.aws.amazon.com",
	"console.amazonaws-us-gov.com", "*.console.amazonaws-us-gov.com",
}

// awsDollarEncoding is percent-encoding with "$" in place of "%".
var awsDollarEncoding = &escapeEncoding{
	decodeEscape: func(raw string) (string, int) {
		if b, ok := parseHex(raw, 1, 2); ok && raw[0] == '$' {
			return string([]byte{byte(b)}), len("$XX")
		}
		return "", 0
	},
	encode: func(text string) string { return strings.ReplaceAll(codec.Encode(text, codec.Component), "%", "$") },
}

// addAWSFragment adds the decoded fragment as the child of n, if n is the fragment of an AWS console URL
// and contains "$". It reports whether that was the case.
func (p *parser) addAWSFragment(n *syntax.Node) bool {
	link := n.Parent.Link
	if link == nil || !strings.Contains(n.Value, "$") || !urlscan.MatchHost(awsConsoleHosts, link.Hostname) {
		return false
	}
	p.builder.RecordRemovedEncoding(AWSFragment)
	p.addChild(syntax.NodeSpec{
		Kind: syntax.Fragment, Format: Fragment,
		Raw: n.Value, Encoding: awsDollarEncoding, Value: awsDollarEncoding.decode(n.Value),
	})
	return true
}

func findJSURL(p *parser, text string, offset, _ int) int {
	if !strings.HasPrefix(text[offset:], "~(") {
		return 0
	}
	length := jsurlValueLen(text[offset:])
	if !p.consumeBudget(length) || text[offset+length-1] != ')' {
		return 0
	}
	return offset + length
}

var jsurlTerminators = urlscan.NewByteSet("~)")

// jsurlValueLen returns the length of the JSURL value at the start of s, including its leading "~".
// Brackets and "~" are always escaped in strings, so strings need no special handling.
func jsurlValueLen(s string) int {
	if !strings.HasPrefix(s, "~(") {
		return 1 + jsurlTerminators.Index(s[1:])
	}
	depth := 0
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			return i + 1
		}
	}
	return len(s)
}

func parseJSURL(p *parser, n *syntax.Node) bool {
	text := n.Value
	if !strings.HasPrefix(text, "~(") || !strings.HasSuffix(text, ")") || jsurlValueLen(text) != len(text) {
		return false
	}
	isList, end := text[2] == '~', len(text)-1
	for offset, index := len("~("), 0; offset < end && p.truncatedAt < 0; index++ {
		pairStart, name := offset, strconv.Itoa(index)
		if !isList {
			pairStart += min(index, 1) // A "~" precedes every name except the first.
			offset = pairStart + jsurlTerminators.Index(text[pairStart:])
			name = jsurlEncoding.decode(text[pairStart:offset])
		}
		if text[offset] != '~' {
			break
		}
		field := parseJSURLValue(text[offset:offset+jsurlValueLen(text[offset:end])], offset)
		field.Name, field.PairStart = name, pairStart
		if field.Raw != "" || field.Encoding != nil {
			p.addChild(field)
		}
		offset = field.PairEnd
	}
	return true
}

func parseJSURLValue(raw string, start int) syntax.NodeSpec {
	spec := syntax.NodeSpec{Kind: syntax.Field, Start: start, Raw: raw, PairEnd: start + len(raw)}
	switch {
	case strings.HasPrefix(raw, "~'"):
		spec.Start, spec.Raw = start+2, raw[2:]
		spec.Encoding, spec.Value = jsurlEncoding, jsurlEncoding.decode(spec.Raw)
	case !strings.HasPrefix(raw, "~("):
		spec.Start, spec.Raw = start+1, raw[1:]
	}
	return spec
}

var (
	jsurlEncoding       = &escapeEncoding{decodeJSURLEscape, encodeJSURLString}
	jsurlUnescapedChars = urlscan.Alnum.With("_-.")
)

// decodeJSURLEscape decodes "*XX", "**XXXX" (for characters above U+00FF) or "!" (for "$") at the start of
// raw.
func decodeJSURLEscape(raw string) (text string, length int) {
	if r, ok := parseHex(raw, 2, 4); ok && strings.HasPrefix(raw, "**") {
		return string(r), len("**XXXX")
	}
	if r, ok := parseHex(raw, 1, 2); ok && raw[0] == '*' {
		return string(r), len("*XX")
	}
	if raw[0] == '!' {
		return "$", 1
	}
	return "", 0
}

func encodeJSURLString(text string) string {
	var raw []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		switch {
		case unit > 0xFF:
			raw = fmt.Appendf(raw, "**%04x", unit)
		case jsurlUnescapedChars[unit]:
			raw = append(raw, byte(unit))
		default:
			raw = fmt.Appendf(raw, "*%02x", unit)
		}
	}
	return string(raw)
}
