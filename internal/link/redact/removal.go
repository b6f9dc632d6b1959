package redact

import (
	"slices"

	"urlbot/internal/link/secret"
	"urlbot/internal/link/syntax"
)

// removed is the class of a span that is deleted without a replacement. It is lower than every other class.
const removed secret.Class = 0

// applyRemovals adds removals to the merged spans. A removal replaces the spans that it contains.
// If it overlaps a span only partly, it becomes part of that span.
func applyRemovals(spans secret.Spans, removals []syntax.Edit) {
	if len(removals) == 0 {
		return
	}
	removedByNode := secret.Spans{}
	for _, removal := range removals {
		removedByNode.Add(removal.Node, removed, removal.Start, removal.End)
	}
	removedByNode.Merge()
	for n, removedSpans := range removedByNode {
		isRemoved := func(span secret.Span) bool {
			removal := secret.FindOverlappingSpan(removedSpans, span.Start, span.End)
			return removal != nil && removal.Start <= span.Start && span.End <= removal.End
		}
		spans[n] = append(slices.DeleteFunc(spans[n], isRemoved), removedSpans...)
	}
	spans.Merge()
}
