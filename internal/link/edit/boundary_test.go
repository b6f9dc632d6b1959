package edit

import (
	"strings"
	"testing"
)

func TestAllowedEditsInText(t *testing.T) {
	for _, tc := range []struct{ name, job, marked string }{
		{"safe characters", "stream clean", baseURL + "«?gclid=aé1-._~%+=*/:@(b)it's»"},
		{"unsafe value before a parameter", "stream clean", baseURL + "?«gclid=a|b,c&»id=1"},
		{"safe value before a flag", "stream clean", "see " + baseURL + "?«gclid=1&»debug now"},
		{"safe value before an unsafe fragment", "stream clean", baseURL + "«?gclid=1»#!a"},
		{"one fragment", "stream n=2", baseURL + "?a=1‹&n=2›#top"},
		{"IPv6 host", "stream n=2", "http://[::1]:80/‹?n=2›"},
		{"Proofpoint suffix", "stream clean", "see «https://urldefense.com/v3/__»" + baseURL + "a,b«__;!!a!b$» now"},
		{"ANSI color", "stream clean", "\x1b[1;34m" + baseURL + "«?gclid=1»\x1b[0m"},
		{"HTML in CSV", "stream clean", `1,"<a href=""` + baseURL + `«?gclid=1»"">b</a>"`},
		{"unclosed tag", "stream n=2", `<meta content="0; url=` + baseURL + `?a=1‹&amp;n=2›">`},
		{"command with a path", "stream n=2", "/usr/bin/wget ‹'›" + baseURL + "?a=1‹&n=2'›"},
		{"JSON string", "stream clean", `{"u":"` + baseURL + `«?gclid=a|b»"}`},
		{"XML attribute", "stream clean", `<a url="` + baseURL + `«?gclid=a|b»"/>`},
		{"multi-line element", "stream clean", "<loc>\n" + baseURL + "«?gclid=a|b»\n</loc>"},
		{"end tag after a line break", "stream clean", "<loc>\n" + baseURL + "«?gclid=1»</loc><b>c</b>"},
		{"comment in an element", "stream n=2", "<a>\n<!--\n" + baseURL + "?a=1‹&n=2›\n-->\n</a>"},
		{"placeholder before a later end tag", "n=2", "use <a>\n" + baseURL + "?a=1‹&n=2›\nnot </a>"},
		{"continued command", "stream n=2", "git clone \\\n  ‹'›" + baseURL + "?a=1‹&n=2'›"},
		{"command in double quotes", "stream n=2", `sh -c "curl ‹'›` + baseURL + `?a=1‹&n=2'› -v"`},
		{"command after a multi-line argument", "stream n=2", "curl -d 'a\nb' \\\n ‹'›" + baseURL + "?a=1‹&n=2'›"},
		{"command in a string", "stream clean", `f("curl -s ` + baseURL + `«?gclid=1»", "b")`},
		{"apostrophe in a quoted string", "stream q=a'b", "x = 'see " + baseURL + "‹?q=a%27b› now'"},
		{"indented line after CRLF", "stream clean", "see " + baseURL + "«?gclid=1»\r\n next"},
		{"CR line endings", "clean", baseURL + "«?gclid=1»\r" + baseURL + "«?gclid=2»\r"},
		{"www host", "stream n=2", "see www.a.example/p‹?n=2› now"},
		{"URL key without a scheme", "stream n=2", `{"image":"ghcr.io/a/b","siteUrl":"a.example/p‹?n=2›"}`},
		{"host and path in prose", "stream n=2", "see a.example/p now"},
		{"indented import path", "stream n=2", "\tgithub.com/a/b"},
		{"form in prose", "stream n=2", "see a=1&b=2 now"},
		{"scheme alone", "stream n=2", "tries git+ssh://."},
		{"cookie header", "stream clean", "Cookie: a=" + baseURL + "?gclid=1; b=2"},
		{"second URL with nothing to remove", "stream clean", baseURL + "?a=1," + baseURL + "?b=1"},
		{"mixed quoting", "defang", `curl "«http»‹hxxp›s://a«.»‹[.]›example/$B"/x'y' -v`},
		{"quoted single URL", "n=2", "'" + baseURL + "?a‹&n=2›'"},
		{"unquoted HTML attribute", "n=2", "<a href=a.example/p?a‹&amp;n=2›>a</a>"},
		{"raw space in a delimited link", "n=2", "<" + baseURL + "?q=a b&c=1‹&n=2›>"},
		{"setting before other text", "n=2", "a=1\nb"},
		{"setting after other text", "n=2", "b\na=1"},
		{"host and path on a line", "stream n=2", "a.example/p‹?n=2›"},
		{"query without a pair in prose", "n=2", "see a.example/p?a"},
		{"form at the start of a line", "n=2", "a=1&b=2 now"},
		{"form that starts with a flag", "stream n=2", "a&b=1&c=2"},
		{"malformed scheme", "stream n=2", "http:/a.example/p"},
		{"qualified identifier", "stream n=2", "HTTP::Status"},
		{"scheme without slashes", "stream n=2", "see mailto:a@b.example‹?n=2› now"},
		{"repair of a quoted argument", "stream fix", "curl '" + baseURL + "a« »‹%20›b.pdf'"},
		{"repair before a delimiter", "stream fix", baseURL + "?a=1«?»‹&›b=2,b"},
		{"typographic apostrophe", "n=2", "see " + baseURL + "?a=it’s‹&n=2›"},
		{"unsafe property before another", "stream -a", "jdbc:sqlserver://db;«a=x|y;»b=1"},
		{"unsafe value before a fragment pair", "n=2", "see " + baseURL + "?a=1,2‹&n=2›#b=3"},
		{"unsafe password", "n=2", "see postgres://u:p!w@db/x‹?n=2›"},
		{"only flag", "stream -a", baseURL + "«?a»"},
		{"last flag", "stream -a", baseURL + "?b=1«&a»"},
		{"final ampersand on a line", "stream -a", baseURL + "«?a=&»"},
		{"quoted URL after a colon", "clean", baseURL + "?u=a:\"" + baseURL + "\"«&gclid=1»"},
		{"URL in a JSON array", "clean", baseURL + "?u=[\"" + baseURL + "\"]«&gclid=1»"},
		{"single Proofpoint URL", "clean", "«https://urldefense.com/v3/__»" + baseURL + "«__;!!a$»"},
		{"comma before an anchor", "clean", baseURL + "«?gclid=a,b»#top"},
		{"comma before a route", "clean", baseURL + "«?gclid=a,b»#/top"},
		{"comma in parentheses", "clean", baseURL + "«?gclid=1(a,b)»"},
		{"balanced quotes", "clean", baseURL + "«?gclid=1\"a\"»"},
		{"hyphens outside a comment", "n=2", "see " + baseURL + "?a=1--‹&n=2›"},
		{"link between escaped quotes", "n=2", "a \"\"" + baseURL + "‹?n=2›\"\" b"},
		{"text after a closing quote", "n=2", "\"a\",\"" + baseURL + "‹?n=2›\"b"},
		{"start tag after a value", "n=2", "see " + baseURL + "?a=1‹&n=2›<b>"},
		{"end tag after a slash", "n=2", "see " + baseURL + "‹?n=2›</b>"},
		{"line break tag after a slash", "n=2", "see " + baseURL + "‹?n=2›<br>"},
		{"argument that resembles a soft line break", "n=2", baseURL + strings.Repeat("a", 57) + "=‹?n=2›"},
		{"soft line break after other text", "n=2", "see " + baseURL + "‹?n=2›" + strings.Repeat(" a", 20) + " a=3Db="},
		{"scheme after a continuation", "n=2", "a\\\n" + baseURL + "‹?n=2›"},
		{"header before another header", "n=2", "Link: a /p?a=1‹&n=2›\nb"},
		{"two spaces after CRLF", "n=2", "Link: " + baseURL + "‹?n=2›\r\n  b"},
		{"indented line after a header has ended", "n=2", "Link: a\r\nsee " + baseURL + "‹?n=2›\r\n b"},
		{"argument after a continuation", "n=2", "a \\\n‹'›/p?a=1‹&n=2'›"},
		{"backslash on the same line", "n=2", "a\\ /p?a=1‹&n=2› b"},
		{"inserted comma before a comma", "clean", "see " + markUnwrapped(baseURL+"a,b", baseURL+"a%2Cb") + ", b"},
		{"inserted apostrophe in a command", "stream n=a'b", "wget " + baseURL + "‹?n=a%27b› -q"},
		{"inserted apostrophe before a quote", "stream n=a'b", "see " + baseURL + "‹?n=a%27b›' b"},
		{"no ampersand in a split element", "stream element n=2", baseURL + "‹?n=2›"},
		{"URL in the first query value", "clean", "see a.example/p?u=" + baseURL + "?gclid=1"},
		{"URL in a later form value", "clean", "see a=1&b=" + baseURL + "?gclid=1"},
		{"pair list without a URL", "n=2", "a=1; u=/p; b=2"},
		{"repair in a pair list", "stream fix", "a=1; u=" + baseURL + "?a=1?b=2; b=2"},
		{"form under a URL key", "n=2", `{"url":"a=1&b=2"}`},
		{"host without a path on a line", "stream n=2", "a.example#a"},
		{"Proofpoint syntax before the last value", "clean", "«https://www.google.com/url?x=__;1,2&q=»" + baseURL},
		{"operator is not emphasis", "n=2", "a = b " + baseURL + "?a=QUJD=‹&n=2›"},
		{"file name after a fragment", "n=2", baseURL + "‹?n=2›#top b.pdf"},
		{"attribute of an unterminated tag", "stream n=2", `<a href="postgres://u:p@db/x;‹?n=2›"`},
		{"relative reference on a line", "stream -a", "%E9#a=1"},
		{"final entity is not a list delimiter", "stream clean", "/p«?gclid=1&amp;»"},
		{"parentheses", "defang", "(see:«http»‹hxxp›s://a«.»‹[.]›example/x)"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			text, expected := parseMarkedText(tc.marked)
			result := editText(text, parseJob(tc.job))
			if result.Text != expected || getRejections(result) != nil {
				t.Errorf("result is %q with rejections %v, expected %q", result.Text, getRejections(result), expected)
			}
		})
	}
}

