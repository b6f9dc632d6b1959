// Package edit rewrites the links in a text. Each link gets a plan: a list of edits on the syntax
// tree, which leave all other bytes unchanged. Every plan must pass the checks in check.go. If one
// fails, that link is rejected and stays unchanged, and the other links are still edited.
package edit

import (
	"cmp"
	"maps"
	"runtime"
	"slices"
	"strings"

	"urlbot/codec"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A Job specifies the operations to apply to each link. They run in the order of its fields.
type Job struct {
	ParamList string // the output of [FormatParamList], as modified by the user
	Fix       bool
	Clean     bool
	Remove    []string
	Set       []Pair
	Defang    bool
	Mask      bool

	Mode    codec.Mode     // the percent-encoding mode for text that is inserted in a query
	Options parser.Options // the options with which the input was parsed
	// Stream indicates that the input is a record of a stream, so it is never treated as a single URL.
	Stream bool
	// URLPerLine indicates that each line which contains only a link is a single URL.
	URLPerLine bool
	// InElement indicates that the input is part of an XML or HTML element that is too large for one record.
	InElement bool
	// ForceGC runs the garbage collector after each pass over a large text. Otherwise the next pass may allocate
	// its tree before the previous one is freed. The public API leaves that decision to its caller.
	ForceGC bool
}

// An operation is a class of edits that have the same boundary checks.
type operation uint8

const (
	opExplicit operation = iota // the user specified the parameters to change
	opClean                     // the parameters are selected automatically, so the checks are stricter
	opRepair                    // a raw space may be the defect to repair, so it is allowed
)

// An Editor applies one [Job] to a sequence of inputs. It is not safe for concurrent use.
type Editor struct {
	job       Job
	operation operation // the operation in progress

	original   *lint.Analysis
	text       string          // the input with the edits so far
	analysis   *lint.Analysis  // the analysis of text; nil until first use
	markup     *urlscan.Markup // the XML elements of text; nil until first use
	changes    []Change
	offsetMaps []syntax.OffsetMap // one for each pass that changed text
	rejections map[int]*Error     // keyed by the link's offset in the original input
	// needsRollback indicates that a link was rejected after an earlier pass may have changed it.
	needsRollback bool

	// Buffers that are reused between passes, to avoid allocations.
	links []*syntax.Node
	plan  plan
	plans []planResult
	edits []syntax.Edit
}

// NewEditor returns an Editor for job.
func NewEditor(job Job) *Editor { return &Editor{job: job, rejections: map[int]*Error{}} }

// Edit applies the job to the text of original. The result's Changes are valid until the next call.
func (e *Editor) Edit(original *lint.Analysis) Result {
	e.original = original
	clear(e.rejections)
	e.runCheckedOperations()
	if e.needsRollback { // The second run skips the rejected links in every pass.
		e.runCheckedOperations()
	}
	if e.job.Defang {
		e.defangLinks()
	}
	if e.job.Mask {
		e.maskText()
	}
	if len(e.rejections) > 0 {
		e.changes = append(e.listRejections(), e.changes...)
	}
	return Result{e.text, e.changes}
}

// runCheckedOperations applies the operations that can reject a link, starting from the original input.
func (e *Editor) runCheckedOperations() {
	e.text, e.analysis = e.original.Root.Value, e.original
	e.changes, e.offsetMaps, e.needsRollback = e.changes[:0], e.offsetMaps[:0], false
	if e.job.ParamList != "" {
		e.operation = opExplicit
		e.applyParamList(e.job.ParamList)
	}
	if e.job.Fix {
		e.operation = opRepair
		e.fixLinks()
	}
	if e.job.Clean {
		e.operation = opClean
		e.editLinks(e.planClean)
	}
	if e.job.Remove != nil || e.job.Set != nil {
		e.operation = opExplicit
		e.editLinks(e.planRemoveAndSet)
	}
}

// Analysis returns the analysis of the edited text, which it parses on first use.
func (e *Editor) Analysis() *lint.Analysis {
	switch {
	case e.analysis != nil:
	case e.text == e.original.Root.Value:
		e.analysis = e.original
	default:
		e.analysis = e.analyzeText(e.text)
	}
	return e.analysis
}

// maxRetainedTextBytes is the length of the longest text whose tree is shared between passes. A tree is about
// 20 times as large as its text, so for a longer one each pass parses and releases one link at a time.
const maxRetainedTextBytes = 512 << 10

// analyzeForPass returns a new analysis of text. If text exceeds maxRetainedTextBytes, its links are deferred.
func (e *Editor) analyzeForPass(text string) *lint.Analysis {
	analysis := e.analyzeText(text)
	if len(text) > maxRetainedTextBytes {
		analysis.DeferLinks()
	}
	return analysis
}

// beginPass gives a pass over a large text its own tree, so that it can release the links.
func (e *Editor) beginPass() {
	if len(e.text) > maxRetainedTextBytes {
		e.analysis = e.analyzeForPass(e.text)
	}
}

// endPass drops every reference to the trees of a pass over a large text.
func (e *Editor) endPass() {
	if len(e.text) <= maxRetainedTextBytes {
		return
	}
	e.analysis, e.links, e.plan, e.plans, e.edits = nil, nil, plan{}, nil, nil
	if e.job.ForceGC {
		runtime.GC()
	}
}

func (e *Editor) analyzeText(text string) *lint.Analysis {
	return lint.Analyze(text, e.job.Options, e.original.Rules)
}

// setText replaces e.text, and invalidates its cached analysis if text is different.
func (e *Editor) setText(text string) {
	if text != e.text {
		e.text, e.analysis = text, nil
	}
}

// A planFunc adds the changes of one operation for link to p.
type planFunc func(p *plan, link *syntax.Node)

// editLinks runs one pass: it calls planLink for each editable link, and applies the plans that
// pass the checks. It reports whether e.text changed.
func (e *Editor) editLinks(planLink planFunc) bool {
	e.beginPass()
	defer e.endPass()
	previousText := e.text
	e.buildPlans(planLink)
	e.applyPlans()
	e.recordChanges(previousText)
	if e.text == previousText {
		return false
	}
	e.offsetMaps = append(e.offsetMaps, syntax.NewOffsetMap(e.edits))
	return true
}

// buildPlans sets e.plans to a checked plan for each editable link that is not yet rejected.
func (e *Editor) buildPlans(planLink planFunc) {
	var locator syntax.Locator
	links := e.findLinks()
	e.plans, e.markup = slices.Grow(e.plans[:0], len(links)), nil
	for link := range syntax.VisitLinks(links) {
		offset := locator.Offset(link, 0)
		context := getContext(link, &e.job)
		if e.rejections[e.getOriginalOffset(offset)] != nil || !context.isEditable(link) {
			continue
		}
		e.plans = e.plans[:len(e.plans)+1] // Reslicing reuses the buffers of an earlier plan.
		p, result := &e.plan, &e.plans[len(e.plans)-1]
		p.planResult = planResult{link: link, offset: offset, edits: result.edits[:0], changes: result.changes[:0]}
		p.mode = e.job.Mode
		planLink(p, link)
		p.finalizeEdits()
		if p.err == nil {
			p.err = e.checkPlan(p, &context)
		}
		if p.err == nil && len(p.edits) == 0 && context.extent == inText {
			p.err = e.checkEmbedded(link, planLink)
		}
		clear(p.edits[len(p.edits):cap(p.edits)]) // Stale edits would keep the released nodes in memory.
		*result = p.planResult
	}
	e.rejectEmbeddedInPairs(e.Analysis().Root, &locator, planLink)
}

// recordChanges records the changes or the rejection of each plan. The plans' offsets refer to text.
func (e *Editor) recordChanges(text string) {
	e.changes = slices.Grow(e.changes, len(e.plans))
	lineIndex, countedBytes := 0, 0
	for i := range e.plans {
		p := &e.plans[i]
		if p.err != nil {
			e.rejectLink(p.offset, p.err)
			continue
		}
		lineIndex += urlscan.CountLineBreaks(text[countedBytes:p.offset])
		countedBytes = p.offset
		for j := range p.changes {
			p.changes[j].LineIndex = lineIndex
		}
		e.changes = append(e.changes, p.changes...)
	}
}

// findLinks returns the links in e.text. It records a rejection for each range that may contain
// links but is unparsed because a limit was exceeded.
func (e *Editor) findLinks() []*syntax.Node {
	var locator syntax.Locator
	e.links = appendLinks(e.links[:0], e.Analysis().Root, false, func(n *syntax.Node, offset int) {
		e.rejectLink(locator.Offset(n, offset), &Error{Kind: LimitExceeded})
	})
	return e.links
}

// listLinks is like [Editor.findLinks] for any tree, and ignores unparsed ranges.
func listLinks(root *syntax.Node) []*syntax.Node {
	return appendLinks(nil, root, false, func(*syntax.Node, int) {})
}

// appendLinks appends the links under n that are not nested in another link, or are in its link
// text. It calls onUnparsed with the start of each unparsed range that may contain a link.
func appendLinks(
	links []*syntax.Node, n *syntax.Node, inLinkText bool, onUnparsed func(n *syntax.Node, offset int),
) []*syntax.Node {
	inheritsLinkText := n.Kind == syntax.Group || n.Kind == syntax.Text || n.Kind == syntax.Link
	inLinkText = n.Kind == syntax.LinkText || inLinkText && inheritsLinkText
	if n.Nested && !inLinkText {
		return links
	}
	if n.Kind == syntax.Link {
		return append(links, n)
	}
	parsedLength := len(n.Value) - n.UnparsedLen()
	children := n.Children()
	for i := 0; i < len(children) && children[i].Start() < parsedLength; i++ {
		links = appendLinks(links, &children[i], inLinkText, onUnparsed)
	}
	if strings.ContainsAny(n.Value[parsedLength:], "/=%") {
		onUnparsed(n, parsedLength)
	}
	return links
}

// rejectLink records err for the link that starts at offset in the input of the current pass.
func (e *Editor) rejectLink(offset int, err *Error) {
	e.rejections[e.getOriginalOffset(offset)] = err
	e.needsRollback = e.needsRollback || len(e.offsetMaps) > 0
}

// getOriginalOffset maps the start offset of a link in the input of the current pass to its
// offset in the original input, which identifies the link across passes.
func (e *Editor) getOriginalOffset(offset int) int {
	for _, offsetMap := range slices.Backward(e.offsetMaps) {
		offset = offsetMap.ToOriginal(offset)
	}
	return offset
}

// listRejections returns the rejections in input order, with their line numbers set.
func (e *Editor) listRejections() (changes []Change) {
	lineNumber, countedBytes := 1, 0
	for _, offset := range slices.Sorted(maps.Keys(e.rejections)) {
		lineNumber += urlscan.CountLineBreaks(e.original.Root.Value[countedBytes:offset])
		countedBytes = offset
		err := e.rejections[offset]
		err.Line = cmp.Or(err.Line, lineNumber) // An error in Job.ParamList keeps its line in that list.
		changes = append(changes, Change{Kind: Rejected, Err: err})
	}
	return changes
}
