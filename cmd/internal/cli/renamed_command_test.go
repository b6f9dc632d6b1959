package cli_test

import (
	"strings"
	"testing"

	"urlbot"
	"urlbot/internal/fakeslack"
)

func TestRenamedSlashCommands(t *testing.T) {
	slack, config := startSlack(t, urlbot.Scopes())
	startServe(t, slack, config)
	for commandLine, expected := range map[string]string{
		"/link a%20b":        "a b",
		"/link-decode a%20b": "a b",
		"/link-encode a%20b": "a%2520b",
		"/link help":         "/urldecode", // The help always shows the default names.
	} {
		t.Run(commandLine, func(t *testing.T) {
			message := sendCommand(t, slack, commandLine)
			root := fakeslack.Node{Elements: message.Blocks}
			actual := root.PlainText()
			if !strings.Contains(actual, expected) {
				t.Errorf("the response is %q, expected it to contain %q", actual, expected)
			}
		})
	}
}
