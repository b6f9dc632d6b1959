package service

import (
	"slices"
	"strings"

	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A selector is a [ruleset.Selector] with its Func resolved.
type selector struct {
	ruleset.Selector
	predicate predicate // nil if Func is empty
}

// A sibling is the nearest preceding sibling of a node that is a path segment or has a role.
// Node is nil if there is none.
type sibling struct {
	*syntax.Node
	role Role
}

func compileSelector(entry ruleset.Selector) selector {
	if entry.Func == "" {
		return selector{Selector: entry}
	}
	return selector{entry, mustResolve(predicatesByName, entry.Func)}
}

// matches reports whether n satisfies every condition of s.
func (s *selector) matches(n *syntax.Node, previous sibling) bool {
	switch {
	case s.Keys != nil && !hasAnyKey(n, s.Keys),
		s.Parent != "" && !hasParentKey(n, s.Parent),
		s.Prefixes != nil && !hasAnyPrefix(n.Innermost().Value, s.Prefixes),
		s.Equals != "" && !strings.EqualFold(n.Value, s.Equals),
		s.NonEmpty && n.Value == "",
		s.After != nil && !isSegmentAfter(n, previous, s.After...):
		return false
	}
	return s.predicate == nil || s.predicate(n, previous)
}

// A selectorList matches a node if any of its selectors does.
type selectorList []selector

func compileSelectors(entries []ruleset.Selector) (list selectorList) {
	for _, entry := range entries {
		list = append(list, compileSelector(entry))
	}
	return list
}

func (list selectorList) matches(n *syntax.Node, previous sibling) bool {
	for i := range list {
		if list[i].matches(n, previous) {
			return true
		}
	}
	return false
}

func (list selectorList) matchesAnyParam(params []*syntax.Node) bool {
	return slices.ContainsFunc(params, func(param *syntax.Node) bool { return list.matches(param, sibling{}) })
}

// hasAnyKey reports whether the normalized name of n is one of keys.
func hasAnyKey(n *syntax.Node, keys []string) bool {
	return n.Name != "" && slices.ContainsFunc(keys, func(key string) bool { return urlscan.MatchesName(n.Name, key) })
}

// hasParentKey reports whether n is nested directly in a parameter whose normalized name is key.
func hasParentKey(n *syntax.Node, key string) bool {
	parent := n.Parent.EnclosingParam()
	return parent != nil && parent.NormalizedName() == key
}

func hasAnyPrefix(s string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// isSegmentAfter reports whether n is a path segment and previous is one of segments.
func isSegmentAfter(n *syntax.Node, previous sibling, segments ...string) bool {
	return n.Kind == syntax.Segment && previous.Node != nil && slices.Contains(segments, previous.Value)
}
