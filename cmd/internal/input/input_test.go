package input

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"golang.org/x/text/encoding/unicode"
)

// readAll returns each line and each error as "LINE_NUMBER:TEXT". A batch with Whole set is not split into lines.
func readAll(r io.Reader, options Options) []string {
	var actual []string
	for batch, err := range Batches(r, options) {
		texts := strings.Split(batch.Text, "\n")
		if err != nil {
			texts = []string{err.Error()}
		} else if batch.IsEntireInput {
			texts = []string{batch.Text}
		}
		for i, text := range texts {
			actual = append(actual, fmt.Sprintf("%d:%s", batch.Line+i, text))
		}
	}
	return actual
}

func TestBatches(t *testing.T) {
	longest := strings.Repeat("x", MaxTerminalLineBytes-1)
	truncated := longest + "x"
	interactive := Options{Interactive: true}
	interactiveWhole := Options{Interactive: true, BufferInput: true}
	for _, tc := range []struct {
		name     string
		input    string
		options  Options
		expected []string
	}{
		{name: "no input"},
		{name: "one byte", input: "a", expected: []string{"1:a"}},
		{name: "an empty line", input: "\n", expected: []string{"1:"}},
		{
			name:     "every line break",
			input:    "a\rb\r\nc\n\rd\r\r\ne\r",
			expected: []string{"1:a", "2:b", "3:c", "4:", "5:d", "6:", "7:e"},
		},
		{name: "an empty line after CRLF", input: "a\r\n\nb", expected: []string{"1:a", "2:", "3:b"}},
		{name: "UTF-8 with a BOM", input: "\uFEFFa\r\nb", expected: []string{"1:a", "2:b"}},
		{
			name:     "UTF-16LE",
			input:    "\xFF\xFEa\x00\r\x00\n\x00\r\x01\r\x00b\x00",
			expected: []string{"1:a", "2:č", "3:b"},
		},
		{name: "UTF-16BE", input: "\xFE\xFF\x00a\x00\r\x00b\x00\r\x00\n", expected: []string{"1:a", "2:b"}},
		{name: "bytes that are not UTF-8", input: "\xFF\ncaf\xE9", expected: []string{"1:\xFF", "2:caf\xE9"}},

		{name: "whole", input: "a\r\n\rb\n\n", options: Options{BufferInput: true}, expected: []string{"1:a\n\nb\n"}},
		{name: "whole, with no input", options: Options{BufferInput: true}},
		{name: "whole, with an empty line", input: "\n", options: Options{BufferInput: true}, expected: []string{"1:"}},
		{name: "an empty batch on request", options: Options{BufferInput: true, YieldEmpty: true}, expected: []string{"1:"}},

		{name: "a long line in a pipe", input: truncated, expected: []string{"1:" + truncated}},
		{
			name:     "terminal lines",
			input:    "\uFEFFa\rb\r\nc",
			options:  interactive,
			expected: []string{"1:a", "2:b", "3:c"},
		},
		{
			name:     "maximum terminal line",
			input:    longest + "\n",
			options:  interactive,
			expected: []string{"1:" + longest},
		},
		{
			name:     "truncated line among others",
			input:    "a\n" + truncated + "\nb\n",
			options:  interactive,
			expected: []string{"1:a", "2:" + ErrLineTruncated.Error(), "3:b"},
		},
		{
			name:     "truncated line with a BOM",
			input:    "\uFEFF" + truncated[3:] + "\n",
			options:  interactive,
			expected: []string{"1:" + ErrLineTruncated.Error()},
		},
		{
			name:     "truncated line with a CR",
			input:    "a\r" + truncated[2:] + "\n",
			options:  interactive,
			expected: []string{"1:" + ErrLineTruncated.Error()},
		},
		{
			name:     "truncated lines, whole",
			input:    "a\n" + truncated + "\n" + truncated,
			options:  interactiveWhole,
			expected: []string{"2:" + ErrLineTruncated.Error()},
		},
		{
			name:     "lines whose total reaches the limit",
			input:    "a\n" + truncated[2:],
			options:  interactiveWhole,
			expected: []string{"1:a\n" + truncated[2:]},
		},
	} {
		readers := map[string]io.Reader{
			"at once":           strings.NewReader(tc.input),
			"byte by byte":      iotest.OneByteReader(strings.NewReader(tc.input)),
			"with an early EOF": iotest.DataErrReader(strings.NewReader(tc.input)),
		}
		for readerName, r := range readers {
			t.Run(tc.name+"/"+readerName, func(t *testing.T) {
				if actual := readAll(r, tc.options); !slices.Equal(actual, tc.expected) {
					t.Errorf("lines are %.40q, expected %.40q", actual, tc.expected)
				}
			})
		}
	}
}

