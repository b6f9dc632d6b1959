package parser

import (
	"cmp"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// findExtendedParam matches an RFC 8187 parameter, unless it overlaps a link.
func findExtendedParam(p *parser, text string, offset, nextLink int) int {
	value, ok := urlscan.ParseExtendedValue(text[offset:])
	if !ok || !p.consumeBudget(value.End) || offset+value.End > nextLink || !isASCIICompatible(value.Charset) {
		return 0
	}
	return offset + value.End
}

// hasOnlyExtendedEscapes reports whether every escape in word belongs to one RFC 8187 parameter after a ";", so that
// [findExtendedParam] decodes it in its own charset.
func hasOnlyExtendedEscapes(word string) bool {
	for value := range urlscan.ExtendedValues(word) {
		prefix, suffix := word[:value.Start], word[value.End:]
		return strings.Contains(prefix, ";"+value.Name+"=") && !strings.Contains(prefix+suffix, "%") &&
			isASCIICompatible(value.Charset)
	}
	return false
}

func parseExtendedParam(p *parser, n *syntax.Node) bool {
	value, ok := urlscan.ParseExtendedValue(n.Value)
	if ok {
		encoding := &percentEncoding{charset: cmp.Or(p.Charset, value.Charset)}
		param := encoding.newSpec(syntax.Param, n.Value[value.Start:], value.Start)
		param.Name, param.PairEnd, param.Nested = value.Name, len(n.Value), true
		p.addChild(param)
	}
	return ok
}
