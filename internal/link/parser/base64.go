package parser

import (
	"encoding/base64"
	"strings"
	"unicode"
	"unicode/utf8"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

func parseBase64(p *parser, n *syntax.Node) bool {
	text, ok := decodeBase64Text(n.Value)
	if ok {
		p.addChild(syntax.NodeSpec{
			Kind: syntax.Layer, Nested: true, Raw: n.Value, Encoding: detectBase64Encoding(n.Value), Value: text,
		})
	}
	return ok
}

var base64URLChars = urlscan.Alnum.With("-_")

func findBase64(p *parser, text string, offset, nextLink int) int {
	remaining := text[offset:nextLink]
	if len(remaining) < minBase64Len || base64URLChars.MatchesAt(text, offset-1) ||
		!urlscan.Base64Chars.MatchesAll(remaining[:minBase64Len]) || !mayDecodeToText(remaining) {
		return 0
	}
	for _, alphabet := range []*urlscan.ByteSet{&urlscan.Base64Chars, &base64URLChars} {
		token := remaining[:alphabet.PrefixLen(remaining)]
		if !p.consumeBudget(len(token)) {
			return 0
		}
		if _, ok := decodeBase64Text(token); ok {
			return offset + len(token)
		}
	}
	return 0
}

// addBase64Substrings adds a child for each base64 substring of text, which contains no other format.
func (p *parser) addBase64Substrings(text string) {
	for offset := 0; offset+minBase64Len <= len(text) && p.truncatedAt < 0; {
		end := findBase64(p, text, offset, len(text))
		if end > 0 {
			p.addChild(syntax.NodeSpec{
				Kind: syntax.Group, Format: EmbeddedBase64, Start: offset, Raw: text[offset:end],
			})
		}
		offset = max(end, offset+base64URLChars.PrefixLen(text[offset:])+1)
	}
}

// base64Encoding re-encodes a value with its original alphabet and padding.
type base64Encoding struct {
	*base64.Encoding
	syntax.Atomic
}

func detectBase64Encoding(raw string) syntax.Encoding {
	switch {
	case strings.HasSuffix(raw, "=") && strings.ContainsAny(raw, "-_"):
		return base64Encoding{Encoding: base64.URLEncoding}
	case strings.HasSuffix(raw, "=") || strings.ContainsAny(raw, "+/ "):
		return base64Encoding{Encoding: base64.StdEncoding}
	}
	return base64Encoding{Encoding: base64.RawURLEncoding}
}

func (e base64Encoding) Encode(text string) string { return e.EncodeToString([]byte(text)) }

// convertToURLAlphabet converts base64 to the URL-safe alphabet in place. A space is treated as a "+" that
// form decoding replaced.
func convertToURLAlphabet(text []byte) []byte {
	for i, b := range text {
		switch b {
		case '+', ' ':
			text[i] = '-'
		case '/':
			text[i] = '_'
		}
	}
	return text
}

// decodeBase64 decodes s in either alphabet. It accepts missing padding, line breaks and truncated input.
func decodeBase64(s string) ([]byte, bool) {
	s = strings.TrimRight(urlscan.StripTabsAndNewlines(s), "=")
	if len(s)%4 == 1 {
		s = s[:len(s)-1] // Six bits cannot form a byte.
	}
	data, err := base64.RawURLEncoding.AppendDecode(nil, convertToURLAlphabet([]byte(s)))
	return data, err == nil
}

// decodeBase64Text decodes s, and reports whether it is base64 of printable UTF-8 text.
func decodeBase64Text(s string) (string, bool) {
	if len(s) < minBase64Len || !mayDecodeToText(s) {
		return "", false
	}
	data, ok := decodeBase64(s)
	text := string(data)
	// Short words often decode to valid UTF-8 by chance: reject one that is all lower case, or that is
	// unpadded and decodes to non-ASCII text.
	isCoincidence := len(s) < 2*minBase64Len &&
		(!urlscan.UpperLetters.MatchesAny(s[1:]) ||
			utf8.RuneCountInString(text) < len(text) && !strings.HasSuffix(s, "="))
	return text, ok && !isCoincidence && isText(text)
}

func isControl(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\r' && r != '\t' }

func isText(s string) bool { return utf8.ValidString(s) && !strings.ContainsFunc(s, isControl) }

// mayDecodeToText checks the first six decoded bytes of s, which rejects most IDs and words without
// allocating.
func mayDecodeToText(s string) bool {
	var prefix [8]byte
	var data [6]byte
	copy(prefix[:], s)
	if _, err := base64.RawURLEncoding.Decode(data[:], convertToURLAlphabet(prefix[:])); err != nil {
		return false
	}
	for remaining := data[:]; utf8.FullRune(remaining); {
		r, length := utf8.DecodeRune(remaining)
		if r == utf8.RuneError || isControl(r) {
			return false
		}
		remaining = remaining[length:]
	}
	return true
}
