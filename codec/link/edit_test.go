package link

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"urlbot/internal/link/record"
)

// A container is a document format with a link between two other values. Its parse function is independent
// of urlbot, and returns the three values, or whatever it finds instead.
type container struct {
	name string
	// format returns "" if the format cannot represent the link. Its result may contain the keys of lineBreaks.
	format func(before, link, after string) string
	parse  func(text string) []string
	// maxRejectedPercent is the percentage of edits that may be rejected.
	maxRejectedPercent int
}

var containers = []container{
	newCSVContainer("CSV", ','),
	newCSVContainer("CSV with semicolons", ';'),
	newCSVContainer("TSV", '\t'),
	{
		"quoted CSV", func(a, link, b string) string { return `"` + a + `","` + link + `","` + b + `"` },
		newCSVParser(','), 5,
	},
	newJSONContainer("compact JSON", "[%s,%s,%s]"),
	newJSONContainer("multi-line JSON", "[¶%s¶,¶%s¶,¶%s¶]"),
	{"XML element", newXMLFormatter("<r>¶<a>%s</a>¶<loc¶>¶%s¶</loc¶>¶<b>%s</b>¶</r>"), parseXML, 0},
	{"XML attribute", newXMLFormatter(`<item ¶a="%s" ¶url="%s" ¶b="%s"¶/>`), parseXML, 0},
	{"HTML attribute", newXMLFormatter(`<p>¶%s¶<a ¶href='%s'¶>¶%s¶</a>`), parseHTML, 0},
	{"HTML text", newXMLFormatter("<p>%s</p>¶<p>¶see ¶%s ¶now¶</p>¶<p>%s</p>"), parseHTMLProse, 5},
	newRegexpContainer("Markdown", "%s [label](%s) %s", `^(.*) \[label\]\(((?:[^\s()]|\([^\s()]*\))*)\) (.*)$`, 0),
	newRegexpContainer("Markdown table", "|%s|%s|%s|", `^\|([^|]*)\|([^|]*)\|([^|]*)\|$`, 5),
	// With a "|", this would be Slack's syntax for a link and its text.
	newRegexpContainer("Markdown autolink", "%s <%s> %s", `^(.*) <([^\s<>|]*)> (.*)$`, 0),
	newRegexpContainer("prose", "%s see %s, now %s", `^(.*) see (\S*[^\s.,!*]), now (.*)$`, 5),
	newShellContainer("shell, single quotes", "curl", quoteSingle, 5),
	newShellContainer("shell, double quotes", "wget", quoteDouble, 5),
	newShellContainer("shell, backslashes", "curl", escapeWithBackslashes, 5),
	newShellContainer("shell, bare", "curl", leaveUnquoted, 5),
	newShellContainer("shell, bare after wget", "wget", leaveUnquoted, 5),
	newYAMLContainer("YAML mapping", "a: ¶%q\nurl: ¶%s\nb: %q\n"),
	newYAMLContainer("YAML quoted scalar", "a: %q\nurl: ¶%q # note\nb: ¶%q\n"),
	newYAMLContainer("YAML block scalar", "a: %q\nurl: >-\n  %s\nb: %q\n"),
	newRegexpContainer("environment file", "A=%s\nAPI_URL=%s\nB=%s", `^A=(.*)\nAPI_URL=(\S*)\nB=(.*)$`, 5),
	newRegexpContainer("environment file, quoted", "A=%s\nexport API_URL=\"%s\"\nB=%s",
		`^A=(.*)\nexport API_URL="([^"$]*)"\nB=(.*)$`, 5),
	newGoContainer("Go string", "package p\n\nimport \"a.example/m\"\n\nvar v = []string{¶%q,¶%q,¶%q}\n"),
	newGoContainer("Go raw string", "package p\n\nvar v = f(¶%q,¶`%s`,¶%q)\n"),
	{"quoted-printable", formatQuotedPrintable, parseQuotedPrintable, 5},
	{"iCalendar", formatCalendar, parseCalendar, 5},
}

