// Package syntax defines the syntax tree of an input text. A node is parsed lazily, on the first access to
// its children or its format. Only a [Parser] adds nodes: analysis results are stored outside the tree, and
// every change is expressed as a list of [Edit] values.
//
// A node's children are ordered, non-overlapping ranges of its Value. The bytes between them (prose, names,
// delimiters) belong to the node itself, so each byte belongs to exactly one node.
package syntax

import (
	"iter"
	"sort"

	"golang.org/x/text/encoding"

	"urlbot/internal/link/urlscan"
)

// A Kind is the role of a node within its parent.
type Kind uint8

// The node kinds.
const (
	Text        Kind = iota // the root, or a substring without a more specific role
	Line                    // a line of a stream, parsed as if it were the root
	Group                   // a substring that contains parameters: JSON, cookies, a curl command
	Layer                   // the parent's entire Value, with one encoding removed
	Link                    // a URL, a path with a query, or a bare query
	Destination             // the destination of a redirect URL
	LinkText                // the display text of an anchor
	User
	Password
	Host
	Segment // of a path, or of the route in a fragment
	Query
	Fragment
	Name  // a parameter name that may contain encoded data
	Param // the value of a query parameter, a cookie or a header
	Field // a value in JSON or a similar notation
)

// IsLevel reports whether a node of kind k increments Depth. The other kinds only group the components of
// their parent.
func (k Kind) IsLevel() bool {
	return k != Line && k != Link && k != Query && k != Fragment && k != Group
}

// A Format identifies the syntax of a node's Value. Package parser defines the constants.
type Format uint8

// A Component is the part of a URL or HTTP request that contains a value.
type Component uint8

// The components.
const (
	InText Component = iota + 1
	InQuery
	InFragment
	InUserinfo
	InPath
	InHeader
	InCookie
	InBody
)

var componentNames = [...]string{
	InText: "text", InQuery: "query", InFragment: "fragment", InUserinfo: "userinfo",
	InPath: "path", InHeader: "header", InCookie: "cookie", InBody: "body",
}

// String returns the component's name in --json output and in the public Go API.
func (c Component) String() string { return componentNames[c] }

// An ID identifies a node within its tree. IDs ascend among siblings, and a child's ID is greater than its
// parent's. [Node.CloneWith] preserves them.
type ID int32

// A Node is a substring of its parent's Value. Offsets are 32-bit to save memory on large inputs.
type Node struct {
	Kind      Kind
	Component Component
	Nested    bool  // the node is inside a link, a header or a token
	Depth     uint8 // nesting level; see [Kind.IsLevel]
	format    Format
	isParsed  bool
	ID        ID

	start, end         int32
	pairStart, pairEnd int32
	unparsedLen        int32 // number of bytes at the end of Value that were not parsed

	Name     string   // decoded
	Encoding Encoding // decodes Raw to Value; nil if they are equal
	Value    string

	Parent   *Node
	Link     *LinkParts // nil unless Kind is Link or Destination
	children []Node
	tree     *Tree
}

// LinkParts contains the components of a URL, its normalized host and its redirect information.
type LinkParts struct {
	urlscan.Parts
	Hostname                string            // ASCII form, as a browser would resolve it
	UnicodeHost             string            // set if Hostname is punycode
	Charset                 encoding.Encoding // of the path, if it is not UTF-8
	Redirector              string            // service name, if the link is a redirect URL
	IsOpaqueRedirect        bool              // the URL does not contain its destination
	IsMailFilter            bool              // the redirector is a mail filter, which scans links on click
	ConflictingDestinations []string          // set if the URL contains several different destinations
}

// Start returns the offset in the parent's Value where the node starts.
func (n *Node) Start() int { return int(n.start) }

// End returns the offset in the parent's Value where the node ends.
func (n *Node) End() int { return int(n.end) }

// PairStart returns the offset in the parent's Value where the node's "name=value" pair starts.
func (n *Node) PairStart() int { return int(n.pairStart) }

