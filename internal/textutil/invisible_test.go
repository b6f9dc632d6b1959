package textutil

import "testing"

func TestSanitize(t *testing.T) {
	actual := Sanitize("a\x1b[2J\u009b\u202E\u200D\r\n\t\r\x9b")
	const expected = "a⟨U+001B⟩[2J⟨U+009B⟩⟨U+202E⟩\u200D\r\n\t⟨U+000D⟩\uFFFD"
	if actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func TestMarkInvisible(t *testing.T) {
	tests := []struct{ name, input, expected string }{
		{"surrounding spaces", "  a b ", "␣␣a b␣"},
		{"only a space", " ", "␣"},
		{"no-break space", "a\u00A0b\u00A0", "a⟨U+00A0⟩b⟨U+00A0⟩"},
		{"ideographic space", "東\u3000京\u3000", "東\u3000京⟨U+3000⟩"},
		{"joiner in ASCII", "a\u200Db", "a⟨U+200D⟩b"},
		{"selector in ASCII", "a\uFE0F", "a⟨U+FE0F⟩"},
		{"repeated selector", "❤\uFE0F\uFE01", "❤\uFE0F⟨U+FE01⟩"},
		{"tags", "é\U000E0041\U000E0042", "é⟨U+E0041⟩⟨U+E0042⟩"},
		{"emoji", "❤\uFE0F\u200D🔥 1\uFE0F\u20E3", "❤\uFE0F\u200D🔥 1\uFE0F\u20E3"},
		{"flag", "🏴\U000E0067\U000E007F", "🏴\U000E0067\U000E007F"},
		{"Persian", "می\u200Cروم", "می\u200Cروم"},
		{"nothing to mark", "ação…", "ação…"},
		{"inner no-break space", "5\u00A0%", "5⟨U+00A0⟩%"},
		{"invalid UTF-8", "a\xff\xfe", "a\uFFFD\uFFFD"},
	}
	for _, tc := range tests {
		t.Run(tc.name, func(t *testing.T) {
			if actual := MarkInvisible(tc.input); actual != tc.expected {
				t.Errorf("MarkInvisible(%q) = %q, expected %q", tc.input, actual, tc.expected)
			}
		})
	}
}
