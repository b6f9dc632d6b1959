package lint

import (
	"strings"
	"testing"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/ruleset"
)

// assertDeceptionFindings compares the findings about the destination of url, in the format of
// formatFindings, with expected.
func assertDeceptionFindings(t *testing.T, url string, rules *ruleset.Set, expected string) {
	t.Helper()
	findings := Analyze(url, parser.Options{}, rules).RunChecks(CheckDeception, CheckRedirects)
	if actual := formatFindings(findings); actual != expected {
		t.Errorf("findings for %q = %q, expected %q", url, actual, expected)
	}
}

func TestASCIIHomoglyphs(t *testing.T) {
	for host, site := range map[string]string{
		"micros0ft-login.example": "microsoft.com",
		"secure-paypa1.example":   "paypal.com",
		"1inked1n.example":        "linkedin.com",
		"rnicrosoft.com":          "microsoft.com",
		"login.arnazon.example":   "amazon.com",
		"vvhatsapp.example":       "whatsapp.com",
		"0FFICE.example":          "office.com",
		"g00gle.sharepoint.com":   "google.com",
		"dh1.example":             "dhl.com",
		"www.dh1-parcel.example":  "dhl.com",

		"microsoft-login.example": "", // no homoglyph
		"gmall.example":           "", // an unlisted substitution
		"app1east.example":        "", // letters follow the name
		"myapp1e.example":         "", // letters precede the name
		"dh1.racks.example":       "", // a short name in a subdomain
		"app1.example":            "",
		"10.0.0.1":                "",
	} {
		expected := ""
		if site != "" {
			expected = "lookalike_host " + site + " " + strings.ToLower(host)
		}
		t.Run(host, func(t *testing.T) { assertDeceptionFindings(t, "https://"+host+"/a", nil, expected) })
	}
}

func TestCustomDomains(t *testing.T) {
	rules := &ruleset.Set{}
	rules.Custom.Sites.Trusted = []string{
		"Acme.example", "www.wolt-pay.com.br", "corp.initech.example", "hooli.github.io", "аре.example",
	}
	for host, expected := range map[string]string{
		"acrne.example":                    "lookalike_host acme.example acrne.example",
		"login.vvo1t-pay.example":          "lookalike_host wolt-pay.com.br login.vvo1t-pay.example",
		"1nitech.example":                  "lookalike_host corp.initech.example 1nitech.example",
		"h00li.example":                    "lookalike_host hooli.github.io h00li.example",
		"аcme.example":                     "lookalike_host аcme.example xn--cme-5cd.example",
		"acme.example.evil.test":           "disguised_host acme.example evil.test",
		"sso.wolt-pay.com.br.evil.example": "disguised_host wolt-pay.com.br evil.example",
		"wolt-pay.com.br-login.example":    "disguised_host wolt-pay.com.br br-login.example",
		"acme.example@evil.test":           "userinfo_host acme.example evil.test",
		"s1ack.notacme.example":            "lookalike_host slack.com s1ack.notacme.example",

		"acme.example": "", "acme.example.": "", "www.wolt-pay.com.br": "", "hooli.github.io": "", "аре.example": "",
		"acrne.acme.example": "", "slack.com.acme.example": "", "c0rp.example": "",
		"acme.examples.evil.test": "", "acme.example.edgekey.net": "", "www.paypal.com.br": "", "paypal.com.br.": "",
	} {
		t.Run(host, func(t *testing.T) { assertDeceptionFindings(t, "https://"+host+"/a", rules, expected) })
	}
	t.Run("built-in rules are unchanged", func(t *testing.T) {
		assertDeceptionFindings(t, "https://acrne.example/", nil, "")
	})
}

func TestRedirectFindings(t *testing.T) {
	const google = "https://www.google.com/url"
	tests := []struct{ name, input, expected string }{
		{"lookalike destination", google + "?q=https://paypa1.example/", "lookalike_host paypal.com paypa1.example"},
		{
			"destinations on different hosts",
			google + "?q=https://a.example/&url=https://b.example/",
			"two_destinations a.example b.example",
		},
		{
			"destinations on the same host",
			"https://l.facebook.com/l.php?u=https://a.example/1&u=https://a.example/2",
			"two_destinations https://a.example/1 https://a.example/2",
		},
		{
			"destination without a host",
			google + "?q=https://a.example/&url=/amp/b.example",
			"two_destinations https://a.example/ /amp/b.example",
		},
		{"nested opaque redirect", "https://a.example/?next=https://t.co/Ab3", "opaque_wrapper t.co"},
		{"opaque redirect as referrer", "https://a.example/?Referrer=https://t.co/Ab3", ""},
		{"broken redirect as referrer", "https://a.example/?referer=" + google, ""},
		{
			"lookalike destination in referrer",
			"https://a.example/?referer=" + google + "?q=https://s1ack.test/",
			"lookalike_host slack.com s1ack.test",
		},
	}
	for _, tc := range tests {
		t.Run(tc.name, func(t *testing.T) { assertDeceptionFindings(t, tc.input, nil, tc.expected) })
	}
}