func TestRejectedEditsInText(t *testing.T) {
	const tracked = baseURL + "?gclid=1"
	for _, tc := range []struct {
		name, job, text string
		kind            ErrorKind
		char            string
	}{
		{"final full stop", "stream clean", tracked + ".", AmbiguousFieldDelimiter, "."},
		{"final colon", "stream n=2", baseURL + "p:", AmbiguousFieldDelimiter, ":"},
		{"unclosed parenthesis", "stream n=2", baseURL + "p(a", AmbiguousFieldDelimiter, "("},
		{"apostrophe after a digit", "stream clean", tracked + "'s", AmbiguousFieldDelimiter, "'"},
		{"second fragment", "stream n=2", baseURL + "#a#b", AmbiguousFieldDelimiter, "#"},
		{"value that starts with a delimiter", "stream a=2", baseURL + "?a=;12", AmbiguousFieldDelimiter, ";"},
		{
			"Proofpoint link in a row", "stream n=2", "https://urldefense.com/v3/__" + baseURL + "__;!!a$;12",
			AmbiguousFieldDelimiter, "$",
		},
		{"template in a JSON string", "stream n=2", `{"u":"` + baseURL + `{{id}}"}`, AmbiguousEnd, "{"},
		{"URI template in a JSON string", "stream n=2", `{"u":"` + baseURL + `events{?since}"}`, AmbiguousEnd, "{"},
		{"quoted phrase", "stream n=2", "see " + baseURL + `?q=label%3A"help+wanted" now`, AmbiguousEnd, `"`},
		{"repair in a second URL in quotes", "stream fix", `"` + tracked + "," + baseURL + `?a=1?b=2"`, AmbiguousEnd, ","},
		{"line break in a quoted argument", "stream n=2", "wget '" + tracked + "\n2&b=1'", ContinuedLine, ""},
		{"JSX attribute", "stream n=2", `<a href={"` + tracked + `"}>b</a>`, Syntax, ""},
		{"JSX child", "stream n=2", `<p>{fetch("` + tracked + `")}</p>`, Syntax, ""},
		{"fields delimited by colons", "stream clean", "ana:" + tracked + ":1001", AmbiguousEnd, ":"},
		{"fields delimited by tildes", "stream n=2", "1~" + tracked + "~ok", AmbiguousEnd, "~"},
		{"AsciiDoc link text", "stream fix", "see " + baseURL + "?q=a%2520b[the docs]", AmbiguousEnd, "["},
		{"two URLs in a JSON string", "stream clean", `{"u":"` + tracked + "," + baseURL + `"}`, AmbiguousEnd, ","},
		{"text beside a sibling element", "stream clean", "<p><b>a</b>" + tracked + "|b</p>", AmbiguousEnd, "|"},
		{"C comment", "stream clean", "/* " + tracked + "*/", AmbiguousEnd, "*"},
		{"XML comment", "stream clean", "<!-- " + tracked + "-->", AmbiguousEnd, "-"},
		{"wiki heading", "stream clean", "==" + tracked + "==", AmbiguousEnd, "="},
		{"concatenation", "stream n=2", `u := "` + baseURL + `" + path`, AmbiguousEnd, "+"},
		{"placeholder", "stream n=2", "see " + baseURL + "<user>/repos", AmbiguousEnd, "<"},
		{"quoted file name", "stream n=2", `{"u":"` + baseURL + `my file.pdf"}`, RawSpace, ""},
		{"second URL", "stream clean", baseURL + "?a=1," + tracked, AmbiguousEnd, ","},
		{"setting or form", "stream clean", "api=" + tracked + "&id=1", AmbiguousEnd, "="},
		{"statements or cookies", "stream clean", `x=1; y="` + tracked + `"`, AmbiguousEnd, ";"},
		{"escaped line break", "stream clean", `"` + tracked + "\\\n2\"", ContinuedLine, ""},
		{"escaped line break in curl", "stream clean", `curl "` + baseURL + "?\\\na=1&gclid=1\"", ContinuedLine, ""},
		{"after an escaped line break", "stream n=2", "x = \"a.exa\\\n  mple/p?a=1\"", ContinuedLine, ""},
		{"folded header", "stream clean", "Link: a\r\n " + tracked + "\r\n 2", ContinuedLine, ""},
		{"after a fold", "stream n=2", "Link: a.exa\r\n mple/p?a=1", ContinuedLine, ""},
		{"command in an element", "stream n=2", "<pre>\ncurl '" + tracked + "'\n</pre>", Syntax, ""},
		{"Markdown code in an element", "stream n=2", "<details>\n```\n" + tracked + "\n```\n</details>", Syntax, ""},
		{"command in single quotes", "stream n=2", "run: 'curl " + tracked + " -v'", Syntax, ""},
		{"quoted link with URLPerLine", "stream lines clean", "\"" + baseURL + "?gclid=1&\"", AmbiguousEnd, "&"},
		{"unclosed Markdown target", "n=2", "[a](" + baseURL + "?a", AmbiguousEnd, "?"},
		{"assignment outside markup", "n=2", "x=\"" + baseURL + "?a\" y", AmbiguousEnd, "?"},
		{"raw space in prose with ToLineEnd", "stream whole clean", "see " + baseURL + "?q=a b&gclid=1", RawSpace, " "},
		{"comma in an unclosed parenthesis", "n=2", "see " + baseURL + "?a=1(a,b", AmbiguousEnd, ","},
		{"unmatched closing parenthesis", "n=2", "see " + baseURL + "?a=1)a", AmbiguousEnd, ")"},
		{"apostrophe before a digit", "n=2", "see " + baseURL + "?a=b'2", AmbiguousEnd, "'"},
		{"pair after a comma in a path", "n=2", "see " + baseURL + "a,b=1", AmbiguousEnd, ","},
		{"second question mark", "n=2", "see " + baseURL + "?a=1?b=2", AmbiguousEnd, "?"},
		{"value that starts with a question mark", "stream -a", baseURL + "?a=?b", AmbiguousFieldDelimiter, "?"},
		{"quoted second URL", "n=2", "see " + baseURL + "?a=1,\"" + baseURL + "\"", AmbiguousEnd, ","},
		{"Proofpoint syntax in another URL", "clean", tracked + "__;2", AmbiguousTrackerEnd, ";"},
		{"comma directly before an anchor", "clean", tracked + ",#top", AmbiguousTrackerEnd, ","},
		{"unbalanced quote", "clean", tracked + "\"a", AmbiguousTrackerEnd, `"`},
		{"unmatched parenthesis in a tracker", "clean", tracked + ")a", AmbiguousTrackerEnd, ")"},
		{"comma before parentheses", "clean", tracked + ",b(c)", AmbiguousTrackerEnd, ","},
		{"single-quoted file name", "n=2", "'" + baseURL + " b.pdf'", RawSpace, ""},
		{"ampersand in a split element", "stream element n=2", tracked, Syntax, ""},
		{"URL in a connection string", "n=2", "Server=a;Url=" + baseURL + ";Database=b", AmbiguousEnd, ";"},
		{"quotes inside an attribute value", "n=2", "<a b=\"x='" + baseURL + "?a' &amp; y\"/>", AmbiguousEnd, "?"},
		{"unquoted assignment in an element", "n=2", "<a>x= " + baseURL + "?a y</a>", AmbiguousEnd, "?"},
		{"fragment pair does not confirm a value", "stream -a", baseURL + "?a=1,2#b=3", AmbiguousFieldDelimiter, ","},
		{"brackets in the first name of a form", "stream n=2", "a[]=1/p?gclid=1(", AmbiguousFieldDelimiter, "?"},
		{"pair after a semicolon", "stream -a", "&b=1" + baseURL + "?a=1/p?c=1;a=1&#038;", AmbiguousFieldDelimiter, ";"},
		{"cmd continuation", "stream n=2", "curl ^\n " + tracked, Syntax, ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			result := editText(tc.text, parseJob(tc.job))
			rejections := getRejections(result)
			hasExpectedError := len(rejections) == 1 && rejections[0].Kind == tc.kind && rejections[0].Name == tc.char
			if result.Text != tc.text || !hasExpectedError {
				t.Errorf("result is %q with %v, expected %q for %q", result.Text, rejections, tc.kind, tc.char)
			}
		})
	}
}

// The message for AmbiguousFieldDelimiter suggests --whole.
func TestMayBeRowIsResolvedByURLPerLine(t *testing.T) {
	rejectionCount := 0
	for _, spec := range []string{"stream clean", "stream n=2", "stream -gclid"} {
		for _, suffix := range fragments {
			text, job := baseURL+"?gclid=1"+suffix+"x", parseJob(spec)
			rejections := getRejections(editText(text, job))
			if rejections == nil || rejections[0].Kind != AmbiguousFieldDelimiter {
				continue
			}
			rejectionCount++
			job.URLPerLine = true
			if rejections := getRejections(editText(text, job)); rejections != nil {
				t.Errorf("%s of %q is still rejected: %v", spec, text, rejections)
			}
		}
	}
	if rejectionCount < 20 {
		t.Errorf("only %d inputs were rejected with MayBeRow", rejectionCount)
	}
}
