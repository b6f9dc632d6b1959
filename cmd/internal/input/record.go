package input

import (
	"errors"
	"iter"

	"urlbot/internal/link/record"
)

// alignToRecords regroups batches so that each ends at a record boundary. It delays only the lines
// of a record that may be continued.
func alignToRecords(batches iter.Seq2[Batch, error], grouping *record.Options) iter.Seq2[Batch, error] {
	return func(yield func(Batch, error) bool) {
		a := aligner{splitter: record.NewSplitter(*grouping), grouping: grouping, yield: yield}
		for batch, err := range batches {
			if err == nil {
				if !a.add(batch) {
					return
				}
				continue
			}
			// After any other error the last record is incomplete, so its redaction could be too.
			if errors.Is(err, ErrLineTruncated) && !a.flush(len(a.pending)) {
				return
			}
			if !yield(batch, err) {
				return
			}
			a.pending = a.pending[:0]
		}
		a.flush(len(a.pending))
	}
}

// An aligner buffers lines until their record is complete. Its methods return false to stop the iteration.
type aligner struct {
	splitter    *record.Splitter
	grouping    *record.Options
	pending     []byte
	recordStart int   // the offset in pending of the last record
	next        Batch // the fields of the batch that starts at pending[0]
	yield       func(Batch, error) bool
}

// add consumes the lines of batch, and yields the complete records.
func (a *aligner) add(batch Batch) bool {
	if len(a.pending) == 0 {
		a.next.Line, a.next.Encoding = batch.Line, batch.Encoding
	}
	for line := range record.SplitLines(batch.Text+batch.Ending, batch.Line) {
		wasInElement := a.splitter.InElement()
		if a.splitter.Add(line.Text, line.Ending) {
			a.next.grouping = a.grouping
		} else if !a.startRecord(wasInElement && a.splitter.InElement()) {
			return false
		}
		if len(a.pending)-a.recordStart+len(line.Text) > MaxValueBytes {
			if a.flush(a.recordStart) {
				a.yield(Batch{Line: a.next.Line}, ErrTooLong)
			}
			return false
		}
		a.pending = append(append(a.pending, line.Text...), line.Ending...)
	}
	if a.splitter.IsOpen() || batch.hasPartialLine && a.splitter.MayContinue() {
		return a.flush(a.recordStart)
	}
	return a.flush(len(a.pending))
}

// startRecord registers a record boundary at the end of pending. Each part of a split element
// becomes a batch of its own.
func (a *aligner) startRecord(splitsElement bool) bool {
	if splitsElement || a.next.InElement {
		if !a.flush(a.recordStart) {
			return false
		}
		a.next.InElement = true
		if !a.flush(len(a.pending)) {
			return false
		}
		a.next.InElement = splitsElement
	}
	a.recordStart = len(a.pending)
	return true
}

// flush yields the first size bytes of pending as a batch.
func (a *aligner) flush(size int) bool {
	if size == 0 {
		return true
	}
	lines, nextLine := record.New(string(a.pending[:size]), a.next.Line)
	batch := a.next
	batch.Text, batch.Ending = lines.Text, lines.Ending
	a.next.Line = nextLine
	a.next.InElement = a.next.InElement && a.splitter.InElement()
	a.pending = a.pending[:copy(a.pending, a.pending[size:])]
	a.recordStart = 0
	if len(a.pending) == 0 {
		a.next.grouping = nil
	}
	return a.yield(batch, nil)
}
