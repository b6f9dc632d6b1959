package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
)

// A syntaxCase is a test case for [CheckSyntax] and [FindRepairs].
type syntaxCase struct {
	input    string // "‸" marks the expected offset of each finding, and "~/" expands to testOrigin + "/"
	findings string // the expected findings, in the format of formatFindings
	repaired string // the expected text after one round of repairs, or "" if there is no repair
	isStream bool
}

const testOrigin = "https://a.example"

func analyze(text string) *Analysis { return Analyze(text, parser.Options{}, nil) }

// formatFindings formats each finding as "code name detail", separated by "; ".
func formatFindings(findings []Finding) string {
	var formatted []string
	for _, f := range findings {
		formatted = append(formatted, strings.Join(strings.Fields(fmt.Sprint(f.Code, " ", f.Name, " ", f.Detail)), " "))
	}
	return strings.Join(formatted, "; ")
}

func runSyntaxCases(t *testing.T, tests []syntaxCase) {
	t.Helper()
	for _, tc := range tests {
		t.Run(tc.input, func(t *testing.T) {
			expectedOffsets := strings.ReplaceAll(tc.input, "~/", testOrigin+"/")
			text := strings.ReplaceAll(expectedOffsets, "‸", "")
			a := analyze(text)
			a.Stream = tc.isStream

			findings := a.RunChecks(CheckSyntax)
			if actual := formatFindings(findings); actual != tc.findings {
				t.Errorf("findings = %q, expected %q", actual, tc.findings)
			}
			var markers []syntax.Edit
			for _, f := range findings {
				markers = append(markers, syntax.Edit{Start: f.Offset, End: f.Offset, Text: "‸"})
			}
			if actual := syntax.Splice(text, markers); actual != expectedOffsets {
				t.Errorf("offsets = %q, expected %q", actual, expectedOffsets)
			}
			hasRepair := slices.ContainsFunc(findings, func(f Finding) bool { return f.Repair != nil })
			if expected := tc.repaired != ""; hasRepair != expected {
				t.Errorf("has a repair = %t, expected %t", hasRepair, expected)
			}

			var edits []syntax.Edit
			for _, link := range a.Links() {
				for _, f := range FindRepairs(a, link) {
					edits = append(edits, f.Repair()...)
				}
			}
			expected := cmp.Or(strings.ReplaceAll(tc.repaired, "~/", testOrigin+"/"), text)
			if actual, err := syntax.ApplyEdits(a.Root, edits); err != nil || actual != expected {
				t.Errorf("repaired text = %q, %v; expected %q", actual, err, expected)
			}
		})
	}
}

func TestDoubleEncoding(t *testing.T) {
	runSyntaxCases(t, []syntaxCase{
		{
			input:    "~/?q=‸caf%25C3%25A9%2520x&r=‸a%2526b",
			findings: "still_encoded q; still_encoded r",
			repaired: "~/?q=caf%C3%A9%20x&r=a%26b",
		},
		{input: "~/?next=‸%25252fa%25253Fb", findings: "still_encoded next", repaired: "~/?next=%2fa%3Fb"},
		{input: "~/my‸%2520file+1", findings: "still_encoded", repaired: "~/my%20file+1"},
		{input: "~/‸%2520a", findings: "still_encoded", repaired: "~/%20a"},
		{input: "~/job/a‸%25252Fb", findings: "still_encoded", repaired: "~/job/a%252Fb"},
		{input: "~/job/a‸%252Fb", findings: "still_encoded"},
		{input: "~/?q=‸a%2520b%20c", findings: "still_encoded q"},
		{input: "~/?q=‸a%2520b+c", findings: "still_encoded q"},
		{input: "~/?q=‸a%2520b%25", findings: "still_encoded q"},
		{input: "~/?q=‸a%2520b%25zz", findings: "still_encoded q"},
		{input: "~/?q=‸a%2520b%252", findings: "still_encoded q"},
		{input: "~/?q=‸a%2520b%25E9", findings: "still_encoded q"},
		{input: "~/?q=‸a%2520%2541", findings: "still_encoded q"},
		{input: "~/?fmt=‸%2502d", findings: "still_encoded fmt"},
		{input: "~/?password=‸abc%2520x", findings: "still_encoded password"},
		{
			input:    "~/?n=‸a%2520b&Signature=x ~/?n=‸a%2520b",
			findings: "still_encoded n; still_encoded n",
			repaired: "~/?n=a%2520b&Signature=x ~/?n=a%20b",
		},
		{input: "~/?a‸%2520b=1", findings: "still_encoded"},
		{input: "~/?u=%2Fb%3Fq%3D‸a%252520b", findings: "still_encoded q"},
		{input: "~/?q=50%25de"},
		{input: "~/x=a‸%2520b", findings: "still_encoded", repaired: "~/x=a%20b"},
		{input: "say x%3Da‸%2520b", findings: "still_encoded"},
		{input: "~/?q=x%3Da%2520b"},
		{input: "~/https%3A%2F%2Fb.example%2Fa%2520b"},
		{
			input:    "~/?q=‸a%" + strings.Repeat("25", syntax.MaxDepth+1) + "20",
			findings: "still_encoded q",
			repaired: "~/?q=a%2520",
		},
	})
}

