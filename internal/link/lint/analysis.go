// Package lint checks a syntax tree for encoding errors, deceptive hosts and credentials, and
// proposes repairs. Checks do not modify the tree, and get derived data from an [Analysis], which
// computes it on first use. They can therefore run in any order, and skipping one saves its work.
package lint

import (
	"cmp"
	"slices"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/secret"
	"urlbot/internal/link/service"
	"urlbot/internal/link/syntax"
)

// An Analysis is a syntax tree with lazily computed services and secrets.
type Analysis struct {
	*syntax.Tree
	Rules *ruleset.Set // nil means [ruleset.Builtin]
	// Stream is set if the input is a line stream, in which a line may be a record with several fields.
	Stream bool

	annotator *service.Annotator // nil until Annotator is called
	secrets   *secret.Result     // nil until Secrets is called

	// lastLink is the most recent argument of isSigned, and isLastLinkSigned is the result.
	lastLink         *syntax.Node
	isLastLinkSigned bool
	// lastCommand is the parent of the most recent argument of GetHTTPMethod, and lastMethod is the result.
	lastCommand *syntax.Node
	lastMethod  string
}

// Analyze parses text. A nil rules means [ruleset.Builtin].
func Analyze(text string, options parser.Options, rules *ruleset.Set) *Analysis {
	options.Rules = rules
	return &Analysis{Tree: parser.Parse(text, options), Rules: rules}
}

// Annotator returns the source of the tree's services, roles and timestamps.
func (a *Analysis) Annotator() *service.Annotator {
	if a.annotator == nil {
		a.annotator = service.NewAnnotator(a.Tree, a.Rules)
	}
	return a.annotator
}

// Secrets returns the credentials in the input.
func (a *Analysis) Secrets() *secret.Result {
	if a.secrets == nil {
		a.secrets = secret.ForRules(a.Rules).FindSecrets(a.Tree)
	}
	return a.secrets
}

// ContainsSecret reports whether n is a credential, or contains one outside its nested parameters.
func (a *Analysis) ContainsSecret(n *syntax.Node) bool {
	return a.Secrets().Spans.GetMaxClass(n) == secret.Secret
}

// DisplayedParams returns the nodes that a parameter table lists under parent: its parameters,
// a query that is base64 text, and each user name or path segment that contains a secret or is an ID with
// a timestamp.
func (a *Analysis) DisplayedParams(parent *syntax.Node) []*syntax.Node {
	return a.AppendDisplayedParams(nil, parent)
}

// AppendDisplayedParams appends [Analysis.DisplayedParams] of parent to params.
func (a *Analysis) AppendDisplayedParams(params []*syntax.Node, parent *syntax.Node) []*syntax.Node {
	return parent.AppendParams(params, func(n *syntax.Node) bool {
		if n.Kind == syntax.User || n.Kind == syntax.Segment {
			isUnnamedQuery := n.Parent.Kind == syntax.Query && n.Params() == nil
			return isUnnamedQuery || a.ContainsSecret(n) || !service.ParseIDTime(n.Value).IsZero()
		}
		return n.IsParam()
	})
}

// isSigned caches [service.IsSigned], so that checking every parameter of link takes linear time.
func (a *Analysis) isSigned(link *syntax.Node) bool {
	if a.lastLink != link {
		a.lastLink, a.isLastLinkSigned = link, service.IsSigned(link)
	}
	return a.isLastLinkSigned
}

// GetHTTPMethod caches [parser.GetHTTPMethod], so that calling it for every link of a command takes linear time.
func (a *Analysis) GetHTTPMethod(link *syntax.Node) string {
	if a.lastCommand != link.Parent {
		a.lastCommand, a.lastMethod = link.Parent, parser.GetHTTPMethod(link)
	}
	return a.lastMethod
}

// RunChecks runs checks and returns their findings, sorted by input offset and then by code.
func (a *Analysis) RunChecks(checks ...Check) (findings []Finding) {
	for _, check := range checks {
		findings = append(findings, check(a)...)
	}
	var locator syntax.Locator
	for i, finding := range findings {
		findings[i].Offset = locator.Offset(finding.Node, finding.NodeOffset)
	}
	slices.SortStableFunc(findings, func(x, y Finding) int {
		return cmp.Or(x.Offset-y.Offset, cmp.Compare(x.Code, y.Code))
	})
	return findings
}
