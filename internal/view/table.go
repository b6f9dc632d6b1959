package view

import (
	"cmp"
	"slices"

	"urlbot/internal/i18n"
	"urlbot/internal/link/service"
	"urlbot/internal/report"
	"urlbot/internal/textutil"
)

// newRow returns a row of cells, which it sanitizes in place.
func newRow(depth int, cells ...string) Row {
	for i, cell := range cells {
		cells[i] = textutil.SanitizeLine(cell)
	}
	return Row{Cells: cells, Depth: depth}
}

func newHeading(cells ...string) Row {
	row := newRow(0, cells...)
	row.Heading, row.HasPriority = true, true
	return row
}

func buildHeader(f Formatter, titles ...i18n.MessageID) Row {
	cells := make([]string, len(titles))
	for i, title := range titles {
		cells[i] = f.Text(title)
	}
	return newHeading(cells...)
}

// tableOptions describe the code blocks above a table, whose content it need not repeat.
type tableOptions struct {
	hasOutputBlock  bool // the decoded text is displayed
	hasCleanedQuery bool // the link is displayed without its tracking parameters
}

// buildTable returns the table of r, which is empty if r has nothing to list.
func buildTable(f Formatter, r *report.Report, options tableOptions) Block {
	switch {
	case r.Job == report.Editing:
		return Block{}
	case r.Job == report.Comparing || showsDifferences(f, r) && r.Differences != nil:
		return buildDiffTable(f, r.Differences)
	case len(r.Links) > 1:
		if table, ok := buildLinkTable(f, r); ok {
			return table
		}
	}
	return buildParamTable(f, r.Links, r.Params, options)
}

// buildParamTable returns a table of names and values. In Slack it omits the least useful rows.
func buildParamTable(f Formatter, links []report.Link, params []report.Param, options tableOptions) Block {
	builder := paramTable{formatter: f, tableOptions: options, omitsBoilerplate: f.isSlack()}
	table := builder.build(links, params)
	if f.isSlack() {
		omitDeepRows(&table)
		table.OmittedRows += builder.omittedCount
	}
	return table
}

// A paramTable builds a table of names and values.
type paramTable struct {
	formatter Formatter
	tableOptions
	isUntruncated    bool
	omitsBoilerplate bool

	rows         []Row
	omittedCount int
}

// sectionMessages names the sections of an HTTP request.
var sectionMessages = map[report.Component]i18n.MessageID{
	report.InHeader:   "table.headers",
	report.InCookie:   "table.cookies",
	report.InBody:     "table.body",
	report.InUserinfo: "table.login",
}

// build lists each link with its parameters, and then params, which are outside any link.
func (t *paramTable) build(links []report.Link, params []report.Param) Block {
	f := t.formatter
	t.rows = append(make([]Row, 0, 16), buildHeader(f, "table.name", "table.value"))
	for i := range links {
		link := &links[i]
		switch {
		case len(links) > 1:
			title := f.Text("table.numbered_link", f.FormatNumber(i+1))
			t.rows = append(t.rows, newHeading(title, t.truncate(link.Address())))
		case len(params) > 0:
			t.rows = append(t.rows, newHeading(f.Text("table.link"), t.truncate(link.Address())))
		default:
			t.addDecodedComponents(link)
		}
		if link.UnicodeHost != "" {
			row := newRow(0, f.Text("component.host"), link.UnicodeHost)
			row.Annotation = f.Text("annotation.punycode", link.Host)
			t.rows = append(t.rows, row)
		}
		t.addParams(link.Params, 0)
	}
	if len(links) == 1 && links[0].IsInCurlCommand { // curl appends the data of -G and --url-query to the query.
		isInQuery := func(param report.Param) bool { return param.Component == report.InQuery }
		for i := range params {
			if isInQuery(params[i]) {
				t.addParams(params[i:i+1], 0)
			}
		}
		params = slices.DeleteFunc(slices.Clone(params), isInQuery)
	}
	const defaultSection i18n.MessageID = "table.fields"
	previousSection := defaultSection
	for i := range params {
		section := cmp.Or(sectionMessages[params[i].Component], defaultSection)
		if section != previousSection || i == 0 && len(links) > 0 {
			t.rows = append(t.rows, newHeading(f.Text(section), ""))
		}
		previousSection = section
		t.addParams(params[i:i+1], 0)
	}
	if !slices.ContainsFunc(t.rows, func(row Row) bool { return !row.Heading }) {
		return Block{}
	}
	return Block{Kind: Table, Rows: t.rows}
}

