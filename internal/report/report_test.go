package report

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"urlbot/internal/link/edit"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/redact"
	"urlbot/internal/link/syntax"
)

// collectTypes adds typ, and every type that is reachable from it, to types.
func collectTypes(typ reflect.Type, types map[reflect.Type]bool) {
	if types[typ] {
		return
	}
	types[typ] = true
	if typ.Kind() == reflect.Struct {
		for field := range typ.Fields() {
			collectTypes(field.Type, types)
		}
	}
	if slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map}, typ.Kind()) {
		collectTypes(typ.Elem(), types)
	}
}

func TestReportHasNoSyntaxNodes(t *testing.T) {
	types := map[reflect.Type]bool{}
	collectTypes(reflect.TypeFor[Report](), types)
	if !types[reflect.TypeFor[Cell]()] {
		t.Fatal("collectTypes did not reach Cell")
	}
	if types[reflect.TypeFor[syntax.Node]()] {
		t.Error("a syntax.Node is reachable from Report")
	}
}

func TestBuildComputesOnlyRequestedParts(t *testing.T) {
	const text = "https://a.example/?gclid=1&ts=1700000000&filter=%7B%22a%22%3A1%7D"
	for _, tc := range []struct {
		name  string
		part  Parts
		isSet func(*Report) bool
	}{
		{"Cells", Cells, func(r *Report) bool { return r.Links[0].Params[1].Cell != nil }},
		{"Meanings", Explanations, func(r *Report) bool { return r.Links[0].Params[1].Explanation != nil }},
		{"CleanURLs", CleanURLs, func(r *Report) bool { return r.Links[0].CleanURL != "" }},
		{"Pairs", Pairs, func(r *Report) bool { return r.Links[0].Pairs != nil }},
		{"Offsets", Offsets, func(r *Report) bool { return r.Links[0].End != 0 }},
		{"Documents", Documents, func(r *Report) bool { return r.Documents != nil }},
	} {
		t.Run(tc.name, func(t *testing.T) {
			for parts, expected := range map[Parts]bool{Params: false, Params | tc.part: true} {
				r := Build(&Source{Parts: parts, Analysis: lint.Analyze(text, parser.Options{}, nil)})
				if actual := tc.isSet(r); actual != expected {
					t.Errorf("with parts %b: set is %t, expected %t", parts, actual, expected)
				}
			}
		})
	}
}

func TestBuildRedactsEveryString(t *testing.T) {
	const secret = "bluehorsebattery"
	const text = "https://a.example/?password=" + secret
	analysis := lint.Analyze(text, parser.Options{}, nil)
	r := Build(&Source{
		Parts:      ForSlack,
		Input:      text,
		Analysis:   analysis,
		Changes:    []edit.Change{{Kind: edit.Set, Name: secret, Old: secret, New: secret}},
		Labels:     []MisleadingLinkText{{Shown: secret, Actual: secret}},
		Redactions: NewRedactions(analysis.Redact(redact.Options{})),
		SingleLink: &SingleLink{Trackers: []string{secret}},
	})
	change := r.Changes[0]
	for name, actual := range map[string]string{
		"input":     r.Input,
		"URL":       r.Links[0].URL,
		"parameter": r.Links[0].Params[0].Value,
		"change":    change.Name + " " + change.Old + " " + change.New,
		"label":     r.Warnings[0].Name + " " + r.Warnings[0].Detail,
		"tracker":   r.Sharing.SingleLink.Trackers[0],
	} {
		t.Run(name, func(t *testing.T) {
			if strings.Contains(actual, secret) {
				t.Errorf("the secret is not redacted: %q", actual)
			}
		})
	}
	if !r.Sharing.ContainsSecret(secret) {
		t.Error("ContainsSecret does not detect the secret")
	}
}

func TestDefangText(t *testing.T) {
	for _, tc := range []struct{ name, input, expected string }{
		{"URL", "see https://www.a.example/x", "see hxxps://www[.]a[.]example/x"},
		{"uppercase", "HTTPS://A.EXAMPLE", "hxxpS://A[.]EXAMPLE"},
		{"scheme alone", "http: and https:", "hxxp: and hxxps:"},
		{"Unicode host", "münchen.de", "münchen[.]de"},
		{"not a host", "version 1.2", "version 1.2"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if actual := DefangText(tc.input); actual != tc.expected {
				t.Errorf("%q: got %q, expected %q", tc.input, actual, tc.expected)
			}
		})
	}
}
