package secret

import (
	"cmp"
	"slices"
	"sort"

	"urlbot/internal/link/syntax"
)

// A Class is the reason why a span is sensitive. The zero value means that it is not.
type Class uint8

// The classes, in order of increasingly strict redaction.
const (
	Opaque         Class = iota + 1 // random-looking: not words, a number, a date or a version
	Encoded                         // base64-encoded or compressed text
	Personal                        // personal data
	Unparsed                        // not parsed, for example because a limit was exceeded
	RepeatedSecret                  // another occurrence of a secret
	Secret                          // a credential
)

// A Span is the sensitive byte range [Start, End) of a node's Value.
type Span struct {
	Class      Class
	Start, End int
	// ExposesChildren is set if only the encoded text is redacted. The decoded children are shared,
	// subject to their own spans.
	ExposesChildren bool
	// IsLocked is set if the user cannot choose to share the value.
	IsLocked bool

	name string // the name of a secret, if it is not that of the enclosing parameter
}

// Covers reports whether s, a span of child's parent, contains all of child.
func (s *Span) Covers(child *syntax.Node) bool {
	return s.Start <= child.Start() && child.End() <= s.End
}

// Spans maps the nodes of a tree to their spans.
type Spans map[*syntax.Node][]Span

// addSpan adds span to n, unless it is empty. It locks every class except Opaque and Personal.
func (s Spans) addSpan(n *syntax.Node, span Span) {
	span.IsLocked = span.IsLocked || span.Class != Opaque && span.Class != Personal
	if span.Start < span.End {
		s[n] = append(s[n], span)
	}
}

// Add adds a span of class for n.Value[start:end], unless that is empty.
func (s Spans) Add(n *syntax.Node, class Class, start, end int) {
	s.addSpan(n, Span{Class: class, Start: start, End: end})
}

func (s Spans) addEntireValue(n *syntax.Node, class Class) { s.Add(n, class, 0, len(n.Value)) }

// GetCoveringClass returns the highest class of the spans that cover all of n.Value, or 0.
func (s Spans) GetCoveringClass(n *syntax.Node) (class Class) {
	for _, span := range s[n] {
		if span.Start == 0 && span.End == len(n.Value) {
			class = max(class, span.Class)
		}
	}
	return class
}

// GetMaxClass returns the highest class in n and its descendants, or 0. It skips descendants that
// are parameters, path segments or user names.
func (s Spans) GetMaxClass(n *syntax.Node) (class Class) {
	if len(s) == 0 {
		return 0
	}
	for _, span := range s[n] {
		class = max(class, span.Class)
	}
	children := n.Children()
	for i := range children {
		if child := &children[i]; !child.IsParam() && child.Kind != syntax.Segment && child.Kind != syntax.User {
			class = max(class, s.GetMaxClass(child))
		}
	}
	return class
}

// InspectSubtree returns the highest class in n and all its descendants, and whether any of their
// spans is locked.
func (s Spans) InspectSubtree(n *syntax.Node) (class Class, isLocked bool) {
	for _, span := range s[n] {
		class, isLocked = max(class, span.Class), isLocked || span.IsLocked
	}
	for i := range n.Children() {
		childClass, isChildLocked := s.InspectSubtree(&n.Children()[i])
		class, isLocked = max(class, childClass), isLocked || isChildLocked
	}
	return class, isLocked
}

// Merge sorts the spans of each node, and replaces overlapping spans by their union, which has the
// strictest attributes of any of them.
func (s Spans) Merge() {
	for n, spans := range s {
		slices.SortStableFunc(spans, func(a, b Span) int { return a.Start - b.Start })
		merged := spans[:1]
		for _, next := range spans[1:] {
			last := &merged[len(merged)-1]
			if next.Start >= last.End {
				merged = append(merged, next)
				continue
			}
			last.End = max(last.End, next.End)
			last.Class = max(last.Class, next.Class)
			last.ExposesChildren = last.ExposesChildren && next.ExposesChildren
			last.IsLocked = last.IsLocked || next.IsLocked
			last.name = cmp.Or(last.name, next.name)
		}
		s[n] = merged
	}
}

// FindOverlappingSpan returns the first of the merged spans that overlaps [start, end), or nil.
func FindOverlappingSpan(spans []Span, start, end int) *Span {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > start })
	if i < len(spans) && spans[i].Start < end {
		return &spans[i]
	}
	return nil
}

// FindSpanOverChild returns the first of the merged spans of child's parent that overlaps child, or nil.
func FindSpanOverChild(spans []Span, child *syntax.Node) *Span {
	return FindOverlappingSpan(spans, child.Start(), child.End())
}
