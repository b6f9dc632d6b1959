package codec

import (
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func TestDecode(t *testing.T) {
	sjis := DecodeOptions{Charset: japanese.ShiftJIS}
	for _, tc := range []struct {
		name, input string
		options     DecodeOptions
		expected    string
		warnings    []Warning
	}{
		{name: "either case", input: "%c3%A9", expected: "é"},
		{name: "one layer", input: "%2520", expected: "%20"},
		{name: "plus unchanged", input: "a+b%2B", expected: "a+b+"},
		{name: "plus as space", input: "a+b%2B", options: DecodeOptions{Plus: true}, expected: "a b+"},
		{name: "truncated escape", input: "50%2", expected: "50%2", warnings: []Warning{{StrayPercent, 2, 4}}},
		{name: "stray before an escape", input: "%%41", expected: "%A", warnings: []Warning{{StrayPercent, 0, 1}}},
		{
			name: "truncated character", input: "%F0%9F%98x",
			expected: "\uFFFDx", warnings: []Warning{{InvalidUTF8, 0, 9}},
		},
		{
			name: "overlong", input: "%C0%AF",
			expected: "\uFFFD\uFFFD", warnings: []Warning{{InvalidUTF8, 0, 3}, {InvalidUTF8, 3, 6}},
		},
		{
			name: "surrogate", input: "%ED%A0",
			expected: "\uFFFD\uFFFD", warnings: []Warning{{InvalidUTF8, 0, 3}, {InvalidUTF8, 3, 6}},
		},
		{name: "invalid literal byte", input: "a\xffb", expected: "a\uFFFDb", warnings: []Warning{{InvalidUTF8, 1, 2}}},
		{name: "encoded U+FFFD", input: "%EF%BF%BD", expected: "\uFFFD"},
		{name: "percent-u pair", input: "%uD83D%uDE80!", expected: "🚀!", warnings: []Warning{{PercentU, 0, 12}}},
		{
			name: "unpaired surrogate", input: "%uD83Dx",
			expected: "\uFFFDx", warnings: []Warning{{PercentU, 0, 6}, {InvalidUTF8, 0, 6}},
		},
		{
			name: "not percent-u", input: "%user%",
			expected: "%user%", warnings: []Warning{{StrayPercent, 0, 1}, {StrayPercent, 5, 6}},
		},
		{
			name: "literal non-ASCII with a charset", input: "é%83J 5%", options: sjis,
			expected: "éカ 5%", warnings: []Warning{{StrayPercent, 8, 9}},
		},
		{
			name: "invalid sequence in a charset", input: "a%83J%83", options: sjis,
			expected: "aカ\uFFFD", warnings: []Warning{{InvalidUTF8, 5, 8}},
		},
		{
			name: "charset and plus", input: "caf%E9+%80",
			options:  DecodeOptions{Plus: true, Charset: charmap.Windows1252},
			expected: "café €",
		},
		{
			name: "stateful charset", input: "%1B$B$%22%1B(Ba", options: DecodeOptions{Charset: japanese.ISO2022JP},
			expected: "あa",
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			actual, warnings := Decode(tc.input, tc.options)
			if actual != tc.expected || !cmp.Equal(warnings, tc.warnings) {
				t.Errorf("got %q, %v; expected %q, %v", actual, warnings, tc.expected, tc.warnings)
			}
			var reported []Warning
			tc.options.Report = func(w Warning) { reported = append(reported, w) }
			out, returned := AppendDecode([]byte("x"), tc.input, tc.options)
			if string(out) != "x"+tc.expected || returned != nil || !cmp.Equal(reported, tc.warnings) {
				t.Errorf("appended %q, returned %v, reported %v", out, returned, reported)
			}
		})
	}
}

// percentDecodeReference is a direct implementation of percent-decoding (WHATWG URL §1.3). Combined
// with the UTF-8 decoder of x/text, it is the test oracle.
func percentDecodeReference(s string, plus bool) (out []byte) {
	for i := 0; i < len(s); i++ {
		b, err := strconv.ParseUint(s[i+1:min(i+3, len(s))], 16, 8)
		switch {
		case s[i] == '%' && i+2 < len(s) && err == nil:
			out = append(out, byte(b))
			i += 2
		case plus && s[i] == '+':
			out = append(out, ' ')
		default:
			out = append(out, s[i])
		}
	}
	return out
}

func checkDecode(t interface{ Fatalf(string, ...any) }, input string, plus bool) {
	actual, warnings := Decode(input, DecodeOptions{Plus: plus})
	previousStart := 0
	for _, w := range warnings {
		if w.Start < previousStart || w.End <= w.Start || w.End > len(input) {
			t.Fatalf("%q: warning offsets are unsorted or out of range: %v", input, warnings)
		}
		previousStart = w.Start
	}
	expected, _ := unicode.UTF8.NewDecoder().Bytes(percentDecodeReference(input, plus))
	if !utf8.ValidString(actual) || actual != string(expected) && !strings.Contains(strings.ToLower(input), "%u") {
		t.Fatalf("%q: got %q, expected %q", input, actual, expected)
	}
	if actual, _ := Decode(input, DecodeOptions{Charset: japanese.ShiftJIS}); !utf8.ValidString(actual) {
		t.Fatalf("%q as Shift_JIS: %q is not UTF-8", input, actual)
	}
}

func TestDecodeAcceptsAnyBytes(t *testing.T) {
	segment := rapid.OneOf(
		rapid.SampledFrom([]string{
			"%", "+", "%4", "%u00e9", "plain text", "é", "%E2%82", "%F0%9F", "%ED", "%E0", "%F4", "$&*,",
			"%E6%9D%B1%E4%BA%AC", "%F0%9F%98%80", "東",
		}),
		rapid.Map(rapid.Byte(), func(b byte) string { return string([]byte{b}) }),
		rapid.StringMatching(`%[89abcdefABCDEF0-7][0-9a-f]`),
	)
	rapid.Check(t, func(t *rapid.T) {
		checkDecode(t, strings.Join(rapid.SliceOf(segment).Draw(t, "segments"), ""), rapid.Bool().Draw(t, "plus"))
	})
}

func TestCharsetsMatchTheirDecoders(t *testing.T) {
	labels := []string{"shift_jis", "euc-jp", "iso-2022-jp", "gb18030", "big5", "euc-kr", "windows-1251", "utf-16le"}
	rapid.Check(t, func(t *rapid.T) {
		charset, _ := htmlindex.Get(rapid.SampledFrom(labels).Draw(t, "label"))
		raw := rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")
		expected, _ := charset.NewDecoder().Bytes(raw)
		actual, _ := Decode(Encode(string(raw), Strict), DecodeOptions{Charset: charset})
		if actual != string(expected) {
			t.Fatalf("got %q, expected %q", actual, expected)
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add("caf%C3%A9+%uD83D%uDE80 100% \xff%E2%82", true)
	f.Fuzz(func(t *testing.T, input string, plus bool) { checkDecode(t, input, plus) })
}
