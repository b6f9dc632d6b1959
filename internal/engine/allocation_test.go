package engine

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"urlbot/internal/report"
)

// measureAllocatedBytes returns the bytes allocated by running request for Slack, once private and once shared.
func measureAllocatedBytes(request Request) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	request.Parts = report.ForSlack
	_, _ = Run(request)
	request.Sharing = &Sharing{}
	_, _ = Run(request)
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// The "cost" section of the benchmark times similar inputs, and searches for others.
func TestAllocationsAreLinearInInputSize(t *testing.T) {
	for name, buildRequest := range map[string]func(count int) Request{
		"many differences under a long name": func(count int) Request {
			link := "/?" + strings.Repeat("\u200B", 2*count) + "=/?b="
			return Request{Op: Decode, Diff: true, Text: link + "1" + strings.Repeat("%26a", count) + "\n" + link + "2"}
		},
		"Markdown": func(count int) Request {
			return Request{Op: Decode, DecodeOptions: DecodeOptions{Plus: true},
				Text: strings.Repeat("[a](http://a.b/)", count)}
		},
		"blank lines": func(count int) Request {
			return Request{Op: Decode, Diff: true, Text: strings.Repeat("\n", 400*count)}
		},
		"links in a path": func(count int) Request {
			return Request{Op: Decode, EditOptions: EditOptions{Fix: true}, Text: strings.Repeat("(http://", count)}
		},
		"passwords": func(count int) Request {
			var text strings.Builder
			for i := range count {
				fmt.Fprintf(&text, "&pw=secretword%d&a=secretwo", i)
			}
			return Request{Op: Decode, Text: "/?" + text.String()}
		},
	} {
		t.Run(name, func(t *testing.T) {
			small, large := measureAllocatedBytes(buildRequest(500)), measureAllocatedBytes(buildRequest(2000))
			if large > 6*small || large > 32<<20 {
				t.Errorf("allocated %d bytes, and %d for four times the input", small, large)
			}
		})
	}
}
