package parser

import (
	"strings"
	"unicode/utf16"

	"urlbot/internal/link/urlscan"
)

var (
	sourceEscapes = &escapeEncoding{decodeSourceEscape, identity}
	backslashes   = urlscan.NewByteSet(`\`)
)

// decodeSourceEscape decodes "\/", "\xXX" or "\uXXXX" at the start of raw. It accepts up to four
// backslashes, because logs can contain JSON nested in JSON strings.
func decodeSourceEscape(raw string) (text string, length int) {
	length = backslashes.PrefixLen(raw[:min(len(raw), 4)])
	escape := raw[length:]
	if length == 0 || escape == "" {
		return "", 0
	}
	if escape[0] == '/' {
		return "/", length + 1
	}
	if r, ok := parseHex(escape, 1, 2); ok && escape[0] == 'x' {
		return string(r), length + len("xXX")
	}
	r, ok := parseHex(escape, 1, 4)
	if !ok || escape[0] != 'u' {
		return "", 0
	}
	escapeLen := length + len("uXXXX")
	if low, ok := parseHex(raw[escapeLen:], length+1, 4); ok && utf16.IsSurrogate(r) {
		return string(utf16.DecodeRune(r, low)), 2 * escapeLen
	}
	return string(r), escapeLen
}

func hasSourceEscapes(link string) bool {
	return strings.Contains(link, `\`) && sourceEscapes.decode(link) != link
}
