package redact

import (
	"encoding/base64"
	"strings"
	"testing"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/secret"
	"urlbot/internal/link/tracker"
)

const (
	randomID = "Zk3pQ9vLm2Xc7TbR1nWy"
	otherID  = "q8Xw2Jz5Kv9Rb4Nf7Hd3"
)

type testCase struct{ name, input, expected string }

func encodeBase64(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) }

func buildJWT(claims string) string {
	return encodeBase64(`{"alg":"HS256"}`) + "." + encodeBase64(claims) + ".c2ln"
}

func parseInput(text string) secret.Input {
	tree := parser.Parse(text, parser.Options{})
	return secret.Input{Tree: tree, Secrets: secret.Builtin.FindSecrets(tree), Trackers: tracker.Builtin}
}

func copyText(text string, options Options) *Copy {
	return MakeCopy(secret.Builtin, parseInput(text), options)
}

// copyWithAllSelected returns the redacted copy of text in which every choice is selected.
func copyWithAllSelected(text string) *Copy {
	var positions []string
	for _, choice := range copyText(text, Options{}).Choices {
		positions = append(positions, choice.Position)
	}
	return copyText(text, Options{Selected: positions})
}

// formatParams returns the parameters of c as space-separated name=value pairs.
func formatParams(c *Copy) string {
	var pairs []string
	for _, n := range c.Nodes() {
		if n.IsParam() {
			pairs = append(pairs, n.Name+"="+n.Value)
		}
	}
	return strings.Join(pairs, " ")
}

func checkEqual[T comparable](t *testing.T, description string, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Errorf("%s = %v, expected %v", description, actual, expected)
	}
}
