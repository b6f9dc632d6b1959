package edit

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"urlbot/codec"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/tracker"
)

// parseJob converts a specification such as "stream clean -name name=value" to a Job.
func parseJob(spec string) (job Job) {
	job.Options.ScaleLimits = true
	for token := range strings.FieldsSeq(spec) {
		name, value, isPair := strings.Cut(token, "=")
		switch {
		case isPair:
			job.Set = append(job.Set, Pair{name, value})
		case token[0] == '-':
			job.Remove = append(job.Remove, token[1:])
		case token == "url":
			job.Mode = codec.FullURL
		}
		job.Stream = job.Stream || token == "stream"
		job.URLPerLine = job.URLPerLine || token == "lines"
		job.InElement = job.InElement || token == "element"
		job.Fix = job.Fix || token == "fix"
		job.Clean = job.Clean || token == "clean"
		job.Defang = job.Defang || token == "defang"
		job.Options.ToLineEnd = job.Options.ToLineEnd || token == "whole"
	}
	return job
}

func editText(text string, job Job) Result {
	return NewEditor(job).Edit(lint.Analyze(text, job.Options, nil))
}

func getRejections(result Result) (rejections []Error) {
	for _, change := range result.Changes {
		if change.Kind == Rejected {
			rejections = append(rejections, *change.Err)
		}
	}
	return rejections
}

// parseMarkedText returns the input and the expected output in marked, where «…» is deleted text
// and ‹…› is inserted text.
func parseMarkedText(marked string) (before, after string) {
	deleteSpans := func(text, opening, closing string) (kept string) {
		for fragment := range strings.SplitSeq(text, closing) {
			fragment, _, _ = strings.Cut(fragment, opening)
			kept += fragment
		}
		return strings.NewReplacer("«", "", "»", "", "‹", "", "›", "").Replace(kept)
	}
	return deleteSpans(marked, "‹", "›"), deleteSpans(marked, "«", "»")
}

func wrapInRedirect(link string) string {
	return "https://www.google.com/url?q=" + url.QueryEscape(link) + "&sa=D"
}

// markUnwrapped returns marked text in which a redirect URL for link is replaced with text.
func markUnwrapped(link, text string) string {
	return "«" + wrapInRedirect(link) + "»‹" + text + "›"
}

const baseURL = "https://a.example/"

