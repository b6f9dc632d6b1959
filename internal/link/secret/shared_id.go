package secret

import (
	"slices"
	"strings"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/redirector"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// This file finds the IDs that are posted to the user's workspace untruncated, but are truncated for outsiders.

// A nodeSet contains the nodes whose own text is exempt from truncation. Their secrets and personal data are not.
type nodeSet map[*syntax.Node]bool

// addValue adds n and its descendants, except nested links, which their own hosts decide.
func (s nodeSet) addValue(n *syntax.Node) {
	if n.Link != nil {
		return
	}
	s[n] = true
	for i := range n.Children() {
		s.addValue(&n.Children()[i])
	}
}

// addParams adds the query parameters of link whose names match one of patterns.
func (s nodeSet) addParams(link *syntax.Node, patterns []string) {
	query := link.Child(syntax.Query)
	if query == nil {
		return
	}
	for i := range query.Children() {
		param := &query.Children()[i]
		matchesName := func(pattern string) bool {
			prefix, hasWildcard := strings.CutSuffix(pattern, "*")
			return param.Name == pattern || hasWildcard && strings.HasPrefix(param.Name, prefix)
		}
		if param.IsParam() && slices.ContainsFunc(patterns, matchesName) {
			s.addValue(param)
		}
	}
}

// addSegments adds the path segments of link that end at or before endOffset in its Value.
func (s nodeSet) addSegments(link *syntax.Node, endOffset int) {
	for i := range link.Children() {
		if segment := &link.Children()[i]; segment.Kind == syntax.Segment && segment.End() <= endOffset {
			s.addValue(segment)
		}
	}
}

// addSharedIDs adds the IDs of collaboration tools and the public protocol fields in input.Tree to exempt.
func (d *Detector) addSharedIDs(exempt nodeSet, input Input) {
	for _, n := range input.Tree.Nodes() {
		if n.Link == nil || n.IsRedirect() {
			continue
		}
		for _, tool := range d.findTools(n, input.GetServiceName(n)) {
			exempt[n.Child(syntax.Host)] = urlscan.MatchHost(tool.Hosts, n.Link.Hostname)
			exempt.addSegments(n, len(n.Value))
			exempt.addParams(n, tool.Params)
			if fragment := n.Child(syntax.Fragment); fragment != nil && tool.IncludesFragment {
				exempt.addValue(fragment)
			}
		}
		addOAuthFields(exempt, n)
		if IsPublicSAMLField(n.Parent) {
			exempt.addSegments(n, len(n.Value))
			exempt.addParams(n, []string{"*"})
		}
	}
}

// findTools returns the entries that apply to link. serviceName is that of the link's service, or "".
func (d *Detector) findTools(link *syntax.Node, serviceName string) []*ruleset.Tool {
	if redirector.HasDotDotSegment(link.Link.Path) {
		return nil
	}
	index := d.getToolIndex()
	tools := append(index.byHost.Lookup(link.Link.Hostname), index.byService[serviceName]...)
	path := urlscan.Decode(link.Link.Path, nil)
	matchesPath := func(pattern string) bool { return urlscan.MatchPath(strings.TrimSuffix(pattern, "/"), path) }
	return slices.DeleteFunc(tools, func(tool *ruleset.Tool) bool {
		return !slices.ContainsFunc(tool.Paths, matchesPath) || slices.ContainsFunc(tool.ExceptPaths, matchesPath)
	})
}

// hasNamedPath reports whether n is a link that matches an entry with [ruleset.Tool.HasNamedPaths].
func (d *Detector) hasNamedPath(n *syntax.Node) bool {
	hasNamedPaths := func(tool *ruleset.Tool) bool { return tool.HasNamedPaths }
	return n.Link != nil && slices.ContainsFunc(d.findTools(n, ""), hasNamedPaths)
}

type toolIndex struct {
	byHost    urlscan.HostIndex[ruleset.Tool]
	byService map[string][]*ruleset.Tool
}

func newToolIndex(tools []ruleset.Tool) *toolIndex {
	index := &toolIndex{
		byHost:    urlscan.IndexByHost(tools, func(tool *ruleset.Tool) []string { return tool.Hosts }),
		byService: map[string][]*ruleset.Tool{},
	}
	for i := range tools {
		for _, name := range tools[i].Services {
			index.byService[name] = append(index.byService[name], &tools[i])
		}
	}
	return index
}

// oauthEndpointNames are the last path segments of authorization endpoints.
var oauthEndpointNames = []string{"authorize", "auth", "authorization", "authorization.oauth2"}

// addOAuthFields adds the values that an OAuth authorization request passes through the browser in the clear
// (RFC 6749 §4.1.1), and the tenant in its path. It does nothing for any other link.
func addOAuthFields(exempt nodeSet, link *syntax.Node) {
	params := link.Params()
	hasParam := func(name string, isMatch func(value string) bool) bool {
		return slices.ContainsFunc(params, func(n *syntax.Node) bool { return n.Name == name && isMatch(n.Value) })
	}
	if !hasParam("response_type", isOAuthResponseType) {
		return
	}
	exempt.addParams(link, []string{"client_id", "state", "nonce", "tenant"})
	// With the method "plain", the challenge equals the secret verifier (RFC 7636 §4.2).
	if !hasParam("code_challenge_method", func(method string) bool { return strings.EqualFold(method, "plain") }) {
		exempt.addParams(link, []string{"code_challenge"})
	}
	path := strings.TrimSuffix(link.Link.Path, "/")
	if lastSlash := strings.LastIndexByte(path, '/'); slices.Contains(oauthEndpointNames, path[lastSlash+1:]) {
		exempt.addSegments(link, link.Link.PathOffset+lastSlash)
	}
}

// isOAuthResponseType reports whether value is a registered response type. Other APIs use the name for a format.
func isOAuthResponseType(value string) bool {
	first, _, _ := strings.Cut(value, " ")
	return first == "code" || first == "token" || first == "id_token" || first == "none"
}

// IsPublicSAMLField reports whether n is the ACS URL or the destination of a SAML request. Both are published in
// the metadata of the service provider and the identity provider.
func IsPublicSAMLField(n *syntax.Node) bool {
	if n.Kind != syntax.Field || n.Parent.Format() != parser.XML {
		return false
	}
	isURLField := n.Name == "AssertionConsumerServiceURL" || n.Name == "Destination"
	return isURLField && urlscan.MatchesName(n.Parent.EnclosingParamName(), "samlrequest")
}
