package secret

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"urlbot/internal/link/urlscan"
)

// maxNameBytes is the maximum length of the suffix of a name that is matched. [wordStarts] has a bit for each byte.
const maxNameBytes = 63

// wordStarts is the bit set of the offsets at which the words of a normalized name start.
type wordStarts uint64

func (w wordStarts) contains(offset int) bool { return w>>offset&1 == 1 }

var (
	lowerLetters   = urlscan.NewByteSet("abcdefghijklmnopqrstuvwxyz")
	snakeCaseChars = lowerLetters.With("_")
	plainNameChars = urlscan.NameChars.With(" :@,=()") // A name of only these has no escape and no accent.
)

// splitName appends the letters and digits of name to the empty buffer, decoded, in lower case and
// without accents. Unlike [urlscan.NormalizeName], it also returns the word boundaries, which are at
// punctuation, around a number and at a change of case.
func splitName(buffer []byte, name string) (letters []byte, starts wordStarts) {
	if len(name) <= maxNameBytes && snakeCaseChars.MatchesAll(name) { // Fast path: only "_" separates the words.
		for start := 0; start < len(name); {
			end := start + lowerLetters.PrefixLen(name[start:])
			if end > start {
				starts |= 1 << len(buffer)
				buffer = append(buffer, name[start:end]...)
			}
			start = end + len("_")
		}
		return buffer, starts
	}
	if !plainNameChars.MatchesAll(name) {
		name = removeAccents(urlscan.DecodeName(name))
	}
	name = name[max(len(name)-maxNameBytes, 0):]
	letters = buffer
	previous := ' '
	for i, r := range name {
		if isLetterOrDigit(r) {
			if isWordStart(previous, r, name[i+utf8.RuneLen(r):]) {
				starts |= 1 << len(letters)
			}
			letters = utf8.AppendRune(letters, unicode.ToLower(r))
		}
		previous = r
	}
	return letters, starts
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isWordStart reports whether r starts a word, given the rune before it and the text after it.
func isWordStart(previous, r rune, following string) bool {
	if !isLetterOrDigit(previous) || unicode.IsDigit(previous) != unicode.IsDigit(r) {
		return true
	}
	if !unicode.IsUpper(r) {
		return false
	}
	next, _ := utf8.DecodeRuneInString(following)
	return !unicode.IsUpper(previous) || unicode.IsLower(next) // "smsPin" or "SMSPin"
}

func removeAccents(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r):
			return -1
		case r == 'ł': // NFD does not decompose "ł" and "Ł".
			return 'l'
		case r == 'Ł':
			return 'L'
		}
		return r
	}, norm.NFD.String(s))
}

// hasSuffix is [strings.HasSuffix] for a byte slice. It does not allocate.
func hasSuffix(letters []byte, ending string) bool {
	return len(letters) >= len(ending) && string(letters[len(letters)-len(ending):]) == ending
}