func TestLineIsYieldedWithoutMoreInput(t *testing.T) {
	inputs := []string{"\n", "\r", "a\n", "a\r", "\xFF\n", "abc\r", "abc\r\n", "\uFEFFa\r", "\xFF\xFEa\x00\r\x00"}
	for _, input := range inputs {
		synctest.Test(t, func(t *testing.T) {
			r, w := io.Pipe()
			defer w.Close()
			count := 0
			go func() {
				for _, err := range Batches(r, Options{}) {
					if err == nil {
						count++
					}
				}
			}()
			_, _ = io.WriteString(w, input)
			synctest.Wait()
			if count != 1 {
				t.Errorf("%q gave %d batches while the pipe was open", input, count)
			}
		})
	}
}

func TestBatchSizeOfLargeFile(t *testing.T) {
	const lineCount = 300_000
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for _, line := range []string{"abcd\r", "abc\r\n"} {
		utf8Text := strings.Repeat(line, lineCount)
		utf16Text, _ := utf16.String(utf8Text)
		for _, file := range []string{utf8Text, utf16Text} {
			nextLine := 1
			for batch, err := range Batches(strings.NewReader(file), Options{}) {
				if err != nil || batch.Line != nextLine || len(batch.Text) > 2*targetBatchBytes {
					t.Fatalf("%q: line %d has the number %d, in a batch of %d bytes with error %v",
						line, nextLine, batch.Line, len(batch.Text), err)
				}
				nextLine += strings.Count(batch.Text, "\n") + 1
			}
			if nextLine != lineCount+1 {
				t.Errorf("%q: %d lines, expected %d", line, nextLine-1, lineCount)
			}
		}
	}
}

func TestValueSizeLimit(t *testing.T) {
	longest := strings.Repeat("x", MaxValueBytes)
	for _, tc := range []struct {
		name          string
		before, after string
		whole         bool
		expected      []string
	}{
		{name: "at the limit", before: "a\n", after: "\r\nb", expected: []string{"1:a", "2:" + longest, "3:b"}},
		{
			name:     "one byte over",
			before:   "a\rb\n",
			after:    "x\nc\n",
			expected: []string{"1:a", "2:b", "3:" + ErrTooLong.Error()},
		},
		{name: "whole, at the limit", after: "\n", whole: true, expected: []string{"1:" + longest}},
		{name: "whole, one byte over", before: "\n", whole: true, expected: []string{"1:" + ErrTooLong.Error()}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			r := io.MultiReader(strings.NewReader(tc.before), strings.NewReader(longest), strings.NewReader(tc.after))
			if actual := readAll(r, Options{BufferInput: tc.whole}); !slices.Equal(actual, tc.expected) {
				t.Errorf("lines are %.40q, expected %.40q", actual, tc.expected)
			}
		})
	}
}

func TestReadErrorDropsOnlyIncompleteLine(t *testing.T) {
	for _, isInteractive := range []bool{false, true} {
		r := io.MultiReader(strings.NewReader("abc\nunfinished"), iotest.ErrReader(errors.New("broken")))
		actual := readAll(r, Options{Interactive: isInteractive})
		if !slices.Equal(actual, []string{"1:abc", "2:broken"}) {
			t.Errorf("with Interactive=%t, lines are %q, expected line 1 and the error", isInteractive, actual)
		}
	}
}

func FuzzBatches(f *testing.F) {
	f.Add("a\r\nb\r\rc\n\r", uint(2))
	f.Fuzz(func(t *testing.T, suffix string, split uint) {
		input := "x" + suffix // The first byte rules out a byte order mark.
		splitOffset := split % uint(len(input))
		r := io.MultiReader(strings.NewReader(input[:splitOffset]), strings.NewReader(input[splitOffset:]))
		text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(input)
		expected := "1:" + strings.TrimSuffix(text, "\n")
		actual := readAll(r, Options{BufferInput: true})
		if !slices.Equal(actual, []string{expected}) {
			t.Errorf("batches are %q, expected %q", actual, expected)
		}
	})
}
