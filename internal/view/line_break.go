package view

import (
	"slices"

	"urlbot/internal/link/lint"
	"urlbot/internal/report"
)

// buildJoinedResponse returns the view of r, whose link is wrapped across lines: the joined link with its warnings,
// destination and table. Nothing in it is clickable, because joining is a heuristic.
func buildJoinedResponse(f Formatter, r *report.Report) View {
	joined := r.Variants.Joined
	warnings := slices.Concat([]report.Warning{{Code: lint.LineBreakInLink}}, joined.Warnings)
	for i := range warnings { // The positions refer to the joined text, and the buttons to the original.
		warnings[i].Line, warnings[i].IsFixable = 0, false
	}
	f.CanShare = false
	v := View{buildWarnings(f, joined, warnings, maxWarningLines)}
	v = v.appendBlock(buildLabeledBlock(f, Output, "output.joined_link", joined.Text))
	destination := joinURLs(joined.Links, report.Link.Destination)
	v = v.appendBlock(buildLabeledBlock(f, Extra, "output.destination", destination))
	return v.appendBlock(buildTable(f, joined, tableOptions{}))
}
