package urlscan

import (
	"slices"
	"strings"
	"testing"
	"time"
)

// parseMarkedLinks returns marked without its ⟦⟧ markers, and the substrings that they enclose.
func parseMarkedLinks(marked string) (text string, links []string) {
	for segment := range strings.SplitSeq(marked, "⟧") {
		before, link, hasLink := strings.Cut(segment, "⟦")
		text += before + link
		if hasLink {
			links = append(links, link)
		}
	}
	return text, links
}

func TestLinkBoundaries(t *testing.T) {
	for name, marked := range map[string]string{
		"alone on its line":             "⟦https://a.example/?q=a),b.⟧",
		"sentence punctuation":          "see ⟦https://a.example/a⟧, or ⟦https://a.example/b⟧?!",
		"quote opened before the link":  "he said 'try ⟦https://a.example/a⟧.' twice",
		"an apostrophe":                 "see '⟦https://a.example/it's⟧' and ‘⟦https://a.example/it’s⟧’",
		"balanced brackets":             "(see ⟦https://a.example/a_(b)⟧) now",
		"a bracket inside a word":       "see ⟦https://a.example/a)b⟧ and (⟦https://a.example/a⟧)b",
		"a quoted value":                `"see ⟦https://a.example/?q="a"⟧" now`,
		"a comparison":                  "see ⟦https://a.example/?a=b<c&d>=5⟧ and ⟦https://a.example/a⟧<b",
		"a tag":                         "see ⟦https://a.example/?a=1⟧<h2>b ⟦https://a.example/?a=1⟧<o:p>",
		"an attribute in single quotes": "<a href='see ⟦https://a.example/⟧'>b",
		"backticks":                     "see `⟦https://a.example/a⟧`s",
		"wide punctuation":              "見て⟦https://a.example/a⟧。⟦b.example/b⟧、次",
		"an escaped closing quote":      `a \"⟦https://a.example/a.⟧\" b`,

		"commas":                           "a,⟦https://a.example/?b=1;2|3.⟧,4,⟦b.example/b⟧,5",
		"a comma after a space":            "see ,⟦https://a.example/a,b⟧ now",
		"an attribute in entities":         "a href=&quot;⟦https://a.example/?b=1&amp;c=2⟧&quot;",
		"an ampersand in an earlier field": "R&D,⟦https://a.example/?b=1&c=2⟧ a=1,⟦https://a.example/?b=1&c=2⟧",
		"a number in an earlier field":     "#12,⟦https://a.example/?b=1⟧ a,⟦https://a.example/⟧",
		"quoted CSV fields":                `"R&D","a&b=1"`,
		"a path in Markdown":               "[a](⟦/p?b=1⟧) [a](/p)",
		"a variable":                       "API_URL=⟦https://a.example/?b=1&c=2⟧",
		"form body":                        "⟦next=https://a.example/?b=1&c=2⟧\n⟦url=https://a.example/&c=2⟧",
		"semicolons":                       "a;⟦https://a.example/?b=1,2⟧;3",
		"pipes":                            "|⟦https://a.example/?b=1,2⟧|⟦b.example/b⟧|",
		"no preceding separator":           "a ⟦https://a.example/?b=1,2;3|4⟧ b",
		"entity semicolon inside the link": "a;⟦https://a.example/?b=1&amp;c=2⟧;3",
		"entity semicolon before the link": "a&nbsp;⟦https://a.example/p;b=1⟧ c",
		"unknown entity":                   "a;⟦https://a.example/?b=1&region⟧;3",
		"comma in a password":              "a,⟦postgres://app:tu,lip@db.example/x⟧,3",
		"a list of hosts":                  "⟦https://a.example⟧,⟦HTTP://b.example:80⟧;⟦https://c.example⟧",
		"comma in userinfo":                "⟦https://a.example,http@b.example/⟧",
		"a link in a path":                 "⟦https://a.example/w_1,https://b.example/⟧",
		"enclosed in quotes":               `a "⟦https://a.example/?q=a)⟧" b`,
		"followed by text in quotes":       `a "⟦https://a.example/?q=a⟧) b"`,
		"enclosed in an element":           "<loc>⟦https://a.example/?q=&quot;a&quot;)&lt;b&gt;.⟧</loc>",
		"Markdown target":                  "[a](⟦https://a.example/?q=a],b.⟧) c",
		"plain parentheses":                "a (⟦https://a.example/?q=a⟧.) c",
		"Slack link text":                  "<⟦https://a.example/⟧|label>",
		"quotes as entities":               "a &quot;⟦https://a.example/?b=1&amp;c=2.⟧&quot; d",
		"an apostrophe as an entity":       "a &#39;see ⟦https://a.example/?q=O&#39;Neil⟧&#39; d",
		"a space as an entity":             "a ⟦https://a.example/?b=1⟧&nbsp;c",
		"a letter as an entity":            "a ⟦https://a.example/caf&eacute;⟧. b",

		"a raw space before a pair":      "see ⟦https://a.example/?q=red  shoes&n=2⟧ now",
		"a pair in the next field":       "a,⟦https://a.example/?q=1⟧ b,c&d=2",
		"a pair after the next field":    "a,⟦https://a.example/?q=1⟧ b,c d&e",
		"a pair in the next column":      "⟦https://a.example/?q=1⟧\t⟦b&d=2⟧",
		"a pair after another link":      "⟦https://a.example/⟧ or ⟦https://b.example/ c&d=2⟧",
		"a tab in a host":                "⟦https://a.exa\tmple/b⟧ c",
		"a tab after a host":             "⟦https://a.example⟧\tHome",
		"a space in a password":          "use ⟦postgres://app:tu lip@db.example/x⟧ now",
		"an address after a link":        "use ⟦redis://cache:6379⟧ or ask ana@home",
		"a request with no query":        `1.2.3.4 "GET ⟦/a%20b.pdf⟧ HTTP/1.1" 200`,
		"a path in prose":                "open /etc/hosts and/or HTTP/2",
		"a scheme alone":                 "see http://? or https://#, or http:// now",
		"a query with escaped ampersand": "see ⟦a=1&#038;b=2⟧ now",
		"log field":                      "level=warn url=⟦https://a.example/?a=1&b=2⟧ n=1",
		"a file name":                    "see notes.txt/a and ⟦www.a.example⟧",
		"a template":                     "see ⟦{{base}}/a⟧ and {{name}}",
	} {
		t.Run(name, func(t *testing.T) {
			text, expected := parseMarkedLinks(marked)
			var actual []string
			for start, end := range (Finder{}).Links(text) {
				actual = append(actual, text[start:end])
			}
			if !slices.Equal(actual, expected) {
				t.Errorf("Links(%q) = %q, expected %q", text, actual, expected)
			}
		})
	}
}

