package urlscan

import (
	"strings"

	"golang.org/x/text/encoding"

	"urlbot/codec"
)

// Decode removes one layer of percent-encoding from s, and leaves "+" unchanged. A nil charset means UTF-8.
func Decode(s string, charset encoding.Encoding) string {
	s, _ = codec.Decode(s, codec.DecodeOptions{Charset: charset, Report: DiscardWarning})
	return s
}

// DecodeLink is like [Decode], but preserves escapes that are not valid UTF-8, because replacing them with
// U+FFFD would change the URL.
func DecodeLink(s string) string {
	text, warnings := codec.Decode(s, codec.DecodeOptions{})
	if warnings == nil {
		return text
	}
	var link strings.Builder
	offset := 0
	for _, warning := range warnings {
		if warning.Code == codec.InvalidUTF8 {
			link.WriteString(Decode(s[offset:warning.Start], nil))
			link.WriteString(s[warning.Start:warning.End])
			offset = warning.End
		}
	}
	link.WriteString(Decode(s[offset:], nil))
	return link.String()
}

// DiscardWarning is a [codec.DecodeOptions] Report function that does nothing. It is for decoding
// substrings, whose warnings are reported when the entire input is decoded.
func DiscardWarning(codec.Warning) {}

// IsEncoded reports whether text contains an escape that decodes without error in charset; "50%de" has
// none. It is the single definition of "still encoded".
func IsEncoded(text string, charset encoding.Encoding) bool {
	first := strings.IndexByte(text, '%')
	if first < 0 {
		return false
	}
	firstEscape := text[first:min(first+len("%XX"), len(text))]
	if charset == nil && codec.IndexEscape(firstEscape) == 0 && firstEscape[1] < '8' {
		return true // An escaped ASCII byte is valid in any context.
	}
	validEscapeCount := strings.Count(text, "%")
	codec.Decode(text, codec.DecodeOptions{Charset: charset, Report: func(w codec.Warning) {
		if w.Code != codec.PercentU {
			validEscapeCount -= strings.Count(text[w.Start:w.End], "%")
		}
	}})
	return validEscapeCount > 0
}
