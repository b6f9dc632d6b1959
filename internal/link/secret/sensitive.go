package secret

import (
	"slices"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/tracker"
)

// Package redact writes these replacements. They are not detected as sensitive, so that redacting
// a text twice does not change it again.
const (
	Redacted = "REDACTED"
	Ellipsis = "…"
)

// An Input is a tree and the results of analyzing it.
type Input struct {
	Tree     *syntax.Tree
	Secrets  *Result
	Trackers *tracker.Table
	// IsQuery reports whether a node is the query of a recognized service, which is shared even
	// if it is base64-encoded. It may be nil.
	IsQuery func(*syntax.Node) bool
	// IsForWorkspace is set if the text is posted to the user's colleagues. The IDs of collaboration tools and
	// public protocol fields are then not truncated.
	IsForWorkspace bool
	// GetServiceName returns the name of a link's service, or "". It is required with IsForWorkspace.
	GetServiceName func(*syntax.Node) string
}

// FindSensitiveSpans returns the merged spans of every class in input.Tree. It adds input.Secrets to
// secrets, and includes each other occurrence of a member of that set.
func (d *Detector) FindSensitiveSpans(input Input, secrets *Set) Spans {
	tree, params := input.Tree, input.Secrets.paramRules
	if input.Secrets.tree != tree {
		params = d.classifyParams(tree)
	}
	spans := Spans{}
	for n, secretSpans := range input.Secrets.Spans {
		spans[n] = slices.Clone(secretSpans)
	}
	for _, n := range tree.Nodes() {
		spans.Add(n, Unparsed, len(n.Value)-n.UnparsedLen(), len(n.Value))
	}
	secrets.Add(input.Secrets)
	addRepeatSpans(spans, tree, secrets)
	d.addPasswordSuffixSpans(spans, tree, params)
	exempt := nodeSet{}
	if input.IsForWorkspace {
		d.addSharedIDs(exempt, input)
	}
	d.addPersonalSpans(spans, input, params, exempt)
	d.addOpaqueSpans(spans, input, params, exempt)
	adjustHARSpans(spans, tree)
	addEncodedSpans(spans, input, exempt) // This step depends on the spans of all the others.
	spans.Merge()
	return spans
}
