package bot

import (
	"context"
	"slices"
	"strings"

	"urlbot/bot/internal/message"
	"urlbot/internal/socketmode"
)

type eventPayload struct {
	Event struct {
		message.Message
		socketmode.EventHeader
		Tab  string `json:"tab"`
		Item struct {
			Channel string `json:"channel"`
			TS      string `json:"ts"`
		} `json:"item"` // the target of a reaction
	} `json:"event"`
	Authorizations []struct {
		UserID string `json:"user_id"`
		IsBot  bool   `json:"is_bot"`
	} `json:"authorizations"`
}

// newMessageSubtypes are the subtypes of a new message. The others are edits, deletions and system notices.
var newMessageSubtypes = []string{"", "file_share", "thread_broadcast", "me_message", "bot_message"}

// Accepts reports whether event may need a response. With the optional scopes, most events are other reactions and
// messages in unwatched channels.
func (a *App) Accepts(event socketmode.EventHeader) bool {
	switch event.Type {
	case "reaction_added":
		name, _, _ := strings.Cut(event.Reaction, "::") // A skin tone follows.
		return name == a.Reaction
	case "message":
		return event.ChannelType == "im" || slices.Contains(a.WatchedChannels, event.Channel)
	}
	return true
}

// routeEvent populates inv from an Events API payload that [App.Accepts], and selects the handler.
func routeEvent(inv *invocation, payload *eventPayload) route {
	event, msg := &payload.Event, &payload.Event.Message
	for _, authorization := range payload.Authorizations {
		if authorization.IsBot {
			inv.botUserID = authorization.UserID
		}
	}
	inv.userID = msg.User
	inv.session = session{Channel: event.Channel, ThreadTS: msg.ThreadTS}

	isNew := slices.Contains(newMessageSubtypes, msg.Subtype)
	isFromUser := msg.User != "" && msg.User != inv.botUserID && msg.BotID == ""
	switch {
	case event.Type == "app_home_opened" && event.Tab == "home":
		inv.isHomeTab = true
		return route{kindHomeTab, func(ctx context.Context) error { return inv.sendPrivate(ctx, buildHelp(inv, "")) }}
	case event.Type == "reaction_added" && isFromUser && event.Item.TS != "":
		inv.session.Channel = event.Item.Channel
		return route{kindReaction, func(ctx context.Context) error { return handleReaction(ctx, inv, event.Item.TS) }}
	case !isNew:
	case event.Type == "app_mention" && (event.ChannelType == "im" || strings.HasPrefix(event.Channel, "D")):
		// Slack also delivers a mention in a DM as a message event.
	case event.Type == "app_mention" && isFromUser:
		return route{kindMention, func(ctx context.Context) error { return handleMention(ctx, inv, msg) }}
	case event.Type != "message" || msg.Edited != nil:
	case event.ChannelType != "im":
		// A user's mention also arrives as an app_mention event. Another app's message in a thread may be a reply to
		// urlbot's.
		if isFromUser && !msg.Mentions(inv.botUserID) || !isFromUser && !msg.IsReply() {
			return route{kindWatch, func(ctx context.Context) error { return handleWatchedMessage(ctx, inv, msg) }}
		}
	case isFromUser:
		inv.isDM = true
		return route{kindDirectMessage, func(ctx context.Context) error { return handleMessage(ctx, inv, msg) }}
	}
	return route{}
}

// isOwnMessage reports whether urlbot posted msg. A message that it posted through a response_url has no user.
func isOwnMessage(ctx context.Context, inv *invocation, msg *message.Message) bool {
	return msg.User != "" && msg.User == inv.botUserID || msg.BotID != "" && msg.BotID == inv.delivery.GetBotID(ctx)
}
