package command

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/report"

	"github.com/google/go-cmp/cmp"
)

func TestParse(t *testing.T) {
	for _, tc := range []struct {
		name     string
		op       engine.Op
		input    string
		expected Command
	}{
		{"inner spaces", engine.Encode, "a  b", Command{Request: engine.Request{Text: "a  b"}}},
		{
			"option names ignore case", engine.Encode, "--FORM --Keep a",
			Command{Request: engine.Request{
				EncodeOptions: engine.EncodeOptions{Mode: engine.Form, KeepEscapes: true},
				Text:          "a",
			}},
		},
		{
			"BOM, smart dash and no-break space", engine.Encode, "\uFEFF—form\u00A0a",
			Command{Request: engine.Request{EncodeOptions: engine.EncodeOptions{Mode: engine.Form}, Text: "a"}},
		},
		{"smart dash before a word", engine.Encode, "—well, yes", Command{Request: engine.Request{Text: "—well, yes"}}},
		{
			"smart dash as a quotation", engine.Encode, "— she said",
			Command{Request: engine.Request{Text: "— she said"}},
		},
		{"smart dash as the terminator", engine.Encode, "— help", Command{Request: engine.Request{Text: "help"}}},
		{"terminator", engine.Encode, "-- --form", Command{Request: engine.Request{Text: "--form"}}},
		{"PEM header", engine.Encode, "-----BEGIN", Command{Request: engine.Request{Text: "-----BEGIN"}}},
		{"negative numbers", engine.Encode, "-5 --3", Command{Request: engine.Request{Text: "-5 --3"}}},
		{
			"option after the text", engine.Encode, "a --form",
			Command{Request: engine.Request{Text: "a --form", LateOption: true}},
		},
		{
			"backticks keep spaces", engine.Encode, "--whole ` a `",
			Command{Request: engine.Request{Whole: true, Text: " a "}},
		},
		{"code block", engine.Encode, "```\r\na`\r\nb\r\n```", Command{Request: engine.Request{Text: "a`\nb"}}},
		{"two code spans", engine.Encode, "`a` and `b`", Command{Request: engine.Request{Text: "`a` and `b`"}}},
		{"quoted help", engine.Encode, "`help`", Command{Request: engine.Request{Text: "help"}}},
		{"help without a topic", engine.Encode, "help me", Command{Request: engine.Request{Text: "help me"}}},
		{
			"verb after a slash command", engine.Encode, "decode this",
			Command{Request: engine.Request{Text: "decode this"}},
		},
		{
			"help topic", engine.Decode, "Help Plus",
			Command{Request: engine.Request{Text: "Help Plus"}, Help: true, Topic: "plus"},
		},
		{
			"Portuguese help", engine.Decode, "ajuda",
			Command{Request: engine.Request{Text: "ajuda", Lang: "pt"}, Help: true},
		},
		{
			"option values", engine.Decode, "--charset SJIS --lang=pt-BR --share x",
			Command{Request: engine.Request{Charset: "SJIS", Lang: "pt", Text: "x"}, Share: true},
		},
		{
			"Portuguese verb", "", "codificar --url x",
			Command{Request: engine.Request{
				Op:            engine.Encode,
				EncodeOptions: engine.EncodeOptions{Mode: engine.FullURL},
				Lang:          "pt", Text: "x",
			}},
		},
		{
			"quoted values", engine.Decode, "--form --set q=“a b” --set 'r=it's x' —set=s=\"c\" --remove `a b` x",
			Command{Request: engine.Request{
				EncodeOptions: engine.EncodeOptions{Mode: engine.Form},
				EditOptions:   engine.EditOptions{Set: []string{"q=a b", "r=it's x", "s=c"}, Remove: []string{"a b"}},
				Text:          "x",
			}},
		},
		{
			"Portuguese topic", engine.Decode, "help PRIVACIDADE",
			Command{Request: engine.Request{Text: "help PRIVACIDADE", Lang: "pt"}, Help: true, Topic: "privacy"},
		},
		{
			"topic without diacritics", engine.Decode, "ajuda codigo",
			Command{Request: engine.Request{Text: "ajuda codigo", Lang: "pt"}, Help: true, Topic: "code"},
		},
		{"default operation", "", "x", Command{Request: engine.Request{Op: engine.Decode, Text: "x"}}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if tc.op != "" {
				tc.expected.Op = tc.op
			}
			tc.expected.Composed, tc.expected.HasText = true, true
			actual, err := Parse(tc.op, tc.input)
			if diff := cmp.Diff(tc.expected, actual); diff != "" || err != nil {
				t.Errorf("%q: %v\n%s", tc.input, err, diff)
			}
		})
	}
}

