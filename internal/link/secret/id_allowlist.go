package secret

import (
	"slices"
	"strings"

	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/tracker"
	"urlbot/internal/link/urlscan"
)

// idExceptionsByName resolves [ruleset.IDRule.ExceptionFunc]. Each function reports whether an ID grants access.
var idExceptionsByName = map[string]func(id string) bool{
	// On Medium, the ID of a published article follows its title.
	"is_draft": func(id string) bool { return len(id) >= 10 && urlscan.HexDigits.MatchesAll(id) },
	// Dailymotion's public IDs start with "x".
	"is_private_video": func(id string) bool { return !strings.HasPrefix(id, "x") },
	// The names of Google Meet's own pages, such as "new", are shorter than a meeting code.
	"is_meeting_code": func(id string) bool { return len(id) >= len("abcdefghij") },
}

// grafanaIDRule is not in the rule file, because Grafana is self-hosted and has no fixed host.
var grafanaIDRule = ruleset.IDRule{PrecedingSegments: []string{"d", "d-solo"}}

func isGrafanaDashboard(link *syntax.LinkParts) bool {
	hasDashboardPath := urlscan.MatchPath("/d", link.Path) || urlscan.MatchPath("/d-solo", link.Path) ||
		urlscan.MatchPath("/grafana/d", link.Path)
	return hasDashboardPath && (strings.Contains(link.Hostname, "grafana") || strings.Contains(link.Query, "orgId="))
}

// applyIDRules calls [applyIDRule] for each rule that matches the host and path of the link n.
func (d *Detector) applyIDRules(n *syntax.Node, spans Spans, exempt nodeSet) {
	if isGrafanaDashboard(n.Link) {
		applyIDRule(&grafanaIDRule, n, spans, exempt)
	}
	rulesByHost := d.getIDRules()
	for _, rule := range rulesByHost.Lookup(n.Link.Hostname) {
		if urlscan.MatchPath(rule.Path, n.Link.Path) {
			applyIDRule(rule, n, spans, exempt)
		}
	}
}

// applyIDRule adds the segments and parameters of link that rule exempts from truncation to exempt.
// A segment that matches rule.Except gets an Opaque span instead, even if it is not random.
func applyIDRule(rule *ruleset.IDRule, link *syntax.Node, spans Spans, exempt nodeSet) {
	inAnySegment := slices.Contains(rule.PrecedingSegments, ruleset.AnySegment)
	for i := range link.Children() {
		segment := &link.Children()[i]
		switch {
		case segment.Kind != syntax.Segment:
		case !inAnySegment && !slices.Contains(rule.PrecedingSegments, getPrecedingSegment(segment)):
		case rule.ExceptionFunc != "" && resolveIdentifier(idExceptionsByName, rule.ExceptionFunc)(segment.Value):
			spans.addEntireValue(segment, Opaque)
		default:
			exempt[segment] = true
		}
	}
	if query := link.Child(syntax.Query); query != nil {
		for i := range query.Children() {
			if param := &query.Children()[i]; slices.Contains(rule.Params, param.Name) {
				exempt[param] = true
			}
		}
	}
}

// isCampaignOrProductParam reports whether n names a campaign or a product. Such a value often
// resembles a random token, but grants no access.
func isCampaignOrProductParam(n *syntax.Node, trackers *tracker.Table) bool {
	if !n.IsParam() {
		return false
	}
	switch tracker.GetUTMField(n.Name) {
	case "source", "medium", "campaign":
		return trackers.HasKind(tracker.Campaign, n)
	}
	return strings.EqualFold(n.Name, "sku") || strings.EqualFold(n.Name, "model")
}
