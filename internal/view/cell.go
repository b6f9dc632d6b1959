package view

import (
	"slices"
	"strconv"
	"strings"

	"urlbot/internal/i18n"
	"urlbot/internal/link/service"
	"urlbot/internal/report"
	"urlbot/internal/textutil"
)

const (
	maxOpaqueCellBytes = 40
	maxSlackCellRunes  = 200
)

// truncateCell abbreviates an opaque value, and in Slack truncates any other long value.
// It marks whitespace and characters that would be invisible.
func truncateCell(f Formatter, value string) string {
	value = service.AbbreviateIfOpaque(value, maxOpaqueCellBytes)
	if f.isSlack() {
		value = textutil.Truncate(value, maxSlackCellRunes)
	}
	return textutil.MarkInvisible(value)
}

func (t *paramTable) truncate(value string) string {
	if t.isUntruncated {
		return textutil.MarkInvisible(value)
	}
	return truncateCell(t.formatter, value)
}

// formatValue returns the value cell of param and its annotation. The cell omits what the nested rows display.
func (t *paramTable) formatValue(param *report.Param) (value, annotation string) {
	f, cell, kind := t.formatter, param.Cell, param.Annotation.Kind
	hasNested := len(param.Params) > 0
	value, annotation = t.truncate(param.Innermost), formatLayers(f, cell.Layers)
	switch {
	case kind == service.Date && !t.isUntruncated:
		value = formatAnnotation(f, param.Annotation)
	case kind == service.Identified && param.IsEncoded: // The nested rows display the document's content.
		value, annotation = "", f.Text(categoryMessages[param.Annotation.Category])
	case kind == service.Identified:
		annotation = f.Text("annotation.jwt")
	case kind != service.NoAnnotation && kind != service.Campaign: // The name of a UTM parameter explains it.
		annotation = joinNonEmpty(", ", annotation, formatAnnotation(f, param.Annotation))
	case cell.InnerContainer != report.NoContainer && !hasNested && len(param.Innermost) <= len("~(~)"):
		value = f.Text("table.empty")
	case cell.InnerContainer == report.List && !slices.ContainsFunc(param.Params, needsOwnRow):
		value = t.truncate(joinValues(param.Params))
	case cell.InnerContainer != report.NoContainer && hasNested:
		value = ""
	case cell.Redirect != nil:
		value = t.truncate(cell.Redirect.Destination)
		redirectors := formatRedirectors(cell.Redirect.Redirectors)
		annotation = joinNonEmpty(", ", annotation, f.Text("annotation.redirector", redirectors))
	case cell.IsLink && hasNested && len(value) > 2*maxOpaqueCellBytes && !t.isUntruncated:
		value = t.truncate(cell.BaseURL) + "?…"
	}
	if param.IsSecret && !cell.IsInsideSecret {
		annotation = joinNonEmpty(", ", annotation, f.Text("annotation.secret"))
	}
	return value, annotation
}

// needsOwnRow reports whether a list element has more to display than its value.
func needsOwnRow(element report.Param) bool {
	return element.Cell.HasNamedValues || element.IsSecret || element.Annotation.Kind != service.NoAnnotation
}

func joinValues(params []report.Param) string {
	values := make([]string, len(params))
	for i := range params {
		values[i] = params[i].Value
	}
	return strings.Join(values, ", ")
}

var binaryEncodingMessages = [...]i18n.MessageID{
	report.Base64:     "annotation.base64",
	report.Compressed: "annotation.decompressed",
}

// formatLayers names the encodings that were removed from a value, or returns "".
func formatLayers(f Formatter, layers report.Layers) (text string) {
	if layers.PercentCount > 0 {
		text = f.Text("annotation.encoding_count", strconv.Itoa(layers.PercentCount))
	}
	if layers.Binary != 0 {
		text = joinNonEmpty(", ", text, f.Text(binaryEncodingMessages[layers.Binary]))
	}
	return text
}
