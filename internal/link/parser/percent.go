package parser

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"urlbot/codec"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

var structuralChars = urlscan.NewByteSet(`=?"{`)

// parsePercent removes a second layer of percent-encoding. It skips URLs, paths, queries and JSON, whose
// escapes belong to their own components.
func parsePercent(p *parser, n *syntax.Node) bool {
	s := n.Value
	if !IsPercentEncoding(n.Encoding) || !urlscan.IsEncoded(s, p.Charset) || s[0] == '/' ||
		structuralChars.MatchesAny(s) || urlscan.IsLink(s) || strings.Contains(s, "://") {
		return false
	}
	return parseEncodedWord(p, n)
}

func parseEncodedWord(p *parser, n *syntax.Node) bool {
	p.addChild(p.getPercentEncoding(false).newSpec(syntax.Layer, n.Value, 0))
	return true
}

// findEncodedWord matches a word that contains a percent-escape. In "name=value" it matches only the value,
// because the literal "=" shows that the name was not encoded with it.
func findEncodedWord(_ *parser, text string, offset, nextLink int) int {
	if offset == nextLink {
		return 0
	}
	start := offset
	if offset > 0 && text[offset-1] == '=' {
		start -= len("=") + urlscan.NameChars.SuffixLen(text[:offset-1])
	}
	if start > 0 && !urlscan.Whitespace[text[start-1]] {
		return 0
	}
	word := text[offset:nextLink]
	word = word[:urlscan.Whitespace.Index(word)]
	if start == offset && strings.HasPrefix(word[urlscan.NameChars.PrefixLen(word):], "=") {
		return 0
	}
	if codec.IndexEscape(word) < 0 && len(urlscan.Decode(word, nil)) >= len(word) {
		return 0 // The length comparison detects "%uXXXX", which IndexEscape does not.
	}
	if hasOnlyExtendedEscapes(word) {
		return 0
	}
	return offset + len(word)
}

// percentEncoding implements [syntax.Encoding] for percent-encoding.
type percentEncoding struct {
	plusIsSpace bool
	charset     encoding.Encoding
}

var unescapedChars = urlscan.Alnum.With("-._~")

var pathEncoding, formEncoding = &percentEncoding{}, &percentEncoding{plusIsSpace: true}

// IsPercentEncoding reports whether e is percent-encoding.
func IsPercentEncoding(e syntax.Encoding) bool {
	_, ok := e.(*percentEncoding)
	return ok
}

// PlusIsSpace reports whether e decodes "+" as a space.
func PlusIsSpace(e syntax.Encoding) bool {
	form, ok := e.(*percentEncoding)
	return ok && form.plusIsSpace
}

func (p *parser) getPercentEncoding(plusIsSpace bool) *percentEncoding {
	switch {
	case p.Charset != nil:
		return &percentEncoding{plusIsSpace, p.Charset}
	case plusIsSpace:
		return formEncoding
	}
	return pathEncoding
}

func (e *percentEncoding) decode(raw string) string {
	if e.charset == nil && unescapedChars.PrefixLen(raw) == len(raw) { // Fast path: no escapes.
		return raw
	}
	options := codec.DecodeOptions{Plus: e.plusIsSpace, Charset: e.charset, Report: urlscan.DiscardWarning}
	text, _ := codec.Decode(raw, options)
	return text
}

func (e *percentEncoding) newSpec(kind syntax.Kind, raw string, start int) syntax.NodeSpec {
	return syntax.NodeSpec{Kind: kind, Raw: raw, Start: start, Encoding: e, Value: e.decode(raw)}
}

func (e *percentEncoding) Encode(text string) string {
	if e.charset != nil {
		// Like browsers, encode a character that the charset lacks as an HTML numeric reference.
		text, _ = encoding.HTMLEscapeUnsupported(e.charset.NewEncoder()).String(text)
	}
	return codec.Encode(text, codec.Component)
}

// Next treats one UTF-8 character as a unit. In other charsets the unit is a run of non-ASCII characters,
// because their boundaries are unknown without decoding.
func (e *percentEncoding) Next(raw, _ string) (rawLen, textLen int) {
	first, length := decodeFirstByte(raw)
	if first < utf8.RuneSelf {
		return length, 1
	}
	for rawLen = length; rawLen < len(raw); rawLen += length {
		var b byte
		b, length = decodeFirstByte(raw[rawLen:])
		mayBeSecondByte := e.charset != nil && (b >= '@' || urlscan.Digits[b])
		startsCharacter := b < utf8.RuneSelf || e.charset == nil && utf8.RuneStart(b)
		if startsCharacter && !mayBeSecondByte {
			break
		}
	}
	return rawLen, len(e.decode(raw[:rawLen]))
}

// decodeFirstByte returns the first decoded byte of raw and its encoded length. For "%uXXXX" it returns
// utf8.RuneSelf, as a non-ASCII marker.
func decodeFirstByte(raw string) (b byte, length int) {
	if raw[0] != '%' {
		return raw[0], 1
	}
	if value, ok := parseHex(raw, 1, 2); ok {
		return byte(value), len("%XX")
	}
	if _, ok := parseHex(raw, 2, 4); ok && urlscan.HasPrefixFold(raw, "%u") {
		return utf8.RuneSelf, len("%uXXXX")
	}
	return '%', 1
}

// isASCIICompatible reports whether charset decodes ASCII bytes unchanged. UTF-16 and ISO-2022-JP do not.
func isASCIICompatible(charset encoding.Encoding) bool {
	const sample = "a=b\x1b(J~"
	return charset == nil || urlscan.Decode(sample, charset) == sample
}
