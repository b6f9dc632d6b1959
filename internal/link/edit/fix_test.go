package edit

import (
	"net/url"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"urlbot/codec"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
)

func fixText(text string, isStream bool) Result {
	options := parser.Options{ScaleLimits: true}
	return editText(text, Job{Fix: true, Options: options, Stream: isStream})
}

func hasRepairs(text string, isStream bool) bool {
	analysis := lint.Analyze(text, parser.Options{}, nil)
	analysis.Stream = isStream
	return slices.ContainsFunc(analysis.Links(), func(link *syntax.Node) bool {
		return IsEditable(link, &Job{Stream: isStream}) && lint.FindRepairs(analysis, link) != nil
	})
}

func TestFixAppliesMultipleRepairs(t *testing.T) {
	for _, tc := range []struct{ input, expected string }{
		{
			"https://a.example/50%off sale?q=caf%25C3%25A9&amp;to=a+b@c.example",
			"https://a.example/50%25off%20sale?q=caf%C3%A9&to=a%2Bb@c.example",
		},
		{`https://a.example/s\?a\=1?b\=2\&amp;c\=3®ion=eu`, "https://a.example/s?a=1&b=2&c=3&region=eu"},
		{
			"https://a.example/s&utm_source=x?id=1#top?utm_medium=y",
			"https://a.example/s?utm_source=x&id=1&utm_medium=y#top",
		},
		{"https://a.example/?q=a b=c&amp;d=1\nx=1&amp;y=2", "https://a.example/?q=a%20b=c&d=1\nx=1&y=2"},
		{
			"https://a.example/?c=Sale 20% off & more, 5%",
			"https://a.example/?c=Sale%2020%25%20off%20%26%20more,%205%25",
		},
		{"mailto:a@b.example?subject=No#1 salt & pepper", "mailto:a@b.example?subject=No%231%20salt%20%26%20pepper"},
		{
			"see https://a.example/?a=1?b=2 and https://b.example/5%off.",
			"see https://a.example/?a=1&b=2 and https://b.example/5%25off.",
		},
		{`{"u":"https:\/\/a.example\/5%\/6%\/x"}`, `{"u":"https:\/\/a.example\/5%25\/6%25\/x"}`},
		{
			`<a href="https://a.example/?a=1&amp;amp;b=2&amp;c=3">x</a>`,
			`<a href="https://a.example/?a=1&amp;b=2&amp;c=3">x</a>`,
		},
		{
			"https://a.example/a b.pdf\r\nhttps://a.example/c d.pdf ",
			"https://a.example/a%20b.pdf\r\nhttps://a.example/c%20d.pdf ",
		},
		{"https://www.google.com/url?q=https%3A%2F%2Fa.example%2F%3Fa%3D1%3Fb%3D2", "https://a.example/?a=1&b=2"},
	} {
		t.Run(tc.input, func(t *testing.T) {
			if actual := fixText(tc.input, false); actual.Text != tc.expected {
				t.Errorf("%s\n got %s %v\nexpected %s", tc.input, actual.Text, actual.Changes, tc.expected)
			}
		})
	}
}

func TestFixReportedChanges(t *testing.T) {
	for _, tc := range []struct {
		input    string
		expected []Change
	}{
		{"https://a.example/a", nil},
		{"https://a.example/a\tHome page", nil},
		{"https://a.example/a is down", []Change{{Kind: SkippedRestOfLine}}},
		{
			"https://a.example/5%x is down",
			[]Change{{Kind: Fixed, RepairedCode: codec.StrayPercent}, {Kind: SkippedRestOfLine}},
		},
		{"https://a.example/a b.pdf", []Change{{Kind: Fixed, RepairedCode: lint.RawSpace}}},
		{
			"https://a.example/?to=a+b@c.de&Signature=x",
			[]Change{{Kind: Fixed, RepairedCode: lint.PlusAsSpace, Name: "to"}},
		},
	} {
		t.Run(tc.input, func(t *testing.T) {
			if actual := fixText(tc.input, true).Changes; !slices.Equal(actual, tc.expected) {
				t.Errorf("%s: got %v, expected %v", tc.input, actual, tc.expected)
			}
		})
	}
}

func TestFixInStreamPreservesCSVFields(t *testing.T) {
	for input, expected := range map[string]string{
		"https://a.example/a,Home page,logo.png":     ",",
		"https://a.example/?a=1&,b c&d=2":            ",",
		"https://a.example/a b;logo.png":             ";",
		"https://a.example/?a=1,Salt & pepper&b=2":   ",",
		"https://a.example/?a=1,2&amp;q=a b&c=3":     "",
		`1,"https://a.example/?q=a, b&c=3",Page two`: "",
	} {
		t.Run(input, func(t *testing.T) {
			actual := fixText(input, true)
			delimiter := ""
			if err := actual.Changes[0].Err; err != nil && err.Kind == AmbiguousFieldDelimiter {
				delimiter = err.Name
			}
			if delimiter != expected || strings.Contains(actual.Text, "%20") != (expected == "") {
				t.Errorf("%s: got %s, %v", input, actual.Text, actual.Changes)
			}
			if buffered := fixText(input, false).Text; !strings.Contains(buffered, "%20") {
				t.Errorf("%s as buffered input: got %s", input, buffered)
			}
		})
	}
}

