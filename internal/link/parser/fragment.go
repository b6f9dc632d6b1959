package parser

import (
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// GetRoute returns the undecoded part of fragment before any parameters or text directive.
func GetRoute(fragment string) string {
	beforeDirective, _, _ := strings.Cut(fragment, ":~:")
	route, _ := splitFragment(beforeDirective)
	return route
}

// splitFragment is [urlscan.SplitFragment], except that base64 padding does not make fragment a query.
func splitFragment(fragment string) (route, query string) {
	if isBase64Fragment(fragment) {
		return fragment, ""
	}
	return urlscan.SplitFragment(fragment)
}

var anyBase64Chars = base64URLChars.With("+/")

// isBase64Fragment reports whether fragment is one padded base64 string, and not "name=" or a route.
func isBase64Fragment(fragment string) bool {
	data := strings.TrimRight(fragment, "=")
	paddingLen := len(fragment) - len(data)
	if paddingLen == 0 || paddingLen > 2 || len(fragment)%4 != 0 || !anyBase64Chars.MatchesAll(data) {
		return false
	}
	const maxNameLen = 40
	_, isText := decodeBase64Text(fragment)
	return isText || len(data) > maxNameLen && data[0] != '/'
}

// addBase64Segment adds data, which starts the current node. It has no encoding, so an edit does not percent-encode
// its padding.
func (p *parser) addBase64Segment(component syntax.Component, data string) {
	p.addChild(syntax.NodeSpec{Kind: syntax.Segment, Component: component, Raw: data})
}

func parseFragment(p *parser, n *syntax.Node) bool {
	if p.addAWSFragment(n) {
		return true
	}
	beforeDirective, directive, _ := strings.Cut(n.Value, ":~:")
	route, query := splitFragment(beforeDirective)
	if isBase64Fragment(route) {
		p.addBase64Segment(syntax.InFragment, route)
	} else {
		p.addSegments(route, 0, syntax.InFragment)
	}
	if query != "" {
		p.addChild(syntax.NodeSpec{
			Kind: syntax.Query, Format: Query, Start: len(beforeDirective) - len(query), Raw: query,
		})
	}
	if directive != "" {
		p.addChild(syntax.NodeSpec{
			Kind: syntax.Group, Format: TextDirective, Start: len(n.Value) - len(directive), Raw: directive,
		})
	}
	return true
}

// parseTextDirective parses "text=[prefix-,]start[,end][,-suffix]". It splits before decoding, because a
// comma inside a term is percent-encoded.
func parseTextDirective(p *parser, n *syntax.Node) bool {
	if n.Kind == syntax.Param {
		p.addTextDirectiveTerms(n.Value)
		return true
	}
	for pair := range urlscan.Pairs(n.Value) {
		if pair.Name != "text" || !strings.Contains(pair.Value, ",") {
			p.addPair(pair, pathEncoding)
			continue
		}
		p.addChild(syntax.NodeSpec{
			Kind: syntax.Param, Format: TextDirective, Name: "text",
			Start: pair.ValueOffset(), Raw: pair.Value, PairStart: pair.Start, PairEnd: pair.End,
		})
	}
	return true
}

func (p *parser) addTextDirectiveTerms(value string) {
	terms := strings.SplitN(value, ",", 4)
	offset, termName := 0, "start"
	for i, term := range terms {
		var field syntax.NodeSpec
		switch {
		case i == 0 && strings.HasSuffix(term, "-"):
			field = pathEncoding.newSpec(syntax.Field, term[:len(term)-1], offset)
			field.Name = "prefix"
		case i == len(terms)-1 && strings.HasPrefix(term, "-"):
			field = pathEncoding.newSpec(syntax.Field, term[1:], offset+1)
			field.Name = "suffix"
		default:
			field = pathEncoding.newSpec(syntax.Field, term, offset)
			field.Name, termName = termName, "end"
		}
		field.PairStart, field.PairEnd = offset, offset+len(term)
		p.addChild(field)
		offset += len(term) + len(",")
	}
}
