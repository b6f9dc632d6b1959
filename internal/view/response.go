package view

import (
	"cmp"
	"slices"

	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/link/lint"
	"urlbot/internal/report"
	"urlbot/internal/textutil"
)

// BuildResponse returns the view of r, sized for a phone screen: the summary, the warnings, the text to copy and
// the table. r must have the parts [report.ForSlack] or [report.ForTerminal], according to f.Surface.
func (f Formatter) BuildResponse(r *report.Report) View {
	if r.Sharing != nil {
		return buildSharedResponse(f, r)
	}
	if r.Variants.Joined != nil && f.isSlack() {
		return buildJoinedResponse(f, r)
	}
	v := make(View, 0, 8)
	alternatives := buildAlternativeBlocks(f, r)
	switch {
	case r.Job == report.Editing:
		v = append(v, buildOutputBlocks(f, r)...)
		v = v.appendBlock(newParagraph(formatChanges(f, r)...))
		v = v.appendBlock(buildWarnings(f, r, r.Warnings, maxWarningLines))
	case r.Job == report.Comparing:
		v = append(v, buildSummaries(f, r)...)
		v = v.appendBlock(buildWarnings(f, r, r.Warnings, maxWarningLines))
	case alternatives != nil:
		warnings := slices.DeleteFunc(slices.Clone(r.Warnings), suggestsAlternative)
		v = v.appendBlock(buildSummary(f, r.Summary))
		v = v.appendBlock(buildWarnings(f, r, warnings, maxWarningLines))
		v = append(v, alternatives...)
	default:
		v = append(v, buildSummaries(f, r)...)
		v = v.appendBlock(buildWarnings(f, r, r.Warnings, maxWarningLines))
		v = append(v, buildCodeBlocks(f, r)...)
		v = v.appendBlock(buildReturnLinkBlock(f, r))
	}

	tableReport := r
	if other := r.Variants.Windows1252; other != nil && f.isSlack() {
		v, tableReport = insertWindows1252(f, v, r), other
	}
	table := buildTable(f, tableReport, tableOptions{
		hasOutputBlock:  !f.isSlack() || hasOutputBlock(v, tableReport),
		hasCleanedQuery: hasCleanURLBlock(v, tableReport),
	})

	note := formatOptionsNote(f, r)
	switch {
	case len(alternatives) == 1 && r.HasWarning(report.AlreadyEncoded):
		note = f.Line("note.already_encoded")
	case alternatives != nil: // Their labels already describe the operation.
		note = nil
	case note == nil && needsJobNote(v, table, r):
		note = formatJobNote(f, r)
	}
	return v.appendLine(Note, note).appendBlock(table)
}

// maxFullWarningLines keeps the full response within Slack's limit of 100 blocks in a modal.
const maxFullWarningLines = 60

// BuildFullResponse returns the view for Show all. It adds what [Formatter.BuildResponse] omits: the decoded text,
// a deceptive link defanged, every row untruncated, the parameters as JSON, and indented documents.
// r must have the parts [report.ForSlackFull].
func (f Formatter) BuildFullResponse(r *report.Report) (v View) {
	if r.Job != report.Decoding || !r.HasStructure() {
		return f.BuildResponse(r)
	}
	v = v.appendBlock(buildSummary(f, r.Summary))
	v = v.appendBlock(buildRedirectComparison(f, r.RedirectComparison))
	v = v.appendBlock(buildWarnings(f, r, r.Warnings, maxFullWarningLines))
	v = v.appendBlock(buildLabeledBlock(f, Output, "output.decoded", r.Variants.PlusDecoded))
	v = v.appendBlock(buildLinkBlock(f, Extra, "output.destination", r.Links, report.Link.Destination))
	v = v.appendBlock(buildCleanURLBlock(f, r))
	v = v.appendBlock(buildReturnLinkBlock(f, r))
	v = v.appendBlock(buildLabeledBlock(f, Extra, "output.defanged", joinURLs(r.Links, getDefangedURL)))
	table := paramTable{formatter: f, tableOptions: tableOptions{hasOutputBlock: true}, isUntruncated: true}
	v = v.appendBlock(table.build(r.Links, r.Params))
	v = v.appendBlock(buildLabeledBlock(f, Extra, "output.params_json", r.ParamsJSON))
	for _, document := range r.Documents {
		name := f.Text("form.text.label")
		if document.IsInParam {
			name = abbreviate(document.ParamName)
		}
		label := []i18n.Line{f.Line("output.indented", name)}
		v = append(v, Block{Kind: Extra, Lines: label, Text: textutil.Sanitize(document.Indented)})
	}
	return v
}

