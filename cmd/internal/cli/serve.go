package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"urlbot/bot"
	"urlbot/internal/i18n"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/socketmode"
)

// logFlushTimeout limits how long a blocked stderr can delay the exit of "serve".
const logFlushTimeout = 500 * time.Millisecond

// runServe runs the Slack app until the context from initServer is canceled or Slack rejects a token.
func runServe(c *console, config Config, rules *ruleset.Set, initServer func() context.Context) int {
	settings, ok := parseSlackConfig(c, config)
	if !ok {
		return exitUsage
	}
	ctx := initServer()
	logs := newLogWriter(c.Stderr)
	defer logs.close(logFlushTimeout)
	settings.client.Log = slog.New(slog.NewTextHandler(logs, &slog.HandlerOptions{Level: settings.logLevel}))
	settings.client.Hint = func(code string) string { return formatConnectionHint(c.writer, config, code).Quoted() }
	if err := disableCoreDumps(); err != nil {
		settings.client.Log.Warn("could not disable core dumps", "error", err)
	}
	logRuleCounts(settings.client.Log, rules)
	client := socketmode.New(settings.client)

	if config.HealthAddr != "" {
		metrics := newServerMetrics(client, logs)
		client.Observer = metrics
		server, err := startHealthServer(string(config.HealthAddr), client, metrics)
		if err != nil {
			return c.fail(exitUsage, i18n.Line{{Text: "URLBOT_HEALTH_ADDR: " + err.Error()}})
		}
		defer server.Close()
	}

	app := bot.New(c.lang)
	app.Rules = rules
	app.Reaction = settings.reaction
	app.WatchedChannels = settings.watchedChannels
	err := client.Run(ctx, app)
	if tokenErr, ok := errors.AsType[*socketmode.TokenError](err); ok {
		// A direct write to stderr could block.
		fmt.Fprintln(logs, "urlbot:", formatTokenError(c.writer, config, tokenErr).Quoted())
		return exitUsage
	}
	return exitOK
}

// startHealthServer serves the health endpoints of client and /metrics on address, until the server is closed.
func startHealthServer(address string, client *socketmode.Client, metrics http.Handler) (*http.Server, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	mux := client.NewHealthHandler()
	mux.Handle("GET /metrics", metrics)
	server := &http.Server{Handler: mux, ReadTimeout: 5 * time.Second}
	go func() { _ = server.Serve(listener) }() // Serve returns only after Close.
	return server, nil
}
