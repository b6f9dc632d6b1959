package edit

import (
	"slices"
	"strings"

	"urlbot/codec"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// maxRepairPasses limits how often fixLinks parses the text again. A pass applies one kind of repair
// to each link, and a repair can expose another defect.
const maxRepairPasses = 24

// fixLinks applies the repairs of the lint findings until none remains.
func (e *Editor) fixLinks() {
	for range maxRepairPasses {
		if !e.repairLinks() {
			break
		}
	}
	// A repair restores the text that was signed, so it does not invalidate the signature.
	e.changes = slices.DeleteFunc(e.changes, func(c Change) bool { return c.Kind == SignatureInvalidated })
	e.beginPass()
	defer e.endPass()
	hasRestOfLine := func(link *syntax.Node) bool { return lint.GetRestOfLine(link) != "" }
	if slices.ContainsFunc(listLinks(e.Analysis().Root), hasRestOfLine) {
		e.changes = append(e.changes, Change{Kind: SkippedRestOfLine})
	}
}

// repairLinks runs one pass of repairs, and reports whether e.text changed.
func (e *Editor) repairLinks() bool {
	extendedLinkEnd := 0 // the end offset of the last link that a repair extends to the end of its line
	return e.editLinks(func(p *plan, link *syntax.Node) {
		if p.offset < extendedLinkEnd {
			return // This link is a query that becomes part of the preceding link.
		}
		analysis := e.Analysis()
		analysis.Stream = e.job.Stream
		repairs := lint.FindRepairs(analysis, link)
		p.edits = slices.Grow(p.edits, len(repairs))
		p.changes = slices.Grow(p.changes, len(repairs))
		for _, finding := range repairs {
			if finding.Reason == lint.EndsAtSpace {
				extendedLinkEnd = urlscan.LineEnd(analysis.Root.Value, p.offset)
			}
			if finding.Code == lint.RawSpace && analysis.Stream {
				p.checkFieldDelimiters(link)
			}
			if p.tryRecordChange(finding.Node, Change{Kind: Fixed, RepairedCode: finding.Code, Name: finding.Name}) {
				p.edits = append(p.edits, finding.Repair()...)
			}
		}
	})
}

// checkFieldDelimiters rejects p if link is unquoted and one value on its line contains both a space
// and "," or ";". The line may then be a CSV row, such as "link,Home page,logo.png".
func (p *plan) checkFieldDelimiters(link *syntax.Node) {
	if getContext(link, &Job{}).position == urlscan.Enclosed {
		return
	}
	line := link.Value[link.Link.PathOffset:] + lint.GetRestOfLine(link)
	for pair := range urlscan.Pairs(line) {
		value := line[pair.Start:pair.End]
		if index := strings.IndexAny(value, ",;"); index >= 0 && strings.Contains(value, " ") {
			p.setError(AmbiguousFieldDelimiter, value[index:index+1])
		}
	}
}

// EncodeAsLink treats all of line, which starts with a link, as one URL. It repairs that URL, and
// percent-encodes the characters that are invalid in it, except in template placeholders.
func EncodeAsLink(line string, rules *ruleset.Set) string {
	options := parser.Options{ToLineEnd: true}
	link := NewEditor(Job{Fix: true, Options: options}).Edit(lint.Analyze(line, options, rules)).Text
	var encoded strings.Builder
	start := urlscan.Split(link).PathOffset
	encoded.WriteString(link[:start])
	for placeholderStart, placeholderEnd := range urlscan.Placeholders(link, start) {
		encoded.WriteString(codec.Encode(link[start:placeholderStart], codec.FullURL|codec.KeepEscapes))
		encoded.WriteString(link[placeholderStart:placeholderEnd])
		start = placeholderEnd
	}
	encoded.WriteString(codec.Encode(link[start:], codec.FullURL|codec.KeepEscapes))
	return encoded.String()
}
