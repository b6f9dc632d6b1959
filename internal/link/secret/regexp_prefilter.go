package secret

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"urlbot/internal/link/urlscan"
)

// newCustomPattern returns a pattern for the user-defined expression re. It derives the prefilter from the
// syntax of re, so that re runs on few texts.
func newCustomPattern(re *regexp.Regexp) pattern {
	p := pattern{find: func(text string) [][]int { return re.FindAllStringIndex(text, -1) }}
	parsed, err := syntax.Parse(re.String(), syntax.Perl)
	if err == nil { // Otherwise re runs on every text.
		p.literals, p.runs, p.isAnchored = findRequiredLiterals(parsed), findRequiredRuns(parsed), hasAnchor(parsed)
	}
	return p
}

// findRequiredLiterals returns literals such that every match of re contains one of them, or nil.
func findRequiredLiterals(re *syntax.Regexp) (literals []string) {
	switch re.Op {
	case syntax.OpLiteral:
		// The index ignores the case of ASCII letters only.
		isNonASCII := func(r rune) bool { return r >= utf8.RuneSelf }
		for substring := range strings.FieldsFuncSeq(string(re.Rune), isNonASCII) {
			if len(substring) >= minLiteralBytes {
				return []string{substring}
			}
		}
	case syntax.OpCapture, syntax.OpConcat, syntax.OpPlus:
		for _, part := range re.Sub {
			if found := findRequiredLiterals(part); getMinLength(found) > getMinLength(literals) {
				literals = found
			}
		}
	case syntax.OpAlternate:
		for _, alternative := range re.Sub {
			found := findRequiredLiterals(alternative)
			if found == nil {
				return nil
			}
			literals = append(literals, found...)
		}
	}
	return literals
}

func getMinLength(literals []string) int {
	if literals == nil {
		return 0
	}
	return len(slices.MinFunc(literals, func(a, b string) int { return len(a) - len(b) }))
}

// A charRun is length consecutive bytes of chars, as required by "[0-9]{12}".
type charRun struct {
	chars  urlscan.ByteSet
	length int
}

// findRequiredRuns returns runs that every match of re contains.
func findRequiredRuns(re *syntax.Regexp) (runs []charRun) {
	switch {
	case re.Op == syntax.OpCapture, re.Op == syntax.OpConcat:
		for _, part := range re.Sub {
			runs = append(runs, findRequiredRuns(part)...)
		}
	case re.Op == syntax.OpRepeat && re.Sub[0].Op == syntax.OpCharClass:
		runs = append(runs, charRun{convertCharClass(re.Sub[0].Rune), re.Min})
	}
	return runs
}

// convertCharClass converts ranges, the first and last rune of each range of a character class, to a byte
// set. The set includes every non-ASCII byte, because it may be part of a rune in the class.
func convertCharClass(ranges []rune) (chars urlscan.ByteSet) {
	for b := range chars {
		chars[b] = b >= utf8.RuneSelf
	}
	for pair := range slices.Chunk(ranges, 2) {
		for r := pair[0]; r <= min(pair[1], utf8.RuneSelf); r++ {
			chars[r] = true
		}
	}
	return chars
}

func containsAllRuns(text string, runs []charRun) bool {
	for i := range runs {
		if !runs[i].occursIn(text) {
			return false
		}
	}
	return true
}

// occursIn reports whether text contains r. It checks each window backwards, so that one byte outside
// r.chars skips all the windows that contain it.
func (r *charRun) occursIn(text string) bool {
	for len(text) >= r.length {
		matchedLength := r.chars.SuffixLen(text[:r.length])
		if matchedLength == r.length {
			return true
		}
		text = text[r.length-matchedLength:]
	}
	return false
}

func hasAnchor(re *syntax.Regexp) bool {
	anchors := []syntax.Op{syntax.OpBeginText, syntax.OpEndText, syntax.OpBeginLine, syntax.OpEndLine}
	return slices.Contains(anchors, re.Op) || slices.ContainsFunc(re.Sub, hasAnchor)
}
