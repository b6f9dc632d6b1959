package randomness

import (
	_ "embed" // For the trigram table.
	"strings"
)

// A cost is an information content, -log2 of a probability, in eighths of a bit.
type cost int

const bit cost = 8

// These are the costs of encoding a segment as words and numbers. They were tuned together with the costs
// in alphabets, to minimize false positives within the false-negative limits of TestRandomTokens.
const (
	numberCost  = 2 * bit
	digitCost   = 4 * bit // As in hex, so that many digits cannot hide a few hex letters.
	unitCost    = 7 * bit
	capitalCost = 3 * bit

	// These apply where one word or number follows another with no joiner between them.
	nextWordCost    = 3 * bit
	nextNumberCost  = 3 * bit
	afterNumberCost = 6 * bit // Names often end in a number, and rarely continue after one.

	// One digit between two words is a version, as in "html5lib". Most often it is a "2" that means "to".
	infixDiscount    = 2 * bit
	infixTwoDiscount = 8 * bit
	// Few names start with several digits and continue with a word that is too long to be a unit or a month.
	leadingNumberCost = 8 * bit

	// A short word may be an abbreviation, in which any letter can follow any other.
	maxAbbreviationLength = 4
	abbreviationCost      = 7 * bit

	// decisiveCost is high enough to determine the classification regardless of adjacent segments.
	decisiveCost = 1000 * bit
)

// maxNumberLength is the length of the largest 64-bit number. A longer run of digits is a key.
const maxNumberLength = 20

// units are the letters that follow numbers in times and sizes, as in "01T12", "1h30m" and "4x3".
const units = "QTZhmstxz"

// A segment is a run of letters and digits, or a UUID.
type segment struct {
	span
	classes class // the union of the classes of its bytes
	cost    cost  // as words and numbers
}

// readSegment returns the segment that starts at text[start].
func readSegment(text string, start int) segment {
	seg := segment{span: span{start, start}}
	for hasClassAt(text, seg.end, alphanumeric) {
		if hasClassAt(text, seg.end, digit) {
			seg.addNumber(text)
		} else {
			seg.addWord(text)
		}
	}
	switch {
	case seg.length() >= uuidHeadLength && hasUUIDTail(text[seg.end:]):
		seg.end = skipClass(text, seg.end+len(uuidTail), alphanumeric)
		seg.cost += decisiveCost
	case seg.isLongHex():
		seg.cost += decisiveCost
	case seg.cost < decisiveCost && seg.isPrefixedNumber(text):
		seg.cost = min(seg.cost, numberCost+cost(seg.length())*digitCost)
	default:
		seg.cost -= seg.getInfixDiscount(text)
	}
	return seg
}

// getInfixDiscount returns the cost to subtract if seg is two words joined by one digit, like "bib2html" or
// "Pdf2Docx", and otherwise 0. A segment that is hex or in upper case has no discount.
func (seg *segment) getInfixDiscount(text string) cost {
	const minInfixWordLength = 3
	infix := skipClass(text, seg.start+1, lower)
	if min(infix-seg.start, seg.end-infix-1) < minInfixWordLength || alphabets[hex].canEncode(seg.classes) {
		return 0
	}
	isInfix := hasClassAt(text, seg.start, letter) && hasClassAt(text, infix, digit) &&
		hasClassAt(text, infix+1, letter) && skipClass(text, infix+2, lower) == seg.end
	switch {
	case !isInfix:
		return 0
	case text[infix] == '2':
		return infixTwoDiscount
	default:
		return infixDiscount
	}
}

// isGroupLike reports whether seg and other have equal lengths, like the groups of a formatted key.
func (seg *segment) isGroupLike(other segment) bool {
	const minGroupLength = 4
	return seg.length() == other.length() && seg.length() >= minGroupLength
}

// isLongHex reports whether seg is hex and at least as long as a MongoDB ObjectId. That is an ID even if it
// consists of one letter and a number.
func (seg *segment) isLongHex() bool {
	return seg.length() >= 24 && seg.classes != digit && alphabets[hex].canEncode(seg.classes)
}

