package syntax

import "slices"

// An Arena provides reusable memory for short-lived trees, such as one for each line of a stream. A nil Arena
// allocates from the heap. It is not safe for concurrent use.
type Arena struct {
	trees     slab[Tree]
	nodes     slab[Node]
	nodeLists slab[*Node]
	links     slab[LinkParts]
}

// Reset makes all of a available again. The trees that use a must not be accessed afterwards.
func (a *Arena) Reset() {
	a.trees.reset()
	a.nodes.reset()
	a.nodeLists.reset()
	a.links.reset()
}

func (a *Arena) newTree() *Tree {
	if a == nil {
		return &Tree{}
	}
	return &a.trees.allocate(1)[0]
}

func (a *Arena) newLinkParts() *LinkParts {
	if a == nil {
		return &LinkParts{}
	}
	return &a.links.allocate(1)[0]
}

// newNodeList returns an empty, non-nil list with the given capacity.
func (a *Arena) newNodeList(capacity int) []*Node {
	if a == nil {
		return make([]*Node, 0, capacity)
	}
	return a.nodeLists.allocate(capacity)[:0]
}

// growNodes is like [slices.Grow].
func (a *Arena) growNodes(nodes []Node, count int) []Node {
	if a == nil || len(nodes)+count <= cap(nodes) {
		return slices.Grow(nodes, count)
	}
	return append(a.nodes.allocate(len(nodes) + count)[:0], nodes...)
}

// maxSlabLen is the maximum number of elements in a [slab], which limits the memory that it leaves unused.
const maxSlabLen = 256

// A slab allocates consecutive slices from one array, which it replaces with a larger one when it is full.
type slab[T any] struct {
	elements  []T
	usedCount int
}

// allocate returns count zero elements, without spare capacity.
func (s *slab[T]) allocate(count int) []T {
	if s.usedCount+count > len(s.elements) {
		newLen := 2*len(s.elements) + count
		if newLen > maxSlabLen {
			return make([]T, count)
		}
		s.elements, s.usedCount = make([]T, newLen), 0
	}
	start := s.usedCount
	s.usedCount += count
	return s.elements[start:s.usedCount:s.usedCount]
}

func (s *slab[T]) reset() {
	clear(s.elements[:s.usedCount])
	s.usedCount = 0
}
