package urlscan

import (
	"iter"
	"strings"

	"golang.org/x/text/encoding"
)

// An ExtendedValue is a header parameter that names its own charset and language (RFC 8187), as in
// "filename*=iso-8859-1'pt'Relat%F3rio.pdf".
type ExtendedValue struct {
	Name       string            // including the "*"
	Start, End int               // the byte range of the percent-encoded text after the language
	Charset    encoding.Encoding // nil for UTF-8
}

var (
	languageTagChars         = Alnum.With("-_")
	extendedValueTerminators = Whitespace.With(";,\"&#<>\\`")
)

// ParseExtendedValue parses the parameter at the start of s. It returns false if there is none, or if its
// charset is unknown.
func ParseExtendedValue(s string) (value ExtendedValue, ok bool) {
	nameLen := Letters.PrefixLen(s)
	remaining, hasName := strings.CutPrefix(s[nameLen:], "*=")
	if !hasName {
		return value, false
	}
	label := remaining[:languageTagChars.PrefixLen(remaining)]
	remaining, hasLabel := strings.CutPrefix(remaining[len(label):], "'")
	if !hasLabel {
		return value, false
	}
	remaining, hasLanguage := strings.CutPrefix(remaining[languageTagChars.PrefixLen(remaining):], "'")
	charset, isKnown := lookupCharset(label)
	if !hasLanguage || !isKnown {
		return value, false
	}
	start := len(s) - len(remaining)
	return ExtendedValue{s[:nameLen+len("*")], start, start + extendedValueTerminators.Index(remaining), charset}, true
}

// ExtendedValues yields each extended value in text.
func ExtendedValues(text string) iter.Seq[ExtendedValue] {
	return func(yield func(ExtendedValue) bool) {
		for offset := 0; ; {
			index := strings.Index(text[offset:], "*=")
			if index < 0 {
				return
			}
			nameStart := offset + index - Letters.SuffixLen(text[offset:offset+index])
			offset += index + len("*=")
			if value, ok := ParseExtendedValue(text[nameStart:]); ok {
				value.Start, value.End = nameStart+value.Start, nameStart+value.End
				offset = value.End
				if !yield(value) {
					return
				}
			}
		}
	}
}
