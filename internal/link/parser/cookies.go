package parser

import (
	"slices"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

func findCookieHeader(_ *parser, text string, offset, _ int) int {
	for _, name := range []string{"Cookie:", "Set-Cookie:"} {
		if !urlscan.HasPrefixFold(text[offset:], name) {
			continue
		}
		value := strings.TrimLeft(text[offset+len(name):], " ")
		firstWord := value[:urlscan.Whitespace.Index(value[:min(len(value), 100)])]
		if urlscan.StartsWithPair(value) || strings.Contains(firstWord, "=") {
			return findLineOrQuoteEnd(text, offset)
		}
	}
	return 0
}

// findLineOrQuoteEnd returns the offset of the quote that closes one at text[offset-1], or else the end of
// the line.
func findLineOrQuoteEnd(text string, offset int) int {
	if offset > 0 && strings.IndexByte("\"'`", text[offset-1]) >= 0 {
		closing := urlscan.NewByteSet(text[offset-1 : offset]).With("\r\n")
		return offset + closing.Index(text[offset:])
	}
	return urlscan.LineEnd(text, offset)
}

func parseCookieHeader(p *parser, n *syntax.Node) bool {
	p.addHeader(n.Value, 0)
	return true
}

// addHeader adds "Name: value" as a parameter, or as a group of cookies if it is a cookie header.
func (p *parser) addHeader(header string, start int) {
	name, value, _ := strings.Cut(header, ":")
	if isCookieHeader(name) {
		p.addChild(syntax.NodeSpec{
			Kind: syntax.Group, Format: Cookies, Start: start + len(header) - len(value), Raw: value,
		})
	} else {
		p.addRawPair(header, start, ":")
	}
}

func isCookieHeader(name string) bool {
	return urlscan.MatchesName(name, "cookie") || urlscan.MatchesName(name, "setcookie")
}

var cookieAttributes = strings.Fields("path domain expires maxage samesite secure httponly partitioned priority")

func parseCookies(p *parser, n *syntax.Node) bool {
	if n.Format() != Cookies && !isCookieHeader(n.Name) {
		return false
	}
	for offset := 0; offset < len(n.Value) && p.truncatedAt < 0; offset++ {
		offset += urlscan.Whitespace.PrefixLen(n.Value[offset:])
		rawPair := n.Value[offset : offset+urlscan.IndexOrEnd(n.Value[offset:], ';')]
		name, value, hasName := strings.Cut(rawPair, "=")
		isAttribute := n.Children() != nil && slices.Contains(cookieAttributes, urlscan.NormalizeName(name)) &&
			!strings.Contains(value, "=")
		if !hasName && !isAttribute {
			name, value = "", rawPair
		}
		cookie := p.getPercentEncoding(false).newSpec(syntax.Param, value, offset+len(rawPair)-len(value))
		cookie.Name, cookie.PairStart, cookie.PairEnd = name, offset, offset+len(rawPair)
		cookie.Component, cookie.Nested = syntax.InCookie, true
		if isAttribute {
			cookie.Kind = syntax.Field
		}
		if rawPair != "" {
			p.addChild(cookie)
		}
		offset += len(rawPair)
	}
	return true
}

// findCookies matches a top-level line of the form "a=1; b=2", as document.cookie returns it.
func findCookies(_ *parser, text string, offset, _ int) int {
	if !urlscan.IsLineStart(text, offset) || !urlscan.StartsWithPair(text[offset:]) {
		return 0
	}
	line := text[offset:urlscan.LineEnd(text, offset)]
	afterFirstWord := line[urlscan.Whitespace.Index(line):]
	if !strings.HasSuffix(line[:len(line)-len(afterFirstWord)], ";") ||
		!urlscan.StartsWithPair(strings.TrimLeft(afterFirstWord, " ")) {
		return 0
	}
	return offset + len(line)
}