func TestLinksLinearTime(t *testing.T) {
	for _, segment := range []string{
		"https://a.example,", ">https://a.example)", ",https://a.example/?a=1", `"https://a.example/ `,
		"&amp;", "/a ", "](/", "a) b?c=1 ", "&#38;a=1",
	} {
		t.Run(segment, func(t *testing.T) {
			text := "see https://a.example/?" + strings.Repeat(segment, 100_000)
			startTime := time.Now()
			for start, end := range (Finder{}).Links(text) {
				Split(text[start:end])
				GetPosition(text[:start], text[end:])
			}
			if elapsed := time.Since(startTime); elapsed > 5*time.Second {
				t.Errorf("scanning took %v, expected at most 5s", elapsed)
			}
		})
	}
}

func TestSplit(t *testing.T) {
	// Each expected value lists the user, password, host, port, path, query and fragment.
	for link, expected := range map[string]string{
		"https://u:p@a.example:80/b?c=1#d":       "u|p|a.example|80|/b|c=1|d",
		`https://a.example\@b.example/`:          `||a.example||\@b.example/||`,
		"https://[::1]:80/a":                     "||[::1]|80|/a||",
		"https://a.example/?a=1&#038;b=2#c":      "||a.example||/|a=1&#038;b=2|c",
		"https://a.example/?a=1&#38;b":           "||a.example||/|a=1&|38;b",
		"a=1&b=2":                                "|||||a=1&b=2|",
		"/a=1/b":                                 "||||/a=1/b||",
		"https://a.example:80/@ana":              "||a.example|80|/@ana||",
		"https://u:p@host/a@b.example":           "u|p|host||/a@b.example||",
		"https://u:p/w@a.example/":               "u|p/w|a.example||/||",
		"redis://:/w@cache/0":                    "|/w|cache||/0||",
		"postgres://u:12/w@db/x":                 "u|12/w|db||/x||",
		"postgres://db:5432/x?user=a@b.example":  "||db|5432|/x|user=a@b.example|",
		"postgres://u:p@db/x?user=a@b.example":   "u|p|db||/x|user=a@b.example|",
		"postgres://u:p#w@db/x?user=a@b.example": "u|p#w|db||/x|user=a@b.example|",
		"app:p/w@tcp(db:3306)/x":                 "app|p/w|db|3306|/x||",
		"jdbc:sqlserver://db;a=b?c#d":            "||db||;a=b?c#d||",
	} {
		t.Run(link, func(t *testing.T) {
			p := Split(link)
			actual := strings.Join([]string{p.User, p.Password, p.Host, p.Port, p.Path, p.Query, p.Fragment}, "|")
			if actual != expected {
				t.Errorf("Split() = %s, expected %s", actual, expected)
			}
		})
	}
}

