// Package textutil prepares text for display: sanitization, truncation and edit distance.
package textutil

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isInvisible reports whether r is a control, bidirectional or zero-width character that must be
// replaced by a marker. ZWJ and ZWNJ are excluded, because some scripts and emoji require them.
func isInvisible(r rune) bool {
	switch r {
	case '\n', '\t':
		return false
	case '\u00AD', '\u200B', '\u2028', '\u2029', '\u2060', '\uFEFF':
		return true
	}
	return unicode.IsControl(r) || r >= '\u061C' && unicode.Is(unicode.Bidi_Control, r)
}

// IndexInvisible returns the byte offset and value of the first invisible character in s, or -1, 0. A
// CR counts unless an LF follows it, because a bare CR overwrites the line in a terminal.
func IndexInvisible(s string) (int, rune) {
	for i := countPrintablePrefix(s); i < len(s); i += countPrintablePrefix(s[i:]) {
		r, size := utf8.DecodeRuneInString(s[i:])
		if isInvisible(r) && !strings.HasPrefix(s[i:], "\r\n") {
			return i, r
		}
		i += size
	}
	return -1, 0
}

// countPrintablePrefix returns the length of the longest prefix of s that is printable ASCII.
func countPrintablePrefix(s string) int {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return i
		}
	}
	return len(s)
}

// FormatMarker returns the visible replacement for an invisible character, such as "⟨U+202E⟩".
func FormatMarker(r rune) string { return fmt.Sprintf("⟨%U⟩", r) }

// Sanitize replaces each invisible character in s with its marker, and invalid UTF-8 with U+FFFD. The
// result cannot reorder text or send control sequences to a terminal.
func Sanitize(s string) string {
	var out strings.Builder
	for i, r := IndexInvisible(s); i >= 0; i, r = IndexInvisible(s) {
		out.WriteString(s[:i] + FormatMarker(r))
		s = s[i+utf8.RuneLen(r):]
	}
	if out.Len() == 0 && utf8.ValidString(s) {
		return s
	}
	return strings.ToValidUTF8(out.String()+s, "\uFFFD")
}

var whitespaceReplacer = strings.NewReplacer("\r\n", "↵", "\n", "↵", "\t", "⇥")

// SanitizeLine is like [Sanitize], but also replaces line breaks with "↵" and tabs with "⇥".
func SanitizeLine(s string) string {
	if countPrintablePrefix(s) == len(s) {
		return s
	}
	s = Sanitize(s)
	if !strings.ContainsAny(s, "\n\t") {
		return s
	}
	return whitespaceReplacer.Replace(s)
}
