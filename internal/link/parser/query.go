package parser

import (
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

func parseQuery(p *parser, n *syntax.Node) bool {
	link := n.Parent.Link
	if link != nil && isBase64Query(n.Value) {
		p.addBase64Segment(syntax.InQuery, n.Value)
		return true
	}
	encoding := p.getPercentEncoding(link == nil || link.PlusIsSpace())
	charset := urlscan.FindDeclaredCharset(n.Value)
	if charset != nil && p.Charset == nil && isASCIICompatible(charset) {
		encoding = &percentEncoding{encoding.plusIsSpace, charset}
	}
	p.reserveChildren(strings.Count(n.Value, "&") + 1)
	for pair := range urlscan.Pairs(n.Value) {
		if !p.addPair(pair, encoding) {
			break
		}
	}
	return true
}

// isBase64Query reports whether query is one base64 string of text, and not a parameter without a value. Without
// padding, the text must be a JSON object.
func isBase64Query(query string) bool {
	isUnpaddedJSON := strings.HasPrefix(query, "eyJ") && anyBase64Chars.MatchesAll(query)
	if !isUnpaddedJSON && !isBase64Fragment(query) {
		return false
	}
	_, isText := decodeBase64Text(query)
	return isText
}

// addPair adds pair as a parameter, preceded by a Name node if the name is encoded or may contain data. It
// returns false if a limit is reached.
func (p *parser) addPair(pair urlscan.Pair, encoding *percentEncoding) bool {
	param := encoding.newSpec(syntax.Param, pair.Value, pair.ValueOffset())
	param.Name, param.PairStart, param.PairEnd = encoding.decode(pair.Name), pair.Start, pair.End
	if mayContainData(param.Name) || param.Name != pair.Name {
		p.addChild(encoding.newSpec(syntax.Name, pair.Name, pair.Start))
	}
	return p.addChild(param)
}

var dataIndicatorChars = urlscan.NewByteSet("%=:/")

// mayContainData reports whether a parameter name may actually be an encoded value, as in "?eyJhbGci…" or
// "?password%3Dx".
func mayContainData(name string) bool { return len(name) > 24 || dataIndicatorChars.MatchesAny(name) }
