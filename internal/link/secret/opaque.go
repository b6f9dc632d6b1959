package secret

import (
	"strings"

	"urlbot/internal/link/randomness"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// addOpaqueSpans adds the random-looking substrings: those that are not words, numbers, dates or
// versions. It examines only the text of each node outside its children, and so each byte once.
// It adds the allowlisted IDs to exempt, and skips the nodes in that set.
func (d *Detector) addOpaqueSpans(spans Spans, input Input, params paramRules, exempt nodeSet) {
	for _, n := range input.Tree.Nodes() {
		if n.Link != nil {
			d.applyIDRules(n, spans, exempt)
		}
		switch {
		case spans.GetCoveringClass(n) > 0 || n.IsRedirect():
		case n.Children() == nil && strings.Contains(n.Value, "\x00"): // It may be UTF-16, which no name rule matches.
			spans.addEntireValue(n, Encoded)
		case exempt[n]:
		case n.Kind == syntax.Host && n.Children() == nil:
			addOpaqueLabelSpans(spans, n)
		case !isCampaignOrProductParam(n, input.Trackers):
			d.addOpaqueTextSpans(spans, n, params)
		}
	}
}

// addOpaqueTextSpans adds the random substrings of n outside its children, except request and trace IDs.
func (d *Detector) addOpaqueTextSpans(spans Spans, n *syntax.Node, params paramRules) {
	var traceIDs []Span
	isSearched := false
	text := restorePlusSigns(n)
	for from, to := range n.TextRanges() {
		for start, end := range randomness.FindRandomSpans(text[from:to]) {
			if !isSearched {
				traceIDs, isSearched = d.findTraceIDs(n, params), true
			}
			if id := FindOverlappingSpan(traceIDs, from+start, from+end); id == nil || id.End < from+end {
				spans.Add(n, Opaque, from+start, from+end)
			}
		}
	}
}

// findTraceIDs returns the sorted spans of n.Value whose name is that of a request or trace ID.
func (d *Detector) findTraceIDs(n *syntax.Node, params paramRules) []Span {
	s := search{detector: d, class: Opaque, paramRules: params}
	if s.findParamRule(n) != nil {
		s.addSpan(n, 0, len(n.Value), "")
	} else if IsFreeText(n) {
		s.searchPairs(n)
	}
	s.spans.Merge()
	spans := s.spans[n]
	for i, span := range spans { // Only the first token of a value is the ID. AWS X-Ray prefixes it with "Root=".
		id := strings.TrimPrefix(n.Value[span.Start:span.End], "Root=")
		spans[i].End -= len(id) - keyChars.PrefixLen(id)
	}
	return spans
}

// minOpaqueLabelBytes is the minimum length of a DNS label that may be a key.
const minOpaqueLabelBytes = 16

// addOpaqueLabelSpans adds the random substrings of the long labels before host's registered domain.
// For a hosting platform that assigns subdomains, the platform's domain is the registered domain.
func addOpaqueLabelSpans(spans Spans, host *syntax.Node) {
	if len(host.Value) <= minOpaqueLabelBytes {
		return
	}
	subdomains := host.Value[:max(len(host.Value)-len(urlscan.GetRegisteredDomain(host.Value)), 0)]
	offset := 0
	for label := range strings.SplitSeq(subdomains, ".") {
		if len(label) >= minOpaqueLabelBytes && !urlscan.HasPrefixFold(label, "xn--") {
			for start, end := range randomness.FindRandomSpans(label) {
				spans.Add(host, Opaque, offset+start, offset+end)
			}
		}
		offset += len(label) + len(".")
	}
}
