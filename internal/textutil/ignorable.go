package textutil

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsTag reports whether r is in the Tags block, whose characters are invisible copies of ASCII.
func IsTag(r rune) bool { return r >= '\U000E0000' && r <= '\U000E007F' }

// isIgnorable approximates the Unicode property Default_Ignorable_Code_Point (UAX #44).
func isIgnorable(r rune) bool {
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

// isSpecialSpace reports whether r is a space character other than U+0020.
func isSpecialSpace(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r) }

// isMisplaced reports whether r has no glyph, and no function between previous and next. Emoji and many scripts
// require joiners, variation selectors and tags, and typography requires a no-break space next to punctuation.
func isMisplaced(previous, r, next rune) bool {
	const flagBase, ideographicSpace = '🏴', '\u3000'
	switch {
	case r < utf8.RuneSelf || r == ideographicSpace:
		return false
	case isSpecialSpace(r):
		return (unicode.IsLetter(previous) || unicode.IsDigit(previous)) && unicode.IsLetter(next)
	case !isIgnorable(r):
		return false
	case IsTag(r):
		return previous != flagBase && !IsTag(previous)
	case unicode.Is(unicode.Variation_Selector, r) && isIgnorable(previous):
		return true
	}
	return previous < utf8.RuneSelf && (next < utf8.RuneSelf || isIgnorable(next))
}

// FindInvisible yields the byte offset and value of each character in s that a reader cannot see: those that
// [Sanitize] replaces, and those that are harmless to display but have no function at their position.
func FindInvisible(s string) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		previous := ' '
		for offset, r := range s {
			if r >= ' ' && r <= '~' || r >= 'À' && r <= 'ÿ' { // Fast path: ASCII and Latin-1 letters.
				previous = r
				continue
			}
			next := ' '
			if _, size := utf8.DecodeRuneInString(s[offset:]); offset+size < len(s) {
				next, _ = utf8.DecodeRuneInString(s[offset+size:])
			}
			if isInvisible(r) && (r != '\r' || next != '\n') || isMisplaced(previous, r, next) {
				if !yield(offset, r) {
					return
				}
				r = ' ' // It is not a base for the next character.
			}
			previous = r
		}
	}
}

// MarkInvisible returns s for a table cell, in which different values must not look identical. It replaces each
// leading or trailing space with "␣", and other spaces and invisible characters with their markers.
func MarkInvisible(s string) string {
	if countPrintablePrefix(s) == len(s) && len(strings.TrimSpace(s)) == len(s) {
		return s
	}
	contentStart := len(s) - len(strings.TrimLeftFunc(s, unicode.IsSpace))
	contentEnd := len(strings.TrimRightFunc(s, unicode.IsSpace))
	isInvisibleAt := map[int]bool{}
	for offset := range FindInvisible(s) {
		isInvisibleAt[offset] = true
	}
	hasSpaceToMark := contentStart > 0 || contentEnd < len(s) || strings.ContainsFunc(s, isSpecialSpace)
	if !hasSpaceToMark && len(isInvisibleAt) == 0 && utf8.ValidString(s) {
		return s
	}
	var marked strings.Builder
	for offset, r := range s {
		isSurrounding := offset < contentStart || offset >= contentEnd
		switch {
		case r == ' ' && isSurrounding:
			marked.WriteString("␣")
		case isSpecialSpace(r) && (isSurrounding || r != '\u3000') || isInvisibleAt[offset]:
			marked.WriteString(FormatMarker(r))
		default:
			marked.WriteRune(r)
		}
	}
	return marked.String()
}
