package redact

import (
	"slices"
	"testing"

	"urlbot/internal/link/secret"
	"urlbot/internal/link/syntax"
)

func TestRemovalReplacesOnlyContainedSpans(t *testing.T) {
	n, spans := &syntax.Node{}, secret.Spans{}
	spans.Add(n, secret.Secret, 0, 4)
	spans.Add(n, secret.Secret, 8, 12)
	spans.Add(n, secret.Secret, 20, 24)
	applyRemovals(spans, []syntax.Edit{{Node: n, Start: 10, End: 16}, {Node: n, End: 4}})
	expected := []secret.Span{
		{Class: removed, End: 4, IsLocked: true},
		{Class: secret.Secret, Start: 8, End: 16, IsLocked: true},
		{Class: secret.Secret, Start: 20, End: 24, IsLocked: true},
	}
	if !slices.Equal(spans[n], expected) {
		t.Errorf("spans = %v, expected %v", spans[n], expected)
	}
}

func TestRemovedValuesAreNotCountedOrOffered(t *testing.T) {
	input := parseInput("/p?x=" + randomID + "&pwd=marmalade&a=marmalade&b=2")
	query := input.Tree.Links()[0].Child(syntax.Query)
	params := query.Children()
	options := Options{Removals: []syntax.Edit{{Node: query, End: params[2].PairStart()}}}
	c := MakeCopy(secret.Builtin, input, options)
	masked, _ := Mask(secret.Builtin, input, options)
	checkEqual(t, "copy", c.Root.Value, "/p?a=REDACTED&b=2")
	checkEqual(t, "masked text", masked, c.Root.Value)
	checkEqual(t, "RedactedCount", c.RedactedCount, 1)
	checkEqual(t, "TruncatedCount", c.TruncatedCount, 0)
	checkEqual(t, "Contains(removed parameter)", c.Contains(&params[0]), false)
	checkEqual(t, "Contains(remaining parameter)", c.Contains(&params[2]), true)
	if querySpans := c.Spans[c.findCopiedNode(query)]; c.Choices != nil || querySpans != nil {
		t.Errorf("choices = %v, query spans = %v, expected none", c.Choices, querySpans)
	}
}

func TestRemovedOpaqueNameIsNotCounted(t *testing.T) {
	input := parseInput("/p?" + randomID + "&a=1")
	query := input.Tree.Links()[0].Child(syntax.Query)
	options := Options{Removals: []syntax.Edit{{Node: query, End: len(randomID + "&")}}}
	masked, count := Mask(secret.Builtin, input, options)
	checkEqual(t, "masked text", masked, "/p?a=1")
	checkEqual(t, "replaced count", count, 0)
}
