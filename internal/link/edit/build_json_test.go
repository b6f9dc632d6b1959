package edit

import (
	"errors"
	"strings"
	"testing"
)

func TestParsePairsJSONErrorLine(t *testing.T) {
	for text, expected := range map[string]int{
		`{"a":1`:                           1,
		`{“a”:1}`:                          1,
		"{\"a\":1}\nb=2":                   2,
		"{\n\"a\":\"\xff\"}":               2,
		baseURL + "\n\n{\n\"a\":,\n\"b\"}": 4,
	} {
		t.Run(text, func(t *testing.T) {
			_, _, err := ParsePairs(text)
			if jsonErr, ok := errors.AsType[*JSONError](err); !ok || jsonErr.Line != expected {
				t.Errorf("got %v, expected an error on line %d", err, expected)
			}
		})
	}
}

func TestParsePairsLimitsRepeatedNames(t *testing.T) {
	_, _, err := ParsePairs(`{"` + strings.Repeat("a", 10_000) + `":[` + strings.Repeat("1,", 10_000) + `1]}`)
	if editErr, ok := errors.AsType[*Error](err); !ok || editErr.Kind != LimitExceeded {
		t.Errorf("got %v, expected LimitExceeded", err)
	}
}
