package syntax

import "iter"

// DeferLinks makes t, which must be unparsed, keep the components of only one link at a time. The Link field of a
// link that is not nested is then nil, except while [VisitLinks] yields it. [Tree.Nodes] and [Tree.Links] end this
// mode, because their callers read every link.
func (t *Tree) DeferLinks() { t.defersLinks = true }

func (t *Tree) stopDeferring() {
	if t.defersLinks {
		t.defersLinks = false
		t.parser.ResetBudget()
	}
}

// VisitLinks parses and yields each of links. If their tree defers links, it then releases that link's components.
func VisitLinks(links []*Node) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, link := range links {
			link.Children()
			if !yield(link) {
				return
			}
			if link.tree.defersLinks && !link.Nested {
				link.isParsed, link.children, link.Link = false, nil, nil
			}
		}
	}
}
