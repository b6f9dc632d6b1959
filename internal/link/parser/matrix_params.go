package parser

import (
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

func hasMatrixParams(s string) bool {
	return strings.Contains(s, ";") && urlscan.IndexNextPair(s, ";") >= 0
}

func parseMatrixParams(p *parser, n *syntax.Node) bool {
	for offset := 0; offset < len(n.Value) && p.truncatedAt < 0; offset++ {
		part := n.Value[offset : offset+urlscan.IndexOrEnd(n.Value[offset:], ';')]
		if urlscan.StartsWithPair(part) {
			name, value, _ := strings.Cut(part, "=")
			pair := urlscan.Pair{Name: name, Value: value, Start: offset, End: offset + len(part)}
			p.addPair(pair, p.getPercentEncoding(false))
		} else {
			p.addComponent(syntax.Segment, n.Component, part, offset)
		}
		offset += len(part)
	}
	return true
}
