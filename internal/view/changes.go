package view

import (
	"cmp"
	"slices"
	"strconv"

	"urlbot/internal/i18n"
	"urlbot/internal/link/edit"
	"urlbot/internal/report"
)

// changeMessages has a message for each kind of change. Its arguments are the name, the old value and the new value.
var changeMessages = [edit.ChangeKindCount]i18n.MessageID{
	edit.Set:                  "change.set",
	edit.Added:                "change.added",
	edit.Removed:              "change.removed",
	edit.Moved:                "change.moved",
	edit.Renamed:              "change.renamed",
	edit.NotFound:             "change.absent",
	edit.Unwrapped:            "change.unwrapped",
	edit.SignatureInvalidated: "warning.breaks_signature.message",
	edit.Rejected:             "change.rejected",
	edit.Fixed:                "change.fixed",
	edit.SkippedRestOfLine:    "change.skipped_rest_of_line",
	edit.RedactedUnparsed:     "change.redacted_unparsed",
}

// FormatChange returns the message for change.
func (f Formatter) FormatChange(change edit.Change) i18n.Line {
	if change.Err != nil {
		return formatRejection(f, change.Err)
	}
	id := changeMessages[change.Kind]
	if change.RepairedCode != "" && f.Has(getWarningID(change.RepairedCode, "fixed")) {
		id = getWarningID(change.RepairedCode, "fixed")
	}
	if change.New == "" && (change.Kind == edit.Set && change.Old == "" || change.Kind == edit.Added) {
		id = "change.set.no_values" // A shared report has no values.
	}
	name := cmp.Or(abbreviate(change.Name), f.Text("component.link"))
	empty := f.Text("table.empty")
	return f.Line(id, name, cmp.Or(abbreviate(change.Old), empty), cmp.Or(abbreviate(change.New), empty))
}

func formatRejection(f Formatter, err *edit.Error) i18n.Line {
	if err.Line == 0 {
		return f.FormatError(err)
	}
	return f.Line("diagnostic.line", strconv.Itoa(err.Line)).Join(" ", f.FormatError(err))
}

const maxChangeLines = 8

// formatChanges returns a line for each of the first distinct changes in r, and a count of the others.
// If there are none, it may return the reason.
func formatChanges(f Formatter, r *report.Report) (lines []i18n.Line) {
	var listed []edit.Change
	omittedCount := 0
	for _, change := range r.Changes {
		switch {
		case change.Kind == edit.SignatureInvalidated: // It is displayed as a warning.
		case slices.Contains(listed, change):
		case len(listed) == maxChangeLines:
			omittedCount++
		default:
			listed = append(listed, change)
			lines = append(lines, f.FormatChange(change))
		}
	}
	options := &r.Options
	switch {
	case omittedCount > 0:
		return append(lines, f.FormatCount("edit.omitted_change_count", omittedCount))
	case lines != nil || options.Pairs || options.Mask || options.Get:
		return lines
	case len(r.Links) == 0:
		return []i18n.Line{f.Line("edit.no_link")}
	case options.Fix:
		return []i18n.Line{f.Line("edit.no_repairs")}
	case options.Defang || r.Sharing != nil || r.Output != r.Input:
		return nil
	}
	return []i18n.Line{f.Line("edit.no_changes")}
}
