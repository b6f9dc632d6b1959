package record

import (
	"iter"

	"urlbot/internal/link/urlscan"
)

// SplitLines yields each line of text as a record. The first line has the number firstLine.
func SplitLines(text string, firstLine int) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		number := firstLine
		for line, ending := range urlscan.Lines(text) {
			if !yield(Record{Text: line, Ending: ending, Line: number}) {
				return
			}
			number++
		}
	}
}

// New returns all lines of text as one record that starts on firstLine, and the number of the line after it.
func New(text string, firstLine int) (record Record, nextLine int) {
	record.Line = firstLine
	record.Text, record.Ending = urlscan.CutLineEnding(text)
	return record, firstLine + urlscan.CountLineBreaks(text)
}
