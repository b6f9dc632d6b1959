package urlscan

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"urlbot/codec"
)

// maxNameLayers limits the layers of percent-encoding that are removed from a parameter name.
const maxNameLayers = 16

var normalizedNameChars = Digits.With("abcdefghijklmnopqrstuvwxyz")

// DecodeName removes up to 16 layers of percent-encoding from a parameter name.
func DecodeName(name string) string {
	for range maxNameLayers {
		if codec.IndexEscape(name) < 0 {
			break
		}
		name = Decode(name, nil)
	}
	return name
}

// NormalizeName returns a parameter name in the form that rules compare: decoded, in lower case,
// and without ASCII characters other than letters and digits.
func NormalizeName(name string) string {
	if normalizedNameChars.PrefixLen(name) == len(name) {
		return name
	}
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf && !Alnum[r] {
			return -1
		}
		return unicode.ToLower(r)
	}, DecodeName(name))
}

// MatchesName reports whether NormalizeName(name) equals normalized, which must not be empty.
// It does not allocate if the leading letters and digits differ, which is the common case.
func MatchesName(name, normalized string) bool {
	// Normalization changes only the case of the leading letters and digits.
	for i := 0; i < len(name) && Alnum[name[i]]; i++ {
		if i == len(normalized) || name[i]|lowerCaseBit != normalized[i] {
			return false
		}
	}
	return NormalizeName(name) == normalized
}
