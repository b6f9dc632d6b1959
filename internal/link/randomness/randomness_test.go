package randomness_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"urlbot/internal/link/randomness"
)

func ExampleFindRandomSpans() {
	text := "how-tokens-work-1a2b3c4d5e6f.html"
	for start, end := range randomness.FindRandomSpans(text) {
		fmt.Println(text[start:end])
	}
	// Output: 1a2b3c4d5e6f
}

var removeDelimiters = strings.NewReplacer("«", "", "»", "").Replace

// delimitSpans inserts « and » around each random span of text.
func delimitSpans(text string) string {
	var delimited strings.Builder
	previousEnd := 0
	for start, end := range randomness.FindRandomSpans(text) {
		delimited.WriteString(text[previousEnd:start] + "«" + text[start:end] + "»")
		previousEnd = end
	}
	return delimited.String() + text[previousEnd:]
}

// readCases returns the lines of the named files in testdata, without comments and empty lines.
func readCases(tb testing.TB, names ...string) []string {
	tb.Helper()
	var cases []string
	for _, name := range names {
		file, err := os.ReadFile("testdata/" + name)
		if err != nil {
			tb.Fatal(err)
		}
		for line := range strings.Lines(string(file)) {
			line = strings.TrimSpace(line)
			if line != "" && line[0] != '#' {
				cases = append(cases, line)
			}
		}
	}
	return cases
}

func TestFindRandomSpans(t *testing.T) {
	for _, expected := range readCases(t, "readable.txt", "opaque.txt") {
		input := removeDelimiters(expected)
		t.Run(input, func(t *testing.T) {
			if actual := delimitSpans(input); actual != expected {
				t.Errorf("\nactual:   %s\nexpected: %s", actual, expected)
			}
		})
	}
}

func TestFindRandomSpansDoesNotAllocate(t *testing.T) {
	text := removeDelimiters(strings.Join(readCases(t, "readable.txt", "opaque.txt"), "\n"))
	allocations := testing.AllocsPerRun(10, func() { countSpans(text) })
	if allocations != 0 {
		t.Errorf("got %v allocations, expected none", allocations)
	}
}

func FuzzFindRandomSpans(f *testing.F) {
	for _, delimited := range readCases(f, "readable.txt", "opaque.txt") {
		f.Add(removeDelimiters(delimited))
	}
	for _, text := range []string{
		"", "./~./~./~", "--------.a", "p\x00a\x00s\x00s\x00", "%2F%2f%zz%", "\xffk4vdppOgIOVgwJ5R\x80",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		previousEnd := 0
		for start, end := range randomness.FindRandomSpans(text) {
			if start < previousEnd || end < start+8 || end > len(text) {
				t.Fatalf("span [%d, %d) after offset %d in %d bytes", start, end, previousEnd, len(text))
			}
			// A span that is all ASCII cannot split a rune.
			if strings.ContainsFunc(text[start:end], func(r rune) bool { return r >= utf8.RuneSelf }) {
				t.Fatalf("span %q is not ASCII", text[start:end])
			}
			previousEnd = end
		}
		if randomness.ContainsRandomSpan(text) != (previousEnd > 0) {
			t.Fatal("ContainsRandomSpan disagrees with FindRandomSpans")
		}
	})
}

func countSpans(text string) int {
	count := 0
	for range randomness.FindRandomSpans(text) {
		count++
	}
	return count
}

func BenchmarkFindRandomSpans(b *testing.B) {
	for _, input := range []struct{ name, text string }{
		{"value", "newsletter"},
		{"sentence", "The password-reset link in yesterday's message expired. Could you generate another?"},
		{"readable", strings.Join(readCases(b, "readable.txt"), "\n")},
		{"opaque", removeDelimiters(strings.Join(readCases(b, "opaque.txt"), "\n"))},
		{"short segments 1kB", strings.Repeat("a-", 500)},
		{"short segments 1MB", strings.Repeat("a-", 500_000)},
	} {
		b.Run(input.name, func(b *testing.B) {
			b.SetBytes(int64(len(input.text)))
			b.ReportAllocs()
			for b.Loop() {
				countSpans(input.text)
			}
		})
	}
}
