package edit

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// The display form of a value is lossy: it omits surrounding spaces, the kind of line break, and
// invalid UTF-8. So an edited value is compared with the display form, and only the differences are applied.

// A displayChar is one character of a value's display form, and its byte offset in the value.
type displayChar struct {
	symbol rune
	start  int
}

// splitDisplayChars returns the display form of value, and the byte offset after its last character.
func splitDisplayChars(value string) (chars []displayChar, end int) {
	isTrimmed := func(r rune) bool { return unicode.IsSpace(r) && !strings.ContainsRune("\r\n\t", r) }
	end = len(strings.TrimRightFunc(value, isTrimmed))
	for offset := end - len(strings.TrimLeftFunc(value[:end], isTrimmed)); offset < end; {
		r, size := utf8.DecodeRuneInString(value[offset:])
		if strings.HasPrefix(value[offset:], "\r\n") {
			size = len("\r\n")
		}
		switch r {
		case '\r', '\n':
			r = lineBreakSymbol
		case '\t':
			r = tabSymbol
		}
		chars = append(chars, displayChar{r, offset})
		offset += size
	}
	return chars, end
}

// formatForDisplay returns a name or a value as it appears in a parameter list.
func formatForDisplay(value string) string {
	var text strings.Builder
	chars, _ := splitDisplayChars(value)
	for _, char := range chars {
		text.WriteRune(char.symbol)
	}
	return text.String()
}

// diffValue returns the edits of n that change its display form to text.
func (p *plan) diffValue(n *syntax.Node, text string) (edits []syntax.Edit) {
	old, end := splitDisplayChars(n.Value)
	edited := []rune(text)
	if len(old) == 0 || len(edited) == 0 {
		return []syntax.Edit{n.Replace(p.decodeInput(text, n))}
	}
	getOffset := func(i int) int {
		if i == len(old) {
			return end
		}
		return old[i].start
	}
	var next indexPair
	for _, match := range append(findUnchangedChars(old, edited), indexPair{len(old), len(edited)}) {
		if match != next {
			inserted := p.decodeInput(string(edited[next.edited:match.edited]), n)
			edit := syntax.Edit{Node: n, Start: getOffset(next.old), End: getOffset(match.old), Text: inserted}
			edits = append(edits, extendToPercentSign(edit, edits))
		}
		next = indexPair{match.old + 1, match.edited + 1}
	}
	return edits
}

// extendToPercentSign extends edit to include a "%" shortly before it, unless an earlier edit covers
// that. An unencoded "%" could otherwise form an escape with the new text.
func extendToPercentSign(edit syntax.Edit, earlier []syntax.Edit) syntax.Edit {
	value := edit.Node.Value
	percentIndex := edit.Start - urlscan.Alnum.SuffixLen(value[:edit.Start]) - 1
	isUnedited := earlier == nil || earlier[len(earlier)-1].End <= percentIndex
	if percentIndex >= 0 && value[percentIndex] == '%' && edit.Start-percentIndex < len("%uXXXX") && isUnedited {
		edit.Start, edit.Text = percentIndex, value[percentIndex:edit.Start]+edit.Text
	}
	return edit
}

// decodeInput converts text, the user's input for n, from the display form. It rejects p if text
// contains U+FFFD, because the invalid byte that it represents is unknown.
func (p *plan) decodeInput(text string, n *syntax.Node) string {
	if strings.ContainsRune(text, utf8.RuneError) {
		p.setError(NotWritable, formatEnclosingPath(n))
	}
	return symbolDecoder.Replace(text)
}

// An indexPair is an index into the old characters and one into the edited characters.
type indexPair struct{ old, edited int }

// maxComparisons limits the table size in findCommonSubsequence. Above it, everything from the first
// difference to the last is replaced.
const maxComparisons = 1 << 22

// findUnchangedChars returns the indexes of a longest common subsequence of old and edited.
func findUnchangedChars(old []displayChar, edited []rune) (matches []indexPair) {
	prefixLength := 0
	for prefixLength < min(len(old), len(edited)) && old[prefixLength].symbol == edited[prefixLength] {
		matches = append(matches, indexPair{prefixLength, prefixLength})
		prefixLength++
	}
	end := indexPair{len(old), len(edited)}
	for prefixLength < min(end.old, end.edited) && old[end.old-1].symbol == edited[end.edited-1] {
		end = indexPair{end.old - 1, end.edited - 1}
	}
	if (end.old-prefixLength)*(end.edited-prefixLength) <= maxComparisons {
		for _, index := range findCommonSubsequence(old[prefixLength:end.old], edited[prefixLength:end.edited]) {
			matches = append(matches, indexPair{prefixLength + index.old, prefixLength + index.edited})
		}
	}
	for i := range len(old) - end.old {
		matches = append(matches, indexPair{end.old + i, end.edited + i})
	}
	return matches
}

func findCommonSubsequence(old []displayChar, edited []rune) (matches []indexPair) {
	// lengths[i][j] is the length of the longest common subsequence of old[i:] and edited[j:].
	lengths := make([][]uint16, len(old)+1)
	for i := len(old); i >= 0; i-- {
		lengths[i] = make([]uint16, len(edited)+1)
		for j := len(edited) - 1; j >= 0 && i < len(old); j-- {
			if old[i].symbol == edited[j] {
				lengths[i][j] = lengths[i+1][j+1] + 1
			} else {
				lengths[i][j] = max(lengths[i+1][j], lengths[i][j+1])
			}
		}
	}
	for index := (indexPair{}); index.old < len(old) && index.edited < len(edited); {
		switch {
		case old[index.old].symbol == edited[index.edited]:
			matches = append(matches, index)
			index = indexPair{index.old + 1, index.edited + 1}
		case lengths[index.old+1][index.edited] >= lengths[index.old][index.edited+1]:
			index.old++
		default:
			index.edited++
		}
	}
	return matches
}