func TestCheckDoubleEncodingMatchesCheckSyntax(t *testing.T) {
	tests := []struct{ name, input string }{
		{"path, query and nested URL", testOrigin + "/a%2520b?q=%%32%3541&u=%2Fb%3Fq%3Da%252520b"},
		{"prose", "say a%2520b"},
		{"encoded percent sign", testOrigin + "/?q=50%25"},
	}
	isOtherCode := func(f Finding) bool { return f.Code != StillEncoded }
	isEqualWithoutRepair := func(actual, expected Finding) bool {
		return actual.Offset == expected.Offset && actual.Name == expected.Name && actual.Repair == nil
	}
	for _, tc := range tests {
		t.Run(tc.name, func(t *testing.T) {
			expected := slices.DeleteFunc(analyze(tc.input).RunChecks(CheckSyntax), isOtherCode)
			a := analyze(tc.input)
			if actual := a.RunChecks(CheckDoubleEncoding); !slices.EqualFunc(actual, expected, isEqualWithoutRepair) {
				t.Errorf("findings = %v, expected %v without repairs", actual, expected)
			}
			if a.secrets != nil {
				t.Error("CheckDoubleEncoding ran secret detection")
			}
		})
	}
}

func TestRawPlus(t *testing.T) {
	runSyntaxCases(t, []syntaxCase{
		{
			input:    "~/?user_email=a‸+b+c@d.example",
			findings: "plus_as_space user_email",
			repaired: "~/?user_email=a%2Bb%2Bc@d.example",
		},
		{input: "~/?CC=a‸+b@d.example", findings: "plus_as_space CC", repaired: "~/?CC=a%2Bb@d.example"},
		{input: "~/?q=contact‸+ana@d.example", findings: "plus_as_space q"},
		{input: "~/?email=a‸+b%40d.example", findings: "plus_as_space email"},
		{input: "~/?phone=‸+55+11+5555-0100", findings: "plus_as_space phone", repaired: "~/?phone=%2B55+11+5555-0100"},
		{input: "~/?tel=‸+1555", findings: "plus_as_space tel", repaired: "~/?tel=%2B1555"},
		{input: "~/?q=‸+15550100", findings: "plus_as_space q"},
		{input: "~/?hotel=‸+15550100", findings: "plus_as_space hotel"},
		{
			input:    "~/?t=2026-01-01T10:00:00.5‸+02:00",
			findings: "plus_as_space t",
			repaired: "~/?t=2026-01-01T10:00:00.5%2B02:00",
		},
		{
			input:    "~/?t=2026-01-01T10:00:00‸+0200",
			findings: "plus_as_space t",
			repaired: "~/?t=2026-01-01T10:00:00%2B0200",
		},
		{
			input:    "~/?t=10:00:00‸+02:00&z=GMT‸+2&y=UTC‸+3",
			findings: "plus_as_space t; plus_as_space z; plus_as_space y",
		},
		{
			input:    "~/?d=q83v‸+Q==&e=aB‸+cd+E=",
			findings: "plus_as_space d; plus_as_space e",
			repaired: "~/?d=q83v%2BQ==&e=aB%2Bcd%2BE=",
		},
		{input: "~/?d=aBcdE‸+1=", findings: "plus_as_space d", repaired: "~/?d=aBcdE%2B1="},
		{input: "~/?q=One‸+two=&r=a‸+B=", findings: "plus_as_space q; plus_as_space r"},
		{input: "~/?d=Zk3lQm9xT7‸+pW2vRb8Yc", findings: "plus_as_space d"},
		{
			input: "~/?hours=09:00+17:00&c=a+b&d=x:y+b@c.example&e=a+b@c&f=aB+cdE=&g=aB+cd===&h=a,b+cdE=",
		},
		{input: "~/?a=‸+155&b=‸+(1)5555", findings: "surrounding_whitespace a; surrounding_whitespace b"},
		{
			input: "~/?a=internationalization+words&b=Zk3l+Qm9x+T7pW+2vRb&c=chapter:1+20&d=a+b:c@d.example&e=é!+b@c.example",
		},
		{input: "mailto:?to=a+b@c.example"},
		{input: "~/?u=%2Fb%3Femail%3Da‸%2Bb@c.example", findings: "plus_as_space email"},
		{input: "~/?d=Zk3lQm9x‸+pW2vRb8", findings: "plus_as_space d"},
		{input: "~/?d=Zk3lQm9xT7‸+pW2vRb8+YcHg5J", findings: "plus_as_space d"},
		{input: "~/?d=aB+cdEFG"},
	})
}

