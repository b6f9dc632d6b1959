package randomness

// dotCost is added to the cost of a joiner that is a dot, which is common in names and in no alphabet.
const dotCost = 4 * bit

// A search consumes the segments of a token in order, and finds the runs of segments that are random.
type search struct {
	last       segment
	inGroups   bool // last is one of several groups of equal length
	candidates [alphabetCount]candidate

	extraJoinerCost cost // added to the joinerCost of every alphabet
}

// A candidate is the run of segments that ends at the last one and has the highest score for one alphabet.
// That is a maximum subarray, found by Kadane's algorithm.
type candidate struct {
	start      int
	score      cost
	lastScore  cost // of the last segment and the joiner before it
	totalScore cost // of all segments since the start of the token or the last match
}

// A match is a random span and its most probable alphabet.
type match struct {
	span
	alphabet alphabet
}

// addSegment extends each candidate with seg, or restarts it at seg.
func (s *search) addSegment(text string, seg segment) {
	s.inGroups = s.continuesGroups(text, seg)
	hasJoinerCost := s.last.length() > 0 && !s.inGroups
	for a := range alphabetCount {
		c, model := &s.candidates[a], &alphabets[a]
		score := -decisiveCost
		if model.canEncode(seg.classes) {
			score = seg.cost - cost(seg.length())*model.charCost
		}
		var joinerCost cost
		if hasJoinerCost {
			joinerCost = model.joinerCost + s.extraJoinerCost
			if text[s.last.end] == '.' {
				joinerCost += dotCost
			}
		}
		c.lastScore = score - joinerCost
		c.totalScore += c.lastScore
		if c.score > joinerCost {
			c.score += c.lastScore
		} else {
			c.start, c.score = seg.start, score
		}
	}
	s.last = seg
}

// continuesGroups reports whether seg and s.last are two of three or more groups of equal length, as in
// "EF12-9XQ7-KK2P". Keys are often formatted that way, so such joiners have no extra cost.
func (s *search) continuesGroups(text string, seg segment) bool {
	if !seg.isGroupLike(s.last) {
		return false
	}
	if text[s.last.end] == '/' {
		return false // Paths often repeat a name, as in "h5py/h5py/pull".
	}
	if s.inGroups {
		return true
	}
	next := span{seg.end + 1, skipClass(text, seg.end+1, alphanumeric)}
	return next.length() == seg.length() && s.last.classes|seg.classes != digit
}

// findMatch returns the random span that ends with s.last, if there is one. The span includes pending, the
// previous match, unless readable text separates them. At the start of a token, pending is empty.
func (s *search) findMatch(pending match) (match, bool) {
	var best match
	var bestExcess cost
	for a := range alphabetCount {
		c, model := &s.candidates[a], &alphabets[a]
		if c.score <= model.threshold || model.isReadableGap(c.lastScore, s.last.length()) {
			continue
		}
		m := match{span{pending.start, s.last.end}, max(a, pending.alphabet)}
		if s.isSeparatedFrom(a, pending) {
			m = match{span{c.start, s.last.end}, a}
		}
		getExcessScore := model.getExcessScore(c.score, m.length())
		if getExcessScore > bestExcess && m.length() >= model.minLength {
			best, bestExcess = m, getExcessScore
		}
	}
	if bestExcess > 0 {
		return best, true
	}
	// Any positive score is enough to extend a match.
	if pending.length() > 0 && s.candidates[pending.alphabet].totalScore > 0 {
		return match{span{pending.start, s.last.end}, pending.alphabet}, true
	}
	return match{}, false
}

// isSeparatedFrom reports whether there is readable text between pending and the candidate for a.
func (s *search) isSeparatedFrom(a alphabet, pending match) bool {
	// Some segments of a random token use only a subset of its alphabet.
	a = max(a, pending.alphabet)
	c, model := &s.candidates[a], &alphabets[a]
	gapScore := c.totalScore - c.score
	gapLength := c.start - pending.end
	if pending.length() == 0 {
		return model.isReadableGap(gapScore, gapLength)
	}
	// A long token is likely to contain a word by chance, so splitting it requires twice the margin.
	return gapLength >= minLength && model.isReadableGap(gapScore/2, gapLength)
}

// reset clears the candidates after a match has consumed their segments.
func (s *search) reset() {
	clear(s.candidates[:])
}

// isReadableAfter reports whether the text between pending and the token's end offset is readable.
func (s *search) isReadableAfter(pending match, end int) bool {
	score := s.candidates[pending.alphabet].totalScore
	return alphabets[pending.alphabet].isReadableGap(score, end-pending.end)
}
