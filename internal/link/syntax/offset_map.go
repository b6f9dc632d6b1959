package syntax

import "sort"

// An OffsetMap converts byte offsets between a text and the result of editing it.
// The zero value is the identity mapping.
type OffsetMap struct{ replacements []replacement }

// A replacement is the range of one edit in the original text and in the edited text.
type replacement struct{ oldStart, oldEnd, newStart, newEnd int }

// NewOffsetMap returns the mapping for the sorted, non-overlapping edits of one text.
// It does not retain edits.
func NewOffsetMap(edits []Edit) OffsetMap {
	replacements := make([]replacement, len(edits))
	delta := 0
	for i, edit := range edits {
		newStart := edit.Start + delta
		newEnd := newStart + len(edit.Text)
		replacements[i] = replacement{edit.Start, edit.End, newStart, newEnd}
		delta = newEnd - edit.End
	}
	return OffsetMap{replacements}
}

// ToEdited converts an offset in the original text to one in the edited text. An offset inside a
// replaced range maps to the start of the replacement, and an insertion point to the end of the insertion.
func (m OffsetMap) ToEdited(offset int) int {
	next := sort.Search(len(m.replacements), func(i int) bool { return m.replacements[i].oldEnd > offset })
	if next < len(m.replacements) {
		offset = min(offset, m.replacements[next].oldStart)
	}
	return offset + m.getDelta(next)
}

// ToOriginal converts an offset in the edited text to one in the original text, by subtracting the
// length change of the edits that start before it. The result is exact unless offset is inside a replacement.
func (m OffsetMap) ToOriginal(offset int) int {
	next := sort.Search(len(m.replacements), func(i int) bool { return m.replacements[i].newStart >= offset })
	return offset - m.getDelta(next)
}

// getDelta returns the number of bytes by which the first editCount edits lengthen the text.
func (m OffsetMap) getDelta(editCount int) int {
	if editCount == 0 {
		return 0
	}
	last := m.replacements[editCount-1]
	return last.newEnd - last.oldEnd
}
