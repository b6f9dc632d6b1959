package secret

import (
	"iter"
	"slices"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// minRepeatBytes is the minimum length of a secret whose other occurrences are redacted. It prevents
// "password=1" from redacting every "1".
const minRepeatBytes = 8

// A Set contains secret values to search for in text. The zero value is an empty set.
type Set struct {
	members         map[string]bool
	lengthsByPrefix map[string][]int // keyed by the first minRepeatBytes bytes of a member
	firstBytes      urlscan.ByteSet
}

// Add adds each credential in secrets, with its percent-decoded form and with "+" and space interchanged.
func (s *Set) Add(secrets *Result) {
	for n, spans := range secrets.Spans {
		for _, span := range spans {
			secret := n.Value[span.Start:span.End]
			if urlscan.SchemeLen(secret) > 0 { // A scheme and a host are never redacted.
				secret = secret[urlscan.Split(secret).PathOffset:]
			}
			s.add(secret)
			s.add(urlscan.Decode(secret, nil))
			s.add(strings.ReplaceAll(secret, " ", "+"))
			s.add(strings.ReplaceAll(secret, "+", " "))
		}
	}
}

func (s *Set) add(secret string) {
	if len(secret) < minRepeatBytes || s.members[secret] {
		return
	}
	if s.members == nil {
		s.members, s.lengthsByPrefix = map[string]bool{}, map[string][]int{}
	}
	s.members[secret] = true
	s.firstBytes[secret[0]] = true
	start := secret[:minRepeatBytes]
	if !slices.Contains(s.lengthsByPrefix[start], len(secret)) {
		s.lengthsByPrefix[start] = append(s.lengthsByPrefix[start], len(secret))
	}
}

// FindAll yields the start and end offset of each member of s in text. Many members with a common prefix
// could make it slow, so once the lookups exceed a budget linear in len(text), it fails closed and yields
// the remainder of text.
func (s *Set) FindAll(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		budget := len(text) + 64
		for offset := 0; offset+minRepeatBytes <= len(text) && s.members != nil; offset++ {
			if !s.firstBytes[text[offset]] {
				continue
			}
			length, cost := s.findLongestPrefix(text[offset:])
			budget -= cost
			if budget < 0 {
				length = len(text) - offset
			}
			if length > 0 && !yield(offset, offset+length) {
				return
			}
			offset += max(length-1, 0)
		}
	}
}

// findLongestPrefix returns the length of the longest member that is a prefix of text, or 0, and the cost
// of the search in map lookups.
func (s *Set) findLongestPrefix(text string) (longest, cost int) {
	for _, length := range s.lengthsByPrefix[text[:minRepeatBytes]] {
		cost++
		if length > len(text) || length < longest {
			continue
		}
		cost += length / 256 // A long key takes longer to hash.
		if s.members[text[:length]] {
			longest = length
		}
	}
	return longest, cost
}

// addRepeatSpans adds a Repeat span for each occurrence of secrets in tree, except in a scheme or a host.
func addRepeatSpans(spans Spans, tree *syntax.Tree, secrets *Set) {
	if secrets.members == nil {
		return
	}
	for _, n := range tree.Nodes() {
		if n.Kind == syntax.Host || n.IsRedirect() || IsNestedJSON(n) || spans.GetCoveringClass(n) == Secret {
			continue
		}
		from := 0
		if n.Link != nil {
			from = n.Link.PathOffset
		}
		for start, end := range secrets.FindAll(n.Value[from:]) {
			addRepeatSpan(spans, n, from+start, from+end)
		}
	}
}

// addRepeatSpan adds n.Value[start:end], unless it is inside a child that is searched separately. Nested
// JSON collections are not, because a large document would be scanned once per nesting level.
func addRepeatSpan(spans Spans, n *syntax.Node, start, end int) {
	child := n.FindChildContaining(start, end)
	if child == nil {
		spans.Add(n, RepeatedSecret, start, end)
	} else if IsNestedJSON(child) {
		addRepeatSpan(spans, child, start-child.Start(), end-child.Start())
	}
}
