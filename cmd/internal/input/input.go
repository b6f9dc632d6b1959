// Package input reads standard input in batches of complete lines.
package input

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding"

	"urlbot/internal/link/record"
)

// MaxValueBytes is the size limit in bytes of a line, a record, or an input that is read as one batch.
const MaxValueBytes = 64 << 20

var (
	// ErrTooLong reports a value that exceeds MaxValueBytes. It ends the iteration.
	ErrTooLong = errors.New("value exceeds the size limit")
	// ErrInvalidUTF16 reports verbatim input that has a UTF-16 byte order mark and malformed content.
	ErrInvalidUTF16 = errors.New("invalid UTF-16")
	// ErrLineTruncated reports a line from a terminal that reached MaxTerminalLineBytes and may be truncated.
	// The iteration continues with the next line, unless Options.Whole is set.
	ErrLineTruncated = errors.New("line truncated by the terminal")
)

// A Batch is a sequence of consecutive lines. A Batch that is yielded with an error has no text, and
// its Line is the first line of the rejected value.
type Batch struct {
	Text          string // the lines, without the last line ending
	Ending        string // the last line ending; always LF unless the input is verbatim
	Line          int    // the number of the first line, from 1
	IsEntireInput bool   // the batch is the entire input
	// InElement reports that the batch is one record of an element that exceeds [record.SoftLimit].
	InElement bool
	// Encoding is the encoding of verbatim input that is not UTF-8, or nil.
	Encoding encoding.Encoding

	grouping       *record.Options // nil if each line is a record
	hasPartialLine bool            // the start of the next line has been read
}

// Options configure [Batches].
type Options struct {
	// BufferInput buffers the entire input, and yields it as one batch at EOF.
	BufferInput bool
	// Grouping, if it is not nil, makes each batch end at a record boundary.
	Grouping *record.Options
	// Verbatim preserves line endings and the byte order mark, which appears as U+FEFF.
	Verbatim bool
	// YieldEmpty makes Whole yield an empty batch if there is no input at all.
	YieldEmpty bool
	// Interactive indicates that the input is a terminal, which truncates long lines.
	Interactive bool
}

// Batches yields the lines of r in UTF-8, as soon as they are available. A line ends in LF, CRLF or CR.
// Unless options.Verbatim is set, line endings become LF and a byte order mark is removed.
func Batches(r io.Reader, options Options) iter.Seq2[Batch, error] {
	batches := readStreamBatches(r, options.Verbatim)
	if options.Interactive {
		batches = readTerminalBatches(r)
	}
	switch {
	case options.BufferInput:
		return joinBatches(batches, options)
	case options.Grouping != nil:
		return alignToRecords(batches, options.Grouping)
	}
	return batches
}

// Records yields the records of b: its entire text if asSingleRecord is set, its groups of lines if it
// was read with [Options.Grouping], and otherwise each line.
func (b *Batch) Records(asSingleRecord bool) iter.Seq[record.Record] {
	return func(yield func(record.Record) bool) {
		switch {
		case asSingleRecord || b.InElement:
			yield(record.Record{Text: b.Text, Ending: b.Ending, Line: b.Line})
		case b.grouping != nil:
			record.Split(b.Text+b.Ending, b.Line, *b.grouping)(yield)
		default:
			record.SplitLines(b.Text+b.Ending, b.Line)(yield)
		}
	}
}

// joinBatches yields the concatenation of batches, or a single error.
func joinBatches(batches iter.Seq2[Batch, error], options Options) iter.Seq2[Batch, error] {
	return func(yield func(Batch, error) bool) {
		joined := Batch{Line: 1, IsEntireInput: true, grouping: options.Grouping}
		var parts []string
		size, firstTruncatedLine := 0, 0
		for batch, err := range batches {
			if errors.Is(err, ErrLineTruncated) {
				// Keep reading: after an exit, the shell would execute the remaining pasted lines.
				firstTruncatedLine = cmp.Or(firstTruncatedLine, batch.Line)
				continue
			}
			size += len(joined.Ending) + len(batch.Text)
			if err == nil && size > MaxValueBytes {
				err = ErrTooLong
			}
			if err != nil {
				yield(Batch{Line: 1}, err)
				return
			}
			parts = append(parts, joined.Ending, batch.Text)
			joined.Ending = batch.Ending
			joined.Encoding = batch.Encoding
		}
		switch {
		case firstTruncatedLine > 0:
			yield(Batch{Line: firstTruncatedLine}, ErrLineTruncated)
		case len(parts) > 0 || options.YieldEmpty:
			joined.Text = strings.Join(parts, "")
			yield(joined, nil)
		}
	}
}
