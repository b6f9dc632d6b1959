package syntax

// CloneWith returns a copy of n with the given value and children, for use in [NewFromClone]. Its Raw is
// empty until [Node.SetRange] is called.
func (n *Node) CloneWith(value string, children []Node) Node {
	return Node{
		Kind: n.Kind, Component: n.Component, Nested: n.Nested, Depth: n.Depth, ID: n.ID,
		Name: n.Name, Encoding: n.Encoding, Value: value, Link: n.Link,
		format: n.Format(), isParsed: true, children: children,
	}
}

// SetRange sets the byte range of a cloned node in its new parent's Value.
func (n *Node) SetRange(start, end int) { n.start, n.end = int32(start), int32(end) }

// NewFromClone returns a tree of cloned nodes. The tree does not support edits, because clones have no
// PairStart and PairEnd offsets.
func NewFromClone(root Node, removedEncodings []Format) *Tree {
	t := &Tree{root: root, RemovedEncodings: removedEncodings}
	t.Root = &t.root
	t.Root.setParentPointers()
	return t
}

func (n *Node) setParentPointers() {
	for i := range n.children {
		n.children[i].Parent = n
		n.children[i].setParentPointers()
	}
}
