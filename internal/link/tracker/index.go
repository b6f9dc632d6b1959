package tracker

import (
	"strings"

	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/urlscan"
)

// A nameIndex maps a lower-case stem (see [getStem]) to the patterns with that stem, in the order of their entries.
type nameIndex = urlscan.MultiMap[namePattern]

// A namePattern is one element of [ruleset.Tracker.Names].
type namePattern struct {
	text     string
	isPrefix bool // the pattern ends in "*", which text omits
	tracker  *Tracker
}

func (p namePattern) matches(name string) bool {
	if p.isPrefix {
		return urlscan.HasPrefixFold(name, p.text) && !isMapCoordinate(name)
	}
	return len(name) == len(p.text) && strings.EqualFold(name, p.text)
}

func buildNameIndex(rules []ruleset.Tracker) *nameIndex {
	index := &nameIndex{}
	for _, rule := range rules {
		tracker := compileTracker(rule)
		for _, name := range rule.Names {
			text, isPrefix := strings.CutSuffix(name, "*")
			index.Add(getStem(text), namePattern{text, isPrefix, tracker})
		}
	}
	return index
}

const maxStemBytes = 32

var underscore = urlscan.NewByteSet("_")

// getStem returns name up to the underscore that follows its first word, truncated to maxStemBytes. All names that
// match a pattern such as "utm_*" share its stem, so one lookup finds both exact and prefix patterns.
func getStem(name string) string {
	wordStart := underscore.PrefixLen(name)
	wordEnd := wordStart + underscore.Index(name[wordStart:])
	return name[:min(wordEnd, maxStemBytes)]
}

// findCandidates returns the patterns that have the same stem as name, ignoring case.
// It runs for every parameter, so it converts the case in a stack buffer to avoid an allocation.
func (t *Table) findCandidates(name string) []namePattern {
	if name == "" {
		return nil
	}
	stem := getStem(name)
	var lowerStem [maxStemBytes]byte
	for i := range len(stem) {
		lowerStem[i] = stem[i]
		if 'A' <= stem[i] && stem[i] <= 'Z' {
			lowerStem[i] += 'a' - 'A'
		}
	}
	return t.getIndex().Get(string(lowerStem[:len(stem)]))
}
