package urlscan

import (
	"iter"
	"strings"
)

// This file locates lines. A line ends in LF, CRLF or CR.

// IndexLineBreak returns the offset of the first CR or LF in text, or len(text).
func IndexLineBreak(text string) int {
	// Searching in windows keeps the time linear for a text that has only one kind of line ending.
	const windowSize = 512
	for start := 0; start < len(text); start += windowSize {
		window := text[start:min(start+windowSize, len(text))]
		offset := IndexOrEnd(window[:IndexOrEnd(window, '\n')], '\r')
		if offset < len(window) {
			return start + offset
		}
	}
	return len(text)
}

// Lines yields each line of text and its line ending, which is empty only at the end of text.
func Lines(text string) iter.Seq2[string, string] {
	return func(yield func(line, ending string) bool) {
		for text != "" {
			end := IndexLineBreak(text)
			next := min(end+1, len(text))
			if strings.HasPrefix(text[end:], "\r\n") {
				next++
			}
			if !yield(text[:end], text[end:next]) {
				return
			}
			text = text[next:]
		}
	}
}

// CountLineBreaks returns the number of line endings in text.
func CountLineBreaks(text string) int {
	count := strings.Count(text, "\n")
	if strings.Contains(text, "\r") {
		count += strings.Count(text, "\r") - strings.Count(text, "\r\n")
	}
	return count
}

// CutLineEnding splits text into its final line ending, which may be empty, and the text before it.
func CutLineEnding(text string) (before, ending string) {
	before = strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")
	return before, text[len(before):]
}

// IsLineStart reports whether only spaces and tabs precede offset on its line.
func IsLineStart(text string, offset int) bool {
	offset -= Blanks.SuffixLen(text[:offset])
	return offset == 0 || text[offset-1] == '\n' || text[offset-1] == '\r'
}

// LineEnd returns the end of the line that contains offset, excluding trailing whitespace.
func LineEnd(text string, offset int) int {
	end := offset + IndexLineBreak(text[offset:])
	return end - Whitespace.SuffixLen(text[offset:end])
}

// LastLine returns the last line of text, truncated to its last maxBytes bytes.
func LastLine(text string, maxBytes int) string {
	text = text[max(len(text)-maxBytes, 0):]
	text = text[strings.LastIndexByte(text, '\n')+1:]
	return text[strings.LastIndexByte(text, '\r')+1:]
}
