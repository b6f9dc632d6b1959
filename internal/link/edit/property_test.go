package edit

import (
	"encoding/json"
	"flag"
	"net/url"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"urlbot/codec"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "1000")
	m.Run()
}

var (
	nameGenerator  = rapid.SampledFrom([]string{"a", "b", "q", "tag[]", "two words", "é", "utm_source", "gclid"})
	valueGenerator = rapid.OneOf(
		rapid.SampledFrom([]string{
			"", "7", "a b", " a ", "a+b@c.example", "R&D", "50%", "%41", "a=b",
			"#1", "x;y", "q?", "…", "↵", "a\nb", "a\r\nb\tc",
		}),
		rapid.StringN(0, 6, -1),
	)
)

// drawEncoding percent-encodes value with a random mode and hex digit case.
func drawEncoding(t *rapid.T, value string) string {
	mode := rapid.SampledFrom([]codec.Mode{codec.Component, codec.Strict, codec.Form}).Draw(t, "mode")
	text := codec.Encode(value, mode)
	if rapid.Bool().Draw(t, "lowercase hex") {
		return strings.NewReplacer("%2F", "%2f", "%3A", "%3a", "%C3", "%c3").Replace(text)
	}
	return text
}

// drawLink generates a valid URL whose values may be JSON, or URLs nested up to depth levels.
func drawLink(t *rapid.T, depth int) string {
	var pairs []string
	for range rapid.IntRange(0, 4).Draw(t, "pairs") {
		value := valueGenerator.Draw(t, "value")
		switch kind := rapid.IntRange(0, 5).Draw(t, "kind"); {
		case kind == 0 && depth > 0:
			value = drawLink(t, depth-1)
		case kind == 1:
			data, _ := json.Marshal(map[string]any{"k": value, "list": []int{1, 2}})
			value = string(data)
		}
		pairs = append(pairs, drawEncoding(t, nameGenerator.Draw(t, "name"))+"="+drawEncoding(t, value))
	}
	link := "https://example.com" + rapid.SampledFrom([]string{"", "/", "/caf%c3%a9/a%20b", "/p;v=1"}).Draw(t, "path")
	if pairs != nil {
		link += "?" + strings.Join(pairs, "&")
	}
	return link + rapid.SampledFrom([]string{"", "", "#top", "#/route?r=1", "#f=1&g=2"}).Draw(t, "fragment")
}

func analyze(text string) *lint.Analysis { return lint.Analyze(text, parser.Options{}, nil) }

// runJob applies job to text, and returns the result and its first rejection, if any.
func runJob(text string, job Job) (Result, *Error) {
	result := editText(text, job)
	if len(result.Changes) == 0 {
		return result, nil
	}
	return result, result.Changes[0].Err
}

// parseQuery returns the query parameters of link according to package parser.
func parseQuery(link string) url.Values {
	values := url.Values{}
	for _, n := range analyze(link).Links()[0].Params() {
		if n.Component == syntax.InQuery {
			values.Add(n.Name, n.Value)
		}
	}
	return values
}

func mustParseURL(t *rapid.T, link string) *url.URL {
	u, err := url.Parse(link)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func TestSetMatchesNetURL(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		link := drawLink(t, 2)
		name, value := nameGenerator.Draw(t, "set"), valueGenerator.Draw(t, "to")
		result, err := runJob(link, Job{Set: []Pair{{"/" + name, value}}})
		if err != nil {
			t.Fatal(link, err)
		}
		before, after := mustParseURL(t, link), mustParseURL(t, result.Text)
		expected := before.Query()
		expected.Set(name, value)
		if expected.Encode() != after.Query().Encode() || expected.Encode() != parseQuery(result.Text).Encode() {
			t.Fatalf("%s became %s", link, result.Text)
		}
		if before.EscapedPath() != after.EscapedPath() || before.EscapedFragment() != after.EscapedFragment() {
			t.Fatalf("%s became %s", link, result.Text)
		}
		remainingPairs := strings.Split(after.RawQuery, "&")
		for pair := range strings.SplitSeq(before.RawQuery, "&") {
			values, _ := url.ParseQuery(pair)
			if pair != "" && !values.Has(name) && !slices.Contains(remainingPairs, pair) {
				t.Fatalf("%s was re-encoded in %s", pair, result.Text)
			}
		}
	})
}

