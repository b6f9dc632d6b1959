package lint

import "strings"

// A Check returns one group of findings. Its running time must be linear in the size of the tree.
type Check func(*Analysis) []Finding

// AllChecks lists every check except [CheckDoubleEncoding], which [CheckSyntax] includes, and
// [CheckTruncatedLinks], which applies only to a slash command.
var AllChecks = []Check{
	CheckLimits, CheckCampaigns, CheckDeception, CheckSyntax, CheckSecrets, CheckRedirects, CheckLineBreaks,
}

// CheckLimits reports each parser limit that the input exceeds.
func CheckLimits(a *Analysis) []Finding {
	a.Nodes() // Parsing is lazy, so ExceededLimits is complete only after a full traversal.
	var findings findingList
	for _, exceeded := range a.ExceededLimits {
		findings.add(exceeded.Limit, exceeded.Node, exceeded.Offset, "", "")
	}
	return findings
}

// CheckSecrets reports each credential.
func CheckSecrets(a *Analysis) []Finding {
	var findings findingList
	for _, match := range a.Secrets().Matches {
		findings.add(ContainsSecret, match.Node, match.Offset, match.Name, "")
	}
	return findings
}

// CheckTruncatedLinks reports each link that Slack's composer has replaced with a shortened label: one with
// "[…]", or one with a host and a raw "…" but no scheme. With a scheme, "…" usually ends a truncated ID.
func CheckTruncatedLinks(a *Analysis) []Finding {
	if !strings.Contains(a.Root.Value, "…") { // A link in a decoded layer may have one that is not raw.
		return nil
	}
	var findings findingList
	for _, link := range a.Links() {
		marker := "[…]"
		if link.Link.Scheme == "" && link.Link.Host != "" {
			marker = "…"
		}
		if offset := strings.Index(link.Value, marker); offset >= 0 {
			findings.add(TruncatedLink, link, offset, "", "")
		}
	}
	return findings
}
