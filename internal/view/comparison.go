package view

import (
	"urlbot/internal/i18n"
	"urlbot/internal/link/diff"
	"urlbot/internal/report"
	"urlbot/internal/textutil"
)

// showsDifferences reports whether the response to r compares its two links. Without --diff only Slack does,
// because a terminal has no Show all for the table that the differences replace.
func showsDifferences(f Formatter, r *report.Report) bool {
	return r.Job == report.Comparing || r.HasSameAddress && f.isSlack()
}

// buildSummaries returns the blocks that start the response to a decoding or a comparison.
func buildSummaries(f Formatter, r *report.Report) (v View) {
	v = v.appendBlock(buildRedirectComparison(f, r.RedirectComparison))
	switch {
	case showsDifferences(f, r):
		return append(v, buildDiffSummary(f, r.Differences))
	case r.RedirectComparison != nil:
		return v
	}
	return v.appendBlock(buildSummary(f, r.Summary))
}

var mismatchMessages = [diff.MismatchCount]i18n.MessageID{
	diff.SchemeMismatch:        "mismatch.scheme",
	diff.HostMismatch:          "mismatch.host",
	diff.WWWMismatch:           "mismatch.www",
	diff.LoopbackMismatch:      "mismatch.loopback",
	diff.PortMismatch:          "mismatch.port",
	diff.PathMismatch:          "mismatch.path",
	diff.TrailingSlashMismatch: "mismatch.trailing_slash",
	diff.QueryMismatch:         "mismatch.query",
	diff.FragmentMismatch:      "mismatch.fragment",
	diff.CaseMismatch:          "mismatch.letter_case",
	diff.EncodingMismatch:      "mismatch.encoding",
	diff.WhitespaceMismatch:    "mismatch.whitespace",
	diff.OtherMismatch:         "mismatch.other",
}

// buildRedirectComparison names the mismatches of comparison. The block is empty if comparison is nil.
func buildRedirectComparison(f Formatter, comparison *report.RedirectComparison) Block {
	const maxURLRunes = 200
	if comparison == nil {
		return Block{}
	}
	if comparison.Mismatches == nil {
		return Block{Kind: Summary, Lines: []i18n.Line{f.Line("redirect_uri.identical")}}
	}
	var names i18n.Line
	for _, mismatch := range comparison.Mismatches {
		names = names.Join(", ", f.Line(mismatchMessages[mismatch]))
	}
	return Block{Kind: Summary, Lines: []i18n.Line{
		f.Line("redirect_uri.different").Join(" ", names),
		f.Line("redirect_uri.requested", textutil.TruncateMiddle(comparison.RedirectURI, maxURLRunes)),
		f.Line("redirect_uri.other_link", textutil.TruncateMiddle(comparison.OtherURL, maxURLRunes)),
		f.Line("redirect_uri.hint"),
	}}
}
