package edit

import (
	"errors"
	"testing"

	"urlbot/codec"
)

func TestParsePairsAndBuild(t *testing.T) {
	for lines, expected := range map[string]string{
		"a = b c\n\nd=&":                "a=b%20c&d=%26",
		"\n" + baseURL + "a b":          baseURL + "a%20b",
		baseURL + "#top\na=1":           baseURL + "?a=1#top",
		baseURL + "?a=1\nb=2":           baseURL + "?a=1&b=2",
		baseURL + "?\nb=2":              baseURL + "?b=2",
		baseURL + "?a=1&\nb=https://c/": baseURL + "?a=1&b=https%3A%2F%2Fc%2F",
	} {
		t.Run(lines, func(t *testing.T) {
			base, pairs, err := ParsePairs(lines)
			if actual := Build(base, pairs, codec.Component); actual != expected || err != nil {
				t.Errorf("%q: got %s, %v", lines, actual, err)
			}
		})
	}
}

func TestParsePairsErrorLine(t *testing.T) {
	for lines, expected := range map[string]int{
		"a=1\n\nwords":             3,
		"=1":                       1,
		"a=1\n" + baseURL + "?b=2": 2,
		baseURL + "\n" + baseURL:   2,
	} {
		t.Run(lines, func(t *testing.T) {
			_, _, parseErr := ParsePairs(lines)
			err, _ := errors.AsType[*Error](parseErr)
			if err == nil || err.Kind != MalformedPair || err.Line != expected {
				t.Errorf("%q: got %v", lines, err)
			}
		})
	}
}
