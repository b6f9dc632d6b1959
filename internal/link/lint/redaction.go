package lint

import (
	"maps"
	"slices"
	"strings"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/redact"
	"urlbot/internal/link/secret"
	"urlbot/internal/link/service"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/tracker"
)

// Redact returns a redacted copy of the tree and the Analysis of that copy, which keeps the
// services identified in the original.
func (a *Analysis) Redact(options redact.Options) (*redact.Copy, *Analysis) {
	options.Secrets = addRedirectorSecrets(a, options.Secrets)
	redacted := redact.MakeCopy(secret.ForRules(a.Rules), newRedactionInput(a, options), options)
	return redacted, &Analysis{
		Tree:      redacted.Tree,
		Rules:     a.Rules,
		annotator: a.Annotator().CloneForRedactedTree(redacted.Tree, maps.Keys(redacted.Spans)),
		secrets:   &secret.Result{Spans: redacted.Spans},
	}
}

// Mask returns the text of the copy that [Analysis.Redact] would return, and the number of
// redacted values. It is much faster, because it builds no tree.
func (a *Analysis) Mask(options redact.Options) (text string, redactedCount int) {
	options.Secrets = addRedirectorSecrets(a, options.Secrets)
	return redact.Mask(secret.ForRules(a.Rules), newRedactionInput(a, options), options)
}

// CollectSecrets returns every secret in the input, for redacting an edited version of it.
// An edit can remove the parameter that identifies a secret and leave a copy of the value elsewhere.
func (a *Analysis) CollectSecrets() *secret.Set {
	secrets := addRedirectorSecrets(a, nil)
	secrets.Add(a.Secrets())
	return secrets
}

// addRedirectorSecrets adds the secrets that redirect URLs contain outside their destinations to
// secrets, or to a new set if that is nil, and returns the set. The tree has nodes only for the
// destinations, which may repeat those secrets.
func addRedirectorSecrets(a *Analysis, secrets *secret.Set) *secret.Set {
	if secrets == nil {
		secrets = &secret.Set{}
	}
	var outerURLs []string
	for _, n := range a.Nodes() {
		if n.IsRedirect() {
			destination := n.Child(syntax.Destination)
			outerURLs = append(outerURLs, n.Value[:destination.Start()]+n.Value[destination.End():])
		}
	}
	if outerURLs != nil {
		options := parser.Options{Lines: true, ScaleLimits: true}
		secrets.Add(Analyze(strings.Join(outerURLs, "\n"), options, a.Rules).Secrets())
	}
	return secrets
}

func newRedactionInput(a *Analysis, options redact.Options) secret.Input {
	return secret.Input{
		Tree:           a.Tree,
		Secrets:        a.Secrets(),
		Trackers:       tracker.ForRules(a.Rules),
		IsQuery:        func(n *syntax.Node) bool { return a.Annotator().Role(n) == service.RoleQuery },
		IsForWorkspace: options.IsForWorkspace,
		GetServiceName: func(link *syntax.Node) string { return a.Annotator().GetServiceName(link) },
	}
}

// FindContinuedLinks returns a [RawSpace] finding for each link of a that the rest of its line probably belongs to.
// It requires more evidence than a private response does, because words often follow a shared link.
func FindContinuedLinks(a *Analysis) []Finding {
	var findings findingList
	for _, link := range a.Links() {
		checkSpaces(&findings, link, true)
	}
	return slices.DeleteFunc(findings, func(f Finding) bool { return f.Reason != EndsAtSpace })
}
