package parser

import (
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

var (
	markdownTextTerminators = urlscan.NewByteSet("[]\r\n")
	slackTextTerminators    = urlscan.NewByteSet("<>\r\n")
)

// A markdownLink contains the byte ranges of a URL and its link text, and the end of whichever is last.
type markdownLink struct{ urlStart, urlEnd, textStart, textEnd, end int }

// scanMarkdownLink parses "[text](url)" or "<url|text>" at text[offset]. If neither matches, the result's
// end is 0.
func scanMarkdownLink(text string, offset int) (link markdownLink) {
	switch text[offset] {
	case '[':
		link.textStart = offset + 1
		link.textEnd = link.textStart + markdownTextTerminators.Index(text[link.textStart:])
		link.urlStart = link.textEnd + len("](")
		if strings.HasPrefix(text[link.textEnd:], "](") && urlscan.SchemeLen(text[link.urlStart:]) > 0 {
			link.urlEnd = urlscan.Finder{}.FindEnd(text, link.urlStart)
			link.end = link.urlEnd
		}
	case '<':
		link.urlStart = offset + 1
		if urlscan.SchemeLen(text[link.urlStart:]) == 0 {
			return link
		}
		link.urlEnd = urlscan.Finder{}.FindEnd(text, link.urlStart)
		if strings.HasPrefix(text[link.urlEnd:], "|") {
			link.textStart = link.urlEnd + 1
			link.textEnd = link.textStart + slackTextTerminators.Index(text[link.textStart:])
			link.end = link.textEnd
		}
	}
	return link
}

func findMarkdown(_ *parser, text string, offset, _ int) int {
	return scanMarkdownLink(text, offset).end
}

// parseMarkdown rescans the parent's Value, because the end of the URL depends on the text after n.
func parseMarkdown(p *parser, n *syntax.Node) bool {
	text := n.Parent.Value
	link := scanMarkdownLink(text, n.Start())
	linkText := syntax.NodeSpec{
		Kind: syntax.LinkText, Nested: true, Start: link.textStart - n.Start(), Raw: text[link.textStart:link.textEnd],
	}
	if link.textStart < link.urlStart {
		p.addChild(linkText)
	}
	p.addLink(link.urlStart-n.Start(), link.urlEnd-n.Start())
	if link.textStart > link.urlStart {
		p.addChild(linkText)
	}
	return true
}
