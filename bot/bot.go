// Package bot implements urlbot's Slack app. It parses each Socket Mode envelope into an
// [engine.Request], runs it, renders the result as Block Kit and delivers the response.
//
// envelope.go and event.go route an envelope to a handler: commands.go for slash commands and shortcuts,
// mention.go and thread.go for messages to the app, watch.go for reactions and watched channels,
// actions.go for buttons, and form.go, builder.go and preview.go for modals. response.go builds the
// response and responder.go delivers it. stored.go defines the JSON that Slack stores.
package bot

import (
	"context"
	"time"

	"github.com/slack-go/slack"

	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/socketmode"
	"urlbot/internal/ttlcache"
)

// App is urlbot's [socketmode.Handler]. Request state travels in button values and modal metadata,
// so any replica can handle any envelope, unless that state exceeds Slack's size limits.
type App struct {
	// FormUpdateDelay is the minimum time between acknowledging a form submission and sending a
	// result that was too large for the acknowledgement. If the update arrived first, the
	// acknowledgement would overwrite it with "Working…".
	FormUpdateDelay time.Duration
	// Rules contains the custom rules. If it is nil, only the built-in rules apply.
	Rules *ruleset.Set
	// Reaction is the name of the emoji, without colons, that asks for a reply to a message.
	Reaction string
	// WatchedChannels lists the IDs of the channels whose messages are checked without a mention.
	WatchedChannels []string

	defaultLang     i18n.Lang
	overflow        overflowCache
	recentShares    *ttlcache.Cache // deduplicates repeated clicks on Share
	repliedMessages *ttlcache.Cache // the messages that got a reply, by channel and timestamp
}

// New returns an App that responds in defaultLang unless a request specifies a language.
func New(defaultLang i18n.Lang) *App {
	return &App{
		FormUpdateDelay: 250 * time.Millisecond,
		Reaction:        "link",
		defaultLang:     defaultLang,
		overflow:        overflowCache{ttlcache.New(30*time.Minute, 8<<20)},
		recentShares:    ttlcache.New(30*time.Second, 1<<20),
		repliedMessages: ttlcache.New(24*time.Hour, 4<<20),
	}
}

// An invocation is the state of one envelope while it is handled.
type invocation struct {
	responder
	app *App

	botUserID string         // set only for an event
	formInput engine.Request // the current values of the open form's inputs
	sourceID  string         // timestamp of the message, or ID of the view, that contains the clicked button
	sharerID  string         // the user who shared the clicked message, if it is a shared one
	sharing   engine.Sharing // which values a shared response leaves unredacted
}

// Ack returns the acknowledgement of envelope. It has a payload in two cases: for a modal
// submission, where an empty one closes the modal, and for a slash command under overload, where
// it is the only reply that needs no worker.
func (a *App) Ack(envelope socketmode.Envelope, overloaded bool) socketmode.Ack {
	if envelope.Type == envelopeSlashCommand && overloaded {
		busy := slack.WebhookMessage{
			ResponseType: slack.ResponseTypeEphemeral,
			Text:         i18n.For(a.defaultLang).Text("slack.busy"),
		}
		return socketmode.Ack{Payload: []byte(marshalJSON(busy))}
	}
	if !envelope.IsViewSubmission { // Other envelopes are acknowledged before they are parsed.
		return socketmode.Ack{}
	}
	inv, route := a.parseEnvelope(envelope, nil)
	switch route.kind {
	case kindFormSubmission:
		return acknowledgeForm(inv, overloaded)
	case kindPreviewSubmission:
		return acknowledgePreview(inv, route.handle == nil, overloaded)
	}
	return socketmode.Ack{}
}

// Handle responds to envelope through delivery, and returns the kind of request for the log.
func (a *App) Handle(ctx context.Context, envelope socketmode.Envelope, delivery *socketmode.Delivery) (string, error) {
	_, route := a.parseEnvelope(envelope, delivery)
	if route.handle == nil {
		return kindIgnored, socketmode.ErrIgnored
	}
	return route.kind, route.handle(ctx)
}

// NotifyFailure tells the user who sent envelope why it will get no response.
func (a *App) NotifyFailure(
	ctx context.Context, envelope socketmode.Envelope, reason socketmode.FailureReason, delivery *socketmode.Delivery,
) error {
	inv, route := a.parseEnvelope(envelope, delivery)
	if route.handle == nil || route.kind == kindHomeTab || route.kind == kindWatch {
		return nil
	}
	switch reason {
	case socketmode.Overloaded:
		return notifyUser(ctx, inv, "slack.busy")
	case socketmode.Stopping:
		return notifyUser(ctx, inv, "slack.shutting_down")
	default:
		return notifyUser(ctx, inv, "slack.internal_error")
	}
}
