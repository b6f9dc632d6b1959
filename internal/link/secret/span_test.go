package secret

import (
	"slices"
	"testing"

	"urlbot/internal/link/syntax"
)

func TestMergeUnsortedSpans(t *testing.T) {
	n, spans := &syntax.Node{}, Spans{}
	spans.Add(n, Secret, 10, 14)
	spans.Add(n, Opaque, 8, 12)
	spans.Add(n, Opaque, 2, 8)
	spans.Merge()
	merged := spans[n]
	expected := []Span{{Class: Opaque, Start: 2, End: 8}, {Class: Secret, Start: 8, End: 14, IsLocked: true}}
	if !slices.Equal(merged, expected) {
		t.Fatalf("merged spans = %v, expected %v", merged, expected)
	}
	for _, tc := range []struct {
		name       string
		start, end int
		expected   *Span
	}{
		{"adjacent before", 0, 2, nil},
		{"adjacent after", 14, 20, nil},
		{"at the boundary of two spans", 8, 9, &merged[1]},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if actual := FindOverlappingSpan(merged, tc.start, tc.end); actual != tc.expected {
				t.Errorf("FindOverlappingSpan(%d, %d) = %v, expected %v", tc.start, tc.end, actual, tc.expected)
			}
		})
	}
}