func TestParseErrors(t *testing.T) {
	for _, tc := range []struct {
		name     string
		op       engine.Op
		input    string
		expected engine.RequestError
	}{
		{
			"transposed letters", engine.Encode, "--fomr a",
			engine.RequestError{Code: "request_error.misspelled_option", Argument: "--fomr", Alternative: "--form"},
		},
		{
			"option prefix", engine.Decode, "--rep a",
			engine.RequestError{Code: "request_error.misspelled_option", Argument: "--rep", Alternative: "--repeat"},
		},
		{
			"unknown option omits its value", engine.Decode, "--token=hunter2",
			engine.RequestError{Code: "request_error.unknown_option", Argument: "--token"},
		},
		{
			"encode option for decode", engine.Decode, "—form a",
			engine.RequestError{Code: "request_error.encode_only", Argument: "--form"},
		},
		{
			"defang with get", engine.Decode, "--get a --defang x",
			engine.RequestError{
				Code: "request_error.conflicting_options", Argument: "--defang", Alternative: "--get",
			},
		},
		{
			"set with diff", engine.Decode, "--diff --set a=1 x",
			engine.RequestError{Code: "request_error.conflicting_options", Argument: "--set", Alternative: "--diff"},
		},
		{
			"set and remove of one name", engine.Encode, "--set a=1 --remove a x",
			engine.RequestError{
				Code: "request_error.conflicting_options", Argument: "--set a", Alternative: "--remove a",
			},
		},
		{
			"URL instead of a pair", engine.Encode, "--set https://a.example/?pwd=x",
			engine.RequestError{Code: "request_error.invalid_pair", Argument: "https…"},
		},
		{
			"two modes", engine.Encode, "--form --url a",
			engine.RequestError{Code: "request_error.conflicting_modes", Argument: "--url", Alternative: "--form"},
		},
		{
			"missing value", engine.Decode, "--charset",
			engine.RequestError{Code: "request_error.missing_value", Argument: "--charset"},
		},
		{
			"value for a flag", engine.Decode, "--plus=no a",
			engine.RequestError{Code: "request_error.unexpected_value", Argument: "--plus"},
		},
		{
			"URL instead of a language", engine.Decode, "--lang https://a.example/?pwd=x",
			engine.RequestError{
				Code: "request_error.unknown_language", Argument: "https…", Alternative: i18n.Codes(),
			},
		},
		{
			"unsupported language", engine.Decode, "--lang fr a",
			engine.RequestError{Code: "request_error.unknown_language", Argument: "fr", Alternative: i18n.Codes()},
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if _, actual := Parse(tc.op, tc.input); actual == nil || *actual != tc.expected {
				t.Errorf("%q: got %#v, expected %#v", tc.input, actual, tc.expected)
			}
		})
	}
	_, runErr := engine.Run(engine.Request{Op: engine.Decode, Charset: "klingon"})
	err, _ := errors.AsType[*engine.RequestError](runErr)
	if err == nil || err.Code != "request_error.unknown_charset" {
		t.Errorf("an unknown charset: %v", err)
	}
	_, err = Parse(engine.Decode, "--json a")
	if err == nil || err.Code != "request_error.terminal_only" {
		t.Errorf("--json in Slack: %v", err)
	}
	_, err = ParseArgs([]string{"decode", "--share", "a"})
	if err == nil || err.Code != "request_error.slack_only" {
		t.Errorf("--share in a terminal: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"encode --all --keep `a %41`", "—charset=gbk --repeat --plus /p?a=%2581+",
		"--diff a=1&b=2 a=2&c", "ajuda plus", "-- :smile: “a”",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		_, _ = ParseArgs(strings.Split("decode "+input, " "))
		parsed, err := Parse("", input)
		if err != nil {
			return
		}
		if !strings.Contains(strings.ReplaceAll(input, "\r", ""), strings.ReplaceAll(parsed.Text, "\r", "")) {
			t.Errorf("the text %q is not a substring of the input", parsed.Text)
		}
		result, runErr := engine.Run(parsed.Request)
		if runErr != nil || parsed.Job() == report.Editing {
			return
		}
		converter, _ := engine.NewConverter(parsed.Request)
		var streamed []string
		for line, text := range engine.Lines(parsed.Text, parsed.Whole, 1) {
			output, _, _ := converter.Append(nil, text, line)
			if parsed.Mode == engine.All { // Compare the first mode's output, which is result.Output.
				output, _, _ = bytes.Cut(bytes.TrimPrefix(output, []byte("component\t")), []byte("\n"))
			}
			streamed = append(streamed, string(output))
		}
		if strings.Join(streamed, "\n") != result.Output {
			t.Errorf("streamed %q, but Run returned %q", streamed, result.Output)
		}
	})
}

func TestLangOptionInEverySubcommand(t *testing.T) {
	for _, args := range []string{
		"help --LANG pt", "--lang=pt help", "help plus —lang pt", "ajuda", "doctor --Lang PT", "--lang pt decode a",
	} {
		t.Run(args, func(t *testing.T) {
			if parsed, err := ParseArgs(strings.Fields(args)); err != nil || parsed.Lang != "pt" {
				t.Errorf("%s: %+v, %v", args, parsed, err)
			}
		})
	}
}
