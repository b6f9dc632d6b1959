package terminal

import (
	"strings"
	"testing"

	"urlbot/internal/i18n"
	"urlbot/internal/view"
)

func TestWideCharacterAlignmentAndWrapping(t *testing.T) {
	actual := Screen{Width: 24}.Render(view.View{
		{Kind: view.Output, Text: "東京\nabc"},
		{Kind: view.Table, Rows: []view.Row{
			{Cells: []string{"Name", "Value"}, Heading: true},
			{Cells: []string{"検索語", "東京都の天気と明日の予報"}},
			{Cells: []string{"é", "1"}, Depth: 1},
		}},
	})
	const expected = `┌──────┐
│ 東京 │
│ abc  │
└──────┘
Name    Value
──────  ────────────────
検索語  東京都の天気と明
        日の予報
↳ é     1
`
	if actual != expected {
		t.Errorf("output is:\n%s\nexpected:\n%s", actual, expected)
	}
}

func TestLongCodeBlockIsNotWrapped(t *testing.T) {
	long := strings.Repeat("x", 200)
	actual := Screen{Width: 40}.Render(view.View{{Kind: view.Output, Text: long}})
	if !strings.Contains(actual, "\n"+long+"\n") {
		t.Errorf("expected the text on one line:\n%s", actual)
	}
}

func TestCodeSpanStyle(t *testing.T) {
	v := view.Line(i18n.Line{{Text: "a", Style: i18n.Code}})
	for name, tc := range map[string]struct {
		screen   Screen
		expected string
	}{
		"without color": {Screen{}, "`a`\n"},
		"with color":    {Screen{Color: true}, "\x1b[36ma\x1b[0m\n"},
	} {
		t.Run(name, func(t *testing.T) {
			if actual := tc.screen.Render(v); actual != tc.expected {
				t.Errorf("output is %q, expected %q", actual, tc.expected)
			}
		})
	}
}
