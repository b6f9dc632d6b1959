// Package diff compares two links.
package diff

import (
	"slices"
	"strings"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A Change classifies a [Difference].
type Change string

// The values of [Change]. They appear in the JSON output.
const (
	Changed    Change = "changed"
	OnlyFirst  Change = "only_first"
	OnlySecond Change = "only_second"
	Reencoded  Change = "respelled" // the same value with a different encoding
	Reordered  Change = "reordered" // the same parameters in another order
)

// A Difference describes one URL component or parameter that differs between two links.
type Difference struct {
	Change        Change
	Part          string   // "scheme", "host", "path" and so on; empty for a parameter
	Names         []string // the path of a parameter, outermost name first
	First, Second string
}

// CompareLinks returns the differences between first and second, including those in nested parameters.
// Parameters with duplicate names are matched in order.
func CompareLinks(first, second *syntax.Node) []Difference {
	var d differ
	a, b := first.Target(), second.Target()
	redirectorsA := strings.Join(first.RedirectorNames(), ", ")
	redirectorsB := strings.Join(second.RedirectorNames(), ", ")
	d.compareComponent("wrapper", redirectorsA, redirectorsB)
	d.compareComponent("scheme", a.Link.Scheme, b.Link.Scheme)
	d.compareComponent("user", a.Link.User, b.Link.User)
	d.compareComponent("host", a.Link.Hostname, b.Link.Hostname)
	d.compareComponent("port", a.Link.Port, b.Link.Port)
	d.compareComponent("path", a.Link.Path, b.Link.Path)
	d.compareComponent("fragment", parser.GetRoute(a.Link.Fragment), parser.GetRoute(b.Link.Fragment))
	d.compareParams(nil, a.Params(), b.Params())
	if d.differences == nil && a.Value != b.Value {
		return []Difference{{Change: Reencoded, Part: "link", First: a.Value, Second: b.Value}}
	}
	return d.differences
}

type differ struct{ differences []Difference }

func (d *differ) compareComponent(name, a, b string) {
	first, second := urlscan.Decode(a, nil), urlscan.Decode(b, nil)
	switch {
	case first != second:
		d.differences = append(d.differences, Difference{Change: Changed, Part: name, First: first, Second: second})
	case a != b:
		d.differences = append(d.differences, Difference{Change: Reencoded, Part: name, First: a, Second: b})
	}
}

func (d *differ) addDifference(change Change, names []string, first, second string) {
	d.differences = append(d.differences, Difference{Change: change, Names: names, First: first, Second: second})
}

// compareParams records the differences between the parameter lists a and b, whose path is parents.
func (d *differ) compareParams(parents []string, a, b []*syntax.Node) {
	type paramKey struct {
		component syntax.Component
		name      string
	}
	unmatched := map[paramKey][]int{} // the indexes in b that have no counterpart in a yet
	for i, n := range b {
		key := paramKey{n.Component, n.Name}
		unmatched[key] = append(unmatched[key], i)
	}
	initialCount := len(d.differences)
	var matchedIndexes []int
	for _, n := range a {
		names := append(slices.Clip(parents), n.Name)
		key := paramKey{n.Component, n.Name}
		queue := unmatched[key]
		if len(queue) == 0 {
			d.addDifference(OnlyFirst, names, n.Value, "")
			continue
		}
		unmatched[key] = queue[1:]
		matchedIndexes = append(matchedIndexes, queue[0])
		d.compareValues(names, n, b[queue[0]])
	}
	for i, n := range b {
		if _, isUnmatched := slices.BinarySearch(unmatched[paramKey{n.Component, n.Name}], i); isUnmatched {
			d.addDifference(OnlySecond, append(slices.Clip(parents), n.Name), "", n.Value)
		}
	}
	if len(d.differences) == initialCount && !slices.IsSorted(matchedIndexes) {
		d.addDifference(Reordered, parents, joinNames(a), joinNames(b))
	}
}

// maxParentNameLength is the maximum length in bytes of a name whose nested parameters are compared.
// Each nested difference repeats that name, so the output size would otherwise be quadratic.
const maxParentNameLength = 100

func (d *differ) compareValues(names []string, a, b *syntax.Node) {
	if a.Value == b.Value {
		if a.Raw() != b.Raw() {
			d.addDifference(Reencoded, names, a.Raw(), b.Raw())
		}
		return
	}
	initialCount := len(d.differences)
	paramsA, paramsB := a.Params(), b.Params()
	if paramsA != nil && paramsB != nil && a.Format() == b.Format() && len(a.Name) <= maxParentNameLength {
		if first, second := getNonParamText(a), getNonParamText(b); first != second {
			d.addDifference(Changed, names, first, second)
		}
		d.compareParams(names, paramsA, paramsB)
	}
	if len(d.differences) == initialCount {
		d.addDifference(Changed, names, a.Value, b.Value)
	}
}

// getNonParamText returns the text of n to compare in addition to its nested parameters: the base
// URL of a link, or the entire value if it is free text.
func getNonParamText(n *syntax.Node) string {
	if link := n.AsLink(); link != nil {
		return parser.GetBaseURL(link.Target())
	}
	if n.Innermost().Format() == parser.Text {
		return n.Value
	}
	return ""
}

func joinNames(params []*syntax.Node) string {
	names := make([]string, len(params))
	for i, n := range params {
		names[i] = n.Name
	}
	return strings.Join(names, ", ")
}
