package lint

import (
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

var (
	// redirectKeywords match any substring of a name, as in "post_login_redirect_uri".
	redirectKeywords = strings.Fields("redir return continue forward goto destination callback retorno destino")
	redirectNames    = urlscan.NewWordSet(`next nexturl dest desturl rurl backurl outurl targeturl landingurl
		successurl relaystate`)
	// genericURLNames indicate a redirect only if a path segment does too.
	genericURLNames  = urlscan.NewWordSet("url uri u q r to link href target")
	redirectSegments = urlscan.NewWordSet(`out outbound outgoing away exit leave leaving external go jump click
		track link url r l`)
)

// FindRedirectParam returns the first parameter of link whose name suggests a redirect and whose
// value is an HTTP(S) URL on another host, or nil. This is a heuristic: only a request could
// confirm the redirect.
func FindRedirectParam(link *syntax.Node) *syntax.Node { return findRedirectParamUnder(link, link) }

func findRedirectParamUnder(parent, link *syntax.Node) *syntax.Node {
	for i := range parent.Children() {
		n := &parent.Children()[i]
		if n.IsParam() {
			if isExternalURL(n, link) && isRedirectName(n.NormalizedName(), link.Link.Path) {
				return n
			}
		} else if param := findRedirectParamUnder(n, link); param != nil {
			return param
		}
	}
	return nil
}

// isExternalURL reports whether the value of param is an HTTP(S) URL whose host differs from that of link.
func isExternalURL(param, link *syntax.Node) bool {
	nestedLink := param.AsLink()
	if nestedLink == nil {
		return false
	}
	parts := nestedLink.Target().Link
	return urlscan.IsWebScheme(parts.Scheme) && parts.Hostname != "" && parts.Hostname != link.Link.Hostname
}

// isRedirectName reports whether the normalized parameter name key suggests a redirect in a URL with this path.
func isRedirectName(key, path string) bool {
	if redirectNames[key] || containsAny(key, redirectKeywords) {
		return true
	}
	if !genericURLNames[key] {
		return false
	}
	for segment := range strings.SplitSeq(strings.ToLower(path), "/") {
		baseName, _, _ := strings.Cut(segment, ".")
		if redirectSegments[baseName] || containsAny(baseName, redirectKeywords) {
			return true
		}
	}
	return false
}
