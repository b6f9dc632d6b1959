package edit

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"urlbot/internal/link/urlscan"
)

// An Ampersand is an unencoded "&" that may be part of a value rather than a separator.
type Ampersand struct {
	Offset int    // in the link
	Name   string // of the parameter before it
	IsText bool   // it is part of the value; otherwise it is ambiguous
}

// FindAmpersands returns the ampersands that may belong to values in link, which is not yet percent-encoded.
func FindAmpersands(link string) (found []Ampersand) {
	link = strings.TrimRightFunc(link, unicode.IsSpace)
	masked := maskPlaceholders(link)
	for start := urlscan.IndexOrEnd(masked, '?') + len("?"); start < len(link); {
		end := findPairEnd(masked, start)
		name, _, hasValue := strings.Cut(masked[start:end], "=")
		if hasValue {
			found = appendAmpersands(found, masked, start+len(name)+len("="), end, link[start:start+len(name)])
		}
		start = end + len("&")
	}
	return found
}

// maskPlaceholders returns link with each byte of its template placeholders replaced by a letter.
func maskPlaceholders(link string) string {
	masked := []byte(link)
	for start, end := range urlscan.Placeholders(link, 0) {
		copy(masked[start:], strings.Repeat("x", end-start))
	}
	return string(masked)
}

// findSegmentEnd returns the offset of the first "&" or fragment delimiter in link[start:], or len(link).
// A "#" next to a space is text, as in "order #12".
func findSegmentEnd(link string, start int) int {
	for i := start; i < len(link); i++ {
		if link[i] == '&' || link[i] == '#' && link[i-1] != ' ' && !strings.HasPrefix(link[i+1:], " ") {
			return i
		}
	}
	return len(link)
}

// findPairEnd returns the end offset of the segment at link[start] and of the following segments without a "=".
func findPairEnd(link string, start int) int {
	end := findSegmentEnd(link, start)
	for end < len(link) && link[end] == '&' && urlscan.SeparatorLen(link[end:]) == len("&") {
		nextEnd := findSegmentEnd(link, end+1)
		if strings.Contains(link[end:nextEnd], "=") {
			break
		}
		end = nextEnd
	}
	return end
}

// appendAmpersands classifies each "&" in link[start:end], which is the value of name and the following segments
// without a "=". One is text if it is inside quotes or the next segment has a space, and otherwise ambiguous if
// any of the segments has a space. The "&" at end is ambiguous if it is inside quotes, or if the next name has
// a space and name has none.
func appendAmpersands(found []Ampersand, link string, start, end int, name string) []Ampersand {
	nextPairEnd := findSegmentEnd(link, end+len("&"))
	quoted := findQuotedBytes(link[start:nextPairEnd])
	hasSpace := strings.Contains(link[start:end], " ")
	for offset := findSegmentEnd(link, start); offset < end; {
		nextEnd := findSegmentEnd(link, offset+len("&"))
		isText := quoted[offset-start] || strings.Contains(link[offset:nextEnd], " ")
		if isText || hasSpace && nextEnd > offset+len("&") {
			found = append(found, Ampersand{offset, name, isText})
		}
		offset = nextEnd
	}
	if !strings.HasPrefix(link[end:], "&") {
		return found
	}
	nextName, _, hasValue := strings.Cut(link[end+len("&"):nextPairEnd], "=")
	isPhrase := strings.Contains(strings.TrimSpace(nextName), " ") && !strings.Contains(name, " ")
	if hasValue && (quoted[end-start] || isPhrase) {
		found = append(found, Ampersand{Offset: end, Name: name})
	}
	return found
}

var quoteKinds = map[rune]rune{'\'': '\'', '‘': '\'', '’': '\'', '"': '"', '“': '"', '”': '"', '„': '"'}

// findQuotedBytes reports for each byte of text whether it is between an opening and a closing quote.
// An opening quote follows no letter or digit, and a closing quote precedes none; that excludes apostrophes.
func findQuotedBytes(text string) []bool {
	quoted := make([]bool, len(text))
	isWordChar := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	openKind, openOffset := rune(0), 0
	for offset, r := range text {
		switch kind := quoteKinds[r]; {
		case kind == 0:
		case openKind == 0 && !isWordChar(utf8.DecodeLastRuneInString(text[:offset])):
			openKind, openOffset = kind, offset
		case kind == openKind && !isWordChar(utf8.DecodeRuneInString(text[offset+utf8.RuneLen(r):])):
			for i := openOffset; i < offset; i++ {
				quoted[i] = true
			}
			openKind = 0
		}
	}
	return quoted
}
