package completion_test

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"urlbot/cmd/internal/completion"
	"urlbot/internal/command"
	"urlbot/internal/i18n"
	"urlbot/internal/view"
)

// listCandidates returns the sorted words that shell offers at the end of line. It skips the test if shell is absent.
func listCandidates(t *testing.T, shell string, lang i18n.Lang, line string) string {
	t.Helper()
	if _, err := exec.LookPath(shell); err != nil {
		t.Skip(err)
	}
	var script, stderr bytes.Buffer
	if err := completion.WriteScript(&script, shell, view.For(lang, command.Terminal)); err != nil {
		t.Fatal(err)
	}
	homeDirectory := t.TempDir()
	scriptPath := filepath.Join(homeDirectory, "script")
	if err := os.WriteFile(scriptPath, script.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, shell, "testdata/complete."+shell, scriptPath, line)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + homeDirectory, "LC_ALL=C.UTF-8", "TERM=xterm"}
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s failed: %v: %s", shell, err, &stderr)
	}
	return strings.Join(slices.Compact(slices.Sorted(strings.FieldsSeq(string(output)))), " ")
}

func TestCandidates(t *testing.T) {
	for _, shell := range completion.Shells {
		for _, tc := range []struct {
			lang           i18n.Lang
			line, expected string
		}{
			{"en", "urlbot ", "completion decode demo doctor encode help serve setup version"},
			{"en", "urlbot --lang pt dec", "decode"},
			{"en", "urlbot --lang=pt enc", "encode"},
			{"en", "urlbot decode --re", "--remove --repeat"},
			{"en", "urlbot encode --re", "--remove"},
			{"en", "urlbot decode --set a=b link --js", "--json"},
			{"en", "urlbot decode --shar", ""},
			{"en", "urlbot decode ", ""},
			{"en", "urlbot decode -- --js", ""},
			{"en", "urlbot decode --get ", ""},
			{"en", "urlbot setup --", "--help --lang --threads --watch"},
			{"en", "urlbot help decode --", "--help --lang"},
			{"en", "urlbot decode --lang ", "en pt"},
			{"en", "urlbot help plus --lang=p", "pt"},
			{"en", "urlbot help pr", "privacy problems"},
			{"en", "urlbot help doc", "doctor"},
			{"pt", "urlbot help pri", "privacidade"},
			{"en", "urlbot completion ", "bash fish zsh"},
			{"en", "urlbot completion zsh ", ""},
		} {
			t.Run(shell+"/"+tc.line, func(t *testing.T) {
				if actual := listCandidates(t, shell, tc.lang, tc.line); actual != tc.expected {
					t.Errorf("candidates for %q = %q, expected %q", tc.line, actual, tc.expected)
				}
			})
		}
	}
}
