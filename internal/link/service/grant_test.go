package service

import (
	"reflect"
	"slices"
	"testing"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
)

func TestRedactedPatternIsOmittedFromGrant(t *testing.T) {
	const baseURL = "https://cdn.example/v/a.ts?KeyName=k&Signature=s&URLPrefix="
	original := parser.Parse(baseURL+"aHR0cHM6Ly9jZG4uZXhhbXBsZS92Lw", parser.Options{})
	redacted := parser.Parse(baseURL+"REDACTED", parser.Options{})
	annotator := NewAnnotator(original, nil)
	if actual := annotator.Describe(original.Links()[0]).Grant.URLPattern; actual != "https://cdn.example/v/*" {
		t.Errorf("URLPattern is %q, expected the decoded prefix and a wildcard", actual)
	}
	clone := annotator.CloneForRedactedTree(redacted, slices.Values([]*syntax.Node{}))
	expected := Grant{Scopes: []GrantTerm{"wildcard"}}
	if actual := clone.Describe(redacted.Links()[0]).Grant; !reflect.DeepEqual(actual, expected) {
		t.Errorf("the redacted grant is %+v, expected %+v", actual, expected)
	}
}
