package view

import (
	"strings"

	"urlbot/internal/i18n"
	"urlbot/internal/link/lint"
	"urlbot/internal/report"
	"urlbot/internal/textutil"
)

// buildSharedLink returns the view of a link that is shared alone. The link stays encoded, so that it opens the
// intended page; the other blocks display its decoded components.
func buildSharedLink(f Formatter, r *report.Report) (v View) {
	target := r.Links[0]
	target.Redirectors = nil // Only the destination is posted.
	table := buildParamTable(f, []report.Link{target}, nil, tableOptions{hasOutputBlock: true})
	// A link that no longer works is not worth copying, and the table repeats its parameters.
	omitsParams := r.Sharing.HasRedactions && len(table.Rows) > 0

	v = v.appendBlock(buildSummary(f, r.Summary))
	v = v.appendBlock(buildWarnings(f, r, r.Warnings, maxWarningLines))
	v = append(v, buildPostedLink(r, omitsParams))
	lines := formatDecodedComponents(f, &target, omitsParams)
	if r.Job == report.Editing {
		lines = append(lines, formatChanges(f, r)...)
	}
	if line := formatRemovals(f, r); line != nil {
		lines = append(lines, line)
	}
	v = v.appendBlock(newParagraph(lines...))
	return v.appendBlock(table)
}

// buildPostedLink returns the link as a code block. It is clickable only if it opens the same page as the input.
// With omitsParams, it ends before the query and the fragment.
func buildPostedLink(r *report.Report, omitsParams bool) Block {
	link, single := &r.Links[0], r.Sharing.SingleLink
	url := link.Target
	if end := strings.IndexAny(url, "?#"); omitsParams && end >= 0 {
		url = url[:end]
	}
	if link.IsSuspect() {
		url = report.DefangURL(url)
	}
	block := Block{Kind: Excerpt, Text: textutil.SanitizeLine(url)}
	isIntact := block.Text == url && !r.Sharing.HasRedactions && !single.HasAlteredValue
	isIncomplete := r.Sharing.HasOmittedProse && r.HasWarning(lint.RawSpace)
	if isIntact && !isIncomplete && link.IsClickable && !single.HadMailFilter {
		block.Clickable = []string{url}
	}
	return block
}

// formatDecodedComponents returns a line for the path and one for the fragment, if they have escapes.
// If isFragmentOmitted is set, any fragment gets a line.
func formatDecodedComponents(f Formatter, link *report.Link, isFragmentOmitted bool) (lines []i18n.Line) {
	const maxRunes = 400
	if link.PathHasEscapes {
		lines = append(lines, f.Line("shared_link.decoded_path", textutil.TruncateMiddle(link.Path, maxRunes)))
	}
	if link.FragmentHasEscapes || isFragmentOmitted && link.Fragment != "" {
		lines = append(lines, f.Line("shared_link.decoded_fragment", textutil.TruncateMiddle(link.Fragment, maxRunes)))
	}
	return lines
}

// formatRemovals returns one line about how the posted link differs from the input.
func formatRemovals(f Formatter, r *report.Report) i18n.Line {
	single := r.Sharing.SingleLink
	var removed nameList
	for _, redirector := range single.Redirectors {
		removed.add(f.Line("shared_link.redirect", redirector))
	}
	for _, name := range single.Trackers { // The report has already limited their number.
		removed.names = append(removed.names, formatName(name))
	}
	removed.isTruncated = removed.isTruncated || len(single.Trackers) == report.MaxQuoted
	line := formatRedactions(f, r).Join(" ", removed.formatWithLabel(f, "shared_link.removed"))
	switch {
	case r.Sharing.HasRedactions || r.Links[0].IsSuspect(): // The response already says that the link does not work.
	case single.HadMailFilter:
		line = line.Join(" ", f.Line("shared_link.bypasses_mail_filter"))
	case single.HasAlteredValue:
		line = line.Join(" ", f.Line("shared_link.nested_link_changed"))
	}
	return line
}
