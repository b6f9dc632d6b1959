package diff

import (
	"slices"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A Mismatch is one way in which a redirect_uri differs from another URL.
type Mismatch uint8

// The mismatches.
const (
	SchemeMismatch Mismatch = iota
	HostMismatch
	WWWMismatch      // only one host starts with "www."
	LoopbackMismatch // the hosts are different names of the loopback interface
	PortMismatch
	PathMismatch
	TrailingSlashMismatch
	QueryMismatch
	FragmentMismatch
	CaseMismatch
	EncodingMismatch
	WhitespaceMismatch
	OtherMismatch // such as the userinfo, or a "?" without a query
	MismatchCount
)

// HaveSameAddress reports whether the destinations of two links have the same host and path.
func HaveSameAddress(first, second *syntax.Node) bool {
	a, b := first.Target().Link, second.Target().Link
	return a.Hostname == b.Hostname && urlscan.Decode(a.Path, nil) == urlscan.Decode(b.Path, nil)
}

// FindRedirectURI returns the redirect_uri of the OAuth request among two links, and the URL of the other link.
// ok is false unless exactly one of them is an OAuth request, and their addresses differ.
func FindRedirectURI(first, second *syntax.Node) (redirectURI, otherURL string, ok bool) {
	a, b := findRedirectURIParam(first.Target()), findRedirectURIParam(second.Target())
	switch {
	case (a == nil) == (b == nil) || HaveSameAddress(first, second):
		return "", "", false
	case a != nil:
		return a.Value, second.Target().Value, true
	}
	return b.Value, first.Target().Value, true
}

// findRedirectURIParam returns the redirect_uri of an OAuth request in parent or nested in it, or nil.
func findRedirectURIParam(parent *syntax.Node) *syntax.Node {
	params := parent.Params()
	index := slices.IndexFunc(params, func(n *syntax.Node) bool { return n.NormalizedName() == "redirecturi" })
	isOAuthParam := func(n *syntax.Node) bool {
		return n.NormalizedName() == "clientid" || n.NormalizedName() == "responsetype"
	}
	if index >= 0 && slices.ContainsFunc(params, isOAuthParam) {
		return params[index]
	}
	for _, param := range params {
		if nested := findRedirectURIParam(param); nested != nil {
			return nested
		}
	}
	return nil
}

// ListMismatches returns the ways in which redirectURI differs from otherURL, or nil if they are identical.
// Nothing is normalized, because an authorization server compares them as strings (RFC 9700 §2.1).
func ListMismatches(redirectURI, otherURL string) []Mismatch {
	if redirectURI == otherURL {
		return nil
	}
	var mismatches mismatchList
	decoded := urlscan.Decode(redirectURI, nil)
	if urlscan.SchemeLen(redirectURI) == 0 && urlscan.SchemeLen(decoded) > 0 {
		mismatches, redirectURI = append(mismatches, EncodingMismatch), decoded
	}
	if trimmed := strings.TrimSpace(redirectURI); trimmed != redirectURI {
		mismatches, redirectURI = append(mismatches, WhitespaceMismatch), trimmed
	}
	a, b := urlscan.Split(redirectURI), urlscan.Split(otherURL)
	scheme, otherScheme := redirectURI[:urlscan.SchemeLen(redirectURI)], otherURL[:urlscan.SchemeLen(otherURL)]
	mismatches.compare(SchemeMismatch, scheme, otherScheme)
	mismatches.compare(classifyHosts(strings.ToLower(a.Host), strings.ToLower(b.Host)), a.Host, b.Host)
	mismatches.compare(PortMismatch, a.Port, b.Port)
	pathA, pathB := strings.TrimRight(a.Path, "/"), strings.TrimRight(b.Path, "/")
	mismatches.compare(PathMismatch, pathA, pathB)
	mismatches.compare(TrailingSlashMismatch, a.Path[len(pathA):], b.Path[len(pathB):])
	mismatches.compare(QueryMismatch, a.Query, b.Query)
	mismatches.compare(FragmentMismatch, a.Fragment, b.Fragment)
	if mismatches == nil {
		return []Mismatch{OtherMismatch}
	}
	slices.Sort(mismatches)
	return slices.Compact(mismatches)
}

type mismatchList []Mismatch

// compare appends mismatch if the components a and b differ, or a more specific one if only their
// percent-encoding or letter case does.
func (l *mismatchList) compare(mismatch Mismatch, a, b string) {
	switch {
	case a == b:
	case urlscan.Decode(a, nil) == urlscan.Decode(b, nil):
		*l = append(*l, EncodingMismatch)
	case strings.EqualFold(a, b):
		*l = append(*l, CaseMismatch)
	default:
		*l = append(*l, mismatch)
	}
}

var loopbackHosts = []string{"localhost", "127.0.0.1", "[::1]"}

// classifyHosts returns the mismatch between two different lower-case hosts.
func classifyHosts(a, b string) Mismatch {
	switch {
	case a == "www."+b || b == "www."+a:
		return WWWMismatch
	case slices.Contains(loopbackHosts, a) && slices.Contains(loopbackHosts, b):
		return LoopbackMismatch
	}
	return HostMismatch
}
