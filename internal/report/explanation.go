package report

import (
	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/service"
	"urlbot/internal/link/syntax"
)

// An Explanation explains a parameter's value, for the "meaning" field of --json. Kind selects the other fields.
type Explanation struct {
	Kind        ExplanationKind
	Value       string // the decoded value
	Layers      Layers
	Inner       *Explanation // the explanation of the decoded Value, or nil
	Redirect    *Redirect
	Description *Description
	Annotation  service.Annotation
}

// An ExplanationKind is what a value was recognized as.
type ExplanationKind uint8

// The kinds, each with the fields of [Explanation] that it uses.
const (
	EncodedValue    ExplanationKind = iota // Layers, Value and Inner
	RedirectValue                          // Redirect
	TokenValue                             // Description
	AnnotatedValue                         // Annotation
	Base64JSONValue                        // Value
	JSONValue
	TextFragmentValue // the text that a browser highlights
)

// buildExplanation returns the meaning of n, which has the given annotation, or nil.
func buildExplanation(analysis *lint.Analysis, n *syntax.Node, annotation service.Annotation) *Explanation {
	decoded, percentCount := n, 1
	for decoded.Format() == parser.Percent && len(decoded.Children()) > 0 {
		decoded = &decoded.Children()[0]
		percentCount++
	}
	if percentCount > 1 {
		return &Explanation{
			Kind:   EncodedValue,
			Value:  decoded.Value,
			Layers: Layers{PercentCount: percentCount},
			Inner:  buildExplanation(analysis, decoded, analysis.Annotator().Annotate(decoded)),
		}
	}
	if redirect := findRedirect(n); redirect != nil {
		return &Explanation{Kind: RedirectValue, Redirect: redirect}
	}
	innermost, layers := n.Innermost(), describeLayers(analysis, n)
	switch {
	case annotation.Kind == service.Identified:
		return &Explanation{Kind: TokenValue, Description: describe(analysis, n)}
	case annotation.Kind != service.NoAnnotation:
		return &Explanation{Kind: AnnotatedValue, Annotation: annotation}
	case n.Format() == parser.Base64 && innermost.Format() == parser.JSON:
		return &Explanation{Kind: Base64JSONValue, Value: innermost.Value}
	case n.Format() == parser.JSON && n.Kind == syntax.Param:
		return &Explanation{Kind: JSONValue}
	case layers != Layers{}:
		return &Explanation{Kind: EncodedValue, Value: innermost.Value, Layers: layers}
	case n.Parent.Format() == parser.TextDirective && n.Name == "text":
		return &Explanation{Kind: TextFragmentValue}
	}
	return nil
}