func newCSVContainer(name string, separator rune) container {
	format := func(a, link, b string) string {
		var out strings.Builder
		writer := csv.NewWriter(&out)
		writer.Comma = separator
		_ = writer.WriteAll([][]string{{a, link, b}})
		return strings.TrimSuffix(out.String(), "\n")
	}
	return container{name, format, newCSVParser(separator), 5}
}

func newCSVParser(separator rune) func(string) []string {
	return func(text string) []string {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma = separator
		record, _ := reader.Read()
		return record
	}
}

func newJSONContainer(name, template string) container {
	format := func(a, link, b string) string {
		var values []any
		for _, value := range []string{a, link, b} {
			data, _ := json.Marshal(value)
			values = append(values, data)
		}
		return fmt.Sprintf(template, values...)
	}
	parse := func(text string) (list []string) {
		_ = json.Unmarshal([]byte(text), &list)
		return list
	}
	return container{name, format, parse, 0}
}

func newXMLFormatter(template string) func(a, link, b string) string {
	return func(a, link, b string) string {
		return fmt.Sprintf(template, html.EscapeString(a), html.EscapeString(link), html.EscapeString(b))
	}
}

func parseXML(text string) (texts []string) {
	for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts
		}
		switch token := token.(type) {
		case nil:
			return nil
		case xml.CharData:
			texts = appendWords(texts, string(token))
		case xml.StartElement:
			for _, attribute := range token.Attr {
				texts = append(texts, attribute.Value)
			}
		}
	}
}

func parseHTML(text string) (texts []string) {
	for tokenizer := html.NewTokenizer(strings.NewReader(text)); tokenizer.Next() != html.ErrorToken; {
		token := tokenizer.Token()
		if token.Type == html.TextToken {
			texts = appendWords(texts, token.Data)
		}
		for _, attribute := range token.Attr {
			texts = append(texts, attribute.Val)
		}
	}
	return texts
}

// parseHTMLProse is parseHTML without the words "see" and "now" around the link.
func parseHTMLProse(document string) []string {
	texts := parseHTML(document)
	for i, text := range texts {
		texts[i] = strings.TrimSuffix(strings.TrimPrefix(text, "see "), " now")
	}
	return texts
}

func newRegexpContainer(name, template, expression string, maxRejectedPercent int) container {
	compiled := regexp.MustCompile(expression)
	parse := func(text string) []string {
		match := compiled.FindStringSubmatch(text)
		return match[min(1, len(match)):]
	}
	format := func(a, link, b string) string { return fmt.Sprintf(template, a, link, b) }
	return container{name, format, parse, maxRejectedPercent}
}

var shellMetacharacters = regexp.MustCompile(`[?&;|()'*!$#]`)

func quoteSingle(link string) string { return "'" + strings.ReplaceAll(link, "'", `'\''`) + "'" }
func quoteDouble(link string) string { return `"` + link + `"` }
func escapeWithBackslashes(link string) string {
	return shellMetacharacters.ReplaceAllString(link, `\$0`)
}

// leaveUnquoted returns link, or "" if a shell would require quoting.
func leaveUnquoted(link string) string {
	if strings.ContainsAny(link, "&;|()'*$") {
		return ""
	}
	return link
}

func newShellContainer(name, program string, quote func(string) string, maxRejectedPercent int) container {
	format := func(a, link, b string) string {
		if quote(link) == "" {
			return ""
		}
		return fmt.Sprintf("%s ␣-A ␣'%s' ␣%s ␣-o ␣'%s'", program, a, quote(link), b)
	}
	parse := func(text string) []string {
		words := splitShellWords(shellContinuation.ReplaceAllString(text, ""))
		if len(words) != 6 {
			return words
		}
		return []string{words[2], words[3], words[5]}
	}
	return container{name, format, parse, maxRejectedPercent}
}

