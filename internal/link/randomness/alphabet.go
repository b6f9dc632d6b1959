package randomness

// An alphabet is a set of characters from which random tokens are generated. The constants are in order of size.
type alphabet int

const (
	hex     alphabet = iota
	letters          // letters of one case
	base36           // letters of one case and digits; also covers base32
	base64           // covers every alphabet with both cases
	alphabetCount
)

// An alphabetModel contains the costs and thresholds for one alphabet. The score of a substring is its cost
// as words and numbers minus its cost as random characters of the alphabet.
type alphabetModel struct {
	lowerClass, upperClass class // the classes of a segment must be a subset of one of these

	charCost   cost // log2 of the alphabet's size
	joinerCost cost // the extra cost of a joiner in a random token, compared with one between words

	threshold cost // the score above which a substring of at least typicalKeyLength bytes is random
	shortCost cost // added to threshold for each byte below typicalKeyLength
	minLength int  // in bytes; no shorter substring is random

	keyThreshold cost // the threshold of [IsRandom]

	maxGapMargin cost // limits the margin in isReadableGap, for alphabets without joiners
}

// typicalKeyLength is the approximate length of the shortest real keys. A shorter substring needs a higher
// score, because it is more likely to be an unusual name such as "iPhone15Pro".
const typicalKeyLength = 20

var alphabets = [alphabetCount]alphabetModel{
	hex: {
		lowerClass: digit | lowerHex, upperClass: digit | upperHex,
		charCost: 4 * bit, joinerCost: 6 * bit,
		threshold: 11 * bit, minLength: minLength,
		keyThreshold: 8 * bit,
	},
	letters: {
		lowerClass: lower, upperClass: upper,
		charCost: 475 * bit / 100, joinerCost: 13 * bit,
		threshold: 23 * bit / 4, shortCost: bit / 4, minLength: 10, // excludes names like "launchctl"
		keyThreshold: 11 * bit,
	},
	base36: {
		lowerClass: digit | lower, upperClass: digit | upper,
		charCost: 517 * bit / 100, joinerCost: 7 * bit,
		threshold: 27 * bit / 4, shortCost: 3 * bit / 4, minLength: minLength,
		keyThreshold: 7 * bit, maxGapMargin: 3 * bit,
	},
	base64: {
		lowerClass: alphanumeric, upperClass: alphanumeric,
		charCost: 6 * bit, joinerCost: 3 * bit,
		threshold: 21 * bit / 4, shortCost: 9 * bit / 8, minLength: minLength,
		keyThreshold: 4 * bit, maxGapMargin: decisiveCost,
	},
}

// canEncode reports whether the alphabet contains all of classes.
func (m *alphabetModel) canEncode(classes class) bool {
	return classes.isSubsetOf(m.lowerClass) || classes.isSubsetOf(m.upperClass)
}

// getExcessScore returns score minus the threshold for a substring of length bytes.
func (m *alphabetModel) getExcessScore(score cost, length int) cost {
	return score - m.threshold - cost(max(0, typicalKeyLength-length))*m.shortCost
}

// isReadableGap reports whether text of the given score and length, adjacent to a random span, is clearly
// readable. Otherwise it is treated as part of the same random value, which contains a joiner by chance.
func (m *alphabetModel) isReadableGap(score cost, length int) bool {
	margin := 7 * bit
	if length >= minLength {
		margin = 15 * bit // A misclassification would expose more of the token.
	}
	return length > 0 && score <= -min(margin, m.maxGapMargin)
}
