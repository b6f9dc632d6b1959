package edit

import (
	"slices"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/tracker"
)

// maxPaths is the maximum number of paths in an [Ambiguous] error.
const maxPaths = 8

// appendOwnParams appends the top-level parameters of the link n to params. Unlike
// [syntax.Node.Params], it does not parse path segments.
func appendOwnParams(params []*syntax.Node, n *syntax.Node) []*syntax.Node {
	children := n.Children()
	for i := range children {
		switch child := &children[i]; child.Kind {
		case syntax.Param, syntax.Field, syntax.Password:
			params = append(params, child)
		case syntax.Destination, syntax.Query, syntax.Fragment, syntax.Group, syntax.Layer:
			params = appendOwnParams(params, child)
		}
	}
	return params
}

// Find returns the parameters that match name, including duplicates. It searches link, which may be
// nil, and otherParams. In order of precedence, name matches a top-level name, a complete path such as
// "redirect_uri/tenant", or a path suffix at any depth. A leading "/" disables suffix matching.
func Find(link *syntax.Node, otherParams []*syntax.Node, name string) ([]*syntax.Node, *Error) {
	params := make([]*syntax.Node, 0, typicalMemberCount)
	if link != nil {
		params = appendOwnParams(params, link)
	}
	path, isAnchored := strings.CutPrefix(name, "/")
	found := matchPath(append(params, otherParams...), path)
	isTopLevelOnly := isAnchored && !strings.Contains(path, "/") || tracker.IsUTMParam(name)
	if len(found) > 0 || isTopLevelOnly {
		return found, nil
	}
	allParams := otherParams
	if link != nil {
		allParams = append(link.Params(), otherParams...)
	}
	found = matchPath(allParams, path)
	if len(found) > 0 || isAnchored {
		return found, nil
	}
	if link != nil && containsUnparsed(link) {
		return nil, &Error{Kind: LimitExceeded}
	}
	return findNested(allParams, name)
}

// findNested returns the descendants of params whose path ends in path. It returns an [Ambiguous]
// error if their complete paths differ.
func findNested(params []*syntax.Node, path string) (found []*syntax.Node, err *Error) {
	var paths []string
	var visit func(params []*syntax.Node)
	visit = func(params []*syntax.Node) {
		for _, param := range params {
			children := param.Params()
			if matches := matchPath(children, path); matches != nil && len(paths) < maxPaths {
				if found == nil {
					found = matches
				}
				if matchedPath := formatPath(matches[0]); !slices.Contains(paths, matchedPath) {
					paths = append(paths, matchedPath)
				}
			}
			visit(children)
		}
	}
	visit(params)
	if len(paths) > 1 {
		return nil, &Error{Kind: Ambiguous, Name: path, Paths: paths}
	}
	return found, nil
}

// matchPath returns the nodes at path, which is relative to params. A name can itself contain "/".
func matchPath(params []*syntax.Node, path string) (found []*syntax.Node) {
	for _, param := range params {
		if param.Name == path {
			found = append(found, param)
		}
	}
	for _, param := range params {
		if suffix, ok := strings.CutPrefix(path, param.Name); ok && len(found) == 0 && strings.HasPrefix(suffix, "/") {
			found = matchPath(param.Params(), suffix[1:])
		}
	}
	return found
}

// containsUnparsed reports whether any part of n is unparsed because a limit was exceeded.
func containsUnparsed(n *syntax.Node) bool {
	for i := range n.Children() {
		if containsUnparsed(&n.Children()[i]) {
			return true
		}
	}
	return n.UnparsedLen() > 0
}
