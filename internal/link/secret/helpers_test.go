package secret_test

import (
	"cmp"
	"encoding/base64"
	"strings"
	"testing"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/redact"
	"urlbot/internal/link/secret"
	"urlbot/internal/link/tracker"
)

// The tests in this package observe the detected spans through the text that package redact produces.

const (
	randomID = "Zk3pQ9vLm2Xc7TbR1nWy"
	otherID  = "q8Xw2Jz5Kv9Rb4Nf7Hd3"
	shortKey = "x7k2q9"
)

func encodeBase64(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) }

func buildJWT(claims string) string {
	return encodeBase64(`{"alg":"HS256"}`) + "." + encodeBase64(claims) + ".c2ln"
}

func parseInput(detector *secret.Detector, text string) secret.Input {
	tree := parser.Parse(text, parser.Options{})
	return secret.Input{Tree: tree, Secrets: detector.FindSecrets(tree), Trackers: tracker.Builtin}
}

func copyText(detector *secret.Detector, text string, options redact.Options) *redact.Copy {
	return redact.MakeCopy(detector, parseInput(detector, text), options)
}

// copyWithAllSelected returns the redacted copy of text in which every choice is selected.
func copyWithAllSelected(detector *secret.Detector, text string) *redact.Copy {
	var positions []string
	for _, choice := range copyText(detector, text, redact.Options{}).Choices {
		positions = append(positions, choice.Position)
	}
	return copyText(detector, text, redact.Options{Selected: positions})
}

// parseAnnotated returns annotated without its « and », and the same text with each «span» redacted.
func parseAnnotated(annotated string) (input, redacted string) {
	for i, segment := range strings.Split(strings.ReplaceAll(annotated, "»", "«"), "«") {
		input += segment
		redacted += []string{segment, redact.Redacted}[i%2]
	}
	return input, strings.ReplaceAll(redacted, redact.Redacted+"@mail", redact.Ellipsis+"@mail")
}

func checkEqual(t *testing.T, actual, expected string) {
	t.Helper()
	if actual != expected {
		t.Errorf("\nactual:   %s\nexpected: %s", actual, expected)
	}
}

// checkSecrets checks that exactly the «spans» of each text remain redacted when every choice is
// selected. A span that is detected only as opaque or personal therefore fails the test.
func checkSecrets(t *testing.T, detector *secret.Detector, annotatedTexts ...string) {
	t.Helper()
	for _, annotated := range annotatedTexts {
		t.Run(annotated, func(t *testing.T) {
			input, expected := parseAnnotated(annotated)
			checkEqual(t, copyWithAllSelected(detector, input).Root.Value, expected)
		})
	}
}

// checkPersonal checks that exactly the «spans» of each text are redacted with KeepIDs, and that
// selecting every choice restores the input.
func checkPersonal(t *testing.T, detector *secret.Detector, annotatedTexts ...string) {
	t.Helper()
	for _, annotated := range annotatedTexts {
		t.Run(annotated, func(t *testing.T) {
			input, expected := parseAnnotated(annotated)
			checkEqual(t, copyText(detector, input, redact.Options{KeepIDs: true}).Root.Value, expected)
			checkEqual(t, copyWithAllSelected(detector, input).Root.Value, input)
		})
	}
}

// A redactionCase is an input and its redacted form. An empty expected means that input is unchanged.
type redactionCase struct{ name, input, expected string }

// checkRedaction checks that MakeCopy and Mask produce the expected text with the default options,
// and that they count the same number of values.
func checkRedaction(t *testing.T, detector *secret.Detector, cases []redactionCase) {
	t.Helper()
	for _, tc := range cases {
		t.Run(tc.name, func(t *testing.T) {
			expected := cmp.Or(tc.expected, tc.input)
			c := copyText(detector, tc.input, redact.Options{})
			masked, count := redact.Mask(detector, parseInput(detector, tc.input), redact.Options{})
			checkEqual(t, c.Root.Value, expected)
			checkEqual(t, masked, expected)
			if copyCount := c.RedactedCount + c.TruncatedCount; count != copyCount {
				t.Errorf("Mask counts %d values, MakeCopy counts %d", count, copyCount)
			}
		})
	}
}
