package cli

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"urlbot/codec"
	"urlbot/internal/engine"
	"urlbot/internal/report"
	"urlbot/internal/textutil"
)

// maxColumns limits the columns of --csv. Every row has a cell per column, so without a limit the
// output size would be quadratic in the input size.
const maxColumns = 1_000

// A csvRow is a URL and its parameter values.
type csvRow struct {
	url   string
	cells []csvCell
}

type csvCell struct {
	column int
	value  string
}

// A csvTable buffers all rows, because the last link can add a column to the header.
type csvTable struct {
	headers     []string
	usedHeaders map[string]bool // after escapeFormula
	columns     map[csvColumn]int
	rows        []csvRow
}

// A csvColumn identifies one occurrence of a parameter name in a link, counted from 1.
type csvColumn struct {
	name       string
	occurrence int
}

func newCSVTable() *csvTable {
	return &csvTable{
		headers:     []string{"url"},
		usedHeaders: map[string]bool{"url": true},
		columns:     map[csvColumn]int{},
	}
}

func (table *csvTable) add(link *report.Link) {
	row, occurrences := csvRow{url: link.URL}, map[string]int{}
	for _, param := range link.Pairs {
		occurrences[param.Name]++
		index := table.getColumnIndex(csvColumn{param.Name, occurrences[param.Name]})
		row.cells = append(row.cells, csvCell{index, param.Value})
	}
	table.rows = append(table.rows, row)
}

// getColumnIndex returns the index of column, and adds the column if it is new. A duplicate header
// gets the next unused number: "tag", "tag (2)".
func (table *csvTable) getColumnIndex(column csvColumn) int {
	if index, ok := table.columns[column]; ok {
		return index
	}
	header := column.name
	for number := max(column.occurrence, 2); table.usedHeaders[escapeFormula(header)]; number++ {
		header = column.name + " (" + strconv.Itoa(number) + ")"
	}
	table.usedHeaders[escapeFormula(header)] = true
	table.columns[column] = len(table.headers)
	table.headers = append(table.headers, header)
	return table.columns[column]
}

// csvWarnings are the codes that --csv prints: those that mean a cell differs from the link's original value.
var csvWarnings = []codec.Code{report.TooManyParams, report.TooLarge, codec.InvalidUTF8, report.BrokenSignature}

func (f *formatter) formatCSV(result *batchResult, request engine.Request) error {
	table := newCSVTable()
	request.Parts = report.Pairs
	for record := range result.Records(!request.Stream) {
		request.Text, request.FirstLine = record.Text, record.Line
		r, err := engine.Run(request)
		if err != nil {
			return err
		}
		for i := range r.Links {
			table.add(&r.Links[i])
		}
		result.addChanges(r.Changes, record.Line, true)
		for _, warning := range r.Warnings {
			if slices.Contains(csvWarnings, warning.Code) {
				result.warnings.add(diagnostic{Warning: warning})
			}
		}
		if len(table.columns) > maxColumns {
			return &engine.RequestError{Code: "request_error.too_many_columns", Count: maxColumns}
		}
	}
	result.writeOutput = func(out io.Writer) error { return table.write(out, f.isTerminal) }
	return nil
}

func (table *csvTable) write(out io.Writer, isTerminal bool) error {
	writer := csv.NewWriter(out)
	record := slices.Clone(table.headers)
	writeRecord := func() {
		for i, cell := range record {
			record[i] = escapeFormula(cell)
			if isTerminal {
				record[i] = textutil.Sanitize(record[i])
			}
		}
		_ = writer.Write(record) // writer.Error reports any failure.
		clear(record)
	}
	writeRecord()
	for _, row := range table.rows {
		record[0] = row.url
		for _, cell := range row.cells {
			record[cell.column] = cell.value
		}
		writeRecord()
	}
	writer.Flush()
	return writer.Error()
}

// escapeFormula prefixes an apostrophe to a cell that a spreadsheet would evaluate as a formula.
// Some spreadsheets skip leading spaces and accept full-width operators.
func escapeFormula(cell string) string {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(cell, " \u00A0"))
	if strings.ContainsRune("=+-@\t\r\n＝＋－＠", first) {
		return "'" + cell
	}
	return cell
}
