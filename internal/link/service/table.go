package service

import (
	"slices"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/redirector"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A table indexes the compiled service rules of one rule set.
type table struct {
	byHost  urlscan.HostIndex[rule]
	byParam urlscan.MultiMap[*rule] // the rules without hosts, keyed by their first required parameter
	tokens  [CategoryCount]*rule    // the rules for token formats
}

var getTable = ruleset.Memoize(func(set *ruleset.Set) *table {
	services := set.Services()
	rules := compileRules(services.Entries)
	t := &table{byHost: urlscan.IndexByHost(rules, func(r *rule) []string { return r.Hosts })}
	for i := range rules {
		if r := &rules[i]; r.Hosts == nil {
			t.byParam.Add(r.RequiredParams[0], r)
		}
	}
	for _, r := range compileRules(services.Tokens) {
		t.tokens[r.category] = &r
	}
	return t
})

// webHostSchemes are the schemes in which the host names the same service as it does in HTTP.
var webHostSchemes = []string{"https", "http", "", "zoommtg", "zoomus", "msteams"}

// findRule returns the first rule that matches link, or nil. Rules with hosts take precedence.
func (t *table) findRule(link *syntax.Node) *rule {
	if !slices.Contains(webHostSchemes, link.Link.Scheme) || redirector.HasDotDotSegment(link.Link.Path) {
		return nil
	}
	var buffer [16]*syntax.Node
	params := link.AppendParams(buffer[:0], (*syntax.Node).IsParam)
	for _, r := range t.byHost.Lookup(link.Link.Hostname) {
		if r.matchesLink(link.Link, params) && !redirector.ImitatesGoogle(r.Hosts, link.Link.Hostname) {
			return r
		}
	}
	var rejected []*rule
	for _, param := range params {
		for _, r := range t.byParam.Get(param.Name) {
			if slices.Contains(rejected, r) {
				continue
			}
			if r.matchesLink(link.Link, params) {
				return r
			}
			rejected = append(rejected, r)
		}
	}
	return nil
}

// xmlRootPrefix matches everything before the local name of the root element: an XML declaration,
// comments, "<" and a namespace prefix.
const xmlRootPrefix = `^[^<]*(<[?!][^<]*)*<([\w.-]+:)?`

var (
	samlRequestPattern  = compileLazily(xmlRootPrefix + `\w*Request\b`)
	samlResponsePattern = compileLazily(xmlRootPrefix + `(\w*Response|Assertion)\b`)
)

// classifyToken returns the category of n if it is a JWT or a SAML message, otherwise [Uncategorized].
func classifyToken(n *syntax.Node) Category {
	isSAML := n.Format() == parser.SAML && n.Children() != nil
	switch {
	case n.Format() == parser.JWT && len(n.Children()) == 1:
		return EncryptedJWT
	case n.Format() == parser.JWT:
		return JWT
	case isSAML && samlResponsePattern.matches(n.Children()[0].Value):
		return SAMLResponse
	case isSAML && samlRequestPattern.matches(n.Children()[0].Value):
		return SAMLRequest
	}
	return Uncategorized
}
