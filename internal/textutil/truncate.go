package textutil

import (
	"unicode/utf16"
	"unicode/utf8"
)

// Ellipsis replaces the text that truncation omits.
const Ellipsis = "…"

// TruncateBytes returns at most maxBytes of text, ending at a rune boundary, and the number of
// bytes omitted. It adds no ellipsis.
func TruncateBytes(text string, maxBytes int) (prefix string, omittedBytes int) {
	if len(text) <= maxBytes {
		return text, 0
	}
	end := maxBytes
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end], len(text) - end
}

// Truncate returns the first maxRunes runes of text, followed by [Ellipsis] if any are omitted.
func Truncate(text string, maxRunes int) string {
	if len(text) <= maxRunes {
		return text
	}
	return TruncateFunc(text, maxRunes, func(rune) bool { return true })
}

// TruncateFunc is like [Truncate], but also truncates at the first rune for which isAllowed is false.
func TruncateFunc(text string, maxRunes int, isAllowed func(rune) bool) string {
	runeCount := 0
	for offset, r := range text {
		if runeCount == maxRunes || !isAllowed(r) {
			return text[:offset] + Ellipsis
		}
		runeCount++
	}
	return text
}

// TruncateMiddle returns text if it has at most maxRunes runes. Otherwise it returns the first and
// the last maxRunes/2 runes with [Ellipsis] between them, which preserves the end of a host or path.
func TruncateMiddle(text string, maxRunes int) string {
	if utf8.RuneCountInString(text) <= maxRunes {
		return text
	}
	return Truncate(text, maxRunes/2) + text[skipRunesBackward(text, maxRunes/2):]
}

// TruncateUTF16 limits text to maxUnits UTF-16 code units, including the [Ellipsis] that it appends
// if it truncates. Slack measures its length limits in these units.
func TruncateUTF16(text string, maxUnits int) string {
	end, unitCount := 0, 0
	for offset, r := range text {
		if unitCount < maxUnits {
			end = offset
		}
		unitCount += utf16.RuneLen(r)
		if unitCount > maxUnits {
			return text[:end] + Ellipsis
		}
	}
	return text
}

// Excerpt returns text[start:end] with up to contextRunes runes of context on each side, and
// [Ellipsis] on each side where more text is omitted.
func Excerpt(text string, start, end, contextRunes int) string {
	contextStart := skipRunesBackward(text[:start], contextRunes)
	excerpt := text[contextStart:end] + Truncate(text[end:], contextRunes)
	if contextStart > 0 {
		return Ellipsis + excerpt
	}
	return excerpt
}

// skipRunesBackward returns the byte offset of the last runeCount runes of text, or 0 if it has fewer.
func skipRunesBackward(text string, runeCount int) int {
	offset := len(text)
	for range runeCount {
		_, size := utf8.DecodeLastRuneInString(text[:offset])
		offset -= size
	}
	return offset
}
