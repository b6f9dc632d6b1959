package edit

import (
	"testing"

	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
)

func TestParamListNeverOmitsBase64Query(t *testing.T) {
	const link = "https://a.example/?eyJkaXNwbGF5IjoidGFibGUifQ"
	for input, expected := range map[string]string{
		link:                              "",
		"https://b.example/?next=" + link: "https://b.example/\nnext = " + link,
	} {
		if actual := FormatParamList(lint.Analyze(input, parser.Options{}, nil).Links()[0]); actual != expected {
			t.Errorf("FormatParamList(%q) = %q, expected %q", input, actual, expected)
		}
	}
}
