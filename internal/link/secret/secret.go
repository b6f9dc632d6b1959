package secret

import (
	"cmp"
	"strings"

	"urlbot/codec"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/syntax"
)

// A Result contains the credentials of a tree.
type Result struct {
	Spans   Spans
	Matches []Match // omits credentials that are nested in another

	// [Detector.FindSensitiveSpans] reuses paramRules if it is given the same tree.
	tree       *syntax.Tree
	paramRules paramRules
}

// A Match is the position of a credential, and the name under which a warning reports it.
type Match struct {
	Node   *syntax.Node
	Offset int // in Node.Value
	Name   string
}

// FindSecrets returns the credentials in tree that a name, pattern or path rule identifies.
func (d *Detector) FindSecrets(tree *syntax.Tree) *Result {
	s := search{detector: d, class: Secret, paramRules: d.classifyParams(tree)}
	patterns := d.getPatternIndex()
	for _, n := range tree.Nodes() {
		switch {
		case s.isEntirelySecret(n):
			s.addSpan(n, measureAuthScheme(n.Value), len(n.Value), "")
		case n.Link != nil:
			s.searchLink(n)
		case n.Kind == syntax.Fragment:
			s.searchSegments(n, false)
		case IsFreeText(n) && separatorChars.MatchesAny(n.Value): // These searches all require a separator.
			s.searchPairs(n)
			s.searchPasswordOptions(n)
			s.searchOneTimeCodes(n)
		}
		s.searchPatterns(n, patterns)
	}
	result := &Result{Spans: s.spans, tree: tree, paramRules: s.paramRules}
	if len(s.spans) > 0 {
		s.spans.Merge()
		result.collectMatches(tree.Root)
	}
	return result
}

// IsSecretParam reports whether, under rules, a URL in the query parameter called name is a secret.
// It is a [ruleset.SecretParamFunc].
func IsSecretParam(rules *ruleset.Set, name string) bool {
	const sampleURL = "https://a.example/Zk3lQm9xT1vR8sY2pWq7uA"
	tree := parser.Parse("/?"+codec.Encode(name, codec.Component)+"="+sampleURL, parser.Options{})
	return ForRules(rules).FindSecrets(tree).Matches != nil
}

// isEntirelySecret reports whether all of n.Value is a credential.
func (s *search) isEntirelySecret(n *syntax.Node) bool {
	switch {
	case n.Format() == parser.JWT:
		return true
	case n.Kind == syntax.User:
		return isRandomKey(n.Value) // Git hosts and many APIs accept a token as the user name.
	case !n.IsParam(), n.Format() == parser.Cookies:
		return false
	case n.Kind == syntax.Password, isCookie(n):
		return !isPlaceholder(n.Value)
	}
	return s.findParamRule(n) != nil
}

// isCookie reports whether param is the value of a cookie: in a header, or under a field called
// "cookies", as in a HAR file.
func isCookie(param *syntax.Node) bool {
	parent := param.Parent
	switch {
	case param.Kind == syntax.Param:
		return parent.Format() == parser.Cookies
	case parser.IsCollection(param):
		return false
	case strings.EqualFold(parent.Name, "cookies"):
		return true
	case strings.EqualFold(param.Name, "value"):
		return parent.Parent != nil && strings.EqualFold(parent.Parent.Name, "cookies")
	}
	return strings.EqualFold(param.Name, "cookies") && hasPair(param.Value)
}

// collectMatches appends the spans of n and its descendants to r.Matches, except those inside another span.
func (r *Result) collectMatches(n *syntax.Node) {
	spans := r.Spans[n]
	for _, span := range spans {
		name := cmp.Or(span.name, n.EnclosingParamName())
		if n.Kind == syntax.User {
			name = n.Name
		}
		r.Matches = append(r.Matches, Match{Node: n, Offset: span.Start, Name: name})
	}
	for i := range n.Children() {
		if child := &n.Children()[i]; FindSpanOverChild(spans, child) == nil {
			r.collectMatches(child)
		}
	}
}
