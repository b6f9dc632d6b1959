package cli_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"urlbot/internal/testcases"
)

type jsonParam struct {
	Name, Value, In string
	Params          []jsonParam
}

// A jsonOutput aggregates all objects that --json prints for one input. Nested parameters are flattened.
type jsonOutput struct {
	links     []map[string]json.RawMessage
	urls      []string
	params    [][3]string
	codes     []string
	summaries string
}

func (output *jsonOutput) addParams(params []jsonParam) {
	for _, p := range params {
		output.params = append(output.params, [3]string{p.Name, p.Value, p.In})
		output.addParams(p.Params)
	}
}

func parseJSONOutput(t *testing.T, stdout string) (output jsonOutput) {
	if stdout == "" {
		t.Fatal("--json printed nothing")
	}
	for line := range strings.Lines(stdout) {
		var v struct {
			Summary  string
			Warnings []struct{ Code string }
			Params   []jsonParam
			Links    []struct {
				URL    string
				Params []jsonParam
			}
		}
		var raw struct{ Links []map[string]json.RawMessage }
		if json.Unmarshal([]byte(line), &v) != nil || json.Unmarshal([]byte(line), &raw) != nil {
			t.Fatalf("invalid JSON: %s", line)
		}
		output.summaries += v.Summary + "\n"
		output.links = append(output.links, raw.Links...)
		output.addParams(v.Params)
		for _, l := range v.Links {
			output.urls = append(output.urls, l.URL)
			output.addParams(l.Params)
		}
		for _, w := range v.Warnings {
			output.codes = append(output.codes, w.Code)
		}
	}
	return output
}

// runCase runs the command of c on input, with extraOptions after the options of c.
func runCase(c testcases.Case, input string, extraOptions ...string) runResult {
	args := slices.Concat([]string{c.Command}, c.Options, extraOptions)
	if !c.Piped {
		return runCLI(invocation{args: append(args, input)})
	}
	encoded, _ := getEncoding(c).NewEncoder().String(input)
	return runCLI(invocation{args: args, stdin: strings.NewReader(encoded)})
}

func getEncoding(c testcases.Case) encoding.Encoding {
	if c.Encoding == "utf-16-le" {
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
	return encoding.Nop
}

func TestCases(t *testing.T) {
	for _, lang := range []string{"en", "pt"} {
		for _, c := range testcases.LoadPrivate(t, lang) {
			t.Run(lang+"/"+c.SubtestName(), func(t *testing.T) {
				input, secrets := c.Generate(0)
				if c.Expected.Output != nil || c.Expected.OutputContains != nil {
					checkOutput(t, c, secrets, runCase(c, input, "--lang", lang))
				}
				if !slices.Contains(c.Options, "--csv") {
					result := runCase(c, input, "--lang", lang, "--json")
					checkJSONOutput(t, c.Expected, parseJSONOutput(t, result.stdout))
				}
			})
		}
	}
}

func checkOutput(t *testing.T, c testcases.Case, secrets []string, actual runResult) {
	output, _ := getEncoding(c).NewDecoder().String(actual.stdout)
	if expected := c.Expected.Output; expected != nil {
		ending := "\n"
		if c.Piped {
			ending = ""
		}
		if output != *expected+ending {
			t.Errorf("output is %q, expected %q", output, *expected+ending)
		}
	}
	for _, expected := range c.Expected.OutputContains {
		if !strings.Contains(output, expected) {
			t.Errorf("output %q does not contain %q", output, expected)
		}
	}
	if leak := testcases.FindLeak(output+actual.stderr, secrets); leak != "" {
		t.Errorf("output %q contains the secret %q", output, leak)
	}
	if actual.status != c.Expected.Status || actual.status != 0 && actual.stderr == "" {
		t.Errorf("exit status is %d with stderr %q, expected %d", actual.status, actual.stderr, c.Expected.Status)
	}
}

func checkJSONOutput(t *testing.T, expected testcases.Expected, output jsonOutput) {
	check := func(ok bool, expectation string, actual any) {
		if !ok {
			t.Errorf("expected %s, actual %q", expectation, actual)
		}
	}
	check(expected.URLs == nil || slices.Equal(output.urls, *expected.URLs), "other URLs", output.urls)
	getFirstLinkField := func(name string) (value string) {
		if output.links != nil {
			_ = json.Unmarshal(output.links[0][name], &value) // An absent field leaves value empty.
		}
		return value
	}
	expectedFields := map[string]json.RawMessage{
		"host":        expected.Host,
		"destination": expected.Destination,
		"clean":       expected.Clean,
	}
	for name, expectedJSON := range expectedFields {
		var value string
		_ = json.Unmarshal(expectedJSON, &value) // JSON null leaves value empty.
		actual := getFirstLinkField(name)
		check(expectedJSON == nil || actual == value, name+" "+string(expectedJSON), actual)
	}
	cleanURL := getFirstLinkField("clean")
	for _, substring := range expected.CleanExcludes {
		check(!strings.Contains(cleanURL, substring), "a clean URL without "+substring, cleanURL)
	}
	for _, substring := range expected.CleanContains {
		check(strings.Contains(cleanURL, substring), "a clean URL with "+substring, cleanURL)
	}
	for _, param := range expected.Params {
		isPresent := slices.ContainsFunc(output.params, func(actual [3]string) bool {
			return actual == param || [3]string{actual[0], actual[1]} == param
		})
		check(isPresent, fmt.Sprintf("the parameter %q", param), output.params)
	}
	for _, code := range expected.Warnings {
		check(slices.Contains(output.codes, code), "the warning "+code, output.codes)
	}
	for _, code := range expected.AbsentWarnings {
		check(!slices.Contains(output.codes, code), "no warning "+code, output.codes)
	}
	check(!expected.Warned || output.codes != nil, "a warning", output.codes)
	check(!expected.Quiet || output.codes == nil, "no warnings", output.codes)
	for _, substring := range expected.SummaryContains {
		check(strings.Contains(output.summaries, substring), "a summary with "+substring, output.summaries)
	}
	for _, substring := range expected.SummaryExcludes {
		check(!strings.Contains(output.summaries, substring), "a summary without "+substring, output.summaries)
	}
}