func TestAppliedEdits(t *testing.T) {
	for _, tc := range []struct{ job, marked string }{
		// Link boundaries.
		{"stream clean", "7;" + baseURL + "«?fbclid=1»;x,y;" + baseURL + "b«?gclid=2»"},
		{"stream n=2", "a," + baseURL + "‹?n=2›,b"},
		{
			"stream clean",
			"<" + baseURL + "«?utm_term=a,b»> <td>" + baseURL + "«?utm_term=春»</td> [a](" +
				baseURL + "«?utm_term=a|b»)",
		},
		{"stream clean", `{"u":"` + baseURL + `«?utm_term=a,b\\c»"}`},
		{"stream n=2", `a ""see ` + baseURL + `‹?n=2›"" b`},

		// Edits that do not overlap an ambiguous suffix.
		{"clean", "_a_\nsee a_b " + baseURL + "«?gclid=1_» now"},
		{"stream clean", baseURL + "?«utm_id=1&»ids=1,2"},
		{"stream clean", baseURL + "?ids=1,2«&utm_id=1»"},
		{"stream a=2", "see " + baseURL + "?a=«1»‹2›&b=東京 now"},
		{"stream -a", baseURL + "«?a=1»#,12"},
		{"stream to=b", baseURL + "#/?_g=(from:a,to:«now»‹b›)"},
		{"stream clean", "«https://urldefense.com/v3/__»" + baseURL + "«__;!!a$»"},
		{"stream clean", "see «https://www.google.com/url?q=»" + baseURL + "«?gclid%3D1» now"},
		{"ids=9", baseURL + "?ids=«1,2»‹9›"},
		{"n=2", baseURL + "?q=red shoes&n=«1»‹2›"},
		{"whole clean", baseURL + "?q=red shoes«&gclid=1»"},
		{"stream b=2", "use jdbc:sqlserver://db;a=x y;b=«1»‹2›; now"},
		{"stream clean", "see " + baseURL + "?«gclid=1&»q=red shoes&n=1 now"},
		{"stream clean", baseURL + "«?utm_source=x%3Fid%3D5»"},

		// Whitespace after the link.
		{"stream n=2", baseURL + "‹?n=2› is down"},
		{"stream n=2", baseURL + "‹?n=2›\tmy file.pdf"},
		{"stream n=2", baseURL + "‹?n=2› " + baseURL + "‹?n=2› file.pdf"},
		{"stream n=2", baseURL + "?a=1‹&n=2› file.pdf"},
		{"stream n=2", "see " + baseURL + "‹?n=2› in file.pdf"},
		{"n=2", baseURL + "‹?n=2› and\nfile.pdf"},

		// XML and HTML.
		{"n=2", `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><loc>` + baseURL + `‹?n=2›</loc>`},
		{"n=2", `<link xmlns="http://www.w3.org/2005/Atom" href="` + baseURL + `‹?n=2›"/>`},
		{
			"n=2",
			`<img srcset="` + baseURL + `?w=1‹&amp;n=2› 1x, ` +
				baseURL + `‹?n=2› 2x" data-src="` + baseURL + `‹?n=2›">`,
		},
		{"n=2", `<enclosure url="` + baseURL + `?a=1‹&amp;n=2›"/>`},
		{"n=2", "<p>see " + baseURL + "?a=1‹&amp;n=2›&nbsp;now</p>"},
		{"n=2", "<d><![CDATA[" + baseURL + "?a=1‹&n=2›]]></d>"},
		{"stream n=2", baseURL + "?a=1&#038;b=1‹&#038;n=2›"},
		{"stream -b", baseURL + "?a=1«&#38;b=1»"},
		{"clean", "<loc>" + markUnwrapped(baseURL+"?a=1&b=2", baseURL+"?a=1&amp;b=2") + "</loc>"},
		{"clean", "&lt;a href=&quot;" + baseURL + "«?gclid=1»&quot;&gt;"},

		// Escaping of inserted characters that would terminate the link.
		{"q=hi!", "see " + baseURL + "‹?q=hi%21› now"},
		{"q=hi!", "see " + baseURL + "?q=«a»‹hi!›&n=1 now"},
		{"q=hi!", "<" + baseURL + "‹?q=hi!›>"},
		{"q=hi!", "a\n" + baseURL + "‹?q=hi!›\nb"},
		{"q=a'b", "x = '" + baseURL + "‹?q=a%27b›'"},
		{"q=a'b", "x = 'see " + baseURL + "‹?q=a%27b›'"},
		{"q=a'b", "see " + baseURL + "‹?q=a'b› now"},
		{"q=(a)", "[a](" + baseURL + "‹?q=(a)›)"},
		{"q=)a(", "[a](" + baseURL + "‹?q=%29a%28›)"},
		{"q=(a", "[a](" + baseURL + "‹?q=%28a›)"},
		{"clean", "a," + markUnwrapped(baseURL+"1,2", baseURL+"1%2C2")},
		{"clean", "| " + markUnwrapped(baseURL+`a|"b`, baseURL+"a%7C%22b") + " |"},
		{"clean", markUnwrapped(baseURL+`a|"b,c`, baseURL+`a|"b,c`)},
		{"password=a|b", `"jdbc:sqlserver://db;password=«x»‹a|b›"`},
		{"password=a|b", `"app:«x»‹a|b›@tcp(db:1)/x"`},

		// Shell commands.
		{"n=2", "curl -s ‹'›" + baseURL + "?a=1‹&n=2'› -v"},
		{"n=2", "curl " + baseURL + "‹?n=2› -v"},
		{"n=2", "sudo wget -O a ‹'›" + baseURL + "?a=1‹&n=2'›; ls"},
		{"n=2", "$ open ‹'›" + baseURL + "?a=1‹&n=2'›"},
		{"n=2", "wget fails on " + baseURL + "?a=1‹&n=2› today"},
		{"n=2", `$ echo "see ` + baseURL + `?a=1‹&n=2› now"`},
		{"n=2", "curl " + baseURL + `\?a\=1‹\&n=2›`},
		{"n=2", `curl "` + baseURL + `?a=\$1&b=$B&c=1‹&n=2›"`},
		{"n=2", `curl ^"` + baseURL + `?a=^%^20‹^&n=2›^"`},
		{"n=2", "curl ‘" + baseURL + "?a=1‹&n=2›’"},
		{"clean", `wget "` + markUnwrapped(baseURL+"$(a)", baseURL+"%24(a)") + `"`},
		{"clean", "curl " + markUnwrapped(baseURL+"?a=1&b=2", "'"+baseURL+"?a=1&b=2'") + " " + baseURL + "«?gclid=1»"},
		{"stream clean", baseURL + `\?«gclid\=1\&»a\=1`},
		{"n=2", `{"run":"curl ‹'›` + baseURL + `?a=1‹&n=2'›"}`},

		// Quoted-printable.
		{"clean", `<a href=3D"«https://www.google.com/url?q=3D»` + baseURL + `«%C3%A9%3Fa%3D1»‹=C3=A9?a=3D1›">`},
		{"clean", `<a href=3D"` + baseURL + "?id=3D1«&utm_source=3Dnews=\nletter»&page=3D2\">"},
		{"stream clean", "see " + baseURL + "?id=3D1«&gclid=3Dx» now"},
		{"stream clean", `<a href=3D"` + baseURL + `«?gclid=3Dx»">wor=`},
		{"stream n=2", baseURL + "?a=QUJD=‹&n=2›"},
		{"stream clean", baseURL + strings.Repeat("a", 54) + "?q="},

		// Link text.
		{"n=2", `<a href="` + baseURL + `?a=1‹&amp;n=2›">` + baseURL + `?a=1‹&amp;n=2›</a>`},
		{"clean", `<a href="/"><img src="` + baseURL + `«?gclid=1»"></a>`},
		{"clean", "<" + baseURL + "«?gclid=1»|" + baseURL + "«?gclid=1»>"},

		// Text that is no longer detected as a link after the edit.
		{"clean", "see /p«?gclid=1» and " + baseURL + "«?gclid=1»"},
		{"clean", "«gclid=1&»a=1"},

		// Separators of added and removed members.
		{"-utm_*", baseURL + "?«utm_a=1&»x=1«&utm_b=2»#«utm_c=3&»y=1"},
		{"-/a*", baseURL + "?«a=1&ab=2&»next=%2F%3Fa%3D1"},
		{"-*", "postgres://u:p@db/x«?a=1»"},
		{"-utm_* -utm_a", baseURL + "«?utm_a=1»"},
		{"-utm_* utm_b=3", baseURL + "?«utm_a=1&»utm_b=«2»‹3›"},
		{"-a -b c=3 d=4", baseURL + "?«a=1&b=2»‹c=3&d=4›"},
		{"-a c=3", baseURL + "?«a=1&»b=2‹&c=3›"},
		{"-f -a c=3", baseURL + "?«a=1»‹c=3›#«f=1&»g=2"},
		{"-password", "postgres://u«:p»@db/x"},
		{"-a", baseURL + "?«a=1&»&b=2"},
		{"-b", baseURL + "?a=1&«&b=2»"},
		{"-a", baseURL + "p;«a=1;»flag;b=2"},
		{"-b", baseURL + "p;a=1;flag«;b=2»"},
		{"-a", baseURL + "p«;a=1»"},
		{"-a", baseURL + `?v={«"a":1,+»"b":2}`},
		{"-b", baseURL + `?v={"a":1«,+"b":2»}`},
		{"-a", baseURL + `?v={«"a":1»}`},
		{"-a", baseURL + "«#a=1»"},
		{"-a", baseURL + "#top«?a=1»"},
		{"-a", "«a=1»"},
		{"a=1 a=2", baseURL + "?‹a=2›"},
		{"a=1 b=2", baseURL + "‹?a=1&b=2›"},
		{"a=2", baseURL + "?b=1&‹a=2›"},
		{"a=2", baseURL + "?a=«1»‹2›«&a=3»#a=4"},
		{"utm_id=2", baseURL + "‹?utm_id=2›#utm_id=1"},
		{"v/a=2 w/b=3", baseURL + "?v=%2Fv‹%3Fa%3D2›&w=%2Fw‹%3Fb%3D3›"},
		{"id=2", baseURL + "r/https%3A%2F%2Fb.example%2F%3Fid%3D«1»‹2›"},
		{"a=é", baseURL + "?ie=latin1‹&a=%E9›"},

		{"v/b=2", baseURL + "?v=%7B%22a%22%3A1‹%2C%22b%22%3A2›%7D%20"},
		{"v/a/b=2", baseURL + "?v=%7B%22a%22%3A%7B‹%22b%22%3A2›%7D%7D"},
		{"clean", "https://www.amazon.com/dp/1«/ref=a»?th=1"},
		{"clean", baseURL + "unsubscribe?mkt_tok=1&gclid=2"},
		{"clean", baseURL + "unsubscribe«?gclid=2»"},
		{"clean", `<a href="/"><img data-src="` + baseURL + `«?gclid=1»"></a>`},

		// Defanging.
		{"defang", `{"u":"«http»‹hxxp›s:\/\/a«.»‹[.]›example\/?a=1\u0026u=«http»‹hxxp›:\/\/b.example"}`},
		{"defang", `<a href="«HTTP»‹hxxp›S://a«.»‹[.]›example/?a=1&b=2">«http»‹hxxp›://b«.»‹[.]›example</a>`},
		{"defang", "«http»‹hxxp›://a«.»‹[.]›example/a.b,«http»‹hxxp›s://b«.»‹[.]›example/b.c"},
		{"defang", "Cookie: a=«http»‹hxxp›s://a.example; b=see «http»‹hxxp›://b«.»‹[.]›example."},
		{"defang", "«http»‹hxxp›s://a«.»‹[.]›example\t1«.»‹[.]›5 «http»‹hxxp›:// ftp://b«.»‹[.]›example"},
	} {
		t.Run(tc.job+" "+tc.marked, func(t *testing.T) {
			text, expected := parseMarkedText(tc.marked)
			result := editText(text, parseJob(tc.job))
			if result.Text != expected || getRejections(result) != nil {
				t.Errorf("%s:\n  in %s\n got %s %v\nexpected %s",
					tc.job, text, result.Text, getRejections(result), expected)
			}
		})
	}
}

