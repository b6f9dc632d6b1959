package edit

import (
	"cmp"
	"slices"
	"strings"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// applyParamList edits the only link in e.text to match text, its modified parameter list.
// Unmodified characters keep their original encoding.
func (e *Editor) applyParamList(text string) {
	if len(e.findLinks()) != 1 {
		e.rejectLink(0, &Error{Kind: NotWritable})
		return
	}
	e.editLinks(func(p *plan, link *syntax.Node) {
		target, edited := link.Target(), parseParamList(text)
		oldBase := formatForDisplay(parser.GetBaseURL(target))
		if len(edited) > 0 && (edited[0].text == oldBase || isBaseURL(edited[0].text)) {
			p.setBaseURL(target, edited[0].text)
			edited = slices.Concat(edited[0].children, edited[1:]) // Parameters may be indented under the base.
		} else {
			p.setBaseURL(target, "")
		}
		p.diffEntries(target, buildEntries(target), edited)
	})
}

// setBaseURL plans to replace the scheme, authority, path and fragment route of link with those of base.
// A query in base is appended to the link's parameters.
func (p *plan) setBaseURL(link *syntax.Node, base string) {
	old := parser.GetBaseURL(link)
	if base == formatForDisplay(old) {
		return
	}
	if !p.tryRecordChange(link, Change{Kind: Set, Name: formatEnclosingPath(link), Old: old, New: base}) {
		return
	}
	head, route, _ := strings.Cut(encodeBaseURL(p.decodeInput(base, link)), "#")
	head, query, _ := strings.Cut(head, "?")
	parts := link.Link
	oldRoute := parser.GetRoute(parts.Fragment)
	if parts.Query != "" && parts.QueryOffset == 0 && head != "" {
		head += "?" // The link was a query without a base URL.
	}
	if oldHead, _, _ := strings.Cut(old, "#"); !strings.HasPrefix(base+"#", oldHead+"#") {
		p.addEdit(link, 0, parts.PathOffset+len(parts.Path), head)
	}
	if query != "" {
		p.insertMember(findContainer(link), nil, query, "&")
	}
	if _, newRoute, _ := strings.Cut(base, "#"); newRoute == oldRoute {
		return
	}
	start, end := parts.FragmentOffset, parts.FragmentOffset+len(oldRoute)
	hasFragmentParams, hasFragment := end < len(link.Value), strings.HasSuffix(link.Value[:start], "#")
	switch {
	case !hasFragment:
		route = "#" + route
	case route == "" && !hasFragmentParams:
		start--
	case oldRoute == "" && urlscan.StartsWithPair(link.Value[end:]):
		route += "?"
	}
	p.routeEdits = append(p.routeEdits, syntax.Edit{Node: link, Start: start, End: end, Text: route})
}

// formatEnclosingPath returns the path of the parameter that contains n, or "" if there is none.
func formatEnclosingPath(n *syntax.Node) string {
	if param := n.EnclosingParam(); param != nil {
		return formatPath(param)
	}
	return ""
}

// diffEntries plans the updates, moves, additions and removals that transform old, the entries of
// the link or collection parent, into edited.
func (p *plan) diffEntries(parent *syntax.Node, old, edited []*listEntry) {
	oldByEdited := matchEntries(old, edited)
	// An entry stays in place if it still follows the previous such entry of its container.
	isInPlace := map[*listEntry]bool{}
	lastInPlaceID := map[*syntax.Node]syntax.ID{}
	for _, entry := range edited {
		oldEntry := oldByEdited[entry]
		if oldEntry == nil {
			continue
		}
		changesComponent := parent.Link != nil && isInFragment(entry, oldEntry) != isInFragment(oldEntry, oldEntry)
		if !changesComponent && oldEntry.node.ID > lastInPlaceID[oldEntry.node.Parent] {
			isInPlace[oldEntry], lastInPlaceID[oldEntry.node.Parent] = true, oldEntry.node.ID
		}
	}
	var pending []*listEntry // new or moved entries, to insert before the next one that stays in place
	for _, entry := range edited {
		oldEntry := oldByEdited[entry]
		if !isInPlace[oldEntry] {
			pending = append(pending, entry)
			continue
		}
		pending = slices.DeleteFunc(pending, func(candidate *listEntry) bool {
			return p.tryInsertEntry(parent, oldEntry.node, candidate, oldByEdited[candidate])
		})
		p.updateEntry(oldEntry, entry)
	}
	for _, entry := range pending {
		p.tryInsertEntry(parent, nil, entry, oldByEdited[entry])
	}
	isMatched := map[*listEntry]bool{}
	for _, oldEntry := range oldByEdited {
		isMatched[oldEntry] = true
	}
	for _, entry := range old {
		switch {
		case isInPlace[entry]:
		case isMatched[entry]:
			p.removed = append(p.removed, entry.node)
		default:
			p.removeMember(entry.node)
		}
	}
}

// updateEntry plans the changes of name, value and children from old to edited.
func (p *plan) updateEntry(old, edited *listEntry) {
	p.renameMember(old, edited)
	if old.formatContent() == edited.formatContent() {
		return
	}
	inner := findExpandableNode(old.node)
	switch {
	case inner == nil && edited.children == nil:
		p.updateValue(old.node, edited.value)
		return
	case inner == nil, edited.children == nil && edited.value != old.value:
		p.setValue(old.node, p.buildValue(edited, old.node))
		return
	case inner.Link != nil && edited.value != expandedValue:
		p.setBaseURL(inner, edited.value)
	case edited.value != old.value:
		p.setError(NotWritable, formatPath(old.node))
	}
	p.diffEntries(inner, old.children, edited.children)
}

// updateValue plans to change the value of n to text, replacing only the characters that differ.
func (p *plan) updateValue(n *syntax.Node, text string) {
	edits := p.diffValue(n, text)
	value := syntax.Splice(n.Value, edits)
	if n.Encoding == nil || formatForDisplay(n.Value) == "" {
		p.setValue(n, value)
	} else if p.tryRecordChange(n, Change{Kind: Set, Name: formatPath(n), Old: n.Value, New: value}) {
		p.edits = append(p.edits, edits...)
	}
}

// renameMember plans to change the name of old.node to edited.name. It does not change the value.
func (p *plan) renameMember(old, edited *listEntry) {
	n, container := old.node, old.node.Parent
	name := edited.name
	if container.Kind == syntax.Query && isInFragment(edited, old) {
		name = name[len("#"):]
	}
	if name == formatForDisplay(n.Name) || parser.IsList(container) {
		return
	}
	if name == "" {
		p.rejectEntry(edited)
	}
	if !p.tryRecordChange(n, Change{Kind: Renamed, Name: formatPath(n)}) {
		return
	}
	nameNode := container.FindChildContaining(n.PairStart()+1, n.PairStart()+1)
	if nameNode != nil && nameNode.Kind == syntax.Name {
		p.edits = append(p.edits, p.diffValue(nameNode, name)...)
		return
	}
	member, separator := p.formatMember(container, p.decodeInput(name, n), "0")
	if separator == "" {
		p.setError(NotWritable, formatPath(n))
		return
	}
	end := n.PairStart() + getNameLength(container.Value[n.PairStart():n.Start()], n.Kind)
	p.addEdit(container, n.PairStart(), end, member[:len(member)-len("=0")])
}

// getNameLength returns the length of the name in head, the text of a member before its value.
func getNameLength(head string, kind syntax.Kind) int {
	if kind == syntax.Param {
		return urlscan.IndexOrEnd(head, '=')
	}
	head = head[:strings.LastIndexByte(head, ':')]
	return len(head) - urlscan.Whitespace.SuffixLen(head)
}

// rejectEntry rejects p because entry is not a "name = value" pair.
func (p *plan) rejectEntry(entry *listEntry) {
	if p.err == nil {
		p.err = &Error{Kind: MalformedPair, Line: entry.lineNumber}
	}
}

// buildValue returns the value of entry, with its children as a query. An error names parent.
func (p *plan) buildValue(entry *listEntry, parent *syntax.Node) string {
	if entry.name == "" {
		p.rejectEntry(entry)
	}
	value := p.decodeInput(entry.value, parent)
	if entry.children == nil {
		return value
	}
	var pairs []Pair
	for _, child := range entry.children {
		child.parseNameAndValue(nil)
		pairs = append(pairs, Pair{p.decodeInput(child.name, parent), p.buildValue(child, parent)})
	}
	return Build(strings.TrimPrefix(value, expandedValue), pairs, p.mode)
}

// tryInsertEntry plans to insert entry before the member next, or at the end if next is nil. For a
// new entry, movedFrom is nil. It returns false if entry and next belong to different containers.
func (p *plan) tryInsertEntry(parent, next *syntax.Node, entry, movedFrom *listEntry) bool {
	name, container := entry.name, findContainer(parent)
	if parent.Link != nil && isInFragment(entry, movedFrom) {
		name, container = name[len("#"):], nil
		if fragment := parent.Child(syntax.Fragment); fragment != nil {
			container = fragment.Child(syntax.Query)
		}
	}
	switch {
	case next != nil && next.Parent != container:
		return false
	case movedFrom == nil || container == nil:
		p.addMember(container, next, p.decodeInput(name, parent), p.buildValue(entry, parent))
	case p.tryRecordChange(movedFrom.node, Change{Kind: Moved, Name: formatPath(movedFrom.node)}):
		_, separator := p.formatMember(container, "", "")
		if separator == "" {
			p.setError(NotWritable, formatPath(movedFrom.node))
		}
		p.insertMember(container, next, p.formatMovedMember(movedFrom, entry), separator)
	}
	return true
}

// isInFragment reports whether entry.name has the "#" prefix that denotes a fragment parameter.
// A "#" that was part of the query parameter's name in old, which may be nil, is not that prefix.
func isInFragment(entry, old *listEntry) bool {
	isPartOfName := old != nil && old.node.Parent.Parent.Kind != syntax.Fragment && strings.HasPrefix(old.name, "#")
	return strings.HasPrefix(entry.name, "#") && !isPartOfName
}

// formatMovedMember returns the serialized member old.node with the changes in edited applied, for
// insertion at another position.
func (p *plan) formatMovedMember(old, edited *listEntry) string {
	n, memberPlan := old.node, plan{mode: p.mode}
	memberPlan.updateEntry(old, edited)
	p.changes = append(p.changes, memberPlan.changes...)
	memberPlan.finalizeEdits()
	text, err := syntax.ApplyEdits(n.Parent, memberPlan.edits)
	if err != nil {
		memberPlan.err = convertTreeError(err)
	}
	if memberPlan.err != nil {
		p.err = cmp.Or(p.err, memberPlan.err)
		return ""
	}
	suffixLength := len(n.Parent.Value) - n.PairEnd()
	return text[n.PairStart() : len(text)-suffixLength]
}
