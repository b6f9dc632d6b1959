package input

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"slices"

	"urlbot/internal/link/record"
)

// targetBatchBytes is the approximate size of a batch while more input is available.
const targetBatchBytes = 128 << 10

// readStreamBatches yields the lines of a pipe or a file. A batch ends at targetBatchBytes, or when
// the next read could block.
func readStreamBatches(r io.Reader, verbatim bool) iter.Seq2[Batch, error] {
	return func(yield func(Batch, error) bool) {
		raw := bufio.NewReaderSize(r, targetBatchBytes)
		text, textEncoding, err := newTextReader(raw, verbatim)
		pending := lineBuffer{firstLine: 1}
		for err == nil {
			err = pending.readFrom(text)
			shouldFlush := err != nil || raw.Buffered() == 0 || pending.completeBytes >= targetBatchBytes
			if !shouldFlush || pending.completeBytes == 0 {
				continue
			}
			batch := pending.takeBatch()
			batch.Encoding, batch.hasPartialLine = textEncoding, len(pending.text) > 0
			if !verbatim {
				batch.Ending = "\n"
			}
			if !yield(batch, nil) {
				return
			}
		}
		if !errors.Is(err, io.EOF) {
			yield(Batch{Line: pending.firstLine}, err)
		}
	}
}

// A lineBuffer contains the text that has been read but not yet yielded.
type lineBuffer struct {
	text          []byte
	completeBytes int // the length of the prefix of text that consists of complete lines
	firstLine     int // the number of the first line in text
}

// readFrom appends the result of one call to r.Read. Complete lines remain available after an error.
func (b *lineBuffer) readFrom(r io.Reader) error {
	start := len(b.text)
	if start == cap(b.text) {
		// Double the buffer, up to the size that a line of MaxValueBytes bytes requires.
		doubling := max(start, targetBatchBytes)
		needed := b.completeBytes + MaxValueBytes + targetBatchBytes - start
		b.text = slices.Grow(b.text, min(doubling, needed))
	}
	n, err := r.Read(b.text[start:cap(b.text)])
	b.text = b.text[:start+n]

	// A final CR does not complete its line yet, because an LF may follow.
	searchStart := max(start-len("\r"), b.completeBytes)
	searched := bytes.TrimSuffix(b.text[searchStart:], []byte("\r"))
	firstBreak := bytes.IndexAny(searched, "\r\n")
	if firstBreak < 0 {
		firstBreak = len(searched)
	}
	// One read is far shorter than MaxValueBytes, so only its first line can exceed that.
	if searchStart+firstBreak-b.completeBytes > MaxValueBytes {
		return ErrTooLong
	}
	if firstBreak < len(searched) {
		b.completeBytes = searchStart + bytes.LastIndexAny(searched, "\r\n") + 1
	}
	if errors.Is(err, io.EOF) {
		b.completeBytes = len(b.text)
	}
	return err
}

// takeBatch removes the complete lines from b and returns them.
func (b *lineBuffer) takeBatch() Batch {
	lines, nextLine := record.New(string(b.text[:b.completeBytes]), b.firstLine)
	b.firstLine = nextLine
	remainingBytes := copy(b.text, b.text[b.completeBytes:])
	b.text = b.text[:remainingBytes]
	b.completeBytes = 0
	return Batch{Text: lines.Text, Ending: lines.Ending, Line: lines.Line}
}
