package edit

import (
	"strings"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/redirector"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// This file reports URLs that the parser heuristically treated as part of another value. They are not
// edited, and must not be skipped silently.

// checkEmbedded rejects a link in text if planLink would change a URL that is embedded in it unencoded:
// after a delimiter, or as the first value of what may be a form body or a "name=URL" setting.
func (e *Editor) checkEmbedded(link *syntax.Node, planLink planFunc) *Error {
	offset := findSecondURL(link)
	_, value, _ := strings.Cut(link.Value, "=")
	if link.Link.QueryOffset == 0 && redirector.HasHTTPPrefix(value) {
		offset = len(link.Value) - len(value) - len("=")
	}
	if offset < len(link.Value) && e.wouldChange(link.Value[offset:], planLink) {
		return newBoundaryError(AmbiguousEnd, link.Value[offset:])
	}
	return nil
}

// rejectEmbeddedInPairs rejects each "a=1; b=2" list under n that contains a URL which planLink would change.
// Such a list is parsed as cookies or as a connection string, but it may be source code.
func (e *Editor) rejectEmbeddedInPairs(n *syntax.Node, locator *syntax.Locator, planLink planFunc) {
	switch {
	case n.Nested || n.Kind == syntax.Link || !strings.Contains(n.Value, ";"), n.Format() == parser.CookieHeader:
	case n.Format() == parser.Cookies || n.Format() == parser.Properties:
		if n.Kind == syntax.Group && e.wouldChange(n.Value, planLink) {
			e.rejectLink(locator.Offset(n, 0), &Error{Kind: AmbiguousEnd, Name: ";"})
		}
	default:
		for i := range n.Children() {
			e.rejectEmbeddedInPairs(&n.Children()[i], locator, planLink)
		}
	}
}

// wouldChange reports whether planLink has edits for a web URL in text.
func (e *Editor) wouldChange(text string, planLink planFunc) bool {
	if e.operation == opRepair {
		return false // A repair is offered only with a warning, and such a URL gets none.
	}
	for {
		start := strings.Index(text, "http")
		if start < 0 {
			return false
		}
		text = text[start:]
		end := len("http")
		if redirector.HasHTTPPrefix(text) {
			end = urlTerminators.Index(text)
			for _, link := range e.analyzeText(text[:end]).Links() {
				p := plan{planResult: planResult{link: link}, mode: e.job.Mode}
				planLink(&p, link)
				p.finalizeEdits()
				if len(p.edits) > 0 {
					return true
				}
			}
		}
		text = text[end:]
	}
}

var urlTerminators = urlscan.Whitespace.With(`,|"'<>`)
