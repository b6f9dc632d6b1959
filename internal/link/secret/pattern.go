package secret

import (
	"regexp"
	"strings"
	"sync"

	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/urlscan"
)

// A pattern recognizes a value by its format, under any name.
type pattern struct {
	// find returns the start and end offset of each match in text.
	find func(text string) [][]int

	// literals and runs are a prefilter for find. A text with a match contains one of literals, in
	// any case. If literals is nil, it contains all of runs.
	literals []string
	runs     []charRun

	isAnchored bool // a match depends on where the text starts or ends, so each node is searched separately
}

var (
	dottedKeyChars    = keyChars.With(".")
	paddedBase64Chars = urlscan.Base64Chars.With("=")

	// charsetsByName resolves [ruleset.TokenPrefix.Charset].
	charsetsByName = map[string]*urlscan.ByteSet{
		"alphanumeric": &urlscan.Alnum, "key": &keyChars, "dotted_key": &dottedKeyChars,
		"padded_base64": &paddedBase64Chars,
	}
)

func compilePatterns(tokens ruleset.Tokens) []pattern {
	patterns := []pattern{{literals: []string{base64JSONPrefix}, find: findSignedTokens}}
	for _, entry := range tokens.Patterns {
		patterns = append(patterns, newCapturePattern(entry))
	}
	for _, entry := range tokens.Prefixes {
		chars := resolveIdentifier(charsetsByName, entry.Charset)
		for _, prefix := range entry.Prefixes {
			find := func(text string) [][]int { return findPrefixedTokens(text, prefix, entry.MinLength, chars) }
			patterns = append(patterns, pattern{literals: []string{prefix}, find: find})
		}
	}
	for _, re := range tokens.CustomPatterns {
		patterns = append(patterns, newCustomPattern(re))
	}
	return patterns
}

// findPrefixedTokens returns the span of each prefix in text that is followed by at least minLength
// random-looking bytes of chars.
func findPrefixedTokens(text, prefix string, minLength int, chars *urlscan.ByteSet) (spans [][]int) {
	for offset := 0; ; {
		next := strings.Index(text[offset:], prefix)
		if next < 0 {
			return spans
		}
		start := offset + next
		offset = start + len(prefix)
		if len(prefix) == minLiteralBytes && urlscan.Alnum.MatchesAt(text, start-1) {
			continue // A short prefix may be the end of a word, such as "sk-" in "task-".
		}
		body := strings.TrimRight(text[offset:offset+chars.PrefixLen(text[offset:])], ".")
		offset += len(body)
		if len(body) >= minLength && isTokenBody(body) {
			spans = append(spans, []int{start, offset})
		}
	}
}

// isTokenBody reports whether the text after a token prefix is not a slug such as "your-token-no-12".
func isTokenBody(body string) bool {
	return isRandomKey(body) ||
		hasDigit(body) && (len(body) < minRandomKeyBytes || urlscan.UpperLetters.MatchesAny(body))
}

const (
	// base64JSONPrefix is the start of a base64-encoded JSON object whose first key starts with a letter.
	base64JSONPrefix = "eyJ"
	// amazonSearchPrefix starts Amazon's "dib" parameter, which resembles a signed token but grants no access.
	amazonSearchPrefix = "eyJ2IjoiMSJ9."
)

// findSignedTokens returns the span of each base64-encoded JSON object that is followed by two more
// dot-separated parts. That includes malformed JWTs and other kinds of signed token.
func findSignedTokens(text string) (spans [][]int) {
	for offset := 0; ; {
		next := strings.Index(text[offset:], base64JSONPrefix)
		if next < 0 {
			return spans
		}
		start := offset + next
		offset = start + dottedKeyChars.PrefixLen(text[start:])
		token := strings.TrimRight(text[start:offset], ".")
		if len(token) >= 15 && strings.Count(token, ".") >= 2 && !strings.HasPrefix(token, amazonSearchPrefix) {
			spans = append(spans, []int{start, start + len(token)})
		}
	}
}

// newCapturePattern returns a pattern for the first capture group of entry.Regexp. The expression is
// compiled when a text first contains one of entry.Literals.
func newCapturePattern(entry ruleset.TokenPattern) pattern {
	getRegexp := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(entry.Regexp) })
	return pattern{literals: entry.Literals, find: func(text string) (spans [][]int) {
		for _, match := range getRegexp().FindAllStringSubmatchIndex(text, -1) {
			if !isPlaceholder(text[match[2]:match[3]]) {
				spans = append(spans, match[2:4])
			}
		}
		return spans
	}}
}