func TestSecondQuestionMark(t *testing.T) {
	runSyntaxCases(t, []syntaxCase{
		{
			input:    "~/?x=0&page=1‸?lang=en?b=?c=3",
			findings: "second_question_mark lang",
			repaired: "~/?x=0&page=1&lang=en&b=&c=3",
		},
		{input: "~/?a=1‸?next=b?c=3", findings: "second_question_mark next", repaired: "~/?a=1&next=b?c=3"},
		{input: "~/?debug‸?a=1", findings: "second_question_mark a", repaired: "~/?debug&a=1"},
		{input: "~/?next=a/b‸?gclid=1", findings: "second_question_mark gclid", repaired: "~/?next=a/b&gclid=1"},
		{input: "~/?utm_source=a/b‸?id=1", findings: "second_question_mark id", repaired: "~/?utm_source=a/b&id=1"},
		{
			input:    "~/?next=home?‸utm_source=x",
			findings: "campaign_lost utm_source ?",
			repaired: "~/?next=home&utm_source=x",
		},
		{input: "~/?go=https://b.example/?utm_source=x"},
		{input: "~/?returnUrl=home?tab=1"},
		{input: "~/?to=home?tab=1"},
		{input: "list;v=1?a=2"},
		{input: "a=1&b=2‸?c=3", findings: "second_question_mark c", repaired: "a=1&b=2&c=3"},
		{input: "~/?x=a%2Fb?tab=1"},
		{input: "~/?x=index.php?tab=1"},
		{input: "~/?q=why?&r=a?b"},
		{input: "~/?q=(a?b=1:2)"},
		{input: "~/?u=%2Fb%3Fa%3D1%3Fb%3D2"},
		{input: "~/#/r?a=1‸?b=2", findings: "second_question_mark b", repaired: "~/#/r?a=1&b=2"},
	})
}

func TestEscapedSeparators(t *testing.T) {
	runSyntaxCases(t, []syntaxCase{
		{input: "~/?a=1&b=2‸&amp;c=3", findings: "html_escaped &amp;", repaired: "~/?a=1&b=2&c=3"},
		{
			input:    "~/?a=1‸&#038;b=2&#38;c=3&amp;amp;d=4",
			findings: "html_escaped &#038;",
			repaired: "~/?a=1&b=2&c=3&d=4",
		},
		{input: "~/?q=a‸&amp;b", findings: "html_escaped &amp;", repaired: "~/?q=a&b"},
		{input: "~/?u=%2Fb%3Fa%3D1‸%26amp%3Bb%3D2", findings: "html_escaped &amp;"},
		{
			input:    "https://www.google.com/url?sa=t‸&amp;q=https%3A%2F%2Fb.example",
			findings: "html_escaped &amp;",
			repaired: "https://www.google.com/url?sa=t&q=https%3A%2F%2Fb.example",
		},
	})
}

