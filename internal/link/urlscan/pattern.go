package urlscan

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/publicsuffix"
)

// MatchHost reports whether host matches any of patterns. In a pattern, "*" matches one or more characters,
// including dots; a final ".<tld>" matches ".com" or a country-code suffix; and a leading "." matches the
// domain and all its subdomains. A pattern without "*" also matches with a "www." prefix.
func MatchHost(patterns []string, host string) bool {
	host = strings.TrimSuffix(host, ".")
	return slices.ContainsFunc(patterns, func(pattern string) bool { return matchHostPattern(pattern, host) })
}

func matchHostPattern(pattern, host string) bool {
	pattern, hasTLDWildcard := strings.CutSuffix(pattern, "<tld>")
	if hasTLDWildcard {
		// The public suffix lookup is slow, so first check that host contains the literal part.
		name := pattern[strings.IndexByte(pattern, '*')+1:]
		if !strings.Contains(host, strings.Trim(name, ".")) {
			return false
		}
		suffix := getComOrCountrySuffix(host)
		if suffix == "" {
			return false
		}
		host = strings.TrimSuffix(host, suffix)
	}
	if pattern[0] == '.' {
		return host == pattern[1:] || strings.HasSuffix(host, pattern)
	}
	before, after, hasWildcard := strings.Cut(pattern, "*")
	if hasWildcard {
		return len(host) >= len(pattern) && strings.HasPrefix(host, before) && strings.HasSuffix(host, after)
	}
	return strings.TrimPrefix(host, "www.") == pattern
}

// getComOrCountrySuffix returns the public suffix of host if it is "com" or a country-code suffix such as
// "de" or "co.uk". Otherwise it returns "".
func getComOrCountrySuffix(host string) string {
	suffix, isICANN := publicsuffix.PublicSuffix(host)
	topLevel := suffix[strings.LastIndexByte(suffix, '.')+1:]
	if isICANN && (topLevel == "com" || len(topLevel) == 2) {
		return suffix
	}
	return ""
}

// MatchPath reports whether path starts with the segments of pattern, ignoring case. A leading "*" matches
// any number of segments, and any other "*" the remainder of a segment. The empty pattern matches every
// path.
func MatchPath(pattern, path string) bool {
	pattern, atAnySegment := strings.CutPrefix(pattern, "*")
	if !atAnySegment {
		return matchPathPrefix(pattern, path)
	}
	for i := range len(path) {
		if path[i] == '/' && matchPathPrefix(pattern, path[i:]) {
			return true
		}
	}
	return false
}

func matchPathPrefix(pattern, path string) bool {
	literal, remainingPattern, hasWildcard := strings.Cut(pattern, "*")
	if !HasPrefixFold(path, literal) {
		return false
	}
	suffix := path[len(literal):]
	if hasWildcard {
		return matchPathPrefix(remainingPattern, suffix[IndexOrEnd(suffix, '/'):])
	}
	return suffix == "" || suffix[0] == '/'
}

// A HostIndex finds the entries of a table whose host patterns match a host, without testing every entry.
// The index is built on first use.
type HostIndex[Entry any] struct {
	table   []Entry
	hosts   func(*Entry) []string
	byLabel func() *MultiMap[int] // indexes into table
}

// IndexByHost indexes table by the first label without a wildcard in each pattern that hosts returns. The
// first label is used because the hosts of one organization share their last labels.
func IndexByHost[Entry any](table []Entry, hosts func(*Entry) []string) HostIndex[Entry] {
	return HostIndex[Entry]{table, hosts, sync.OnceValue(func() *MultiMap[int] {
		index := &MultiMap[int]{}
		for i := range table {
			for _, pattern := range hosts(&table[i]) {
				index.Add(findFirstLiteralLabel(pattern), i)
			}
		}
		return index
	})}
}

func findFirstLiteralLabel(pattern string) string {
	labels := strings.Split(pattern, ".")
	i := slices.IndexFunc(labels, func(label string) bool { return label != "" && !strings.Contains(label, "*") })
	return labels[i]
}

var labelSeparator = NewByteSet(".")

// Lookup returns the entries that have a pattern matching host, in table order.
func (x HostIndex[Entry]) Lookup(host string) (entries []*Entry) {
	if len(host) > maxHostBytes {
		host = host[len(host)-maxHostBytes:] // No pattern is longer.
	}
	indexes := make([]int, 0, 16)
	byLabel := x.byLabel()
	for start := 0; start < len(host); {
		end := start + labelSeparator.Index(host[start:])
		indexes = append(indexes, byLabel.Get(host[start:end])...)
		start = end + len(".")
	}
	if len(indexes) == 0 {
		return nil
	}
	slices.Sort(indexes)
	for _, i := range slices.Compact(indexes) {
		if MatchHost(x.hosts(&x.table[i]), host) {
			entries = append(entries, &x.table[i])
		}
	}
	return entries
}
