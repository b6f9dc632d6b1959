package edit

import (
	"cmp"
	"slices"
	"strings"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// This file builds the edits that add and remove the members of a container: a query, a list of
// properties, or a collection such as a JSON object.

// typicalMemberCount is the capacity of member slices, which lets them be allocated on the stack.
const typicalMemberCount = 16

// findContainer returns the node to which a new member of n, a link or a value, is added. For a
// link or a path without a query, that is the link or the path. It returns nil for plain text.
func findContainer(n *syntax.Node) *syntax.Node {
	if n.Link == nil {
		n = cmp.Or(n.AsLink(), n.Innermost())
	}
	n = n.Target()
	switch {
	case n.Link != nil && n.Link.HasProperties(n.Value):
		return n.Child(syntax.Group)
	case n.Link != nil:
		return cmp.Or(n.Child(syntax.Query), n)
	case parser.IsCollection(n) || strings.HasPrefix(n.Value, "/"):
		return n
	}
	return nil
}

// needsQuery reports whether container is a link or a path that has no query yet.
func needsQuery(container *syntax.Node) bool {
	if container.Link != nil {
		return true
	}
	return container.Kind != syntax.Query && container.Kind != syntax.Group && !parser.IsCollection(container)
}

// appendMembers appends the parameters that are children of container to members.
func appendMembers(members []*syntax.Node, container *syntax.Node) []*syntax.Node {
	children := container.Children()
	for i := range children {
		if children[i].IsParam() {
			members = append(members, &children[i])
		}
	}
	return members
}

func compareIDs(a, b *syntax.Node) int { return cmp.Compare(a.ID, b.ID) }

// getLeadingSiblings returns the longest prefix of nodes whose elements have the same parent.
func getLeadingSiblings(nodes []*syntax.Node) []*syntax.Node {
	count := 1
	for count < len(nodes) && nodes[count].Parent == nodes[0].Parent {
		count++
	}
	return nodes[:count]
}

// appendRemovals appends the edits that delete each node of removed and one adjacent separator.
// The nodes must be sorted by ID.
func appendRemovals(edits []syntax.Edit, removed []*syntax.Node) []syntax.Edit {
	for len(removed) > 0 {
		siblings := getLeadingSiblings(removed)
		removed = removed[len(siblings):]
		if siblings[0].Parent.Link == nil {
			edits = appendMemberRemovals(edits, siblings)
			continue
		}
		for _, n := range siblings { // The range includes the "/" before a segment, or the ":" before a password.
			edits = append(edits, syntax.Edit{Node: n.Parent, Start: n.Start() - 1, End: n.End()})
		}
	}
	return edits
}

// appendMemberRemovals is appendRemovals for the members of one container. It deletes the separator
// after a member if a later member remains, and otherwise the one before it.
func appendMemberRemovals(edits []syntax.Edit, removed []*syntax.Node) []syntax.Edit {
	container := removed[0].Parent
	members := appendMembers(make([]*syntax.Node, 0, typicalMemberCount), container)
	if container.Kind == syntax.Query && len(removed) == len(members) {
		return append(edits, newQueryRemoval(container))
	}
	for removedIndex, n := range removed {
		i, _ := slices.BinarySearchFunc(members, n, compareIDs)
		start, end := n.PairStart(), n.PairEnd()
		switch {
		case len(members)-i > len(removed)-removedIndex:
			end += len(getFirstSeparator(container, container.Value[end:members[i+1].PairStart()]))
		case i > 0:
			start -= len(getLastSeparator(container, container.Value[members[i-1].PairEnd():start]))
		case strings.HasSuffix(container.Value[:start], ";"):
			start--
		}
		edits = append(edits, syntax.Edit{Node: container, Start: start, End: end})
	}
	return edits
}

// getFirstSeparator returns the first separator in between, the text between two members of
// container. That text can contain several, as in "a=1&&b=2" or "a=1;flag;b=2".
func getFirstSeparator(container *syntax.Node, between string) string {
	switch {
	case container.Kind == syntax.Query:
		return between[:1+urlscan.IndexOrEnd(between[1:], '&')]
	case strings.Count(between, ";") > 1:
		return between[:strings.IndexByte(between, ';')+1]
	}
	return between
}

func getLastSeparator(container *syntax.Node, between string) string {
	switch {
	case container.Kind == syntax.Query:
		return between[strings.LastIndexByte(between, '&'):]
	case strings.Count(between, ";") > 1:
		return between[strings.LastIndexByte(between, ';'):]
	}
	return between
}

// newQueryRemoval returns the edit that deletes query and its "?", or its "#" if it is an entire fragment.
func newQueryRemoval(query *syntax.Node) syntax.Edit {
	parent := query.Parent
	if parent.Kind == syntax.Fragment && parent.Value == query.Raw() && parent.Parent.Link != nil {
		return syntax.Edit{Node: parent.Parent, Start: parent.Start() - len("#"), End: parent.End()}
	}
	start := query.Start()
	if start > 0 && parent.Value[start-1] == '?' {
		start--
	}
	return syntax.Edit{Node: parent, Start: start, End: query.End()}
}

// newAppendEdit returns the edit that inserts the serialized members at the end of container.
func newAppendEdit(container *syntax.Node, members, separator string) syntax.Edit {
	offset := len(container.Value)
	if parser.IsCollection(container) {
		offset = len(strings.TrimRight(container.Value, " \t\r\n")) - 1 // before the closing bracket
	}
	if len(container.Children()) > 0 && !strings.HasSuffix(container.Value[:offset], separator) {
		members = separator + members
	}
	return syntax.Edit{Node: container, Start: offset, End: offset, Text: members}
}

// newQueryEdit returns the edit that inserts query in n, a link or a path that has no query.
func newQueryEdit(n *syntax.Node, query string) syntax.Edit {
	parts := urlscan.Split(n.Value)
	pathEnd := parts.PathOffset + len(parts.Path)
	if strings.HasPrefix(n.Value[pathEnd:], "?") {
		return syntax.Edit{Node: n, Start: pathEnd + 1, End: pathEnd + 1, Text: query}
	}
	return syntax.Edit{Node: n, Start: pathEnd, End: pathEnd, Text: "?" + query}
}
