package link

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"urlbot/codec"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

func encodeComponent(s string) string { return codec.Encode(s, codec.Component) }
func encodeBase64(s string) string    { return base64.RawURLEncoding.EncodeToString([]byte(s)) }
func buildJWT(claims string) string {
	return encodeBase64(`{"alg":"HS256"}`) + "." + encodeBase64(claims) + ".c2lnbmF0dXJl"
}

func encodeSAML(xml string) string {
	var buf bytes.Buffer
	w, _ := flate.NewWriter(&buf, flate.BestCompression)
	_, _ = w.Write([]byte(xml))
	_ = w.Close()
	return encodeComponent(base64.StdEncoding.EncodeToString(buf.Bytes()))
}

// formatParams returns params and their nested parameters on one line.
func formatParams(params []Param) string {
	var items []string
	for _, p := range params {
		if p.Params != nil {
			items = append(items, p.Name+"{"+formatParams(p.Params)+"}")
		} else {
			items = append(items, p.Name+"="+p.Value)
		}
	}
	return strings.Join(items, " | ")
}

func listCodes(r Reading) (list []Code) {
	for _, f := range r.Findings {
		list = append(list, f.Code)
	}
	return list
}

func TestReadFindsLinks(t *testing.T) {
	for _, tc := range []struct {
		input    string
		expected []string
	}{
		{"plain words, 10:30, and/or a.b", nil},
		{"total = a+b; k=Zm9v+YmFy", nil},
		{"Q&A? R&D", nil},
		{"name@example.com", nil},
		{"aGVsbG8=", nil},
		{
			"see https://a.example/x?q=1, then (https://b.example/a_(b)).",
			[]string{"https://a.example/x?q=1", "https://b.example/a_(b)"},
		},
		{"<https://a.example/?a=1&amp;b=2|label>", []string{"https://a.example/?a=1&amp;b=2"}},
		{`<a href="https://a.example/?a=1&b=2">x</a>`, []string{"https://a.example/?a=1&b=2"}},
		{"[docs](https://a.example/x)", []string{"https://a.example/x"}},
		{"curl 'https://a.example/?q=it's'", []string{"https://a.example/?q=it's"}},
		{"https://a.example/?q=what?", []string{"https://a.example/?q=what?"}},
		{"https://a.example/?q=two words&lang=en is broken", []string{"https://a.example/?q=two words&lang=en"}},
		{"https://a.example/x /y?b=1", []string{"https://a.example/x", "/y?b=1"}},
		{"https://a.example\tTitle", []string{"https://a.example"}},
		{"id\thttps://a.example/", []string{"https://a.example/"}},
		{"GET /search?q=1 HTTP/1.1", []string{"/search?q=1"}},
		{"example.com/?next=https://b.example/", []string{"example.com/?next=https://b.example/"}},
		{"a=1&b=2 a=1&b=3", []string{"a=1&b=2", "a=1&b=3"}},
		{"HTTPS://A.EXAMPLE/\r\n\r\nwww.example.com\r\n", []string{"HTTPS://A.EXAMPLE/", "www.example.com"}},
		{"https%253A%252F%252Fa.example%252F", []string{"https://a.example/"}},
	} {
		t.Run(tc.input, func(t *testing.T) {
			var actual []string
			for _, l := range Read(tc.input, Options{}).Links {
				actual = append(actual, l.URL)
			}
			if !slices.Equal(actual, tc.expected) {
				t.Errorf("%q: got %q, expected %q", tc.input, actual, tc.expected)
			}
		})
	}
}

