package report

import (
	"urlbot/internal/link/diff"
	"urlbot/internal/link/syntax"
)

// A RedirectComparison compares the redirect_uri of an OAuth request with the other link of a text.
type RedirectComparison struct {
	RedirectURI, OtherURL string
	Mismatches            []diff.Mismatch // nil if the two are identical
}

// addComparison compares the two links of a text. links are redacted if the report is shared.
func addComparison(r *Report, source *Source, links []*syntax.Node) {
	// Differences covers only links, so it would omit the headers and the body of a curl command.
	r.HasSameAddress = len(r.Params) == 0 && diff.HaveSameAddress(links[0], links[1])
	if r.HasSameAddress && source.Job == Decoding {
		r.Differences = diff.CompareLinks(links[0], links[1])
	}
	redirectURI, otherURL, ok := diff.FindRedirectURI(links[0], links[1])
	unredacted := source.Analysis.Links()
	if !ok || len(unredacted) != 2 {
		return
	}
	// Redaction can add or remove a mismatch, so these come from the unredacted links. They contain no text.
	if first, second, ok := diff.FindRedirectURI(unredacted[0], unredacted[1]); ok {
		r.RedirectComparison = &RedirectComparison{redirectURI, otherURL, diff.ListMismatches(first, second)}
	}
}