func TestShellEscapes(t *testing.T) {
	runSyntaxCases(t, []syntaxCase{
		{input: `~/s‸\?q\=a%20b\&n\=2`, findings: "shell_escaped", repaired: "~/s?q=a%20b&n=2"},
		{input: `~/s?re=a\?b\=c`},
	})
}

func TestDecodedEntityInName(t *testing.T) {
	runSyntaxCases(t, []syntaxCase{
		{
			input:    "~/?x=0&u=42‸×tamp=9®ion=eu",
			findings: "eaten_name timestamp ×",
			repaired: "~/?x=0&u=42&timestamp=9&region=eu",
		},
		{input: "~/?u=42‸%C2%A7ion=b", findings: "eaten_name section §", repaired: "~/?u=42&section=b"},
		{input: "~/?u=‸©=1", findings: "eaten_name copy ©", repaired: "~/?u=&copy=1"},
		{input: "~/?u=1‸¶m=2", findings: "eaten_name param ¶", repaired: "~/?u=1&param=2"},
		{input: "~/?q=2×3=6&r=a×b=c&s=5°C=41&t=Acme®&u=é=1&v=x=©"},
		{input: "~/?q=1%C3%97tamp%3D2"},
		{input: "~/?u=%2Fb%3Fa%3D1%C3%97tamp%3D2"},
	})
}

func TestSplitValues(t *testing.T) {
	runSyntaxCases(t, []syntaxCase{
		{input: "~/?t=a%20‸&%20b%20&%20c&n=2", findings: "cut_value t &", repaired: "~/?t=a%20%26%20b%20%26%20c&n=2"},
		{input: "~/?t=a+‸&+b", findings: "cut_value t &", repaired: "~/?t=a+%26+b"},
		{input: "~/?t=a%20‸&flag", findings: "cut_value t &"},
		{input: "~/?t=a‸&%20b", findings: "cut_value t &"},
		{input: "~/?t=R‸&D", findings: "cut_value t &"},
		{input: "~/?t=order%20‸#12", findings: "cut_value t #"},
		{input: "~/?c=‸#fff ~/?c=‸#00ff00", findings: "cut_value c #; cut_value c #"},
		{input: "~/?next=/b?x=1‸&y=2", findings: "cut_value next &"},
		{input: "~/?next=https://b.example/‸#top", findings: "cut_value next #"},
		{input: "https://www.google.com/url?q=https://b.example/?a=1‸&b=2", findings: "cut_value q &"},
		{input: "~/?u=R&Dx&v=r&D&w=&x+y&&z=a ~/?c=#ffff ~/?c=#top ~/?c=1#fff ~/?next=/b?x=1&"},
		{
			input:    "~/?t=a‸+&+b=2&z=a‸+&#top ~/?t=a‸+",
			findings: "surrounding_whitespace t; surrounding_whitespace z; surrounding_whitespace t",
		},
		{
			input:    "mailto:a@b.example?cc=x&subject=No‸#1&body=#2",
			findings: "cut_value subject #",
			repaired: "mailto:a@b.example?cc=x&subject=No%231&body=%232",
		},
		{
			input:    "mailto:a@b.example?subject=No%20‸#1",
			findings: "cut_value subject #",
			repaired: "mailto:a@b.example?subject=No%20%231",
		},
		{input: "mailto:a@b.example#x"},
		{input: "~/get/invoice‸#12.PDF", findings: "cut_value #"},
		{
			input: "~/pkg#Client.Do ~/a.html#b.pdf ~/dir/#a.pdf ~/a#/b.pdf ~/a#f=b.pdf ~/a?x=1#b.pdf https://a.example#a.pdf",
		},
		{input: "~/?=R&D"},
		{input: "~/?next=/b?x=1‸&y", findings: "cut_value next &"},
		{input: "~/?next=/b&y=2#top"},
	})
}

