package secret

import (
	"slices"
	"strings"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// contextFlags describes the siblings and the URL of a value. Rules for ambiguous names, such as
// "code", require one of these flags.
type contextFlags uint8

const (
	hasStateParam   contextFlags = 1 << iota // OAuth sends "state" with "code"
	hasVersionParam                          // an Azure SAS URL has "sv" with "sig"
	hasUserParam
	hasPersonalData // another value in the group is personal
	inLoginURL      // the path or fragment contains one of loginKeywords
	notInMapURL     // there is no enclosing URL, or it is not that of a map
)

// contextFlagsByName resolves the identifiers in [ruleset.NameRule.Context].
var contextFlagsByName = map[string]contextFlags{
	"state_param": hasStateParam, "version_param": hasVersionParam, "user_param": hasUserParam,
	"personal_data": hasPersonalData, "login_url": inLoginURL, "not_map_url": notInMapURL,
}

// contextFlagsByParam maps the normalized name of a sibling parameter to the flag that it sets.
var contextFlagsByParam = map[string]contextFlags{
	"state": hasStateParam, "sv": hasVersionParam,
	"u": hasUserParam, "user": hasUserParam, "username": hasUserParam, "usuario": hasUserParam, "login": hasUserParam,
}

// maxContextBytes is the distance before a value within which free text is searched for context.
const maxContextBytes = 100

// getContext returns the flags that apply to the values in group.
func (s *search) getContext(group *syntax.Node) contextFlags {
	flags, isCached := s.contextByGroup[group]
	if !isCached {
		flags = detectSiblingContext(group) | detectURLContext(group.EnclosingLink())
		if s.contextByGroup == nil {
			s.contextByGroup = map[*syntax.Node]contextFlags{}
		}
		s.contextByGroup[group] = flags
	}
	if s.personalGroups[group] {
		flags |= hasPersonalData
	}
	return flags
}

func detectSiblingContext(group *syntax.Node) (flags contextFlags) {
	if IsFreeText(group) {
		if strings.Contains(group.Value, "state=") || strings.Contains(group.Value, `state"`) {
			flags |= hasStateParam
		}
		if strings.Contains(group.Value, "sv=") {
			flags |= hasVersionParam
		}
		return flags
	}
	for i := range group.Children() {
		param := &group.Children()[i]
		flags |= contextFlagsByParam[param.NormalizedName()]
		if param.Format() != parser.JSON {
			continue
		}
		for j := range param.Children() {
			if nameField := findNameField(&param.Children()[j]); nameField != nil {
				flags |= contextFlagsByParam[urlscan.NormalizeName(nameField.Value)]
			}
		}
	}
	return flags
}

var (
	loginKeywords = strings.Fields("verif confirm otp 2fa mfa login signin reset activat redefinir recuperar validar")
	mapHosts      = []string{
		"maps.*", "map.*", ".openstreetmap.org", ".osm.org", ".waze.com", "wego.here.com", "earth.google.com",
		".mapbox.com", ".windy.com",
	}
)

// detectURLContext returns the flags that depend on the enclosing link n, which may be nil.
func detectURLContext(n *syntax.Node) (flags contextFlags) {
	if n == nil {
		return notInMapURL
	}
	link := n.Link
	if containsKeyword(link.Path, loginKeywords) || containsKeyword(link.Fragment, loginKeywords) {
		flags |= inLoginURL
	}
	if !urlscan.MatchHost(mapHosts, link.Hostname) && !urlscan.MatchPath("/maps", link.Path) {
		flags |= notInMapURL
	}
	return flags
}

// containsKeyword reports whether the first 2*maxContextBytes of text contain one of the lower-case
// keywords, in any case. The limit keeps the time linear for a long URL with many groups.
func containsKeyword(text string, keywords []string) bool {
	text = strings.ToLower(text[:min(len(text), 2*maxContextBytes)])
	return slices.ContainsFunc(keywords, func(keyword string) bool { return strings.Contains(text, keyword) })
}
