package parser

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"testing"

	"golang.org/x/text/encoding/japanese"
	"pgregory.net/rapid"

	"urlbot/codec"
	"urlbot/internal/link/syntax"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "1000")
	m.Run()
}

var plainValueGenerator = rapid.SampledFrom([]string{
	"", "7", "a b", "café", "東京", "50%", "a+b", "it's", "x;y", "😀", "back\\slash", "q?",
})

// drawNestedValue generates a value with up to depth levels of nesting, in formats that support edits.
func drawNestedValue(t *rapid.T, depth int) string {
	if depth == 0 {
		return plainValueGenerator.Draw(t, "plain")
	}
	a, b := drawNestedValue(t, rapid.IntRange(0, depth-1).Draw(t, "depth")), drawNestedValue(t, depth-1)
	names := [2]string{fmt.Sprint("a", depth), fmt.Sprint("b", depth)}
	mode := rapid.SampledFrom([]codec.Mode{codec.Component, codec.Strict, codec.Form}).Draw(t, "mode")
	query := names[0] + "=" + codec.Encode(a, mode) + "&" + names[1] + "=" + codec.Encode(b, mode)
	object, _ := json.Marshal(map[string]any{names[0]: a, names[1]: []any{b, 1}})
	switch rapid.IntRange(0, 5).Draw(t, "format") {
	case 0:
		return "https://example.com/p/caf%c3%a9?" + query + "&bad=%E9%u0041"
	case 1:
		return "/app#/route?" + query
	case 2:
		return string(object)
	case 3:
		return base64.RawURLEncoding.EncodeToString(object)
	case 4:
		return "(" + names[0] + ":'" + risonEscaper.Replace(a) + "'," +
			names[1] + ":!('" + risonEscaper.Replace(b) + "',!t))"
	}
	return "/p?" + query
}

// checkTreeInvariants fails unless each node's children and TextRanges partition its Value, IDs ascend from
// parent to child, and applying no edits reproduces text.
func checkTreeInvariants(t interface{ Fatalf(string, ...any) }, text string, options Options) {
	parsed := Parse(text, options)
	for i, n := range parsed.Nodes() {
		covered, previousEnd := 0, 0
		for start, end := range n.TextRanges() {
			covered += end - start
		}
		for j := range n.Children() {
			child := &n.Children()[j]
			if child.Start() < previousEnd || child.End() > len(n.Value) ||
				n.Value[child.Start():child.End()] != child.Raw() || child.Parent != n {
				t.Fatalf("%q: a child of %q has an invalid range or parent: %+v", text, n.Value, child)
			}
			covered, previousEnd = covered+len(child.Raw()), child.End()
		}
		if covered != len(n.Value) || i > 0 && n.ID <= n.Parent.ID {
			t.Fatalf("%q: %d bytes of %q are covered", text, covered, n.Value)
		}
	}
	actual, err := syntax.ApplyEdits(parsed.Root, nil)
	if actual != text || err != nil || len(parsed.Nodes()) > syntax.MaxNodes+1 {
		t.Fatalf("%q was serialized as %q, %v, in %d nodes", text, actual, err, len(parsed.Nodes()))
	}
}

func TestNodesPartitionInput(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "see " + drawNestedValue(t, 3) + " and\n" + drawNestedValue(t, 2) + rapid.String().Draw(t, "suffix")
		checkTreeInvariants(t, text, Options{})
	})
}

func findLeafParams(parsed *syntax.Tree) (params []*syntax.Node) {
	for _, n := range parsed.Nodes() {
		if n.IsParam() && n.Params() == nil {
			params = append(params, n)
		}
	}
	return params
}

func TestEditChangesOnlyTargetValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := Parse("https://example.com/?v="+codec.Encode(drawNestedValue(t, 3), codec.Component), Options{})
		params := findLeafParams(before)
		target, value := rapid.SampledFrom(params).Draw(t, "param"), plainValueGenerator.Draw(t, "value")
		text, err := syntax.ApplyEdits(before.Root, []syntax.Edit{target.Replace(value)})
		after := findLeafParams(Parse(text, Options{}))
		if err != nil || len(after) != len(params) {
			t.Fatalf("%s became %s: %v", before.Root.Value, text, err)
		}
		for i, param := range params {
			expected := param.Value
			if param == target {
				expected = value
			}
			if after[i].Value != expected || after[i].Name != param.Name {
				t.Fatalf("%s became %s: %s is %q, expected %q",
					before.Root.Value, text, param.Name, after[i].Value, expected)
			}
		}
	})
}

func TestEditPreservesOtherBytes(t *testing.T) {
	for _, tc := range []struct {
		name, text, expected string
		options              Options
	}{
		{
			name:     "percent-encoding",
			text:     "?n=%2fa%3fx%3d1%26y%3d%E9+%u0041",
			expected: "?n=%2fa%3fx%3d%25C3%25A9%26y%3d%E9+%u0041",
		},
		{
			name:     "JSON escapes",
			text:     `{"u":"\/a?y=\ud83d\ude00\u0026x=1"}`,
			expected: `{"u":"\/a?y=\ud83d\ude00\u0026x=%C3%A9"}`,
		},
		{name: "JSON literal", text: `?j={"x":1}`, expected: `?j={"x":%22%C3%A9%22}`},
		{
			name:     "Shift_JIS",
			text:     `?j=%7B%22y%22:%22%83J%22,%22x%22:%221%22%7D`,
			expected: `?j=%7B%22y%22:%22%83J%22,%22x%22:%22%26%23233%3B%22%7D`,
			options:  Options{Charset: japanese.ShiftJIS},
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			parsed, actual := Parse(tc.text, tc.options), tc.text
			for _, n := range parsed.Nodes() {
				if n.Name == "x" {
					actual, _ = syntax.ApplyEdits(parsed.Root, []syntax.Edit{n.Replace("é")})
				}
			}
			if actual != tc.expected {
				t.Errorf("Apply() = %s, expected %s", actual, tc.expected)
			}
		})
	}
}

