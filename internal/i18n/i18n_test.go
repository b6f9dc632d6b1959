package i18n

import (
	"slices"
	"testing"
)

func TestMarkupInArgumentsIsNotParsed(t *testing.T) {
	actual := formatTemplate("**{0}** is `{1}`", []string{"`{1}`", "**\x1b"})
	expected := Line{{"`{1}`", Bold}, {" is ", Plain}, {"**⟨U+001B⟩", Code}}
	if !slices.Equal(actual, expected) {
		t.Errorf("got %#v, expected %#v", actual, expected)
	}
}

func TestCount(t *testing.T) {
	for _, tc := range []struct {
		name     string
		lang     Lang
		count    int
		expected string
	}{
		{"English singular", "en", 1, "1 layer"},
		{"English plural", "en", 1234567, "1,234,567 layers"},
		{"Portuguese singular", "pt", 1, "1 camada"},
		{"Portuguese plural", "pt", 1000, "1.000 camadas"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if actual := For(tc.lang).FormatCount("note.layer_count", tc.count).String(); actual != tc.expected {
				t.Errorf("got %q, expected %q", actual, tc.expected)
			}
		})
	}
}
