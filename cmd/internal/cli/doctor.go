package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"urlbot"
	"urlbot/internal/i18n"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/socketmode"
)

// runDoctor checks the rules file, the bot token, its scopes and a Socket Mode connection.
// It prints one line per check, with a hint for each failure.
func runDoctor(c *console, config Config, rules *ruleset.Set) int {
	settings, ok := parseSlackConfig(c, config)
	if !ok {
		return exitUsage
	}
	settings.client.Log = slog.New(slog.DiscardHandler)
	client := socketmode.New(settings.client)

	if rules != nil {
		printCheck(c, checkPassed, formatRuleCounts(c.writer, rules))
	}
	isBotTokenValid := checkBotToken(c, config, settings, client)
	isAppTokenValid := checkAppToken(c, config, client)
	if !isBotTokenValid || !isAppTokenValid {
		return exitFailure
	}
	return exitOK
}

// A checkResult is the symbol that starts the line of a check.
type checkResult string

const (
	checkPassed  checkResult = "✓"
	checkSkipped checkResult = "-"
	checkWarning checkResult = "!"
	checkFailed  checkResult = "✗"
)

func printCheck(c *console, result checkResult, message i18n.Line) {
	fmt.Fprintln(c.Stdout, result, message.Quoted())
}

// checkBotToken reports whether Slack accepts the bot token and has granted it every scope in the manifest.
func checkBotToken(c *console, config Config, settings slackConfig, client *socketmode.Client) bool {
	identity, err := client.Identify(context.Background())
	if err != nil {
		printConnectionError(c, config, botToken, err)
		return false
	}
	printCheck(c, checkPassed, c.writer.Line("doctor.bot_token_valid", identity.User, identity.Team))
	missing := formatDifference(urlbot.Scopes(), identity.Scopes)
	unused := formatDifference(identity.Scopes, urlbot.Scopes(urlbot.Threads, urlbot.Watch))
	if missing != "" {
		printCheck(c, checkFailed, c.writer.Line("doctor.scopes_missing", missing))
	}
	if unused != "" {
		printCheck(c, checkWarning, c.writer.Line("doctor.scopes_unused", unused))
	}
	if missing == "" && unused == "" {
		printCheck(c, checkPassed, c.writer.Line("doctor.scopes_match"))
	}
	printThreadAccess(c, identity.Scopes, settings.reaction)
	printWatchedChannels(c, identity.Scopes, len(settings.watchedChannels))
	return missing == ""
}

// printThreadAccess prints whether grantedScopes enable [urlbot.Threads]. A bot token cannot read the
// app's event subscriptions, so the message only names the events.
func printThreadAccess(c *console, grantedScopes []string, reaction string) {
	switch missing := formatDifference(urlbot.Threads.Scopes, grantedScopes); missing {
	case "":
		events := strings.Join(urlbot.Threads.Events, ", ")
		printCheck(c, checkPassed, c.writer.Line("doctor.threads_enabled", reaction, events))
	case formatDifference(urlbot.Threads.Scopes, nil):
		printCheck(c, checkSkipped, c.writer.Line("doctor.threads_disabled"))
	default:
		printCheck(c, checkWarning, c.writer.Line("doctor.threads_incomplete", missing))
	}
}

// printWatchedChannels prints whether grantedScopes enable [urlbot.Watch], and whether a channel is configured.
func printWatchedChannels(c *console, grantedScopes []string, channelCount int) {
	missing := formatDifference(urlbot.Watch.Scopes, grantedScopes)
	switch {
	case channelCount == 0:
		printCheck(c, checkSkipped, c.writer.Line("doctor.watch_disabled"))
	case missing != "":
		printCheck(c, checkWarning, c.writer.Line("doctor.watch_missing_scopes", missing))
	default:
		events := formatDifference(urlbot.Watch.Events, urlbot.Threads.Events)
		printCheck(c, checkPassed, c.writer.FormatCount("doctor.watch_enabled", channelCount, events))
	}
}

// checkAppToken reports whether the app-level token can open a Socket Mode connection.
func checkAppToken(c *console, config Config, client *socketmode.Client) bool {
	if err := client.TrySocket(context.Background()); err != nil {
		printConnectionError(c, config, appToken, err)
		return false
	}
	printCheck(c, checkPassed, c.writer.Line("doctor.socket_opened"))
	return true
}

// printConnectionError prints a failed check for err, the error of a request that used token.
func printConnectionError(c *console, config Config, token tokenType, err error) {
	if tokenErr, ok := errors.AsType[*socketmode.TokenError](err); ok {
		printCheck(c, checkFailed, formatTokenError(c.writer, config, tokenErr))
		return
	}
	code := err.Error()
	hint := formatConnectionHint(c.writer, config, code)
	if hint == nil {
		hint = c.writer.Line("doctor.network_hint")
	}
	printCheck(c, checkFailed, c.writer.Line("doctor.check_failed", token.variable, code).Join(" ", hint))
}

// formatDifference returns the items that are not in excluded, separated by commas.
func formatDifference(items, excluded []string) string {
	isExcluded := func(item string) bool { return slices.Contains(excluded, item) }
	return strings.Join(slices.DeleteFunc(slices.Clone(items), isExcluded), ", ")
}
