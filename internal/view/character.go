package view

import (
	"fmt"
	"unicode"
	"unicode/utf8"

	"urlbot/internal/i18n"
	"urlbot/internal/textutil"
)

// characterMessages names the common invisible characters. The others are named by their class.
var characterMessages = map[rune]i18n.MessageID{
	'\u0000': "character.null",
	'\u0009': "character.tab",
	'\u000A': "character.line_feed",
	'\u000D': "character.carriage_return",
	'\u001B': "character.escape",
	'\u0020': "character.space",
	'\u00A0': "character.no_break_space",
	'\u00AD': "character.soft_hyphen",
	'\u200B': "character.zero_width_space",
	'\u200C': "character.zero_width_non_joiner",
	'\u200D': "character.zero_width_joiner",
	'\u200E': "character.left_to_right_mark",
	'\u200F': "character.right_to_left_mark",
	'\u2028': "character.line_separator",
	'\u2029': "character.paragraph_separator",
	'\u202D': "character.left_to_right_override",
	'\u202E': "character.right_to_left_override",
	'\u202F': "character.narrow_no_break_space",
	'\u2060': "character.word_joiner",
	'\u3000': "character.ideographic_space",
	'\uFEFF': "character.byte_order_mark",
}

// formatCharacter returns the name and the code point of an invisible character, such as "soft hyphen (U+00AD)".
func formatCharacter(f Formatter, character string) string {
	r, _ := utf8.DecodeRuneInString(character)
	return fmt.Sprintf("%s (%U)", f.Text(getCharacterMessage(r)), r)
}

func getCharacterMessage(r rune) i18n.MessageID {
	switch {
	case characterMessages[r] != "":
		return characterMessages[r]
	case unicode.Is(unicode.Bidi_Control, r):
		return "character.bidi_control"
	case unicode.IsControl(r):
		return "character.control"
	case unicode.Is(unicode.Variation_Selector, r):
		return "character.variation_selector"
	case textutil.IsTag(r):
		return "character.tag"
	case unicode.IsSpace(r):
		return "character.other_space"
	}
	return "character.format"
}