func TestParams(t *testing.T) {
	for _, tc := range []struct {
		input, expected string
		findings        []Code
	}{
		{input: "?a=x%26y%3D1&b=1+2", expected: "a=x&y=1 | b=1 2"},
		{input: "q=caf%C3%A9", expected: "q=café"},
		{input: "index.php?a=1", expected: "a=1"},
		{input: "/p?a=1&amp;b=2", expected: "a=1 | b=2", findings: []Code{HTMLEscaped}},
		{input: "/p?a=1&amp;b=2&c=3", expected: "a=1 | b=2 | c=3", findings: []Code{HTMLEscaped}},
		{
			input:    "/p?next=" + encodeComponent("/cb?to="+encodeComponent("https://c.example/?z=1%262")),
			expected: "next{to{z=1&2}}",
		},
		{input: "/p?s=" + encodeComponent("a=1&b=2"), expected: "s{a=1 | b=2}"},
		{
			input: "/p?next=" + encodeComponent(encodeComponent("https://c.example/?z=1")), expected: "next{z=1}",
			findings: []Code{StillEncoded},
		},
		{input: "/p?next=" + encodeComponent("/a%20b"), expected: "next=/a%20b"},
		{input: "/p?off=50%25de", expected: "off=50%de"},
		{input: "https://a.example/a%2520b", findings: []Code{StillEncoded}},
		{input: "https://a.example/#a=1&b=2", expected: "a=1 | b=2"},
		{input: "https://a.example/?x=0#/route?a=1", expected: "x=0 | a=1"},
		{
			input:    "https://a.example/#top:~:text=an-,a%2Cb,c+d,-z&text=x",
			expected: "text{prefix=an | start=a,b | end=c+d | suffix=z} | text=x",
		},
		{
			input:    "/k#/?_g=(time:(from:now-15m,to:now),on:!t)&_a=(q:'it!'s,%20(x)')",
			expected: "_g{time{from=now-15m | to=now} | on=true} | _a{q=it's, (x)}",
		},
		{input: "/s?ie=Shift_JIS&q=%83J%83%81%83%89", expected: "ie=Shift_JIS | q=カメラ"},
		{input: "/s?_charset_=utf-16&q=%C3%A9", expected: "_charset_=utf-16 | q=é"},
		{input: "mailto:help+eu@example.com?subject=C++%20help", expected: "subject=C++ help"},
		{input: "/p?to=ana+shop@example.com", expected: "to=ana shop@example.com", findings: []Code{PlusAsSpace}},
		{input: "/p?tel=+15550100", expected: "tel= 15550100", findings: []Code{PlusAsSpace}},
		{
			input: "/p?t=2026-01-01T10%3A00%3A00+02%3A00", expected: "t=2026-01-01T10:00:00 02:00",
			findings: []Code{PlusAsSpace},
		},
		{input: "/p?d=q83v+Q==", expected: "d=q83v Q==", findings: []Code{PlusAsSpace}},
		{input: "/p?q=iPhone+15+Pro&t=2026-01-01+10:00", expected: "q=iPhone 15 Pro | t=2026-01-01 10:00"},
		{input: "/p?next=https://b.example/?a=1&b=2", expected: "next{a=1} | b=2", findings: []Code{CutValue}},
		{
			input: "/p?next=https://b.example/page#part", expected: "next=https://b.example/page",
			findings: []Code{CutValue},
		},
		{input: "/p?next=https://b.example/page&b=2", expected: "next=https://b.example/page | b=2"},
	} {
		t.Run(tc.input, func(t *testing.T) {
			r := Read(tc.input, Options{})
			if len(r.Links) != 1 {
				t.Fatalf("%s: %d links", tc.input, len(r.Links))
			}
			if actual := formatParams(r.Links[0].Params); actual != tc.expected ||
				!slices.Equal(listCodes(r), tc.findings) {
				t.Errorf("%s:\ngot      %s %v\nexpected %s %v", tc.input, actual, listCodes(r), tc.expected,
					tc.findings)
			}
		})
	}
}

func TestTimes(t *testing.T) {
	newYear := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for query, expected := range map[string]struct{ hasTime, hasExpiry bool }{
		"from=1767225600000":                   {hasTime: true},
		"created_at=1767225600":                {hasTime: true},
		"id=1767225600":                        {},
		"to=2125550100":                        {},
		"Expires=1767225600&Signature=x":       {true, true},
		"se=2026-01-01T00%3A00Z&sv=2022&sig=x": {true, true},
		"se=2026-01-01":                        {},

		"X-Goog-Expires=60&X-Goog-Date=20251231T235900Z&X-Goog-Signature=x": {true, true},
	} {
		t.Run(query, func(t *testing.T) {
			l := Read("https://a.example/?"+query, Options{}).Links[0]
			if l.Params[0].Time.Equal(newYear) != expected.hasTime || l.Expires.Equal(newYear) != expected.hasExpiry {
				t.Errorf("%s: parameter time %v, expiry time %v", query, l.Params[0].Time, l.Expires)
			}
		})
	}
}