func TestRejectedEdits(t *testing.T) {
	tooDeep := baseURL + "?gclid=1"
	for range syntax.MaxDepth + 1 {
		tooDeep = wrapInRedirect(tooDeep)
	}
	nestInJSON := func(value string) string { return strings.Repeat(`{"a":`, 20) + value + strings.Repeat("}", 20) }
	for _, tc := range []struct {
		job, text string
		kind      ErrorKind
		name      string
	}{
		{"clean", "see " + baseURL + "?gclid=1,then go", AmbiguousEnd, ","},
		{"a=2", "see " + baseURL + "?a=1[2] now", AmbiguousEnd, "["},
		{"n=2", "見て" + baseURL + "pです", AmbiguousEnd, "で"},
		{"-a", "curl " + baseURL + "?a=1&&ls", AmbiguousEnd, "&"},
		{"clean", "_see " + baseURL + "?gclid=1_ now", AmbiguousEnd, "_"},
		{"n=2", "a ~~" + baseURL + "p~~ b", AmbiguousEnd, "~"},
		{"n=2", "wget " + baseURL + "?a=1&", AmbiguousEnd, "&"},
		{"clean", "see " + wrapInRedirect(baseURL) + "?x now", AmbiguousEnd, "?"},
		{"clean", "see https://www.google.com/url?q=" + baseURL + "?a|b now", AmbiguousEnd, "|"},
		{"stream clean", `"t": "` + baseURL + `?gclid=1\nThanks",`, AmbiguousEnd, `\`},
		{"stream clean", `"t": "https:\/\/a.example\/?gclid=1\nThanks",`, AmbiguousEnd, `\`},
		{"stream n=2", `"` + baseURL + `?q=a""b""",1`, AmbiguousEnd, `"`},
		{"clean", "see https%3A%2F%2Fa.example%2F%3Fgclid%3D1. Thanks", AmbiguousEnd, "."},

		{"stream clean", `"` + baseURL + `?utm_term=a,b",12`, AmbiguousEnd, ","},
		{"n=2", "curl " + baseURL + "?a=$A", AmbiguousEnd, "$"},

		{"stream n=2", baseURL + "?a=1#top,12", AmbiguousFieldDelimiter, ","},
		{"stream -a", baseURL + "?a=1;12", AmbiguousFieldDelimiter, ";"},
		{"stream n=2", baseURL + "p,12", AmbiguousFieldDelimiter, ","},
		{"stream clean", baseURL + "?gclid=1,R&D,12", AmbiguousTrackerEnd, ","},
		{"stream clean", wrapInRedirect(baseURL) + ",12", AmbiguousTrackerEnd, ","},
		{"stream id=2", baseURL + "?id=1&a=1," + baseURL + "?b=1&id=1", AmbiguousFieldDelimiter, ","},
		{"stream clean", baseURL + "?gclid=1<br>", AmbiguousTrackerEnd, "<"},
		{"clean", baseURL + "?utm_term=a,b", AmbiguousTrackerEnd, ","},

		{"clean", baseURL + "?utm_source=x?id=5", NestedParameter, "utm_source"},
		{"clean", wrapInRedirect(baseURL + "?utm_source=x?id=5"), NestedParameter, "utm_source"},
		{"clean", "https://www.google.com/url?q=https://a.example/&url=https://b.example/", ConflictingDestinations, "Google"},
		{
			"clean", wrapInRedirect("https://www.google.com/url?q=https://a.example/&url=https://b.example/"),
			ConflictingDestinations, "Google",
		},

		{"clean", "see " + baseURL + "?gclid=1 about R&D=5", RawSpace, " "},
		{"stream n=2", baseURL + "?q=a b&c=1", RawSpace, " "},
		{"n=2", "https://a.example\t12.50", RawSpace, ""},
		{"n=2", baseURL + "annual report (2).pdf", RawSpace, ""},

		{"stream clean", `<a href=3D"` + baseURL + "?id=3D1&utm_sou=", SoftBreak, ""},
		{"stream n=2", baseURL + strings.Repeat("a", 57) + "=", SoftBreak, ""},
		{"stream clean", baseURL + "?id=3D1&a=3Db.=", SoftBreak, ""},

		{"clean", "see " + baseURL + "Inc.?gclid=1 now", Syntax, ""},
		{"clean", "a;" + wrapInRedirect(baseURL+"a;b") + ";c", Syntax, ""},
		{"clean", "see " + wrapInRedirect(baseURL+"a。b") + " now", Syntax, ""},
		{"n=2", "curl " + baseURL + "?a=$A&b=1", Syntax, ""},
		{"n=2", "wget --header Referer:" + baseURL + "?a=1 -q", Syntax, ""},
		{"n=2", `curl "` + baseURL + `"$P"?a=1"`, Syntax, ""},

		{"clean", tooDeep, LimitExceeded, ""},
		{"clean", nestInJSON(`"` + baseURL + `?gclid=1"`), LimitExceeded, ""},
		{"-b", baseURL + "?v=" + nestInJSON(`{"b":1}`), LimitExceeded, ""},

		{"k=2", baseURL + "?a=%2F%3Fk%3D1&b=%2F%3Fk%3D1", Ambiguous, "k"},
		{"sub=b", baseURL + "?t=eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIn0.c2ln", ReadOnly, "t/sub"},
		{"t/n=b", baseURL + "?t=eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIn0.c2ln", ReadOnly, "t/n"},
		{"v/n=b", baseURL + "?v=words", NotWritable, "n"},
		{"-v v/a=2", baseURL + "?v=%2F%3Fa%3D1", Overlap, ""},

		// A rejection in any pass leaves the link unchanged by all passes.
		{"stream clean n=2", baseURL + "?gclid=1&ids=1,2", AmbiguousFieldDelimiter, ","},
		{"stream clean a=2", baseURL + "?a=1&gclid=1,2", AmbiguousTrackerEnd, ","},
	} {
		t.Run(fmt.Sprintf("%s %.80s", tc.job, tc.text), func(t *testing.T) {
			result := editText(tc.text, parseJob(tc.job))
			rejections := getRejections(result)
			hasExpectedError := len(rejections) == 1 && rejections[0].Kind == tc.kind && rejections[0].Name == tc.name
			if result.Text != tc.text || len(result.Changes) != 1 || !hasExpectedError {
				t.Errorf("%s:\n in %s\ngot %s %v", tc.job, tc.text, result.Text, rejections)
			}
		})
	}
}

func TestRejectionsArePerLinkWithLineNumbers(t *testing.T) {
	text, expected := parseMarkedText(strings.Join([]string{
		"see " + baseURL + "?«gclid=123456789»‹n=2› and " + baseURL + "?gclid=1&a=1|2",
		"",
		"see " + baseURL + "Inc.?gclid=1 and " + markUnwrapped(baseURL, baseURL+"?n=2"),
		"see " + baseURL + "?gclid=1|2 and " + baseURL + "‹?n=2›",
	}, "\n"))
	result := editText(text, parseJob("clean n=2"))
	var lines []int
	for _, rejection := range getRejections(result) {
		lines = append(lines, rejection.Line)
	}
	if result.Text != expected || !slices.Equal(lines, []int{1, 3, 4}) {
		t.Errorf("got lines %v of:\n%s", lines, result.Text)
	}
}

// No current operation plans edits that overlap another link, so this test uses its own planFunc.
func TestOverlappingPlansAreRejected(t *testing.T) {
	const text = baseURL + " and " + baseURL + " and " + baseURL
	editor := NewEditor(Job{})
	editor.Edit(lint.Analyze(text, parser.Options{}, nil))
	editor.editLinks(func(p *plan, link *syntax.Node) {
		if link.End() < len(text) {
			p.edits = append(p.edits, syntax.Edit{Node: link.Parent, Start: link.End() - 1, End: len(text)})
		}
	})
	if editor.text != text || len(editor.rejections) != 2 {
		t.Errorf("got %s, and %d rejections", editor.text, len(editor.rejections))
	}
}

func TestFindErrors(t *testing.T) {
	findParam := func(link, name string) ([]*syntax.Node, *Error) {
		return Find(lint.Analyze(link, parser.Options{}, nil).Links()[0], nil, name)
	}
	link := baseURL + "?"
	for i := range 2 * maxPaths {
		link += fmt.Sprintf("v%d=%%2F%%3Fk%%3D1&", i)
	}
	if _, err := findParam(link, "k"); err == nil || len(err.Paths) != maxPaths {
		t.Errorf("error for %d matches is %v", 2*maxPaths, err)
	}
	tooDeep := baseURL + "?v=" + strings.Repeat(`{"a":`, 20) + `{"k":1}` + strings.Repeat("}", 20)
	if _, err := findParam(tooDeep, "k"); err == nil || err.Kind != LimitExceeded {
		t.Errorf("error beyond the depth limit is %v", err)
	}
}

func TestDefangAppliesToRejectedLink(t *testing.T) {
	result := editText("see "+baseURL+"?gclid=1|2", parseJob("clean defang"))
	if result.Text != "see hxxps://a[.]example/?gclid=1|2" || len(getRejections(result)) != 1 {
		t.Errorf("got %v", result)
	}
}

func TestReportedChanges(t *testing.T) {
	for _, tc := range []struct {
		job, text string
		expected  []Change
	}{
		{"clean", wrapInRedirect("https://www.amazon.com/dp/1/ref=a?gclid=1"), []Change{
			{Kind: Unwrapped, Name: "Google"}, {Kind: Removed, Name: "gclid", Old: "1"},
		}},
		{"a=1 -b -c* d/e=1", baseURL + "?a=1", []Change{
			{Kind: NotFound, Name: "b"}, {Kind: NotFound, Name: "c*"}, {Kind: NotFound, Name: "d"},
		}},
		{"a=2 v/b=1", wrapInRedirect(baseURL + "?a=1&v=/&sig=x"), []Change{
			{Kind: Set, Name: "a", Old: "1", New: "2"}, {Kind: Added, Name: "v/b", New: "1"},
			{Kind: SignatureInvalidated}, {Kind: Unwrapped, Name: "Google"},
		}},
		{"a=2", baseURL + "?sig=x#a=1", []Change{{Kind: Set, Name: "a", Old: "1", New: "2"}}},
	} {
		t.Run(tc.job, func(t *testing.T) {
			actual := editText(tc.text, parseJob(tc.job)).Changes
			isReported := func(change Change) bool { return slices.Contains(actual, change) }
			if len(actual) != len(tc.expected) || len(slices.DeleteFunc(slices.Clone(tc.expected), isReported)) > 0 {
				t.Errorf("%s of %s: got %v", tc.job, tc.text, actual)
			}
		})
	}
}

func TestCleanLinkBoundaryChecks(t *testing.T) {
	for text, expected := range map[string]string{
		baseURL + "?gclid=1,2":                 "",
		baseURL + "?gclid=1?id=2":              "",
		baseURL + "?gclid=1&ids=1,2":           baseURL + "?ids=1,2",
		baseURL + "?gclid=1#a,2":               baseURL + "#a,2",
		baseURL + "?gclid=1#,2":                baseURL + "#,2",
		"<" + baseURL + "?gclid=1,2>":          baseURL,
		wrapInRedirect(baseURL + "?gclid=1,2"): baseURL,
	} {
		t.Run(text, func(t *testing.T) {
			link := lint.Analyze(text, parser.Options{}, nil).Links()[0]
			if actual := CleanLink(link, tracker.Builtin); actual != expected {
				t.Errorf("%s: got %q", text, actual)
			}
		})
	}
}

func TestLazyReparsing(t *testing.T) {
	for _, tc := range []struct {
		job, text                   string
		reusesOriginal, hasAnalysis bool
	}{
		{"clean -a defang", "see /p?b=1", true, true},
		{"clean", baseURL + "?gclid=1", false, false},
		{"clean", "see " + baseURL + "?gclid=1", false, true},
	} {
		t.Run(tc.job+" "+tc.text, func(t *testing.T) {
			editor, original := NewEditor(parseJob(tc.job)), lint.Analyze(tc.text, parser.Options{}, nil)
			editor.Edit(original)
			if (editor.analysis == original) != tc.reusesOriginal || (editor.analysis != nil) != tc.hasAnalysis {
				t.Errorf("%s of %s: analysis is %p, original is %p", tc.job, tc.text, editor.analysis, original)
			}
		})
	}
}

func TestLargeInputs(t *testing.T) {
	if testing.Short() {
		t.Skip("slow test")
	}
	for _, tc := range []struct {
		job, opening, fragment, closing string
		count                           int
	}{
		{"stream -token", "", baseURL + "?a=1«&token=x» ", "", 100_000},
		{"stream clean", "a", "," + baseURL + "«?gclid=x»", "", 20_000},
		{"stream defang", "", "«http»‹hxxp›s://a«.»‹[.]›example,", "a", 20_000},
		{"stream -token", "[", `{"id":1,"u":"` + baseURL + `?a=1«\u0026token=x»"},`, "{}]", 4_000},
		{"stream clean", `["`, baseURL + `«?gclid=x» \n`, `"]`, 20_000},
		{"stream clean", "", `<a href="/a">b</a><a href="` + baseURL + `«?gclid=x»">b</a>`, "", 10_000},
		{"clean", "", "see " + baseURL + "«?gclid=x» now\r", "", 100_000},
		{"stream -a", baseURL + "?sig=1", "«&a=1»", "", 50_000},
	} {
		t.Run(tc.job+" "+tc.fragment, func(t *testing.T) {
			before, after := parseMarkedText(tc.fragment)
			start := time.Now()
			result := editText(tc.opening+strings.Repeat(before, tc.count)+tc.closing, parseJob(tc.job))
			if result.Text != tc.opening+strings.Repeat(after, tc.count)+tc.closing || getRejections(result) != nil {
				t.Errorf("%s of %s is incomplete; rejections: %.100s",
					tc.job, tc.fragment, fmt.Sprint(getRejections(result)))
			}
			if elapsed := time.Since(start); elapsed > 15*time.Second {
				t.Errorf("%s of %s took %v", tc.job, tc.fragment, elapsed)
			}
		})
	}
}

func TestUnparsedInputIsRejected(t *testing.T) {
	const fragment = baseURL + "?gclid=1&a=1 "
	exceedsParseBudget := baseURL + "?gclid=1\n" + strings.Repeat(`["a" `, 2_000)
	for name, text := range map[string]string{
		"parse budget":    exceedsParseBudget,
		"parameter count": baseURL + "?" + strings.Repeat("gclid=1&", syntax.MaxParams+1),
		"link count":      strings.Repeat(fragment, syntax.MaxParams+1),
	} {
		t.Run(name, func(t *testing.T) {
			result := editText(text, Job{Clean: true})
			rejections := getRejections(result)
			if result.Text != text || len(rejections) == 0 || rejections[len(rejections)-1].Kind != LimitExceeded {
				t.Errorf("%.40s: got %.40s, and %d rejections", text, result.Text, len(rejections))
			}
		})
	}
}
