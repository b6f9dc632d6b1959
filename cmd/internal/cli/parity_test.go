package cli_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"urlbot/codec"
	"urlbot/codec/link"
	"urlbot/internal/fakeslack"
)

// generateLine returns a random line with one URL, which may be malformed or surrounded by other text.
func generateLine(random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	var pairs []string
	for range 1 + random.IntN(4) {
		name := pick("id", "id", "q", "next", "password", "utm_source", "gclid", "to")
		value := pick(
			"7", "a%20b", "caf%C3%A9", "caf%E9", "50%", "%%32%3541", "red%2520blue", "ana+shop@example.com", "1,2",
			"tulip", "Zk3lQm9xT1vR8sY2pWq7uA", "%2Fcb%3Fid%3D1", "%7B%22id%22%3A2%7D", "eyJpZCI6IjMiLCJhIjoiYiJ9",
			"x?id=5", "",
		)
		pairs = append(pairs, name+"="+value)
	}
	base := pick("https://a.example/p", "https://a.example/a%2520b", "postgres://app:tulip@db.example/x", "/search")
	url := base + "?" + strings.Join(pairs, pick("&", "&", "&", "&amp;")) + pick("", "", "#top", "#/r?id=4")
	if random.IntN(5) == 0 {
		url = "https://www.google.com/url?q=" + codec.Encode(url, codec.Component)
	}
	format := pick("%s", "%s", "%s", "see %s now", `{"u":"%s"}`, "Home,%s,12", "[a](%s)", "curl '%s' -v")
	return fmt.Sprintf(format, url)
}

// An apiCall is the Go API's equivalent of a command.
type apiCall func(text string) (string, error)

func newEncodeCall(mode codec.Mode) apiCall {
	return func(text string) (string, error) { return codec.Encode(text, mode), nil }
}

func newGetCall(name string) apiCall {
	return func(text string) (string, error) {
		links := link.Read(text, link.Options{}).Links
		if len(links) != 1 {
			return "", nil
		}
		return links[0].Get(name)
	}
}

var parityCases = []struct {
	command string
	api     apiCall // nil if the Go API has no equivalent
}{
	{"decode", func(s string) (string, error) {
		text, _ := codec.Decode(s, codec.DecodeOptions{})
		return text, nil
	}},
	{"decode --plus", nil},
	{"decode --repeat", nil},
	{"decode --charset latin1", nil},
	{"encode --component", newEncodeCall(codec.Component)},
	{"encode --strict", newEncodeCall(codec.Strict)},
	{"encode --form --keep", newEncodeCall(codec.Form | codec.KeepEscapes)},
	{"encode --url", newEncodeCall(codec.FullURL)},
	{"decode --set id=9", func(s string) (string, error) { return link.Set(s, "id", "9", link.Options{}) }},
	{"encode --set password=new", func(s string) (string, error) {
		return link.Set(s, "password", "new", link.Options{})
	}},
	{"decode --remove next/id", func(s string) (string, error) { return link.Remove(s, "next/id", link.Options{}) }},
	{"decode --remove utm_*", func(s string) (string, error) { return link.Remove(s, "utm_*", link.Options{}) }},
	{"decode --fix", func(s string) (string, error) { return link.Fix(s, link.Options{}) }},
	{"decode --clean", func(s string) (string, error) { return link.Clean(s, link.Options{}) }},
	{"decode --defang", func(s string) (string, error) { return link.Defang(s, link.Options{}) }},
	{"encode --mask", func(s string) (string, error) {
		text, _ := link.Mask(s, link.Options{})
		return text, nil
	}},
	{"decode --fix --clean --set id=9 --mask", nil},
	{"decode --get password", newGetCall("password")},
	{"decode --get id", newGetCall("id")},
}

type jsonLine struct {
	Output   string
	Warnings []struct {
		Code    codec.Code
		Message string
	}
}

func parseJSONLines(t *testing.T, stdout string) (lines []jsonLine, outputs string) {
	for text := range strings.Lines(stdout) {
		var line jsonLine
		if err := json.Unmarshal([]byte(text), &line); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, line)
		outputs += line.Output + "\n"
	}
	return lines, outputs
}