// PairEnd returns the offset in the parent's Value where the node's "name=value" pair ends, or 0 if the
// node is not a member of a list.
func (n *Node) PairEnd() int { return int(n.pairEnd) }

// Raw returns the node's undecoded text in its parent's Value.
func (n *Node) Raw() string {
	if n.Parent == nil {
		return n.Value
	}
	return n.Parent.Value[n.start:n.end]
}

// NormalizedName returns the node's name as rules compare it. See [urlscan.NormalizeName].
func (n *Node) NormalizedName() string { return urlscan.NormalizeName(n.Name) }

// Children returns the child nodes, parsing n if necessary.
func (n *Node) Children() []Node {
	if !n.isParsed {
		n.parse()
	}
	return n.children
}

// Format returns the syntax of n.Value, parsing n if necessary.
func (n *Node) Format() Format {
	if !n.isParsed {
		n.parse()
	}
	return n.format
}

// UnparsedLen returns the number of bytes at the end of Value that could not be parsed, usually because a
// limit was exceeded.
func (n *Node) UnparsedLen() int {
	if !n.isParsed {
		n.parse()
	}
	return int(n.unparsedLen)
}

// IsTopLevel reports whether n is the root or a line of a stream.
func (n *Node) IsTopLevel() bool { return n.Parent == nil || n.Kind == Line }

// Innermost returns the last node in n's chain of [Layer] descendants, or n if it has none.
func (n *Node) Innermost() *Node {
	for n.hasSingleChild(Layer) {
		n = &n.children[0]
	}
	return n
}

func (n *Node) hasSingleChild(kind Kind) bool {
	children := n.Children()
	return len(children) == 1 && children[0].Kind == kind
}

// Child returns the first child of the given kind, or nil.
func (n *Node) Child(kind Kind) *Node {
	for i := range n.Children() {
		if n.children[i].Kind == kind {
			return &n.children[i]
		}
	}
	return nil
}

// IsRedirect reports whether n is a redirect URL that contains its destination. Any edit replaces the URL
// with the destination, so its other components are never shared.
func (n *Node) IsRedirect() bool { return n.Link != nil && n.hasSingleChild(Destination) }

// Target returns the final destination of a chain of redirect URLs, or n if it is not a redirect URL.
func (n *Node) Target() *Node {
	for n.IsRedirect() {
		n = &n.children[0]
	}
	return n
}

// RedirectorNames returns the service name of each redirect URL between n and its Target, outermost first.
func (n *Node) RedirectorNames() (names []string) {
	for ; n.IsRedirect(); n = &n.children[0] {
		names = append(names, n.Link.Redirector)
	}
	return names
}

// AsLink returns the Link node that spans all of n's fully decoded value, or nil.
func (n *Node) AsLink() *Node {
	inner := n.Innermost()
	if inner.hasSingleChild(Link) && inner.children[0].Raw() == inner.Value {
		return &inner.children[0]
	}
	return nil
}

// EnclosingLink returns the nearest ancestor that is a Link or a Destination, or nil.
func (n *Node) EnclosingLink() *Node {
	for ancestor := n.Parent; ancestor != nil; ancestor = ancestor.Parent {
		if ancestor.Link != nil {
			return ancestor
		}
	}
	return nil
}

// TextRanges yields the start and end offset of each non-empty range of Value that no child covers.
func (n *Node) TextRanges() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		offset := 0
		for i := range n.Children() {
			child := &n.children[i]
			if offset < child.Start() && !yield(offset, child.Start()) {
				return
			}
			offset = child.End()
		}
		if offset < len(n.Value) {
			yield(offset, len(n.Value))
		}
	}
}

// FindChildContaining returns the child whose range contains [start, end) of Value, or nil.
func (n *Node) FindChildContaining(start, end int) *Node {
	children := n.Children()
	i := sort.Search(len(children), func(i int) bool { return children[i].End() >= end })
	if i < len(children) && children[i].Start() <= start {
		return &children[i]
	}
	return nil
}
