package engine

import (
	"urlbot/internal/link/diff"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/syntax"
	"urlbot/internal/report"
)

// Run executes request and returns its report. An error is a [*RequestError], or an [*edit.Error] if a rejected
// edit leaves no result.
func Run(request Request) (*report.Report, error) { return run(&request, nil) }

// A Runner executes a sequence of requests, and reuses the memory of their syntax trees. That is safe because
// neither a report nor an error contains nodes. The zero value is ready to use, by one goroutine at a time.
type Runner struct{ arena syntax.Arena }

// Run is like the function [Run].
func (r *Runner) Run(request Request) (*report.Report, error) {
	if request.Sharing != nil { // The function [report.Sharing.ContainsSecret] may refer to nodes.
		return Run(request)
	}
	defer r.arena.Reset()
	return run(&request, &r.arena)
}

// run implements [Run]. arena may be nil.
func run(request *Request, arena *syntax.Arena) (*report.Report, error) {
	converter := lineConverterPool.Get().(*lineConverter)
	defer converter.release()
	c := &converter.config
	if err := c.load(*request); err != nil {
		return nil, err
	}
	c.parseOptions.Arena = arena
	source := report.Source{Job: c.job, Options: c.getReportOptions(), Parts: c.Parts, Input: c.Text, Labels: c.Labels}
	original, err := analyzeInput(c, &source)
	if err != nil {
		return nil, err
	}

	// From here on, a shared request reads only the redacted text.
	analysis := source.Analysis
	if c.Sharing == nil {
		source.Findings = analysis.RunChecks(c.checks...)
	} else {
		// Diff numbers the redacted values. Without it, links that differ only in a secret would appear identical.
		c.Diff = c.Diff || c.job == report.Decoding && isComparedImplicitly(analysis.Links())
		if err := redactSource(c, original, &source); err != nil {
			return nil, err
		}
		analysis = source.Redactions.Analysis
		c.Text = analysis.Root.Value
	}
	if c.job == report.Comparing && len(analysis.Links()) != 2 {
		return nil, &RequestError{Code: "request_error.diff_link_count", Count: len(analysis.Links())}
	}

	var isStillEncoded bool
	hasBrokenSignature := breaksSignature(source.Changes)
	source.Conversion, isStillEncoded = converter.convertLines(analysis, source.Findings, hasBrokenSignature)
	r := report.Build(&source)
	if err := validateSharedResult(r); err != nil {
		return nil, err
	}
	if c.Parts.Has(report.Alternatives) {
		variantFinder{config: c, analysis: analysis, findings: source.Findings, report: r}.addVariants(isStillEncoded)
	}
	if c.Parts.Has(report.ParamList) && c.Sharing == nil {
		r.ParamList = formatParamList(c, analysis)
	}
	if c.Parts.Has(report.Privacy) && c.Sharing == nil {
		addPrivacy(r, original, analysis)
	}
	return r, nil
}

// isComparedImplicitly reports whether a response lists the differences between links even without --diff.
func isComparedImplicitly(links []*syntax.Node) bool {
	return len(links) == 2 && diff.HaveSameAddress(links[0], links[1])
}

// analyzeInput parses and edits the input, and sets source.Analysis and source.Changes. It returns the analysis
// before the edits.
func analyzeInput(c *config, source *report.Source) (original *lint.Analysis, err error) {
	original = c.analyze(c.normalizeText(c.Text)) // Parsing is lazy, so this is cheap if it is not used.
	requiresIntactLinks := c.job != report.Encoding && (c.Rewrites() || c.Sharing != nil)
	if c.Composed && requiresIntactLinks && lint.CheckTruncatedLinks(original) != nil {
		return nil, &RequestError{Code: TruncatedLinkError}
	}
	if c.Records != nil {
		source.Analysis, source.Changes, err = editRecords(c)
	} else {
		source.Analysis, source.Changes, err = editText(c, original)
	}
	return original, err
}
