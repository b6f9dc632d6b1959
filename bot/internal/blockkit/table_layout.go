package blockkit

import (
	"slices"
	"sort"

	"urlbot/internal/textutil"
	"urlbot/internal/view"
)

const (
	maxTableRows  = 100    // Slack's limit
	maxTableChars = 10_000 // Slack's limit on the text of all cells
	maxListRows   = 4_000  // more than any surface can display
	minCellBytes  = 80     // cells are never truncated to less than this
)

// A tableLayout records how many rows, and how much of each cell, fit in a size budget.
type tableLayout struct {
	isList   bool // render one line per row instead of a table block
	kind     view.BlockKind
	rows     []view.Row
	maxBytes int // the budget for the JSON of the rows

	maxCellBytes int // longer cells are truncated
	rowCount     int // the number of rows that fit, including the header
	usedBytes    int // the size of those rows as JSON
}

// computeTableLayout lays out block.Rows in maxBytes of JSON. It first truncates long cells, then
// tries a list, which is much smaller, and finally omits rows, keeping those that have priority.
func computeTableLayout(block view.Block, supportsTables bool, maxBytes int) tableLayout {
	table := tableLayout{
		isList:   !supportsTables,
		kind:     block.Kind,
		rows:     block.Rows,
		maxBytes: maxBytes - tableBytes - columnBytes*len(block.Rows[0].Cells),
	}
	table.truncateToBudget()
	if table.rowCount == len(table.rows) {
		return table
	}
	if !table.isList {
		list := table
		list.isList = true
		list.truncateToBudget()
		if list.rowCount == len(list.rows) {
			return list
		}
	}
	if block.Kind == view.Table {
		table.rows = prioritizeRows(table.rows)
		table.truncateToBudget()
	}
	return table
}

// prioritizeRows moves each top-level row that has priority to the front, with its nested rows. It
// does not reorder a table with sections, because rows would end up under the wrong heading.
func prioritizeRows(rows []view.Row) []view.Row {
	if slices.ContainsFunc(rows[1:], func(row view.Row) bool { return row.Heading }) {
		return rows
	}
	var priorityRows, otherRows []view.Row
	hasPriority := true
	for _, row := range rows {
		if row.Depth == 0 {
			hasPriority = row.HasPriority
		}
		if hasPriority {
			priorityRows = append(priorityRows, row)
		} else if len(otherRows) < maxListRows {
			otherRows = append(otherRows, row)
		}
	}
	return append(priorityRows, otherRows...)
}

// truncateToBudget sets maxCellBytes to the largest value at which all rows fit, or to minCellBytes
// if there is none, and updates rowCount and usedBytes.
func (t *tableLayout) truncateToBudget() {
	t.maxCellBytes = max(t.maxBytes, minCellBytes)
	t.rowCount, t.usedBytes = t.countFittingRows(t.maxCellBytes)
	if t.rowCount == len(t.rows) {
		return
	}
	t.maxCellBytes = minCellBytes
	t.rowCount, t.usedBytes = t.countFittingRows(t.maxCellBytes)
	if t.rowCount < len(t.rows) {
		return
	}
	const stepBytes = 20
	firstOverflowStep := sort.Search(t.maxBytes/stepBytes, func(step int) bool {
		rowCount, _ := t.countFittingRows(minCellBytes + step*stepBytes)
		return rowCount < len(t.rows)
	})
	t.maxCellBytes += max(firstOverflowStep-1, 0) * stepBytes
	_, t.usedBytes = t.countFittingRows(t.maxCellBytes)
}

// countFittingRows returns how many leading rows fit if cells are truncated to maxCellBytes, and
// their size as JSON.
func (t *tableLayout) countFittingRows(maxCellBytes int) (rowCount, usedBytes int) {
	totalTextBytes := 0
	for i, row := range t.rows {
		textBytes, overheadBytes := t.measureRow(row, maxCellBytes)
		totalTextBytes += textBytes
		exceedsTableLimits := !t.isList && (i == maxTableRows || totalTextBytes > maxTableChars)
		if exceedsTableLimits || usedBytes+textBytes+overheadBytes > t.maxBytes {
			return i, usedBytes
		}
		usedBytes += textBytes + overheadBytes
	}
	return len(t.rows), usedBytes
}

// measureRow returns upper bounds on the size of the escaped text of row, and of the JSON and
// separators around it, if cells are truncated to maxCellBytes.
func (t *tableLayout) measureRow(row view.Row, maxCellBytes int) (textBytes, overheadBytes int) {
	if row.Annotation != "" {
		textBytes = len(view.AnnotationSeparator) + measureString(row.Annotation)
		overheadBytes = elementBytes + styleBytes
	}
	for column := range row.Cells {
		prefix, omittedBytes := truncateLongText(getCell(row, column), maxCellBytes)
		textBytes += measureString(prefix) + 1 // An empty cell is rendered as a space.
		if omittedBytes > 0 {
			textBytes += truncationSuffixBytes
		}
		switch {
		case !t.isList && row.Heading:
			overheadBytes += cellBytes + styleBytes
		case !t.isList:
			overheadBytes += cellBytes
		case column == 0:
			overheadBytes += 2*elementBytes + styleBytes + len(`: \n`)
		case t.kind == view.LinkTable:
			overheadBytes += len(view.AnnotationSeparator) + measureString(t.rows[0].Cells[column])
		default:
			overheadBytes += len(diffSeparator)
		}
	}
	return textBytes, overheadBytes
}

// getCell returns the text of a cell, indented by the row's depth if it is in the first column.
func getCell(row view.Row, column int) string {
	if column == 0 {
		return row.Name()
	}
	return row.Cells[column]
}

// truncateLongText is like [textutil.TruncateBytes], but returns text unchanged unless the prefix
// plus the truncation suffix is shorter than text.
func truncateLongText(text string, maxBytes int) (prefix string, omittedBytes int) {
	if len(text) <= maxBytes+truncationSuffixBytes {
		return text, 0
	}
	return textutil.TruncateBytes(text, maxBytes)
}
