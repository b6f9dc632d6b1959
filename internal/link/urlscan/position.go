package urlscan

import (
	"slices"
	"strings"
)

// A Position describes how a link is delimited from the surrounding text.
type Position uint8

// The positions.
const (
	Inline      Position = iota // other text is on the same line
	AloneOnLine                 // the link is the only text on its line
	Enclosed                    // the link exactly fills quotes, "<…>", Markdown brackets or an element
)

// GetPosition returns the position of the link between before and after.
func GetPosition(before, after string) Position {
	trimmed := strings.TrimLeft(after, " \t\u00A0\u3000")
	switch {
	case IsLineStart(before, len(before)) && (trimmed == "" || trimmed[0] == '\n' || trimmed[0] == '\r'):
		return AloneOnLine
	case isEnclosed(before, after):
		return Enclosed
	}
	return Inline
}

// enclosures lists the opening and closing delimiters that make the end of a link unambiguous.
var enclosures = [][2]string{
	{`"`, `"`}, {"'", "'"}, {"`", "`"}, {`\"`, `\"`}, {`^"`, `^"`}, {"&quot;", "&quot;"},
	{"“", "”"}, {"‘", "’"}, {"«", "»"}, {"「", "」"},
	{"<", ">"}, {"<", "|"}, {"|", ">"}, {"](", ")"}, {"[", "]("}, {">", "</"}, {"CDATA[", "]]>"},
}

func isEnclosed(before, after string) bool {
	for _, pair := range enclosures {
		if strings.HasSuffix(before, pair[0]) && strings.HasPrefix(after, pair[1]) {
			return true
		}
	}
	return false
}

// endsInEnclosedLink reports whether word ends inside the quotes or brackets around a link, as
// "URL='https://a.example/?b=1" does. An "&" after word then belongs to that link.
func endsInEnclosedLink(word string) bool {
	start, containsLink := findInWord(word, 0)
	return containsLink && slices.ContainsFunc(enclosures, func(pair [2]string) bool {
		return strings.HasSuffix(word[:start], pair[0]) && !strings.Contains(word[start:], pair[1])
	})
}

// EndsInFileName reports whether text ends in a file name with an extension, such as "report final.pdf".
func EndsInFileName(text string) bool {
	extensionLen := Alnum.SuffixLen(text)
	dot := len(text) - extensionLen - 1
	if extensionLen < 2 || extensionLen > 4 || dot < 1 || text[dot] != '.' ||
		!Letters.MatchesAny(text[dot:]) || Whitespace[text[dot-1]] {
		return false
	}
	lastWord := text[len(text)-NonWhitespace.SuffixLen(text):]
	return !strings.Contains(lastWord, "@") && !IsLink(lastWord)
}
