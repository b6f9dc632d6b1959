// Package randomness finds the random-looking substrings of a text, such as keys and IDs.
//
// It compares two models of a substring: words and numbers written by a person, and characters sampled
// uniformly from an alphabet. The cost under a model is the number of bits needed to encode the substring.
// A substring is random if its cost under the second model is clearly lower.
//
// A token is a run of ASCII letters, digits and joiners (punctuation), such as "docs/getUser2-v1". Joiners
// split it into segments, such as "getUser2", and a segment consists of words and numbers. A segment is
// classified as a unit. Text outside tokens, including every non-ASCII letter, is never random.
package randomness

import (
	"iter"
	"strings"
)

// minLength is the length in bytes of the shortest random span. Shorter text cannot be classified reliably.
const minLength = 8

// FindRandomSpans yields the byte range [start, end) of each substring of text that is not words, a number,
// a date, a version, a product code or an article's title. The spans are sorted and do not overlap.
func FindRandomSpans(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		scanText(text, yield)
	}
}

// ContainsRandomSpan reports whether [FindRandomSpans] yields any span for text.
func ContainsRandomSpan(text string) bool {
	for range FindRandomSpans(text) {
		return true
	}
	return false
}

// scanText yields the random spans of each token of at least minLength bytes.
func scanText(text string, yield func(int, int) bool) {
	for start := 0; start < len(text); {
		end := skipClass(text, start, alphanumeric|joiner)
		if end-start >= minLength {
			shouldContinue := scanToken(text, trimTitle(text, trimToken(text, start, end)), yield)
			if !shouldContinue {
				return
			}
		}
		start = end + 1
	}
}

// A span is the byte range [start, end) of a text.
type span struct{ start, end int }

func (s span) length() int {
	return s.end - s.start
}

// trimToken returns the token text[start:end] without surrounding punctuation and without a file extension.
// The cost of an extension such as "jpg" does not distinguish it from the end of a random name.
func trimToken(text string, start, end int) span {
	end = start + len(strings.TrimRight(text[start:end], "./~"))
	start = end - len(strings.TrimLeft(text[start:end], "./~"))
	const maxExtensionLength = len(".woff2")
	for dot := end - 2; dot > max(start, end-maxExtensionLength-1); dot-- {
		if text[dot] == '.' && skipClass(text, dot+1, letter) >= end-1 {
			return span{start, dot}
		}
	}
	return span{start, end}
}

// scanToken yields the random spans of token. It returns false as soon as yield does.
func scanToken(text string, token span, yield func(int, int) bool) bool {
	var search search
	// The latest match is not yielded yet, because later segments may extend it.
	pending := match{span: span{token.start, token.start}}
	for offset := skipClass(text, token.start, joiner); offset < token.end; {
		seg := readSegment(text, offset)
		offset = skipClass(text, seg.end, joiner)
		search.addSegment(text, seg)
		next, found := search.findMatch(pending)
		if !found {
			continue
		}
		if pending.length() > 0 && next.start > pending.start {
			shouldContinue := yield(pending.start, pending.end)
			if !shouldContinue {
				return false
			}
		}
		pending = next
		search.reset()
	}
	if pending.length() == 0 {
		return true
	}
	if !search.isReadableAfter(pending, token.end) {
		pending.end = token.end
	}
	if isInProductCode(text, token, pending.span) {
		return true
	}
	return yield(pending.start, skipPadding(text, pending.end))
}

// skipPadding returns the end of the base64 padding at text[offset:]. An "=" that precedes a value is a
// separator, and is not skipped.
func skipPadding(text string, offset int) int {
	end := len(text) - len(strings.TrimPrefix(strings.TrimPrefix(text[offset:], "="), "="))
	if hasClassAt(text, end, alphanumeric|joiner) {
		return offset
	}
	return end
}
