package link

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"urlbot/internal/testcases"
)

var sampleCount = flag.Int("draws", 200, "the number of inputs to generate for each sharing case")

// maxLeakRates has the tolerated fraction of leaks for cases with a 10-character opaque value under an
// unrecognized name. The classifier misses some of those, at rates that package randomness tests.
var maxLeakRates = map[string]float64{"Vimeo unlisted": 0.05}

func TestMaskRedactsGeneratedSharingCases(t *testing.T) {
	for _, tc := range testcases.LoadShared(t) {
		if tc.InProse {
			continue
		}
		t.Run(tc.SubtestName(), func(t *testing.T) {
			leakCount, example := 0, ""
			for seed := range *sampleCount {
				input, secrets := tc.Generate(seed)
				masked, _ := Mask(input, Options{})
				if testcases.FindLeak(masked, secrets) != "" {
					leakCount++
					example = masked
				}
			}
			if float64(leakCount) > maxLeakRates[tc.Name]*float64(*sampleCount) {
				t.Errorf("%d of %d generated inputs leak, for example %s", leakCount, *sampleCount, example)
			}
		})
	}
}

// The test cases from other projects are stored outside the repository.
func TestThirdPartySuites(t *testing.T) {
	dir := os.Getenv("URLBOT_SUITES_DIR")
	if dir == "" {
		t.Skip("URLBOT_SUITES_DIR is not set")
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*.jsonl"))
	passCount, totalCount := 0, 0
	for _, file := range files {
		data, _ := os.ReadFile(file)
		for line := range strings.Lines(string(data)) {
			var tc struct {
				Kind, Input string
				Expected    any `json:"want"`
			}
			if err := json.Unmarshal([]byte(line), &tc); err != nil {
				t.Fatal(err)
			}
			links := Read(tc.Input, Options{}).Links
			var actual any = tc.Input
			switch {
			case tc.Kind == "find":
				urls := []any{}
				for _, link := range links {
					urls = append(urls, link.URL)
				}
				actual = urls
			case len(links) > 0 && tc.Kind == "clean" && links[0].Clean != "":
				actual = links[0].Clean
			case len(links) > 0 && links[0].Destination != "":
				actual = links[0].Destination
			}
			totalCount++
			expected, isList := tc.Expected.([]any)
			if isList && slices.Equal(expected, actual.([]any)) || !isList && actual == tc.Expected {
				passCount++
			} else {
				t.Logf("%s: %q: got %q, expected %q", filepath.Base(file), tc.Input, actual, tc.Expected)
			}
		}
	}
	t.Logf("%d of %d pass", passCount, totalCount)
	if totalCount == 0 || passCount*100 < totalCount*97 {
		t.Error("fewer than 97% pass")
	}
}