// isPrefixedNumber reports whether seg is up to 3 arbitrary letters followed by at least 3 digits, like
// "L175" or "INV2026".
func (seg *segment) isPrefixedNumber(text string) bool {
	if seg.classes&digit == 0 || !alphabets[base36].canEncode(seg.classes) {
		return false
	}
	number := skipClass(text, seg.start, letter)
	return number-seg.start <= 3 && seg.end-number >= 3 && skipClass(text, number, digit) == seg.end
}

// addNumber extends seg by the number that follows it, and by its unit or the "e" of its exponent.
func (seg *segment) addNumber(text string) {
	if seg.length() > 0 {
		seg.cost += nextNumberCost
	}
	end := skipClass(text, seg.end, digit)
	if seg.length() == 0 && end-seg.end > 1 && skipClass(text, end, lower)-end > maxAbbreviationLength {
		seg.cost += leadingNumberCost
	}
	seg.cost += numberCost + cost(end-seg.end)*digitCost
	if end-seg.end > maxNumberLength {
		seg.cost += decisiveCost
	}
	seg.classes |= digit
	seg.end = end
	if !hasClassAt(text, end, letter) {
		return
	}
	isSingleLetter := !hasClassAt(text, end+1, letter)
	isFraction := seg.start > 0 && text[seg.start-1] == '.' && seg.classes == digit
	isExponent := isFraction && (text[end] == 'e' || text[end] == 'E')
	isUnit := strings.IndexByte(units, text[end]) >= 0
	if isSingleLetter && (isUnit || isExponent) {
		seg.cost += unitCost
		seg.classes |= classByByte[text[end]]
		seg.end++
	} else {
		seg.cost += afterNumberCost
	}
}

//go:generate go run generate.go

// trigrams contains the cost of each symbol after each pair of symbols. Symbol 0 is a word boundary, and 1
// to 26 are the letters. generate.go writes it.
//
//go:embed trigrams.bin
var trigrams string

func getTrigramCost(first, second, third int) cost {
	const symbolCount = 27
	return cost(trigrams[(first*symbolCount+second)*symbolCount+third])
}

// addWord extends seg by the word that follows it.
func (seg *segment) addWord(text string) {
	if seg.length() > 0 {
		seg.cost += nextWordCost
	}
	word := text[seg.end:findWordEnd(text, seg.end)]
	var letterCost cost
	var first, second int
	for _, char := range []byte(word) {
		third := int(char % 32) // This maps the ASCII letters of both cases to 1 through 26.
		letterCost += getTrigramCost(first, second, third)
		first, second = second, third
		seg.classes |= classByByte[char]
	}
	letterCost += getTrigramCost(first, second, 0)
	if len(word) <= maxAbbreviationLength {
		letterCost = min(letterCost, abbreviationCost+cost(len(word))*alphabets[letters].charCost)
	}
	if hasClassAt(word, 0, upper) {
		seg.cost += capitalCost
	}
	seg.cost += letterCost
	seg.end += len(word)
}

// findWordEnd returns the end of the word at start, which is like "word", "Word" or "WORD".
func findWordEnd(text string, start int) int {
	end := skipClass(text, start, upper)
	switch {
	case end-start <= 1:
		return skipClass(text, end, lower)
	case hasClassAt(text, end, lower) && !hasClassAt(text, end+1, lower) && (text[end] == 's' || text[end] == 'v'):
		return end + 1 // These are the endings of "URLs" and "IPv6".
	case hasClassAt(text, end, lower):
		return end - 1 // The last capital starts the next word, as in "XMLHttp".
	default:
		return end
	}
}

// A UUID is recognized by its format, because one with few letters costs no more than five numbers.
const (
	uuidHeadLength = 8
	uuidTail       = "-0000-0000-0000-000000000000"
)

// hasUUIDTail reports whether text starts with all of a UUID but its first group.
func hasUUIDTail(text string) bool {
	if len(text) < len(uuidTail) {
		return false
	}
	for offset, expected := range []byte(uuidTail) {
		isHex := hasClassAt(text, offset, digit|lowerHex|upperHex)
		if (expected == '-' && text[offset] != '-') || (expected == '0' && !isHex) {
			return false
		}
	}
	return true
}
