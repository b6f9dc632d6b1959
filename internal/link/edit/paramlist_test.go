package edit

import (
	"encoding/base64"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestParamListEdits(t *testing.T) {
	state := base64.RawURLEncoding.EncodeToString([]byte(`{"id": 1, "n":"a"}`))
	editedState := base64.RawURLEncoding.EncodeToString([]byte(`{"id": 2, "n":"a"}`))
	for _, tc := range []struct {
		name, query  string
		replacements []string // old and new strings, applied to the parameter list
		expected     string
		rejection    ErrorKind
	}{
		{
			name: "rename JSON in base64", query: "state=" + state + "&x=1", replacements: []string{"state", "st"},
			expected: "st=" + state + "&x=1",
		},
		{
			name: "rename JSON and change a member", query: "state=" + state,
			replacements: []string{"state", "st", "id = 1", "id = 2"}, expected: "st=" + editedState,
		},
		{
			name: "rename JSON and reuse the name", query: "state=" + state,
			replacements: []string{"state =", "state = 1\nst ="}, expected: "state=1&st=" + state,
		},
		{
			name: "rename and move JSON", query: "x=1&state=" + state,
			replacements: []string{"x = 1\nstate", "st", "n = a", "n = a\nx = 1"}, expected: "st=" + state + "&x=1",
		},
		{
			name: "move and change JSON", query: "state=" + state + "&x=1",
			replacements: []string{"state", "x = 1\nstate", "id = 1", "id = 2", "n = a\nx = 1", "n = a"},
			expected:     "x=1&state=" + editedState,
		},
		{
			name: "move JSON into the fragment", query: "state=" + state + "&x=1#f=1",
			replacements: []string{"state", "#state"}, expected: "x=1#state=" + state + "&f=1",
		},
		{
			name: "move out of the fragment", query: "x=1#f=%E9&g=2", replacements: []string{"#f", "f"},
			expected: "x=1&f=%E9#g=2",
		},
		{name: "rename in the fragment", query: "x=1#f=%E9", replacements: []string{"#f", "#g"}, expected: "x=1#g=%E9"},
		{
			name: "rename a link and change its base", query: "u=%2fa%3fb%3d%2541",
			replacements: []string{"u = /a", "v = /c"}, expected: "v=%2Fc%3fb%3d%2541",
		},
		{
			name: "rename a plain value", query: "a=+x%e9+&b=2", replacements: []string{"a =", "my é ="},
			expected: "my%20%C3%A9=+x%e9+&b=2",
		},
		{name: "rename a flag", query: "debug&b=2", replacements: []string{"debug", "trace"}, expected: "trace&b=2"},
		{
			name: "rename an encoded name", query: "caf%e9+a=1", replacements: []string{" a =", " b ="},
			expected: "caf%e9+b=1",
		},
		{
			name: "rename in JSON", query: `j={"k"%20:%20"\u00e9","z":1}`, replacements: []string{"k =", `a"b =`},
			expected: `j={%22a%5C%22b%22%20:%20"\u00e9","z":1}`,
		},
		{
			name: "rename and change", query: "a=x%0D%0Ay", replacements: []string{"a =", "b =", "↵y", "↵z"},
			expected: "b=x%0D%0Az",
		},
		{
			name: "rename two links, and change both", query: "u=%2fa%3fb%3d1&v=%2fc%3fd%3d1",
			replacements: []string{"u = /a\n  b = 1\n", "", "v =", "w =", "d = 1", "d = 2"},
			expected:     "w=%2fc%3fd%3d2",
		},
		{
			name: "rename a name of one byte", query: "%E9=1&%41=2", replacements: []string{"A =", "AB ="},
			expected: "%E9=1&%41B=2",
		},
		{
			name: "add a query to a plain value", query: "u=%2Fa", replacements: []string{"/a", "/a\n  b = 1"},
			expected: "u=%2Fa%3Fb%3D1",
		},
		{
			name: "replace JSON with plain text", query: "state=" + state,
			replacements: []string{"…\n  id = 1\n  n = a", "x"}, expected: "state=x",
		},
		{
			name: "remove a nested link's query", query: "u=%2fa%3fb%3d1", replacements: []string{"\n  b = 1", ""},
			expected: "u=%2fa",
		},
		{
			name: "add before a line of the fragment", query: "a=1#f=1",
			replacements: []string{"#f", "b = 2\n#e = 0\n#f"}, expected: "a=1&b=2#e=0&f=1",
		},
		{
			name: "set a base URL on JSON", query: "state=" + state, replacements: []string{"…", "x"},
			rejection: NotWritable,
		},
		{
			name: "move into a missing fragment", query: "a=1", replacements: []string{"a =", "#a ="},
			rejection: NotWritable,
		},
		{name: "replace a line", query: "a=+x+&c=3", replacements: []string{"a = x", "b = y"}, expected: "b=y&c=3"},
		{
			name: "remove an array element", query: "j=[1,2,3]",
			replacements: []string{"  0 = 1\n", "", "1 = 2", "0 = 2"}, expected: "j=[2,3]",
		},

		{
			name: "preserve bytes between two changes", query: "a=1caf%E9%0D%0A%2f+2",
			replacements: []string{"1caf", "3caf", " 2", " 4"}, expected: "a=3caf%E9%0D%0A%2f+4",
		},
		{
			name: "preserve bytes after a deleted prefix", query: "a=ab%2fc1",
			replacements: []string{"ab/c1", "/c2"}, expected: "a=%2fc2",
		},
		{
			name: "preserve surrounding spaces", query: "a=+one%20", replacements: []string{"one", "two"},
			expected: "a=+two%20",
		},
		{
			name: "preserve adjacent invalid UTF-8", query: "a=%E7%c3%a9%E3", replacements: []string{"é", "e"},
			expected: "a=%E7e%E3",
		},
		{
			name: "preserve a literal line break symbol", query: "a=%E2%86%B5x%09",
			replacements: []string{"x", "y↵⇥z"}, expected: "a=%E2%86%B5y%0A%09z%09",
		},
		{
			name: "insertion forms no escape", query: "a=50%", replacements: []string{"50%", "50%20"},
			expected: "a=50%2520",
		},
		{name: "deletion forms no escape", query: "a=%4x1", replacements: []string{"x1", "1"}, expected: "a=%2541"},
		{
			name: "replacement forms no %u escape", query: "a=%u00ex", replacements: []string{"00ex", "00e9"},
			expected: "a=%25u00e9",
		},
		{
			name: "leave a percent sign far from a change", query: "a=5%offers",
			replacements: []string{"offers", "offer"}, expected: "a=5%offer",
		},
		{
			name: "change twice after a percent sign", query: "a=%xAyB", replacements: []string{"xAyB", "AB"},
			expected: "a=%25AB",
		},
		{name: "empty a value", query: "a=+x+&b=2", replacements: []string{"a = x", "a ="}, expected: "a=&b=2"},
		{
			name: "set a value on a flag", query: "a&b=+", replacements: []string{"a =", "a = 1", "b =", "b = 2"},
			expected: "a=1&b=2",
		},

		{name: "name with an equals sign", query: "a%3Db=1", replacements: []string{"= 1", "= 2"}, expected: "a%3Db=2"},
		{
			name: "name with an equals sign and no spaces", query: "a%3Db=1", replacements: []string{" = 1", "=2"},
			expected: "a%3Db=2",
		},
		{
			name: "name with a spaced equals sign", query: "a+%3D+b=1", replacements: []string{"= 1", "= 2"},
			expected: "a+%3D+b=2",
		},
		{
			name: "new name with an equals sign", query: "a=1",
			replacements: []string{"a = 1", "a = 1\nb=c = 2\nd=e=3\nf=g ="}, expected: "a=1&b%3Dc=2&d=e%3D3&f%3Dg=",
		},
		{
			name: "name with a number sign", query: "%23a=1&b=2",
			replacements: []string{"#a = 1\nb = 2", "b = 2\n#a = 3"}, expected: "b=2&%23a=3",
		},
		{name: "no name", query: "=1", replacements: []string{"= 1", "= 2 = 3"}, expected: "=2%20%3D%203"},

		{
			name: "U+FFFD in a new value", query: "a=%E9", replacements: []string{"a = ", "b = \uFFFD\na = "},
			rejection: NotWritable,
		},
		{
			name: "U+FFFD in a base URL", query: "u=%2F%E9%3Fb%3D1", replacements: []string{"u = /", "u = /x"},
			rejection: NotWritable,
		},
		{name: "deleted name", query: "a=1", replacements: []string{"a =", "="}, rejection: MalformedPair},
		{
			name: "line without an equals sign", query: "a=&b=1", replacements: []string{"a =", "words"},
			rejection: MalformedPair,
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			link := "https://x.io/?" + tc.query
			lines := strings.TrimPrefix(FormatParamList(analyze(link).Links()[0]), "https://x.io/")
			lines = strings.NewReplacer(tc.replacements...).Replace(lines)
			result, err := runJob(link, Job{ParamList: "https://x.io/" + lines})
			switch {
			case tc.rejection != "" && (err == nil || err.Kind != tc.rejection || result.Text != link):
				t.Errorf("%s: got %s, %v", tc.name, result.Text, err)
			case tc.rejection == "" && (err != nil || result.Text != "https://x.io/?"+tc.expected):
				t.Errorf("%s: got %s, %v, expected %s, from:%s", tc.name, result.Text, err, tc.expected, lines)
			}
		})
	}
}

