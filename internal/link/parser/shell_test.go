package parser

import "testing"

func TestIsShellEscaped(t *testing.T) {
	const link = `https://a.example/s\?q\=red%20shoes\&page\=2`
	for text, expected := range map[string]bool{
		link:                   true,
		"see " + link + " now": true,
		"curl " + link:         false,
		"wget -q " + link:      false,
	} {
		t.Run(text, func(t *testing.T) {
			n := Parse(text, Options{}).Links()[0]
			if n.Value != "https://a.example/s?q=red%20shoes&page=2" || IsShellEscaped(n) != expected {
				t.Errorf("parsed as %s, IsShellEscaped() = %t", n.Value, IsShellEscaped(n))
			}
		})
	}
	const pattern = `https://a.example/?re=a\?b`
	if n := Parse(pattern, Options{}).Links()[0]; n.Value != pattern {
		t.Errorf("%s is parsed as %s", pattern, n.Value)
	}
}