// splitShellWords splits one simple command according to POSIX §2.2. It returns nil if text has other
// syntax, such as an operator or an expansion.
func splitShellWords(text string) []string {
	words, quote := []string{""}, byte(0)
	for i := 0; i < len(text); i++ {
		b := text[i]
		switch {
		case quote != 0 && b == quote:
			quote = 0
		case quote != '\'' && b == '\\':
			i++
			words[len(words)-1] += text[i : i+1]
		case quote != '\'' && (b == '$' || b == '`'), quote == 0 && strings.IndexByte("&;|<>()", b) >= 0:
			return nil
		case quote == 0 && (b == '\'' || b == '"'):
			quote = b
		case quote == 0 && b == ' ':
			words = append(words, "")
		default:
			words[len(words)-1] += text[i : i+1]
		}
	}
	return words
}

func pickRandom[T any](random *rand.Rand, list ...T) T { return list[random.IntN(len(list))] }

// generateLink returns a realistic link: mostly encoded, but occasionally with raw punctuation.
func generateLink(random *rand.Rand) string {
	var pairs []string
	names := []string{"id", "q", "page", "token", "utm_source", "utm_medium", "gclid"}
	for _, i := range random.Perm(len(names))[:random.IntN(5)] {
		value := url.QueryEscape(generateValue(random))
		if random.IntN(6) == 0 {
			value = pickRandom(random, "1,2,3", "a|b", "(x)", "it's", "promoção", "東京", "a.b", "x!y", "/a/b")
		}
		pairs = append(pairs, names[i]+"="+value)
	}
	link := "https://" + pickRandom(random, "a.example", "www.b.example:8443")
	link += pickRandom(random, "", "/", "/p", "/a/b.html", "/wiki/Go_(game)", "/caf%C3%A9")
	if pairs != nil {
		link += "?" + strings.Join(pairs, "&")
	}
	return link + pickRandom(random, "", "", "", "#top")
}

func generateValue(random *rand.Rand) string {
	return pickRandom(random, "1", "42", "news", "red shoes", "R&D", "a,b", "it's", "café", "50%", `"x"`, "<b>", "a)b",
		"hi!", "Inc.x", "$5", `a\b`, "a|b")
}

// An editCase is an API call, and its expected effect on the parameters of a link.
type editCase struct {
	name  string
	run   func(text string) (string, error)
	apply func(url.Values)
}

func generateEdit(random *rand.Rand) editCase {
	name, value := pickRandom(random, "id", "token", "lang"), generateValue(random)
	removeUTMParams := func(v url.Values) {
		v.Del("utm_source")
		v.Del("utm_medium")
	}
	return pickRandom(random,
		editCase{
			"set " + name + "=" + value,
			func(s string) (string, error) { return Set(s, name, value, Options{}) },
			func(v url.Values) { v.Set(name, value) },
		},
		editCase{
			"remove " + name,
			func(s string) (string, error) { return Remove(s, name, Options{}) },
			func(v url.Values) { v.Del(name) },
		},
		editCase{
			"remove utm_*",
			func(s string) (string, error) { return Remove(s, "utm_*", Options{}) },
			removeUTMParams,
		},
		editCase{
			"clean",
			func(s string) (string, error) { return Clean(s, Options{}) },
			func(v url.Values) { removeUTMParams(v); v.Del("gclid") },
		},
	)
}

// canonicalizeLink returns the components of link in a canonical encoding, after calling apply on its query.
func canonicalizeLink(link string, apply func(url.Values)) string {
	u, err := url.Parse(link)
	if err != nil {
		return err.Error()
	}
	query := u.Query()
	apply(query)
	return strings.Join([]string{u.Scheme, u.Host, u.Path, query.Encode(), u.Fragment}, " ")
}

func generateCell(random *rand.Rand) string {
	return pickRandom(random, "Home", "12", "2024-01-01", "Big sale", "12.50", "R&D", "50% off", "ana@b.example", "日本")
}

// editRecords edits each record of text separately, as a pipe does.
func editRecords(run func(string) (string, error), text string) (edited string, rejections error) {
	for r := range record.Split(text, 1, record.Options{Lookahead: true}) {
		const otherLine = "\n." // A string that is one link would be a single URL, which a record never is.
		result, err := run(r.Text + otherLine)
		edited += strings.TrimSuffix(result, otherLine) + r.Ending
		rejections = errors.Join(rejections, err)
	}
	return edited, rejections
}

