package cli_test

import (
	"context"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"urlbot"
	"urlbot/cmd/internal/cli"
	"urlbot/internal/fakeslack"
)

const waitTimeout = 30 * time.Second

// defaultSlack is the server of every run whose configuration names no other, so that no test can reach slack.com.
var defaultSlack *fakeslack.Slack

func TestMain(m *testing.M) {
	defaultSlack = fakeslack.Start(fakeslack.Options{Scopes: urlbot.Scopes()})
	defer defaultSlack.Close()
	m.Run()
}

// An invocation is the input of one run. Neither stream is a terminal.
type invocation struct {
	args    []string
	stdin   io.Reader // nil for empty input
	config  cli.Config
	release string
}

// A runResult is the output and exit status of one run.
type runResult struct {
	stdout, stderr string
	status         int
}

// runCLI calls [cli.Run] in process.
func runCLI(in invocation) runResult {
	return runCLIContext(context.Background(), in)
}

// runCLIContext is like runCLI, and shuts down "serve" when ctx is canceled.
func runCLIContext(ctx context.Context, in invocation) runResult {
	if in.config.APIURL == "" {
		in.config.APIURL = cli.Setting(defaultSlack.APIURL)
	}
	if in.stdin == nil {
		in.stdin = strings.NewReader("")
	}
	var stdout, stderr strings.Builder
	status := cli.Run(cli.Process{
		Streams:    cli.Streams{Stdin: in.stdin, Stdout: &stdout, Stderr: &stderr},
		Args:       in.args,
		Config:     in.config,
		Release:    in.release,
		InitServer: func() context.Context { return ctx },
	})
	return runResult{stdout: stdout.String(), stderr: stderr.String(), status: status}
}

// runArgs runs the CLI with config, space-separated args and empty stdin.
func runArgs(config cli.Config, args string) runResult {
	return runCLI(invocation{args: strings.Fields(args), config: config})
}

// startSlack starts a fake Slack server that grants scopes, and returns it with a configuration that connects to it.
func startSlack(t *testing.T, scopes []string) (*fakeslack.Slack, cli.Config) {
	slack := fakeslack.Start(fakeslack.Options{Scopes: scopes})
	t.Cleanup(slack.Close)
	config := cli.Config{AppToken: fakeslack.AppToken, BotToken: fakeslack.BotToken, APIURL: cli.Setting(slack.APIURL)}
	return slack, config
}

// startServe runs "urlbot serve" with config and waits until it has connected to slack.
// The server runs until stop is called or the test ends.
func startServe(t *testing.T, slack *fakeslack.Slack, config cli.Config) (stop func() runResult) {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan runResult, 1)
	go func() { done <- runCLIContext(ctx, invocation{args: []string{"serve"}, config: config}) }()
	stop = sync.OnceValue(func() runResult {
		cancel()
		return <-done
	})
	t.Cleanup(func() { stop() })
	if !slack.WaitForSockets(2, waitTimeout) {
		t.Fatalf("the app did not connect within %v: %s", waitTimeout, stop().stderr)
	}
	return stop
}

// sendCommand sends a slash command such as "/urldecode a" to the app, and returns the response.
func sendCommand(t *testing.T, slack *fakeslack.Slack, commandLine string) fakeslack.Message {
	t.Helper()
	changeCount := len(slack.Changes(0))
	name, text, _ := strings.Cut(commandLine, " ")
	slack.SendCommand(fakeslack.General, name, text)
	if !slack.WaitUntil(waitTimeout, func() bool { return len(slack.Changes(changeCount)) > 0 }) {
		t.Fatalf("no response to %s within %v", commandLine, waitTimeout)
	}
	return slack.Changes(changeCount)[0].Message
}
