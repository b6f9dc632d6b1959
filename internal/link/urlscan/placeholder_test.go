package urlscan

import (
	"slices"
	"strings"
	"testing"
)

func TestPlaceholderSyntaxes(t *testing.T) {
	tests := []struct {
		input              string
		expectedLength     int
		expectedIsVariable bool
		expectedContains   bool
	}{
		{"{{pw}}", 6, true, true},
		{"${{ secrets.PW }}", 16, true, true},
		{"{% pw %}", 8, true, true},
		{"${pw}", 5, true, true},
		{"%{pw}", 5, true, true},
		{"<%= pw %>", 9, true, true},
		{"*|PW|*", 6, true, true},
		{"%%=pw=%%", 8, false, true},
		{"%%pw%%", 6, true, true},
		{"{pw}", 0, true, true},
		{"<pw>", 0, true, true},
		{"%EMAIL%", 7, true, false},
		{"$(PW)", 0, true, false},
		{"%s", 2, false, false},
		{"%AB%CD", 0, false, false},
		{"$pw", 0, false, false},
		{"{{pw", 4, false, false},
		{"*|hunter2|*", 11, false, true},
		{"*|PW|*x", 6, false, true},
		{"*|A|**|B|*", 5, false, true},
		{"${PW:-default}", 14, false, true},
		{"<%= 'pw' %>", 11, false, true},
		{"*|" + strings.Repeat("a", 33) + "|*", 37, false, true},
		{"*|*", 3, false, false},
	}
	for _, tc := range tests {
		t.Run(tc.input, func(t *testing.T) {
			if actual := PlaceholderLen(tc.input, 0); actual != tc.expectedLength {
				t.Errorf("PlaceholderLen = %d, expected %d", actual, tc.expectedLength)
			}
			if actual := IsVariablePlaceholder(tc.input); actual != tc.expectedIsVariable {
				t.Errorf("IsVariablePlaceholder = %t, expected %t", actual, tc.expectedIsVariable)
			}
			if actual := ContainsPlaceholder(tc.input); actual != tc.expectedContains {
				t.Errorf("ContainsPlaceholder = %t, expected %t", actual, tc.expectedContains)
			}
		})
	}
}

func TestDoubleBracePlaceholderLengths(t *testing.T) {
	tests := []struct {
		name, input                      string
		expectedExpression, expectedHost int
	}{
		{"host before a path", "{{base_url}}/a", 12, 12},
		{"host before a query", "{{url}}?a=1", 7, 7},
		{"no path or query", "{{url}} a", 7, 0},
		{"expression", "${{ a | b }}/c", 12, 0},
		{"line break", "{{ a\n}}", 0, 0},
		{"no closing delimiter", "{{a", 0, 0},
	}
	for _, tc := range tests {
		t.Run(tc.name, func(t *testing.T) {
			if actual := TemplateExpressionLen(tc.input); actual != tc.expectedExpression {
				t.Errorf("TemplateExpressionLen(%q) = %d, expected %d", tc.input, actual, tc.expectedExpression)
			}
			if actual := hostPlaceholderLen(tc.input); actual != tc.expectedHost {
				t.Errorf("hostPlaceholderLen(%q) = %d, expected %d", tc.input, actual, tc.expectedHost)
			}
		})
	}
}

func TestPlaceholderRanges(t *testing.T) {
	const url = "{{base}}/a{{ b }}?c=%%D%%&e=${f"
	var actual []string
	for start, end := range Placeholders(url, 1) {
		actual = append(actual, url[start:end])
	}
	if expected := []string{"{{ b }}", "%%D%%", "${f"}; !slices.Equal(actual, expected) {
		t.Errorf("placeholders = %q, expected %q", actual, expected)
	}
}
