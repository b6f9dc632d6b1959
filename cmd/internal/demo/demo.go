// Package demo runs the Slack app against a fake Slack server, with a text prompt as the user interface.
// It renders only what the app sent to that server.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"urlbot"
	"urlbot/bot"
	"urlbot/cmd/internal/input"
	"urlbot/cmd/internal/terminal"
	"urlbot/internal/engine"
	"urlbot/internal/fakeslack"
	"urlbot/internal/i18n"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/socketmode"
	"urlbot/internal/view"
)

// Example is the command that "urlbot demo" runs first.
const Example = "/urldecode https://eur01.safelinks.protection.outlook.com/?url=" +
	"https%3A%2F%2Fexample.com%2Fsearch%3Fq%3Dcaf%25C3%25A9%26token%3Da1b2c3d4"

const (
	responseTimeout = 10 * time.Second
	watchedChannel  = "C0PHISHING"
)

// A Demo is one interactive session. Set the exported fields before calling Run.
type Demo struct {
	Out         io.Writer
	Screen      terminal.Screen
	Lang        i18n.Lang
	Zone        *time.Location // for displayed dates; nil means time.Local
	Rules       *ruleset.Set   // including user-defined rules; nil for the built-in rules only
	Interactive bool           // the input is a terminal, which echoes each line

	language      *i18n.Language
	slack         *fakeslack.Slack
	stopApp       func()
	finishedCount atomic.Int64  // the number of envelopes that the app has finished
	requestDone   chan struct{} // receives a value when finishedCount increases

	channel       string
	lastMessage   *fakeslack.Message // the user's most recent message in channel, excluding replies
	renderedCount int                // the number of changes already rendered
	choices       []choice
}

// Run executes initialLines, and then each line of in until EOF or ":quit". A trailing backslash continues a line.
func (d *Demo) Run(in io.Reader, initialLines ...string) error {
	d.language = i18n.For(d.Lang)
	d.channel = fakeslack.General
	d.requestDone = make(chan struct{}, 1)
	d.slack = fakeslack.Start(fakeslack.Options{Scopes: urlbot.Scopes(urlbot.Watch), Events: urlbot.Watch.Events})
	defer d.slack.Close()
	d.slack.Invite(watchedChannel)
	err := d.startApp()
	defer func() { d.stopApp() }()
	if err != nil {
		return err
	}
	for _, line := range initialLines {
		d.printMessage("demo.intro")
		d.printPrompt()
		d.handleLine(line, true)
		d.print("\n")
		d.printMessage("demo.next_steps")
	}
	d.printPrompt()
	continuedLines := ""
	for batch, err := range input.Batches(in, input.Options{Interactive: d.Interactive}) {
		if errors.Is(err, input.ErrLineTruncated) {
			d.printMessage("cli.line_truncated", d.language.FormatNumber(input.MaxTerminalLineBytes))
			continuedLines = ""
			d.printPrompt()
			continue
		}
		if err != nil {
			return err
		}
		for _, line := range engine.Lines(batch.Text, false, batch.Line) {
			if text, ok := strings.CutSuffix(line, `\`); ok {
				continuedLines += text + "\n"
				continue
			}
			shouldContinue := d.handleLine(continuedLines+line, !d.Interactive)
			if !shouldContinue {
				return nil
			}
			continuedLines = ""
			d.printPrompt()
		}
	}
	if continuedLines != "" {
		d.handleLine(continuedLines, !d.Interactive)
	}
	d.print("\n")
	return nil
}

func (d *Demo) startApp() error {
	ctx, cancel := context.WithCancel(context.Background())
	client := socketmode.New(socketmode.Config{
		AppToken: fakeslack.AppToken, BotToken: fakeslack.BotToken, APIURL: d.slack.APIURL,
		Log: slog.New(slog.DiscardHandler),
		OnFinished: func() {
			d.finishedCount.Add(1)
			select {
			case d.requestDone <- struct{}{}:
			default:
			}
		},
	})
	socketCount := d.slack.OpenedSocketCount()
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		app := bot.New(d.Lang)
		app.Rules = d.Rules
		app.WatchedChannels = []string{watchedChannel}
		_ = client.Run(ctx, app) // Run fails only on a rejected token, and these tokens are valid.
	}()
	d.stopApp = func() {
		cancel()
		<-stopped
	}
	connected := d.slack.WaitForSockets(socketCount+2, responseTimeout)
	if !connected {
		return errors.New(d.language.Text("demo.no_response"))
	}
	return nil
}

// renderResponse waits until the app has handled action, and renders the resulting changes.
// A nil action means that Slack would not have allowed it.
func (d *Demo) renderResponse(action *fakeslack.Action) {
	if action == nil {
		d.printMessage("demo.invalid_command")
		return
	}
	d.waitForApp(action)
	d.renderChanges()
}

// renderResponseOrHint is like renderResponse, but prints hint if the app does not respond or action is nil.
func (d *Demo) renderResponseOrHint(action *fakeslack.Action, hint i18n.MessageID) {
	if action != nil {
		d.waitForApp(action)
	}
	if !slices.ContainsFunc(d.slack.Changes(d.renderedCount), isAppMessage) {
		d.printMessage(hint)
	}
	d.renderChanges()
}

// waitForApp blocks until the app has acknowledged action and finished all envelopes. One action can cause several:
// a mention is also a message event, and so is the app's reply.
func (d *Demo) waitForApp(action *fakeslack.Action) {
	timeout := time.After(responseTimeout)
	for d.finishedCount.Load() < int64(d.slack.SentFrameCount()) {
		select {
		case <-d.requestDone:
		case <-timeout:
			d.printMessage("demo.no_response")
			d.finishedCount.Store(int64(d.slack.SentFrameCount())) // Do not wait for a lost envelope again.
			return
		}
	}
	action.WaitForAck()
}

func (d *Demo) print(text string) { _, _ = fmt.Fprint(d.Out, text) }
func (d *Demo) printPrompt()      { d.print("\n" + channelNames[d.channel] + "> ") }

func (d *Demo) printMessage(id i18n.MessageID, args ...string) {
	d.print(d.Screen.Render(view.Line(d.language.Line(id, args...))))
}
