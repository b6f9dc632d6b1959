package charset

import (
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"urlbot/codec"
)

func TestLookup(t *testing.T) {
	for name, expected := range map[string]string{
		"latin-1": "windows-1252", "Latin_2": "iso-8859-2", "latin9": "iso-8859-15", "utf_8": "utf-8",
		"UTF 8": "utf-8", "utf16be": "utf-16be", "cp1252": "windows-1252", "CP-1250": "windows-1250",
		"win-1251": "windows-1251", "windows1256": "windows-1256", "shift-jis": "shift_jis", "ShiftJIS": "shift_jis",
		"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "ISO8859-1": "windows-1252", "euc_jp": "euc-jp",
		"iso8859_16": "iso-8859-16", "iso2022jp": "iso-2022-jp", "koi8r": "koi8-r", "GB-2312": "gbk",
		"klingon": "", "cp": "", "-": "", "win-9999": "", "iso-8859-12": "", "utf-32": "", "cp437": "",
	} {
		t.Run(name, func(t *testing.T) {
			actual := ""
			if charset := Lookup(name); charset != nil {
				actual, _ = htmlindex.Name(charset)
			}
			if actual != expected {
				t.Errorf("got %q, expected %q", actual, expected)
			}
		})
	}
}

func TestEncodeEscapesDelimiterBytes(t *testing.T) {
	for _, tc := range []struct{ charset, input, expected string }{
		{"shift_jis", "/ァ@%41", "/%83%40@%41"},
		{"iso-2022-jp", "?a=ウ&b", "?a=%1B%24B%25%26%1B(B&b"},
		{"iso-2022-jp", "チ亜", "%1B%24B%25A0!%1B(B"},
	} {
		t.Run(tc.input, func(t *testing.T) {
			if actual := Encode(tc.input, codec.FullURL|codec.KeepEscapes, Lookup(tc.charset)); actual != tc.expected {
				t.Errorf("got %s, expected %s", actual, tc.expected)
			}
		})
	}
}
