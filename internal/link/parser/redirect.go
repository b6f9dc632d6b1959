package parser

import (
	"urlbot/internal/link/redirector"
	"urlbot/internal/link/syntax"
)

// addDestination stores redirect information in n.Link. If the URL contains exactly one destination, it
// adds that as the only child of n and returns true.
func (p *parser) addDestination(n *syntax.Node) bool {
	redirect := redirector.Resolve(p.Rules, n, redirectDecoder{p})
	n.Link.Redirector = redirect.Service
	n.Link.IsMailFilter = redirect.IsMailFilter
	n.Link.IsOpaqueRedirect = redirect.IsOpaque
	n.Link.ConflictingDestinations = redirect.ConflictingDestinations
	if redirect.Destination == "" {
		return false
	}
	child := pathEncoding.newSpec(syntax.Destination, n.Value[redirect.Start:redirect.End], redirect.Start)
	if child.Value != redirect.Destination {
		child.Encoding, child.Value = syntax.ReadOnly, redirect.Destination
	}
	child.Format = Link
	p.addChild(child)
	return true
}

// redirectDecoder implements [redirector.Decoder], charging decompression to the parser's budget.
type redirectDecoder struct{ parser *parser }

func (redirectDecoder) DecodeBase64(encoded string) ([]byte, bool) { return decodeBase64(encoded) }

func (redirectDecoder) IsText(data string) bool { return isText(data) }

func (d redirectDecoder) Decompress(compressed []byte) (string, bool) {
	if !hasCompressionHeader(compressed) {
		return "", false
	}
	data, err := d.parser.inflate(compressed)
	return data, err == nil
}
