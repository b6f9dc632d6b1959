package view

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"urlbot/internal/i18n"
	"urlbot/internal/link/diff"
	"urlbot/internal/textutil"
)

func buildDiffSummary(f Formatter, differences []diff.Difference) Block {
	line := f.FormatCount("summary.difference_count", len(differences))
	if len(differences) == 0 {
		line = f.Line("summary.no_differences")
	}
	return Block{Kind: Summary, Lines: []i18n.Line{line}}
}

// componentMessages names the values of [diff.Difference.Part]. Their text is in parentheses, which distinguishes
// them from parameters.
var componentMessages = map[string]i18n.MessageID{
	"wrapper":  "component.redirect",
	"scheme":   "component.scheme",
	"user":     "component.user",
	"host":     "component.host",
	"port":     "component.port",
	"path":     "component.path",
	"fragment": "component.fragment",
	"link":     "component.link",
}

func buildDiffTable(f Formatter, differences []diff.Difference) Block {
	if len(differences) == 0 {
		return Block{}
	}
	rows := []Row{buildHeader(f, "table.name", "diff.first", "diff.second")}
	for _, d := range differences {
		name := formatParamPath(d.Names) + f.Text(componentMessages[d.Part])
		switch d.Change {
		case diff.OnlyFirst:
			d.Second = f.Text("diff.absent")
		case diff.OnlySecond:
			d.First = f.Text("diff.absent")
		case diff.Reencoded:
			name = f.Text("diff.encoded_differently", name)
		case diff.Reordered:
			name = joinNonEmpty(" ", name, f.Text("diff.order"))
		case diff.Changed:
			if norm.NFC.String(d.First) == norm.NFC.String(d.Second) { // The cells would look identical.
				d.First, d.Second = markCombining(d.First), markCombining(d.Second)
			}
		}
		rows = append(rows, newRow(0, textutil.MarkInvisible(name), textutil.MarkInvisible(d.First),
			textutil.MarkInvisible(d.Second)))
	}
	return Block{Kind: DiffTable, Rows: rows}
}

// markCombining replaces each character of text that combines with the preceding one by its marker.
func markCombining(text string) string {
	var marked strings.Builder
	for _, r := range text {
		if norm.NFC.PropertiesString(string(r)).BoundaryBefore() {
			marked.WriteRune(r)
		} else {
			marked.WriteString(textutil.FormatMarker(r))
		}
	}
	return marked.String()
}

// formatParamPath joins the names of a nested parameter, outermost first. Many rows repeat the outer names, so
// it truncates them and elides the middle of a long path.
func formatParamPath(names []string) string {
	const maxNames, maxOuterRunes = 4, 30
	var segments []string
	for i, name := range names {
		switch {
		case i == len(names)-1:
			segments = append(segments, name)
		case i == 0 || i > len(names)-maxNames:
			segments = append(segments, textutil.Truncate(name, maxOuterRunes))
		case i == 1:
			segments = append(segments, textutil.Ellipsis)
		}
	}
	return strings.Join(segments, " › ")
}
