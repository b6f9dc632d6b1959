package lint

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"urlbot/internal/link/syntax"
	"urlbot/internal/testcases"
)

// dumpAnalysis formats findings, and every node of a with its lazily computed properties.
func dumpAnalysis(a *Analysis, findings []Finding) string {
	var dump strings.Builder
	for _, f := range findings {
		fmt.Fprintln(&dump, f.Code, f.Reason, f.Offset, f.Name, f.Detail)
	}
	for _, n := range a.Nodes() {
		fmt.Fprintln(&dump, n.Kind, n.Format(), n.Name, n.Value)
		fmt.Fprintln(&dump, a.Annotator().Annotate(n), a.Annotator().Role(n), a.ContainsSecret(n))
	}
	return dump.String()
}

func TestChecksAreOrderIndependent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, tc := range append(testcases.LoadPrivate(t, "en"), testcases.LoadShared(t)...) {
		t.Run(tc.Name, func(t *testing.T) {
			text, _ := tc.Generate(0)
			a := analyze(text)
			findings := a.RunChecks(AllChecks...)
			expected := dumpAnalysis(a, findings)
			for range 3 {
				checks := slices.Clone(AllChecks)
				random.Shuffle(len(checks), func(i, j int) { checks[i], checks[j] = checks[j], checks[i] })
				a := analyze(text)
				if actual := dumpAnalysis(a, a.RunChecks(checks...)); actual != expected {
					t.Fatalf("result with shuffled checks:\n%s\nexpected:\n%s", actual, expected)
				}
			}
			findingCount := 0
			for _, check := range AllChecks {
				findingCount += len(analyze(text).RunChecks(check))
			}
			if findingCount != len(findings) {
				t.Errorf("separate runs returned %d findings in total, expected %d", findingCount, len(findings))
			}
		})
	}
}

func TestDisplayedParams(t *testing.T) {
	tests := []struct{ name, input, expected string }{
		{"ordinary user and segments", "https://ana:tulip@a.example/docs/7?q=1", "password q"},
		{"token as user", "https://Zk3lQm9xT1vR8sY2pWq7uA@a.example/", "user"},
		{"token as segment", "https://a.example/reset/Zk3lQm9xT1vR8sY2pWq7uA", "path"},
		{"ULID as segment", "https://a.example/orders/01HZX3K9QW8E7R6T5Y4M3N2B1V/a", "path"},
	}
	for _, tc := range tests {
		t.Run(tc.name, func(t *testing.T) {
			a := analyze(tc.input)
			var names []string
			for _, n := range a.DisplayedParams(a.Links()[0]) {
				names = append(names, n.Name)
			}
			if actual := strings.Join(names, " "); actual != tc.expected {
				t.Errorf("names = %q, expected %q", actual, tc.expected)
			}
		})
	}
}

func TestCheckLimitsWithoutOtherChecks(t *testing.T) {
	findings := analyze("/?" + strings.Repeat("a=1&", syntax.MaxParams)).RunChecks(CheckLimits)
	expectedOffset := len("/?") + len("a=1&")*(syntax.MaxParams-1)
	if len(findings) != 1 || findings[0].Code != syntax.TooManyParams || findings[0].Offset != expectedOffset {
		t.Errorf("findings = %+v, expected %s at offset %d", findings, syntax.TooManyParams, expectedOffset)
	}
}
