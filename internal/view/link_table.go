package view

import (
	"cmp"
	"slices"
	"strconv"

	"urlbot/internal/i18n"
	"urlbot/internal/link/service"
	"urlbot/internal/report"
)

const (
	maxLinkColumns = 8
	// maxCommonSpans limits the line of common parameters in Slack. Each parameter takes up to four styled spans.
	maxCommonSpans = 4 * maxLinkColumns
)

// A column is one parameter of several links.
type column struct {
	name   string
	values map[int]string // by link index
}

// collectColumns returns a column for each parameter name, in order of first occurrence. The values of a
// repeated name share a cell.
func collectColumns(f Formatter, links []report.Link) (columns []*column) {
	byName := map[string]*column{}
	for i := range links {
		for j := range links[i].Params {
			param := &links[i].Params[j]
			c := byName[param.Name]
			if c == nil {
				c = &column{name: param.Name, values: map[int]string{}}
				byName[param.Name] = c
				columns = append(columns, c)
			}
			if len(c.values[i]) <= maxSlackCellRunes || !f.isSlack() {
				c.values[i] = joinNonEmpty(", ", c.values[i], formatColumnValue(f, param))
			}
		}
	}
	return columns
}

func formatColumnValue(f Formatter, param *report.Param) string {
	if param.Annotation.Kind == service.Date {
		return formatAnnotation(f, param.Annotation)
	}
	return cmp.Or(param.Innermost, f.Text("table.empty"))
}

// isConstant reports whether all linkCount links have the same value in c.
func (c *column) isConstant(linkCount int) bool {
	for _, value := range c.values {
		if value != c.values[0] {
			return false
		}
	}
	return len(c.values) == linkCount
}

// buildLinkTable returns a row for each link and a column for each parameter in which the links differ.
// A terminal has no Show all, so there ok is false if the table would omit anything.
func buildLinkTable(f Formatter, r *report.Report) (table Block, ok bool) {
	var differing []*column
	var common i18n.Line
	for _, c := range collectColumns(f, r.Links) {
		switch {
		case !c.isConstant(len(r.Links)):
			differing = append(differing, c)
		case len(common) < maxCommonSpans || !f.isSlack():
			pair := f.Line("table.common_pair", truncateCell(f, c.name), truncateCell(f, c.values[0]))
			common = common.Join(", ", pair)
		default:
			table.OmittedRows++
		}
	}
	if !f.isSlack() && (len(differing) > maxLinkColumns || len(r.Params) > 0) {
		return Block{}, false
	}
	if common != nil {
		table.Lines = append(table.Lines, f.Line("table.common_parameters").Join(" ", common))
	}
	if len(differing) > maxLinkColumns { // Keep the parameters that the most links have.
		slices.SortStableFunc(differing, func(a, b *column) int { return len(b.values) - len(a.values) })
		table.OmittedRows += len(differing) - maxLinkColumns
		differing = differing[:maxLinkColumns]
	}
	table.OmittedRows += len(r.Params)

	titles := []string{f.Text("table.link")}
	for _, c := range differing {
		titles = append(titles, truncateCell(f, c.name))
	}
	table.Kind, table.Rows = LinkTable, []Row{newHeading(titles...)}
	for i := range r.Links {
		cells := []string{strconv.Itoa(i+1) + ". " + truncateCell(f, r.Links[i].Address())}
		for _, c := range differing {
			cells = append(cells, truncateCell(f, c.values[i]))
		}
		table.Rows = append(table.Rows, newRow(0, cells...))
	}
	return table, true
}
