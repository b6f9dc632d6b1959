package blockkit

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"urlbot/internal/command"
	"urlbot/internal/fakeslack"
	"urlbot/internal/i18n"
	"urlbot/internal/view"
)

// renderMessage renders viewBlocks as a standard-size message, and returns it as parsed by the fake Slack.
func renderMessage(t *testing.T, viewBlocks ...view.Block) []fakeslack.Node {
	t.Helper()
	response := &Response{Formatter: view.For("en", command.Slack), View: viewBlocks, HasShowAll: true}
	blocks, err := fakeslack.CheckMessage(marshalJSON(response.LayoutMessage().Standard().RenderBlocks()))
	if err != nil {
		t.Fatal(err)
	}
	return blocks
}

func extractText(blocks []fakeslack.Node) string {
	return (&fakeslack.Node{Elements: blocks}).PlainText()
}

func newTable(rowCount int) view.Block {
	table := view.Block{Kind: view.Table}
	for i := range rowCount {
		table.Rows = append(table.Rows, view.Row{Cells: []string{fmt.Sprint("p", i), "value"}})
	}
	return table
}

func TestOnlyEntireClickableLinesAreLinks(t *testing.T) {
	const linkA, linkB, linkWithSpace = "https://a.example/?a=1&b=2", "https://b.example/", "https://c.example/a b"
	longLink := linkB + strings.Repeat("x", maxLinkBytes)
	text := strings.Join([]string{linkA, "see " + linkA, "", linkB, linkB, linkWithSpace, longLink, linkA + "&c=3"},
		"\n")
	clickable := []string{linkB, linkA, linkWithSpace, longLink}
	blocks := renderMessage(t, view.Block{Kind: view.Output, Text: text, Clickable: clickable})
	if actual := fakeslack.CodeBlocks(blocks); !slices.Equal(actual, []string{text}) {
		t.Errorf("code blocks = %q, expected %q", actual, text)
	}
	expected := []string{linkA, linkB, linkB}
	if actual := fakeslack.ClickableURLs(blocks); !slices.Equal(actual, expected) {
		t.Errorf("links = %q, expected %q", actual, expected)
	}
}

func TestTruncatedLineIsNotLink(t *testing.T) {
	longLink := "https://a.example/" + strings.Repeat("x", 20_000)
	prefix := fakeslack.CodeBlocks(renderMessage(t, view.Block{Kind: view.Excerpt, Text: longLink}))[0]
	excerpt := view.Block{Kind: view.Excerpt, Text: longLink + "\n" + prefix, Clickable: []string{longLink, prefix}}
	if actual := fakeslack.ClickableURLs(renderMessage(t, excerpt)); actual != nil {
		t.Errorf("links = %.80q, expected none", actual)
	}
}

func TestExcerptHasPriorityOverTable(t *testing.T) {
	var lines []string
	for i := range 400 {
		lines = append(lines, fmt.Sprintf("https://a.example/%d?q=a&r=b", i))
	}
	for name, clickable := range map[string][]string{"plain text": nil, "clickable lines": lines} {
		t.Run(name, func(t *testing.T) {
			excerpt := view.Block{Kind: view.Excerpt, Text: strings.Join(lines, "\n"), Clickable: clickable}
			blocks := renderMessage(t, excerpt, newTable(5))
			rendered := strings.Split(fakeslack.CodeBlocks(blocks)[0], "\n")
			if len(rendered) < 100 || !slices.Equal(rendered, lines[:len(rendered)]) {
				t.Errorf("%d lines, ending in %q; expected at least 100 complete lines",
					len(rendered), rendered[len(rendered)-1])
			}
			expected := fmt.Sprintf("Show all to see %d more lines", len(lines)-len(rendered))
			if !strings.Contains(extractText(blocks), expected) {
				t.Errorf("the message does not contain %q", expected)
			}
		})
	}
}

func TestTimeRangeUsesDateElements(t *testing.T) {
	start := time.Unix(1767225600, 0)
	blocks := renderMessage(t, view.Block{
		Kind:  view.Summary,
		Lines: []i18n.Line{{{Text: "Logs"}}},
		Times: []time.Time{start, start.Add(time.Hour)},
	})
	const expected = "Logs\nYour time: 2026-01-01 00:00 UTC – 2026-01-01 01:00 UTC"
	endElement := blocks[0].Elements[0].Elements[4]
	if extractText(blocks) != expected || *endElement.Timestamp != 1767229200 {
		t.Errorf("blocks = %s, expected %q with date elements", marshalJSON(blocks), expected)
	}
}

func TestLargeMessageOnlyIfAllRowsFit(t *testing.T) {
	for rowCount, expectedLarge := range map[int]bool{20: false, 100: false, 300: true, 3000: false} {
		t.Run(fmt.Sprint(rowCount, " rows"), func(t *testing.T) {
			response := &Response{Formatter: view.For("en", command.Slack), View: view.View{newTable(rowCount)}}
			size := len(marshalJSON(response.LayoutMessage().RenderBlocks()))
			if isLarge := size > messageSurface.maxBytes; isLarge != expectedLarge {
				t.Errorf("size = %d bytes: isLarge = %t, expected %t", size, isLarge, expectedLarge)
			}
		})
	}
}

func TestLayoutReleasesOmittedContent(t *testing.T) {
	blocks := view.View{{Kind: view.Output, Text: strings.Repeat("x", 100_000)}, newTable(3000)}
	response := &Response{Formatter: view.For("en", command.Slack), View: blocks}
	layout := response.LayoutMessage()
	retained := layout.response.View
	rowCapacity := max(cap(retained[1].Rows), cap(layout.table.rows))
	if retained[0].Text != "" || rowCapacity > 2*maxTableRows {
		t.Errorf("the layout retains %d bytes of text and %d rows", len(retained[0].Text), rowCapacity)
	}
}
