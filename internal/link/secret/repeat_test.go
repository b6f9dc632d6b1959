package secret

import (
	"slices"
	"strings"
	"testing"
)

func TestSetFindAllFailsClosedOverBudget(t *testing.T) {
	secrets := &Set{}
	for length := range 200 {
		secrets.add("sunshine" + strings.Repeat("x", length+1))
	}
	for _, tc := range []struct {
		name, text string
		expected   []int
	}{
		{"over budget", "a sunshine b", []int{2, 12}},
		{"within budget", "a sunshine b" + strings.Repeat(" ", 126), nil},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var offsets []int
			for start, end := range secrets.FindAll(tc.text) {
				offsets = append(offsets, start, end)
			}
			if !slices.Equal(offsets, tc.expected) {
				t.Errorf("FindAll(%q) = %v, expected %v", tc.text, offsets, tc.expected)
			}
		})
	}
}
