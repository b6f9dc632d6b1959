package cli_test

import (
	"strings"
	"testing"

	"urlbot/cmd/internal/cli"
)

func TestCompletionSubcommand(t *testing.T) {
	for _, tc := range []struct {
		args, expectedText string
		expectedStatus     int
	}{
		{"completion bash", "complete -F _urlbot urlbot", 0},
		{"completion zsh", "'--remove:remove a parameter'", 0},
		{"completion fish --lang pt", "-a 'version' -d 'Mostra a versão'", 0},
		{"completion", "bash, zsh, fish", 2},
		{"completion tcsh", "bash, zsh, fish", 2},
		{"completion bash zsh", "Unexpected argument", 2},
	} {
		result := runArgs(cli.Config{}, tc.args)
		if result.status != tc.expectedStatus || !strings.Contains(result.stdout+result.stderr, tc.expectedText) {
			t.Errorf("%s = %+v, expected status %d and %q", tc.args, result, tc.expectedStatus, tc.expectedText)
		}
	}
}
