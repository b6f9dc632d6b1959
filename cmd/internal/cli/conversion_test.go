package cli_test

import (
	"encoding/json"
	"strings"
	"testing"
)

// Each case is an input that other URL tools convert incorrectly. An empty output is not checked.
func TestCommonConversionErrors(t *testing.T) {
	for _, tc := range []struct{ name, args, input, output, destination, query string }{
		{
			name: "literal plus", args: "decode",
			input:  "total%20=%20a+b%3B%20k=Zm9v+YmFy",
			output: "total = a+b; k=Zm9v+YmFy",
		},
		{name: "plus in form data", args: "encode --form", input: "call +1 555 0100", output: "call+%2B1+555+0100"},
		{name: "stray percent sign", args: "decode", input: "caf%C3%A9%20-20%", output: "café -20%"},
		{
			name: "invalid escape in the path", args: "decode",
			input: "https://example.com/50%off/x?q=caf%C3%A9&name=%NAME%",
			query: "q=café name=%NAME%",
		},
		{
			name: "repeated and empty parameters", args: "decode",
			input: "https://example.com/?tag=red&page=2&tag=blue,green&tag=&tag",
			query: "tag=red page=2 tag=blue,green tag= tag=",
		},
		{
			name: "brackets in names", args: "decode",
			input: "https://example.com/cart?qty%5B7%5D=1&qty[300]=2",
			query: "qty[7]=1 qty[300]=2",
		},
		{name: "NUL", args: "decode", input: "left%00right", output: "left\x00right"},
		{name: "unescaped trail byte", args: "decode --charset shift_jis", input: "%83J%83%81%83%89", output: "カメラ"},
		{name: "%u escapes", args: "decode", input: "%u017Ele%20%uD83D%uDE80", output: "žle 🚀"},
		{name: "double encoding", args: "decode --repeat", input: "red%2520%2526%2520blue", output: "red & blue"},
		{
			name: "existing escapes", args: "encode --url --keep",
			input:  "https://example.com/a b?t=10%3A30",
			output: "https://example.com/a%20b?t=10%3A30",
		},
		{
			name: "IPv6 host", args: "encode --url",
			input:  "http://[2001:db8::1]:8080/a b",
			output: "http://[2001:db8::1]:8080/a%20b",
		},
		{
			name: "delimiters in a value", args: "encode --component",
			input:  "r&d@example.com",
			output: "r%26d%40example.com",
		},
		{
			name: "sub-delimiters under --strict", args: "encode --strict",
			input:  "it's (new)! *~",
			output: "it%27s%20%28new%29%21%20%2A~",
		},
		{
			name: "Slack link markup", args: "decode",
			input: "<https://example.com/p?a=1&amp;b=2|the report>",
			query: "a=1 b=2",
		},
		{
			name: "names that are HTML entities", args: "decode",
			input: "https://example.com/p?id=1&copy=2&region=eu&timestamp=5",
			query: "id=1 copy=2 region=eu timestamp=5",
		},
		{
			name: "Proofpoint run lengths in bytes", args: "decode",
			input:       "https://urldefense.com/v3/__https://example.com/men**A?q=a*b__;w7wr!!AAAA!BBBB$",
			destination: "https://example.com/menü?q=a+b",
			query:       "q=a b",
		},
		{
			name: "URL-safe base64", args: "decode",
			input:       "https://www.bing.com/ck/a?!&&p=00&u=a1aHR0cHM6Ly9leGFtcGxlLmNvbS8_cT0x&ntb=1",
			destination: "https://example.com/?q=1",
			query:       "q=1",
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			result := runCLI(invocation{args: strings.Fields(tc.args + " --json"), stdin: strings.NewReader(tc.input)})
			var actual struct {
				Output string
				Links  [1]struct {
					Destination string
					Params      []struct{ Name, Value string }
				}
			}
			if err := json.Unmarshal([]byte(result.stdout), &actual); err != nil {
				t.Fatalf("%v in %+v", err, result)
			}
			if tc.output != "" && actual.Output != tc.output {
				t.Errorf("output is %q, expected %q", actual.Output, tc.output)
			}
			if destination := actual.Links[0].Destination; destination != tc.destination {
				t.Errorf("destination is %q, expected %q", destination, tc.destination)
			}
			var pairs []string
			for _, param := range actual.Links[0].Params {
				pairs = append(pairs, param.Name+"="+param.Value)
			}
			if query := strings.Join(pairs, " "); query != tc.query {
				t.Errorf("parameters are %q, expected %q", query, tc.query)
			}
		})
	}
}