// outputWarnings are the codes that a plain decode must also print in a pipe.
var outputWarnings = []codec.Code{codec.StrayPercent, codec.InvalidUTF8, link.StillEncoded}

// A pipe, --json, an argument, the Go API and Slack must give the same output, with two exceptions:
// a pipe may reject an edit of a line that could be a CSV row, and Slack decodes "+" in a query as a space.
func TestInterfaceParity(t *testing.T) {
	for seed, tc := range parityCases {
		t.Run(tc.command, func(t *testing.T) {
			t.Parallel()
			slack, config := startSlack(t, nil)
			config.LogLevel = "error"
			startServe(t, slack, config)
			args := strings.Fields(tc.command)

			random := rand.New(rand.NewPCG(1, uint64(seed)))
			lines := make([]string, 30) // More lines could exceed the limit on printed warnings.
			for i := range lines {
				lines[i] = generateLine(random)
			}
			stdin := strings.Join(lines, "\n") + "\n"
			piped := runCLI(invocation{args: args, stdin: strings.NewReader(stdin)})
			asJSON := runCLI(invocation{args: strings.Fields(tc.command + " --json"), stdin: strings.NewReader(stdin)})
			values, outputs := parseJSONLines(t, asJSON.stdout)
			if piped.stdout != outputs || piped.status != asJSON.status {
				t.Fatalf("a pipe gives status %d and\n%s\nbut --json gives status %d and\n%s",
					piped.status, piped.stdout, asJSON.status, outputs)
			}
			for i, line := range lines {
				for _, warning := range values[i].Warnings {
					isRequired := tc.command == "decode" && slices.Contains(outputWarnings, warning.Code)
					if isRequired && !strings.Contains(piped.stderr, warning.Message) {
						t.Errorf("%s: stderr of a pipe does not contain %q", line, warning.Message)
					}
				}
				asArgument := runCLI(invocation{args: append(slices.Clip(args), line)})
				output := strings.TrimSuffix(asArgument.stdout, "\n")
				isAmbiguous := strings.ContainsAny(line, ",;") || strings.Count(line, "?") > 1
				isRejected := isAmbiguous && strings.Contains(piped.stderr, fmt.Sprintf("Line %d: ", i+1))
				if output != values[i].Output && !isRejected {
					t.Errorf("%s: an argument gives %q, and a pipe gives %q", line, output, values[i].Output)
				}
				if tc.api != nil {
					text, err := tc.api(line)
					if text != output || (err != nil) != (asArgument.status != 0) {
						t.Errorf("%s: the Go API gives %q with error %v, and the CLI gives %q with status %d",
							line, text, err, output, asArgument.status)
					}
				}
				checkSlackOutput(t, slack, tc.command, line, output)
			}
		})
	}
}

// checkSlackOutput checks that a code block of the Slack response to command and line equals output.
// The block may be in the "Show all" modal, if the response starts with a more useful form.
func checkSlackOutput(t *testing.T, slack *fakeslack.Slack, command, line, output string) {
	t.Helper()
	response := sendCommand(t, slack, "/url"+command+" "+line)
	codeBlocks := fakeslack.CodeBlocks(response.Blocks)
	for control := range fakeslack.Controls(response.Blocks) {
		if control.ActionID == "show_all" {
			changeCount := len(slack.Changes(0))
			slack.Click(response, control, "")
			slack.WaitUntil(waitTimeout, func() bool { return len(slack.Changes(changeCount)) > 0 })
			modal, _ := slack.Modal()
			codeBlocks = append(codeBlocks, fakeslack.CodeBlocks(modal.Blocks)...)
			slack.CloseModal()
		}
	}
	isOutput := func(codeBlock string) bool {
		if strings.HasPrefix(command, "decode") {
			return strings.ReplaceAll(codeBlock, " ", "+") == strings.ReplaceAll(output, " ", "+")
		}
		return codeBlock == output
	}
	if output != "" && !slices.ContainsFunc(codeBlocks, isOutput) {
		t.Errorf("%s: Slack has the code blocks %q, and the CLI gives %q", line, codeBlocks, output)
	}
}
