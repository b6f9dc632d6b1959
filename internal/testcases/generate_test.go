package testcases

import (
	"regexp"
	"testing"
)

func TestGenerate(t *testing.T) {
	tc := Case{Name: "a", Mention: true, Input: "?k=«{hex:8}»&n={digits:3}"}
	input, secrets := tc.Generate(1)
	match := regexp.MustCompile(`^\?k=([0-9a-f]{8})&n=\d{3}$`).FindStringSubmatch(input)
	if match == nil || len(secrets) != 1 || secrets[0] != match[1] {
		t.Errorf("input is %q with secrets %q, expected expanded placeholders and k as the secret", input, secrets)
	}
	if repeated, _ := tc.Generate(1); repeated != input {
		t.Errorf("the same seed gave %q and %q", input, repeated)
	}
	if other, _ := tc.Generate(2); other == input {
		t.Errorf("two seeds gave %q", input)
	}
}

func TestFindLeak(t *testing.T) {
	for _, tc := range []struct{ name, text, secret, expected string }{
		{"a short secret", "pin=4821", "4821", "4821"},
		{"12 consecutive bytes", "…cdefghijklmn…", "abcdefghijklmnop", "cdefghijklmn"},
		{"11 consecutive bytes", "abcdefghijk…", "abcdefghijklmnop", ""},
		{"posted encoded twice", "p%2540ss", "p@ss", "p@ss"},
		{"posted decoded", "Ana Lúcia", "Ana+L%C3%BAcia", "Ana Lúcia"},
		{"a plus posted as a space", "a b", "a%2Bb", "a b"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if actual := FindLeak(tc.text, []string{tc.secret}); actual != tc.expected {
				t.Errorf("leak is %q, expected %q", actual, tc.expected)
			}
		})
	}
}
