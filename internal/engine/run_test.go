package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/report"
)

func runCommand(t *testing.T, input string) *report.Report {
	t.Helper()
	return runCommandWithSharing(t, input, nil)
}

func runCommandWithSharing(t *testing.T, input string, sharing *engine.Sharing) *report.Report {
	t.Helper()
	cmd, parseErr := command.Parse("", input)
	if parseErr != nil {
		t.Fatalf("%q: %v", input, parseErr)
	}
	cmd.Parts, cmd.Sharing = report.ForSlack, sharing
	result, err := engine.Run(cmd.Request)
	if err != nil {
		t.Fatalf("%q: %v", input, err)
	}
	return result
}

func TestRun(t *testing.T) {
	for _, tc := range []struct{ input, output, warnings string }{
		{"encode a b\r\n\r\nc&d", "a%20b\n\nc%26d", ""},
		{"encode --whole a\r\nb :x:", "a%0Ab%20%3Ax%3A", "composer_changed@2:3"},
		{"encode é a%20b", "%C3%A9%20a%2520b", "already_encoded@1:4"},
		{"encode 50%de 100%", "50%25de%20100%25", ""},
		{"encode https://a.example/", "https%3A%2F%2Fa.example%2F", "whole_url@1:1"},
		{"encode --url R&D", "R&D", "delimiter_kept@1:2"},
		{"encode --url /p?a=1&b=é", "/p?a=1&b=%C3%A9", ""},
		{"encode --url 10:30:45 arn:aws:s3:::b std::map::at", "10:30:45%20arn:aws:s3:::b%20std::map::at", ""},
		{
			"encode it’s\u00A0ok:+1:", "it%E2%80%99s%C2%A0ok%3A%2B1%3A",
			"composer_changed@1:3 composer_changed@1:5 composer_changed@1:8",
		},
		{"encode a\u200Bb", "a%E2%80%8Bb", "hidden_characters@1:2"},
		{"encode caf\xe9", "caf%E9", "invalid_utf8@1:4"},
		{"encode a --form", "a%20--form", "late_option@1:3"},
		{"encode pwd=abc", "pwd%3Dabc", "secret@1:5"},

		{"ok\né 50%", "ok\né 50%", "stray_percent@2:5"},
		{"caf%E9", "caf\uFFFD", "invalid_utf8@1:4"},
		{"--charset latin1 caf%E9", "café", ""},
		{"?q=100%25%20of%20%2541", "?q=100% of %41", "still_encoded@1:4"},
		{"100%25%20of%20%2541", "100% of %41", "still_encoded@1:4"},
		{"%u00e9", "é", "percent_u@1:1"},
		{"a%2520b", "a%20b", "still_encoded@1:2"},
		{"a%0D%0Ab%09c%E2%80%8D", "a\r\nb\tc\u200D", "hidden_characters@1:13"},
		{"ab%e2%80%aecd", "ab\u202Ecd", "hidden_characters@1:3"},
		{"a%0Db", "a\rb", "hidden_characters@1:2"},
		{"--plus a+b%2B", "a b+", ""},
		{"--plus https://a.example/c++?q=a+b#x+y", "https://a.example/c++?q=a b#x+y", ""},
		{"--plus https://a.example/c++", "https://a.example/c++", ""},
		{"--plus mailto:a+b@example.com?subject=C++", "mailto:a+b@example.com?subject=C++", ""},
		{"--plus --repeat /p?a=1%2B1+2&b=%2520", "/p?a=1+1 2&b= ", ""},
		{"--plus --repeat a%2Bb%2526c", "a b&c", ""},
		{"--repeat 50%2525de", "50%de", ""},
		{"--repeat %" + strings.Repeat("25", 11) + "41", "%2541", "still_encoded@1:1"},
		{"/caf%C3%A9?ie=Shift_JIS&q=%83J", "/café?ie=Shift_JIS&q=カ", ""},
		{"/p?to=a+b@example.com", "/p?to=a+b@example.com", "plus_as_space@1:8"},
	} {
		t.Run(tc.input, func(t *testing.T) {
			result := runCommand(t, tc.input)
			var warnings []string
			for _, w := range result.Warnings {
				warnings = append(warnings, fmt.Sprintf("%s@%d:%d", w.Code, w.Line, w.Column))
			}
			if actual := strings.Join(warnings, " "); result.Output != tc.output || actual != tc.warnings {
				t.Errorf("%q:\ngot      %q %s\nexpected %q %s", tc.input, result.Output, actual, tc.output, tc.warnings)
			}
		})
	}
}

func TestRepeatChangesOnlyOutput(t *testing.T) {
	result := runCommand(t, "--repeat password=ab%2526cd")
	params := result.Links[0].Params
	if result.Output != "password=ab&cd" || result.LayerCount != 2 || len(params) != 1 ||
		params[0].Value != "ab%26cd" || !params[0].IsSecret {
		t.Errorf("got %q, %d layers, %+v", result.Output, result.LayerCount, params)
	}
	shared := runCommandWithSharing(t, "--repeat password=ab%2526cd", &engine.Sharing{})
	if shared.Output != "password=REDACTED" || len(shared.Sharing.Redacted) != 1 {
		t.Errorf("shared as %q with %d redactions", shared.Output, len(shared.Sharing.Redacted))
	}
}

func TestWarningsOverLimitAreCounted(t *testing.T) {
	warnings := runCommand(t, strings.Repeat("%", 1000)).Warnings
	if len(warnings) != 20 || warnings[20-1].OmittedCount != 1000-20 {
		t.Errorf("%d warnings, the last %+v", len(warnings), warnings[len(warnings)-1])
	}
}

func TestSharedDiffNumbersDistinctSecrets(t *testing.T) {
	shared := runCommandWithSharing(t, "--diff /p?pwd=a&secret=c /p?pwd=b&secret=c", &engine.Sharing{})
	if actual := fmt.Sprint(shared.Differences); actual != "[{changed  [pwd] REDACTED1 REDACTED3}]" {
		t.Error(actual)
	}
}
