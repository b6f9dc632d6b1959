package syntax

// IsParam reports whether n is a named value: a parameter, a field or a password.
func (n *Node) IsParam() bool { return n.Kind == Param || n.Kind == Field || n.Kind == Password }

// Params returns the outermost parameters below n, descending through layers and nested links. It does not
// descend into the links in [Tree.Links].
func (n *Node) Params() []*Node { return n.AppendParams(nil, (*Node).IsParam) }

// AppendParams is like [Node.Params], but appends to params and selects nodes with isParam.
func (n *Node) AppendParams(params []*Node, isParam func(*Node) bool) []*Node {
	for i := range n.Children() {
		child := &n.children[i]
		switch {
		case isParam(child):
			if params == nil {
				params = make([]*Node, 0, len(n.children)-i) // The remaining siblings are usually parameters too.
			}
			params = append(params, child)
		case child.Kind == Name, child.Kind == LinkText, child.Kind == Link && !child.Nested:
		default:
			params = child.AppendParams(params, isParam)
		}
	}
	return params
}

// EnclosingParam returns n if it is a parameter, otherwise its nearest ancestor that is one, or nil. The
// search stops at a link in [Tree.Links].
func (n *Node) EnclosingParam() *Node {
	for ; n != nil && (n.Kind != Link || n.Nested); n = n.Parent {
		if n.IsParam() {
			return n
		}
	}
	return nil
}

// EnclosingParamName returns the name of [Node.EnclosingParam], or "" if there is none.
func (n *Node) EnclosingParamName() string {
	if param := n.EnclosingParam(); param != nil {
		return param.Name
	}
	return ""
}

// Path returns the names of n's enclosing parameters, outermost first, followed by n.Name.
func (n *Node) Path() []string {
	if parent := n.Parent.EnclosingParam(); parent != nil {
		return append(parent.Path(), n.Name)
	}
	return []string{n.Name}
}