func TestNestedFormatsAreParsed(t *testing.T) {
	saml := `<p:AuthnRequest xmlns:p="urn:p" xmlns:s="urn:s"><s:Issuer>https://sp.example</s:Issuer></p:AuthnRequest>`
	for value, expected := range map[string]string{
		buildJWT(`{"sub":"ana","exp":1767225600}`):           "alg=HS256 | sub=ana | exp=1767225600",
		encodeBase64(`{"alg":"dir"}`) + "..aXY.Y3Q.dGc":      "alg=dir",
		encodeComponent(`{"a":1, "b":["x",{"c":"\u00e9"}]}`): "a=1 | b{0=x | 1{c=é}}",
		encodeComponent(`{"a":1`):                            "",
		encodeBase64(`{"next":"/home"}`):                     "next=/home",
		"eyJhIjoiPj4+In0=":                                   "a=>>>",
		encodeBase64(`{"next":"/home"`):                      "",
		encodeSAML(saml):                                     "Issuer=https://sp.example",
		encodeBase64(saml):                                   "Issuer=https://sp.example",
		encodeSAML(saml[:40]):                                "",
	} {
		t.Run(value, func(t *testing.T) {
			name := "v"
			if !strings.HasPrefix(value, "e") && !strings.HasPrefix(value, "%") {
				name = "SAMLRequest"
			}
			param := Read("https://a.example/?"+name+"="+value, Options{}).Links[0].Params[0]
			if actual := formatParams(param.Params); actual != expected {
				t.Errorf("%s: got %s, expected %s", value, actual, expected)
			}
		})
	}
}

func TestCleanLink(t *testing.T) {
	for input, expected := range map[string]string{
		"https://a.example/p?utm_source=x&q=a+b%2fc&&gclid=1&z#top": "https://a.example/p?q=a+b%2fc&&z#top",
		"https://a.example/p?q=1&utm_source=x&fbclid=1":             "https://a.example/p?q=1",
		"https://a.example/p?utm_source=x#top":                      "https://a.example/p#top",
		"https://a.example/p?a=1&amp;utm_source=x&amp;b=2":          "https://a.example/p?a=1&amp;b=2",
		"https://youtu.be/abc?si=x&t=42":                            "https://youtu.be/abc?t=42",
		"https://x.com/a/status/1?s=20&t=abc":                       "https://x.com/a/status/1",
		"https://shop.example/?s=shoes&si=1":                        "",
		"https://a.example/f?utm_source=x&X-Amz-Signature=abc":      "",
	} {
		t.Run(input, func(t *testing.T) {
			if actual := Read(input, Options{}).Links[0].Clean; actual != expected {
				t.Errorf("%s: got %q, expected %q", input, actual, expected)
			}
		})
	}
}

func TestDeception(t *testing.T) {
	for _, tc := range []struct {
		input, host string
		expected    []Code
	}{
		{"https://аpple.com/", "xn--pple-43d.com", []Code{LookalikeHost}},
		{"аpple.com", "xn--pple-43d.com", []Code{LookalikeHost}},
		{"https://xn--80ak6aa92e.com/", "xn--80ak6aa92e.com", []Code{LookalikeHost}},
		{"https://ɡoogle.com/", "xn--oogle-qmc.com", []Code{LookalikeHost}},
		{"https://münchen.de/", "xn--mnchen-3ya.de", nil},
		{"https://例え.jp/", "xn--r8jz45g.jp", nil},
		{"https://сахар.рф/", "xn--80aa2cbv.xn--p1ai", nil},
		{"https://bank.example@evil.example/", "evil.example", []Code{UserinfoHost}},
		{"https://git@code.example/", "code.example", nil},
		{`https://evil.example\@bank.example/`, "evil.example", []Code{DisguisedHost}},
		{`https:\\evil.example/`, "evil.example", []Code{DisguisedHost}},
		{"https://bank.example\t.evil.example/", "bank.example.evil.example", []Code{DisguisedHost}},
		{"ht\ttps://evil.example/", "evil.example", []Code{DisguisedHost}},
		{"https://%65vil.example/", "evil.example", []Code{DisguisedHost}},
		{"http://0x7f.1/", "127.0.0.1", []Code{DisguisedHost}},
		{"https://EXAMPLE.com:8443/", "example.com", nil},
	} {
		t.Run(tc.input, func(t *testing.T) {
			if r := Read(tc.input, Options{}); r.Links[0].Host != tc.host || !slices.Equal(listCodes(r), tc.expected) {
				t.Errorf("%q: got %s %v, expected %s %v", tc.input, r.Links[0].Host, listCodes(r), tc.host, tc.expected)
			}
		})
	}
}

