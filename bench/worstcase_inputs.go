package main

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"html"
	"io"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxRequestLength is the app's limit on the length of a request, in characters.
const maxRequestLength = 40_000

// A repetition is a template for a text that repeats unit between prefix and suffix. Each "§" in unit is
// replaced by the repetition's index in base 36.
type repetition struct{ prefix, unit, suffix string }

func (f repetition) expand(count int) string {
	var text strings.Builder
	text.WriteString(f.prefix)
	for i := range count {
		text.WriteString(strings.ReplaceAll(f.unit, "§", strconv.FormatInt(int64(i), 36)))
	}
	return text.String() + f.suffix
}

const baseURL = "https://a.example/"

// repetitions contains at least one template for each format and each check.
var repetitions = []repetition{
	{"", "%", ""}, {"", "%25", ""}, {"", "%2541 ", ""}, {"", "a", ""}, {"", "a ", ""}, {"", "\n", "a"},
	{"", "a%20\n", ""}, {"", "\u200B", ""}, {"", "😀", ""}, {"", "語", ""}, {"", "%E9", ""}, {"", "q7Zk", ""},
	{"", "x9Kq2mZ7vB§ ", ""}, {"", "1 ", ""}, {"", "+1 (2", ""}, {"", "a@b.c ", ""}, {"", "DE89 ", ""},
	{"", "[a](http://a.b/)", ""}, {"", "<http://a.b|c.d>", ""}, {"", `<a href="//a.b">c.d</a>`, ""}, {"", "<a ", ""},
	{"", "hxxp://a[.]b ", ""}, {"", "http://a.b ", ""}, {"", "http://é§.b/\n", ""}, {"", "/?§=1\n", ""},
	{"", "/?utm_source=§\n", ""}, {"", "(http://", ""}, {"", "a.b,", ""}, {"", "pw=secretword§ ", ""},
	{"", "key=", ""}, {"", "-u a:b ", ""}, {"", "a=3D\"=\n", ""}, {"", "eyJ9.e30.a ", ""}, {"", "YT1iJmM9ZA ", ""},
	{"", baseURL + "?n=", ""}, {"", "https://www.google.com/url?q=", baseURL},
	{baseURL, "a/", ""}, {baseURL, "a;b=1/", ""},
	{baseURL, "invite/a1b2c§/", ""}, {"https://", "a.", "com/"}, {baseURL + "?", "§&", ""}, {baseURL + "?", "=&", ""},
	{baseURL + "?", "pw=secretword§&", ""}, {baseURL + "?", "a=%2541&", ""}, {baseURL + "?", "a=/?b&", ""},
	{baseURL + "?", "a=e30&", ""}, {baseURL + "?", "gclid=§&", ""}, {baseURL + "?", "utm_x§&", ""},
	{baseURL + "?", "t=1767225600&", ""}, {baseURL + "?", "a=b+c@d.e&", ""}, {baseURL + "?", "a=1?", ""},
	{baseURL + "?", "a=1 &amp;", ""}, {baseURL + "?", "a=\u200B&", ""}, {baseURL + "#", "utm_id=§&", ""},
	{baseURL + "#:~:text=", "a,b&text=", ""}, {baseURL + "?a=", "(a:", ""}, {baseURL + "?a=!(", "a,", "a)"},
	{baseURL + "?a=~(", "a~'b~", ")"}, {baseURL + "?code=1", "&code=§", ""}, {"", "[", ""}, {"", `{"a":`, ""},
	{"[", "1,", "1]"}, {"[", "[],", "1]"}, {"{", `"§":"/?a=1",`, `"z":1}`}, {"", `{"a":1} `, ""}, {"", `\u0026`, ""},
	{"Cookie: ", "a=secretword§; ", ""}, {"curl " + baseURL, " -H a:b", ""}, {"curl " + baseURL, " -d §=1", ""},
	{"curl ", "'a'", ""}, {"", "curl a.b\n", ""}, {"Server=a;", "§=b;", ""},
	{"<Response>", `<Attribute Name="a"><AttributeValue>b</AttributeValue></Attribute>`, "</Response>"},
	{"<Response>", "<a>", ""}, {"<Response>", "<Issuer>a</Issuer>", "</Response>"},
}

// A layer nests a text in one format.
type layer struct {
	name string
	wrap func(string) string
}

func encodeBase64URL(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }

func wrapInJSON(text string) string { return `{"a":` + string(must(json.Marshal(text))) + "}" }

func compressAndEncode(text string, newWriter func(io.Writer) io.WriteCloser) string {
	var data bytes.Buffer
	writer := newWriter(&data)
	must(io.WriteString(writer, text))
	panicOnError(writer.Close())
	return url.QueryEscape(base64.StdEncoding.EncodeToString(data.Bytes()))
}

func deflateAndEncode(text string) string {
	return compressAndEncode(text, func(w io.Writer) io.WriteCloser {
		return must(flate.NewWriter(w, flate.DefaultCompression))
	})
}

var layers = []layer{
	{"query", func(s string) string { return baseURL + "?v=" + url.QueryEscape(s) }},
	{"raw query", func(s string) string { return baseURL + "?v=" + s }},
	{"path", func(s string) string { return baseURL + url.PathEscape(s) }},
	{"word", url.QueryEscape},
	{"wrapper", wrapInSafeLinks},
	{"JSON", wrapInJSON},
	{"Rison", func(s string) string { return baseURL + "#/?_a=(a:'" + url.PathEscape(s) + "')" }},
	{"base64", func(s string) string { return baseURL + "?v=" + encodeBase64URL(s) }},
	{"JWT", func(s string) string {
		return encodeBase64URL(`{"alg":"HS256"}`) + "." + encodeBase64URL(wrapInJSON(s)) + ".c2ln"
	}},
	{"deflate", func(s string) string { return baseURL + "?SAMLRequest=" + deflateAndEncode(s) }},
	{"SAML", func(s string) string {
		request := "<AuthnRequest><Issuer>" + html.EscapeString(s) + "</Issuer></AuthnRequest>"
		return baseURL + "?SAMLRequest=" + deflateAndEncode(request)
	}},
	{"gzip", func(s string) string {
		return baseURL + "?v=" + compressAndEncode(s, func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) })
	}},
	{"curl", func(s string) string { return "curl " + baseURL + " -d '" + s + "'" }},
	{"HTML", func(s string) string { return `<a href="` + html.EscapeString(s) + `">a.b</a>` }},
	{"mail", func(s string) string {
		return "Content-Transfer-Encoding: quoted-printable\n\n" + strings.ReplaceAll(s, "=", "=3D")
	}},
	{
		"beside secrets",
		func(s string) string { return repetition{baseURL + "?", "pw=secretword§&", "\n"}.expand(270) + s },
	},
}

// expandToLimit returns approximately the longest expansion of f that has at most limit characters after
// nesting is applied.
func expandToLimit(f repetition, nesting []layer, limit int) (text string) {
	const maxDecompressedBytes = 256 << 10 // the app's limit on decompressed data
	for count := maxDecompressedBytes / len(f.unit); count > 0; count = count * 4 / 5 {
		text = f.expand(count)
		for _, l := range nesting {
			text = l.wrap(text)
		}
		if utf8.RuneCountInString(text) <= limit {
			break
		}
	}
	return text
}
