package redirector_test

import (
	"slices"
	"testing"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
)

func parseLink(url string) *syntax.Node { return parser.Parse(url, parser.Options{}).Links()[0] }

func TestDestinationExtraction(t *testing.T) {
	const (
		google   = "https://www.google.com/"
		ampCache = "https://a-example.cdn.ampproject.org/"
		linkedIn = "https://www.linkedin.com/safety/go?"
	)
	for _, tc := range []struct{ name, url, expected string }{
		{"alternative is not a URL", google + "url?q=red+shoes&url=https://a.example/", "https://a.example/"},
		{"primary is empty", google + "url?q=https://a.example/&url=", "https://a.example/"},
		{"equal values", google + "url?q=https://a.example/&url=https%3A%2F%2Fa.example/", "https://a.example/"},
		{"non-UTF-8 escape", google + "url?q=https://a.example/caf%E9", "https://a.example/caf%E9"},
		{"AMP http", google + "amp/a.example/x?y=1", "http://a.example/x?y=1"},
		{"AMP https", google + "amp/s/a.example/x", "https://a.example/x"},
		{"AMP without a host", google + "amp/story/x", ""},
		{"AMP cache http", ampCache + "c/a.example/x", "http://a.example/x"},
		{"AMP cache https", ampCache + "v/s/a.example/x", "https://a.example/x"},
		{"unlisted Google suffix", "https://www.google.cm/amp/a.example/x", ""},
		{"equal after decoding", linkedIn + "url=a.example&url=https://a.example", "https://a.example"},
		{"no value is a URL", "https://l.facebook.com/l.php?u=nothing&u=more", ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			link := parseLink(tc.url)
			actual := ""
			if link.IsRedirect() {
				actual = link.Target().Value
			}
			if actual != tc.expected {
				t.Errorf("%s: destination is %q, expected %q", tc.url, actual, tc.expected)
			}
			if conflicts := link.Link.ConflictingDestinations; conflicts != nil {
				t.Errorf("%s: unexpected conflicting destinations %q", tc.url, conflicts)
			}
		})
	}
}

func TestConflictingDestinationsAreNotUnwrapped(t *testing.T) {
	const facebook = "https://l.facebook.com/l.php?"
	expected := []string{"https://a.example", "https://b.example"}
	for name, url := range map[string]string{
		"alternative parameter": "https://www.google.com/url?q=https://a.example&url=https://b.example",
		"upper-case name":       facebook + "u=https://a.example&h=1&U=https://b.example",
		"percent-encoded name":  facebook + "u=https://a.example&%75=https://b.example",
		"three values":          facebook + "u=https://a.example&u=https://b.example&u=https://a.example",
		"without schemes":       "https://www.linkedin.com/safety/go?url=a.example&url=b.example",
		"ignore fallback":       "https://medium.com/r?url=https://a.example&url=https://b.example",
		"decode step":           "https://urldefense.proofpoint.com/v2/url?u=https-3A__a.example&u=https-3A__b.example",
		"path fields": "https://r.search.yahoo.com/x" +
			"/RU=https%3a%2f%2fa.example/RK=2/RU=https%3a%2f%2fb.example/RK=2",
	} {
		t.Run(name, func(t *testing.T) {
			link := parseLink(url)
			if link.IsRedirect() {
				t.Errorf("%s was unwrapped to %s", url, link.Target().Value)
			}
			if actual := link.Link.ConflictingDestinations; !slices.Equal(actual, expected) {
				t.Errorf("%s: conflicting destinations are %q, expected %q", url, actual, expected)
			}
		})
	}
}

func TestMailFilterFlag(t *testing.T) {
	for _, tc := range []struct {
		name, url string
		expected  bool
	}{
		{"Outlook Safe Links", "https://eur01.safelinks.protection.outlook.com/?url=https://a.example/", true},
		{"Zix", "https://link.edgepilot.com/s/1?u=https://a.example/", true},
		{"Google", "https://www.google.com/url?q=https://a.example/", false},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if actual := parseLink(tc.url).Link.IsMailFilter; actual != tc.expected {
				t.Errorf("%s: IsMailFilter is %t, expected %t", tc.url, actual, tc.expected)
			}
		})
	}
}
