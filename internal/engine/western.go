package engine

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// westernSymbols are the non-ASCII symbols that are common in Western text.
const westernSymbols = "€£§°ºª«»¿¡‘’“”–—…•©®™\u00A0"

// isWesternText reports whether text, which was decoded as Windows-1252, is plausible in that charset.
// Another charset or binary data decodes to runs of accented letters and rare symbols.
func isWesternText(text string) bool {
	isSeparator := func(r rune) bool { return r < utf8.RuneSelf && !unicode.IsLetter(r) }
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		if !isWesternWord(word) {
			return false
		}
	}
	return !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) })
}

func isWesternWord(word string) bool {
	const maxRunLength = 2 // consecutive non-ASCII characters, as in "ação"
	runLength, previous := 0, ' '
	for _, r := range word {
		runLength++
		switch {
		case r < utf8.RuneSelf:
			runLength = 0
		case runLength > maxRunLength:
			return false
		case strings.ContainsRune(westernSymbols, r):
			if previous == 'Ã' || previous == 'Â' { // This is UTF-8 decoded as Windows-1252.
				return false
			}
		case r < 'À' || r == 'ƒ' || !unicode.Is(unicode.Latin, r), unicode.IsUpper(r) && unicode.IsLower(previous):
			return false
		}
		previous = r
	}
	return runLength == 1 || runLength < utf8.RuneCountInString(word)
}
