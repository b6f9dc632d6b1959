package cli_test

import (
	"strings"
	"testing"
)

// maxLineAllocations is a third above the measured count, which the race detector raises slightly.
// Raise it only for a feature that needs the allocations.
const maxLineAllocations = 65

func TestJSONAllocationsPerLine(t *testing.T) {
	const line = "https://shop.example/checkout/review?q=caf%C3%A9+au+lait&page=2&utm_source=news&ts=1700000000" +
		"&next=https%3A%2F%2Fshop.example%2Fdone%3Forder%3D42&access_token=tulip77\n"
	const lineCount = 100
	stdin := strings.Repeat(line, lineCount)
	var result runResult
	allocations := testing.AllocsPerRun(10, func() {
		result = runCLI(invocation{args: []string{"decode", "--json"}, stdin: strings.NewReader(stdin)})
	}) / lineCount
	if strings.Count(result.stdout, `"value":"café au lait"`) != lineCount {
		t.Fatalf("output is incomplete: %s", result.stdout)
	}
	t.Logf("%v allocations per line", allocations)
	if allocations > maxLineAllocations {
		t.Errorf("%v allocations per line, expected at most %d", allocations, maxLineAllocations)
	}
}