func TestJWTIsReadOnly(t *testing.T) {
	parsed := Parse("?t=eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIn0.c2ln", Options{})
	_, err := syntax.ApplyEdits(parsed.Root, []syntax.Edit{findLeafParams(parsed)[1].Replace("b")})
	if !errors.Is(err, syntax.ErrReadOnly) {
		t.Error(err)
	}
}

// fuzzFormat checks the tree invariants for inputs derived from seeds, and that an offset in any node maps
// into the input and can be edited without a panic.
func fuzzFormat(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkTreeInvariants(t, text, Options{})
		checkTreeInvariants(t, text, Options{ToLineEnd: true, Charset: japanese.ShiftJIS})
		parsed := Parse(text, Options{})
		var locator syntax.Locator
		for _, n := range parsed.Nodes()[:min(len(parsed.Nodes()), 50)] {
			half := len(n.Value) / 2
			if offset := locator.Offset(n, half); offset < 0 || offset > len(text) {
				t.Fatalf("the middle of %q maps to the out-of-range offset %d", n.Value, offset)
			}
			_, _ = syntax.ApplyEdits(parsed.Root, []syntax.Edit{{Node: n, Start: half, End: len(n.Value), Text: "x"}})
			if n.Link == nil && n.Format() == Link {
				t.Fatalf("the link %q has no parts", n.Value)
			}
		}
	})
}

func FuzzLink(f *testing.F) {
	fuzzFormat(f,
		"see (https://u:p@a.example:1/b;c=d?e=%2Ff%3Fg%3D1#/h?i=2:~:text=a-,b), www.a.example",
		"ht\ttp:\\\\0x1.2\t@é.com/",
		"https://urldefense.com/v3/__https://a.example/**A__;w7w!!",
		"https://www.google.com/url?q=https%3A%2F%2Fa.example",
		"a%2520b")
}

func FuzzJSON(f *testing.F) {
	fuzzFormat(f,
		`log {"a":["\u00e9\ud83d\ude00",1,{"https://b/?c":null}], "d":"{\"e\":1}"} end`,
		"?s=eyJhIjoiPj4+In0=",
		"eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIn0.c2ln")
}

func FuzzRison(f *testing.F) { fuzzFormat(f, "#/?_g=(a:'x!'',b:!(1,(c:!t)),'$d':())") }

func FuzzSAML(f *testing.F) {
	xml := `<p:Response a='1' Destination="b"><Issuer>c&amp;</Issuer>` +
		`<Attribute Name="d"><AttributeValue><![CDATA[e]]></AttributeValue></Attribute><f/>`
	fuzzFormat(f, "SAMLResponse="+base64.RawURLEncoding.EncodeToString([]byte(xml)))
}

func FuzzCurl(f *testing.F) {
	fuzzFormat(f,
		"curl -sSu a:b 'https://a.example/?q=1' \\\n -H \"Cookie: a=\\\"1\""+
			" --data-raw $'{\"a\":\"\\u0021\\'\"}' -Fa=b | jq",
		`curl ^"https://a.example/^%^20^" —user “a:b” -e x`)
}

func FuzzCookies(f *testing.F) {
	fuzzFormat(f, "Set-Cookie: a=%7B%7D; Path=/; Secure\na=1; b=2;c\n{\"cookie\":\"a=b\"}")
}

func FuzzConnection(f *testing.F) {
	fuzzFormat(f,
		"Server=a;User ID=b;Password={c;}}d};e='f'",
		"see jdbc:sqlserver://a:1;b={c d};e=f now",
		"postgres://a:b c/d@e#f@g:1/h?i=j@k",
		"jdbc:oracle:thin:a/b@//c:1/d a:b@tcp(c:1)/d?e=f", "intent://a#Intent;b=c;end /a;b=c?d=e {{a}}/b")
}

func FuzzQuotedPrintable(f *testing.F) {
	fuzzFormat(f,
		"https://a.example/?a=3Db&c=3Dd=\ne \nx=",
		"Content-Transfer-Encoding: quoted-printable\nA: b\n\n"+
			"<a href=3D\"https://a.example/=\r\n?b=3D1\">=C3=A9</a>\n--b")
}

func FuzzMarkup(f *testing.F) {
	fuzzFormat(f,
		`<a b c='d' HREF = "https://a.example/?a=1&amp;b=2"><img src=/x?y=1></a>`,
		"[a.example](https://b.example/(c)) <https://a.example|b>",
		`hxxps[://]a[.]example/b a(.)com https:\/\/a.example\/?b=1\\u0026c=\ud83d\ude00`)
}

func FuzzAWS(f *testing.F) {
	fuzzFormat(f, "https://console.aws.amazon.com/a#b/$252Fc$3Fd$3D~(a~0~b~'c*20**20ac!~d~(~'e~(f~(~))))", "a:b=~(c~1)")
}

func FuzzCompressed(f *testing.F) {
	fuzzFormat(f,
		"?q=H4sIAAAAAAACAw3JQQqAMAwEwK_sUR_Rx8SyomAqzTaI4uN1rhPsSQ3hxbUxCGWtlFAKVjvEP5TuFvtD1DPbmGYsN5o5P8YWU5s9AAAA")
}