func TestMisplacedUTMParams(t *testing.T) {
	runSyntaxCases(t, []syntaxCase{
		{
			input:    "~/s&‸utm_source=x&utm_id=1",
			findings: "campaign_lost utm_source &",
			repaired: "~/s?utm_source=x&utm_id=1",
		},
		{input: "~/s&amp;‸utm_source=x", findings: "campaign_lost utm_source &", repaired: "~/s?utm_source=x"},
		{input: "~/R&D&‸utm_source=x", findings: "campaign_lost utm_source &"},
		{
			input:    "~/s#‸utm_source=x&utm_id=1",
			findings: "campaign_lost utm_source #",
			repaired: "~/s?utm_source=x&utm_id=1",
		},
		{
			input:    "~/s?a=1#top?‸utm_source=x",
			findings: "campaign_lost utm_source #",
			repaired: "~/s?a=1&utm_source=x#top",
		},
		{input: "~/s?#?‸utm_source=x", findings: "campaign_lost utm_source #", repaired: "~/s?utm_source=x"},
		{
			input:    "~/s?a=1&#/r?b=1&‸utm_source=x&c=2",
			findings: "campaign_lost utm_source #",
			repaired: "~/s?a=1&utm_source=x#/r?b=1&c=2",
		},
		{
			input:    "~/s#‸utm_source=x:~:text=a",
			findings: "campaign_lost utm_source #",
			repaired: "~/s?utm_source=x#:~:text=a",
		},
		{input: "~/s?utm_source=y#‸utm_source=x", findings: "campaign_lost utm_source #"},
		{input: "#‸utm_source=x", findings: "campaign_lost utm_source #"},
		{input: "~/s?Signature=y#‸utm_source=x", findings: "campaign_lost utm_source #"},
		{
			input: "~/s#utm_zone=33 ~/s#utm_source ~/s#about_utm_source=1 ~/s;utm_source=x ~/w/https://b.example/&utm_source=x",
		},
		{input: "/s#‸utm_source=x", findings: "campaign_lost utm_source #", repaired: "/s?utm_source=x"},
	})
}

func TestPercentSigns(t *testing.T) {
	runSyntaxCases(t, []syntaxCase{
		{input: "~/50‸%off/%41%x-%y?q=5%", findings: "stray_percent", repaired: "~/50%25off/%41%25x-%25y?q=5%25"},
		{input: "~/‸‸%%30%30", findings: "still_encoded; stray_percent", repaired: "~/%25%30%30"},
		{input: "~/?q=a%20‸%", findings: "stray_percent", repaired: "~/?q=a%20%25"},
		{input: "~/?q=5‸%z", findings: "stray_percent", repaired: "~/?q=5%25z"},
		{input: "~/?q=‸%u00e&r=%u00eg", findings: "stray_percent", repaired: "~/?q=%25u00e&r=%25u00eg"},
		{input: "~/?q=‸%2&r=1", findings: "stray_percent", repaired: "~/?q=%252&r=1"},
		{input: "~/?q=%2Fa‸%2", findings: "cut_short"},
		{input: "~/?q=%2Fa‸%2…", findings: "cut_short"},
		{input: "~/?q=%C3‸%", findings: "cut_short"},
		{input: "~/5‸%x?q=‸%C", findings: "stray_percent; cut_short", repaired: "~/5%25x?q=%C"},
		{input: "~/?q=%u00e9"},
		{input: "~/?u=%2Fb%3Fq%3D5%25x"},
		{input: "jdbc:sqlserver://db.example;password=5%x y"},
		{input: "a=5‸%z&b=1", findings: "stray_percent", repaired: "a=5%25z&b=1"},
		{input: "mailto:‸%2", findings: "cut_short"},
		{
			input:    `{"u":"https:\/\/a.example\/5‸%\/6%a%z"}`,
			findings: "stray_percent",
			repaired: `{"u":"https:\/\/a.example\/5%25\/6%25a%25z"}`,
		},
		{
			input:    `https:\/\/a.example\/5‸%\/6%z`,
			findings: "stray_percent",
			repaired: `https:\/\/a.example\/5%25\/6%25z`,
		},
	})
}