func TestSetInNestedLink(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		inner := drawLink(t, 0)
		name, value := nameGenerator.Draw(t, "set"), valueGenerator.Draw(t, "to")
		link := "https://outer.example/?x=a%2bb&next=" + drawEncoding(t, inner) + "&y=1"
		result, err := runJob(link, Job{Set: []Pair{{"next/" + name, value}}})
		keepsPrefix := strings.HasPrefix(result.Text, "https://outer.example/?x=a%2bb&next=")
		if err != nil || !keepsPrefix || !strings.HasSuffix(result.Text, "&y=1") {
			t.Fatalf("%s became %s: %v", link, result.Text, err)
		}
		expected := mustParseURL(t, inner).Query()
		expected.Set(name, value)
		actual := mustParseURL(t, mustParseURL(t, result.Text).Query().Get("next")).Query()
		if actual.Encode() != expected.Encode() {
			t.Fatalf("%s became %s", link, result.Text)
		}
	})
}

func TestRemoveMatchesNetURL(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		link, name := drawLink(t, 2), nameGenerator.Draw(t, "remove")
		result, err := runJob(link, Job{Remove: []string{"/" + name}})
		expected := mustParseURL(t, link).Query()
		expected.Del(name)
		if err != nil || mustParseURL(t, result.Text).Query().Encode() != expected.Encode() {
			t.Fatalf("%s became %s: %v", link, result.Text, err)
		}
	})
}

// defectGenerator generates the strings that drawMalformedLink inserts at random offsets.
var defectGenerator = rapid.SampledFrom([]string{
	"", " ", "%", "&amp;", "?z=1", "%2520", "+", "&to=a+b@c.example", "#utm_medium=x",
	"&&", "&flag", "&=", "%E9", "&fbclid=1",
})

func drawMalformedLink(t *rapid.T) string {
	link := drawLink(t, 2)
	for range 2 {
		offset := rapid.IntRange(len("https://example.com"), len(link)).Draw(t, "offset")
		link = link[:offset] + defectGenerator.Draw(t, "defect") + link[offset:]
	}
	if rapid.IntRange(0, 4).Draw(t, "redirect") == 0 {
		link = "https://www.google.com/url?q=" + drawEncoding(t, link)
	}
	return strings.TrimSpace(link)
}

func TestParamListRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		link := drawMalformedLink(t)
		before := analyze(link)
		if len(before.Links()) != 1 {
			t.Skip()
		}
		lines := FormatParamList(before.Links()[0])
		if rapid.Bool().Draw(t, "CRLF") {
			lines = strings.ReplaceAll(lines, "\n", "\r\n") + "\r\n\r\n"
		}
		result, err := runJob(link, Job{ParamList: lines})
		if err != nil || result.Text != link || len(result.Changes) > 0 {
			t.Fatalf("%s became %s, %v, by:\n%s", link, result.Text, err, lines)
		}
	})
}

func TestParamListAppendEntry(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		link := drawLink(t, 2)
		before := analyze(link)
		result, err := runJob(link, Job{ParamList: FormatParamList(before.Links()[0]) + "\nnew = a+b & c"})
		expected := mustParseURL(t, link).Query()
		expected.Set("new", "a+b & c")
		if err != nil || mustParseURL(t, result.Text).Query().Encode() != expected.Encode() {
			t.Fatalf("%s became %s: %v", link, result.Text, err)
		}
	})
}

func TestFixAndCleanAreIdempotent(t *testing.T) {
	operations := map[string]func(string) (Result, *Error){
		"fix":   func(text string) (Result, *Error) { return runJob(text, Job{Fix: true}) },
		"clean": func(text string) (Result, *Error) { return runJob(text, Job{Clean: true}) },
	}
	rapid.Check(t, func(t *rapid.T) {
		link := drawMalformedLink(t)
		for name, apply := range operations {
			if name == "clean" && strings.Contains(link, " ") {
				continue // The end of such a link depends on the parameters after the space.
			}
			once, _ := apply(link)
			if twice, err := apply(once.Text); twice.Text != once.Text {
				t.Fatalf("%s of %s gave %s, and then %s, %v", name, link, once.Text, twice.Text, err)
			}
		}
	})
}
