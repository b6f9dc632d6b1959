package edit

import (
	"strings"
	"unicode"

	"golang.org/x/text/encoding"

	"urlbot/codec"
	"urlbot/internal/charset"
	"urlbot/internal/link/urlscan"
)

// Build returns base with pairs, encoded in mode, appended to its query. If base is empty, it returns
// only the query. In base, it keeps existing escapes and encodes only characters that are invalid in a URL.
func Build(base string, pairs []Pair, mode codec.Mode) string {
	return BuildInCharset(base, pairs, mode, nil)
}

// BuildInCharset is [Build] in textEncoding; see [charset.Encode].
func BuildInCharset(base string, pairs []Pair, mode codec.Mode, textEncoding encoding.Encoding) string {
	members := make([]string, len(pairs))
	for i, pair := range pairs {
		members[i] = charset.Encode(pair.Name, mode, textEncoding) + "=" +
			charset.Encode(pair.Value, mode, textEncoding)
	}
	query := strings.Join(members, "&")
	base = encodeBaseURLInCharset(base, textEncoding)
	if base == "" || query == "" {
		return base + query
	}
	beforeFragment, _, _ := strings.Cut(base, "#")
	switch {
	case !strings.Contains(beforeFragment, "?"):
		query = "?" + query
	case !strings.HasSuffix(beforeFragment, "?") && !strings.HasSuffix(beforeFragment, "&"):
		query = "&" + query
	}
	return beforeFragment + query + base[len(beforeFragment):]
}

func encodeBaseURL(base string) string { return encodeBaseURLInCharset(base, nil) }

func encodeBaseURLInCharset(base string, textEncoding encoding.Encoding) string {
	pathOffset := urlscan.Split(base).PathOffset
	return base[:pathOffset] + charset.Encode(base[pathOffset:], codec.FullURL|codec.KeepEscapes, textEncoding)
}

// ParsePairs returns the arguments of [Build] for a text of "name=value" lines or one JSON object. If a URL precedes
// them, it is the base. Blank lines, and whitespace around the names and values of lines, are ignored.
// An error is an [*Error] or a [*JSONError].
func ParsePairs(text string) (base string, pairs []Pair, err error) {
	lineNumber, lineEnd := 0, 0
	for line := range strings.Lines(text) {
		lineNumber++
		lineEnd += len(line)
		line = strings.TrimLeftFunc(line, unicode.IsSpace)
		if word, afterWord, _ := strings.Cut(line, " "); base == "" && pairs == nil && isBaseURL(word) {
			if !strings.HasSuffix(word, "=") && startsWithObject(afterWord) { // Both are on one line.
				base, line = word, afterWord
			}
		}
		if pairs == nil && startsWithObject(line) {
			pairs, err = parseJSONPairs(text[lineEnd-len(line):], lineNumber)
			return base, pairs, err
		}
		line = strings.TrimSpace(line)
		pair, isPair := parsePair(line)
		switch {
		case line == "":
		case base == "" && pairs == nil && isBaseURL(line):
			base = line
		case !isPair || isBaseURL(line) || startsWithObject(line):
			return "", nil, &Error{Kind: MalformedPair, Line: lineNumber}
		default:
			pairs = append(pairs, pair)
		}
	}
	return base, pairs, nil
}

func parsePair(line string) (pair Pair, ok bool) {
	name, value, hasEquals := strings.Cut(line, "=")
	pair = Pair{strings.TrimSpace(name), strings.TrimSpace(value)}
	return pair, hasEquals && pair.Name != ""
}

func isBaseURL(line string) bool {
	return urlscan.IsLink(line) || urlscan.IsHostname(line) ||
		strings.HasPrefix(line, "/") || strings.HasPrefix(line, "{{")
}
