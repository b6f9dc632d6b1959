package randomness

// IsRandom reports whether the token at the start of value is more likely random than words or a number. It
// is for short values in a position where a key is expected, so unlike [FindRandomSpans] it has no minimum
// length and no penalty for a short value.
func IsRandom(value string) bool {
	var search search
	for offset := skipClass(value, 0, joiner); hasClassAt(value, offset, alphanumeric); {
		seg := readSegment(value, offset)
		offset = skipClass(value, seg.end, joiner)
		search.addSegment(value, seg)
	}
	for a := range alphabetCount {
		if search.candidates[a].totalScore > alphabets[a].keyThreshold {
			return true
		}
	}
	return false
}
