package report

import (
	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/secret"
	"urlbot/internal/link/service"
	"urlbot/internal/link/syntax"
)

// A Param is a named value, or a user name or path segment that is a secret or contains a timestamp.
type Param struct {
	Name, Value string // decoded once, as a server receives them
	Innermost   string // Value without any further encoding
	Component   Component
	IsEncoded   bool // Value is itself encoded
	IsSecret    bool // Value is a credential, or contains one outside its nested parameters
	Annotation  service.Annotation
	Params      []Param // of the link, document or token in Value

	Cell        *Cell        // Requires Cells.
	Explanation *Explanation // Requires Explanations; nil if Value needs no explanation.
}

// A Component is the part of a URL or an HTTP request that contains a parameter.
type Component = syntax.Component

// These values of Component are re-exported from package syntax.
const (
	InUserinfo = syntax.InUserinfo
	InQuery    = syntax.InQuery
	InHeader   = syntax.InHeader
	InCookie   = syntax.InCookie
	InBody     = syntax.InBody
)

// A Cell has the properties that determine how a table displays a parameter.
type Cell struct {
	Layers Layers
	// Container describes Param.Value, and InnerContainer describes Param.Innermost.
	Container, InnerContainer Container
	Redirect                  *Redirect // set if the value is a redirect URL
	IsLink                    bool      // the value is a link
	BaseURL                   string    // that link without its parameters

	IsInFragment   bool // the parameter is in a query string inside a URL fragment
	IsInLinkQuery  bool // the parameter is directly in the query of a top-level link's target
	HasNamedValues bool // the value is a field of a document, and contains named values
	HasSecretSpans bool // the value itself has a secret or redacted range
	IsInsideSecret bool // an enclosing parameter is entirely a secret
	HasRole        bool // the link's service uses the value in its summary
	IsBoilerplate  bool // the value is the same in every link of its service
}

// A Container is the kind of collection that a value is, in JSON or a similar notation.
type Container uint8

// The containers.
const (
	NoContainer Container = iota
	Object
	List
)

// Layers describes the encodings between Param.Value and Param.Innermost.
type Layers struct {
	// PercentCount is the number of times that the value was percent-encoded. It is 0 if that is
	// once, or if the link's service encodes its values twice by design.
	PercentCount int
	Binary       BinaryEncoding // the innermost one
}

// A BinaryEncoding is an encoding that makes a value unreadable.
type BinaryEncoding uint8

// The binary encodings.
const (
	Base64 BinaryEncoding = iota + 1
	Compressed
)

// A Redirect is the destination of a redirect URL.
type Redirect struct {
	Destination string
	Redirectors []string // outermost first
}

// buildChildParams calls buildParams with the displayed parameters under parent.
func (b *builder) buildChildParams(parent, linkQuery *syntax.Node) []Param {
	if len(parent.Children()) == 0 {
		return nil
	}
	var buffer [16]*syntax.Node
	return b.buildParams(b.analysis.AppendDisplayedParams(buffer[:0], parent), linkQuery)
}

// buildParams converts nodes and their nested parameters. linkQuery is the query of the enclosing
// top-level link, or nil.
func (b *builder) buildParams(nodes []*syntax.Node, linkQuery *syntax.Node) []Param {
	if len(nodes) == 0 {
		return nil
	}
	params := make([]Param, len(nodes))
	var cells []Cell // one allocation for all siblings
	if b.parts.Has(Cells) {
		cells = make([]Cell, len(nodes))
	}
	for i, n := range nodes {
		innermost := n.Innermost()
		param := &params[i] // Setting its fields in place avoids copying the struct.
		param.Name, param.Value, param.Innermost = n.Name, n.Value, innermost.Value
		param.Component, param.IsEncoded = n.Component, innermost != n
		param.IsSecret = b.analysis.ContainsSecret(n)
		param.Annotation = b.analysis.Annotator().Annotate(n)
		if b.includesNested {
			param.Params = b.buildChildParams(n, linkQuery)
		}
		if cells != nil {
			cells[i] = buildCell(b.analysis, n, linkQuery)
			param.Cell = &cells[i]
		}
		if b.parts.Has(Explanations) {
			param.Explanation = buildExplanation(b.analysis, n, param.Annotation)
		}
	}
	return params
}

func buildCell(analysis *lint.Analysis, n, linkQuery *syntax.Node) Cell {
	cell := Cell{
		Layers:         describeLayers(analysis, n),
		Container:      classifyContainer(n),
		InnerContainer: classifyContainer(n.Innermost()),
		Redirect:       findRedirect(n),
		IsInFragment:   n.Component == syntax.InFragment && n.Kind == syntax.Param,
		IsInLinkQuery:  n.Parent == linkQuery,
		HasNamedValues: n.Kind == syntax.Field && n.Params() != nil,
		HasSecretSpans: analysis.Secrets().Spans[n] != nil,
		IsInsideSecret: isInsideSecret(analysis, n),
		HasRole:        analysis.Annotator().Role(n) != service.NoRole,
		IsBoilerplate:  analysis.Annotator().IsBoilerplate(n),
	}
	if link := n.AsLink(); link != nil {
		cell.IsLink, cell.BaseURL = true, parser.GetBaseURL(link)
	}
	return cell
}

func classifyContainer(n *syntax.Node) Container {
	switch {
	case !parser.IsCollection(n):
		return NoContainer
	case parser.IsList(n):
		return List
	}
	return Object
}

// findRedirect returns the destination if the value of n is a redirect URL, and nil otherwise.
func findRedirect(n *syntax.Node) *Redirect {
	link := n.AsLink()
	if link == nil || !link.IsRedirect() {
		return nil
	}
	return &Redirect{Destination: link.Target().Value, Redirectors: link.RedirectorNames()}
}

func describeLayers(analysis *lint.Analysis, n *syntax.Node) (layers Layers) {
	percentCount := 1
	for innermost := n.Innermost(); n != innermost; n = &n.Children()[0] {
		switch n.Format() {
		case parser.Percent:
			percentCount++
		case parser.Base64:
			layers.Binary = Base64
		case parser.Compressed:
			layers.Binary = Compressed
		}
	}
	if percentCount > 1 && !analysis.Annotator().ExpectsDoubleEncoding(n) {
		layers.PercentCount = percentCount
	}
	return layers
}

func isInsideSecret(analysis *lint.Analysis, n *syntax.Node) bool {
	for outer := n.Parent.EnclosingParam(); outer != nil; outer = outer.Parent.EnclosingParam() {
		if analysis.Secrets().Spans.GetCoveringClass(outer) == secret.Secret {
			return true
		}
	}
	return false
}
