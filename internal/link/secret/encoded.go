package secret

import (
	"slices"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
)

// isEncodedLayer reports whether n is the result of base64-decoding or decompressing its parent.
func isEncodedLayer(n *syntax.Node) bool {
	return n.Kind == syntax.Layer && !parser.IsPercentEncoding(n.Encoding)
}

// addEncodedSpans adds a span for each base64-encoded or compressed value, which a user cannot review and
// which cannot be redacted in part. The span gets the highest class inside the value, so nested values are
// processed first. The decoded content is shared only if it is JSON or a service's query.
// An exempt value gets no span, unless its content has one.
func addEncodedSpans(spans Spans, input Input, exempt nodeSet) {
	for _, layer := range slices.Backward(input.Tree.Nodes()) {
		if !isEncodedLayer(layer) {
			continue
		}
		value := layer.Parent
		class, _ := spans.InspectSubtree(layer)
		if class == 0 && exempt[layer] {
			continue
		}
		class = min(class, RepeatedSecret) // A value that only contains a secret gets no warning of its own.
		if layer.Format() == parser.JSON || isServiceQuery(value, input) {
			spans.addSpan(value, Span{Class: max(class, Opaque), End: len(value.Value), ExposesChildren: true})
		} else {
			spans.addSpan(value, Span{Class: max(class, Encoded), End: len(value.Value), IsLocked: true})
		}
	}
}

// isServiceQuery reports whether n is the query of a recognized service, or a decoded layer of one.
func isServiceQuery(n *syntax.Node, input Input) bool {
	return input.IsQuery != nil && (input.IsQuery(n) || n.Kind == syntax.Layer && isServiceQuery(n.Parent, input))
}
