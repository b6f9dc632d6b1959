// Package testcases contains inputs and expected results that the tests of the Slack app, the CLI
// and the Go API share. The inputs are synthetic, modeled on real services; the expected values
// are model-labelled.
//
// Each line of each embedded .jsonl file is a [Case]. The environment variable URLBOT_CASES adds
// files, as absolute paths separated as in PATH. Each case runs as the subtest FILE/NAME.
//
// In an input, the placeholder {hex:32} expands to 32 random hex digits; digits, lower, upper,
// alnum, base64 and base64url work likewise, and {uuid} expands to a UUID. In a case that shares
// or uses --mask, «…» encloses a value that must be redacted. The guillemets are removed.
package testcases

import (
	"bytes"
	"embed"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

//go:embed *.jsonl
var files embed.FS

// A Case is one command with its input and expected result.
type Case struct {
	File     string `json:"-"` // the base name, without the extension
	Name     string `json:"case"`
	Command  string
	Options  []string
	Input    string
	Piped    bool   // Input is stdin; it and the expected output are exact, including line endings
	Encoding string // of piped input and output: "utf-16-le", or empty for UTF-8
	Mention  bool   // Input is a message that is already visible in the conversation

	// IDOnly means that every «…» value is an ID and not a recognized secret. A mention or a shortcut
	// posts it unredacted, as does selecting it in the preview.
	IDOnly bool `json:"id_only"`
	// Selectable means that every «…» value is personal data or an ID, so selecting it in the preview
	// posts it unredacted.
	Selectable bool
	// InProse means that the «…» values are words beside a link. Sharing omits them, but --mask cannot find them,
	// and an encoding or a repaired link includes them.
	InProse bool `json:"in_prose"`

	Expected Expected
}

// Expected contains the assertions of a case. An omitted field is not checked.
type Expected struct {
	Output         *string  // stdout, when it is a pipe
	Status         int      // the exit status; if it is not 0, stderr must not be empty
	OutputContains []string `json:"output_contains"`

	URLs *[]string // the "url" of each link in --json
	// Fields of the first link in --json. JSON null means that the field must be absent.
	Host, Destination, Clean json.RawMessage
	CleanExcludes            []string    `json:"clean_excludes"`
	CleanContains            []string    `json:"clean_contains"`
	Params                   [][3]string // name, value and optional "in" of parameters at any depth
	Warnings                 []string
	AbsentWarnings           []string `json:"absent_warnings"`
	Warned, Quiet            bool     // there is at least one warning; there is none
	SummaryContains          []string `json:"summary_contains"`
	SummaryExcludes          []string `json:"summary_excludes"`

	// First lists substrings of the first 400 characters of the Slack response, before its table.
	First           []string
	MessageContains []string  `json:"message_contains"` // anywhere in the Slack response
	MessageExcludes []string  `json:"message_excludes"`
	CodeBlocks      *[]string `json:"code_blocks"` // the preformatted blocks of the response
	FirstCodeBlock  *string   `json:"first_code_block"`
	ClickableURLs   *URLList  `json:"clickable_urls"` // all clickable URLs in the message
	Keep            []string  // substrings of the shared message
}

// A URLList is a JSON array of URLs, or the JSON string "input", which means only the generated input.
type URLList struct {
	urls    []string
	isInput bool
}

// UnmarshalJSON implements [json.Unmarshaler].
func (l *URLList) UnmarshalJSON(data []byte) error {
	l.isInput = string(data) == `"input"`
	if l.isInput {
		return nil
	}
	return json.Unmarshal(data, &l.urls)
}

// Resolve returns the URLs for a case whose generated input is input.
func (l *URLList) Resolve(input string) []string {
	if l.isInput {
		return []string{input}
	}
	return l.urls
}

// SubtestName returns the name of the subtest for c: FILE/NAME.
func (c Case) SubtestName() string { return c.File + "/" + c.Name }

func (c Case) isShared() bool { return c.Mention || slices.Contains(c.Options, "--share") }

// LoadShared loads the cases whose response is posted to the conversation.
func LoadShared(t *testing.T) []Case {
	return slices.DeleteFunc(loadAll(t), func(c Case) bool { return !c.isShared() })
}

func loadAll(t *testing.T) (cases []Case) {
	names, err := fs.Glob(files, "*.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		cases = append(cases, loadFile(t, files.ReadFile, name)...)
	}
	for _, path := range filepath.SplitList(os.Getenv("URLBOT_CASES")) {
		cases = append(cases, loadFile(t, os.ReadFile, path)...)
	}
	return cases
}

// loadFile parses the cases at path. It rejects unknown keys, because a misspelled assertion would never fail.
func loadFile(t *testing.T, readFile func(string) ([]byte, error), path string) (cases []Case) {
	data, err := readFile(path)
	if err != nil {
		t.Fatal(err)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	for decoder.More() {
		c := Case{File: strings.TrimSuffix(filepath.Base(path), ".jsonl")}
		if err := decoder.Decode(&c); err != nil {
			t.Fatalf("%s, case %d: %v", path, len(cases)+1, err)
		}
		cases = append(cases, c)
	}
	return cases
}
