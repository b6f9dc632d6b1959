package edit

import "testing"

func TestErrorMessage(t *testing.T) {
	for _, tc := range []struct {
		name     string
		err      Error
		expected string
	}{
		{
			"ambiguous name", Error{Kind: Ambiguous, Name: "k", Paths: []string{"a/k", "b/k"}},
			`parameter name "k" is ambiguous: matches a/k, b/k`,
		},
		{
			"line break in a path", Error{Kind: Ambiguous, Name: "k", Paths: []string{"a\n/k", "b/k"}},
			`parameter name "k" is ambiguous: matches a\n/k, b/k`,
		},
		{
			"read-only parameter", Error{Kind: ReadOnly, Name: "t/sub"},
			`parameter "t/sub" is read-only: it is inside a signed or compressed value`,
		},
		{
			"no name", Error{Kind: NotWritable},
			"the edited range is not writable: the enclosing format cannot represent the edit",
		},
		{"line number", Error{Kind: MalformedPair, Line: 3}, "line 3 is not a name=value pair"},
		{"delimiter", Error{Kind: AmbiguousFieldDelimiter, Name: ";"}, `ambiguous URL end: ";" may be a field delimiter`},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if actual := tc.err.Error(); actual != tc.expected {
				t.Errorf("message is %q, expected %q", actual, tc.expected)
			}
		})
	}
}
