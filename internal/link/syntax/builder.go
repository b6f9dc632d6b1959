package syntax

import (
	"slices"

	"urlbot/codec"
)

// A Parser adds the children of builder.Node and returns the format of its Value. During the call, the
// node's Format method returns the [NodeSpec] Format that its parent assigned, or 0.
type Parser interface {
	ParseChildren(builder NodeBuilder) Format
	// ResetBudget restores the initial limits. It is called at most once, before released links are parsed again.
	ResetBudget()
}

// A NodeBuilder wraps the node that is being parsed. It is the only way to add children to a node.
type NodeBuilder struct{ Node *Node }

// A NodeSpec describes a child to add. Its fields correspond to those of [Node].
type NodeSpec struct {
	Kind      Kind
	Format    Format    // 0 means that the format is detected
	Component Component // 0 means the parent's component
	Nested    bool

	Name               string
	Raw                string
	Encoding           Encoding
	Value              string // ignored if Encoding is nil
	Start              int
	PairStart, PairEnd int
}

// End returns the offset in the parent's Value where the child ends.
func (spec *NodeSpec) End() int { return spec.Start + len(spec.Raw) }

func (n *Node) parse() {
	n.isParsed = true
	if n.Kind == Link || n.Kind == Destination {
		n.Link = n.tree.arena.newLinkParts()
	}
	n.format = n.tree.parser.ParseChildren(NodeBuilder{n})
	for i := range n.children {
		child := &n.children[i]
		if child.Kind == Destination || child.Kind == Link && (child.Nested || !n.tree.defersLinks) {
			child.parse() // Parsing a link populates its LinkParts.
		}
	}
}

// Grow reserves capacity for count more children.
func (b NodeBuilder) Grow(count int) {
	b.Node.children = b.Node.tree.arena.growNodes(b.Node.children, count)
}

// Add appends a child. Children must be added in order of offset.
func (b NodeBuilder) Add(spec *NodeSpec) {
	n := b.Node
	n.tree.lastID++
	if len(n.children) == cap(n.children) {
		b.Grow(max(len(n.children), 1)) // Doubling copies the large nodes less often than append would.
	}
	n.children = n.children[:len(n.children)+1]
	child := &n.children[len(n.children)-1] // Setting its fields in place avoids copying the struct.
	child.Kind, child.Component, child.format = spec.Kind, spec.Component, spec.Format
	child.ID, child.Depth = n.tree.lastID, n.Depth
	child.Nested = spec.Nested || n.Nested || n.Link != nil
	child.start, child.end = int32(spec.Start), int32(spec.End())
	child.pairStart, child.pairEnd = int32(spec.PairStart), int32(spec.PairEnd)
	child.Name, child.Encoding, child.Value = spec.Name, spec.Encoding, spec.Value
	child.Parent, child.tree = n, n.tree
	if spec.Encoding == nil {
		child.Value = spec.Raw
	}
	if spec.Component == 0 {
		child.Component = n.Component
	}
	if spec.Kind.IsLevel() {
		child.Depth++
	}
}

// MarkUnparsed records that Value[offset:] was not parsed.
func (b NodeBuilder) MarkUnparsed(offset int) {
	b.Node.unparsedLen = max(b.Node.unparsedLen, int32(len(b.Node.Value)-offset))
}

// StopAtLimit calls [NodeBuilder.MarkUnparsed], and adds limit to the tree's ExceededLimits if it is not
// yet listed.
func (b NodeBuilder) StopAtLimit(limit codec.Code, offset int) {
	b.MarkUnparsed(offset)
	t := b.Node.tree
	if !slices.ContainsFunc(t.ExceededLimits, func(e LimitExceeded) bool { return e.Limit == limit }) {
		t.ExceededLimits = append(t.ExceededLimits, LimitExceeded{limit, b.Node, offset})
	}
}

// RecordRemovedEncoding adds format to the tree's RemovedEncodings if it is not yet listed.
func (b NodeBuilder) RecordRemovedEncoding(format Format) {
	t := b.Node.tree
	if !slices.Contains(t.RemovedEncodings, format) {
		t.RemovedEncodings = append(t.RemovedEncodings, format)
	}
}
