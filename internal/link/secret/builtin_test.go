package secret

import (
	"regexp"
	"testing"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/tracker"
)

// Rules are compiled lazily, so an invalid one would otherwise panic only when an input needs it.
func TestBuiltinRulesAreValid(t *testing.T) {
	Builtin.getNameIndex()
	Builtin.getKeywordIndex()
	Builtin.getPatternIndex()
	for _, rule := range ruleset.Builtin.IDAllowlist() {
		if rule.ExceptionFunc != "" {
			resolveIdentifier(idExceptionsByName, rule.ExceptionFunc)
		}
	}
	for _, entry := range ruleset.Builtin.Tokens().Patterns {
		if regexp.MustCompile(entry.Regexp).NumSubexp() == 0 {
			t.Errorf("token pattern %s has no capture group", entry.Regexp)
		}
	}
}

func TestFindSensitiveSpansClassifiesNamesWithoutCache(t *testing.T) {
	tree := parser.Parse("/p?dob=1987", parser.Options{})
	spans := Builtin.FindSensitiveSpans(Input{Tree: tree, Secrets: &Result{}, Trackers: tracker.Builtin}, &Set{})
	if class, _ := spans.InspectSubtree(tree.Root); class != Personal {
		t.Errorf("class = %d, expected Personal", class)
	}
}
