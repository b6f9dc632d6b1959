package syntax

import "testing"

func TestOffsetMap(t *testing.T) {
	// The edits turn "0123456789" into "01abcd45xy69".
	offsets := NewOffsetMap([]Edit{
		{Start: 2, End: 4, Text: "abcd"},
		{Start: 6, End: 6, Text: "xy"},
		{Start: 7, End: 9},
	})
	for _, tc := range []struct {
		name             string
		convert          func(int) int
		offset, expected int
	}{
		{"to edited/no edits", OffsetMap{}.ToEdited, 3, 3},
		{"to edited/before all edits", offsets.ToEdited, 1, 1},
		{"to edited/start of replacement", offsets.ToEdited, 2, 2},
		{"to edited/inside replacement", offsets.ToEdited, 3, 2},
		{"to edited/end of replacement", offsets.ToEdited, 4, 6},
		{"to edited/insertion point", offsets.ToEdited, 6, 10},
		{"to edited/inside deletion", offsets.ToEdited, 8, 11},
		{"to edited/end of text", offsets.ToEdited, 10, 12},
		{"to original/no edits", OffsetMap{}.ToOriginal, 3, 3},
		{"to original/start of replacement", offsets.ToOriginal, 2, 2},
		{"to original/end of replacement", offsets.ToOriginal, 6, 4},
		{"to original/start of insertion", offsets.ToOriginal, 8, 6},
		{"to original/end of insertion", offsets.ToOriginal, 10, 6},
		{"to original/deletion point", offsets.ToOriginal, 11, 7},
		{"to original/end of text", offsets.ToOriginal, 12, 10},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if actual := tc.convert(tc.offset); actual != tc.expected {
				t.Errorf("offset %d maps to %d, expected %d", tc.offset, actual, tc.expected)
			}
		})
	}
}
