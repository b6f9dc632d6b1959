package lint

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"urlbot/codec"
	"urlbot/internal/link/parser"
)

func TestSurroundingWhitespace(t *testing.T) {
	runSyntaxCases(t, []syntaxCase{
		{input: "~/?id=‸+4f9a1c77e2b04d58", findings: "surrounding_whitespace id"},
		{input: "~/?id=4f9a1c77e2b04d58‸+", findings: "surrounding_whitespace id"},
		{input: "~/?order_id=‸+1234567", findings: "surrounding_whitespace order_id"},
		{input: "~/?q=a‸%C2%A0", findings: "surrounding_whitespace q"},
		{input: "~/?v=abc‸%0A", findings: "surrounding_whitespace v"},
		{input: "~/a‸%20/b", findings: "surrounding_whitespace"},
		{input: "~/?u=%2Fb%3Fq%3D‸%2520a", findings: "surrounding_whitespace q"},
		{
			input:    "~/?phone=‸+5511987654321‸+",
			findings: "plus_as_space phone; surrounding_whitespace phone",
			repaired: "~/?phone=%2B5511987654321+",
		},
		{input: "~/?v=‸+k9Xq1Lm3Vw8ZbT7pRc2", findings: "plus_as_space v"},
		{input: "~/?tz=‸+03:00", findings: "plus_as_space tz"},
		{input: "~/?body=Hello%20Ana%0A"},
		{input: "~/a+/b?q=a+b&r=%2B"},
	})
}

func TestMojibakeRepair(t *testing.T) {
	runSyntaxCases(t, []syntaxCase{
		{input: "~/?q=a+S‸%C3%83%C2%A3o%2c", findings: "mojibake q a São,", repaired: "~/?q=a+S%C3%A3o%2c"},
		{input: "~/voil‸%C3%83%C2%A0", findings: "mojibake voilà", repaired: "~/voil%C3%A0"},
		{input: "~/?q=%C3%A9+S‸%C3%83%C2%A3o", findings: "mojibake q é São"},
		{input: "~/?password=S‸%C3%83%C2%A3o", findings: "mojibake password São"},
		{input: "~/?q=S‸%C3%83%C2%A3o&Signature=x", findings: "mojibake q São"},
		{input: "~/?u=%2Fb%3Fq%3DS‸%25C3%2583%25C2%25A3o", findings: "mojibake q São"},
		{input: "~/?q=S%C3%A3o&ie=iso-8859-1"},
	})
}

func TestMojibakeDetection(t *testing.T) {
	const texts = `São|SÃO PAULO|AÇÃO|Só|à|École|l’été|Müller|Ångström|BLÅBÆR|Öl|£5|it’s|Łódź|Привет|Ελλάδα|שלום|東京|🎉|
		“IRMÃ”|MAÇÃ…|NESCAFÉ®|«PÅ»|„Spaß“|2×½|ÚŽASNÝ|váš…|CÂMARA|ÅÄÖ|Ångström Å²|` +
		"«\u00A0café\u00A0»|ÉTÉ\u00A0!|payé\u00A0€|AMANHÃ\u00A0CEDO"
	findDetail := func(value string) string {
		for _, f := range analyze(testOrigin + "/?q=" + codec.Encode(value, codec.Strict)).RunChecks(CheckSyntax) {
			if f.Code == Mojibake {
				return f.Detail
			}
		}
		return ""
	}
	for text := range strings.SplitSeq(texts, "|") {
		text = strings.TrimSpace(text)
		t.Run(text, func(t *testing.T) {
			if actual := findDetail(text); actual != "" {
				t.Errorf("the correct text is reported as mojibake for %q", actual)
			}
			for _, charset := range []*charmap.Charmap{charmap.ISO8859_1, charmap.Windows1252} {
				garbled, _ := charset.NewDecoder().String(text)
				isLossy := strings.ContainsRune(garbled, '\uFFFD')
				if actual := findDetail(garbled); actual != text && !isLossy {
					t.Errorf("the intended text of %q is %q, expected %q", garbled, actual, text)
				}
			}
		})
	}
}

func TestLeadingNumberSign(t *testing.T) {
	runSyntaxCases(t, []syntaxCase{
		{input: "~/?tag=‸#go&utm_source=x", findings: "cut_value tag #", repaired: "~/?tag=%23go&utm_source=x"},
		{input: "~/?a=‸#x&b=#y&c=#000", findings: "cut_value a #", repaired: "~/?a=%23x&b=%23y&c=%23000"},
		{input: "~/?a=‸#x&b=1#top&c=#000", findings: "cut_value a #", repaired: "~/?a=%23x&b=1#top&c=#000"},
		{input: "~/?a=#/route&b=1"},
		{input: "~/?a=#top&flag"},
		{input: "~/?a=YQ==#top&b=1"},
		{input: "~/?a#top&b=1"},
	})
}

func TestEntityBeforeFlag(t *testing.T) {
	runSyntaxCases(t, []syntaxCase{
		{input: "~/?a=1‸&amp;list#top", findings: "html_escaped &amp;", repaired: "~/?a=1&list#top"},
		{input: "~/?a=1&b=2‸&amp;amp;x&amp;y", findings: "html_escaped &amp;amp;", repaired: "~/?a=1&b=2&x&y"},
	})
}

func TestLineBreakInLink(t *testing.T) {
	const short = testOrigin + "/?a=1"
	long := testOrigin + "/" + strings.Repeat("x", 54)
	middle := strings.Repeat("y1", 36)
	tests := []struct {
		name, input, expected string
		isStream              bool
	}{
		{name: "more pairs", input: short + "\n2&b=3\nThanks", expected: short + "2&b=3"},
		{name: "split escape", input: "see " + short + "%2\nFb", expected: short + "%2Fb"},
		{name: "after a separator", input: short + "&\r\nb=2", expected: short + "&b=2"},
		{name: "quoted reply", input: "> " + short + "\n> &b=2", expected: short + "&b=2"},
		{name: "three lines", input: long + "\n" + middle + "\nz/2", expected: long + middle + "z/2"},
		{name: "stream", input: short + "\n2&b=3", isStream: true},
		{name: "list", input: long + "\n" + short + "&b=2"},
		{name: "list without schemes", input: long + "\nb.example/x?a=1&b=2"},
		{name: "second link", input: short + "\n2&b=3\n" + short},
		{name: "prose", input: long + "\nsee a=1&b=2"},
		{name: "word", input: long + "\nThanks!"},
		{name: "ticket", input: long + "\nOPS-123"},
		{name: "signature", input: long + "\njo2@a.example"},
		{name: "form body", input: short + "\nb=2&c=3"},
		{name: "blank line", input: short + "\n\n2&b=3"},
		{name: "words after the link", input: "see " + short + " now\n2&b=3"},
	}
	for _, tc := range tests {
		t.Run(tc.name, func(t *testing.T) {
			a := Analyze(tc.input, parser.Options{}, nil)
			a.Stream = tc.isStream
			actual := ""
			for _, f := range CheckLineBreaks(a) {
				actual += f.Detail
			}
			if actual != tc.expected {
				t.Errorf("joined link = %q, expected %q", actual, tc.expected)
			}
		})
	}
}
