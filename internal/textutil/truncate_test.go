package textutil

import (
	"testing"
	"unicode"
)

func TestTruncateBytes(t *testing.T) {
	for _, tc := range []struct {
		name, text      string
		maxBytes        int
		expectedPrefix  string
		expectedOmitted int
	}{
		{"at the limit", "café", 5, "café", 0},
		{"over the limit", "abcd", 3, "abc", 1},
		{"limit inside a rune", "café", 4, "caf", 2},
		{"only continuation bytes", "\x80\x80\x80", 2, "", 3},
	} {
		t.Run(tc.name, func(t *testing.T) {
			prefix, omitted := TruncateBytes(tc.text, tc.maxBytes)
			if prefix != tc.expectedPrefix || omitted != tc.expectedOmitted {
				t.Errorf("got %q, %d; expected %q, %d", prefix, omitted, tc.expectedPrefix, tc.expectedOmitted)
			}
		})
	}
}

func TestTruncationWithEllipsis(t *testing.T) {
	for _, tc := range []struct{ name, actual, expected string }{
		{"runes at the limit", Truncate("ééé", 3), "ééé"},
		{"runes over the limit", Truncate("éééé", 3), "ééé…"},
		{"disallowed rune", TruncateFunc("a\nb", 3, unicode.IsPrint), "a…"},
		{"allowed runes", TruncateFunc("a b", 3, unicode.IsPrint), "a b"},
		{"middle at the limit", TruncateMiddle("ábcdé", 5), "ábcdé"},
		{"middle over the limit", TruncateMiddle("ábcdeé", 5), "áb…eé"},
		{"UTF-16 at the limit", TruncateUTF16("a😀b", 4), "a😀b"},
		{"UTF-16 counts the ellipsis", TruncateUTF16("a😀bc", 4), "a😀…"},
		{"UTF-16 limit inside a surrogate pair", TruncateUTF16("a😀b", 3), "a…"},
		{"excerpt in the middle", Excerpt("abé%édc", 4, 5, 2), "…bé%éd…"},
		{"excerpt of the entire text", Excerpt("ab%cd", 2, 3, 2), "ab%cd"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if tc.actual != tc.expected {
				t.Errorf("got %q, expected %q", tc.actual, tc.expected)
			}
		})
	}
}
