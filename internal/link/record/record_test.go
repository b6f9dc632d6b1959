package record

import (
	"strings"
	"testing"

	"urlbot/internal/link/urlscan"
)

var (
	editOptions = Options{Lookahead: true}
	maskOptions = Options{Fields: true}
)

func TestSplit(t *testing.T) {
	// Each "‖" is an expected record boundary.
	for _, tc := range []struct {
		name    string
		options Options
		marked  string
	}{
		{"list", editOptions, "https://a.example/?q=\n‖https://b.example/\r\n‖\n‖a\r‖b"},
		{"indented JSON in a log", maskOptions, "[INFO] body: {\n \"a\": [1,\n\n2]\n} done\n‖next"},
		{"JSON with leading commas", editOptions, "{\"a\":\"}\"\n,\"b\":true\n}\n‖{}"},
		{"JSON lines", maskOptions, "{\"a\":1}\n‖{\"a\":2}"},
		{"truncated JSON line", maskOptions, "{\"a\":1\n‖{\"a\":\"x\n‖{\"a\":3}"},
		{"block of source code", editOptions, "func f() {\n‖\treturn\n‖}"},
		{"element", editOptions, "<a><b>\ntext\nmore\n</b>\n</a>\n‖<c/>\n‖x"},
		{"tag", maskOptions, "<a\nb=\"1\"\n/>\n‖x"},
		{"comment", editOptions, "<!-- <a>\n-->\n‖x"},
		{"script", editOptions, "<script>\nif (a<b) {\n</script>\n‖x"},
		{"placeholder in prose", editOptions, "use <name>\n‖x"},
		{"void element", editOptions, "<br>\n‖x"},
		{"chat log", maskOptions, "<alice> hi\n‖<bob> hi"},
		{"truncated HTML in a log", maskOptions, "<html>\n  <p>cut\n‖INFO next"},
		{"XML log", maskOptions, "<log>\n<record>\n  <a>1</a>\n</record>\n‖<record>\n</record>"},
		{"continuations", maskOptions, "a \\\nb ^\nc `\nd\n‖e"},
		{"quoted curl argument", editOptions, "curl -d 'a\nb' \\\n  -H \"c\nd\"\n‖curl isn't\n‖e"},
		{"soft line break", maskOptions, "a=3Db=\nc=\nd\n‖token abc=\n‖e"},
		{"soft line break with lookahead", editOptions, "see a=\nb\n‖c"},
		{"mail part", editOptions, "Content-Transfer-Encoding: quoted-printable\n\na\n--b\n‖c"},
		{"calendar property", maskOptions, "URL:a\r\n b\r\n c\r\n‖INFO:root:a\r\n‖ b"},
		{"folded header", editOptions, "Link: a\r\n b\r\n‖Link: a\n‖ b"},
		{"multipart part", maskOptions, "Content-Disposition: form-data; name=\"a\"\r\n\r\nb\r\n--x\r\n‖c"},
		{"PEM block", maskOptions, "-----BEGIN KEY-----\nabc\n-----END KEY-----\n‖c"},
		{"quoted value", maskOptions, "export A=\"a\nb\"\n‖B=\"c\"\n‖C=it's\n‖d"},
		{"YAML mapping", maskOptions, "env:\n- name: A\n  value: b\n# c\n\n- d\n‖kind: e\n‖f"},
		{"anchor", maskOptions, "a: &b c\nd: e\npassword: *b\n‖---\n‖f: g\n‖h: i"},
		{"block scalar", maskOptions, "a: >- # c\n  b\n‖c: d"},
		{"name and value", maskOptions, "name: a\ntype: b\nvalue: c\n‖text"},
		{"name and value elements", maskOptions, "<key>a</key>\n<string>b</string>\n‖text"},
		{"argument list", maskOptions, "- --password\n- a\n‖b"},
		{"unindented YAML list item", maskOptions, "- a: b\n  c: d\n‖text"},
		{"list item after a nested node", maskOptions, "  a:\n    b: c\n‖- d"},
		{"anchored list item", maskOptions, "- &a b\npassword: *a\n‖text"},
		{"ampersand outside a list item", maskOptions, "&a b\n‖c: d"},
		{"sibling after a name and value", maskOptions, "name: a\nb: 1\nc: 2\nd: 3\n‖e: 4"},
		{"name before plain text", maskOptions, "name: a\n‖text\n‖b: c"},
		{"name in prose", maskOptions, "name is a\n‖b: c"},
		{"option outside a list", maskOptions, "--password\n‖  a"},
		{"plain list items", maskOptions, "- a\n‖- b"},
		{"empty key", maskOptions, ":\n‖  a"},
		{"anchor before a nested node", maskOptions, "a: !t &b\n  c\n‖text"},
		{"literal block scalar", maskOptions, "a: |\n  b\n‖text"},
		{"number is not a block scalar", maskOptions, "a: 1\n  b\n‖c: 1\n‖- d"},
		{"text after a block indicator", maskOptions, "a: >b\n‖- c"},
		{"flow mapping", maskOptions, "a: {\n  b: c }\n‖text"},
		{"flow sequence", maskOptions, "a: [\n  b ]\n‖text"},
		{"JSON literals", editOptions, "[\nnull,\nfalse\n]\n‖a"},
		{"JSON array without a trailing comma", editOptions, "[1\n,2]\n‖a"},
		{"JSON array after a log prefix", editOptions, "body [1,\n2]\n‖a"},
		{"JSON object after a log prefix", editOptions, "body {\"a\":1\n}\n‖a"},
		{"bracket in prose", editOptions, "see [1\n‖]"},
		{"JSON value without a delimiter", editOptions, "[1\n‖2"},
		{"tag inside a log line", editOptions, "use <a>\n‖b\n‖</a>"},
		{"text after a start tag", maskOptions, "<a>\nb\n</a>\n‖c"},
		{"tag after text", maskOptions, "<a>\n b\n</a>\n‖c"},
		{"indented and blank lines in an element", maskOptions, "<a>\n b\n c\n\n</a>\n‖d"},
		{"indented end tag", maskOptions, "<a>\n <b>\n </b>\n <c/>\n</a>\n‖d"},
		{"text after an end tag", maskOptions, "<a>\n<b>\n</b> c\n d\n</a>\n‖e"},
		{"link after a soft line break", editOptions, "see a=\nhttps://a.example/?b=3D1\n‖c"},
		{"indented line after plain text", editOptions, "see a\r\n‖ b"},
		{"PEM block is not grouped for edits", editOptions, "-----BEGIN KEY-----\n‖a"},
		{
			"header inside a PEM block", maskOptions,
			"-----BEGIN KEY-----\nContent-Disposition: form-data\n--a\nb\n-----END KEY-----\n‖c",
		},
		{"quote in a list item", editOptions, "  - \"a\n‖b"},
		{"quote in an unindented option", editOptions, "-d \"a\n‖b"},
		{"quote in indented text", editOptions, "  a \"b\n‖c"},
		{"quoted value after a colon", maskOptions, "a: \"b\nc\"\n‖d"},
		{"other quote after a quoted value", maskOptions, "A='b' \"c\n‖d"},
		{"YAML is not grouped for edits", editOptions, "a:\n‖  b: c"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var records []string
			expectedLine := 7
			for r := range Split(strings.ReplaceAll(tc.marked, "‖", ""), expectedLine, tc.options) {
				if r.Line != expectedLine {
					t.Errorf("record %q has line %d, expected %d", r.Text, r.Line, expectedLine)
				}
				records = append(records, r.Text+r.Ending)
				expectedLine += urlscan.CountLineBreaks(r.Text + r.Ending)
			}
			if actual := strings.Join(records, "‖"); actual != tc.marked {
				t.Errorf("records are %q, expected %q", actual, tc.marked)
			}
		})
	}
}

