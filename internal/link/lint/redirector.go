package lint

import (
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// CheckRedirects reports each redirect URL whose destination cannot be determined.
func CheckRedirects(a *Analysis) []Finding {
	var findings findingList
	for _, n := range a.Nodes() {
		switch {
		case n.Link == nil || n.Link.Redirector == "" || n.IsRedirect():
		case n.Link.ConflictingDestinations != nil:
			first, second := abbreviateToHosts(n.Link.ConflictingDestinations[0], n.Link.ConflictingDestinations[1])
			findings.add(TwoDestinations, n, 0, first, second)
		case isReferrer(n):
		case n.Link.IsOpaqueRedirect:
			findings.add(OpaqueRedirect, n, 0, n.Link.Redirector, "")
		default:
			findings.add(BrokenRedirect, n, 0, n.Link.Redirector, "")
		}
	}
	return findings
}

// abbreviateToHosts returns the hosts of two URLs if both have one and they differ, otherwise the URLs.
func abbreviateToHosts(firstURL, secondURL string) (first, second string) {
	firstHost, _ := urlscan.NormalizeHost(urlscan.Split(firstURL).Host)
	secondHost, _ := urlscan.NormalizeHost(urlscan.Split(secondURL).Host)
	if firstHost == secondHost || firstHost == "" || secondHost == "" {
		return firstURL, secondURL
	}
	return firstHost, secondHost
}

var referrerNames = urlscan.NewWordSet(`referer referrer ref refurl referrerurl refererurl originalreferer
	originalreferrer httpreferer dr utmsource`)

// isReferrer reports whether link is the value of a referrer parameter, to which no user is redirected.
func isReferrer(link *syntax.Node) bool {
	param := link.EnclosingParam()
	return param != nil && referrerNames[param.NormalizedName()]
}
