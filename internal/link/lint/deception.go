package lint

import (
	"strings"

	"urlbot/codec"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// CheckDeception reports links whose apparent host differs from the actual one.
func CheckDeception(a *Analysis) []Finding {
	var findings findingList
	for _, n := range a.Nodes() {
		if n.Link != nil && n.Link.Hostname != "" && urlscan.IsSpecialScheme(n.Link.Scheme) {
			checkObfuscatedHost(&findings, n)
			if sites := getSiteIndex(a.Rules); !sites.isTrusted(n.Link.Hostname) {
				checkImitation(&findings, n, sites)
			}
		}
		if n.Kind == syntax.LinkText {
			checkLinkText(&findings, n)
		}
	}
	return findings
}

// IsDeception reports whether code warns that a link's destination may not be the apparent one.
func IsDeception(code codec.Code) bool {
	switch code {
	case LookalikeHost, UserinfoHost, DisguisedHost, MisleadingLabel, TwoDestinations:
		return true
	}
	return false
}

// checkObfuscatedHost reports userinfo that looks like a host, and a host that is obfuscated
// with tabs, backslashes or a non-canonical encoding.
func checkObfuscatedHost(findings *findingList, link *syntax.Node) {
	parts := link.Link
	user := urlscan.Decode(parts.User, nil)
	if parts.Scheme != "ftp" && strings.Contains(user, ".") && !strings.Contains(user, "@") {
		findings.add(UserinfoHost, link, 0, user, parts.Hostname)
	}
	authorityEnd := min(parts.PathOffset+1, len(link.Value)) // includes the delimiter after the authority
	hasTab := link.Encoding == parser.TabStripping && strings.Contains(link.Raw()[:authorityEnd], "\t")
	isNonCanonical := parts.Hostname[0] != '[' && !strings.EqualFold(parts.Host, parts.Hostname) &&
		!strings.EqualFold(urlscan.Decode(parts.Host, nil), parts.UnicodeHost)
	if hasTab || isNonCanonical || strings.Contains(link.Value[:authorityEnd], `\`) {
		findings.add(DisguisedHost, link, 0, "", parts.Hostname)
	}
}

// checkImitation reports a host that has confusable Unicode characters or imitates one of sites.
func checkImitation(findings *findingList, link *syntax.Node, sites *siteIndex) {
	parts := link.Link
	if parts.UnicodeHost != "" && isConfusableHost(parts.UnicodeHost) {
		findings.add(LookalikeHost, link, 0, parts.UnicodeHost, parts.Hostname)
	} else if domain := sites.findTyposquattedDomain(parts.Hostname); domain != "" {
		finding := findings.add(LookalikeHost, link, 0, domain, parts.Hostname)
		finding.Reason = Imitation
	}
	if domain := sites.findEmbeddedDomain(parts.Hostname); domain != "" {
		finding := findings.add(DisguisedHost, link, 0, domain, urlscan.GetRegisteredDomain(parts.Hostname))
		finding.Reason = Subdomain
	}
}

func checkLinkText(findings *findingList, linkText *syntax.Node) {
	link := linkText.Parent.Child(syntax.Link)
	if link == nil {
		return
	}
	if displayedHost, isMisleading := FindMisleadingHost(parser.GetLinkText(linkText), link); isMisleading {
		findings.add(MisleadingLabel, link, 0, displayedHost, link.Target().Link.Hostname)
	}
}

// fileExtensionTLDs are top-level domains that, in link text, are more often file extensions.
var fileExtensionTLDs = urlscan.NewWordSet("md py sh rs pl cc so tf ml ps zip mov java map new")

// FindMisleadingHost returns the host at the start of linkText if neither link nor its redirect
// destination is on that host or one of its subdomains.
func FindMisleadingHost(linkText string, link *syntax.Node) (displayedHost string, isMisleading bool) {
	url := strings.TrimSpace(linkText)
	url = url[:urlscan.Whitespace.Index(url)]
	if urlscan.SchemeLen(url) == 0 {
		host := urlscan.Split("https://" + url).Host
		tld := strings.ToLower(host[strings.LastIndexByte(host, '.')+1:])
		if !urlscan.IsHostname(host) || host == url && fileExtensionTLDs[tld] {
			return "", false
		}
		url = "https://" + url
	}
	rawHost, destinationHost := urlscan.Split(url).Host, link.Target().Link.Hostname
	isTruncated := strings.Contains(rawHost, "…") || strings.HasSuffix(rawHost, "...")
	if rawHost == "" || isTruncated || destinationHost == "" {
		return "", false
	}
	displayedHost, _ = urlscan.NormalizeHost(rawHost)
	domain := strings.TrimPrefix(displayedHost, "www.")
	if isInDomain(link.Link.Hostname, domain) || isInDomain(destinationHost, domain) {
		return "", false
	}
	return displayedHost, true
}
