package parser

import (
	"strconv"
	"strings"

	"urlbot/internal/link/urlscan"
)

// An escapeEncoding is a [syntax.Encoding] that replaces individual characters with escape sequences.
type escapeEncoding struct {
	// decodeEscape returns the decoded text and the length of the escape sequence at the start of raw. The
	// length is 0 if there is none.
	decodeEscape func(raw string) (text string, length int)
	encode       func(text string) string
}

func (e *escapeEncoding) Encode(text string) string { return e.encode(text) }

func (e *escapeEncoding) Next(raw, _ string) (rawLen, textLen int) {
	text, length := e.decodeEscape(raw)
	if length == 0 {
		return 1, 1
	}
	return length, len(text)
}

func (e *escapeEncoding) decode(raw string) string {
	var decoded strings.Builder
	decoded.Grow(len(raw))
	for raw != "" {
		text, length := e.decodeEscape(raw)
		if length == 0 {
			text, length = raw[:1], 1
		}
		decoded.WriteString(text)
		raw = raw[length:]
	}
	return decoded.String()
}

// newEscapeDecoder returns a decodeEscape function for alternating escape sequences and decoded texts.
// Sequences are matched in order, ignoring case.
func newEscapeDecoder(pairs ...string) func(string) (string, int) {
	return func(raw string) (string, int) {
		for i := 0; i < len(pairs); i += 2 {
			if urlscan.HasPrefixFold(raw, pairs[i]) {
				return pairs[i+1], len(pairs[i])
			}
		}
		return "", 0
	}
}

// parseHex parses digitCount hexadecimal digits (at most 4) at s[offset].
func parseHex(s string, offset, digitCount int) (value rune, ok bool) {
	if len(s) < offset+digitCount || !urlscan.HexDigits.MatchesAll(s[offset:offset+digitCount]) {
		return 0, false
	}
	number, _ := strconv.ParseUint(s[offset:offset+digitCount], 16, 16)
	return rune(number), true
}

func identity(text string) string { return text }
