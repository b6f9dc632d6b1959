package syntax

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// An Edit replaces Node.Value[Start:End] with Text.
type Edit struct {
	Node       *Node
	Start, End int
	Text       string
	Verbatim   bool // Text is valid in every encoding, so it is not encoded
}

// Replace returns the edit that replaces all of n.Value with text.
func (n *Node) Replace(text string) Edit { return Edit{Node: n, End: len(n.Value), Text: text} }

var (
	// ErrReadOnly is returned for an edit inside a value that cannot be re-encoded.
	ErrReadOnly = errors.New("the value is signed or compressed")
	// ErrOverlap is returned if the ranges of two edits overlap.
	ErrOverlap = errors.New("two changes overlap")
)

// ApplyEdits returns ancestor.Value after edits of ancestor and its descendants. Each edit is re-encoded at
// every level, and all other bytes are preserved. An edit inside a [Destination] replaces the redirect URL
// with the edited destination. Apply reorders and overwrites the edits slice.
func ApplyEdits(ancestor *Node, edits []Edit) (string, error) {
	edits, err := PropagateEdits(ancestor, edits)
	if err != nil {
		return "", err
	}
	return Splice(ancestor.Value, edits), nil
}

// PropagateEdits converts edits of ancestor and its descendants into edits of ancestor.Value, re-encoded at
// each level and sorted by offset. It returns ErrReadOnly or ErrOverlap on failure. It reorders and
// overwrites the edits slice.
func PropagateEdits(ancestor *Node, edits []Edit) ([]Edit, error) {
	maxDistance := 0
	for _, e := range edits {
		maxDistance = max(maxDistance, e.Node.getDistanceTo(ancestor))
	}
	for distance := maxDistance; distance > 0; distance-- {
		var err error
		edits, err = propagateOneLevel(edits, ancestor, distance)
		if err != nil {
			return nil, err
		}
	}
	sorted := SortEdits(edits)
	if len(sorted) < len(edits) {
		return nil, ErrOverlap
	}
	return sorted, nil
}

// getDistanceTo returns the number of parent pointers between n and ancestor.
func (n *Node) getDistanceTo(ancestor *Node) (distance int) {
	for ; n != ancestor; n = n.Parent {
		distance++
	}
	return distance
}

// propagateOneLevel replaces the edits of the nodes at the given distance from ancestor with edits of their
// parents.
func propagateOneLevel(edits []Edit, ancestor *Node, distance int) ([]Edit, error) {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Node.ID, b.Node.ID) })
	propagated := edits[:0] // The edit count never grows, so this overwrites only edits already read.
	for len(edits) > 0 {
		n, count := edits[0].Node, 1
		for count < len(edits) && edits[count].Node == n {
			count++
		}
		nodeEdits := edits[:count]
		edits = edits[count:]
		switch {
		case n.getDistanceTo(ancestor) < distance:
			propagated = append(propagated, nodeEdits...)
		case n.Encoding == ReadOnly && n.Kind != Destination:
			return nil, ErrReadOnly
		case len(SortEdits(nodeEdits)) < count:
			return nil, ErrOverlap
		default:
			propagated = AppendParentEdits(propagated, n, nodeEdits)
		}
	}
	return propagated, nil
}

// SortEdits sorts the edits of one node by offset, in place. An edit that starts inside an earlier one is
// dropped, and the earlier one is extended to cover both ranges.
func SortEdits(edits []Edit) []Edit {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	kept := edits[:0]
	for _, e := range edits {
		last := len(kept) - 1
		if last >= 0 && e.Start < kept[last].End {
			kept[last].End = max(kept[last].End, e.End)
		} else {
			kept = append(kept, e)
		}
	}
	return kept
}

// Splice applies sorted, non-overlapping edits to text.
func Splice(text string, edits []Edit) string { return SpliceRange(text, 0, len(text), edits) }

// SpliceRange returns text[start:end] with the sorted edits applied. Their offsets are relative to text,
// and must be within that range.
func SpliceRange(text string, start, end int, edits []Edit) string {
	if len(edits) == 0 {
		return text[start:end]
	}
	var out strings.Builder
	out.Grow(end - start + len(edits[0].Text))
	for _, e := range edits {
		out.WriteString(text[start:e.Start])
		out.WriteString(e.Text)
		start = e.End
	}
	out.WriteString(text[start:end])
	return out.String()
}

// AppendParentEdits converts the sorted edits of n into edits of n.Parent, and appends them to parentEdits.
func AppendParentEdits(parentEdits []Edit, n *Node, edits []Edit) []Edit {
	if len(edits) == 0 {
		return parentEdits
	}
	if n.Kind == Destination {
		return append(parentEdits, n.Parent.Replace(Splice(n.Value, edits)))
	}
	if n.Encoding == nil {
		for _, e := range edits {
			start, end := n.Start()+e.Start, n.Start()+e.End
			parentEdits = append(parentEdits, Edit{n.Parent, start, end, e.Text, e.Verbatim})
		}
		return parentEdits
	}
	c := cursor{node: n}
	for len(edits) > 0 {
		c.seekUnitStart(edits[0].Start)
		first := c
		// Edits within the same encoding unit are encoded together, with the remainder of that unit.
		count := 0
		for count == 0 || count < len(edits) && edits[count].Start < c.valueOffset {
			c.seekUnitEnd(edits[count].End)
			count++
		}
		text := SpliceRange(n.Value, first.valueOffset, c.valueOffset, edits[:count])
		verbatim := edits[0].Verbatim && text == edits[0].Text && n.Encoding != Literal
		if !verbatim {
			text = n.Encoding.Encode(text)
		}
		start, end := n.Start()+first.rawOffset, n.Start()+c.rawOffset
		parentEdits = append(parentEdits, Edit{n.Parent, start, end, text, verbatim})
		edits = edits[count:]
	}
	return parentEdits
}
