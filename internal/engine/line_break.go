package engine

import (
	"urlbot/internal/link/lint"
	"urlbot/internal/report"
)

// runJoinedLink returns the report of the link without its line breaks, or nil if no link appears to be wrapped.
func (f variantFinder) runJoinedLink() *report.Report {
	for _, finding := range f.findings {
		if finding.Code == lint.LineBreakInLink {
			request := f.config.Request
			request.Text = finding.Detail
			r, _ := Run(request) // Decoding cannot fail for a request that was valid.
			return r
		}
	}
	return nil
}