func TestEditChangesOnlyRequestedParamsOrIsRejected(t *testing.T) {
	const sampleCount = 1_500
	totalEdits, totalRejections := 0, 0
	for _, c := range containers {
		t.Run(c.name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			editCount, rejectionCount := 0, 0
			for range sampleCount {
				link, edit := generateLink(random), generateEdit(random)
				before, after := generateCell(random), generateCell(random)
				inputLink := link
				if edit.name == "clean" && random.IntN(3) == 0 {
					inputLink = "https://www.google.com/url?q=" + url.QueryEscape(link) + "&sa=D"
				}
				text := generateLineBreaks(random, c.format(before, inputLink, after))
				if !slices.Equal(c.parse(text), []string{before, inputLink, after}) {
					continue
				}
				editCount++
				actual, err := edit.run(text)
				piped, pipedErr := editRecords(edit.run, text)
				if piped != actual || (pipedErr == nil) != (err == nil) {
					t.Errorf("%s: %q became %q as one text, and %q as records", edit.name, text, actual, piped)
				}
				if err != nil {
					rejectionCount++
					if actual != text {
						t.Errorf("%s, %s: %s was rejected, but became %s", c.name, edit.name, text, actual)
					}
					continue
				}
				parts := c.parse(actual)
				keepsContext := len(parts) == 3 && parts[0] == before && parts[2] == after
				expected := canonicalizeLink(link, edit.apply)
				if !keepsContext || canonicalizeLink(parts[1], func(url.Values) {}) != expected {
					t.Errorf("%s, %s: %s became %s", c.name, edit.name, text, actual)
				}
				if again, _ := edit.run(actual); again != actual && edit.name == "clean" {
					t.Errorf("%s: cleaning %s again gives %s", c.name, actual, again)
				}
			}
			t.Logf("%s: %d of %d rejected", c.name, rejectionCount, editCount)
			if editCount < sampleCount/5 || 100*rejectionCount > c.maxRejectedPercent*editCount {
				t.Errorf("%s: %d of %d edits were rejected", c.name, rejectionCount, editCount)
			}
			totalEdits, totalRejections = totalEdits+editCount, totalRejections+rejectionCount
		})
	}
	t.Logf("total: %d of %d rejected", totalRejections, totalEdits)
}

var webSchemePattern = regexp.MustCompile(`(?i)https?://`)

func TestDefangIsReversible(t *testing.T) {
	refanger := strings.NewReplacer("hxxp", "http", "[.]", ".")
	random := rand.New(rand.NewPCG(3, 4))
	for _, c := range containers {
		t.Run(c.name, func(t *testing.T) {
			for range 200 {
				text := c.format(pickRandom(random, "Home", "https://c.example/a", "a=http://c.example"),
					generateLink(random), generateCell(random))
				text = generateLineBreaks(random, text)
				actual, err := Defang(text, Options{})
				// A line break can split "hxxp" or "[.]".
				if strings.HasPrefix(c.name, "quoted-printable") || c.name == "iCalendar" {
					text, actual = strings.Join(c.parse(text), " "), strings.Join(c.parse(actual), " ")
				}
				if err != nil || refanger.Replace(actual) != text || webSchemePattern.MatchString(actual) ||
					strings.Contains(actual, "//a.example") {
					t.Errorf("%s: %s became %s: %v", c.name, text, actual, err)
				}
			}
		})
	}
}

func TestRejectionStillEditsOtherLinks(t *testing.T) {
	const input = "https://a.example/?gclid=1\nsee https://a.example/?gclid=1|jq now\nhttps://a.example/?gclid=1,2"
	actual, err := Clean(input, Options{})
	const expected = "https://a.example/\nsee https://a.example/?gclid=1|jq now\nhttps://a.example/?gclid=1,2"
	first, isEditError := errors.AsType[*EditError](err)
	if actual != expected || !isEditError || first.Line != 2 || strings.Count(err.Error(), "\n") != 1 {
		t.Errorf("got %q, %v", actual, err)
	}
}
