package edit

import (
	"errors"
	"slices"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// checkPlan returns the reason to reject p, or else adapts its edits to the text around its link.
// [Editor.applyPlans] performs the checks that need the edited text.
func (e *Editor) checkPlan(p *plan, context *linkContext) *Error {
	link := p.link
	if len(e.Analysis().ExceededLimits) > 0 && containsUnparsed(link) {
		return &Error{Kind: LimitExceeded}
	}
	if err := context.checkLineBreaks(p, e.text); err != nil || len(p.edits) == 0 {
		return err
	}
	if hasMixedQuoting(link) {
		return &Error{Kind: Syntax}
	}
	if slices.ContainsFunc(p.edits, func(edit syntax.Edit) bool { return edit.Node == link.Parent }) {
		return p.propagateToParent()
	}
	edits, err := syntax.PropagateEdits(link, p.edits)
	if err != nil {
		return convertTreeError(err)
	}
	p.edits = edits
	if err := context.checkBoundary(link, edits, e.operation, &e.job); err != nil {
		return err
	}
	if err := e.checkEntities(p); err != nil {
		return err
	}
	inCommand := context.before != "" && parser.InCommand(link)
	fillsLine := context.position == urlscan.AloneOnLine && link.Parent.IsTopLevel() && !inCommand
	if fillsLine && !insertsAny(edits, &urlscan.Whitespace) {
		return nil // Such a link is parsed up to the end of the line, so nothing needs escaping.
	}
	return context.escapeEdits(p, inCommand)
}

// propagateToParent converts p.edits to edits of the link's parent, and sets p.expectedLink. It
// handles a repair that changes how the link is escaped in its parent, or that extends the link.
func (p *plan) propagateToParent() *Error {
	edits, err := syntax.PropagateEdits(p.link.Parent, p.edits)
	if err != nil {
		return convertTreeError(err)
	}
	end := max(p.link.End(), edits[len(edits)-1].End)
	p.edits = edits
	p.expectedLink = syntax.SpliceRange(p.link.Parent.Value, p.link.Start(), end, edits)
	return nil
}

// convertTreeError converts an error from [syntax.PropagateEdits] or [syntax.ApplyEdits].
func convertTreeError(err error) *Error {
	if errors.Is(err, syntax.ErrOverlap) {
		return &Error{Kind: Overlap}
	}
	return &Error{Kind: ReadOnly}
}

// insertsAny reports whether the new text of any of edits contains a byte in chars.
func insertsAny(edits []syntax.Edit, chars *urlscan.ByteSet) bool {
	return slices.ContainsFunc(edits, func(edit syntax.Edit) bool { return chars.MatchesAny(edit.Text) })
}

// hasMixedQuoting reports whether link is in a shell word that has several kinds of quotes.
func hasMixedQuoting(link *syntax.Node) bool {
	for n := link; n != nil; n = n.Parent {
		if parser.HasMixedQuoting(n) {
			return true
		}
	}
	return false
}

// maxVerifyAttempts limits how often one pass parses the edited text, which keeps the time linear.
const maxVerifyAttempts = 3

// applyPlans applies the edits of the plans that have no error to e.text. If any has an expectedLink,
// it parses the result, rejects the plans whose link differs, and retries without them.
func (e *Editor) applyPlans() {
	root := e.Analysis().Root
	for attempt := 1; ; attempt++ {
		needsVerification := false
		e.edits = e.edits[:0]
		for i := range e.plans {
			if p := &e.plans[i]; p.err == nil {
				e.edits = append(e.edits, p.edits...)
				needsVerification = needsVerification || p.expectedLink != ""
			}
		}
		if len(e.edits) == 0 {
			return
		}
		var err error
		e.edits, err = syntax.PropagateEdits(root, e.edits)
		if err != nil || attempt > maxVerifyAttempts {
			e.rejectAllPlans()
			return
		}
		text := syntax.Splice(root.Value, e.edits)
		if !needsVerification {
			e.text, e.analysis = text, nil
			return
		}
		analysis := e.analyzeForPass(text)
		if e.verifyPlans(analysis.Root) {
			e.text, e.analysis = text, analysis
			return
		}
	}
}

// rejectAllPlans rejects each plan that has edits.
func (e *Editor) rejectAllPlans() {
	for i := range e.plans {
		if len(e.plans[i].edits) > 0 {
			e.plans[i].setError(Syntax, "")
		}
	}
}

// verifyPlans rejects each plan whose expectedLink is not in root, the tree of the edited text.
// It returns false if it rejected any.
func (e *Editor) verifyPlans(root *syntax.Node) bool {
	var locator syntax.Locator
	offsetMap := syntax.NewOffsetMap(e.edits)
	linksByOldOffset := map[int]*syntax.Node{}
	for _, link := range listLinks(root) {
		linksByOldOffset[offsetMap.ToOriginal(locator.Offset(link, 0))] = link
	}
	allMatch := true
	for i := range e.plans {
		p := &e.plans[i]
		if p.err == nil && p.expectedLink != "" && !p.isExpectedLink(linksByOldOffset[p.offset]) {
			p.setError(Syntax, "")
			allMatch = false
		}
	}
	return allMatch
}

// isExpectedLink reports whether link, which was parsed at the position of p.link in the edited
// text and may be nil, equals p.expectedLink. If so, the edit did not move the link's boundaries.
func (p *planResult) isExpectedLink(link *syntax.Node) bool {
	if link == nil { // A path is not detected as a link once its query is removed.
		return urlscan.SchemeLen(p.expectedLink) == 0 && !urlscan.Whitespace.MatchesAny(p.expectedLink)
	}
	if link.Parent.Format() != p.link.Parent.Format() {
		return false
	}
	// The edit may have removed the last evidence of an encoding, which the parser then does not decode.
	encoded := p.expectedLink
	for n := p.link; n != nil && link.Value != encoded; n = n.Parent {
		if n.Encoding != nil {
			encoded = n.Encoding.Encode(encoded)
		}
	}
	return link.Value == encoded || link.Raw() == p.expectedLink
}
