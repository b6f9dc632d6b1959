package randomness

import "strings"

// A title is the part of a slug after an article number, as in "360012345678-Set-up-2FA-on-iOS18". Its
// abbreviations and model names cost as much as random segments, but the number makes a key less probable.
const (
	minArticleNumberLength = 6 // A shorter number may be one group of a key.
	minTitleSegments       = 3
	minTitleWordLength     = 2

	// titleJoinerCost is added to the cost of each joiner in a title, except between groups of equal length.
	titleJoinerCost = 12 * bit
)

// trimTitle returns token without the title that follows the first article number of its last slug. It returns
// token unchanged if there is no such title.
func trimTitle(text string, token span) span {
	offset := token.start + strings.LastIndexAny(text[token.start:token.end], codeSeparators) + 1
	for offset < token.end {
		end := skipClass(text, offset, alphanumeric)
		isArticleNumber := end-offset >= minArticleNumberLength && skipClass(text, offset, digit) == end
		if isArticleNumber {
			if hasUUIDTail(text[end:]) || !isTitle(text, span{end, token.end}) {
				return token
			}
			return span{token.start, end}
		}
		offset = end + 1
	}
	return token
}

// isTitle reports whether title has at least minTitleSegments segments, a word among them, and no random
// span when each joiner costs titleJoinerCost more.
func isTitle(text string, title span) bool {
	search := search{extraJoinerCost: titleJoinerCost}
	segmentCount, hasWord := 0, false
	for offset := skipClass(text, title.start, joiner); offset < title.end; segmentCount++ {
		seg := readSegment(text, offset)
		offset = skipClass(text, seg.end, joiner)
		hasWord = hasWord || seg.isWord(minTitleWordLength)
		search.addSegment(text, seg)
		if _, found := search.findMatch(match{span: span{title.start, title.start}}); found {
			return false
		}
	}
	return hasWord && segmentCount >= minTitleSegments
}
