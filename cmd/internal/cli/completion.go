package cli

import (
	"slices"
	"strings"

	"urlbot/cmd/internal/completion"
)

// runCompletion prints the completion script for the shell that args[0] names.
func runCompletion(c *console, args []string) int {
	if len(args) == 0 || !slices.Contains(completion.Shells, args[0]) {
		return c.fail(exitUsage, c.writer.Line("cli.invalid_shell", strings.Join(completion.Shells, ", ")))
	}
	return c.reportError(completion.WriteScript(c.Stdout, args[0], c.writer))
}
