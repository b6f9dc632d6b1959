package link

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"urlbot/codec"
	"urlbot/internal/link/urlscan"

	"github.com/google/go-cmp/cmp"
)

// loadWPTCases reads a file of web-platform-tests, skipping its comments.
func loadWPTCases[Case any](t *testing.T, name string) (cases []Case) {
	t.Helper()
	dir := os.Getenv("URLBOT_WPT_DIR")
	if dir == "" {
		t.Skip("URLBOT_WPT_DIR is not set")
	}
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	var entries []json.RawMessage
	if err := json.Unmarshal(data, &entries); err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		var tc Case
		if json.Unmarshal(entry, &tc) == nil {
			cases = append(cases, tc)
		}
	}
	t.Logf("%d cases", len(cases))
	return cases
}

func TestPairsAgreeWithWPT(t *testing.T) {
	for _, tc := range loadWPTCases[struct {
		Input  string
		Output [][2]string
	}](t, "urlencoded-parser.json") {
		t.Run(tc.Input, func(t *testing.T) {
			actual := [][2]string{}
			for p := range urlscan.Pairs(tc.Input) {
				name, _ := codec.Decode(p.Name, codec.DecodeOptions{Plus: true})
				value, _ := codec.Decode(p.Value, codec.DecodeOptions{Plus: true})
				actual = append(actual, [2]string{name, value})
			}
			if diff := cmp.Diff(tc.Output, actual); diff != "" {
				t.Errorf("%q:\n%s", tc.Input, diff)
			}
		})
	}
}

func TestHostsAgreeWithWPT(t *testing.T) {
	comparedCount := 0
	for _, tc := range loadWPTCases[struct {
		Input, Protocol, Hostname string
		Failure                   bool
	}](t, "urltestdata.json") {
		Mask(tc.Input, Options{})
		links := Read(tc.Input, Options{Whole: true}).Links
		isAbsolute := urlscan.HasPrefixFold(tc.Input, "http://") || urlscan.HasPrefixFold(tc.Input, "https://")
		// A line break ends a link here, and IPv6 keeps Go's formatting.
		if tc.Failure || !isAbsolute || strings.ContainsAny(tc.Input, "\r\n") || strings.HasPrefix(tc.Hostname, "[") {
			continue
		}
		comparedCount++
		if len(links) == 0 || links[0].Host != tc.Hostname {
			t.Errorf("%q: expected host %q, got %+v", tc.Input, tc.Hostname, links)
		}
	}
	t.Logf("%d hosts compared", comparedCount)
}
