package fakeslack

import (
	"encoding/json"
	"fmt"
	"slices"
)

// botMessage is the subtype of a message that is posted through a response_url or a webhook.
const botMessage = "bot_message"

// An event is the inner event of an Events API envelope, or a message in a payload.
type event struct {
	Type        string      `json:"type"`
	Subtype     string      `json:"subtype,omitempty"`
	User        string      `json:"user,omitempty"`
	Bot         string      `json:"bot_id,omitempty"`
	App         string      `json:"app_id,omitempty"`
	TS          string      `json:"ts,omitempty"`
	Thread      string      `json:"thread_ts,omitempty"`
	ReplyCount  int         `json:"reply_count,omitempty"`
	Text        string      `json:"text,omitempty"`
	Blocks      []Node      `json:"blocks,omitempty"`
	Edited      *editRecord `json:"edited,omitempty"`
	Channel     string      `json:"channel,omitempty"`
	ChannelType string      `json:"channel_type,omitempty"`
	Tab         string      `json:"tab,omitempty"`
	Reaction    string      `json:"reaction,omitempty"`
	Item        *event      `json:"item,omitempty"`
	Hidden      bool        `json:"hidden,omitempty"`
	DeletedTS   string      `json:"deleted_ts,omitempty"`
	Message     *event      `json:"message,omitempty"`
	Previous    *event      `json:"previous_message,omitempty"`
}

type editRecord struct {
	User string `json:"user"`
	TS   string `json:"ts"`
}

func (m Message) newEvent(kind string) event {
	e := event{
		Type: kind, Subtype: m.Subtype, User: m.User, TS: m.TS, Thread: m.Thread,
		Text: m.Text, Blocks: m.Blocks, Channel: m.Channel,
	}
	switch {
	case m.User == BotUser && m.Subtype == botMessage:
		e.User, e.Bot = "", botID
	case m.User == BotUser:
		e.Bot, e.App = botID, appID
	case m.Subtype == botMessage:
		e.Bot = otherBotID
	}
	if m.EditedTS != "" {
		e.Edited = &editRecord{User: m.User, TS: m.EditedTS}
	}
	if kind == "message" {
		e.ChannelType, _ = getChannelType(m.Channel)
	}
	return e
}

// JSON returns m as it appears in an event or interaction payload.
func (m Message) JSON() json.RawMessage { return marshalJSON(m.newEvent("message")) }

// newRevisionEvent returns the message_changed event from previous to current, or message_deleted if current is nil.
func (s *workspace) newRevisionEvent(previous Message, current *Message) event {
	e := Message{TS: s.nextID("1790000000."), Channel: previous.Channel}.newEvent("message")
	e.Hidden = true
	e.Previous = new(previous.newEvent("message"))
	if current == nil {
		e.Subtype, e.DeletedTS = "message_deleted", previous.TS
	} else {
		e.Subtype, e.Message = "message_changed", new(current.newEvent("message"))
	}
	return e
}

// isSubscribed reports whether the app subscribes to eventName, has scope, and is a member of channel.
func (s *workspace) isSubscribed(eventName, scope, channel string) bool {
	return slices.Contains(s.options.Events, eventName) && s.hasScope(scope) && s.members[channel]
}

// isSubscribedToMessages reports whether the app receives the message events of channel through [Options.Events].
func (s *workspace) isSubscribedToMessages(channel string) bool {
	channelType, scope := getChannelType(channel)
	return s.isSubscribed("message."+channelType+"s", scope, channel)
}

// queueEvent queues e, an event about m, if the app is subscribed to it. It cannot be sent while mu is held.
func (s *workspace) queueEvent(m Message, e event) {
	if !m.Ephemeral && s.isSubscribedToMessages(m.Channel) {
		s.pendingEvents = append(s.pendingEvents, e)
	}
}

// sendPendingEvents sends the events from queueEvent. It acquires mu.
func (s *workspace) sendPendingEvents() {
	s.mu.Lock()
	events := s.pendingEvents
	s.pendingEvents = nil
	s.mu.Unlock()
	for _, e := range events {
		s.sendEvent(marshalJSON(e))
	}
}

// OpenHome opens the app's Home tab.
func (s *Slack) OpenHome() *Action {
	return s.SendEvent(marshalJSON(event{Type: "app_home_opened", User: User, Channel: DM, Tab: "home"}))
}

// SendEvent sends inner in an Events API envelope.
func (s *Slack) SendEvent(inner json.RawMessage) *Action {
	s.mu.Lock()
	a, _ := s.newAction(eventsAPI, "", "")
	s.mu.Unlock()
	const format = `{"type":"event_callback","team_id":%q,"api_app_id":%q,"event_id":%q,` +
		`"authorizations":[{"team_id":%q,"user_id":%q,"is_bot":true}],"event":%s}`
	return s.sendEnvelope(a, fmt.Appendf(nil, format, teamID, appID, "Ev-"+a.id, teamID, BotUser, inner))
}
