package engine

import (
	"strings"

	"urlbot/internal/link/urlscan"
	"urlbot/internal/report"
	"urlbot/internal/textutil"
)

// checkComposerChanges warns about the substitutions that Slack's composer and mobile keyboards make in
// user input: curly quotes, no-break spaces and emoji shortcodes.
func checkComposerChanges(warnings *warningList, text string) {
	shortcodeEnd := 0
	for offset, r := range text {
		switch r {
		case '‘', '’', '“', '”':
			warnings.add(report.ComposerChanged, offset, string(r), "")
		case '\u00A0':
			warnings.add(report.ComposerChanged, offset, textutil.FormatMarker(r), "")
		case ':':
			if shortcode := matchShortcode(text, offset); shortcode != "" && offset >= shortcodeEnd {
				warnings.add(report.ComposerChanged, offset, shortcode, "")
				shortcodeEnd = offset + len(shortcode)
			}
		}
	}
}

var (
	lowercaseLetters = urlscan.NewByteSet("abcdefghijklmnopqrstuvwxyz")
	shortcodeChars   = lowercaseLetters.With("0123456789_+-")
	wordChars        = urlscan.Alnum.With("_")
)

// matchShortcode returns the emoji shortcode (":name:") at text[start], or "". It requires a word boundary
// on at least one side, which excludes the middle of "10:30:45" and "arn:aws:s3".
func matchShortcode(text string, start int) string {
	name := text[start+1 : start+1+shortcodeChars.PrefixLen(text[start+1:])]
	end := start + len(name) + len("::")
	isName := lowercaseLetters.MatchesAny(name) || name == "+1" || name == "-1" || name == "100"
	switch {
	case !isName || end > len(text) || text[end-1] != ':':
		return ""
	case strings.HasSuffix(text[:start], ":") || wordChars.MatchesAt(text, end):
		return ""
	case wordChars.MatchesAt(text, start-1) && end < len(text) && !urlscan.Whitespace.MatchesAt(text, end):
		return ""
	}
	return text[start:end]
}
