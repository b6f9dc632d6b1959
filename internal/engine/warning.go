package engine

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"urlbot/codec"
	"urlbot/internal/link/lint"
	"urlbot/internal/report"
	"urlbot/internal/textutil"
)

// maxWarningsPerCode is the number of warnings with one code that a line lists. The last of them counts the others.
const maxWarningsPerCode = 20

// A warningList collects the warnings about one line.
type warningList struct {
	pending []pendingWarning
	counts  []codeCount
	located []report.Warning // the buffer of locate
}

// A pendingWarning has a byte offset in the line, but no line and column yet.
type pendingWarning struct {
	report.Warning
	offset int
}

type codeCount struct {
	code      codec.Code
	count     int
	lastIndex int // in pending
}

func (l *warningList) reset() { l.pending, l.counts = l.pending[:0], l.counts[:0] }

// countIfFull reports whether code has reached maxWarningsPerCode, and if so counts one omitted warning.
func (l *warningList) countIfFull(code codec.Code) bool {
	for _, entry := range l.counts {
		if entry.code == code && entry.count == maxWarningsPerCode {
			l.pending[entry.lastIndex].OmittedCount++
			return true
		}
	}
	return false
}

func (l *warningList) add(code codec.Code, offset int, name, detail string) {
	if l.countIfFull(code) {
		return
	}
	i := slices.IndexFunc(l.counts, func(entry codeCount) bool { return entry.code == code })
	if i < 0 {
		i = len(l.counts)
		l.counts = append(l.counts, codeCount{code: code})
	}
	l.counts[i].count++
	l.counts[i].lastIndex = len(l.pending)
	l.pending = append(l.pending, pendingWarning{report.Warning{Code: code, Name: name, Detail: detail}, offset})
}

// addFinding adds finding at a byte offset in text. If the finding has no name, the warning quotes the text there.
func (l *warningList) addFinding(finding lint.Finding, text string, offset int) {
	if l.mergeStrayPercent(finding) || l.countIfFull(finding.Code) {
		return
	}
	offset = min(offset, len(text))
	if finding.Code == codec.StrayPercent {
		finding.Name = getExcerpt(text, offset, min(offset+len("%"), len(text)))
	}
	if finding.Name == "" && (finding.Code == lint.StillEncoded || finding.Code == lint.ContainsSecret) {
		finding.Detail = getExcerpt(text, offset, offset)
	}
	l.add(finding.Code, offset, finding.Name, finding.Detail)
	added := &l.pending[len(l.pending)-1]
	added.Reason, added.IsFixable = finding.Reason, finding.Repair != nil
}

// mergeStrayPercent reports whether finding is a stray "%" about which the decoder has already warned.
// If so, it marks that warning as fixable.
func (l *warningList) mergeStrayPercent(finding lint.Finding) bool {
	if finding.Code != codec.StrayPercent {
		return false
	}
	i := slices.IndexFunc(l.pending, func(w pendingWarning) bool { return w.Code == finding.Code })
	if i >= 0 {
		l.pending[i].IsFixable = true
	}
	return i >= 0
}

var hexUppercaser = strings.NewReplacer("a", "A", "b", "B", "c", "C", "d", "D", "e", "E", "f", "F")

// checkInvisible warns about each distinct invisible character in displayed, which is derived from input.
// getParamName returns the name of the parameter at a byte offset in input, or "".
func (l *warningList) checkInvisible(input, displayed string, getParamName func(offset int) string) {
	isReported := map[rune]bool{}
	for _, r := range textutil.FindInvisible(displayed) {
		key := r
		if textutil.IsTag(r) { // Tags spell a text, so one warning covers all of them.
			key = '\U000E0000'
		}
		if isReported[key] {
			continue
		}
		isReported[key] = true
		explainsRune := func(w pendingWarning) bool {
			isContinuationByte := r >= utf8.RuneSelf && r <= unicode.MaxLatin1 // Removing it would lose a character.
			return w.Code == lint.Mojibake && isContinuationByte ||
				w.Code == report.ComposerChanged && w.Name == textutil.FormatMarker(r)
		}
		if !slices.ContainsFunc(l.pending, explainsRune) && !l.countIfFull(report.HiddenCharacters) {
			offset := findEncodedRune(input, r)
			l.add(report.HiddenCharacters, offset, getParamName(offset), string(r))
		}
	}
}

// findEncodedRune returns the offset where input has r, either literally or percent-encoded any number of times, or 0.
func findEncodedRune(input string, r rune) int {
	encoded := string(r)
	offset := strings.Index(input, encoded)
	uppercased := hexUppercaser.Replace(input)
	for layer := 0; offset < 0 && layer < MaxLayers; layer++ {
		encoded = codec.Encode(encoded, codec.Strict)
		offset = strings.Index(uppercased, encoded)
	}
	return max(offset, 0)
}

// checkLateOption warns if text ends with the word that the command parser flagged as a misplaced option.
func (l *warningList) checkLateOption(request *Request, text string) {
	if !request.LateOption {
		return
	}
	if word := LastWord(text); word == LastWord(request.Text) {
		l.add(report.OptionAfterInput, len(text)-len(word), word, "")
	}
}

// locate returns the warnings sorted by offset, with their lines and columns in text, which starts at
// lineNumber. The next call overwrites the result.
func (l *warningList) locate(text string, lineNumber int) []report.Warning {
	slices.SortStableFunc(l.pending, func(a, b pendingWarning) int { return cmp.Compare(a.offset, b.offset) })
	l.located = l.located[:0]
	previousOffset, column := 0, 1
	for _, warning := range l.pending {
		skipped := text[previousOffset:warning.offset]
		if i := strings.LastIndexByte(skipped, '\n'); i >= 0 {
			lineNumber += strings.Count(skipped, "\n")
			column, skipped = 1, skipped[i+1:]
		}
		previousOffset = warning.offset
		column += utf8.RuneCountInString(skipped)
		warning.Line, warning.Column = lineNumber, column
		l.located = append(l.located, warning.Warning)
	}
	return l.located
}

// getExcerpt returns text[start:end] with a few characters of context on each side.
func getExcerpt(text string, start, end int) string {
	const contextRunes = 6
	return textutil.Excerpt(text, start, end, contextRunes)
}