// addDecodedComponents adds rows for a path and a fragment with escapes, unless another block displays them decoded.
func (t *paramTable) addDecodedComponents(link *report.Link) {
	if t.hasOutputBlock && !link.IsRedirect() || link.IsKnownService {
		return
	}
	if link.PathHasEscapes {
		t.rows = append(t.rows, newRow(0, t.formatter.Text("component.path"), t.truncate(link.Path)))
	}
	if link.FragmentHasEscapes {
		t.rows = append(t.rows, newRow(0, t.formatter.Text("component.fragment"), t.truncate(link.Fragment)))
	}
}

// addParams adds rows for params and their nested parameters, and reports whether any of them has priority.
func (t *paramTable) addParams(params []report.Param, depth int) (hasPriority bool) {
	for i := range params {
		param := &params[i]
		if t.omitsBoilerplate && t.isBoilerplate(param) {
			t.omittedCount++
			continue
		}
		name := param.Name
		if param.Cell.IsInFragment && depth == 0 {
			name = "#" + name
		}
		// A container with one member shares its row, which saves a level of indentation on a narrow screen.
		for len(param.Params) == 1 && param.Cell.Container != report.NoContainer && !param.Cell.HasSecretSpans {
			if param.Cell.Container == report.Object {
				name += " › " + param.Params[0].Name
			}
			param = &param.Params[0]
		}
		value, annotation := t.formatValue(param)
		nested := param.Params
		if param.Cell.Container == report.List && value != "" { // The value already lists the elements.
			nested = nil
		}
		rowIndex := len(t.rows)
		t.rows = append(t.rows, newRow(depth, t.truncate(name), value))
		nestedHasPriority := t.addParams(nested, depth+1)
		row := &t.rows[rowIndex]
		row.Annotation = textutil.SanitizeLine(annotation)
		row.HasPriority = nestedHasPriority || param.Cell.HasRole || param.IsSecret
		hasPriority = hasPriority || row.HasPriority
	}
	return hasPriority
}

// isBoilerplate reports whether param is the same in every link of its service, or is a tracking parameter
// that the displayed URL no longer has. UTM parameters are kept, because users often want to check them.
func (t *paramTable) isBoilerplate(param *report.Param) bool {
	isTracker := param.Annotation.Kind == service.ClickID || param.Annotation.Kind == service.Recipient
	isRemoved := isTracker && t.hasCleanedQuery && param.Cell.IsInLinkQuery
	return (isRemoved || param.Cell.IsBoilerplate) && !param.IsSecret
}

const (
	maxTableBytes = 900 // about two phone screens
	minRowBytes   = 40  // even a short row occupies a line
)

// omitDeepRows removes the most deeply nested rows without priority until table is within maxTableBytes.
// It keeps depths 0 and 1.
func omitDeepRows(table *Block) {
	var removableBytes [report.MaxDepth + 2]int // by depth
	totalBytes := 0
	for _, row := range table.Rows {
		size := max(len(row.Cells[0])+len(row.Cells[1])+len(row.Annotation)+2*row.Depth+len(" | \n"), minRowBytes)
		totalBytes += size
		if !row.HasPriority {
			removableBytes[min(row.Depth, len(removableBytes)-1)] += size
		}
	}
	if totalBytes <= maxTableBytes {
		return
	}
	maxDepth := len(removableBytes) - 1
	for ; maxDepth > 1 && totalBytes > maxTableBytes; maxDepth-- {
		totalBytes -= removableBytes[maxDepth]
	}
	isOmitted := func(row Row) bool { return row.Depth > maxDepth && !row.HasPriority }
	for i, next := range table.Rows[1:] {
		row := &table.Rows[i]
		if isOmitted(next) && next.Depth > row.Depth && !row.HasPriority && row.Cells[1] == "" {
			row.Cells[1] = textutil.Ellipsis // Without its nested rows, the value would appear to be empty.
		}
	}
	rowCount := len(table.Rows)
	table.Rows = slices.DeleteFunc(table.Rows, isOmitted)
	table.OmittedRows = rowCount - len(table.Rows)
}
