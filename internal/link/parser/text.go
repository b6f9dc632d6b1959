package parser

import (
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// formatIndicatorChars contains at least one byte of every link and embeddable format except base64. Most
// values contain none of them, and skip the slower search.
var formatIndicatorChars = urlscan.NewByteSet(":/.=%<[{~?#")

// mayContainFormat reports whether text has one of formatIndicatorChars, other than the dot that ends a sentence.
func mayContainFormat(text string) bool {
	for i := formatIndicatorChars.Index(text); i < len(text); i += 1 + formatIndicatorChars.Index(text[i+1:]) {
		if !strings.HasPrefix(text[i:], ". ") {
			return true
		}
	}
	return false
}

func parseText(p *parser, n *syntax.Node) {
	if n.Nested && !mayContainFormat(n.Value) {
		p.addBase64Substrings(n.Value)
	} else {
		p.addLinksAndGroups(n)
	}
	if p.remainingBytes < 0 { // Detection was abandoned, so a substring may have been missed.
		p.builder.StopAtLimit(syntax.TooLarge, 0)
	}
}

func (p *parser) addLinksAndGroups(n *syntax.Node) {
	text, finder, formats := n.Value, p.newFinder(n), selectEmbeddableFormats(n)
	nextLink := finder.FindStart(text, 0)
	for offset := 0; offset < len(text) && p.truncatedAt < 0; {
		if offset > nextLink {
			nextLink = finder.FindStart(text, offset)
		}
		end := p.addGroup(formats, text, offset, nextLink)
		switch {
		case end > 0:
			offset = end
		case offset == nextLink:
			offset = finder.FindEnd(text, nextLink)
			tagIndex := strings.IndexByte(text[nextLink:offset], '<')
			if tagIndex > 0 && p.getEntityContext(nextLink) == urlscan.InElement {
				offset = nextLink + tagIndex // In an element, a literal "<" is written as an entity.
			}
			p.addLink(nextLink, offset)
		default:
			offset = min(offset+max(urlscan.Alnum.PrefixLen(text[offset:]), 1), nextLink)
		}
	}
}

// newFinder returns the link finder for n. A percent-decoded value that starts with a link is entirely that
// link, because its spaces were encoded as part of it.
func (p *parser) newFinder(n *syntax.Node) urlscan.Finder {
	if n.Depth == 0 {
		return urlscan.Finder{ToLineEnd: p.ToLineEnd}
	}
	_, wasEncoded := n.Encoding.(*percentEncoding)
	return urlscan.Finder{ToLineEnd: wasEncoded, Nested: true}
}

// addGroup adds the substring in one of formats that starts at text[offset]. It returns the end of
// the substring, or 0 if there is none.
func (p *parser) addGroup(formats formatSet, text string, offset, nextLink int) int {
	if p.remainingBytes < 0 {
		return 0
	}
	for format := range (formats & handlerIndex.byFirstByte[text[offset]]).All() {
		end := formatHandlers[format].find(p, text, offset, nextLink)
		if end > offset {
			p.addChild(syntax.NodeSpec{Kind: syntax.Group, Format: format, Start: offset, Raw: text[offset:end]})
			return end
		}
	}
	return 0
}

func parseLines(p *parser, n *syntax.Node) bool {
	offset := 0
	for line := range strings.SplitSeq(n.Value, "\n") {
		if line != "" {
			p.addChild(syntax.NodeSpec{Kind: syntax.Line, Start: offset, Raw: line})
		}
		offset += len(line) + len("\n")
	}
	return true
}
