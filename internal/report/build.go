package report

import (
	"slices"

	"urlbot/internal/link/diff"
	"urlbot/internal/link/edit"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
)

// A Source is the input of [Build].
type Source struct {
	Job     Job
	Options Options
	Parts   Parts
	Input   string

	Analysis *lint.Analysis // of the text after any edits
	Changes  []edit.Change
	Labels   []MisleadingLinkText

	// Redactions is set for a shared report. Build then reads the redacted analysis in place of Analysis and
	// Input, and redacts Changes, Labels and SingleLink.
	Redactions *Redactions
	SingleLink *SingleLink
	// HasOmittedProse is set if the words around the links were removed from a shared Analysis.
	HasOmittedProse bool

	// With Redactions, the caller must derive these two from the redacted text.
	Findings   []lint.Finding
	Conversion Conversion
}

// A MisleadingLinkText records that the link text in a message names a different host than its URL.
type MisleadingLinkText struct {
	Shown  string // the host in the link text
	Actual string // the host in the URL
}

// A Conversion is the result of encoding, decoding or editing each line of a text.
type Conversion struct {
	Total     Result // without Links, Params and Summary, as is each line
	Lines     []Line // Requires PerLine.
	LineCount int
	// Params are the displayed parameters outside any link.
	Params []*syntax.Node
}

// A Line is the result for one line, with the numbers of links and of parameters that start on it.
type Line struct {
	Result
	LinkCount, ParamCount int
}

// A builder converts syntax-tree nodes into the types of a report.
type builder struct {
	analysis       *lint.Analysis
	parts          Parts
	includesNested bool
	isMasked       bool
	deceptiveLinks map[*syntax.Node]bool
	locator        syntax.Locator
}

// Build returns the report for source. For [Comparing], the text must contain exactly two links.
func Build(source *Source) *Report {
	r := &Report{
		Result:    source.Conversion.Total,
		Job:       source.Job,
		Options:   source.Options,
		Input:     source.Input,
		LineCount: source.Conversion.LineCount,
	}
	analysis, changes := source.Analysis, source.Changes
	if redactions := source.Redactions; redactions != nil {
		analysis, changes = redactions.Analysis, redactions.redactChanges(changes)
		r.Input = analysis.Root.Value
		r.Sharing = buildSharing(source)
	}
	r.Text = analysis.Root.Value
	r.Changes = slices.Concat(changes, r.Changes)
	r.Variants.PlusDecoded = r.Output
	r.RemovedEncodings = listOuterEncodings(analysis.RemovedEncodings)
	for _, label := range source.Labels {
		shown, actual := source.Redactions.redactText(label.Shown), source.Redactions.redactText(label.Actual)
		r.Warnings = append(r.Warnings, Warning{Code: lint.MisleadingLabel, Name: shown, Detail: actual})
	}
	if source.Job != Encoding {
		addStructure(r, source, analysis)
	}
	if source.Parts.Has(PerLine) {
		addLines(r, source, analysis)
		r.Lines[0].Changes = slices.Concat(changes, r.Lines[0].Changes)
	}
	return r
}

// addStructure adds the links, parameters, summary, differences and documents of analysis to r.
func addStructure(r *Report, source *Source, analysis *lint.Analysis) {
	links := analysis.Links()
	b := builder{
		analysis:       analysis,
		parts:          source.Parts,
		includesNested: len(links) <= 1 || source.Parts.Has(NestedInLists),
		isMasked:       source.Options.Mask,
		deceptiveLinks: findDeceptiveLinks(source.Findings, source.Labels),
	}
	if b.parts.Has(Params) {
		r.Params = b.buildParams(source.Conversion.Params, nil)
	}
	if b.parts.Has(Cells) && !displaysLinkParams(source) {
		b.parts &^= Params | Cells | Summaries | CleanURLs | Documents
	}
	if source.Redactions != nil {
		b.parts &^= CleanURLs // A redacted tree cannot be edited.
	}
	r.Links = make([]Link, len(links))
	for i, link := range links {
		r.Links[i] = b.buildLink(link)
	}
	// Summarizing a deceptive link, for example as a sign-in page, would make it look credible.
	if b.parts.Has(Summaries) && !b.parts.Has(PerLine) && !isSingleDeceptiveLink(links, source.Findings) {
		r.Summary = summarize(analysis, links, len(r.Params) > 0)
	}
	if b.parts.Has(Documents) {
		r.Documents = appendDocuments(nil, analysis.Root)
		r.ParamsJSON = formatParamsJSON(links)
	}
	if source.Job == Comparing {
		r.Differences = diff.CompareLinks(links[0], links[1])
	}
	if b.parts.Has(Comparison) && len(links) == 2 && source.Job != Editing {
		addComparison(r, source, links)
	}
}

// displaysLinkParams reports whether the view of source has a table of the links' parameters.
func displaysLinkParams(source *Source) bool {
	return source.Job == Decoding || source.SingleLink != nil
}

func isSingleDeceptiveLink(links []*syntax.Node, findings []lint.Finding) bool {
	if len(links) != 1 || links[0].IsRedirect() {
		return false
	}
	return slices.ContainsFunc(findings, func(f lint.Finding) bool {
		return f.Node == links[0] && lint.IsDeception(f.Code)
	})
}

// addLines sets r.Lines, and distributes r.Links and r.Params among them.
func addLines(r *Report, source *Source, analysis *lint.Analysis) {
	r.Lines = make([]Result, len(source.Conversion.Lines))
	linkIndex, paramIndex := 0, 0
	for i, converted := range source.Conversion.Lines {
		line := &r.Lines[i]
		*line = converted.Result
		if source.Job == Encoding {
			continue
		}
		line.Links = r.Links[linkIndex:][:converted.LinkCount]
		if source.Parts.Has(Params) {
			line.Params = r.Params[paramIndex:][:converted.ParamCount]
		}
		if len(line.Links) == 1 && len(line.Params) == 0 && source.Parts.Has(Explanations) {
			line.Summary = line.Links[0].Summary
		} else if source.Parts.Has(Summaries) {
			line.Summary = summarize(analysis, analysis.Links()[linkIndex:][:converted.LinkCount], len(line.Params) > 0)
		}
		linkIndex += converted.LinkCount
		paramIndex += converted.ParamCount
	}
}

var outerEncodings = map[syntax.Format]OuterEncoding{
	parser.Escaped:         BackslashEscapes,
	parser.QuotedPrintable: QuotedPrintable,
	parser.Defanged:        Defanging,
	parser.HTML:            HTMLEntities,
	parser.AWSFragment:     AWSEscapes,
}

func listOuterEncodings(formats []syntax.Format) (encodings []OuterEncoding) {
	for _, format := range formats {
		if encoding, ok := outerEncodings[format]; ok {
			encodings = append(encodings, encoding)
		}
	}
	return encodings
}