func TestParamListBaseURLEdits(t *testing.T) {
	for _, tc := range []struct{ link, lines, expected string }{
		{"https://x.io/?a=1", "https://x.io/#top\na = 1", "https://x.io/?a=1#top"},
		{"https://x.io/?a=1#top", "https://x.io/\na = 1", "https://x.io/?a=1"},
		{"https://x.io/#/r?f=1", "https://x.io/#/other\n#f = 1", "https://x.io/#/other?f=1"},
		{"https://x.io/#/r?f=1", "https://x.io/\n#f = 1", "https://x.io/#?f=1"},
		{"https://x.io/#f=1", "https://x.io/#/r\n#f = 1", "https://x.io/#/r?f=1"},
		{"a=1&b=2", "https://x.io/\na = 1\nb = 2", "https://x.io/?a=1&b=2"},
		{"list?a=1&b=2", "list\na = 1\nb = 3", "list?a=1&b=3"},
		{"https://x.io/?a=1", " \n", ""},
	} {
		t.Run(tc.lines, func(t *testing.T) {
			if result, err := runJob(tc.link, Job{ParamList: tc.lines}); err != nil || result.Text != tc.expected {
				t.Errorf("%s by %q: got %s, %v, expected %s", tc.link, tc.lines, result.Text, err, tc.expected)
			}
		})
	}
}

