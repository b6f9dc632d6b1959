// Package service identifies the service that a link or token belongs to, such as Grafana or
// OAuth, and annotates its values with roles, timestamps and expiry times.
package service

import (
	"iter"
	"maps"
	"time"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/tracker"
)

// An Annotator computes the services, roles and expiry times of one syntax tree on first use,
// and caches them.
type Annotator struct {
	tree     *syntax.Tree
	ruleSet  *ruleset.Set
	trackers *tracker.Table

	matches     *matches                // nil until getMatches is called
	expiries    map[syntax.ID]time.Time // nil if no link is signed
	hasExpiries bool                    // expiries has been computed
}

// matches is the result of matching the service rules against a tree. The maps are nil if nothing matched.
type matches struct {
	rules  map[syntax.ID]*rule // keyed by link or token
	values map[syntax.ID]valueMatch
	grants map[syntax.ID]Grant // keyed by signed URL; parsed before redaction, which can truncate a permission list
}

// A valueMatch is the classification of a value by the rule of its link or token.
type valueMatch struct {
	role          Role
	isBoilerplate bool
	rule          *rule
}

// NewAnnotator returns an Annotator for the nodes of tree. A nil ruleSet means [ruleset.Builtin].
func NewAnnotator(tree *syntax.Tree, ruleSet *ruleset.Set) *Annotator {
	return &Annotator{tree: tree, ruleSet: ruleSet, trackers: tracker.ForRules(ruleSet)}
}

// CloneForRedactedTree returns an Annotator for tree, a redacted copy with the same node IDs.
// It reuses a's matches, because a redacted link may no longer match its rule, and omits each
// expiry time that would reveal the value of one of redactedNodes.
func (a *Annotator) CloneForRedactedTree(tree *syntax.Tree, redactedNodes iter.Seq[*syntax.Node]) *Annotator {
	clone := NewAnnotator(tree, a.ruleSet)
	clone.matches = a.getMatches()
	clone.expiries, clone.hasExpiries = maps.Clone(a.getExpiries()), true
	for n := range redactedNodes {
		if _, hasExpiry := a.expiries[n.ID]; hasExpiry && n.Link == nil {
			delete(clone.expiries, n.ID)
			delete(clone.expiries, n.EnclosingLink().ID)
		}
	}
	return clone
}

// IsIdentified reports whether n is a link of a recognized service, a JWT or a SAML message.
func (a *Annotator) IsIdentified(n *syntax.Node) bool { return a.getMatches().rules[n.ID] != nil }

// GetServiceName returns the name of the service of link, or "" if it is not identified.
func (a *Annotator) GetServiceName(link *syntax.Node) string {
	if r := a.getMatches().rules[link.ID]; r != nil {
		return r.Name
	}
	return ""
}

// FindIdentified returns n if it is identified, otherwise the first identified token in n, or nil.
func (a *Annotator) FindIdentified(n *syntax.Node) *syntax.Node {
	if a.getMatches().rules == nil {
		return nil
	}
	if a.IsIdentified(n) {
		return n
	}
	for i := range n.Children() {
		if child := &n.Children()[i]; child.Link == nil || child.Nested {
			if identified := a.FindIdentified(child); identified != nil {
				return identified
			}
		}
	}
	return nil
}

// Role returns the role of n in the enclosing link or token, or [NoRole].
func (a *Annotator) Role(n *syntax.Node) Role {
	match := a.getMatches().values[n.ID]
	if match.role == RolePeriod && annotateTimeRole(n, match).Kind == Date {
		return RoleFrom // The same parameter can contain a duration, such as "PT1H", or a time range.
	}
	return match.role
}

// IsBoilerplate reports whether n is a value that is the same in all links or tokens of its service.
func (a *Annotator) IsBoilerplate(n *syntax.Node) bool {
	return a.getMatches().values[n.ID].isBoilerplate
}

// ExpectsDoubleEncoding reports whether n is in a link whose service percent-encodes values twice by design.
func (a *Annotator) ExpectsDoubleEncoding(n *syntax.Node) bool {
	link := n.EnclosingLink()
	if link == nil {
		return false
	}
	r := a.getMatches().rules[link.ID]
	return r != nil && r.IsDoubleEncoded
}

func (a *Annotator) getMatches() *matches {
	if a.matches != nil {
		return a.matches
	}
	a.matches = &matches{}
	for _, link := range a.tree.Links() {
		a.recordMatch(link.Target(), getTable(a.ruleSet).findRule(link.Target()))
	}
	for _, n := range a.tree.Nodes() {
		if category := classifyToken(n); category != Uncategorized {
			a.recordMatch(n, getTable(a.ruleSet).tokens[category])
		}
	}
	return a.matches
}

// recordMatch records that r matches the link or token n, and classifies n's values.
// It does nothing if r is nil.
func (a *Annotator) recordMatch(n *syntax.Node, r *rule) {
	if r == nil {
		return
	}
	if a.matches.rules == nil {
		a.matches.rules = map[syntax.ID]*rule{}
		a.matches.values = map[syntax.ID]valueMatch{}
	}
	a.matches.rules[n.ID] = r
	if r.category.isSignedURL() {
		if a.matches.grants == nil {
			a.matches.grants = map[syntax.ID]Grant{}
		}
		a.matches.grants[n.ID] = parseGrant(n)
	}
	isLive := r.liveRange != nil && r.liveRange.matchesAnyParam(n.Params())
	a.classifyValues(n, r, isLive)
}

// classifyValues applies r to the descendants of parent, except those in a nested link or token.
// If isLive is set, every time role becomes [RoleSlidingWindow].
func (a *Annotator) classifyValues(parent *syntax.Node, r *rule, isLive bool) {
	var previous sibling
	for i := range parent.Children() {
		n := &parent.Children()[i]
		role := a.selectRole(r, n, previous)
		if isLive && role.isTime() {
			role = RoleSlidingWindow
		}
		isBoilerplate := role == NoRole && r.boilerplate.matches(n, previous)
		if role != NoRole || isBoilerplate {
			a.matches.values[n.ID] = valueMatch{role, isBoilerplate, r}
		}
		if n.Kind == syntax.Segment || role != NoRole {
			previous = sibling{n, role}
		}
		if n.Link == nil && n.Format() != parser.JWT && n.Format() != parser.SAML {
			a.classifyValues(n, r, isLive)
		}
	}
}

// selectRole returns the role of the first selector of r that matches n. In a signed URL,
// an expiry parameter needs no selector.
func (a *Annotator) selectRole(r *rule, n *syntax.Node, previous sibling) Role {
	if n.Value == "" {
		return NoRole
	}
	for i := range r.roles {
		if r.roles[i].matches(n, previous) {
			return r.roles[i].role
		}
	}
	if _, isExpiry := a.getExpiries()[n.ID]; isExpiry && r.category.isSignedURL() && n.Link == nil {
		return RoleExpires
	}
	return NoRole
}