func TestRepairsPreservePlaceholders(t *testing.T) {
	runSyntaxCases(t, []syntaxCase{
		{input: "~/?a={{ u.id }}&b={% if x %}&c=${ a }&d=%{a}&f=*|A B|*&g=%%=v(@a)=%%&h=%%x.y%%"},
		{input: "~/?e=<%= a %>&n=1"},
		{input: "~/?i=%EMAIL%&j=%s&k=%v&l=%d"},
		{input: "~/?a={{ u.id }}"},
		{input: "~/?a={{ b }}‸ c&d=1", findings: "raw_space", repaired: "~/?a={{ b }}%20c&d=1"},
		{input: "~/?a={% if x %}", isStream: true},
		{input: "~/?a=%%X%%‸%z", findings: "stray_percent", repaired: "~/?a=%%X%%%25z"},
		{input: "~/?a=%XYZ%‸%z", findings: "stray_percent", repaired: "~/?a=%XYZ%%25z"},
		{input: "~/?a=‸%XY%&b=%XYZ", findings: "stray_percent", repaired: "~/?a=%25XY%25&b=%25XYZ"},
		{
			input:    "~/?a=‸%%%%&b=%%5x%%&c=%%z",
			findings: "stray_percent",
			repaired: "~/?a=%25%25%25%25&b=%25%255x%25%25&c=%25%25z",
		},
		{input: "~/?a=5‸%s&b=%sale", findings: "stray_percent", repaired: "~/?a=5%25s&b=%25sale"},
	})
}

func TestSpaces(t *testing.T) {
	runSyntaxCases(t, []syntaxCase{
		{input: " ~/my‸ old file.pdf ", isStream: true, findings: "raw_space", repaired: " ~/my%20old%20file.pdf "},
		{input: "~/?q=red‸ shoes&n=2", isStream: true, findings: "raw_space", repaired: "~/?q=red%20shoes&n=2"},
		{input: "~/?q=a‸ b=c&n=2", isStream: true, findings: "raw_space", repaired: "~/?q=a%20b=c&n=2"},
		{input: "~/?q=Hi!‸ You", findings: "raw_space", repaired: "~/?q=Hi!%20You"},
		{input: "~/?q=red shoes", isStream: true},
		{input: "~/a status=502", isStream: true},
		{input: "~/a is down"},
		{input: "https://a.example see a.pdf"},
		{input: "see ~/?q=a b.pdf"},
		{input: "~/?q=a b\tc"},
		{input: "~/?q=a\tb c"},
		{input: "~/?q=a or ~/b"},
		{input: "/a?q=1 /a?q=2"},
		{input: "a=1&b=2 a=1&b=3"},
		{input: "https%3A%2F%2Fa.example%2F5%25x%20y"},
		{input: "~/?q=a or b.example/c"},
		{input: "~/?q=a or x=1&u=~/c"},
		{input: "~/?q=a\nb c"},
		{input: `{"u":"~/a b.pdf"}`},
		{input: `see "~/?q=a‸ b&n=2" now`, findings: "raw_space", repaired: `see "~/?q=a%20b&n=2" now`},
		{input: "see ~/?q=a‸ b&n=2 now", findings: "raw_space"},
		{
			input:    "~/?t=a‸ ‸&b c& d #1 e# f &n=2& m=3#g & h #i",
			findings: "raw_space; cut_value t &",
			repaired: "~/?t=a%20%26b%20c%26%20d%20%231%20e%23%20f%20&n=2&%20m=3#g%20&%20h%20#i",
		},
		{input: "~/R‸ & D #1.pdf", findings: "raw_space", repaired: "~/R%20&%20D%20#1.pdf"},
		{input: "a=1&t=x‸ & y", findings: "raw_space", repaired: "a=1&t=x%20%26%20y"},
	})
}

