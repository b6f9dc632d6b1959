//go:build unix

package main_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"urlbot"
	"urlbot/cmd/internal/cli"
	"urlbot/internal/fakeslack"
)

var update = flag.Bool("update", false, "rewrite the transcripts with the actual output")

// In the transcripts and in the manual, each command in a console block must print exactly the lines below it.
func TestTranscripts(t *testing.T) {
	slack := startSlack(t, fakeslack.Options{Scopes: urlbot.Scopes()})
	for _, pattern := range []string{"testdata/*.md", "../../README.md", "../../docs/*.md"} {
		paths, _ := filepath.Glob(pattern)
		if paths == nil {
			t.Errorf("no file matches %s", pattern)
		}
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				checkTranscript(t, slack, path)
			})
		}
	}
}

func checkTranscript(t *testing.T, slack *fakeslack.Slack, path string) {
	expected, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	actual := replayTranscript(t, slack, string(expected))
	if *update {
		if err := os.WriteFile(path, []byte(actual), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	if diff := cmp.Diff(strings.Split(string(expected), "\n"), strings.Split(actual, "\n")); diff != "" {
		t.Errorf("-expected +actual:\n%s", diff)
	}
}

// replayTranscript returns markdown with the actual output below each command of its console blocks.
// A command can read the preceding YAML blocks from the file rules.yaml.
func replayTranscript(t *testing.T, slack *fakeslack.Slack, markdown string) string {
	var out strings.Builder
	blockLanguage, rulesYAML := "", ""
	for line := range strings.Lines(markdown) {
		command, isCommand := strings.CutPrefix(line, "$ ")
		switch {
		case strings.HasPrefix(line, "```"):
			blockLanguage = strings.Trim(line, "`\n")
			out.WriteString(line)
		case blockLanguage == "console" && isCommand:
			output, ok := runInProcess(slack, command)
			if !ok {
				output = runShell(t, slack, "cat > rules.yaml <<'END'\n"+rulesYAML+"END\n"+command)
			}
			out.WriteString(line + output)
		case blockLanguage == "yaml":
			rulesYAML += line
			out.WriteString(line)
		case blockLanguage != "console":
			out.WriteString(line)
		}
	}
	return out.String()
}

// literalWord matches a shell word that needs no expansion: single-quoted, double-quoted or unquoted.
const literalWord = `'[^']*'|"[^"$\\` + "`" + `]*"|[\w./=-]+`

var (
	literalWordPattern = regexp.MustCompile(literalWord)
	// simpleCommandPattern matches urlbot with literal arguments, optionally after a pipe from echo or printf.
	simpleCommandPattern = regexp.MustCompile(
		`^(?:(echo|printf) '([^']*)' \| )?urlbot((?: (?:` + literalWord + `))*)\n$`,
	)
)

// runInProcess is like runShell, but calls [cli.Run]. It returns false if command needs a shell.
func runInProcess(slack *fakeslack.Slack, command string) (output string, ok bool) {
	match := simpleCommandPattern.FindStringSubmatch(command)
	if match == nil {
		return "", false
	}
	stdin, ok := emulateBuiltin(match[1], match[2])
	if !ok {
		return "", false
	}
	var args []string
	for _, word := range literalWordPattern.FindAllString(match[3], -1) {
		if word[0] == '\'' || word[0] == '"' {
			word = word[1 : len(word)-1]
		}
		args = append(args, word)
	}
	var out strings.Builder
	status := cli.Run(cli.Process{
		Streams:    cli.Streams{Stdin: strings.NewReader(stdin), Stdout: &out, Stderr: &out},
		Args:       args,
		Config:     cli.Config{APIURL: cli.Setting(slack.APIURL)},
		InitServer: context.Background,
	})
	if status != 0 {
		fmt.Fprintf(&out, "[exit status %d]\n", status)
	}
	return out.String(), true
}

// emulateBuiltin returns the output of the shell's echo or printf for one argument, or "" if name is
// empty. It returns false for a printf format with an escape that Go string literals do not have.
func emulateBuiltin(name, argument string) (output string, ok bool) {
	switch name {
	case "echo":
		return argument + "\n", true
	case "printf":
		literal := strings.NewReplacer(`\\`, `\\`, `"`, `\"`, "%%", "%").Replace(argument)
		output, err := strconv.Unquote(`"` + literal + `"`)
		return output, err == nil
	}
	return "", true
}
