package view

import (
	"slices"
	"strings"

	"urlbot/internal/i18n"
	"urlbot/internal/link/lint"
	"urlbot/internal/report"
	"urlbot/internal/textutil"
)

// buildSharedResponse returns the view of a shared report, for users who have not seen the input.
func buildSharedResponse(f Formatter, r *report.Report) (v View) {
	if r.Sharing.SingleLink != nil {
		v = buildSharedLink(f, r)
	} else {
		v = buildSharedText(f, r)
	}
	if r.Sharing.HasOmittedProse {
		v = v.appendLine(Note, f.Line("shared_link.prose_omitted"))
	}
	if slices.ContainsFunc(r.Links, report.Link.IsSuspect) {
		defangView(v)
		v = v.appendLine(Note, f.Line("shared_link.defanged"))
	}
	return v
}

// buildSharedText returns the view of any shared text other than a single link. Nothing in it is clickable.
func buildSharedText(f Formatter, r *report.Report) (v View) {
	if r.Job == report.Comparing || r.Job == report.Decoding {
		v = buildSummaries(f, r)
	}
	v = v.appendBlock(buildWarnings(f, r, r.Warnings, maxWarningLines))
	v = append(v, buildExcerpts(f, r)...)
	if r.Job == report.Editing {
		v = v.appendBlock(newParagraph(formatChanges(f, r)...))
	}
	v = v.appendLine(Paragraph, formatRedactions(f, r))
	if hasDecodedLinks(r) {
		v = v.appendLine(Note, f.Line("shared_link.display_only"))
	}
	table, note := buildTable(f, r, tableOptions{hasOutputBlock: true}), formatOptionsNote(f, r)
	if note == nil && needsJobNote(v, table, r) {
		note = newLine(f.FormatTitle(r), i18n.Plain)
	}
	return v.appendLine(Note, note).appendBlock(table)
}

// buildExcerpts returns the output as code blocks that are truncated, not omitted, if they do not fit,
// because the channel has not seen the input.
func buildExcerpts(f Formatter, r *report.Report) (v View) {
	switch {
	case r.ModeOutputs != nil:
		v = buildOutputBlocks(f, r)
		for i := range v {
			v[i].Kind = Excerpt
		}
		return v
	case hasOnlyDestinations(r):
		return View{{Kind: Excerpt, Text: textutil.Sanitize(r.Text)}}
	}
	return View{{Kind: Excerpt, Text: textutil.Sanitize(r.Variants.PlusDecoded)}}
}

// hasOnlyDestinations reports whether the input consisted of redirect URLs, which redaction has unwrapped.
// Decoding the destinations would break them.
func hasOnlyDestinations(r *report.Report) bool {
	return r.Job == report.Decoding && joinURLs(r.Links, report.Link.Destination) == textutil.Sanitize(r.Text)
}

// hasDecodedLinks reports whether the displayed output has decoded URLs, which may not work if they are copied.
func hasDecodedLinks(r *report.Report) bool {
	if r.Options.Get {
		return strings.Contains(r.Output, "://")
	}
	hasHost := func(link report.Link) bool { return link.HasHost }
	return slices.ContainsFunc(r.Links, hasHost) && r.Variants.PlusDecoded != r.Text && !hasOnlyDestinations(r)
}

// formatRedactions names the redacted and the truncated values. It never claims that no secret remains,
// because that cannot be known.
func formatRedactions(f Formatter, r *report.Report) (line i18n.Line) {
	if r.Sharing.HasRedactions && len(r.Links) > 0 {
		line = f.Line("redaction.broken_link")
	}
	line = line.Join(" ", formatLocations(f, "redaction.masked", r.Sharing.Redacted))
	return line.Join(" ", formatLocations(f, "redaction.abbreviated", r.Sharing.Truncated))
}

func formatLocations(f Formatter, label i18n.MessageID, locations []report.Location) i18n.Line {
	var names nameList
	for i := 0; i < len(locations) && !names.isTruncated; i++ {
		names.add(f.FormatLocation(locations[i]))
	}
	return names.formatWithLabel(f, label)
}

var regionMessages = [...]i18n.MessageID{
	report.TextRegion: "redaction.part_of_text",
	report.LinkRegion: "redaction.part_of_link",
	report.HostRegion: "redaction.part_of_host",
	report.PathRegion: "redaction.part_of_path",
}

// FormatLocation returns the name of a redacted value: its parameter, or else its region.
func (f Formatter) FormatLocation(location report.Location) i18n.Line {
	if location.ParamName != "" {
		return formatName(location.ParamName)
	}
	return f.Line(regionMessages[location.Region])
}

// defangView defangs all the text of v in place. Parts of a suspect link also occur in the summary,
// the warnings and the table.
func defangView(v View) {
	for i := range v {
		block := &v[i]
		block.Text, block.Clickable = report.DefangText(block.Text), nil
		for _, line := range block.Lines {
			for j := range line {
				line[j].Text = report.DefangText(line[j].Text)
			}
		}
		for j := range block.Rows {
			row := &block.Rows[j]
			row.Annotation = report.DefangText(row.Annotation)
			for k := range row.Cells {
				row.Cells[k] = report.DefangText(row.Cells[k])
			}
		}
	}
}

// FormatExposedCredentials returns the warning for the author of a message whose report r has a credential.
func (f Formatter) FormatExposedCredentials(r *report.Report) i18n.Line {
	var names []string
	for _, warning := range r.Warnings {
		if warning.Code == lint.ContainsSecret && !slices.Contains(names, warning.Name) {
			names = append(names, warning.Name)
		}
	}
	return f.Line("watch.credential", textutil.TruncateMiddle(textutil.SanitizeLine(strings.Join(names, ", ")), 200))
}