func TestPairs(t *testing.T) {
	for _, tc := range []struct{ query, names, separator string }{
		{"a=1&&b&c=", "a b c", "&"},
		{"a=1&amp;b&amp;c=3", "a b c", "&amp;"},
		{"a=1&#038;b=2", "a b", "&#038;"},
		{"a=1&amp;amp;b=2", "a b", "&amp;amp;"},
		{"a=1&amp;b=2&c=3&#38;d=4", "a b c d", "&"},
		{"a=1&b=AT&amp;T", "a b amp;T", "&"},
	} {
		t.Run(tc.query, func(t *testing.T) {
			var names []string
			for pair := range Pairs(tc.query) {
				names = append(names, pair.Name)
			}
			if strings.Join(names, " ") != tc.names || DetectSeparator(tc.query) != tc.separator {
				t.Errorf("names %q and separator %q, expected %q and %q",
					names, DetectSeparator(tc.query), tc.names, tc.separator)
			}
		})
	}
}

func TestPlusIsSpace(t *testing.T) {
	for link, expected := range map[string]bool{
		"https://a.example/?a=b": true,
		"mailto:a@b.example":     false,
		"otpauth://totp/a":       false,
	} {
		t.Run(link, func(t *testing.T) {
			if p := Split(link); p.PlusIsSpace() != expected {
				t.Errorf("PlusIsSpace() = %t, expected %t", !expected, expected)
			}
		})
	}
}

func TestDecodeLink(t *testing.T) {
	for input, expected := range map[string]string{
		"%2Fcaf%C3%A9":             "/café",
		"%2Fcaf%E9%2F%E2%82%3F50%": "/caf%E9/%E2%82?50%",
		"a\xe9%2F":                 "a\xe9/",
	} {
		t.Run(input, func(t *testing.T) {
			if actual := DecodeLink(input); actual != expected {
				t.Errorf("DecodeLink() = %q, expected %q", actual, expected)
			}
		})
	}
}

func TestGetPosition(t *testing.T) {
	for marked, expected := range map[string]Position{
		"@": AloneOnLine, "a\n  @ \r\nb": AloneOnLine, "a\r@\rb": AloneOnLine,
		`"@"`: Enclosed, "[a](@)": Enclosed, "<b>@</b>": Enclosed,
		"see @": Inline, "@ now": Inline, `"@ now"`: Inline,
	} {
		t.Run(marked, func(t *testing.T) {
			before, after, _ := strings.Cut(marked, "@")
			if actual := GetPosition(before, after); actual != expected {
				t.Errorf("position is %d, expected %d", actual, expected)
			}
		})
	}
}

// In the inputs, ¦ marks the position of the link.
func TestMarkupContext(t *testing.T) {
	for _, tc := range []struct {
		name                  string
		predicate             func(before, after string) bool
		matching, nonMatching []string
	}{
		{
			"InMarkup",
			InMarkup,
			[]string{
				"<loc>¦</loc>", "<p>see ¦<br>", "see ¦ <b>now</b>", `<x:a url="¦"`, `  url='¦' />`,
				`  href="¦"`, "<![CDATA[a]]>¦</a>",
			},
			[]string{
				"¦", "<ana> ¦", "<ana> ¦ < 3", "see ¦ <br>", `url="¦" > log`, "<¦> <b>a</b>",
				"<a><![CDATA[¦]]></a>", `<script>a("¦")</script>`,
			},
		},
		{
			"IsNamespaceContext",
			func(before, _ string) bool { return IsNamespaceContext(before) },
			[]string{
				`<a xmlns="¦">`, `  xmlns:b='¦'`, `<a xsi:schemaLocation="a ¦">`, `<!DOCTYPE a PUBLIC "b" "¦">`,
			},
			[]string{"¦", `<a xmlns="b">¦`, `<a xmlns="b" c="¦">`, `<a xmlns="b" ¦`, `<!DOCTYPE a>¦`},
		},
	} {
		for _, text := range slices.Concat(tc.matching, tc.nonMatching) {
			t.Run(tc.name+"/"+text, func(t *testing.T) {
				before, after, _ := strings.Cut(text, "¦")
				if actual := tc.predicate(before, after); actual != slices.Contains(tc.matching, text) {
					t.Errorf("result is %t, expected %t", actual, !actual)
				}
			})
		}
	}
}

func TestEndsInFileName(t *testing.T) {
	for text, expected := range map[string]bool{
		"final (2).pdf": true, "a.mp3": true, "is down.": false, "version 1.25": false, "a.b": false,
		"end.Thanks": false,
		"in .NET":    false, "ask ana@b.com": false, "or www.b.com": false, ".pdf": false,
	} {
		t.Run(text, func(t *testing.T) {
			if EndsInFileName(text) != expected {
				t.Errorf("EndsInFileName() = %t, expected %t", !expected, expected)
			}
		})
	}
}
