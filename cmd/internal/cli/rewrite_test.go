package cli_test

import (
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"urlbot/internal/link/record"
)

// rewrite runs "urlbot decode" with the space-separated options on stdin.
func rewrite(stdin io.Reader, options string) runResult {
	return runCLI(invocation{args: strings.Fields("decode " + options), stdin: stdin})
}

// isOnlyRejection reports whether the run failed with a single message, which has the format of a rejected edit.
func isOnlyRejection(result runResult) bool {
	return result.status == 1 && rejectionPattern.MatchString(result.stderr)
}

var rejectionPattern = regexp.MustCompile(`^urlbot: Line \d+: .*\n$`)

func TestRewritingPreservesBytesOutsideLinks(t *testing.T) {
	fragments := []string{
		"\n", "\r", "\r\n", "\n", "\r\n", " ", "\t", "\uFEFF", "\uFFFD", "word", "é", "語", "🙂",
		"{", "}", `"a":`, "<p>", "</p>", "\\", "a:", "- ", "'",
	}
	encodings := []struct {
		encoding.Encoding
		byteOrderMark string
	}{
		{encoding.Nop, ""},
		{encoding.Nop, "\uFEFF"},
		{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "\uFEFF"},
		{unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "\uFEFF"},
		{charmap.Windows1252, ""},
	}
	// Each edit changes the link that it is paired with, and nothing in fragments.
	edits := []struct{ options, link, expected string }{
		{"--clean", " https://a.example/?gclid=1 ", " https://a.example/ "},
		{"--clean --whole", " https://a.example/?gclid=1 ", " https://a.example/ "},
		{"--remove a", " https://a.example/?a=1 ", " https://a.example/ "},
		{"--set a=2", " https://a.example/?a=1 ", " https://a.example/?a=2 "},
		{"--fix", " https://a.example/?a=b%2520c ", " https://a.example/?a=b%20c "},
		{"--defang", " https://a.example/ ", " hxxps://a[.]example/ "},
		{"--mask", " https://a.example/?pw=tulip ", " https://a.example/?pw=REDACTED "},
	}
	random := rand.New(rand.NewPCG(7, 8))
	generateText := func() (text string) {
		for range random.IntN(8) {
			text += fragments[random.IntN(len(fragments))]
		}
		return text
	}
	for range 5_000 {
		edit, file := edits[random.IntN(len(edits))], encodings[random.IntN(len(encodings))]
		if random.IntN(2) == 0 {
			edit.link, edit.expected = "", ""
		}
		before, after := file.byteOrderMark+generateText(), generateText()
		encoder := encoding.ReplaceUnsupported(file.NewEncoder())
		text, _ := encoder.String(before + edit.link + after)
		expected, _ := encoder.String(before + edit.expected + after)
		var stdin io.Reader = strings.NewReader(text)
		if random.IntN(2) == 0 {
			stdin = iotest.OneByteReader(stdin)
		}
		result := rewrite(stdin, edit.options)
		isRejected := isOnlyRejection(result)
		if isRejected && edit.link != "" {
			expected = text
		}
		if result.stdout != expected || result.status != 0 && !isRejected {
			t.Fatalf("%s of %q gives %#v, expected the output %q", edit.options, text, result, expected)
		}
	}
}

func TestRewritingPreservesCharset(t *testing.T) {
	result := rewrite(strings.NewReader("caf\xE9 https://a.example/\xE9?gclid=1\r\n"), "--clean --charset latin1")
	if expected := "caf\xE9 https://a.example/\xE9\r\n"; result.stdout != expected || result.status != 0 {
		t.Errorf("result is %#v, expected the output %q", result, expected)
	}
	result = rewrite(strings.NewReader("\x81 https://a.example/?gclid=1"), "--clean --charset shift_jis")
	if result.stdout != "" || result.status == 0 {
		t.Errorf("invalid Shift_JIS gives %#v, expected only an error", result)
	}
}

func TestRewritingRejectsInvalidUTF16(t *testing.T) {
	inputs := map[string]string{"unpaired surrogate": "\xFF\xFE\x00\xD8a\x00", "odd length": "\xFF\xFEa\x00b"}
	for name, text := range inputs {
		t.Run(name, func(t *testing.T) {
			result := rewrite(strings.NewReader(text), "--clean")
			if result.status != 1 || !strings.Contains(result.stderr, "UTF-16") {
				t.Errorf("result is %#v, expected an error about UTF-16", result)
			}
		})
	}
}

func TestRewritingOversizedElement(t *testing.T) {
	entry := "<url>\n<loc>\nhttps://a.example/?b=1%s\n</loc>\n</url>" + strings.Repeat(" ", 1_000) + "\n"
	buildSitemap := func(added string) string {
		entries := strings.Repeat(strings.Replace(entry, "%s", added, 1), 3*record.SoftLimit/len(entry))
		// The start tag of the element that contains the second link is in an earlier record.
		return "<urlset>\n" + entries + "https://a.example/?b=1\n</urlset>\n"
	}
	result := rewrite(strings.NewReader(buildSitemap("")+"https://a.example/?b=1"), "--set a=1")
	if result.stdout != buildSitemap("&amp;a=1")+"https://a.example/?b=1&a=1" || !isOnlyRejection(result) {
		suffix := result.stdout[len(result.stdout)-100:]
		t.Errorf("output ends in %q, with status %d and stderr %q", suffix, result.status, result.stderr)
	}
}
