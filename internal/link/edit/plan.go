package edit

import (
	"slices"
	"strings"

	"urlbot/codec"
	"urlbot/internal/charset"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/service"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A plan collects the changes to one link, and converts them to edits. It keeps only the first
// error. If it has one, none of its edits is applied.
type plan struct {
	planResult
	mode codec.Mode // the percent-encoding mode for text that is inserted in a query

	// These are deferred until finalizeEdits, because the separators in a container depend on
	// all of its removals and additions.
	removed    []*syntax.Node
	additions  []addition
	routeEdits []syntax.Edit // edits of a fragment route; they must follow a new query at the same offset
	modified   []*syntax.Node
}

// A planResult is the part of a plan that is kept until all links are planned. After [Editor.checkPlan], it
// refers to no descendant of link.
type planResult struct {
	link         *syntax.Node
	offset       int // the byte offset of link in the text
	edits        []syntax.Edit
	changes      []Change
	err          *Error
	expectedLink string // the edited link, if it must be verified by parsing the text again
}

// An addition is a serialized member to append to container, which is a result of [findContainer].
type addition struct {
	container         *syntax.Node
	member, separator string
}

// setError rejects p, unless it already has an error.
func (p *planResult) setError(kind ErrorKind, name string) {
	if p.err == nil {
		p.err = &Error{Kind: kind, Name: name}
	}
}

// tryRecordChange records change for n and returns true. If n is read-only, it rejects p and returns false.
func (p *plan) tryRecordChange(n *syntax.Node, change Change) bool {
	if isReadOnly(n) {
		p.setError(ReadOnly, change.Name)
		return false
	}
	p.modified = append(p.modified, n)
	p.changes = append(p.changes, change)
	return true
}

// addEdit plans to replace n.Value[start:end] with text.
func (p *plan) addEdit(n *syntax.Node, start, end int, text string) {
	p.edits = append(p.edits, syntax.Edit{Node: n, Start: start, End: end, Text: text})
}

// getEncoder returns the percent-encoding function for new text in the container of member,
// which may be nil. The charset of a query is recorded only in the encodings of its members.
func (p *plan) getEncoder(member *syntax.Node) func(string) string {
	if p.mode == codec.Component && member != nil && parser.IsPercentEncoding(member.Encoding) {
		return member.Encoding.Encode
	}
	if p.link != nil && p.link.Link.Charset != nil {
		return func(text string) string { return charset.Encode(text, p.mode, p.link.Link.Charset) }
	}
	return func(text string) string { return codec.Encode(text, p.mode) }
}

// setValue plans to replace the decoded value of the parameter n.
func (p *plan) setValue(n *syntax.Node, value string) {
	if n.Value == value {
		return
	}
	if !p.tryRecordChange(n, Change{Kind: Set, Name: formatPath(n), Old: n.Value, New: value}) {
		return
	}
	member, separator := "", ""
	if n.Encoding == nil {
		member, separator = parser.FormatMember(n.Parent, n.Name, value, p.getEncoder(n))
	}
	switch {
	case parser.IsPercentEncoding(n.Encoding):
		text := p.getEncoder(n)(value)
		if n.Kind == syntax.Param && !strings.HasSuffix(n.Parent.Value[n.PairStart():n.Start()], "=") && n.Name != "" {
			text = "=" + text // The parameter was a name without "=".
		}
		p.addEdit(n.Parent, n.Start(), n.End(), text)
	case separator != "":
		p.addEdit(n.Parent, n.PairStart(), n.PairEnd(), member)
	case n.Encoding != nil || n.Kind != syntax.Field || urlscan.TokenChars.MatchesAll(value):
		p.edits = append(p.edits, n.Replace(value))
	default:
		p.setError(NotWritable, formatPath(n))
	}
}

func (p *plan) removeMember(n *syntax.Node) {
	if n.PairEnd() == 0 && n.Parent.Link == nil {
		p.setError(NotWritable, formatPath(n))
	} else if p.tryRecordChange(n, Change{Kind: Removed, Name: formatPath(n), Old: n.Value}) {
		p.removed = append(p.removed, n)
	}
}

// formatMember serializes name and value for container, which is a result of [findContainer].
// The separator is "" if the container's format cannot represent the member.
func (p *plan) formatMember(container *syntax.Node, name, value string) (member, separator string) {
	encode := p.getEncoder(container.Child(syntax.Param))
	if needsQuery(container) {
		return encode(name) + "=" + encode(value), "&"
	}
	return parser.FormatMember(container, name, value, encode)
}

// addMember plans a new member of container, before the member next, or at the end if next is nil.
// It rejects p if container is nil.
func (p *plan) addMember(container, next *syntax.Node, name, value string) {
	if container == nil {
		p.setError(NotWritable, name)
		return
	}
	path := name
	if param := container.EnclosingParam(); param != nil {
		path = formatPath(param) + "/" + name
	}
	member, separator := p.formatMember(container, name, value)
	if separator == "" {
		p.setError(NotWritable, path)
	} else if p.tryRecordChange(container, Change{Kind: Added, Name: path, New: value}) {
		p.insertMember(container, next, member, separator)
	}
}

// insertMember is addMember for a member that is already serialized. It records no change.
func (p *plan) insertMember(container, next *syntax.Node, member, separator string) {
	if next != nil {
		p.addEdit(container, next.PairStart(), next.PairStart(), member+separator)
		return
	}
	p.additions = append(p.additions, addition{container, member, separator})
}

// finalizeEdits converts the deferred additions and removals to edits, and records their side effects.
func (p *plan) finalizeEdits() {
	slices.SortFunc(p.removed, compareIDs)
	p.removed = slices.Compact(p.removed)
	for _, merged := range mergeAdditions(p.additions) {
		p.edits = append(p.edits, p.resolveAddition(merged))
	}
	p.edits = appendRemovals(p.edits, p.removed)
	p.edits = append(p.edits, p.routeEdits...)
	p.recordSideEffects()
	p.removed, p.additions = p.removed[:0], p.additions[:0]
	p.routeEdits, p.modified = p.routeEdits[:0], p.modified[:0]
}

// resolveAddition returns the edit for a. If p removes every member of a.container, the edit
// replaces those members, and they are deleted from p.removed.
func (p *plan) resolveAddition(a addition) syntax.Edit {
	if needsQuery(a.container) {
		return newQueryEdit(a.container, a.member)
	}
	firstIndex := slices.IndexFunc(p.removed, func(n *syntax.Node) bool { return n.Parent == a.container })
	if firstIndex < 0 {
		return newAppendEdit(a.container, a.member, a.separator)
	}
	removed := getLeadingSiblings(p.removed[firstIndex:])
	if len(removed) < len(appendMembers(nil, a.container)) {
		return newAppendEdit(a.container, a.member, a.separator)
	}
	start, end := removed[0].PairStart(), removed[len(removed)-1].PairEnd()
	p.removed = slices.Delete(p.removed, firstIndex, firstIndex+len(removed))
	return syntax.Edit{Node: a.container, Start: start, End: end, Text: a.member}
}

// mergeAdditions joins the additions that have the same container. It sorts additions in place.
func mergeAdditions(additions []addition) []addition {
	if len(additions) < 2 {
		return additions
	}
	slices.SortStableFunc(additions, func(a, b addition) int { return compareIDs(a.container, b.container) })
	var merged []addition
	var members []string
	for i, a := range additions {
		members = append(members, a.member)
		if i+1 == len(additions) || additions[i+1].container != a.container {
			a.member = strings.Join(members, a.separator)
			merged = append(merged, a)
			members = members[:0]
		}
	}
	return merged
}

// recordSideEffects records the Unwrapped and SignatureInvalidated changes that p.modified implies,
// without duplicates.
func (p *plan) recordSideEffects() {
	firstIndex := len(p.changes)
	recordOnce := func(effect Change) {
		if !slices.Contains(p.changes[firstIndex:], effect) {
			p.changes = append(p.changes, effect)
		}
	}
	checkedLinks := map[*syntax.Node]bool{} // IsSigned scans the entire query, so it runs once per link.
	for _, modified := range p.modified {
		for n, child := modified, modified; n != nil; n, child = n.Parent, n {
			if n.Kind == syntax.Destination {
				recordOnce(Change{Kind: Unwrapped, Name: n.Parent.Link.Redirector})
			}
			// A signature covers the path and the query, but not the fragment.
			if n.Link != nil && child.Kind != syntax.Fragment && !checkedLinks[n] {
				checkedLinks[n] = true
				if service.IsSigned(n) {
					recordOnce(Change{Kind: SignatureInvalidated})
				}
			}
		}
	}
}

// formatPath returns the names of the parameter n and its enclosing parameters, as in "next/id".
func formatPath(n *syntax.Node) string {
	if n.Parent.EnclosingParam() == nil {
		return n.Name
	}
	return strings.Join(n.Path(), "/")
}

// isReadOnly reports whether n is in a signed or compressed value. The destination of a redirect
// URL is always writable, because an edit replaces the redirect URL with it.
func isReadOnly(n *syntax.Node) bool {
	for ; n != nil; n = n.Parent {
		if n.Encoding == syntax.ReadOnly && n.Kind != syntax.Destination {
			return true
		}
	}
	return false
}
