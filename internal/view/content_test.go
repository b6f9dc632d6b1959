package view

import (
	"fmt"
	"strings"
	"testing"

	"urlbot/internal/command"
	"urlbot/internal/engine"
)

// formatViewText returns the lines, code blocks and rows of v as plain text, with "|" between cells.
func formatViewText(v View) string {
	var text strings.Builder
	for _, block := range v {
		for _, line := range block.Lines {
			fmt.Fprintln(&text, line.Quoted())
		}
		fmt.Fprintln(&text, block.Text)
		for _, row := range block.Rows {
			fmt.Fprintln(&text, strings.Join(row.Cells, "|"))
		}
	}
	return text.String()
}

func assertContent(t *testing.T, v View, expected, excluded string) {
	t.Helper()
	text := formatViewText(v)
	if !strings.Contains(text, expected) || excluded != "" && strings.Contains(text, excluded) {
		t.Errorf("expected %q and no %q in:\n%s", expected, excluded, text)
	}
}

func TestDecodeResponseContent(t *testing.T) {
	const (
		base     = "https://a.example/"
		fullLine = base + "?topic=newsletter&channel=email&campaign=spring_sale\n"
		split    = "split across lines"
	)
	for _, tc := range []struct{ name, text, expected, excluded string }{
		{"nested filename*", base + "?d=attachment%3Bfilename*%3Diso-8859-1''caf%25E9.txt", "|café.txt", ""},
		{"filename* before a parameter", "attachment;filename*=shift_jis''%95%5C.txt;size=3", "|表.txt", ""},
		{"secret after filename*", "attachment;filename*=utf-8''a%20b;password%3Dtulip99", "contains a secret", ""},
		{"line break in a name", base + "?a=1&na\nme=x&b=2", "name|x", ""},
		{"field after a flag", base + "?a=1&debug\nstatus=200", "", split},
		{"form after a value", base + "?a=1\nb=2&c=3", "", split},
		{"horizontal rule", fullLine + "==========", "", split},
		{"date", fullLine + "01/02/2027", "", split},
		{"percentage", fullLine + "100%", "", split},
		{"wrapped padding", fullLine + "Q==", split, ""},
		{"wrapped escape", fullLine + "%C3%A9", split, ""},
		{"curl -G", "curl -G " + base + "?a=1 -H 'X-A: b' -d limit=5", "a|1\nlimit|5\nHeaders|", "Fields"},
		{"padded base64 query", base + "?eyJkaXNwbGF5IjoidGFibGUifQ==", "display|table", "|="},
		{"unpadded base64 query", base + "?eyJkaXNwbGF5IjoidGFibGUifQ", "display|table", ""},
		{"base64 text query", base + "?aGVsbG8gd29ybGQ=", "query|hello world", ""},
		{"name of base64 length", base + "?callbackUrl=", "callbackUrl|", ""},
		{"country code", "https://correios.com.br.taxa.example/", "`correios.com.br`", ""},
		{"no country code", "https://paypal.com.app.taxa.example/", "`paypal.com`", ""},
		{"Windows-1252 displayed", base + "?n=caf%E9", "café", "--charset"},
		{"Windows-1252 implausible", base + "?n=%93%FA%96%7B%8C%EA", "--charset", ""},
		{"C++", base + "?lang=C++&page=2", "%2B", "whitespace"},
		{"two trailing spaces", base + "?q=music++", "whitespace", "%2B"},
		{"control character in mojibake", base + "?n=%C3%90%C2%9C%C3%90%C2%BE", "Мо", "invisible"},
		{"override beside mojibake", base + "?n=S%C3%83%C2%A3o&m=%E2%80%AE", "invisible", ""},
		{"ports", "http://localhost:3000/a?x=1 http://localhost:3001/b?x=2", "localhost:3001/b", ""},
		{"normalization forms", base + "?n=Jos%C3%A9 " + base + "?n=Jose%CC%81", "José|Jose⟨U+0301⟩", ""},
		{"different accents", base + "?n=Josa%CC%81 " + base + "?n=Jose%CC%81", "", "U+0301"},
		{"space in a return link", base + "login?next=https%3A%2F%2Fb.example%2Fa+b", "\nhttps://b.example/a%20b", ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			assertContent(t, buildTestResponse(t, command.Slack, newDecodeRequest(tc.text)), tc.expected, tc.excluded)
		})
	}
}

func TestEditKeepsBase64PaddingUnencoded(t *testing.T) {
	for _, prefix := range []string{"https://a.example/?", "https://a.example/#"} {
		request := parseRequest(t, "--set display=xy "+prefix+"eyJkaXNwbGF5IjoidGFibGUifQ==")
		assertContent(t, buildTestResponse(t, command.Slack, request), prefix+"eyJkaXNwbGF5IjoieHkifQ==", "")
	}
}

func TestHintOmitsRepeatAtLayerLimit(t *testing.T) {
	request := newDecodeRequest("a%" + strings.Repeat("25", engine.MaxLayers+2) + "20")
	assertContent(t, buildTestResponse(t, command.Terminal, request), "--repeat", "")
	request.Repeat = true
	assertContent(t, buildTestResponse(t, command.Terminal, request), "more than once", "--repeat")
}

func TestAsLinkWarnsAboutLiteralPlus(t *testing.T) {
	request := engine.Request{Op: engine.Encode, Text: "https://a.example/?q=C++ & Go"}
	assertContent(t, buildTestResponse(t, command.Slack, request), "read it as a space", "")
}

func TestAsLinkEncodesRunsInStatefulCharset(t *testing.T) {
	request := engine.Request{Op: engine.Encode, Text: "https://a.example/?q=日本&x=1", Charset: "iso-2022-jp"}
	assertContent(t, buildTestResponse(t, command.Slack, request), "?q=%1B%24BF%7CK%5C%1B(B&x=1", "")
}
