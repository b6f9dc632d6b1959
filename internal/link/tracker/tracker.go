// Package tracker identifies tracking parameters: those that can be removed from a URL without changing the page.
// They are listed in ruleset/builtin/trackers.yaml.
package tracker

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A Kind is what a tracking parameter identifies.
type Kind = ruleset.TrackerKind

// The values of [Kind].
const (
	Campaign  = ruleset.Campaign
	ClickID   = ruleset.ClickID
	Recipient = ruleset.Recipient
)

// A Tracker is a [ruleset.Tracker] with its value test resolved.
type Tracker struct {
	ruleset.Tracker
	testValue func(value string) bool // nil accepts every value
}

// A Table is the index of the trackers in one rule set. It is safe for concurrent use.
type Table struct {
	// getIndex loads the rules on first use, so that input without parameters does not require them.
	getIndex func() *nameIndex
}

var getTable = ruleset.Memoize(func(rules *ruleset.Set) *Table {
	return &Table{sync.OnceValue(func() *nameIndex { return buildNameIndex(rules.Trackers()) })}
})

// ForRules returns the table of the trackers in rules. Nil means [ruleset.Builtin].
func ForRules(rules *ruleset.Set) *Table { return getTable(rules) }

// Builtin is the table of the built-in trackers.
var Builtin = ForRules(ruleset.Builtin)

// Lookup returns the first tracker that matches the name, value and enclosing URL of n, or nil.
func (t *Table) Lookup(n *syntax.Node) *Tracker {
	name := getLookupName(n)
	for _, pattern := range t.findCandidates(name) {
		if pattern.matches(name) && pattern.tracker.appliesTo(n) {
			return pattern.tracker
		}
	}
	return nil
}

// IsGlobalTracker reports whether name is a tracking parameter regardless of the host and the value.
func (t *Table) IsGlobalTracker(name string) bool {
	return slices.ContainsFunc(t.findCandidates(name), func(pattern namePattern) bool {
		return pattern.matches(name) && pattern.tracker.Hosts == nil && pattern.tracker.testValue == nil
	})
}

// HasKind reports whether n is a tracking parameter of the given kind.
func (t *Table) HasKind(kind Kind, n *syntax.Node) bool {
	tracker := t.Lookup(n)
	return tracker != nil && tracker.Kind == kind
}

// getLookupName returns the name of n in the form of [ruleset.Tracker.Names], or "" if n cannot be a tracker.
func getLookupName(n *syntax.Node) string {
	switch n.Kind {
	case syntax.Param, syntax.Field:
		return strings.TrimPrefix(n.Name, "amp;") // the remainder of an undecoded "&amp;"
	case syntax.Segment:
		return n.Value[:strings.IndexByte(n.Value, '=')+1]
	}
	return ""
}

// appliesTo reports whether n satisfies the tracker's conditions on the value, host and path.
func (t *Tracker) appliesTo(n *syntax.Node) bool {
	if t.testValue != nil && !t.testValue(n.Value) {
		return false
	}
	if t.Hosts == nil {
		return !t.isExempt(n.EnclosingLink())
	}
	// Site-specific names, such as "ref", apply only to the URL's own query and path.
	// In a JSON value or a fragment, they may have another meaning.
	link := n.Parent.Link
	if n.Parent.Kind == syntax.Query {
		link = n.Parent.Parent.Link
	}
	if link == nil || !urlscan.MatchHost(t.Hosts, link.Hostname) {
		return false
	}
	matchesPath := func(pattern string) bool { return urlscan.MatchPath(pattern, link.Path) }
	return t.Paths == nil || slices.ContainsFunc(t.Paths, matchesPath)
}

func (t *Tracker) isExempt(link *syntax.Node) bool {
	return t.ExceptHosts != nil && link != nil && urlscan.MatchHost(t.ExceptHosts, link.Link.Hostname)
}

// valueTestsByName has the values of the YAML key "test".
var valueTestsByName = map[string]func(value string) bool{
	"is_long_id":       isLongID,
	"is_not_timestamp": isNotTimestamp,
}

// compileTracker panics if rule refers to an unknown test, which only a built-in entry can do.
func compileTracker(rule ruleset.Tracker) *Tracker {
	testValue := valueTestsByName[rule.Test]
	if testValue == nil && rule.Test != "" {
		panic(fmt.Sprintf("tracker %q: unknown test %q", rule.Owner, rule.Test))
	}
	return &Tracker{rule, testValue}
}

// isLongID distinguishes an ID from a page number or a Boolean flag.
func isLongID(value string) bool { return len(value) >= 6 }

var timestampChars = urlscan.Digits.With("hms")

// isNotTimestamp distinguishes an ID from a playback position, such as "95" or "1m35s".
func isNotTimestamp(value string) bool { return !timestampChars.MatchesAll(value) }
