// Package redirector extracts the destination from a redirect URL, without any network request.
// The redirectors are listed in ruleset/builtin/redirectors.yaml.
package redirector

import (
	"slices"
	"strings"

	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A Redirect is the result of [Resolve]. If it has a Service but none of Destination, ConflictingDestinations and
// IsOpaque, the URL is truncated or corrupted.
type Redirect struct {
	Service      string // the redirector's name; "" if the URL is not a redirect
	IsMailFilter bool

	Destination string // an http or https URL, decoded
	Start, End  int    // the byte range of the redirect URL that encodes Destination
	// ConflictingDestinations is set if the URL contains two different destinations. Only the service knows which one
	// it redirects to.
	ConflictingDestinations []string
	// IsOpaque is set if only the service can resolve the destination.
	IsOpaque bool
}

// A Decoder decodes the binary data in redirect URLs. The parser implements it, so that both accept the same base64
// variants and decompression counts toward the parser's budget.
type Decoder interface {
	DecodeBase64(encoded string) (data []byte, ok bool)
	// Decompress accepts zlib and gzip, whose checksums detect a truncated URL.
	Decompress(compressed []byte) (data string, ok bool)
	// IsText reports whether data is text rather than binary.
	IsText(data string) bool
}

// Resolve matches the link node against the redirectors in rules, and extracts its destination.
func Resolve(rules *ruleset.Set, link *syntax.Node, decoder Decoder) Redirect {
	entry := findEntry(rules, link.Link)
	if entry == nil {
		return Redirect{}
	}
	found := entry.extractDestination(redirectURL{link.Value, link.Link, decoder})
	url, otherURL := normalizeURL(found.url), normalizeURL(found.otherURL)
	redirect := Redirect{Service: entry.Name, IsMailFilter: entry.IsMailFilter}
	switch {
	case otherURL != "" && otherURL != url && (isWebURL(url) || isWebURL(otherURL)):
		redirect.ConflictingDestinations = []string{url, otherURL}
	case isWebURL(url):
		redirect.Destination, redirect.Start, redirect.End = url, found.start, found.end
	case entry.Fallback == ruleset.FallbackIgnore:
		return Redirect{}
	default:
		redirect.IsOpaque = entry.extract == nil || entry.Fallback == ruleset.FallbackOpaque
	}
	return redirect
}

// An entry is a [ruleset.Redirector] with its function names resolved.
type entry struct {
	ruleset.Redirector
	extract     extractor // nil if the URL never contains its destination
	decodeSteps []decodeStep
}

var getIndex = ruleset.Memoize(func(rules *ruleset.Set) urlscan.HostIndex[entry] {
	var entries []entry
	for _, rule := range rules.Redirectors().Entries {
		entries = append(entries, compileEntry(rule))
	}
	return urlscan.IndexByHost(entries, func(e *entry) []string { return e.Hosts })
})

// compileEntry panics if rule refers to an unknown function, which only a built-in entry can do.
func compileEntry(rule ruleset.Redirector) entry {
	compiled := entry{Redirector: rule, extract: compileExtractor(rule)}
	for _, step := range rule.Decode {
		compiled.decodeSteps = append(compiled.decodeSteps, compileDecodeStep(step))
	}
	return compiled
}

// findEntry returns the first entry in rules that matches the host and path of link, or nil.
func findEntry(rules *ruleset.Set, link *syntax.LinkParts) *entry {
	isHomePage := len(link.Path) <= 1 && link.Query == ""
	if isHomePage || !urlscan.IsSpecialScheme(link.Scheme) {
		return nil
	}
	for _, candidate := range getIndex(rules).Lookup(link.Hostname) {
		matchesPath := urlscan.MatchPath(candidate.Path, link.Path) && !HasDotDotSegment(link.Path)
		if matchesPath && !ImitatesGoogle(candidate.Hosts, link.Hostname) {
			return candidate
		}
	}
	return nil
}

// extractDestination locates the destination in link and applies the entry's decode steps to it.
func (e *entry) extractDestination(link redirectURL) destination {
	if e.extract == nil {
		return destination{}
	}
	found := e.extract(link)
	for _, decode := range e.decodeSteps {
		found.url = decode(link.decoder, found.url)
		if found.otherURL != "" {
			found.otherURL = decode(link.decoder, found.otherURL)
		}
	}
	return found
}

// HasDotDotSegment reports whether path has a ".." segment, literal or percent-encoded.
// Browsers normalize it (WHATWG URL §4.4), so the requested path differs from the matched one.
func HasDotDotSegment(path string) bool {
	if !strings.Contains(path, "..") && !strings.Contains(path, "%") { // Without an escape, both dots are literal.
		return false
	}
	for segment := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' || r == '\\' }) {
		if len(segment) <= len("%2e%2e") && urlscan.Decode(segment, nil) == ".." {
			return true
		}
	}
	return false
}

var getGoogleSuffixes = ruleset.Memoize(func(rules *ruleset.Set) []string {
	return rules.Redirectors().GoogleSuffixes
})

// ImitatesGoogle reports whether the first of hostPatterns is a "google.<tld>" pattern, and host, which matches one of
// hostPatterns, has a public suffix under which a third party may have registered "google".
func ImitatesGoogle(hostPatterns []string, host string) bool {
	if !strings.HasSuffix(hostPatterns[0], "google.<tld>") {
		return false
	}
	_, suffix, _ := strings.Cut(strings.TrimSuffix(host, "."), "google.")
	return !slices.Contains(getGoogleSuffixes(ruleset.Builtin), suffix)
}

// HasHTTPPrefix reports whether text starts with "http://" or "https://", in any case.
func HasHTTPPrefix(text string) bool {
	return urlscan.HasPrefixFold(text, "https://") || urlscan.HasPrefixFold(text, "http://")
}

// normalizeURL strips and encodes the whitespace in url as a browser does before requesting it.
func normalizeURL(url string) string {
	return strings.ReplaceAll(urlscan.StripTabsAndNewlines(strings.TrimSpace(url)), " ", "%20")
}

func isWebURL(text string) bool {
	parts := urlscan.Split(text)
	return urlscan.IsWebScheme(parts.Scheme) && parts.Host != ""
}
