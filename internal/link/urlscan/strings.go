package urlscan

import "strings"

// lowerCaseBit is the bit in which the two cases of an ASCII letter differ. Every digit has it set.
const lowerCaseBit = 'a' - 'A'

// IndexOrEnd returns the offset of the first b in s, or len(s).
func IndexOrEnd(s string, b byte) int {
	if i := strings.IndexByte(s, b); i >= 0 {
		return i
	}
	return len(s)
}

// HasPrefixFold is a case-insensitive [strings.HasPrefix].
func HasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// NewWordSet returns the set of the whitespace-separated words in list.
func NewWordSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// EndsWithAny reports whether text ends with one of suffixes.
func EndsWithAny(text string, suffixes []string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(text, suffix) {
			return true
		}
	}
	return false
}
