package edit

import (
	"slices"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/tracker"
)

// A Pair is a decoded parameter name and value.
type Pair struct{ Name, Value string }

// planRemoveAndSet plans [Job.Remove] and then [Job.Set]. If a name is set several times, the last
// value is used.
func (e *Editor) planRemoveAndSet(p *plan, _ *syntax.Node) {
	for _, name := range e.job.Remove {
		p.removeParams(name)
	}
	for i, pair := range e.job.Set {
		if !slices.ContainsFunc(e.job.Set[i+1:], func(later Pair) bool { return later.Name == pair.Name }) {
			p.setParam(pair)
		}
	}
}

// findParams calls [Find] on p.link, and rejects p if it returns an error.
func (p *plan) findParams(name string) []*syntax.Node {
	found, err := Find(p.link, nil, name)
	if p.err == nil {
		p.err = err
	}
	return found
}

// removeParams plans to remove the parameters that match name. A trailing "*" is a wildcard, which
// matches top-level parameters only.
func (p *plan) removeParams(name string) {
	var found []*syntax.Node
	if prefix, hasWildcard := strings.CutSuffix(strings.TrimPrefix(name, "/"), "*"); hasWildcard {
		isMismatch := func(n *syntax.Node) bool { return n.Kind != syntax.Param || !strings.HasPrefix(n.Name, prefix) }
		found = slices.DeleteFunc(appendOwnParams(nil, p.link), isMismatch)
	} else {
		found = p.findParams(name)
	}
	if len(found) == 0 {
		p.changes = append(p.changes, Change{Kind: NotFound, Name: name})
	}
	for _, n := range found {
		p.removeMember(n)
	}
}

// setParam plans to set the first parameter that matches pair.Name, and to remove its duplicates in
// the same container. If there is no match, it adds the parameter.
func (p *plan) setParam(pair Pair) {
	found := p.findParams(pair.Name)
	if tracker.IsUTMParam(pair.Name) { // A UTM parameter has an effect only in the query.
		found = slices.DeleteFunc(found, func(n *syntax.Node) bool { return n.Component != syntax.InQuery })
	}
	if len(found) == 0 {
		p.addParam(pair)
		return
	}
	first := found[0]
	// Setting overrides removal, as in "--remove utm_* --set utm_id=1".
	p.removed = slices.DeleteFunc(p.removed, func(n *syntax.Node) bool { return n == first })
	p.setValue(first, pair.Value)
	for _, duplicate := range found[1:] {
		if duplicate.Parent == first.Parent {
			p.removeMember(duplicate)
		}
	}
}

// addParam plans to add pair: "name" to the link's query, or "parent/name" to the value of that parent.
func (p *plan) addParam(pair Pair) {
	slashIndex := strings.LastIndexByte(pair.Name, '/')
	if slashIndex <= 0 {
		p.addMember(findContainer(p.link), nil, pair.Name[slashIndex+1:], pair.Value)
		return
	}
	parents := p.findParams(pair.Name[:slashIndex])
	switch {
	case parents == nil:
		p.changes = append(p.changes, Change{Kind: NotFound, Name: pair.Name[:slashIndex]})
	case findContainer(parents[0]) == nil && slices.ContainsFunc(parents[0].Params(), isReadOnly):
		p.setError(ReadOnly, pair.Name)
	default:
		p.addMember(findContainer(parents[0]), nil, pair.Name[slashIndex+1:], pair.Value)
	}
}
