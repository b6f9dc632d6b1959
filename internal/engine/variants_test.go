package engine

import (
	"slices"
	"testing"

	"urlbot/internal/report"
)

func mustRun(t *testing.T, request Request) *report.Report {
	t.Helper()
	request.Parts = report.ForSlack
	r, err := Run(request)
	if err != nil {
		t.Fatalf("%q: %+v", request.Text, err)
	}
	return r
}

func TestPlusDecoded(t *testing.T) {
	for text, expected := range map[string]string{
		"tag=a%2Bb&first+name=Mary+Ann":                "tag=a+b&first name=Mary Ann",
		"https://a.example/c++?q=a+b#c+d":              "https://a.example/c++?q=a b#c+d",
		"https://a.example/?q=a+b&to=ana+x@b.example":  "https://a.example/?q=a b&to=ana+x@b.example",
		"https://a.example/?x=1+1&next=%2Fs%3Fq=a%2Bb": "https://a.example/?x=1 1&next=/s?q=a+b",
		"1+1 at https://a.example/?q=a+b\n/p?q=c+d":    "1+1 at https://a.example/?q=a b\n/p?q=c d",
		"https://a.example/?q=caf+%E9&ie=windows-1252": "https://a.example/?q=caf é&ie=windows-1252",
		"hxxps://a[.]example/?q=a+b":                   "hxxps://a[.]example/?q=a b",
		"mailto:a@b.example?subject=a+b":               "mailto:a@b.example?subject=a+b",
		"a+b":                                          "a+b",
	} {
		t.Run(text, func(t *testing.T) {
			r := mustRun(t, Request{Op: Decode, Text: text})
			if actual := r.Variants.PlusDecoded; actual != expected {
				t.Errorf("%s: got %q, expected %q", text, actual, expected)
			}
			if r.CanKeepPlus() != (expected != r.Output) || r.Variants.CanDecodePlus != (text == "a+b") {
				t.Errorf("%s: CanKeepPlus is %t and CanDecodePlus is %t", text, r.CanKeepPlus(),
					r.Variants.CanDecodePlus)
			}
			kept := mustRun(t, Request{Op: Decode, Text: text, DecodeOptions: DecodeOptions{KeepPlus: true}})
			if kept.Variants.PlusDecoded != r.Output {
				t.Errorf("%s: with KeepPlus, PlusDecoded is %q", text, kept.Variants.PlusDecoded)
			}
		})
	}
}

func TestFullyDecoded(t *testing.T) {
	for text, expected := range map[string]string{
		"https%253A%252F%252Fa.example": "https://a.example",
		"caf%2525C3%2525A9":             "café",
		"a%2520b\nc%2520d":              "a b\nc d",

		"100%25": "", "%2Fp%3Fq%3Da%2520b": "", "https://a.example/?q=a%2520b": "",
	} {
		t.Run(text, func(t *testing.T) {
			if actual := mustRun(t, Request{Op: Decode, Text: text}).Variants.FullyDecoded; actual != expected {
				t.Errorf("%s: got %q, expected %q", text, actual, expected)
			}
		})
	}
	twoLayers := Request{Op: Decode, Text: "a%252520b", DecodeOptions: DecodeOptions{ExtraLayerCount: 1}}
	if actual := mustRun(t, twoLayers).Variants.FullyDecoded; actual != "" {
		t.Errorf("with ExtraLayerCount set, FullyDecoded is %q, expected none", actual)
	}
}

func TestWindows1252Variant(t *testing.T) {
	for text, expected := range map[string]string{
		"M%FCnchen":                   "München",
		"promo%E7%E3o %E9 1%BA, %805": "promoção é 1º, €5",
		"l%92%E9t%E9":                 "l’été",
		"/s?q=Stra%DFe+7":             "/s?q=Straße 7",

		"M%C3%BCnchen":     "", // UTF-8
		"a%EF%F0%E8b":      "", // Cyrillic between Latin letters
		"%D6%D0":           "", // one Chinese character
		"%83e%83X":         "", // Shift JIS
		"a%B1b":            "",
		"a%D7b":            "",
		"ab%C9c":           "",
		"caf%C3%A9 caf%E9": "", // two charsets
		"a%01%E9b":         "", // binary
	} {
		t.Run(text, func(t *testing.T) {
			actual := ""
			if other := mustRun(t, Request{Op: Decode, Text: text}).Variants.Windows1252; other != nil {
				actual = other.Variants.PlusDecoded
			}
			if actual != expected {
				t.Errorf("%s: got %q, expected %q", text, actual, expected)
			}
		})
	}
}