func TestRawPasswords(t *testing.T) {
	runSyntaxCases(t, []syntaxCase{
		{
			input:    "postgres://u:‸p@ss/w#1@db.example/x",
			findings: "raw_password",
			repaired: "postgres://u:p%40ss%2Fw%231@db.example/x",
		},
		{
			input:    "postgres://u:‸p@ss%21@db.example/x",
			findings: "raw_password",
			repaired: "postgres://u:p%40ss%21@db.example/x",
		},
		{input: "postgres://u:‸5%x@db/x", findings: "raw_password", repaired: "postgres://u:5%25x@db/x"},
		{input: "postgres://u:‸p#s@db/x", findings: "raw_password", repaired: "postgres://u:p%23s@db/x"},
		{input: "postgres://u:‸/p@db/x", findings: "raw_password", repaired: "postgres://u:%2Fp@db/x"},
		{
			input:    "postgres://u:‸p@s/s@localhost/x",
			findings: "raw_password",
			repaired: "postgres://u:p%40s%2Fs@localhost/x",
		},
		{
			input:    "postgres://u:‸p@s/s@db:5432/x",
			findings: "raw_password",
			repaired: "postgres://u:p%40s%2Fs@db:5432/x",
		},
		{input: "postgres://u:‸p@s/s@[::1]/x", findings: "raw_password", repaired: "postgres://u:p%40s%2Fs@[::1]/x"},
		{input: "postgres://u:‸p@s!.x/s@db/x", findings: "raw_password", repaired: "postgres://u:p%40s!.x%2Fs@db/x"},
		{input: "postgres://u:‸p@db.example/app@prod", findings: "raw_password"},
		{input: "postgres://u:‸p@db.example/app@prod.eu", findings: "raw_password"},
		{input: "postgres://u:‸p@db/app@prod", findings: "raw_password"},
		{input: "postgres://u:‸p@db:5432/app@prod.eu", findings: "raw_password"},
		{input: "postgres://u:‸${PASS}@x@db.example/x", findings: "raw_password"},
		{input: "postgres://u:p%40s@db.example/x postgres://u:%%PASS%%@db.example/x"},
		{input: "u:p/w@tcp(db:3306)/x"},
		{input: "postgres://u:‸p@:80/s@db/x", findings: "raw_password", repaired: "postgres://u:p%40%3A80%2Fs@db/x"},
		{input: "postgres://u:‸/p@d!b/x", findings: "raw_password"},
		{input: "postgres://u:‸p@:a.b/s@db/x", findings: "raw_password", repaired: "postgres://u:p%40%3Aa.b%2Fs@db/x"},
	})
}

func TestFindRepairsReturnsOneCodePerRound(t *testing.T) {
	runSyntaxCases(t, []syntaxCase{
		{
			input:    "~/?a=‸b%2520c&to=d‸+e@f.example",
			findings: "still_encoded a; plus_as_space to",
			repaired: "~/?a=b%20c&to=d+e@f.example",
		},
		{
			input:    "~/s&‸utm_id=1#‸utm_term=2",
			findings: "campaign_lost utm_id &; campaign_lost utm_term #",
			repaired: "~/s?utm_id=1#utm_term=2",
		},
	})
}

func TestUTMCoordinatesAreNotCampaignParams(t *testing.T) {
	a := analyze(testOrigin + "/?utm_zone=33&utm_easting=&utm_northing=4&utm_zone=34")
	if findings := a.RunChecks(AllChecks...); findings != nil {
		t.Errorf("findings = %q, expected none", formatFindings(findings))
	}
}

func TestRepairMergesAdjacentEdits(t *testing.T) {
	tests := []struct {
		name, input   string
		expectedCount int
	}{
		{"URL is the entire line", testOrigin + "/5%%z%/6%z", 1},
		{"URL in prose", "see " + testOrigin + "/5%%z%/6%z now", 2},
	}
	for _, tc := range tests {
		t.Run(tc.name, func(t *testing.T) {
			a := analyze(tc.input)
			if edits := FindRepairs(a, a.Links()[0])[0].Repair(); len(edits) != tc.expectedCount {
				t.Errorf("edit count = %d, expected %d", len(edits), tc.expectedCount)
			}
		})
	}
}
