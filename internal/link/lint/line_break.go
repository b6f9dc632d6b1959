package lint

import (
	"strings"

	"urlbot/codec"
	"urlbot/internal/link/urlscan"
)

// minWrapWidth is a lower bound on the column at which mail clients wrap, typically 72 to 78 (RFC 5322 §2.1.1).
const minWrapWidth = 60

var (
	urlChars         = urlscan.Alnum.With("-._~:/?#[]@!$&'()*+,;=%") // RFC 3986 §2
	quotePrefixChars = urlscan.Blanks.With(">")
	lowercaseLetters = urlscan.NewByteSet("abcdefghijklmnopqrstuvwxyz")
)

// CheckLineBreaks reports the only link of the input if it appears to continue on the following lines.
func CheckLineBreaks(a *Analysis) []Finding {
	text := a.Root.Value
	if a.Stream || !strings.Contains(text, "\n") {
		return nil
	}
	links := a.Links()
	if len(links) == 0 || links[0].Parent != a.Root {
		return nil
	}
	link := links[0]
	end := urlscan.LineEnd(text, link.End())
	previous := strings.TrimRight(text[link.Start():end], " ")
	if len(previous) > link.End()-link.Start()+trailingPunctuation.PrefixLen(text[link.End():]) {
		return nil // Other text follows the link on its line.
	}
	width := end - strings.LastIndexByte(text[:link.Start()], '\n') - 1
	hasQuery := strings.Contains(previous, "?")
	parts := []string{previous}
	for end < len(text) {
		_, remainder, _ := strings.Cut(text[end:], "\n")
		lineLength := urlscan.LineEnd(remainder, 0)
		next := strings.TrimRight(remainder[quotePrefixChars.PrefixLen(remainder):lineLength], " ")
		if !isWrappedRemainder(previous, next, hasQuery, width >= max(minWrapWidth, lineLength)) {
			break
		}
		parts = append(parts, next)
		hasQuery = hasQuery || strings.Contains(next, "?")
		previous, width, end = next, lineLength, len(text)-len(remainder)+lineLength
	}
	if len(parts) == 1 || containsSecondLink(text[end:], link) {
		return nil
	}
	var findings findingList
	findings.add(LineBreakInLink, link, len(link.Value), "", strings.Join(parts, ""))
	return findings
}

// isWrappedRemainder reports whether the line next continues the URL whose last part is previous. hasQuery is whether
// that URL has a query so far, and isFullLine whether the line of previous is long enough to have been wrapped.
func isWrappedRemainder(previous, next string, hasQuery, isFullLine bool) bool {
	if !urlChars.MatchesAll(next) || startsWithSchemeOrHost(next) {
		return false
	}
	startsQueryOrPath := urlscan.StartsWithPair(next) || next[0] == '/' || next[0] == '?'
	switch {
	case splitsEscape(previous, next):
		return true
	case hasQuery && !startsQueryOrPath && urlscan.IndexNextPair(next, "&") >= 0:
		return true
	case hasQuery && urlscan.StartsWithPair(next) && strings.ContainsAny(previous[len(previous)-1:], "?&"):
		return true
	case hasQuery && endsInName(previous) && urlscan.StartsWithPair(next) && urlscan.IndexNextPair(next, "&") >= 0:
		return true
	}
	return isFullLine && resemblesURLPart(next)
}

// endsInName reports whether line ends with a parameter name that has no "=".
func endsInName(line string) bool {
	prefix := line[:len(line)-urlscan.QueryNameChars.SuffixLen(line)]
	return strings.HasSuffix(prefix, "&") || strings.HasSuffix(prefix, "?")
}

// resemblesURLPart reports whether line may be the end of a URL. It excludes a word, a date, a ticket number,
// a percentage and a horizontal rule.
func resemblesURLPart(line string) bool {
	if lowercaseLetters.MatchesAny(line) {
		return urlscan.Digits.MatchesAny(line) || strings.ContainsAny(line, "%=&/")
	}
	return codec.IndexEscape(line) >= 0 || strings.Contains(line, "=") && !strings.Contains(line, "===")
}

// splitsEscape reports whether a percent-escape starts in previous and ends in next.
func splitsEscape(previous, next string) bool {
	const maxPartLength = len("%X")
	return codec.IndexEscape(previous[max(len(previous)-maxPartLength, 0):]+next[:min(len(next), maxPartLength)]) >= 0
}

// startsWithSchemeOrHost reports whether line is a link or an email address of its own.
func startsWithSchemeOrHost(line string) bool {
	prefix := line[:urlscan.HostChars.PrefixLen(line)]
	suffix := line[len(prefix):]
	if strings.HasPrefix(suffix, ":") {
		return urlscan.IsLink(line)
	}
	return urlscan.IsHostname(prefix) && (suffix == "" || suffix[0] == '/' || suffix[0] == '?') ||
		strings.HasPrefix(suffix, "@") && urlscan.IsHostname(suffix[1:])
}
