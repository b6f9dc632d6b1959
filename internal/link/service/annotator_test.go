package service

import (
	"slices"
	"testing"
	"time"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
)

func parseLink(url string) (*Annotator, *syntax.Node) {
	tree := parser.Parse(url, parser.Options{})
	return NewAnnotator(tree, nil), tree.Links()[0]
}

func TestDescribe(t *testing.T) {
	tests := []struct {
		name, input      string
		expectedService  string
		expectedCategory Category
		expectedSubjects []string
	}{
		{"matched by host", "https://zoom.us/j/123456", "Zoom", Meeting, []string{"123456"}},
		{"matched by parameter", "https://a.example/d/abc/latency?orgId=1", "Grafana", Dashboard, []string{"latency"}},
		{"route", "https://www.google.com/maps/dir/A+B/C/@1,2", "Google Maps", Directions, []string{"A B", "C"}},
		{"origin last", "https://maps.apple.com/?daddr=B&saddr=A", "Apple Maps", Directions, []string{"B"}},
	}
	for _, tc := range tests {
		t.Run(tc.name, func(t *testing.T) {
			annotator, link := parseLink(tc.input)
			if !annotator.IsIdentified(link) {
				t.Fatalf("%q is not identified", tc.input)
			}
			d := annotator.Describe(link)
			if d.Service != tc.expectedService || d.Category != tc.expectedCategory {
				t.Errorf("got %q, %d; expected %q, %d", d.Service, d.Category, tc.expectedService, tc.expectedCategory)
			}
			if actual := d.Texts[RoleSubject]; !slices.Equal(actual, tc.expectedSubjects) {
				t.Errorf("subjects = %q, expected %q", actual, tc.expectedSubjects)
			}
		})
	}
}

func TestAnnotateTimes(t *testing.T) {
	timestamp := time.Unix(1798790400, 0).UTC()
	tests := []struct {
		name, query string
		expected    Annotation
	}{
		{"seconds", "due_date=1798790400", Annotation{Kind: Date, Time: timestamp}},
		{"milliseconds", "createdAt=1798790400123", Annotation{Kind: Date, Time: timestamp}},
		{"name is not time-related", "candidate=1798790400", Annotation{}},
		{"duration", "expires=1209600000", Annotation{}},
		{"signed URL", "Expires=1798790400&Signature=x", Annotation{Kind: Expiry, Time: timestamp}},
	}
	for _, tc := range tests {
		t.Run(tc.name, func(t *testing.T) {
			annotator, link := parseLink("https://a.example/?" + tc.query)
			if actual := annotator.Annotate(link.Params()[0]); actual != tc.expected {
				t.Errorf("Annotate = %+v, expected %+v", actual, tc.expected)
			}
		})
	}
}
