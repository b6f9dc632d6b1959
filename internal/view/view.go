// Package view converts a report into localized paragraphs, code blocks and tables. It decides the content and
// order of a response once for every surface: package blockkit renders a [View] for Slack, and package
// terminal as text.
package view

import (
	"slices"
	"strings"
	"time"

	"urlbot/internal/i18n"
	"urlbot/internal/textutil"
)

// A View is a sequence of blocks in display order. Its text is sanitized: invisible characters have been
// replaced by markers.
type View []Block

// A BlockKind determines how a [Block] is rendered.
type BlockKind uint8

// The kinds, each with the fields that it uses.
const (
	Paragraph BlockKind = iota // Lines
	Summary                    // Lines: what the link is
	Warnings                   // Lines: one per warning
	Output                     // Text as a code block under any Lines; omitted if it does not fit
	Excerpt                    // like Output, but truncated if it does not fit
	Extra                      // like Output, but the first to be omitted
	Note                       // Lines, de-emphasized; never contains user input
	Table                      // Rows, starting with the header
	DiffTable                  // like Table: a name, and its value in each of two links
	LinkTable                  // like Table: a link, and its value for each name in the header
)

// A Block is one element of a view.
type Block struct {
	Kind        BlockKind
	Lines       []i18n.Line
	Text        string
	Rows        []Row
	OmittedRows int // the number of rows that only the full response has

	Clickable []string    // the lines of Text to render as links
	Times     []time.Time // of a summary: one time or a range, also displayed in the user's time zone
}

// A Row is a table row. All rows of a table have the same number of cells.
type Row struct {
	Cells       []string
	Annotation  string // displayed after the second cell, de-emphasized
	Depth       int    // the nesting level
	Heading     bool   // the row is the header, or starts a section
	HasPriority bool   // the row, or one nested in it, is among the last to be omitted
}

// Name returns the first cell, indented by the row's depth.
func (r Row) Name() string {
	if r.Depth == 0 {
		return r.Cells[0]
	}
	return strings.Repeat("\u00A0\u00A0", r.Depth-1) + "↳ " + r.Cells[0] // Slack collapses ordinary spaces.
}

// AnnotationSeparator separates a value from its annotation.
const AnnotationSeparator = " · "

// Line returns a view that consists of line.
func Line(line i18n.Line) View { return View{newParagraph(line)} }

func newParagraph(lines ...i18n.Line) Block { return Block{Kind: Paragraph, Lines: lines} }

// FallbackText returns the text for a notification: the summary, or else the start of the first code block or line.
func (v View) FallbackText() string {
	const maxRunes = 200
	for _, block := range v {
		switch {
		case block.Kind == Summary:
			return textutil.Truncate(joinLines(block.Lines), 2*maxRunes)
		case block.Text != "":
			return textutil.Truncate(block.Text, maxRunes)
		}
	}
	if len(v) > 0 && v[0].Lines != nil {
		return textutil.Truncate(v[0].Lines[0].String(), maxRunes)
	}
	return ""
}

// PlainText returns all the text of v, without styles.
func (v View) PlainText() string {
	var text strings.Builder
	for _, block := range v {
		text.WriteString(joinLines(block.Lines) + "\n" + block.Text + "\n")
		for _, row := range block.Rows {
			text.WriteString(strings.Join(row.Cells, "\n") + "\n" + row.Annotation + "\n")
		}
	}
	return text.String()
}

// appendBlock appends block to v, unless it is empty.
func (v View) appendBlock(block Block) View {
	if len(block.Lines) == 0 && block.Text == "" && block.Rows == nil {
		return v
	}
	return append(v, block)
}

// appendLine appends a block that consists of line, unless line is empty.
func (v View) appendLine(kind BlockKind, line i18n.Line) View {
	if len(line) == 0 {
		return v
	}
	return append(v, Block{Kind: kind, Lines: []i18n.Line{line}})
}

// findCodeBlock returns the index of the block whose Text is text, or -1.
func (v View) findCodeBlock(text string) int {
	return slices.IndexFunc(v, func(block Block) bool { return block.Text == text })
}
