package demo

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"
)

var update = flag.Bool("update", false, "rewrite the transcripts with the actual output")

var promptPattern = regexp.MustCompile(`(?m)^(?:#general|#private|#phishing|dm)> (.+\n)`)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// Each transcript is a session with the app. The text after each prompt is the input, and the output
// must match the entire file.
func TestTranscripts(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if files == nil {
		t.Fatal("no transcripts")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			expected, _ := os.ReadFile(file)
			var stdin, stdout strings.Builder
			for _, match := range promptPattern.FindAllSubmatch(expected, -1) {
				stdin.Write(match[1])
			}
			d := Demo{Out: &stdout, Lang: "en", Zone: time.FixedZone("", -3*60*60)}
			err := d.Run(strings.NewReader(stdin.String() + ":quit\n"))
			actual := stdout.String()[:max(strings.LastIndex(stdout.String(), "\n\n"), 0)] + "\n"
			actual = strings.TrimPrefix(actual, "\n")
			if err == nil && *update {
				err = os.WriteFile(file, []byte(actual), 0o644)
			} else if diff := cmp.Diff(string(expected), actual); diff != "" {
				t.Errorf("-expected +actual:\n%s", diff)
			}
			if err != nil {
				t.Fatal(err)
			}
		})
	}
}

func TestExampleShowsUnwrappedLinkWithWarning(t *testing.T) {
	var stdout strings.Builder
	d := Demo{Out: &stdout, Lang: "en"}
	if err := d.Run(strings.NewReader(""), Example); err != nil {
		t.Fatal(err)
	}
	for _, expected := range []string{"Safe Links", "│ https://example.com/search", "café", "⚠️ `token`", ":tour"} {
		if !strings.Contains(stdout.String(), expected) {
			t.Errorf("output lacks %q:\n%s", expected, &stdout)
		}
	}
}
