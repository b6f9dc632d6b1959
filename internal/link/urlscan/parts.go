package urlscan

import (
	"slices"
	"strings"
)

// Parts contains the undecoded components of a link. The host boundaries follow WHATWG URL §4.4.
type Parts struct {
	Scheme string // in lower case

	User, Password, Host, Port string
	Path, Query, Fragment      string

	// Byte offsets of the components in the link.
	UserOffset, PasswordOffset, HostOffset  int
	PathOffset, QueryOffset, FragmentOffset int
}

var (
	schemeChars                 = Alnum.With("+-.") // RFC 3986 §3.1
	slashes                     = NewByteSet(`/\`)
	specialAuthorityTerminators = NewByteSet(`/\?#`) // see [IsSpecialScheme]
	authorityTerminators        = NewByteSet("/?#;")
)

// IsWebScheme reports whether scheme is http or https, ignoring case.
func IsWebScheme(scheme string) bool {
	return strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http")
}

// IsSpecialScheme reports whether browsers treat "\" as "/" in URLs with this scheme (WHATWG URL §4.2). The empty
// scheme counts, because browsers default to http.
func IsSpecialScheme(scheme string) bool {
	switch scheme {
	case "", "https", "http", "ws", "wss", "ftp":
		return true
	}
	return IsWebScheme(scheme)
}

// hostlessSchemes lists the common schemes that do not require "//".
var hostlessSchemes = []string{"mailto", "sms", "tel", "magnet", "intent", "bitcoin", "geo", "matrix"}

const maxTabbedSchemeBytes = 16

// SchemeLen returns the length of the "scheme:" at the start of s, or 0.
func SchemeLen(s string) int {
	if len(s) > len("https://") && strings.HasPrefix(s, "https://") { // Fast path: the most common scheme.
		return len("https:")
	}
	if length := jdbcSchemeLen(s); length > 0 {
		return length
	}
	n := schemeChars.PrefixLen(s)
	prefix := s[:min(len(s), maxTabbedSchemeBytes)]
	if n > 0 && n < len(prefix) && prefix[n] == '\t' { // Browsers ignore tabs even in the scheme.
		n = IndexOrEnd(prefix, ':')
		if !IsWebScheme(StripTabsAndNewlines(prefix[:n])) {
			return 0
		}
	}
	if n == 0 || n+1 >= len(s) || s[n] != ':' || !Letters[s[0]] || Whitespace[s[n+1]] {
		return 0
	}
	scheme, afterScheme := StripTabsAndNewlines(s[:n]), s[n+1:]
	hasAuthority := strings.HasPrefix(afterScheme, "//") || strings.HasPrefix(afterScheme, `\/\/`)
	if hasAuthority || IsWebScheme(scheme) || slices.Contains(hostlessSchemes, strings.ToLower(scheme)) {
		return n + 1
	}
	return 0
}

var tabAndNewlineRemover = strings.NewReplacer("\t", "", "\r", "", "\n", "")

// StripTabsAndNewlines removes every tab, CR and LF from s, as browsers do before parsing a URL.
func StripTabsAndNewlines(s string) string {
	if !strings.Contains(s, "\t") && !strings.Contains(s, "\r") && !strings.Contains(s, "\n") {
		return s // Three vectorized searches are faster than the replacer's byte loop.
	}
	return tabAndNewlineRemover.Replace(s)
}

// Split returns the components of a URL, a path with a query, or a bare query.
func Split(link string) Parts {
	var p Parts
	schemeLen := SchemeLen(link)
	if schemeLen > 0 {
		p.Scheme = strings.ToLower(link[:schemeLen-1])
	}
	p.UserOffset, p.PasswordOffset, p.HostOffset, p.PathOffset = schemeLen, schemeLen, schemeLen, schemeLen
	switch {
	case schemeLen == 0 && isDSN(link):
		p.splitDSN(link)
	case schemeLen == 0 && hostPlaceholderLen(link) > 0:
		p.PathOffset = hostPlaceholderLen(link)
	case schemeLen > 0 && IsSpecialScheme(p.Scheme),
		schemeLen == 0 && (HasHost(link) || isStandaloneLink(link) && !strings.Contains(link, "=")):
		p.splitAuthority(link, schemeLen+slashes.PrefixLen(link[schemeLen:]))
	case schemeLen > 0 && strings.HasPrefix(link[schemeLen:], "//"):
		p.splitAuthority(link, schemeLen+len("//"))
	case strings.HasPrefix(p.Scheme, "jdbc:oracle"):
		p.splitOracle(link, schemeLen)
	}
	if p.HasProperties(link) {
		p.Path, p.QueryOffset, p.FragmentOffset = link[p.PathOffset:], len(link), len(link)
		return p
	}

	end := p.PathOffset + findFragmentDelimiter(link[p.PathOffset:])
	p.FragmentOffset = min(end+1, len(link))
	p.Fragment = link[p.FragmentOffset:]
	pathAndQuery := link[p.PathOffset:end]
	if p.PathOffset == 0 && isBareQuery(pathAndQuery) {
		p.Query = pathAndQuery
		return p
	}
	p.Path, p.Query, _ = strings.Cut(pathAndQuery, "?")
	p.QueryOffset = end - len(p.Query)
	return p
}

// findFragmentDelimiter returns the offset of the "#" that starts the fragment in s, or len(s). It skips
// the "#" in a separator encoded as "&#38;".
func findFragmentDelimiter(s string) int {
	offset := IndexOrEnd(s, '#')
	for offset > 0 && offset < len(s) && SeparatorLen(s[offset-1:]) > 1 {
		offset += SeparatorLen(s[offset-1:]) - 1
		offset += IndexOrEnd(s[offset:], '#')
	}
	return offset
}

func isBareQuery(s string) bool {
	delimiterIndex := pathTerminators.Index(s)
	return delimiterIndex < len(s) && s[delimiterIndex] != '?' && s[0] != '/'
}

// splitAuthority parses "user:password@host:port" in link[start:].
func (p *Parts) splitAuthority(link string, start int) {
	atSign := findUserinfoEnd(p.Scheme, link[start:])
	p.setUserinfo(link, start, start+max(atSign, 0), ":")
	p.setHost(link, start+atSign+1, getAuthorityTerminators(p.Scheme))
}

func getAuthorityTerminators(scheme string) *ByteSet {
	if IsSpecialScheme(scheme) {
		return &specialAuthorityTerminators
	}
	return &authorityTerminators
}

func (p *Parts) setUserinfo(link string, start, end int, separator string) {
	p.User, p.Password, _ = strings.Cut(link[start:end], separator)
	p.UserOffset, p.PasswordOffset = start, end-len(p.Password)
}

func (p *Parts) setHost(link string, start int, terminators *ByteSet) {
	p.HostOffset, p.PathOffset = start, start+terminators.Index(link[start:])
	p.Host, p.Port = splitPort(link[start:p.PathOffset])
}

func splitPort(s string) (host, port string) {
	if i := strings.LastIndexByte(s, ':'); i > strings.LastIndexByte(s, ']') {
		return s[:i], s[i+1:]
	}
	return s, ""
}

// PlusIsSpace reports whether the query is form data. "+" is literal in mailto:, sms: and tel: URLs (RFC
// 6068 §5), and authenticator apps treat it as literal in otpauth: URLs.
func (p *Parts) PlusIsSpace() bool {
	return p.Scheme != "mailto" && p.Scheme != "sms" && p.Scheme != "tel" && p.Scheme != "otpauth"
}

// SplitFragment splits a fragment such as "route?a=1" into its route and query. Either may be empty.
func SplitFragment(fragment string) (route, query string) {
	delimiterIndex := pathTerminators.Index(fragment)
	switch {
	case strings.HasPrefix(fragment[delimiterIndex:], "?"):
		return fragment[:delimiterIndex], fragment[delimiterIndex+1:]
	case StartsWithPair(fragment) || IndexNextPair(fragment, "&") >= 0:
		return "", fragment
	}
	return fragment, ""
}
