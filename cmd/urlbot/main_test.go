//go:build unix

// These tests run the built binary, for behavior that depends on the process: signals, pipes, a
// pseudo-terminal, environment variables and a shell. Package cli has the in-process tests.
package main_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"urlbot/internal/fakeslack"
)

const (
	waitTimeout = 30 * time.Second

	// tokenVariables is a prefix for a shell command that sets the tokens of the fake Slack server.
	tokenVariables = "SLACK_APP_TOKEN=" + fakeslack.AppToken + " SLACK_BOT_TOKEN=" + fakeslack.BotToken + " "
)

// binaryDirectory contains the urlbot binary that TestMain builds.
var binaryDirectory string

func TestMain(m *testing.M) {
	var err error
	if binaryDirectory, err = os.MkdirTemp("", "urlbot"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binaryDirectory)
	if output, err := exec.Command("go", "build", "-o", binaryDirectory, ".").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("go build: %v\n%s", err, output))
	}
	m.Run()
}

// newShellCommand returns a command that runs script with bash in an empty directory, with
// SLACK_API_URL set to the URL of slack.
func newShellCommand(t *testing.T, slack *fakeslack.Slack, script string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "bash", "-c", script)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{
		"PATH=" + binaryDirectory + string(filepath.ListSeparator) + os.Getenv("PATH"),
		"SLACK_API_URL=" + slack.APIURL,
		"LC_ALL=C.UTF-8",
	}
	return cmd
}

// runShell returns the combined stdout and stderr of script, followed by "[exit status N]" unless N is 0.
func runShell(t *testing.T, slack *fakeslack.Slack, script string) string {
	output, err := newShellCommand(t, slack, script).CombinedOutput()
	if err != nil {
		return fmt.Sprintf("%s[%v]\n", output, err)
	}
	return string(output)
}

func startSlack(t *testing.T, options fakeslack.Options) *fakeslack.Slack {
	slack := fakeslack.Start(options)
	t.Cleanup(slack.Close)
	return slack
}

// waitForSockets waits until the app has opened both of its Socket Mode connections.
func waitForSockets(t *testing.T, slack *fakeslack.Slack) {
	t.Helper()
	if !slack.WaitForSockets(2, waitTimeout) {
		t.Fatalf("the app did not connect within %v", waitTimeout)
	}
}