func TestSingleLineEntriesAreNotDelayed(t *testing.T) {
	for _, line := range []string{
		`10.0.0.7 - - [08/Jan/2027:10:15:02 +0000] "GET /?a= HTTP/1.1" 200`,
		`time="10:15" level=info msg="it's done" token=abc=`,
		`{"level":"info","name":"a"}`,
		"[INFO] request body:",
		"Traceback (most recent call last):",
		"  at f (a.js:1)",
		"<alice> hello",
		"<34>Jan 8 host su: failed",
		"ERROR:root:https://a.example/",
		"INFO: curl failed, it can't connect",
		"password: tulip",
	} {
		t.Run(line, func(t *testing.T) {
			splitter := NewSplitter(maskOptions)
			splitter.Add(line, "\r\n")
			if splitter.IsOpen() {
				t.Error("the record is still open")
			}
		})
	}
}

func TestOversizedRecords(t *testing.T) {
	for _, tc := range []struct {
		name, first, repeated string
		options               Options
		isSplit               bool
	}{
		{"JSON for edits", "[\n", "  \"a\",\n", editOptions, true},
		{"JSON for redaction", "[\n", "  \"a\",\n", maskOptions, false},
		{"XML", "<urlset>\n", "<loc>\n  a\n</loc>\n", editOptions, true},
		{"XML for redaction", "<urlset>\n", "  <loc>\n  a\n  </loc>\n", maskOptions, true},
		{"unclosed element", "<name>\n", "a\n", editOptions, true},
		{"XML with inline end tags", "<urlset>\n", "<loc>a</loc>\n", editOptions, true},
		{"mail part", "Content-Transfer-Encoding: quoted-printable\n", "a\n", editOptions, false},
		{"unclosed quote", "curl 'a\n", "a\n", editOptions, true},
		{"unterminated PEM block", "-----BEGIN KEY-----\n", "a\n", maskOptions, true},
	} {
		t.Run(tc.name, func(t *testing.T) {
			text := tc.first + strings.Repeat(tc.repeated, 3*SoftLimit/len(tc.repeated))
			longest := 0
			for r := range Split(text, 1, tc.options) {
				longest = max(longest, len(r.Text))
			}
			if isSplit := longest < SoftLimit+100; isSplit != tc.isSplit {
				t.Errorf("the longest record has %d bytes", longest)
			}
		})
	}
}