func TestParamListErrorLine(t *testing.T) {
	_, err := runJob("https://x.io/?a=1", Job{ParamList: "https://x.io/\n\na = 1\nwords"})
	if err == nil || err.Kind != MalformedPair || err.Line != 4 {
		t.Errorf("got %#v", err)
	}
}

func TestParamListRenamePreservesValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := drawEncoding(t, rapid.OneOf(valueGenerator, rapid.Just(drawLink(t, 1))).Draw(t, "value"))
		link := strings.Replace(drawLink(t, 1), "example.com", "example.com/?old="+value+"&z=", 1)
		lines := strings.Replace(FormatParamList(analyze(link).Links()[0]), "\nold =", "\nnew =", 1)
		result, err := runJob(link, Job{ParamList: lines})
		if err != nil || result.Text != strings.Replace(link, "?old=", "?new=", 1) {
			t.Fatalf("%s became %s: %v", link, result.Text, err)
		}
	})
}

func TestParamListValueRoundTrip(t *testing.T) {
	text := rapid.StringOfN(rapid.RuneFrom([]rune("%u4120é&+ x")), 0, 12, -1)
	rapid.Check(t, func(t *rapid.T) {
		oldValue := strings.NewReplacer("&", "%26", " ", "%20").Replace("x" + text.Draw(t, "old") + "x")
		link := "https://x.io/?a=" + oldValue + "&b=1"
		input := "x" + text.Draw(t, "input") + "x"
		result, err := runJob(link, Job{ParamList: "https://x.io/\na = " + input + "\nb = 1"})
		actual := parseQuery(result.Text)
		if err != nil || actual.Encode() != (url.Values{"a": {input}, "b": {"1"}}).Encode() {
			t.Fatalf("%s became %s: %v", link, result.Text, err)
		}
	})
}

func TestParamListComparisonLimit(t *testing.T) {
	for size, middle := range map[int]string{
		2046: "+",
		2047: "%20",
	} {
		t.Run(strconv.Itoa(size), func(t *testing.T) {
			link := "https://x.io/?a=1" + strings.Repeat("+", size) + "1"
			result, _ := runJob(link, Job{ParamList: "https://x.io/\na = 2" + strings.Repeat(" ", size) + "2"})
			if result.Text != "https://x.io/?a=2"+strings.Repeat(middle, size)+"2" {
				t.Errorf("%d: got %.40s", size, result.Text)
			}
		})
	}
}

func TestParamListComparisonLimitExcludesCommonPrefix(t *testing.T) {
	start, middle := strings.Repeat("x+", 2000), strings.Repeat("+", 1000)
	link := "https://x.io/?a=" + start + "1" + middle + "1"
	input := strings.NewReplacer("+", " ", "1", "2").Replace(start + "1" + middle + "1")
	result, _ := runJob(link, Job{ParamList: "https://x.io/\na = " + input})
	if result.Text != strings.ReplaceAll(link, "1", "2") {
		t.Errorf("got …%s", result.Text[len(result.Text)-40:])
	}
}
