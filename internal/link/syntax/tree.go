package syntax

import "urlbot/codec"

// The limits of one tree. Input beyond them is left unparsed.
const (
	MaxDepth             = 16        // total of redirects, nested values and encoding layers
	MaxParams            = 10_000    // links and parameters
	MaxNodes             = 21_000    // a parameter may have a second node for its name
	MaxDecompressedBytes = 256 << 10 // total decompressed size in bytes
	MaxTextBytes         = 512 << 20 // keeps offsets within 32 bits, even after decoding
)

// The warning codes for exceeded limits.
const (
	TooDeep       codec.Code = "too_deep"
	TooManyParams codec.Code = "too_many_rows"
	TooLarge      codec.Code = "too_large"
)

// A Tree represents one buffered input, or a batch of lines from a stream. It is not safe for concurrent
// use until [Tree.Nodes] has parsed all of it.
type Tree struct {
	Root *Node
	// RemovedEncodings and ExceededLimits cover only the nodes that have been parsed so far.
	RemovedEncodings []Format        // encodings removed from links, such as JSON escapes
	ExceededLimits   []LimitExceeded // the first occurrence of each exceeded limit

	root   Node
	parser Parser
	arena  *Arena
	lastID ID
	nodes  []*Node
	links  []*Node

	defersLinks bool // see [Tree.DeferLinks]
}

// A LimitExceeded records where parsing stopped because of a limit.
type LimitExceeded struct {
	Limit  codec.Code
	Node   *Node
	Offset int // offset into the node's Value
}

// New returns the unparsed tree of text. The root has the given format, which is detected if it is 0.
// arena may be nil.
func New(text string, format Format, parser Parser, arena *Arena) *Tree {
	t := arena.newTree()
	t.parser, t.arena = parser, arena
	t.root = Node{Component: InText, format: format, Value: text, tree: t}
	t.Root = &t.root
	return t
}

// typicalNodeCount is enough for a link with about ten parameters.
const typicalNodeCount = 24

// Nodes parses the entire tree and returns all nodes in preorder.
func (t *Tree) Nodes() []*Node {
	if t.nodes == nil {
		t.stopDeferring()
		t.nodes = t.Root.appendSubtree(t.arena.newNodeList(typicalNodeCount))
	}
	return t.nodes
}

func (n *Node) appendSubtree(nodes []*Node) []*Node {
	nodes = append(nodes, n)
	for i := range n.Children() {
		nodes = n.children[i].appendSubtree(nodes)
	}
	return nodes
}

// Links returns the links that are not nested in another link, a header or a token. It does not parse their
// parameters.
func (t *Tree) Links() []*Node {
	if t.links == nil {
		t.stopDeferring()
		t.links = t.Root.appendLinks(t.arena.newNodeList(1)) // Not nil, so that a text without links is searched once.
	}
	return t.links
}

func (n *Node) appendLinks(links []*Node) []*Node {
	switch {
	case n.Nested:
		return links
	case n.Kind == Link:
		n.Children() // Parsing may have been deferred.
		return append(links, n)
	}
	for i := range n.Children() {
		links = n.children[i].appendLinks(links)
	}
	return links
}
