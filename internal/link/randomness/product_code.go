package randomness

import "strings"

// A product code is a name such as "Llama-3.1-8B-Instruct" or "galaxy-SM-S918B": a word and short segments.
// Its irregular segments, which are neither words nor numbers, cost as much as random ones, but are too few
// and too short to contain a key.
const (
	maxIrregularSegments = 2
	maxIrregularLength   = 6
	// A number may be as long as a date, such as "20260601".
	maxCodeNumberLength = 8

	// Shorter words occur too often in random text.
	minWordLength = 4
	// A rare word, such as "galaxy", may cost this much more than random letters.
	wordAllowance = 4 * bit
)

// codeSeparators are the joiners that end a product code. A "+" often encodes a space.
const codeSeparators = "/+~"

// isInProductCode reports whether the match m, which is inside token, is part of a product code.
func isInProductCode(text string, token, m span) bool {
	if strings.ContainsAny(text[m.start:m.end], codeSeparators) {
		return false
	}
	code := token
	code.start += strings.LastIndexAny(text[token.start:m.start], codeSeparators) + 1
	if length := strings.IndexAny(text[m.end:token.end], codeSeparators); length >= 0 {
		code.end = m.end + length
	}
	return isProductCode(text, code)
}

func isProductCode(text string, code span) bool {
	var last segment
	var wordCount, irregularCount int
	for offset := skipClass(text, code.start, joiner); offset < code.end; {
		seg := readSegment(text, offset)
		offset = skipClass(text, seg.end, joiner)
		isWord, isNumber := seg.isWord(minWordLength), seg.isShortNumber(text)
		// One group of a key may be a word or a number by chance.
		bothAreWords := isWord && last.isWord(minWordLength)
		if seg.isGroupLike(last) && !bothAreWords {
			return false
		}
		switch {
		case isWord:
			wordCount++
		case isNumber:
		case seg.length() <= maxIrregularLength && !seg.hasIrregularCase(text):
			irregularCount++
		default:
			return false
		}
		last = seg
	}
	return wordCount > 0 && irregularCount <= maxIrregularSegments
}

// isWord reports whether seg consists of at least minLetters letters that form one or more probable words.
func (seg *segment) isWord(minLetters int) bool {
	if seg.classes&digit != 0 || seg.length() < minLetters {
		return false
	}
	letterCost := seg.cost
	if seg.classes&upper != 0 && seg.classes&lower != 0 {
		letterCost -= capitalCost
	}
	return letterCost <= cost(seg.length())*alphabets[letters].charCost+wordAllowance
}

// hasIrregularCase reports whether seg changes case between letters, as "wRtZY" does. Names such as
// "8x7B" and "4070Ti" do not.
func (seg *segment) hasIrregularCase(text string) bool {
	for offset := seg.start; offset < seg.end; {
		offset = findWordEnd(text, skipClass(text, offset, digit))
		if hasClassAt(text, offset, letter) {
			return true
		}
	}
	return false
}

// isShortNumber reports whether seg is like "2507", or like "8B" with a letter for its unit.
func (seg *segment) isShortNumber(text string) bool {
	digits := skipClass(text, seg.start, digit) - seg.start
	return digits > 0 && digits >= seg.length()-1 && seg.length() <= maxCodeNumberLength
}
