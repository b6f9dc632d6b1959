package view

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"urlbot/codec"
	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/report"
)

func TestHelpHasNoUnresolvedArguments(t *testing.T) {
	unresolvedPattern := regexp.MustCompile("\\{\\d\\}|``")
	for _, language := range i18n.Languages {
		lang := language.Code
		for _, topic := range append([]command.Topic{""}, command.Topics...) {
			for _, block := range For(lang, command.Slack).BuildHelp(topic) {
				for _, line := range block.Lines {
					if unresolvedPattern.MatchString(line.Quoted()) {
						t.Errorf("%s, %s: %s", lang, topic, line)
					}
				}
			}
		}
	}
}

func TestOverviewExamplesNeedNoOptionInSlack(t *testing.T) {
	f := For("en", command.Slack)
	overview := f.BuildHelp("").PlainText()
	for _, example := range overviewExamples {
		t.Run(example.link, func(t *testing.T) {
			cmd, _ := command.Parse("", example.link)
			cmd.Parts = report.ForSlack
			result, _ := engine.Run(cmd.Request)
			output := runExample(example.option + example.link).Output
			isShown := slices.ContainsFunc(f.BuildResponse(result),
				func(block Block) bool { return block.Text == output })
			if !isShown || strings.Contains(output, "%") ||
				!strings.Contains(overview, example.link+"\n→ "+output+"\n") {
				t.Errorf("%s: the help has %q, but the response is:\n%s", example.link, output,
					f.BuildResponse(result).PlainText())
			}
		})
	}
	if strings.Contains(overview, "--") {
		t.Errorf("the overview mentions an option:\n%s", overview)
	}
}

func TestHelpListsOptionsOfSurface(t *testing.T) {
	for _, surface := range []command.Surface{command.Slack, command.Terminal} {
		words := strings.Fields(For("en", surface).BuildHelp(command.TopicOptions).PlainText())
		for _, option := range command.All {
			isExpected := option.Help != "" &&
				(option.AppliesTo(engine.Encode, surface) || option.AppliesTo(engine.Decode, surface))
			if isListed := slices.Contains(words, "--"+option.Name); isListed != isExpected {
				t.Errorf("--%s on surface %d: isListed is %t", option.Name, surface, isListed)
			}
		}
	}
}

func TestHelpMentionsOnlyDefinedOptions(t *testing.T) {
	option := regexp.MustCompile(`\B--([a-z]+)`)
	for _, language := range i18n.Languages {
		for _, topic := range command.Topics {
			help := For(language.Code, command.Slack).BuildHelp(topic).PlainText()
			for _, match := range option.FindAllStringSubmatch(help, -1) {
				if command.LookupOption(match[1]) == nil {
					t.Errorf("%s, %s: unknown option %s", language.Code, topic, match[0])
				}
			}
		}
	}
}

func TestEditExamplesChangeTheirLinks(t *testing.T) {
	for example := range slices.Chunk(computeExamples(For("en", command.Slack), command.TopicEdit), 2) {
		if input, result := example[0], example[1]; strings.HasSuffix(input, result) {
			t.Errorf("%s has the unchanged output %q", input, result)
		}
	}
}

// interpreters has, for each language, a program that prints the value of an expression for each input line s.
var interpreters = map[string]struct{ command, file, program string }{
	"JavaScript": {"node", "main.js",
		`for (const s of require("fs").readFileSync(0, "utf8").split("\n")) console.log(%s)`},
	"Python": {"python3", "main.py",
		"import sys\nfrom urllib.parse import *\nfor s in sys.stdin.read().split('\\n'): print(%s)"},
	"PHP": {"php", "main.php",
		`<?php foreach (explode("\n", stream_get_contents(STDIN)) as $s) echo %s, "\n";`},
	"Go": {"go run", "main.go", `package main
		import ("fmt"; "io"; "net/url"; "os"; "strings"; "urlbot/codec")
		var _, _ = url.PathEscape, codec.Form
		func first(s string, _ ...error) string { return s }
		func main() {
			in, _ := io.ReadAll(os.Stdin)
			for _, s := range strings.Split(string(in), "\n") { fmt.Println(first(%s)) }
		}`},
}

func TestSnippetsInInterpreters(t *testing.T) {
	if os.Getenv("URLBOT_INTERPRETERS") == "" {
		t.Skip("set URLBOT_INTERPRETERS=1 where node, python3 and php are installed")
	}
	inputs := []string{"é", "😀", "a b~*"}
	for c := ' '; c <= '~'; c++ {
		inputs = append(inputs, string(c))
	}
	encodeInputs := func(mode engine.Mode) (outputs []string) {
		for _, s := range inputs {
			outputs = append(outputs, codec.Encode(s, codec.Mode(slices.Index(engine.Modes[:], mode))))
		}
		return outputs
	}
	for _, set := range snippetSets {
		t.Run(set.language, func(t *testing.T) {
			// findDifferences returns the inputs for which expression does not convert in to expected.
			findDifferences := func(expression string, in, expected []string) (list []string) {
				i := interpreters[strings.Fields(set.language)[0]]
				file := filepath.Join(t.TempDir(), i.file)
				_ = os.WriteFile(file, fmt.Appendf(nil, i.program, expression), 0o600)
				cmd := exec.CommandContext(t.Context(), "sh", "-c", i.command+" "+file)
				cmd.Stdin = strings.NewReader(strings.Join(in, "\n"))
				out, err := cmd.CombinedOutput()
				if err != nil {
					t.Fatalf("%s: %v\n%s", expression, err, out)
				}
				for n, actual := range strings.Split(string(out), "\n")[:len(expected)] {
					if actual != expected[n] {
						list = append(list, inputs[n])
					}
				}
				return list
			}
			for i, mode := range engine.Modes {
				if list := findDifferences(set.encode[i], inputs, encodeInputs(mode)); list != nil {
					t.Errorf("%s differs on %q", set.encode[i], list)
				}
			}
			if list := findDifferences(set.decode, encodeInputs(engine.Strict), inputs); list != nil {
				t.Errorf("%s differs on %q", set.decode, list)
			}
			for _, pitfall := range set.pitfalls {
				list := findDifferences(pitfall.expression, inputs, encodeInputs(pitfall.mode))
				list = slices.DeleteFunc(list, func(s string) bool { return s == "a b~*" })
				if actual := strings.Join(list, " "); actual != pitfall.differingCharacters {
					t.Errorf("%s differs on %s, not %s", pitfall.expression, actual, pitfall.differingCharacters)
				}
			}
		})
	}
}
