package secret

import (
	"strings"

	"urlbot/internal/link/urlscan"
)

// A valueSyntax determines where a value in free text ends. If that is ambiguous, it chooses the longer value.
type valueSyntax struct {
	quote       string // the closing quote; "" if the value is unquoted
	isMultiline bool   // the closing quote may be on a later line

	delimiter           byte // precedes the name; 0 if none does
	isDelimiterAdjacent bool // no space follows delimiter, so any occurrence ends the value
	hasSpaces           bool // the value extends to the end of the line, a comment or the next pair
	isVerbatim          bool // "&", ";" and quotes are ordinary characters, as in YAML and environment files
}

// measure returns the length of the value at the start of s.
func (v valueSyntax) measure(s string) int {
	if v.quote != "" {
		return v.measureQuoted(s)
	}
	length := v.measureWord(s)
	mayContinue := v.hasSpaces || v.delimiter != 0
	for end := length; mayContinue && urlscan.Blanks.MatchesAt(s, end) && s[end] != v.delimiter; {
		start := end + urlscan.Blanks.PrefixLen(s[end:])
		word := s[start : start+v.measureWord(s[start:])]
		if word == "" || v.startsOtherSyntax(word) {
			break
		}
		end = start + len(word)
		if v.hasSpaces || end < len(s) && s[end] == v.delimiter || flowEndChars.MatchesAt(s, end) {
			length = end
		}
	}
	if v.isVerbatim {
		return len(strings.TrimRight(s[:length], ",;"))
	}
	return length
}

// startsOtherSyntax reports whether word starts a comment, a pair or a URL, and so does not continue a value.
func (v valueSyntax) startsOtherSyntax(word string) bool {
	isPair := urlscan.StartsWithPair(word) || strings.HasSuffix(word, ":") ||
		!v.isVerbatim && strings.ContainsAny(word, "=:")
	return isPair || word[0] == '#' || strings.Contains(word, "://")
}

// ordinaryValueChars never end a value.
var ordinaryValueChars = urlscan.Alnum.With("=%-_.")

// measureWord returns the length of s before the first whitespace, or punctuation that ends the value.
func (v valueSyntax) measureWord(s string) int {
	for i := measureTemplate(s); i < len(s); i++ {
		if ordinaryValueChars[s[i]] {
			continue
		}
		isDelimiter := v.delimiter != 0 && s[i] == v.delimiter
		isQuote := quotes[s[i]] || s[i] == '\\' && quotes.MatchesAt(s, i+1)
		switch {
		case urlscan.Whitespace[s[i]], isDelimiter && v.isDelimiterAdjacent:
			return i
		case s[i] == '\\' && lineBreaks.MatchesAt(s, i+1): // a line continuation, as in a properties file
			next := i + 1 + urlscan.Whitespace.PrefixLen(s[i+1:])
			if startsEntry(s[next:]) {
				return i
			}
			i = next - 1
		case v.isVerbatim:
		case strings.HasPrefix(s[i:], `\ `): // an escaped space, in a shell or in YAML
			i++
		case isDelimiter || isQuote || s[i] == '&' || s[i] == ';' || v.delimiter == ',' && flowEndChars[s[i]]:
			if isValueBoundary(s[i+1:]) || isDelimiter && quotes.MatchesAt(s, i+1) {
				return i
			}
		}
	}
	return len(s)
}

var closingPunctuation = urlscan.NewByteSet(",)]}\"'")

// isValueBoundary reports whether s starts with whitespace or another pair, after any closing punctuation.
func isValueBoundary(s string) bool {
	s = s[closingPunctuation.PrefixLen(s[:min(len(s), maxContextBytes)]):]
	return s == "" || urlscan.Whitespace[s[0]] || urlscan.StartsWithPair(s)
}

// measureQuoted returns the offset of the closing quote, or else that of the end of the first line.
func (v valueSyntax) measureQuoted(s string) int {
	for i := 0; i < len(s) && (v.isMultiline || !lineBreaks[s[i]]); i++ {
		switch {
		case v.quote == "'" && strings.HasPrefix(s[i:], "''"):
			i++
		case strings.HasPrefix(s[i:], v.quote):
			return i
		case v.quote[0] == '\\' && strings.HasPrefix(s[i:], `\\\`): // an escape in a string that is itself escaped
			i += len(`\\\`)
		case v.quote == "'" && strings.HasPrefix(s[i:], `\'`) && lineBreaks.MatchesAt(s, i+2):
			// In YAML, this is a literal backslash before the closing quote.
		case s[i] == '\\' && !lineBreaks.MatchesAt(s, i+1):
			i++
		}
	}
	return urlscan.IndexLineBreak(s)
}

// measureTemplate returns the length of the "{{ expression }}" or "${{ expression }}" at the start of s, or 0.
func measureTemplate(s string) int {
	return urlscan.TemplateExpressionLen(s[:min(len(s), maxInspectedBytes)])
}

// emptyStringFollowers show that the two quotes before them are an empty string.
var emptyStringFollowers = urlscan.Whitespace.With(",;&|/>)]}`\"'\\")

// parseOpeningQuote returns the closing quote for the quote at the start of s, and the length of the
// opening one, which may be escaped or typographic. It returns "", 0 if there is none.
func parseOpeningQuote(s string) (closing string, length int) {
	switch {
	case (strings.HasPrefix(s, `"""`) || strings.HasPrefix(s, "'''")) && strings.Contains(s[3:], s[:3]): // TOML, Python
		return s[:3], 3
	case quotes.MatchesAt(s, 0) && len(s) > 2 && s[1] == s[0] && !emptyStringFollowers[s[2]]:
		// The value is inside a quoted YAML, SQL or CSV string, which doubles its quotes.
		return s[:2], 2
	case quotes.MatchesAt(s, 0):
		return s[:1], 1
	case strings.HasPrefix(s, `\`) && quotes.MatchesAt(s, 1):
		return s[:2], 2
	case strings.HasPrefix(s, "“"):
		return "”", len("“")
	case strings.HasPrefix(s, "‘"):
		return "’", len("‘")
	}
	return "", 0
}
