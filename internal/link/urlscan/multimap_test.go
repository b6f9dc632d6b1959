package urlscan

import (
	"slices"
	"strings"
	"testing"
)

func TestMultiMapGet(t *testing.T) {
	longKey := strings.Repeat("a", 34)
	var m MultiMap[int]
	for i, key := range []string{"ab", "", longKey, "ab"} {
		m.Add(key, i)
	}
	for key, expected := range map[string][]int{"ab": {0, 3}, "": {1}, longKey: {2}, "ac": nil, "a": nil, "b": nil} {
		if values := m.Get(key); !slices.Equal(values, expected) {
			t.Errorf("Get(%q) = %v, expected %v", key, values, expected)
		}
	}
}
