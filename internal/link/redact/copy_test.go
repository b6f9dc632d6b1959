package redact

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
	"testing"

	"urlbot/internal/link/secret"
	"urlbot/internal/link/syntax"
)

func TestCopyParams(t *testing.T) {
	const samlResponse = `<Response><Issuer>acme</Issuer><NameID>tulip</NameID></Response>`
	encodedSAML := url.QueryEscape(base64.StdEncoding.EncodeToString([]byte(samlResponse)))
	for _, tc := range []testCase{
		{"opaque name", "/p?a=1&" + randomID + "=2&b=3", "a=1 Zk3p…=2 b=3"},
		{"long opaque name", "/p?a=1&" + randomID + otherID + "=2", "a=1 Zk3p…=2"},
		{"opaque first name", "/p?" + randomID + otherID + "=2&a%20b=1", "Zk3p…=2 a b=1"},
		{"secret repeated as a name", "/p?pwd=marmalade&marmalade=2", "pwd=REDACTED REDACTED=2"},
		{"public JWT claim", "/p?t=" + buildJWT(`{"iss":"acme","sub":"ana"}`), "t=REDACTED iss=acme"},
		{"opaque JWT claim", "/p?t=" + buildJWT(`{"iss":"`+randomID+`"}`), "t=REDACTED iss=Zk3p…"},
		{"public SAML field", "/p?SAMLResponse=" + encodedSAML, "SAMLResponse=REDACTED Issuer=acme"},
		{"JSON in base64", "/p?s=" + encodeBase64(`{"to":"home","pwd":"tulip"}`), "s=REDACTED to=home pwd=REDACTED"},
		{"URL in base64", "/p?s=" + encodeBase64("https://a.example/?to=home"), "s=aHR0…"},
		{"claim name outside a JWT", `{"password":{"iss":"tulip"},"n":1}`, `password="REDACTED" n=1`},
		{"JSON in a secret", "/p?secret=" + encodeBase64(`{"to":"home","iss":"tulip"}`), "secret=REDACTED"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			checkEqual(t, "parameters", formatParams(copyText(tc.input, Options{})), tc.expected)
		})
	}
}

func TestCopyKeepsServiceQueryInBase64(t *testing.T) {
	input := parseInput("/p?q=" + encodeBase64(encodeBase64("level is error")))
	input.IsQuery = func(n *syntax.Node) bool { return n.Name == "q" }
	nodes := MakeCopy(secret.Builtin, input, Options{}).Nodes()
	checkEqual(t, "innermost value", nodes[len(nodes)-1].Value, "level is error")
}

func TestCopyOffsetsAndSpans(t *testing.T) {
	redirectURL := "https://www.google.com/url?q=https://" + randomID + ".a.example/x?pwd=a%26b=2"
	c := copyText("key="+otherID+" "+randomID+" "+redirectURL+" end", Options{})
	var rawValues []string
	for _, n := range c.Nodes()[1:] {
		rawValues = append(rawValues, n.Raw())
	}
	const link = "https://Zk3p….a.example/x?pwd=REDACTED&b=2"
	checkEqual(t, "raw values", strings.Join(rawValues, " "),
		link+" "+link+" Zk3p….a.example x pwd=REDACTED&b=2 REDACTED 2")

	target := c.Links()[0].Target()
	checkEqual(t, "Hostname", target.Link.Hostname, "zk3p….a.example")
	checkEqual(t, "Query", target.Link.Query, "pwd=REDACTED&b=2")

	expectedSpans := []secret.Span{
		{Class: secret.Secret, Start: 4, End: 12},
		{Class: secret.Opaque, Start: 13, End: 20},
	}
	if !slices.Equal(c.Spans[c.Root], expectedSpans) {
		t.Errorf("root spans = %v, expected %v", c.Spans[c.Root], expectedSpans)
	}
	checkEqual(t, "RedactedCount", c.RedactedCount, 2)
	checkEqual(t, "TruncatedCount", c.TruncatedCount, 2)
	checkEqual(t, "class covering the password", c.Spans.GetCoveringClass(target.Params()[0]), secret.Secret)
	checkEqual(t, "class covering the root", c.Spans.GetCoveringClass(c.Root), 0)
	checkEqual(t, "highest class in the destination", c.Spans.GetMaxClass(target), secret.Opaque)
}

func TestNumberedReplacements(t *testing.T) {
	text := "/p?pwd=a&pin=b&pass=a&x=" + randomID + "&y=Zk3p" + otherID + "&z=" + randomID
	expected := "/p?pwd=REDACTED1&pin=REDACTED2&pass=REDACTED1&x=Zk3p…&y=Zk3p…2&z=Zk3p…"
	checkEqual(t, "copy", copyText(text, Options{Numbered: true}).Root.Value, expected)
}

func TestRedactText(t *testing.T) {
	text := "https://" + randomID + ".a.example/?pwd=marmalade https://9f3c1ab47de2058c6b.net/ " +
		"https://xn--mnchen-3ya.de/?pwd=a"
	c := copyText(text, Options{})
	for _, tc := range []testCase{
		{"empty", "", ""},
		{"ordinary name", "page", "page"},
		{"opaque name", otherID, "q8Xw…"},
		{"repeated secret", "a marmalade", "a REDACTED"},
		{"opaque subdomain", strings.ToLower(randomID) + ".a.example", "zk3p….a.example"},
		{"registered domain", "9f3c1ab47de2058c6b.net", "9f3c1ab47de2058c6b.net"},
		{"Unicode host", "münchen.de", "münchen.de"},
		{"Punycode host", "xn--mnchen-3ya.de", "xn--mnchen-3ya.de"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			checkEqual(t, "RedactText", c.RedactText(tc.input), tc.expected)
		})
	}
}

func TestContainsSecret(t *testing.T) {
	c := copyWithAllSelected("postgres://app:postgres@db.example/x?pwd=two+words&pass=password&id=" + randomID)
	for _, tc := range []struct {
		name, text string
		expected   bool
	}{
		{"redacted copy", c.Root.Value, false},
		{"the parameter name password", "password", false},
		{"prefix of a secret", "two word", false},
		{"decoded secret", "a two words b", true},
		{"encoded secret", "two+words", true},
		{"secret after an exempt scheme", "postgres two+words", true},
	} {
		t.Run(tc.name, func(t *testing.T) {
			checkEqual(t, "ContainsSecret", c.ContainsSecret(tc.text), tc.expected)
		})
	}
}
