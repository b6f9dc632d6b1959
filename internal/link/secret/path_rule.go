package secret

import (
	"slices"
	"strings"

	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

const calendarExtension = ".ics"

// searchLink finds the credentials that their position in the link n identifies.
func (s *search) searchLink(n *syntax.Node) {
	link := n.Link
	if link.Password != "" && !strings.Contains(link.Host, ".") && link.Port == "" {
		// In "user:p@ss/word@host", the text that a browser parses as the host is part of the password.
		beforeQuery := n.Value[:link.PathOffset+len(link.Path)]
		if atSign := strings.LastIndexByte(beforeQuery, '@'); atSign > link.HostOffset {
			s.addSpan(n, link.PasswordOffset, atSign, "password")
		}
	}
	if link.Scheme == "otpauth-migration" { // An authenticator app exports all its keys in "data".
		s.searchParam(n, "data")
	}
	isCalendar := link.Scheme == "webcal" || strings.HasSuffix(link.Path, calendarExtension)
	isWebhook := strings.HasPrefix(link.Hostname, "hook.") || strings.HasPrefix(link.Hostname, "hooks.")
	isPublicGrafana := urlscan.MatchPath("/dashboard/snapshot", link.Path) ||
		urlscan.MatchPath("/public-dashboards", link.Path)
	inAnySegment := isCalendar || isWebhook || isPublicGrafana
	rulesByHost := s.detector.getPathRules()
	for _, rule := range rulesByHost.Lookup(link.Hostname) {
		s.searchAfterPrefixes(n, rule)
		if rule.Param != "" {
			s.searchParam(n, rule.Param)
		}
		inAnySegment = inAnySegment || rule.InAnySegment
	}
	s.searchSegments(n, inAnySegment)
}

// searchAfterPrefixes finds the credential that follows one of rule.Prefixes in the link n.
func (s *search) searchAfterPrefixes(n *syntax.Node, rule *ruleset.SecretPath) {
	link := n.Link
	for _, prefix := range rule.Prefixes {
		value, start := link.Fragment, link.FragmentOffset
		if prefix != "#" {
			if !urlscan.HasPrefixFold(link.Path, prefix) {
				continue
			}
			value, start = strings.TrimSuffix(link.Path[len(prefix):], "/"), link.PathOffset+len(prefix)
		}
		if rule.IsSingleSegment {
			value = value[:urlscan.IndexOrEnd(value, '/')]
		}
		if isPlaceholder(value) {
			continue
		}
		end := start + len(value)
		s.addSpan(n, start, end, rule.Name)
		// The last segment is the key itself. It gets its own span, so that its repeats are found.
		if key := n.FindChildContaining(end-1, end); key != nil && key.Kind == syntax.Segment {
			s.addSpan(key, max(start-key.Start(), 0), len(key.Value), "")
		}
	}
}

// searchParam adds a span for each parameter of link that is called name, in any case.
func (s *search) searchParam(link *syntax.Node, name string) {
	for _, param := range link.Params() {
		if strings.EqualFold(param.Name, name) && !isPlaceholder(param.Value) {
			s.addSpan(param, 0, len(param.Value), "")
		}
	}
}

// maxKeywordBytes is the length of the longest segment that is matched against the path keywords.
const maxKeywordBytes = 24

// searchSegments finds the keys that follow a keyword such as "invite" in the path or fragment route
// of n. With inAnySegment, no keyword is required.
func (s *search) searchSegments(n *syntax.Node, inAnySegment bool) {
	rules := make([]*nameRule, 0, 4) // those that match a preceding segment
	hasToken := false
	for i := range n.Children() {
		segment := &n.Children()[i]
		if segment.Kind != syntax.Segment {
			continue
		}
		value := strings.TrimSuffix(segment.Value, calendarExtension)
		isLast := !strings.HasPrefix(n.Value[segment.End():], "/")
		if inAnySegment && isWebhookKey(value) || s.findMatchingRule(rules, value, n) != nil {
			if !hasToken && s.detector.hasNamedPath(n) { // This is checked last and once, because it is slow.
				return
			}
			hasToken = true
			s.addSpan(segment, 0, len(value), "token")
		} else if !isLast && len(value) <= maxKeywordBytes && !urlscan.Digits.MatchesAll(value) {
			for _, rule := range s.detector.getKeywordIndex().appendRules(make([]*nameRule, 0, 4), value, true) {
				if !slices.Contains(rules, rule) {
					rules = append(rules, rule)
				}
			}
		}
	}
}

// isKeySegment reports whether the path segment s resembles a key and is not a file name.
func isKeySegment(s string) bool {
	return isShortKey(s) || isRandomKey(s) && !strings.Contains(strings.TrimRight(s, "."), ".")
}

// isWebhookKey is [isKeySegment], but rejects a number, which is the ID of the webhook or its owner.
func isWebhookKey(s string) bool { return !urlscan.Digits.MatchesAll(s) && isKeySegment(s) }
