package cli_test

import (
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/report"
)

// An inputShape is a text that repeats unit between prefix and suffix. "§" in unit becomes the repetition's index.
type inputShape struct{ name, prefix, unit, suffix string }

func (s inputShape) generateText(count int) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.ReplaceAll(s.unit, "§", strconv.Itoa(i)))
	}
	return s.prefix + text.String() + s.suffix
}

// faultyLink gives every edit something to change.
const faultyLink = "https://shop.example/p/§?id=§&gclid=x§&q=50%&token=tulip§seed"

var inputShapes = []inputShape{
	{"lines", "", faultyLink + "\n", ""},
	{"prose", "", "see " + faultyLink + " and ", ""},
	{"HTML", "<p>", `<a href="` + strings.ReplaceAll(faultyLink, "&", "&amp;") + `">item §</a>`, "</p>"},
	{"JSON", "[\n", `{"url": "` + faultyLink + "\"},\n", "null]"},
	{"CSV", "", `§,"` + faultyLink + `",`, ""},
	{"links in curl", "curl -s", ` "` + faultyLink + `"`, ""},
	{"options in curl", "curl https://shop.example/?id=1", " -H 'X-§: a b' -d p§=1", ""},
	{"one link", "https://shop.example/?id=1", "&p§=a%2520b&utm_term=§&token§=tulip§seed", ""},
	{"two links", "https://shop.example/?id=1 https://shop.example/?id=2", "&p§=a%20b", ""},
}

// optionArguments has an argument for each option that requires one.
var optionArguments = map[string]string{
	"charset": "shift_jis", "set": "id=a&b", "remove": "id", "get": "id", "lang": "pt",
}

// An allocationCost is the number and the total size of heap allocations.
type allocationCost struct{ count, bytes int }

func measureAllocations(run func()) allocationCost {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return allocationCost{int(after.Mallocs - before.Mallocs), int(after.TotalAlloc - before.TotalAlloc)}
}

// runOption runs op with option on text, and reports whether the request was valid.
func runOption(op engine.Op, option *command.Option, text string) bool {
	args := []string{"--" + option.Name}
	if option.Argument != "" {
		args = append(args, optionArguments[option.Name])
	}
	if option.Surface != command.Slack {
		result := runCLI(invocation{args: slices.Insert(args, 0, string(op)), stdin: strings.NewReader(text)})
		return result.stdout != ""
	}
	cmd, requestErr := command.Parse(op, strings.Join(args, " ")+" "+text)
	cmd.Parts = report.ForSlackFull
	if cmd.Share {
		cmd.Sharing = &engine.Sharing{}
	}
	_, err := engine.Run(cmd.Request)
	return requestErr == nil && err == nil
}

func TestAllocationsGrowLinearly(t *testing.T) {
	for _, op := range []engine.Op{engine.Decode, engine.Encode} {
		for _, option := range command.All {
			if !option.AppliesTo(op, command.Terminal) && !option.AppliesTo(op, command.Slack) {
				continue
			}
			t.Run(string(op)+" --"+option.Name, func(t *testing.T) {
				if option.Argument != "" && optionArguments[option.Name] == "" {
					t.Fatal("optionArguments has no entry for the option")
				}
				hasOutput := false
				for _, shape := range inputShapes {
					run := func(text string) { hasOutput = runOption(op, &option, text) || hasOutput }
					checkLinearGrowth(t, shape, run)
				}
				if !hasOutput {
					t.Error("the option produced no output for any of inputShapes")
				}
			})
		}
	}
}

// checkLinearGrowth fails if run allocates much more than 10 times as much for 10 times as much of shape.
func checkLinearGrowth(t *testing.T, shape inputShape, run func(text string)) {
	t.Helper()
	const (
		smallCount = 20
		// Quadratic growth approaches 100. A slice or a map that doubles can raise the ratio of bytes to 20.
		maxCountRatio, maxBytesRatio = 14, 25
		// These margins cover buffers that are pooled, or allocated only above a threshold.
		countMargin, bytesMargin = 500, 512 << 10
	)
	measure := func(count int) allocationCost {
		text := shape.generateText(count)
		return measureAllocations(func() { run(text) })
	}
	measure(smallCount) // The first run loads rules and messages.
	fixed, small, large := measure(1), measure(smallCount), measure(10*smallCount)
	maxCount := fixed.count + maxCountRatio*max(small.count-fixed.count, 0) + countMargin
	maxBytes := fixed.bytes + maxBytesRatio*max(small.bytes-fixed.bytes, 0) + bytesMargin
	if large.count > maxCount || large.bytes > maxBytes {
		t.Errorf("%s: allocations grew from %+v to %+v, expected at most %+v",
			shape.name, small, large, allocationCost{maxCount, maxBytes})
	}
}