func TestMisleadingLinkText(t *testing.T) {
	for label, expected := range map[string]bool{
		"bank.example": true, "https://bank.example/login": true, "paypal.com": true, "www.bank.example": true,
		"the report": false, "README.md": false, "fmt.Println": false, "v1.2": false, "https://shop.exa…": false,
		"shop.example": false, "www.shop.example/x": false, "https://eu.shop.example/[…]": false,
	} {
		t.Run(label, func(t *testing.T) {
			link := Read("https://eu.shop.example/x", Options{}).Links[0]
			if _, actual := lint.FindMisleadingHost(label, link.node); actual != expected {
				t.Errorf("%q: got %v", label, actual)
			}
		})
	}
}

func TestDiff(t *testing.T) {
	for _, tc := range []struct{ a, b, expected string }{
		{"/p?a=1&b=2", "/p?a=1&b=2", "[]"},
		{
			"http://a.example/p?a=1&b=2&b=3", "https://a.example/p?b=2&b=4&c=",
			"[{changed scheme [] http https} {only_first  [a] 1 } {changed  [b] 3 4} {only_second  [c]  }]",
		},
		{
			"/p?r=" + encodeComponent("https://a.example/cb?x=1&y=2"),
			"/p?r=" + encodeComponent("https://a.example/cb/?x=1&y=3"),
			"[{changed  [r] https://a.example/cb https://a.example/cb/} {changed  [r y] 2 3}]",
		},
		{"/p?q=a+b", "/p?q=a%20b", "[{respelled  [q] a+b a%20b}]"},
		{"/a%2Fb?q=1", "/a/b?q=1", "[{respelled path [] /a%2Fb /a/b}]"},
		{"/p?a=1&b=2", "/p?b=2&a=1", "[{reordered  [] a, b b, a}]"},
	} {
		t.Run(tc.a, func(t *testing.T) {
			links := Read(tc.a+"\n"+tc.b, Options{}).Links
			if actual := fmt.Sprint(Diff(links[0], links[1])); actual != tc.expected {
				t.Errorf("%s, %s:\ngot      %s\nexpected %s", tc.a, tc.b, actual, tc.expected)
			}
		})
	}
}

func TestExceededLimitsAreReportedAndMasked(t *testing.T) {
	const secret = "password=hunter22"
	nested, wrapped := "/p?"+secret, "https://a.example/?"+secret
	for range 50 {
		nested, wrapped = "/p?next="+encodeComponent(nested), "https://www.google.com/url?q="+encodeComponent(wrapped)
	}
	for input, expected := range map[string]Code{
		nested:  TooDeep,
		wrapped: TooDeep,
		"/p?" + strings.Repeat("a=1&", syntax.MaxParams) + secret:                                 TooManyRows,
		"/p?SAMLRequest=" + encodeSAML(strings.Repeat(" ", syntax.MaxDecompressedBytes+1)+secret): TooLarge,
	} {
		t.Run(string(expected), func(t *testing.T) {
			masked, count := Mask(input, Options{})
			actual := listCodes(Read(input, Options{}))
			if !slices.Equal(actual, []Code{expected}) || strings.Contains(masked, "hunter22") || count != 1 {
				t.Errorf("%.40s: findings %v, expected %v; %d masked", input, actual, expected, count)
			}
		})
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range append(slices.Clone(ordinaryLinks[:8]),
		"https://u:p@urldefense.com/v3/__https://a.example/**A__;w7w!!", "#/?_g=(a:'x',token:b)",
		`{"a":"\u0041","password":1} token: a1b2c3`,
		"?SAMLRequest="+encodeSAML("<aRequest b='c'>d</aRequest>")+"&s="+encodeBase64(`{"pwd":"x"}`),
		"ht\ttp:\\\\0x1.2\t@é.com/;jsessionid=1#:~:text=a-,b",
	) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := Read(text, Options{})
		for _, finding := range r.Findings {
			if finding.At < 0 || finding.At > len(text) {
				t.Errorf("%v is outside the text", finding)
			}
		}
		for i, l := range r.Links {
			if l.Start >= l.End || l.End > len(text) {
				t.Errorf("link at %d:%d", l.Start, l.End)
			}
			if items := Diff(l, l); items != nil {
				t.Errorf("differs from itself: %v", items)
			}
			Diff(l, r.Links[max(i-1, 0)])
		}
		masked, count := Mask(text, Options{})
		if slices.Contains(listCodes(r), Secret) && (count == 0 || masked == text) {
			t.Errorf("a secret was flagged and not masked: %q", masked)
		}
		for q := range urlscan.Queries(text) {
			_ = text[q.Start:q.End]
		}
	})
}
