// Package redact removes sensitive values from a syntax tree. A shared response is built only
// from the redacted [Copy], never from the original tree.
//
// Redaction has three steps:
//
//  1. Package secret finds the sensitive spans.
//  2. The spans of the values that the user selected are dropped (choice.go).
//  3. The remaining spans are replaced (mask.go), and the tree is copied (copy.go).
package redact

import (
	"cmp"

	"urlbot/internal/link/secret"
	"urlbot/internal/link/syntax"
)

// Options configures [MakeCopy] and [Mask].
type Options struct {
	// KeepIDs disables the truncation of IDs that are visible in the input. Secrets, personal data
	// and values inside base64 are still redacted.
	KeepIDs bool
	// VisibleIDs is like KeepIDs, but only for the IDs with these digests. See [Copy.IDDigests].
	VisibleIDs []string
	// IsForWorkspace is copied to [secret.Input].
	IsForWorkspace bool
	// Selected lists the Position of each [Choice] to include unredacted.
	Selected []string
	// Numbered appends a number to replacements, so that different values remain different
	// when redacted links are compared.
	Numbered bool
	// Removals are edits with an empty Text that delete entire child nodes, such as tracking
	// parameters. A deleted value is neither counted as redacted nor offered as a [Choice].
	Removals []syntax.Edit
	// Secrets contains secrets from other texts, which are also redacted here. The secrets of
	// the input are added to it. It may be nil.
	Secrets *secret.Set
}

// MakeCopy returns a copy of input.Tree in which the spans that detector finds are redacted.
func MakeCopy(detector *secret.Detector, input secret.Input, options Options) *Copy {
	options.Secrets = cmp.Or(options.Secrets, &secret.Set{})
	spans := detector.FindSensitiveSpans(input, options.Secrets)
	applyRemovals(spans, options.Removals)
	c := &Copy{detector: detector, original: input, options: options}
	c.Choices, c.IDDigests = applySelection(spans, input.Tree.Root, options)
	c.buildTree(newMasker(spans, options))
	return c
}

// Mask returns the text of the copy that [MakeCopy] would return, and the number of values that
// are redacted or truncated in it. It is faster, because it builds no tree.
func Mask(detector *secret.Detector, input secret.Input, options Options) (text string, replacedCount int) {
	root := input.Tree.Root
	spans := detector.FindSensitiveSpans(input, cmp.Or(options.Secrets, &secret.Set{}))
	applyRemovals(spans, options.Removals)
	if options.KeepIDs || options.VisibleIDs != nil || options.Selected != nil {
		applySelection(spans, root, options)
	}
	m := newMasker(spans, options)
	text = syntax.Splice(root.Value, m.maskNode(root))
	return text, m.redactedCount + m.truncatedCount
}
