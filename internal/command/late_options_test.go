package command

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"urlbot/internal/engine"
)

const exampleLink = "https://a.example/?id=5"

func TestOptionsAfterLinkEqualLeadingOptions(t *testing.T) {
	for _, tc := range []struct{ before, link, after string }{
		{"", exampleLink, "--clean"},
		{"", exampleLink, "—clean –fix"},
		{"", exampleLink, "--set a=1 --remove id --lang=pt"},
		{"--form", exampleLink, "--set a=1"},
		{"", "`" + exampleLink + "`", "--clean"},
		{"", "a.example/b", "--defang"},
		{"", "/p?a=1&b=2", "--get a"},
		{"", "https%3A%2F%2Fa.example%2F", "--repeat"},
	} {
		late := "decode " + tc.before + " " + tc.link + " " + tc.after
		leading := "decode " + tc.before + " " + tc.after + " " + tc.link
		t.Run(late, func(t *testing.T) {
			expected, _ := Parse("", leading)
			actual, err := Parse("", late)
			if diff := cmp.Diff(expected, actual); diff != "" || err != nil {
				t.Errorf("Parse: %v\n%s", err, diff)
			}
			expected, _ = ParseArgs(strings.Fields(leading))
			actual, err = ParseArgs(strings.Fields(late))
			if diff := cmp.Diff(expected, actual); diff != "" || err != nil {
				t.Errorf("ParseArgs: %v\n%s", err, diff)
			}
		})
	}
}

func TestOptionsAfterOtherTextAreText(t *testing.T) {
	for _, tc := range []struct{ prefix, text string }{
		{"encode", exampleLink + " --share"},
		{"decode --", exampleLink + " --share"},
		{"decode", "a%20b --share"},
		{"decode", "see " + exampleLink + " --share"},
		{"decode", exampleLink + " " + exampleLink + " --share"},
		{"decode", exampleLink + " —share this with Ana"},
		{"decode", exampleLink + " —set up the account"},
		{"decode", exampleLink + " --share --compressed"},
		{"decode", exampleLink + " —"},
	} {
		t.Run(tc.prefix+" "+tc.text, func(t *testing.T) {
			actual, err := Parse("", tc.prefix+" "+tc.text)
			if err != nil || actual.Text != tc.text || actual.Share {
				t.Errorf("got %+v, %v", actual, err)
			}
		})
	}
}

func TestInvalidOptionsAfterLink(t *testing.T) {
	for input, expected := range map[string]string{
		exampleLink + " --claen":             "request_error.misspelled_option",
		exampleLink + " —set":                "request_error.missing_value",
		"--diff " + exampleLink + " --clean": "request_error.conflicting_options",
	} {
		t.Run(input, func(t *testing.T) {
			if _, err := Parse(engine.Decode, input); err == nil || string(err.Code) != expected {
				t.Errorf("got %v, expected %s", err, expected)
			}
		})
	}
}
