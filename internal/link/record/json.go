package record

import (
	"strings"

	"urlbot/internal/link/urlscan"
)

// A jsonScanner tracks a JSON object or array. It checks only enough of the grammar to notice
// that the next line of a log does not continue a truncated value.
type jsonScanner struct {
	depth      int
	afterValue bool // only a delimiter may follow
}

var (
	jsonOpenBrackets      = urlscan.NewByteSet("{[")
	jsonContinuationChars = jsonOpenBrackets.With(",:")
	jsonLiteralChars      = urlscan.Alnum.With("+-.")
	jsonStringSyntax      = urlscan.NewByteSet(`"\`)
)

func (s *jsonScanner) scan(l *line) (continues bool) {
	rest := l.content
	if s.depth > 0 {
		rest, continues = s.consumeValue(rest)
	} else if !jsonOpenBrackets.MatchesAt(rest, 0) && !jsonContinuationChars.MatchesAt(rest, len(rest)-1) &&
		!strings.Contains(rest, "{") {
		return false
	}
	for rest != "" {
		rest, _ = s.consumeValue(rest[jsonOpenBrackets.Index(rest):])
	}
	return continues
}

// consumeValue reads tokens until the outermost value or text ends, and returns the remaining text.
// At an invalid token it resets the scanner, and returns false.
func (s *jsonScanner) consumeValue(text string) (rest string, isValid bool) {
	for text != "" {
		size := s.consumeToken(text)
		if size == 0 {
			*s = jsonScanner{}
			return text, false
		}
		text = text[size:]
		if s.depth == 0 {
			s.afterValue = false
			break
		}
	}
	return text, true
}

// consumeToken returns the size of the token at the start of text, or 0 if it is invalid there.
func (s *jsonScanner) consumeToken(text string) (size int) {
	switch first := text[0]; {
	case urlscan.Blanks[first]:
		return urlscan.Blanks.PrefixLen(text)
	case first == ',' || first == ':':
		s.afterValue = false
		return 1
	case first == '}' || first == ']':
		s.depth--
		s.afterValue = true
		return 1
	case s.afterValue:
		return 0
	case jsonOpenBrackets[first]:
		s.depth++
		return 1
	}
	s.afterValue = true
	if text[0] == '"' {
		return measureString(text)
	}
	literal := text[:jsonLiteralChars.PrefixLen(text)]
	if urlscan.Letters[text[0]] && literal != "true" && literal != "false" && literal != "null" {
		return 0
	}
	return len(literal)
}

// measureString returns the size of the quoted string at the start of text, or 0 if it is unterminated.
func measureString(text string) int {
	for offset := 1; offset < len(text); offset += len(`\n`) {
		offset += jsonStringSyntax.Index(text[offset:])
		if strings.HasPrefix(text[offset:], `"`) {
			return offset + 1
		}
	}
	return 0
}
