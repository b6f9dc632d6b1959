package command

import (
	"testing"

	"urlbot/internal/engine"

	"github.com/google/go-cmp/cmp"
)

func TestOptionVerbIsEquivalentToOption(t *testing.T) {
	for input, equivalent := range map[string]string{
		"clean":                                   "--clean",
		" Clean! ":                                "--clean",
		"clean: https://a.com/?utm_source=x":      "--clean https://a.com/?utm_source=x",
		"FIX `https://a.com/a b`":                 "--fix `https://a.com/a b`",
		"fix a.com/?a=1?b=2":                      "--fix a.com/?a=1?b=2",
		"defang evil.com":                         "--defang evil.com",
		"clean hxxps://evil[.]com/?gclid=1":       "--clean hxxps://evil[.]com/?gclid=1",
		"clean\r\nsee https://a.com":              "--clean see https://a.com",
		"clean --fix":                             "--clean --fix",
		"clean —remove a https://a.com/?a=1":      "--clean --remove a https://a.com/?a=1",
		"compare https://a.com and https://b.com": "--diff https://a.com and https://b.com",
		"limpe https://a.com":                     "--lang pt --clean https://a.com",
		"Corrigir --lang en":                      "--lang en --fix",
		"desarme <https://a.com>":                 "--lang pt --defang <https://a.com>",
		"comparar":                                "--lang pt --diff",
	} {
		t.Run(input, func(t *testing.T) {
			actual, err := Parse("", input)
			expected, expectedErr := Parse(engine.Decode, equivalent)
			if err != nil || expectedErr != nil {
				t.Fatalf("errors are %v and %v, expected none", err, expectedErr)
			}
			if diff := cmp.Diff(expected, actual); diff != "" {
				t.Errorf("command differs (-expected +actual):\n%s", diff)
			}
		})
	}
}

func TestOptionVerbInProseIsText(t *testing.T) {
	for _, input := range []string{
		"fix the login bug at https://a.com", "fix: login bug https://a.com", "fix bug: https://a.com",
		"clean — or not — https://a.com", "cleaning https://a.com", "limpe a casa", "clean%20up", "fix it",
	} {
		if c, err := Parse("", input); err != nil || c.Text != input || c.Lang != "" {
			t.Errorf("Parse(%q) = %+v, %v; expected the input as Text", input, c, err)
		}
	}
}

func TestOptionVerbInSlashCommandIsText(t *testing.T) {
	if c, err := Parse(engine.Encode, "clean"); err != nil || c.Clean || c.Text != "clean" {
		t.Errorf("Parse = %+v, %v; expected the input as Text", c, err)
	}
}

func TestOptionVerbConflictsLikeItsOption(t *testing.T) {
	if _, err := Parse("", "compare --clean"); err == nil || err.Code != "request_error.conflicting_options" {
		t.Errorf("error is %v, expected conflicting options", err)
	}
}