// suggestsAlternative reports whether warning only says that the user may need the alternative output.
func suggestsAlternative(warning report.Warning) bool {
	return warning.Code == report.WholeURL || warning.Code == report.AlreadyEncoded || warning.Code == lint.StillEncoded
}

// hasOutputBlock reports whether v displays the decoded text of r.
func hasOutputBlock(v View, r *report.Report) bool {
	return v.findCodeBlock(r.Variants.PlusDecoded) >= 0 && !OmitsOutput(r)
}

// hasCleanURLBlock reports whether r has a single link, which v displays without its tracking parameters.
func hasCleanURLBlock(v View, r *report.Report) bool {
	if len(r.Links) != 1 {
		return false
	}
	link := &r.Links[0]
	if link.CleanURL != "" && v.findCodeBlock(textutil.SanitizeLine(link.CleanURL)) >= 0 {
		return true
	}
	return r.Job == report.Decoding && link.IsRedirect() && v.findCodeBlock(textutil.SanitizeLine(link.Target)) < 0
}

// needsJobNote reports whether v and table have too little content to show which job was done.
func needsJobNote(v View, table Block, r *report.Report) bool {
	return table.Rows == nil && len(v) <= 1 || !r.HasStructure()
}

var jobMessages = [...]i18n.MessageID{
	report.Decoding:  "job.decoding",
	report.Encoding:  "job.encoding",
	report.Editing:   "job.editing",
	report.Comparing: "job.comparing",
}

// FormatTitle returns the one-word name of r's job, such as "Decoded".
func (f Formatter) FormatTitle(r *report.Report) string {
	if r.Options.Get {
		return f.Text("job.decoding")
	}
	return f.Text(jobMessages[r.Job])
}

// formatJobNote returns the title, or a message that there was nothing to decode.
func formatJobNote(f Formatter, r *report.Report) i18n.Line {
	if r.Job == report.Decoding && r.Sharing == nil && r.LayerCount == 0 && !decodesPlusImplicitly(f, r) {
		return f.Line("note.no_escapes")
	}
	return newLine(f.FormatTitle(r), i18n.Plain)
}

// decodesPlusImplicitly reports whether the response displays a "+" as a space without --plus.
func decodesPlusImplicitly(f Formatter, r *report.Report) bool { return f.isSlack() && r.CanKeepPlus() }

var outerEncodingMessages = map[report.OuterEncoding]i18n.MessageID{
	report.BackslashEscapes: "note.decoded_json_escapes",
	report.QuotedPrintable:  "note.decoded_quoted_printable",
	report.Defanging:        "note.refanged",
	report.HTMLEntities:     "note.decoded_html_entities",
	report.AWSEscapes:       "note.decoded_aws_escapes",
}

// formatOptionsNote lists the mode, the options and the removed outer encodings. It returns nil if there are none.
func formatOptionsNote(f Formatter, r *report.Report) (note i18n.Line) {
	options := &r.Options
	addIf := func(applies bool, id i18n.MessageID) {
		if applies {
			note = note.Join(AnnotationSeparator, f.Line(id))
		}
	}
	addIf(r.Job == report.Encoding, command.LookupOption(cmp.Or(options.Mode, string(engine.Component))).Label)
	addIf(options.KeepEscapes, "note.escapes_kept")
	addIf(options.EncodeWhole, "note.single_value")
	if r.LayerCount > 0 && options.MultipleLayers {
		note = note.Join(AnnotationSeparator, f.FormatCount("note.layer_count", r.LayerCount))
	}
	addIf(options.Plus || decodesPlusImplicitly(f, r) && !OmitsOutput(r), "note.plus_as_space")
	note = note.Join(AnnotationSeparator, newLine(options.Charset, i18n.Plain))
	if note != nil {
		note = formatJobNote(f, r).Join(AnnotationSeparator, note)
	}
	for _, encoding := range r.RemovedEncodings {
		addIf(len(r.Links) > 0 && r.Job != report.Editing, outerEncodingMessages[encoding])
	}
	return note
}
