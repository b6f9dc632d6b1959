package redact

import (
	"strconv"
	"strings"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/secret"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// Redacted replaces a redacted value. It has only letters, so percent-encoding and escaping do not change it.
const Redacted = secret.Redacted

// Ellipsis replaces the remainder of a truncated value.
const Ellipsis = secret.Ellipsis

// maxKeptBytes is the maximum length of the prefix that remains of a truncated value.
const maxKeptBytes = 4

// A masker converts spans to edits.
type masker struct {
	spans                         secret.Spans // merged
	redactedCount, truncatedCount int          // numbers of values

	// Each map is filled only if it is not nil.
	edits              map[*syntax.Node][]syntax.Edit // omits nodes without edits
	numberByValue      map[string]int                 // see [Options.Numbered]
	countByReplacement map[string]int                 // the number of distinct values with each replacement
}

func newMasker(spans secret.Spans, options Options) *masker {
	m := &masker{spans: spans}
	if options.Numbered {
		m.numberByValue, m.countByReplacement = map[string]int{}, map[string]int{}
	}
	return m
}

// maskNode returns the sorted edits of n.Value that replace the spans of n and its descendants, and that
// replace each redirect URL by its destination.
func (m *masker) maskNode(n *syntax.Node) []syntax.Edit {
	spans := m.spans[n]
	edits := m.buildSpanEdits(n, spans)
	if n.Kind == syntax.Destination {
		edits = append(edits, syntax.Edit{Node: n}) // Any edit of a destination, even an empty one, unwraps it.
	}
	for i := range n.Children() {
		child := &n.Children()[i]
		switch overlap := secret.FindSpanOverChild(spans, child); {
		case overlap == nil:
			edits = syntax.AppendParentEdits(edits, child, m.maskNode(child))
		case !overlap.Covers(child):
			edits = append(edits, m.maskPartlyCoveredChild(child)...)
		}
	}
	edits = syntax.SortEdits(edits)
	if n.IsTopLevel() && len(edits) > 0 && secret.IsFreeText(n) {
		edits = preserveYAML(n, edits)
	}
	if m.edits != nil && len(edits) > 0 {
		m.edits[n] = edits
	}
	return edits
}

// buildSpanEdits returns the edits for spans, which are those of n itself, and counts the replaced values.
func (m *masker) buildSpanEdits(n *syntax.Node, spans []secret.Span) (edits []syntax.Edit) {
	for _, span := range spans {
		switch span.Class {
		case removed:
		case secret.Opaque, secret.Encoded:
			m.truncatedCount++
		default:
			m.redactedCount++
		}
		keptPrefix, replacement := m.getReplacement(n, span)
		start := span.Start + len(keptPrefix)
		edits = append(edits, syntax.Edit{Node: n, Start: start, End: span.End, Text: replacement, Verbatim: true})
	}
	if edits != nil && (n.Format() == parser.JSON || secret.IsNestedJSON(n)) {
		return preserveJSON(n, edits)
	}
	return edits
}

// getReplacement returns the prefix of span's text that is kept, and the text that replaces the remainder.
func (m *masker) getReplacement(n *syntax.Node, span secret.Span) (keptPrefix, replacement string) {
	value := n.Value[span.Start:span.End]
	switch {
	case span.Class == removed:
		return "", ""
	case span.Class <= secret.Encoded:
		prefix := value[:min(len(value)/4, maxKeptBytes)]
		keptPrefix, replacement = prefix[:urlscan.TokenChars.PrefixLen(prefix)], Ellipsis
	case span.Class == secret.Personal && strings.HasPrefix(n.Value[span.End:], "@"):
		replacement = Ellipsis
	default:
		replacement = Redacted
	}
	return keptPrefix, replacement + m.assignNumber(value, keptPrefix+replacement)
}

// assignNumber returns the number to append to the replacement of value, or "" without [Options.Numbered].
// A truncated value is numbered only if an earlier one has the same replacement.
func (m *masker) assignNumber(value, replacement string) string {
	if m.numberByValue == nil {
		return ""
	}
	if m.numberByValue[value] == 0 {
		m.countByReplacement[replacement]++
		m.numberByValue[value] = m.countByReplacement[replacement]
	}
	if replacement != Redacted && m.numberByValue[value] == 1 {
		return ""
	}
	return strconv.Itoa(m.numberByValue[value])
}

// maskPartlyCoveredChild returns the edits of the parent for a child that a span overlaps only partly. Such
// an edit may supersede that of the span, so its Text must contain nothing from the child. That cannot
// happen in JSON, where the span's edit replaces entire strings.
func (m *masker) maskPartlyCoveredChild(child *syntax.Node) []syntax.Edit {
	edits := syntax.AppendParentEdits(nil, child, m.maskUncounted(child))
	if child.Parent.Format() != parser.JSON {
		for i := range edits {
			edits[i].Text, edits[i].Verbatim = Redacted, true
		}
	}
	return edits
}

// maskUncounted is [masker.maskNode] for a node inside a value that is already counted.
func (m *masker) maskUncounted(n *syntax.Node) []syntax.Edit {
	redactedCount, truncatedCount := m.redactedCount, m.truncatedCount
	edits := m.maskNode(n)
	m.redactedCount, m.truncatedCount = redactedCount, truncatedCount
	return edits
}
