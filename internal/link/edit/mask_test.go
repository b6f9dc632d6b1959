package edit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
)

func TestMaskAfterOtherOperations(t *testing.T) {
	const redirectURL = "https://www.google.com/url?password=sunflower&q=https%3A%2F%2Fa.example%2F%3Fnote%3Dsunflower"
	tooDeep := strings.Repeat(`{"a":`, syntax.MaxDepth+1) + `{"note":"sunflower"}` +
		strings.Repeat("}", syntax.MaxDepth+1)
	for _, tc := range []struct {
		name, text string
		job        Job
		expected   string
		changes    []ChangeKind
	}{
		{"no link", "login failed, password=sunflower", Job{}, "login failed, password=REDACTED", nil},
		{"inserted value", "/p?pw=1", Job{Set: []Pair{{"pw", "sunflower"}}}, "/p?pw=REDACTED", nil},
		{
			"copy of a removed secret", "/p?pw=sunflower&note=sunflower", Job{Remove: []string{"pw"}},
			"/p?note=REDACTED", nil,
		},
		{"copy of a redirect URL's secret", redirectURL, Job{}, "https://a.example/?note=REDACTED", nil},
		{"copy of a secret after unwrapping", redirectURL, Job{Clean: true}, "https://a.example/?note=REDACTED", nil},
		{
			"defanged link", "https://a.example/?pw=sunflower", Job{Defang: true},
			"hxxps://a[.]example/?pw=REDACTED", nil,
		},
		{
			"rejected link", "/p?pw=sunflower&sunflower=%2Fx%3Fk%3D1&b=%2Fy%3Fk%3D1", Job{Remove: []string{"k"}},
			"/p?pw=REDACTED&REDACTED=%2Fx%3Fk%3D1&b=%2Fy%3Fk%3D1", []ChangeKind{Rejected},
		},
		{
			"depth limit", tooDeep, Job{}, strings.Replace(tooDeep, `{"note":"sunflower"}`, `"REDACTED"`, 1),
			[]ChangeKind{RedactedUnparsed},
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			tc.job.Mask, tc.job.Options = true, parser.Options{ScaleLimits: true}
			result := NewEditor(tc.job).Edit(lint.Analyze(tc.text, tc.job.Options, nil))
			var kinds []ChangeKind
			for _, change := range result.Changes {
				kinds = append(kinds, change.Kind)
				if dump := fmt.Sprintf("%#v %#v", change, change.Err); strings.Contains(dump, "sunflower") {
					t.Errorf("%s: a change leaks the secret: %s", tc.name, dump)
				}
			}
			if result.Text != tc.expected || !slices.Equal(kinds, tc.changes) {
				t.Errorf("%s: got %s, with the changes %v", tc.name, result.Text, kinds)
			}
		})
	}
}