func TestAsLinks(t *testing.T) {
	for text, expected := range map[string]string{
		"https://a.example/a b.pdf":                      "https://a.example/a%20b.pdf",
		"https://a.example/é\n\nhttps://b.example/a%20b": "https://a.example/%C3%A9\n\nhttps://b.example/a%20b",
		"https://a.example/a b\nR&D":                     "",
		"R&D":                                            "",
	} {
		t.Run(text, func(t *testing.T) {
			if actual := mustRun(t, Request{Op: Encode, Text: text}).Variants.AsLinks; actual != expected {
				t.Errorf("%s: got %q, expected %q", text, actual, expected)
			}
		})
	}
	explicitMode := Request{Op: Encode, Text: "https://a.example/a b", EncodeOptions: EncodeOptions{Mode: Component}}
	if actual := mustRun(t, explicitMode).Variants.AsLinks; actual != "" {
		t.Errorf("with an explicit mode, AsLinks is %q, expected none", actual)
	}
}

func TestLinkIsClickable(t *testing.T) {
	for text, expected := range map[string][]bool{
		"https://a.example/ HTTP://b.example/":                     {true, true},
		"https://a.example/ https://paypa1.example/":               {true, false},
		"https://www.google.com/url?q=https://paypa1.example/":     {false},
		"https://a.example/?next=https://paypal.com@evil.example/": {false},
		"https://www.google.com/url?q=http://a.test&q=http://b.te": {false},
		"https://:8080/x":                        {false},
		"hxxps://a[.]example/":                   {false},
		"[paypal.com](https://evil.example/)":    {false},
		"ftp://a.example/ a.example/?x=1 /p?a=1": {false, false, false},
	} {
		t.Run(text, func(t *testing.T) {
			r := mustRun(t, Request{Op: Decode, Text: text})
			var actual []bool
			for _, link := range r.Links {
				actual = append(actual, link.IsClickable)
			}
			if !slices.Equal(actual, expected) {
				t.Errorf("%s: got %v", text, actual)
			}
		})
	}
	labels := []MisleadingLinkText{{Shown: "paypal.com", Actual: "evil.example"}}
	r := mustRun(t, Request{Op: Decode, Text: "https://evil.example/", Labels: labels})
	if r.Links[0].IsClickable {
		t.Error("a link with misleading link text is clickable")
	}
	shared := mustRun(t, Request{Op: Decode, Text: "https://paypa1.example/", Sharing: &Sharing{}})
	if shared.Links[0].IsClickable {
		t.Error("a shared link with a look-alike host is clickable")
	}
}

func TestComposerChangedWarnings(t *testing.T) {
	for text, expected := range map[string][]string{
		":smile: it’s :+1:": {":smile:", "’", ":+1:"},
		"well:tada: done":   {":tada:"},
		"(:100:)":           {":100:"},
		":a:-:b:":           {":a:", ":b:"},

		"10:30:45": nil, "arn:aws:s3": nil, "a :30: b": nil, "a::b: c": nil, "x:a:/": nil, " :a:b": nil,
		"https://a.example:": nil, " :a": nil,
	} {
		t.Run(text, func(t *testing.T) {
			var actual []string
			for _, w := range mustRun(t, Request{Op: Encode, Text: text, Composed: true}).Warnings {
				if w.Code == report.ComposerChanged {
					actual = append(actual, w.Name)
				}
			}
			if !slices.Equal(actual, expected) {
				t.Errorf("%s: got %q, expected %q", text, actual, expected)
			}
		})
	}
}