func TestUnfinishedLinesAreOpen(t *testing.T) {
	for _, tc := range []struct{ name, line string }{
		{"JSON", "[1,"},
		{"element", "<a>"},
		{"shell continuation", `a \`},
		{"soft line break", "a=3Db="},
		{"calendar property", "URL:a"},
		{"PEM block", "-----BEGIN KEY-----"},
		{"YAML mapping", "env:"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			splitter := NewSplitter(maskOptions)
			splitter.Add(tc.line, "\r\n")
			if !splitter.IsOpen() {
				t.Errorf("IsOpen is false after %q", tc.line)
			}
		})
	}
}

func TestOversizedElementSplitPoints(t *testing.T) {
	const start = "<a>\n<b>c</b>\n"
	softLimitText := strings.Repeat("x", SoftLimit)
	for _, tc := range []struct {
		name, text string
		isSplit    bool // before the last line
	}{
		{"after an end tag", start + softLimitText + "</b>\nd", true},
		{"after a start tag", start + softLimitText + "<b>\nd", false},
		{"after text that follows an end tag", start + softLimitText + "<b></b>c\nd", false},
		{"at twice the limit", start + softLimitText + softLimitText + "\nd", true},
		{"size of a previous record", softLimitText + "\n" + start + "d", false},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var last Record
			for r := range Split(tc.text, 1, editOptions) {
				last = r
			}
			if isSplit := last.Text == "d"; isSplit != tc.isSplit {
				t.Errorf("the last record has %d bytes", len(last.Text))
			}
		})
	}
}
