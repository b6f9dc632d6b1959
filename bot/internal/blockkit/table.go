package blockkit

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/slack-go/slack"

	"urlbot/internal/i18n"
	"urlbot/internal/view"
)

// diffSeparator separates the old and new values in a list row of a diff.
const diffSeparator = "  →  "

// renderRows renders block.Lines, a notice if rows are omitted, and the rows that fit in table.
func (r *Response) renderRows(block view.Block, table tableLayout) []slack.Block {
	omittedCount := block.OmittedRows + len(block.Rows) - max(table.rowCount, 1)
	if omittedCount > 0 {
		block.Lines = append(slices.Clip(block.Lines), r.formatOmittedRows(omittedCount))
	}
	var blocks []slack.Block
	if block.Lines != nil {
		blocks = append(blocks, newRichText(renderLines(block)))
	}
	switch {
	case table.rowCount <= 1:
		return blocks
	case table.isList:
		return append(blocks, r.renderList(table))
	}
	return append(blocks, r.renderTable(table))
}

func (r *Response) formatOmittedRows(rowCount int) i18n.Line {
	switch {
	case r.HasShowAll:
		return r.FormatCount("truncation.values_in_modal", rowCount)
	case r.SharerID != "":
		return r.FormatCount("truncation.values_omitted", rowCount)
	}
	return r.FormatCount("truncation.rows_omitted", rowCount)
}

// formatCell returns the text of a cell, truncated to maxBytes plus a suffix that counts the omitted runes.
func (r *Response) formatCell(row view.Row, column, maxBytes int) string {
	text := getCell(row, column)
	prefix, omittedBytes := truncateLongText(text, maxBytes)
	if omittedBytes == 0 {
		return text
	}
	return prefix + r.Text("truncation.suffix", r.FormatNumber(utf8.RuneCountInString(text[len(prefix):])))
}

// formatAnnotation returns annotation, preceded by a separator unless value is empty.
func formatAnnotation(value, annotation string) string {
	if value == "" {
		return annotation
	}
	return view.AnnotationSeparator + annotation
}

func (r *Response) renderTable(table tableLayout) slack.Block {
	block := &tableBlock{Type: slack.MBTTable, Rows: make([][]textBlock, table.rowCount)}
	columnCount := len(table.rows[0].Cells)
	// All rows share these two arrays. A row has at most one element for each cell, and one for its annotation.
	cells := make([]textBlock, 0, table.rowCount*columnCount)
	elements := make(textElements, 0, table.rowCount*(columnCount+1))
	for i, row := range table.rows[:table.rowCount] {
		for column := range columnCount {
			cellStart := len(elements)
			elements = r.appendCell(elements, row, column, table.maxCellBytes)
			cells = append(cells, newTextBlock(elements[cellStart:]))
		}
		block.Rows[i] = cells[i*columnCount:]
	}
	for range columnCount {
		setting := slack.ColumnSetting{Align: slack.ColumnAlignmentLeft, IsWrapped: true}
		block.ColumnSettings = append(block.ColumnSettings, setting)
	}
	return block
}

// appendCell appends one cell of row, truncated to maxBytes. The second column includes the row's annotation.
func (r *Response) appendCell(elements textElements, row view.Row, column, maxBytes int) textElements {
	text := r.formatCell(row, column, maxBytes)
	style := i18n.Plain
	if row.Heading {
		style = i18n.Bold
	}
	hasAnnotation := column == 1 && row.Annotation != ""
	if text != "" || !hasAnnotation {
		// Slack rejects the entire message if one cell is empty.
		elements = elements.appendText(cmp.Or(text, " "), style)
	}
	if hasAnnotation {
		elements = elements.appendText(formatAnnotation(text, row.Annotation), i18n.Muted)
	}
	return elements
}

// renderList renders each row except the header as one line of rich text, with its name in bold.
func (r *Response) renderList(table tableLayout) slack.Block {
	elements := make(textElements, 0, 3*table.rowCount)
	for i, row := range table.rows[1:table.rowCount] {
		name := cmp.Or(r.formatCell(row, 0, table.maxCellBytes), " ")
		if i > 0 {
			name = "\n" + name
		}
		elements = elements.appendText(name, i18n.Bold)
		values := r.joinValues(table, row)
		if values != "" || !row.Heading && table.kind != view.LinkTable {
			elements = elements.appendText(": "+values, i18n.Plain)
		}
		if row.Annotation != "" {
			elements = elements.appendText(formatAnnotation(values, row.Annotation), i18n.Muted)
		}
	}
	return new(newTextBlock(elements))
}

// joinValues joins all cells of row except the first, for a list. In a link table it omits empty
// cells, and prefixes the others with their column name.
func (r *Response) joinValues(table tableLayout, row view.Row) string {
	values := ""
	for column := 1; column < len(row.Cells); column++ {
		cell := r.formatCell(row, column, table.maxCellBytes)
		if table.kind == view.LinkTable {
			if cell == "" {
				continue
			}
			cell = table.rows[0].Cells[column] + "=" + cell
		}
		switch {
		case table.kind == view.DiffTable && column > 1:
			values += diffSeparator
		case values != "":
			values += view.AnnotationSeparator
		}
		values += cell
	}
	return values
}
