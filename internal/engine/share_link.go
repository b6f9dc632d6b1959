package engine

import (
	"slices"
	"strings"

	"urlbot/internal/link/detect"
	"urlbot/internal/link/edit"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/redact"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/tracker"
	"urlbot/internal/report"
)

// findSingleLink returns the link that is the entire text of analysis, or nil if there is none or the request
// does not display it. The link may be percent-encoded, as when it was copied from a parameter.
func findSingleLink(c *config, analysis *lint.Analysis) *syntax.Node {
	links := analysis.Links()
	if c.job != report.Decoding && c.job != report.Editing || c.Get != nil || len(links) != 1 {
		return nil
	}
	link := links[0]
	if link.Link.Scheme == "" && link.Link.Host == "" { // A path or a bare query cannot be opened.
		return nil
	}
	for n := link; n.Parent != nil; n = n.Parent {
		surroundingText := n.Parent.Value[:n.Start()] + n.Parent.Value[n.End():]
		hasOtherEncoding := n.Kind == syntax.Layer && !parser.IsPercentEncoding(n.Encoding)
		if hasOtherEncoding || strings.Trim(surroundingText, detect.Padding) != "" {
			return nil
		}
	}
	return link
}

// planTrackerRemovals returns the edits that remove the tracking parameters of link, and their names.
// It keeps UTM parameters, because they are often the reason for sharing the link.
func planTrackerRemovals(link *syntax.Node, trackers *tracker.Table) (edits []syntax.Edit, names []string) {
	shouldRemove := func(n *syntax.Node) bool {
		if trackers.HasKind(tracker.Campaign, n) {
			return false
		}
		if name := getTrackerName(n); len(names) < report.MaxQuoted && !slices.Contains(names, name) {
			names = append(names, name)
		}
		return true
	}
	edits = edit.PlanTrackerRemovals(link.Target(), trackers, shouldRemove)
	if edits == nil {
		return nil, nil
	}
	return edits, names
}

func getTrackerName(n *syntax.Node) string {
	if n.Kind == syntax.Segment { // as in Amazon's "/ref=sr_1_3"
		name, _, _ := strings.Cut(n.Value, "=")
		return name
	}
	return n.Name
}

// describeSingleLink lists the redirectors that redaction removes from link, which is a node of edited.
func describeSingleLink(link *syntax.Node, original, edited *lint.Analysis, redacted *redact.Copy) *report.SingleLink {
	description := &report.SingleLink{HadMailFilter: slices.ContainsFunc(original.Nodes(), isMailFilter)}
	for _, n := range edited.Nodes() {
		if n.IsRedirect() && redacted.Contains(n) {
			description.Redirectors = append(description.Redirectors, n.Link.Redirector)
			description.HadMailFilter = description.HadMailFilter || n.Link.IsMailFilter
			description.HasAlteredValue = description.HasAlteredValue || n.Target() != link.Target()
		}
	}
	return description
}

func isMailFilter(n *syntax.Node) bool { return n.IsRedirect() && n.Link.IsMailFilter }
