package input

import (
	"bufio"
	"errors"
	"io"
	"iter"
	"runtime"
	"strings"
)

// MaxTerminalLineBytes is the length in bytes to which a terminal in canonical mode truncates a line.
// A line of exactly this length is indistinguishable from a truncated one, so it is rejected too.
var MaxTerminalLineBytes = getTerminalLineLimit(runtime.GOOS)

func getTerminalLineLimit(goos string) int {
	if goos == "darwin" {
		// macOS buffers 1,024 bytes and then discards all input, including Enter (ttyinput in xnu's
		// bsd/kern/tty.c). After erasing one character, the user can send the truncated line.
		return 1023
	}
	// Linux discards the excess, but keeps the line terminator (termios(3)).
	return 4095
}

// readTerminalBatches yields each line from a terminal as a batch. It checks the length of the raw line,
// because removing a byte order mark or splitting at a CR would take a truncated line below the limit.
func readTerminalBatches(r io.Reader) iter.Seq2[Batch, error] {
	return func(yield func(Batch, error) bool) {
		reader := bufio.NewReader(r)
		lineNumber := 1
		for {
			text, readErr := reader.ReadString('\n')
			atEOF := errors.Is(readErr, io.EOF)
			if readErr != nil && !atEOF {
				yield(Batch{Line: lineNumber}, readErr)
				return
			}
			if text == "" {
				return
			}
			batch, err := newTerminalBatch(strings.TrimSuffix(text, "\n"), lineNumber)
			shouldContinue := yield(batch, err)
			if !shouldContinue || atEOF {
				return
			}
			lineNumber += strings.Count(batch.Text, "\n") + 1
		}
	}
}

func newTerminalBatch(text string, lineNumber int) (Batch, error) {
	if len(text) >= MaxTerminalLineBytes {
		return Batch{Line: lineNumber}, ErrLineTruncated
	}
	if lineNumber == 1 {
		text = strings.TrimPrefix(text, "\uFEFF")
	}
	text = strings.TrimSuffix(text, "\r")
	text = strings.ReplaceAll(text, "\r", "\n")
	return Batch{Text: text, Ending: "\n", Line: lineNumber}, nil
}
