package parser

import (
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

var defangEncoding = &escapeEncoding{
	newEscapeDecoder("hxxp", "http", "[://]", "://", "[:]", ":", "[/]", "/",
		"[.]", ".", "(.)", ".", "{.}", ".", "[dot]", ".", "(dot)", "."),
	Defang, // Edited text, such as a redirect's destination, must stay defanged.
}

// Defang returns link in a non-clickable form such as "hxxps://a[.]example/…".
func Defang(link string) string { return syntax.Splice(link, DefangEdits(link)) }

// DefangEdits returns the sorted edits that [Defang] applies. They also defang the scheme of any unencoded
// URL inside link.
func DefangEdits(link string) (edits []syntax.Edit) {
	parts := urlscan.Split(link)
	if parts.Host == "" {
		return DefangSchemes(link)
	}
	if urlscan.IsWebScheme(parts.Scheme) {
		edits = append(edits, newSchemeEdit(0))
	}
	edits = appendDotEdits(edits, link, parts.UserOffset, parts.PathOffset)
	return appendSchemeEdits(edits, link, parts.PathOffset)
}

// DefangSchemes returns the sorted edits that defang every "http://" and "https://" in text.
func DefangSchemes(text string) []syntax.Edit { return appendSchemeEdits(nil, text, 0) }

// listSeparators precede a URL that is an item of a list rather than a value inside another URL. The host
// of such a URL is defanged too.
var listSeparators = urlscan.Whitespace.With(`,;|"'>`)

func appendSchemeEdits(edits []syntax.Edit, text string, offset int) []syntax.Edit {
	for {
		distance := strings.Index(text[offset:], "://")
		if distance < 0 {
			return edits
		}
		start := offset + len(strings.TrimRight(text[offset:offset+distance], "sS")) - len("http")
		isWeb := start >= offset && urlscan.IsWebScheme(text[start:offset+distance])
		offset += distance + len("://")
		if isWeb {
			edits = append(edits, newSchemeEdit(start))
		}
		if isWeb && listSeparators.MatchesAt(text, start-1) {
			host := text[offset : offset+urlscan.PlainHostChars.PrefixLen(text[offset:])]
			edits = appendDotEdits(edits, text, offset, offset+len(strings.TrimRight(host, ".")))
		}
	}
}

func newSchemeEdit(start int) syntax.Edit {
	return syntax.Edit{Start: start, End: start + len("http"), Text: "hxxp"}
}

func appendDotEdits(edits []syntax.Edit, text string, start, end int) []syntax.Edit {
	for offset := start; offset < end; offset++ {
		if text[offset] == '.' {
			edits = append(edits, syntax.Edit{Start: offset, End: offset + 1, Text: "[.]"})
		}
	}
	return edits
}

var (
	urlPrefixChars = urlscan.Alnum.With("-.:/")
	defangBrackets = urlscan.NewByteSet("[({")
)

// hasDefangedPrefix reports whether text starts with a defanged scheme or host.
func hasDefangedPrefix(text string) bool {
	if urlscan.HasPrefixFold(text, "hxxp") {
		return true
	}
	prefix := text[:urlPrefixChars.PrefixLen(text[:min(len(text), 300)])]
	if !defangBrackets.MatchesAt(text, len(prefix)) {
		return false
	}
	_, afterScheme, _ := strings.Cut(prefix, "://")
	_, length := defangEncoding.decodeEscape(text[len(prefix):])
	return length > 0 && !strings.Contains(afterScheme, "/")
}

func findDefanged(p *parser, text string, offset, _ int) int {
	isWordStart := urlscan.Alnum[text[offset]] && (!urlPrefixChars.MatchesAt(text, offset-1) || text[offset-1] == ':')
	if !isWordStart || !hasDefangedPrefix(text[offset:]) {
		return 0
	}
	end := urlscan.Finder{}.FindEnd(text, offset)
	link := defangEncoding.decode(text[offset:end])
	if !p.consumeBudget(end-offset) || !urlscan.IsLink(link) && !urlscan.IsHostname(link) {
		return 0
	}
	return end
}

func parseDefanged(p *parser, n *syntax.Node) bool {
	p.builder.RecordRemovedEncoding(Defanged)
	p.addChild(syntax.NodeSpec{
		Kind: syntax.Link, Format: Link,
		Raw: n.Value, Encoding: defangEncoding, Value: defangEncoding.decode(n.Value),
	})
	return true
}
