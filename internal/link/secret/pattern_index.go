package secret

import (
	"slices"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// minLiteralBytes is the length of the shortest literal that can be indexed.
const minLiteralBytes = 3

// A patternIndex selects the patterns that may match a text, in one pass over the text.
type patternIndex struct {
	hasLiteral [literalHashCount / 32]uint32 // the bit set of the keys of byLiteral; faster than a map lookup
	byLiteral  map[uint][]patternLiteral
	byRuns     []*pattern
	isAnchored bool // at least one pattern is anchored
}

type patternLiteral struct {
	text    string
	pattern *pattern
}

const literalHashCount = 1 << (5 * minLiteralBytes)

// rollHash appends b to hash, a case-insensitive hash of the last minLiteralBytes bytes. The low five bits of an
// ASCII letter are the same in both cases.
func rollHash(hash uint, b byte) uint { return (hash<<5 | uint(b&31)) % literalHashCount }

// hashLiteral returns the hash of the first minLiteralBytes bytes of s.
func hashLiteral(s string) uint { return rollHash(rollHash(rollHash(0, s[0]), s[1]), s[2]) }

func newPatternIndex(patterns []pattern) *patternIndex {
	x := &patternIndex{byLiteral: map[uint][]patternLiteral{}}
	for i := range patterns {
		p := &patterns[i]
		for _, literal := range p.literals {
			key := hashLiteral(literal)
			x.hasLiteral[key/32] |= 1 << (key % 32)
			x.byLiteral[key] = append(x.byLiteral[key], patternLiteral{literal, p})
		}
		if p.literals == nil {
			x.byRuns = append(x.byRuns, p)
		}
		x.isAnchored = x.isAnchored || p.isAnchored
	}
	return x
}

// findKey returns the first offset in text, from start, at which the hash is a key of x.byLiteral, or len(text).
func (x *patternIndex) findKey(text string, start int) int {
	var key uint
	for i := start; i < len(text); i++ {
		key = rollHash(key, text[i])
		if x.hasLiteral[key/32]&(1<<(key%32)) != 0 && i+1-start >= minLiteralBytes {
			return i + 1 - minLiteralBytes
		}
	}
	return len(text)
}

// findCandidates returns the patterns whose prefilter accepts text.
func (x *patternIndex) findCandidates(text string) (patterns []*pattern) {
	for offset := x.findKey(text, 0); offset < len(text); offset = x.findKey(text, offset+1) {
		for _, literal := range x.byLiteral[hashLiteral(text[offset:])] {
			if urlscan.HasPrefixFold(text[offset:], literal.text) && !slices.Contains(patterns, literal.pattern) {
				patterns = append(patterns, literal.pattern)
			}
		}
	}
	for _, pattern := range x.byRuns {
		if containsAllRuns(text, pattern.runs) {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

// searchPatterns finds the matches of index in n. A value that occurs verbatim in its parent was searched
// with the parent, so each text is scanned once, and a match may span several URL components.
func (s *search) searchPatterns(n *syntax.Node, index *patternIndex) {
	isNewText := n.IsTopLevel() || n.Kind == syntax.Destination || n.Value != n.Raw()
	if !isNewText && !index.isAnchored || n.Format() == parser.Lines {
		return
	}
	for _, pattern := range index.findCandidates(n.Value) {
		if isNewText || pattern.isAnchored {
			for _, span := range pattern.find(n.Value) {
				s.addSpanToInnermostNode(n, span[0], span[1])
			}
		}
	}
}

// addSpanToInnermostNode adds n.Value[start:end] as a span of the deepest node that contains it.
func (s *search) addSpanToInnermostNode(n *syntax.Node, start, end int) {
	child := n.FindChildContaining(start, end)
	switch {
	case child == nil && n.IsRedirect(): // Only the destination is shared, and it is searched separately.
	case child == nil, isEncodedLayer(child):
		s.addSpan(n, start, end, "")
	case len(child.Value) == len(child.Raw()):
		s.addSpanToInnermostNode(child, start-child.Start(), end-child.Start())
	default: // The child's decoded value is searched separately.
	}
}
