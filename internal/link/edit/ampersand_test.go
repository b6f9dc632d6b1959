package edit

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestFindAmpersandsReturnsSortedAmpersandOffsets(t *testing.T) {
	tokens := rapid.SampledFrom([]string{"&", "&", "=", " ", "#", "?", "'", "“", "a", "&amp;", "{{ a&b }}", "\xff"})
	rapid.Check(t, func(t *rapid.T) {
		link := baseURL + "?a=" + strings.Join(rapid.SliceOfN(tokens, 0, 30).Draw(t, "tokens"), "")
		previousOffset := -1
		for _, ampersand := range FindAmpersands(link) {
			if ampersand.Offset <= previousOffset || link[ampersand.Offset] != '&' {
				t.Fatalf("%q: invalid offset %d after %d", link, ampersand.Offset, previousOffset)
			}
			previousOffset = ampersand.Offset
		}
	})
}
