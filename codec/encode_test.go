package codec

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "2000")
	os.Exit(m.Run())
}

func TestEncode(t *testing.T) {
	for _, tc := range []struct {
		name     string
		input    string
		mode     Mode
		expected string
	}{
		{"empty", "", Component, ""},
		{"two-byte character", "é", Component, "%C3%A9"},
		{"four-byte character", "😀", Component, "%F0%9F%98%80"},
		{"email address", "nome+etiqueta@example.com", Component, "nome%2Betiqueta%40example.com"},
		{"invalid UTF-8 and NUL", "\xff\x00", Component, "%FF%00"},
		{"form space", "a b", Form, "a+b"},
		{"form punctuation", "*-._~", Form, "*-._%7E"},
		{"keep only valid escapes", "100%25 %zz %4", Component | KeepEscapes, "100%25%20%25zz%20%254"},
		{"keep lower-case escapes", "%c3%a9 x", Form | KeepEscapes, "%c3%a9+x"},
		{"IPv6 host", "http://[::1]/a[0]", FullURL, "http://[::1]/a%5B0%5D"},
		{"IPv6 host after userinfo", "http://me:pw@[::1]:80/", FullURL, "http://me:pw@[::1]:80/"},
		{"IPv6 zone", "http://[fe80::1%25en0]/", FullURL, "http://[fe80::1%25en0]/"},
		{"invalid IPv6 zone", "http://[fe80::1%a b]/", FullURL, "http://%5Bfe80::1%25a%20b%5D/"},
		{"invalid IPv6 address", "http://[not a host]/", FullURL, "http://%5Bnot%20a%20host%5D/"},
		{"IPv6 host in the query", "http://x/?to=http://[::1]/", FullURL, "http://x/?to=http://%5B::1%5D/"},
		{"IPv6 host as a component", "http://[::1]/", Component, "http%3A%2F%2F%5B%3A%3A1%5D%2F"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if actual := Encode(tc.input, tc.mode); actual != tc.expected {
				t.Errorf("Encode(%q, %d) = %q, expected %q", tc.input, tc.mode, actual, tc.expected)
			}
			if actual := string(AppendEncode([]byte("x"), tc.input, tc.mode)); actual != "x"+tc.expected {
				t.Errorf("AppendEncode(x, %q, %d) = %q, expected %q", tc.input, tc.mode, actual, "x"+tc.expected)
			}
		})
	}
}

func TestEveryByteInEveryMode(t *testing.T) {
	for mode, unescaped := range map[Mode]string{
		Component: "-_.!~*'()",
		Strict:    "-._~",
		Form:      "*-._",
		FullURL:   "-_.!~*'();/?:@&=+$,#",
	} {
		for b := range 256 {
			input, expected := string([]byte{byte(b)}), fmt.Sprintf("%%%02X", b)
			switch {
			case 'a' <= b|0x20 && b|0x20 <= 'z', '0' <= b && b <= '9', strings.Contains(unescaped, input):
				expected = input
			case b == ' ' && mode == Form:
				expected = "+"
			}
			if actual := Encode(strings.Repeat(input, 300), mode); actual != strings.Repeat(expected, 300) {
				t.Errorf("mode %d, byte %#x: got %.12q…, expected %q repeated", mode, b, actual, expected)
			}
		}
	}
}

func TestEncodeDecodeRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		mode := rapid.SampledFrom([]Mode{Component, Strict, Form}).Draw(t, "mode")
		actual, warnings := Decode(Encode(text, mode), DecodeOptions{Plus: mode == Form})
		if actual != text || warnings != nil {
			t.Fatalf("got %q with %v", actual, warnings)
		}
	})
}

func TestAllocations(t *testing.T) {
	text := strings.Repeat("café & chá ", 50)
	encoded, buf := Encode(text, Component), make([]byte, 0, 4096)
	for name, tc := range map[string]struct {
		call     func()
		expected float64
	}{
		"Encode":           {func() { Encode(text, Component) }, 1},
		"Encode unchanged": {func() { Encode("plain", Form) }, 0},
		"AppendEncode":     {func() { AppendEncode(buf, text, FullURL|KeepEscapes) }, 0},
		"Decode":           {func() { Decode(encoded, DecodeOptions{}) }, 1},
		"Decode unchanged": {func() { Decode(text, DecodeOptions{Plus: true}) }, 0},
		"AppendDecode":     {func() { AppendDecode(buf, encoded, DecodeOptions{}) }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			if actual := testing.AllocsPerRun(20, tc.call); actual != tc.expected {
				t.Errorf("got %v allocations, expected %v", actual, tc.expected)
			}
		})
	}
}

func TestEncodeMatchesNodeForEveryScalarValue(t *testing.T) {
	if os.Getenv("URLBOT_INTERPRETERS") == "" {
		t.Skip("set URLBOT_INTERPRETERS=1 to compare with node")
	}
	out, err := exec.Command("node", "-e", `
		const lines = [];
		for (let c = 0; c <= 0x10FFFF; c++) {
			if (c >= 0xD800 && c <= 0xDFFF) continue;
			const s = String.fromCodePoint(c);
			const form = new URLSearchParams([["", s]]).toString().slice(1);
			lines.push([encodeURIComponent(s), encodeURI(s), form].join(" "));
		}
		console.log(lines.join("\n"))`).Output()
	if err != nil {
		t.Fatal(err)
	}
	lines, lineIndex := strings.Split(string(out), "\n"), 0
	for r := rune(0); r <= utf8.MaxRune; r++ {
		if !utf8.ValidRune(r) {
			continue
		}
		s := string(r)
		actual := Encode(s, Component) + " " + Encode(s, FullURL) + " " + Encode(s, Form)
		if actual != lines[lineIndex] {
			t.Fatalf("%U: got %q, node gives %q", r, actual, lines[lineIndex])
		}
		lineIndex++
	}
	t.Logf("%d scalar values agree", lineIndex)
}
