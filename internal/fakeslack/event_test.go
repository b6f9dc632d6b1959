package fakeslack

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

var (
	allEvents = []string{"reaction_added", "message.channels", "message.groups"}
	allScopes = []string{"chat:write", "reactions:read", "channels:history", "groups:history"}
)

// readEvents returns the events sent since the last call. It sends app_home_opened as a sentinel.
func (c *client) readEvents() (events []event) {
	c.OpenHome()
	for {
		var frame struct{ Payload struct{ Event event } }
		if err := c.conn.ReadJSON(&frame); err != nil {
			c.t.Fatal(err)
		}
		if frame.Payload.Event.Type == "app_home_opened" {
			return events
		}
		events = append(events, frame.Payload.Event)
	}
}

// expectEvents compares the type, subtype, channel_type, user, bot_id and app_id of the events from readEvents.
func (c *client) expectEvents(expected ...string) []event {
	c.t.Helper()
	events := c.readEvents()
	var actual []string
	for _, e := range events {
		fields := []string{e.Type, e.Subtype, e.ChannelType, e.User, e.Bot, e.App}
		actual = append(actual, strings.Join(strings.Fields(strings.Join(fields, " ")), " "))
	}
	if !slices.Equal(actual, expected) {
		c.t.Fatalf("events are %q, expected %q", actual, expected)
	}
	return events
}

func TestEventsRequireSubscriptionScopeAndMembership(t *testing.T) {
	const reaction = "reaction_added U0OTHER"
	for name, c := range map[string]struct {
		events, scopes []string
		channel        string
		expected       []string
	}{
		"public":           {allEvents, allScopes, General, []string{"message channel U0YOU", reaction}},
		"private":          {allEvents, allScopes, Private, []string{"message group U0YOU", reaction}},
		"no subscription":  {nil, allScopes, General, nil},
		"no scope":         {allEvents, nil, General, nil},
		"not a member":     {allEvents, allScopes, Random, nil},
		"public scope":     {allEvents, []string{"channels:history"}, Private, nil},
		"private event":    {[]string{"message.groups"}, allScopes, General, nil},
		"DM without scope": {nil, nil, DM, []string{"message im U0YOU"}},
	} {
		t.Run(name, func(t *testing.T) {
			app := connect(t, Options{Events: c.events, Scopes: c.scopes}, 0)
			app.Invite(Private)
			m, postAction := app.PostMessage(c.channel, "", "x")
			reactionAction := app.AddReaction(OtherUser, m, "link")
			events := app.expectEvents(c.expected...)
			if (postAction != nil) != (len(events) > 0) || (reactionAction != nil) != (len(events) > 1) {
				t.Errorf("actions are %v and %v for %d events", postAction, reactionAction, len(events))
			}
			if reactionAction != nil && (events[1].Reaction != "link" || events[1].Item.TS != m.TS) {
				t.Errorf("reaction event is %s", marshalJSON(events[1]))
			}
		})
	}
}

func TestEventsOfAppMessages(t *testing.T) {
	app := connect(t, Options{Events: allEvents, Scopes: allScopes}, 0)
	app.expectResponse("chat.postEphemeral", `{"channel":"C0GENERAL","user":"U0YOU","text":"x"}`, `"ok":true`)
	app.expectResponse("chat.postMessage", `{"channel":"C0GENERAL","text":"x"}`, `"ok":true`)
	app.PostAsOtherBot(General, "", "x")
	app.expectEvents("message channel U0URLBOT B0URLBOT A0URLBOT", "message bot_message channel B0OTHER")

	app.SendCommand(General, "/c", "")
	app.expectResponse(app.readEnvelope().Payload.ResponseURL, `{"text":"x","response_type":"in_channel"}`, "ok")
	app.expectEvents("message bot_message channel B0URLBOT")
	app.expectResponse("auth.test", "", `"bot_id":"B0URLBOT"`)
}

func TestEventsOfMentionEditAndDeletion(t *testing.T) {
	app := connect(t, Options{Events: allEvents, Scopes: allScopes}, 0)
	m, action := app.PostMessage(General, "", "@urlbot")
	app.expectEvents("message channel U0YOU", "app_mention U0YOU")
	if !strings.Contains(string(action.payload), "app_mention") {
		t.Errorf("PostMessage returned the action of %s, expected app_mention", action.payload)
	}
	app.EditMessage(m.TS, "x")
	app.EditMessage(m.TS, "@urlbot y")
	app.DeleteMessage(m.TS)
	const changed = "message message_changed channel"
	events := app.expectEvents(changed, changed, "app_mention U0YOU", "message message_deleted channel")
	if events[0].Message.Text != "x" || events[2].Edited == nil || events[2].TS != m.TS || events[3].DeletedTS != m.TS {
		t.Errorf("events are %s", marshalJSON(events))
	}
	if messages := app.Messages(General); messages != nil {
		t.Errorf("messages after the deletion: %+v", messages)
	}
}

func TestGlobalShortcutPayload(t *testing.T) {
	app := connect(t, Options{}, 0)
	var payload interaction
	_ = json.Unmarshal(app.RunGlobalShortcut("open").payload, &payload)
	if payload.Type != "shortcut" || payload.CallbackID != "open" || payload.Channel != nil || payload.ResponseURL != "" {
		t.Errorf("payload is %+v", payload)
	}
	app.expectResponse("views.open", `{"trigger_id":"`+payload.Trigger+`","view":`+buildModal(1, "", "")+`}`, `"ok":true`)
}

func TestShortenedLinkInMessageKeepsURL(t *testing.T) {
	const url = "https://a.example/first/0123456789/0123456789/0123456789/last"
	m, _ := connect(t, Options{ShortenLinks: true}, 0).PostMessage(General, "", url)
	link := m.Blocks[0].Elements[0].Elements[0]
	if link.URL != url || link.PlainText() != "a.example/first/…/last" {
		t.Errorf("message is %s", m.JSON())
	}
}
