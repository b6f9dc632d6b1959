// Package record groups the lines of a stream into records that can be parsed independently.
//
// A record is a line and its continuation lines, as in a log shipper. Every multi-line construct
// that package parser parses is contained in one record. Grouping more lines than necessary costs only
// latency and memory, so ambiguous lines are grouped.
package record

import (
	"iter"
	"strings"

	"urlbot/internal/link/urlscan"
)

// SoftLimit is the size in bytes above which a record is split, if its syntax allows that.
const SoftLimit = 1 << 20

// Options select the constructs that a [Splitter] recognizes.
type Options struct {
	// Lookahead also groups after a line that is complete by itself but may be continued.
	// Without it, a line is delayed only while its syntax is unfinished.
	Lookahead bool
	// Fields also groups a value with a name on another line, which redaction needs.
	Fields bool
}

// A Record is one or more consecutive lines.
type Record struct {
	Text   string // without the last line ending
	Ending string // the last line ending; empty at the end of an input that has none
	Line   int    // the number of the first line, from 1
}

// Split yields the records of text, whose first line has the number firstLine.
func Split(text string, firstLine int, options Options) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		splitter := NewSplitter(options)
		start, end, lineCount := 0, 0, 0
		flush := func() bool {
			record := Record{Line: firstLine}
			record.Text, record.Ending = urlscan.CutLineEnding(text[start:end])
			start, firstLine, lineCount = end, firstLine+lineCount, 0
			return yield(record)
		}
		for line, ending := range urlscan.Lines(text) {
			if !splitter.Add(line, ending) && start < end && !flush() {
				return
			}
			end += len(line) + len(ending)
			lineCount++
		}
		if start < end {
			flush()
		}
	}
}

// A line is the input to each construct's scanner.
type line struct {
	text    string // without the line ending
	ending  string
	content string // text without leading and trailing whitespace
	indent  int    // in bytes
}

// A Splitter finds the record boundaries in a sequence of lines.
//
// Each of its scanners tracks one kind of construct. Its scan method consumes a line and reports
// whether that line continues a construct that earlier lines left open.
type Splitter struct {
	options Options
	size    int // of the current record, in bytes

	json         jsonScanner
	markup       markupScanner
	continuation continuationScanner
	section      sectionScanner
	yaml         yamlScanner
}

// NewSplitter returns a Splitter for the first line of an input.
func NewSplitter(options Options) *Splitter { return &Splitter{options: options} }

// Add consumes the next line, and reports whether it belongs to the same record as the previous one.
func (s *Splitter) Add(text, ending string) (continues bool) {
	text = strings.TrimPrefix(text, "\uFEFF")
	indent := urlscan.Blanks.PrefixLen(text)
	l := &line{text, ending, text[indent : len(text)-urlscan.Blanks.SuffixLen(text[indent:])], indent}

	isOversized := s.size > SoftLimit
	if isOversized {
		s.markup.discardUnconfirmed()
		s.section.discardUnconfirmed()
	}
	splitsMarkup := s.size > 2*SoftLimit || isOversized && s.markup.endsWithEndTag
	splitsJSON := isOversized && !s.options.Fields

	// Every scanner must see every line, so these calls are not short-circuited.
	inJSON := s.json.scan(l)
	inMarkup := s.markup.scan(l, s.options)
	isJoined := s.continuation.scan(l, s.options)
	inSection := s.section.scan(l, s.options)
	inYAML := s.options.Fields && s.yaml.scan(l)

	continues = inJSON && !splitsJSON || inMarkup && !splitsMarkup || isJoined || inSection || inYAML
	if !continues {
		s.size = 0
	}
	s.size += len(text) + len(ending)
	return continues
}

// IsOpen reports whether the next line may continue the current record.
func (s *Splitter) IsOpen() bool {
	return s.json.depth > 0 || s.markup.elements.IsOpen() ||
		s.continuation.isOpen() || s.section.isOpen() || s.yaml.isOpen
}

// MayContinue reports whether the current record is complete, but the next line could still extend it.
// A reader should wait for that line only if it has already received a part of it.
func (s *Splitter) MayContinue() bool { return s.yaml.isScalar }

// InElement reports whether the lines so far end inside an XML or HTML element.
func (s *Splitter) InElement() bool { return s.markup.elements.IsOpen() }
