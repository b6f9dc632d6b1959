package ruleset

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/publicsuffix"

	"urlbot/codec"
	"urlbot/internal/link/urlscan"
)

// readName returns the name of a parameter, field or header.
func (d *userDecoder) readName(f field) string {
	name := d.readString(f)
	if !isValidName(name) {
		d.recordError(BadName, f)
	}
	return name
}

func isValidName(name string) bool {
	return urlscan.NormalizeName(name) != "" && !strings.ContainsAny(name, "=&*,")
}

func (d *userDecoder) readNames(list field) (names []string) {
	for _, item := range d.readList(list) {
		names = append(names, d.readName(item))
	}
	return names
}

// readTrackerName returns a parameter name, or a wildcard such as "acme_*".
func (d *userDecoder) readTrackerName(f field) string {
	name := d.readString(f)
	if !isValidName(strings.TrimSuffix(name, "_*")) || strings.ContainsFunc(name, unicode.IsSpace) {
		d.recordError(BadName, f)
	}
	return name
}

func (d *userDecoder) readPattern(f field) *regexp.Regexp {
	text := d.readString(f)
	if len(text) > MaxPatternSize {
		d.recordLimitError(LongPattern, f, MaxPatternSize)
		return nil
	}
	parsed, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		d.recordError(BadPattern, f)
		return nil
	}
	if canMatchEmpty(parsed) {
		d.recordError(EmptyPattern, f)
	}
	return regexp.MustCompile(text) // It cannot panic, because syntax.Parse succeeded.
}

// canMatchEmpty reports whether re can match zero characters. Running it on "" would miss `\b\w*`, which has an
// empty match only at a word boundary.
func canMatchEmpty(re *syntax.Regexp) bool {
	requiresInput := func(part *syntax.Regexp) bool { return !canMatchEmpty(part) }
	switch re.Op {
	case syntax.OpLiteral, syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL, syntax.OpNoMatch:
		return false
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return !slices.ContainsFunc(re.Sub, requiresInput)
	case syntax.OpAlternate:
		return slices.ContainsFunc(re.Sub, canMatchEmpty)
	case syntax.OpRepeat:
		return re.Min == 0 || canMatchEmpty(re.Sub[0])
	}
	return true // "x*", "x?", and assertions such as "^"
}

var hostChars = urlscan.PlainHostChars.With("_")

// readHost returns a host, or "*." and a domain, as a pattern for [urlscan.MatchHost]. It rejects a public suffix.
func (d *userDecoder) readHost(f field) string {
	input := strings.TrimSuffix(d.readString(f), ".")
	domain, hasWildcard := strings.CutPrefix(input, "*.")
	domain, _ = urlscan.NormalizeHost(domain)
	// Every subdomain of some domains is itself a public suffix, so substitute a label for the wildcard.
	sampleHost := domain
	if hasWildcard {
		sampleHost = "x." + domain
	}
	suffix, _ := publicsuffix.PublicSuffix(sampleHost)
	switch {
	case input == "*":
		d.recordError(PublicHost, f)
	case !hostChars.MatchesAll(domain) || slices.Contains(strings.Split(domain, "."), ""):
		d.recordError(BadHost, f)
	case len(suffix) >= len(domain) && !urlscan.Digits.MatchesAll(strings.ReplaceAll(domain, ".", "")):
		d.recordError(PublicHost, f)
	case hasWildcard:
		return "*." + domain
	}
	if bareDomain, ok := strings.CutPrefix(domain, "www."); ok && bareDomain != suffix {
		return bareDomain // A pattern also matches its "www." subdomain.
	}
	return domain
}

// readPath returns an optional path prefix as a pattern for [urlscan.MatchPath].
func (d *userDecoder) readPath(f field) string {
	if f.isEmpty() {
		return ""
	}
	path := d.readString(f)
	if !strings.HasPrefix(path, "/") || strings.ContainsAny(path, "*?#") {
		d.recordError(BadPath, f)
	}
	path = codec.Encode(path, codec.FullURL|codec.KeepEscapes) // Paths are matched undecoded.
	switch {
	case path == "/":
		return ""
	case strings.HasSuffix(path, "/"):
		return path + "*"
	}
	return path
}