func TestEncodeAsLink(t *testing.T) {
	for _, tc := range []struct{ input, expected string }{
		{"https://a.example/Getting Started (2024)", "https://a.example/Getting%20Started%20(2024)"},
		{
			"https://wa.me/55?text=Olá! Pró & 5% https://b.io",
			"https://wa.me/55?text=Ol%C3%A1!%20Pr%C3%B3%20%26%205%25%20https://b.io",
		},
		{"https://a.example/é?u={{ id }}&v=é&c=%%A%%é", "https://a.example/%C3%A9?u={{ id }}&v=%C3%A9&c=%%A%%%C3%A9"},
		{"https://münchen.example/a%20b", "https://münchen.example/a%20b"},
	} {
		t.Run(tc.input, func(t *testing.T) {
			if actual := EncodeAsLink(tc.input, nil); actual != tc.expected {
				t.Errorf("%s: got %s, expected %s", tc.input, actual, tc.expected)
			}
		})
	}
}

// drawText generates a concatenation of up to four of fragments and random strings.
func drawText(t *rapid.T, fragments []string) string {
	fragment := rapid.OneOf(rapid.SampledFrom(fragments), rapid.StringN(1, 2, -1))
	return strings.Join(rapid.SliceOfN(fragment, 0, 4).Draw(t, "pieces"), "")
}

var malformedFragments = []string{
	" ", " ", "%", "&", " & ", "#", "?", "=", "+", "/", "&amp;c=3", "&#38;d=",
	"?b=2", "?utm_source=x", "&utm_id=1", "×tamp=1", `\?q\=`,
	"a b@c.example", "a+b@c.example",
	"2026-01-01T10:00:00 02:00", "q83v Q==", "https://b.example/?a=1", "postgres://u:p@s/s#1@db.example/x",
	"{{ a }}", "%%A%%", "x.pdf", "email", "to", "41", "a",
}

func TestFixPreservesNetURLOutput(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		u, query := url.URL{Scheme: "https", Host: "a.example"}, url.Values{}
		drawValue := func() string {
			text := drawText(t, malformedFragments)
			if codec.IndexEscape(text) >= 0 {
				return "" // Encoding an escape is indistinguishable from double encoding.
			}
			return text
		}
		for range rapid.IntRange(0, 3).Draw(t, "pairs") {
			query.Add(drawValue(), drawValue())
		}
		// net/url leaves "&" and "=" raw in a path, where they resemble a query without its "?".
		u.Path, u.RawQuery = "/"+strings.ReplaceAll(drawValue(), "&utm_", ""), query.Encode()
		u.Fragment = rapid.SampledFrom([]string{"", "top", "a b", "5%"}).Draw(t, "fragment")
		if rapid.Bool().Draw(t, "password") {
			u.User = url.UserPassword("me", drawValue())
		}
		link := u.String()
		if actual := fixText(link, rapid.Bool().Draw(t, "stream")); actual.Text != link {
			t.Fatalf("%s became %s", link, actual.Text)
		}
	})
}

func TestFixMatchesFindingsAndIsIdempotent(t *testing.T) {
	fragments := append([]string{"%2520", "%25", "%2", "%20", "%E9", "&to=a+b@c.example"}, malformedFragments...)
	rapid.Check(t, func(t *rapid.T) {
		prefixes := []string{"https://a.example/", "https://a.example/?q=", "mailto:a@b.example?s=", "redis://u:"}
		link := rapid.SampledFrom(prefixes).Draw(t, "prefix")
		link += drawText(t, fragments) + drawText(t, fragments)
		isStream := rapid.Bool().Draw(t, "stream")
		once := fixText(link, isStream)
		isRejected := slices.ContainsFunc(once.Changes, func(tc Change) bool { return tc.Kind == Rejected })
		if hasRepairs(link, isStream) != (once.Text != link) && !isRejected {
			t.Fatalf("%q became %q, which contradicts its findings", link, once.Text)
		}
		if twice := fixText(once.Text, isStream); twice.Text != once.Text {
			t.Fatalf("%q became %q, and then %q", link, once.Text, twice.Text)
		}
	})
}

func TestFixAllocationLimit(t *testing.T) {
	const count = 1 << 20
	link := "https://a.example/?q=" + strings.Repeat("%", count)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	actual := fixText(link, true).Text
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 100*count {
		t.Errorf("allocated %d bytes", allocated)
	}
	if actual != "https://a.example/?q="+strings.Repeat("%25", count) {
		t.Errorf("got %d bytes: %.40s", len(actual), actual)
	}
}
