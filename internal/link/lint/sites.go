package lint

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/urlscan"
)

// A siteIndex contains the well-known and user-defined domains that are checked for imitation.
type siteIndex struct {
	trustedDomains   []string // user-defined; their subdomains are never reported
	deliveryNetworks []string
	byFirstByte      [256][]site // lists each site under the first byte of its domain and of its name
}

// A site is a domain, such as "acme.com.br", and its registered label, "acme".
type site struct{ domain, name string }

var getSiteIndex = ruleset.Memoize(func(set *ruleset.Set) *siteIndex {
	sites := set.Sites()
	index := &siteIndex{deliveryNetworks: sites.DeliveryNetworks}
	for _, domain := range sites.Trusted {
		if host, _ := urlscan.NormalizeHost(strings.Trim(domain, "*.")); host != "" {
			index.trustedDomains = append(index.trustedDomains, strings.TrimPrefix(host, "www."))
		}
	}
	for _, domain := range slices.Concat(index.trustedDomains, sites.WellKnown) {
		registeredDomain, _ := publicsuffix.EffectiveTLDPlusOne(domain) // "" for a single label
		name, _, _ := strings.Cut(cmp.Or(registeredDomain, domain), ".")
		for _, firstByte := range slices.Compact([]byte{domain[0], name[0]}) {
			index.byFirstByte[firstByte] = append(index.byFirstByte[firstByte], site{domain, name})
		}
	}
	return index
})

func (s *siteIndex) isTrusted(host string) bool {
	return slices.ContainsFunc(s.trustedDomains, func(domain string) bool { return isInDomain(host, domain) })
}

// isInDomain reports whether host is domain or one of its subdomains.
func isInDomain(host, domain string) bool {
	prefix, ok := strings.CutSuffix(strings.TrimSuffix(host, "."), domain)
	return ok && (prefix == "" || strings.HasSuffix(prefix, "."))
}

const maxHostBytes = 253 // RFC 1035 §2.3.4

// findEmbeddedDomain returns the domain of a site that starts in the subdomain part of host, as in
// "paypal.com.example.net" and "paypal.com-login.example", or "".
func (s *siteIndex) findEmbeddedDomain(host string) string {
	suffix := host
	for len(host)-len(suffix) < maxHostBytes && strings.Count(suffix, ".") >= 2 {
		for _, site := range s.byFirstByte[suffix[0]] {
			if !strings.HasPrefix(suffix, site.domain) || urlscan.Letters.MatchesAt(suffix, len(site.domain)) {
				continue
			}
			registeredDomain := urlscan.GetRegisteredDomain(host)
			startsInSubdomain := len(strings.TrimSuffix(suffix, ".")) > len(registeredDomain)
			if startsInSubdomain && !slices.Contains(s.deliveryNetworks, registeredDomain) {
				return appendCountryCode(site.domain, suffix)
			}
		}
		_, suffix, _ = strings.Cut(suffix, ".")
	}
	return ""
}

// appendCountryCode returns domain, which is a prefix of host, with the next label of host if that is part of its
// public suffix, as in "correios.com.br".
func appendCountryCode(domain, host string) string {
	remainder, hasLabel := strings.CutPrefix(host[len(domain):], ".")
	extended := domain + "." + remainder[:urlscan.Letters.PrefixLen(remainder)]
	if suffix, isICANN := publicsuffix.PublicSuffix(extended); hasLabel && isICANN && strings.Contains(suffix, ".") {
		return extended
	}
	return domain
}

// A homoglyph is an ASCII text that looks like a different letter.
type homoglyph struct {
	text   string
	letter byte
}

var homoglyphs = []homoglyph{{"0", 'o'}, {"1", 'l'}, {"1", 'i'}, {"rn", 'm'}, {"vv", 'w'}}

// minSubdomainNameBytes is the minimum length of a site name that is matched anywhere in a host.
// A shorter one must start the registered domain, because "dh1" is a plausible server name.
const minSubdomainNameBytes = 4

// findTyposquattedDomain returns the domain of a site whose name occurs in host with homoglyphs,
// delimited by dots or hyphens, as in "micros0ft-login.example". It returns "" if there is none.
func (s *siteIndex) findTyposquattedDomain(host string) string {
	if !slices.ContainsFunc(homoglyphs, func(h homoglyph) bool { return strings.Contains(host, h.text) }) {
		return ""
	}
	for offset := 0; offset < min(len(host), maxHostBytes); offset += urlscan.Alnum.PrefixLen(host[offset:]) + 1 {
		suffix := host[offset:]
		firstBytes := []byte{suffix[0]}
		for _, h := range homoglyphs {
			if strings.HasPrefix(suffix, h.text) {
				firstBytes = append(firstBytes, h.letter)
			}
		}
		for _, firstByte := range firstBytes {
			for _, site := range s.byFirstByte[firstByte] {
				if !startsWithImitation(suffix, site.name) {
					continue
				}
				if len(site.name) >= minSubdomainNameBytes || len(suffix) == len(urlscan.GetRegisteredDomain(host)) {
					return site.domain
				}
			}
		}
	}
	return ""
}

// startsWithImitation reports whether s starts with name, written with at least one homoglyph
// and not followed by a letter or digit.
func startsWithImitation(s, name string) bool {
	hasHomoglyph := false
	for _, letter := range []byte(name) {
		if s != "" && s[0] == letter {
			s = s[1:]
			continue
		}
		i := slices.IndexFunc(homoglyphs, func(h homoglyph) bool {
			return h.letter == letter && strings.HasPrefix(s, h.text)
		})
		if i < 0 {
			return false
		}
		s, hasHomoglyph = s[len(homoglyphs[i].text):], true
	}
	return hasHomoglyph && !urlscan.Alnum.MatchesAt(s, 0)
}
