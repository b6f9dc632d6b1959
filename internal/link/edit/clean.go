package edit

import (
	"slices"
	"strings"

	"urlbot/internal/link/service"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/tracker"
	"urlbot/internal/link/urlscan"
)

// planClean plans to unwrap link and to remove the tracking parameters of its destination.
func (e *Editor) planClean(p *plan, link *syntax.Node) {
	target := link.Target()
	if target.Link.ConflictingDestinations != nil {
		p.setError(ConflictingDestinations, target.Link.Redirector)
		return
	}
	if target != link {
		p.edits = append(p.edits, syntax.Edit{Node: target}) // Even an empty edit of the destination unwraps it.
	}
	for n := target; n != link; n = n.Parent {
		p.changes = append(p.changes, Change{Kind: Unwrapped, Name: n.Parent.Link.Redirector})
	}
	p.removed, p.err = appendTrackers(p.removed, target, tracker.ForRules(e.Analysis().Rules))
	for _, n := range p.removed {
		if n.IsParam() {
			p.changes = append(p.changes, Change{Kind: Removed, Name: n.Name, Old: n.Value})
		}
	}
}

// CleanLink returns the destination of link without its tracking parameters. It returns "" if there
// are none, or if they cannot be removed safely.
func CleanLink(link *syntax.Node, trackers *tracker.Table) string {
	target := link.Target()
	edits := PlanTrackerRemovals(target, trackers, func(*syntax.Node) bool { return true })
	if edits == nil {
		return ""
	}
	cleaned, _ := syntax.ApplyEdits(target, edits) // Top-level parameters are never read-only.
	return cleaned
}

// PlanTrackerRemovals returns the edits that remove the tracking parameters of target for which
// shouldRemove returns true. It returns nil if there are none, or if [Job.Clean] would reject the link.
func PlanTrackerRemovals(
	target *syntax.Node, trackers *tracker.Table, shouldRemove func(*syntax.Node) bool,
) []syntax.Edit {
	removed, _ := appendTrackers(make([]*syntax.Node, 0, typicalMemberCount), target, trackers) // It is empty on error.
	removed = slices.DeleteFunc(removed, func(n *syntax.Node) bool { return !shouldRemove(n) })
	if len(removed) == 0 {
		return nil
	}
	slices.SortFunc(removed, compareIDs)
	edits := appendRemovals(make([]syntax.Edit, 0, len(removed)), removed)
	if target.Kind == syntax.Destination { // The redirect URL delimits it.
		return edits
	}
	job := &Job{}
	context := getContext(target, job)
	linkEdits, _ := syntax.PropagateEdits(target, slices.Clone(edits)) // Top-level parameters are never read-only.
	if context.checkBoundary(target, linkEdits, opClean, job) != nil {
		return nil
	}
	return edits
}

// appendTrackers appends the tracking parameters in the path, the query and the fragment route of link
// to nodes. It appends none if their removal might break the link.
func appendTrackers(nodes []*syntax.Node, link *syntax.Node, trackers *tracker.Table) ([]*syntax.Node, *Error) {
	found, identifiesRecipient := nodes, false
	for _, parent := range []*syntax.Node{link, link.Child(syntax.Query), findRouteQuery(link)} {
		if parent == nil {
			continue
		}
		if parent.UnparsedLen() > 0 {
			return nodes, &Error{Kind: LimitExceeded}
		}
		children := parent.Children()
		for i := range children {
			n := &children[i]
			entry := trackers.Lookup(n)
			if entry != nil && (n.IsParam() || link.Value[n.Start()-1] == '/') {
				found = append(found, n)
				identifiesRecipient = identifiesRecipient || entry.Kind == tracker.Recipient
			}
		}
	}
	// A signature covers the query, and a redirect URL whose destination is unparsed may have one.
	isUnparsedRedirect := link.Link.Redirector != "" && !link.Link.IsOpaqueRedirect
	if len(found) == len(nodes) || isUnparsedRedirect || service.IsSigned(link) {
		return nodes, nil
	}
	if identifiesRecipient && isRecipientPage(link) {
		return nodes, nil
	}
	for _, n := range found[len(nodes):] {
		if urlscan.IndexNextPair(n.Raw(), "?") >= 0 {
			return nodes, &Error{Kind: NestedParameter, Name: n.Name}
		}
	}
	return found, nil
}

// findRouteQuery returns the query in "#route?a=1", or nil. It ignores the pairs in "#a=1", which
// belong to the web application: tracking tools do not add parameters there.
func findRouteQuery(link *syntax.Node) *syntax.Node {
	fragment := link.Child(syntax.Fragment)
	if fragment == nil {
		return nil
	}
	query := fragment.Child(syntax.Query)
	if query == nil || !strings.HasSuffix(fragment.Value[:query.Start()], "?") {
		return nil
	}
	return query
}

// Paths differ between senders, so a keyword matches anywhere in the URL. A false positive only
// leaves the tracking parameters in place.
var (
	recipientPageKeywords = []string{
		"unsub", "optout", "preference", "subscriptioncent", "managesubscription", "emailsettings", "profilecent",
		"webview", "webversion", "viewinbrowser", "viewonline", "forwardtofriend",
		"descadastr", "cancelarinscri", "preferencia",
	}
	recipientPageHosts = []string{".list-manage.com", ".kmail-lists.com", ".eloqua.com", ".en25.com", "app.hive.co"}
	recipientPagePaths = []string{"/e/es", "/e/er", "/e/u"} // Eloqua's paths on customer domains
)

// isRecipientPage reports whether link is a page that needs the ID of an email's recipient: an
// unsubscribe page, a preference center, or the web version of the email.
func isRecipientPage(link *syntax.Node) bool {
	normalized := urlscan.NormalizeName(link.Value)
	containsKeyword := func(keyword string) bool { return strings.Contains(normalized, keyword) }
	matchesPath := func(pattern string) bool { return urlscan.MatchPath(pattern, link.Link.Path) }
	return slices.ContainsFunc(recipientPageKeywords, containsKeyword) ||
		slices.ContainsFunc(recipientPagePaths, matchesPath) ||
		urlscan.MatchHost(recipientPageHosts, link.Link.Hostname)
}
