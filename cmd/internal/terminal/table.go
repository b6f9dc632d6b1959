package terminal

import (
	"slices"
	"strings"

	"urlbot/internal/view"
)

const (
	columnSeparator = "  "

	// minColumnLimit is the width limit of a table column in a pipe, and the initial limit on a narrower screen.
	minColumnLimit = 60
)

// writeTable writes rows aligned by display width. text/tabwriter cannot do that, because it counts
// a double-width CJK character as one column.
func (s Screen) writeTable(out *strings.Builder, rows []view.Row) {
	if rows == nil {
		return
	}
	rows = mergeAnnotations(rows)
	widths := s.computeColumnWidths(rows)
	for i, row := range rows {
		cells := make([][]string, len(widths))
		height, lineOffset := 0, 0
		for column, cell := range row.Cells {
			if column == 0 {
				cell = row.Name()
			}
			if cell == "" {
				continue
			}
			cells[column] = append(make([]string, lineOffset), wrapText(cell, min(s.Width, widths[column]))...)
			height = max(height, len(cells[column]))
			if s.Width == 0 && measureWidth(cell) > widths[column] {
				lineOffset++ // A pipe does not wrap a long cell, so the next cell starts one line lower.
			}
		}
		for n := range height {
			line := make([]string, len(cells))
			for column, lines := range cells {
				if n < len(lines) {
					line[column] = lines[n]
				}
				line[column] = padRight(line[column], widths[column])
			}
			text := strings.TrimRight(strings.Join(line, columnSeparator), " ")
			if row.Heading {
				text = s.applyStyle(bold, text)
			}
			out.WriteString(text + "\n")
		}
		if i == 0 && row.Heading {
			underlines := make([]string, len(widths))
			for column, w := range widths {
				underlines[column] = strings.Repeat("─", w)
			}
			out.WriteString(s.Dim(strings.Join(underlines, columnSeparator)) + "\n")
		}
	}
}

// mergeAnnotations returns a copy of rows in which each annotation is appended to the value cell.
func mergeAnnotations(rows []view.Row) []view.Row {
	rows = slices.Clone(rows)
	for i, row := range rows {
		if row.Annotation != "" {
			rows[i].Cells = slices.Clone(row.Cells)
			annotated := row.Cells[1] + view.AnnotationSeparator + row.Annotation
			rows[i].Cells[1] = strings.TrimPrefix(annotated, view.AnnotationSeparator)
		}
	}
	return rows
}

// computeColumnWidths returns the display width of each column. It shrinks the widest column until the
// total is at most s.Width.
func (s Screen) computeColumnWidths(rows []view.Row) []int {
	widths := make([]int, len(rows[0].Cells))
	limit := max(s.Width, minColumnLimit)
	for _, row := range rows {
		widths[0] = max(widths[0], min(measureWidth(row.Name()), limit))
		for column, cell := range row.Cells {
			widths[column] = max(widths[column], min(measureWidth(cell), limit))
		}
	}
	total := len(columnSeparator) * (len(widths) - 1)
	for _, w := range widths {
		total += w
	}
	for ; s.Width > 0 && total > s.Width; total-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	return widths
}
