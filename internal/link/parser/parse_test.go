package parser

import (
	"slices"
	"strings"
	"testing"

	"urlbot/codec"
	"urlbot/internal/link/syntax"
)

func getExceededLimits(t *syntax.Tree) (limits []codec.Code) {
	t.Nodes()
	for _, exceeded := range t.ExceededLimits {
		limits = append(limits, exceeded.Limit)
	}
	return limits
}

func countUnparsedBytes(t *syntax.Tree) (count int) {
	for _, n := range t.Nodes() {
		count += n.UnparsedLen()
	}
	return count
}

func TestExceededLimitLeavesInputUnparsed(t *testing.T) {
	tooDeep := strings.Repeat(`{"a":`, syntax.MaxDepth+1) + `"a value that is long"` +
		strings.Repeat("}", syntax.MaxDepth+1)
	longString := `"` + strings.Repeat("a b ", 100_000) + `"`
	for _, tc := range []struct {
		name, text string
		limit      codec.Code
	}{
		{"depth", tooDeep, syntax.TooDeep},
		{"scanned bytes", strings.Repeat(`{"a":`, 8) + longString + strings.Repeat("}", 8), syntax.TooLarge},
		{"parameters", "/?" + strings.Repeat("a=1&", syntax.MaxParams), syntax.TooManyParams},
		{"nodes", "https://a.example" + strings.Repeat("/a", syntax.MaxNodes), syntax.TooManyParams},
	} {
		t.Run(tc.name, func(t *testing.T) {
			parsed := Parse(tc.text, Options{})
			actual := getExceededLimits(parsed)
			if !slices.Equal(actual, []codec.Code{tc.limit}) || countUnparsedBytes(parsed) == 0 {
				t.Errorf("exceeded %v with %d unparsed bytes, expected %s",
					actual, countUnparsedBytes(parsed), tc.limit)
			}
			actual = getExceededLimits(Parse(tc.text, Options{ScaleLimits: true}))
			if (actual != nil) != (tc.limit == syntax.TooDeep) {
				t.Errorf("exceeded %v with ScaleLimits, expected only the depth limit to apply", actual)
			}
		})
	}
}

// No known input causes this, but a new format's find function could match a value that its parse function
// rejects.
func TestFormatMismatchLeavesValueUnparsed(t *testing.T) {
	const text = "not a token, but password=tulip"
	parsed := syntax.New(text, JWT, &parser{remainingBytes: len(text)}, nil)
	if parsed.Root.UnparsedLen() != len(text) || parsed.Root.Format() != Plain {
		t.Errorf("%d unparsed bytes, format %d", parsed.Root.UnparsedLen(), parsed.Root.Format())
	}
}

func TestURLComponentNames(t *testing.T) {
	var names []string
	for _, n := range Parse("postgres://app:tulip@db.example/x#/y", Options{}).Nodes() {
		if n.Name != "" {
			names = append(names, n.Name+"="+n.Value)
		}
	}
	if actual := strings.Join(names, " "); actual != "user=app password=tulip path=x fragment=y" {
		t.Error(actual)
	}
}

func TestLinesParseIndependently(t *testing.T) {
	lines := []string{"a=1; b=2", "", `{"a":`, `"/b?c=1"}`, "https://a.example/?a=3Db&c=3Dd=", "e"}
	listParams := func(t *syntax.Tree) (list []string) {
		for _, n := range t.Nodes() {
			if n.IsParam() {
				list = append(list, n.Component.String()+" "+n.Value)
			}
		}
		return list
	}
	var expected []string
	for _, line := range lines {
		expected = append(expected, listParams(Parse(line, Options{}))...)
	}
	actual := listParams(Parse(strings.Join(lines, "\n"), Options{Lines: true}))
	if !slices.Equal(actual, expected) || len(expected) < 4 {
		t.Errorf("parameters are %q, expected %q", actual, expected)
	}
}
