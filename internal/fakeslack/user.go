package fakeslack

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"
)

type objectRef struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
}

// interaction is the payload of a shortcut, a click or a submission.
type interaction struct {
	Type        string          `json:"type"`
	Team        objectRef       `json:"team"`
	User        objectRef       `json:"user"`
	Channel     *objectRef      `json:"channel,omitempty"`
	CallbackID  string          `json:"callback_id,omitempty"`
	Trigger     string          `json:"trigger_id"`
	ResponseURL string          `json:"response_url,omitempty"`
	Container   *container      `json:"container,omitempty"`
	Message     json.RawMessage `json:"message,omitempty"`
	View        *viewPayload    `json:"view,omitempty"`
	Actions     []blockAction   `json:"actions,omitempty"`
}

type container struct {
	Type      string `json:"type"`
	TS        string `json:"message_ts,omitempty"`
	Thread    string `json:"thread_ts,omitempty"`
	Channel   string `json:"channel_id,omitempty"`
	Ephemeral bool   `json:"is_ephemeral,omitempty"`
	View      string `json:"view_id,omitempty"`
}

type blockAction struct {
	Type     string `json:"type"`
	BlockID  string `json:"block_id"`
	ActionID string `json:"action_id"`
	Value    string `json:"value,omitempty"`
	Selected *Node  `json:"selected_option,omitempty"`
}

// newAction creates an action with a trigger ID, unless it is an event, and with a response_url if channel is set.
func (s *Slack) newAction(kind, user, channel string) (a *Action, responseURL string) {
	a = &Action{
		slack:     s,
		id:        s.nextID("envelope-"),
		kind:      kind,
		user:      user,
		channel:   channel,
		sentAt:    time.Now(),
		done:      make(chan struct{}),
		responded: make(chan struct{}),
	}
	s.envelopeCount++
	if kind != eventsAPI {
		a.trigger = s.nextID("trigger-")
		s.triggers[a.trigger] = &trigger{issuedAt: a.sentAt}
	}
	if channel != "" {
		s.responses[a.id] = a
		responseURL = s.responseURLHost.url + "/response/" + a.id
	}
	return a, responseURL
}

// SendCommand sends a slash command from [User].
func (s *Slack) SendCommand(channel, name, text string) *Action {
	return s.SendCommandAs(User, channel, name, text)
}

// SendCommandAs is like [Slack.SendCommand], from user.
func (s *Slack) SendCommandAs(user, channel, name, text string) *Action {
	text = strings.TrimSpace(text)
	if s.options.ShortenLinks {
		text = shortenLinks(text)
	}
	if s.options.EscapeCommands {
		text = entityEscaper.Replace(text)
	}
	s.mu.Lock()
	a, responseURL := s.newAction(slashCommands, user, channel)
	a.commandLine = name + " " + text
	s.mu.Unlock()
	return s.sendEnvelope(a, marshalJSON(struct {
		Team        string `json:"team_id"`
		App         string `json:"api_app_id"`
		Channel     string `json:"channel_id"`
		ChannelName string `json:"channel_name"`
		User        string `json:"user_id"`
		Command     string `json:"command"`
		Text        string `json:"text"`
		Enterprise  string `json:"is_enterprise_install"`
		ResponseURL string `json:"response_url"`
		Trigger     string `json:"trigger_id"`
	}{teamID, appID, channel, getChannelName(channel), user, name, text, "false", responseURL, a.trigger}))
}

// RunShortcut runs the message shortcut callbackID on message, which has the format of [Message.JSON].
func (s *Slack) RunShortcut(channel, callbackID string, message json.RawMessage) *Action {
	payload := interaction{Type: "message_action", CallbackID: callbackID, Message: message}
	return s.sendInteraction(User, channel, payload)
}

// RunGlobalShortcut runs the global shortcut callbackID as [User]. Its payload has no channel or response_url.
func (s *Slack) RunGlobalShortcut(callbackID string) *Action {
	return s.sendInteraction(User, "", interaction{Type: "shortcut", CallbackID: callbackID})
}

// Click clicks the button control in m, or selects option if control is a menu. The user is the
// recipient of an ephemeral message, and [User] otherwise.
func (s *Slack) Click(m Message, control Node, option string) *Action {
	return s.clickAs(cmp.Or(m.Recipient, User), m, control, option)
}

// ClickAs clicks the button control in m as user, and accepts its confirmation dialog, if any.
// It returns nil if m is not visible to user.
func (s *Slack) ClickAs(user string, m Message, control Node) *Action {
	if m.Ephemeral && m.Recipient != user {
		return nil
	}
	return s.clickAs(user, m, control, "")
}

func (s *Slack) clickAs(user string, m Message, control Node, option string) *Action {
	payload := interaction{
		Type:      "block_actions",
		Container: &container{Type: "message", TS: m.TS, Thread: m.Thread, Channel: m.Channel, Ephemeral: m.Ephemeral},
		Actions:   newBlockActions(control, option),
	}
	if !m.Ephemeral {
		payload.Message = m.JSON()
	}
	return s.sendInteraction(user, m.Channel, payload)
}

// ClickInView is like [Slack.Click], for a modal or the Home tab.
func (s *Slack) ClickInView(v View, control Node, option string) *Action {
	return s.sendInteraction(User, "", interaction{
		Type:      "block_actions",
		Container: &container{Type: "view", View: v.ID},
		View:      v.newPayload(),
		Actions:   newBlockActions(control, option),
	})
}

func newBlockActions(control Node, option string) []blockAction {
	c := blockAction{Type: control.Type, BlockID: "generated", ActionID: control.ActionID, Value: control.Value}
	if i := slices.IndexFunc(control.Options, func(o Node) bool { return o.Value == option }); i >= 0 {
		c.Selected = &control.Options[i]
	}
	return []blockAction{c}
}

// Submit submits the top view of the modal stack. It returns nil if there is no view with a submit
// button, or if a required input is empty.
func (s *Slack) Submit() *Action {
	v, _ := s.Modal()
	return s.SubmitView(v)
}

// SubmitView is like [Slack.Submit] for v, which may be stale, as after a double click.
func (s *Slack) SubmitView(v View) *Action {
	isMissing := func(b Node) bool { return b.Type == "input" && !b.Optional && v.Inputs[b.BlockID].isEmpty() }
	if v.Submit == nil || slices.ContainsFunc(v.Blocks, isMissing) {
		return nil
	}
	return s.sendInteraction(User, "", interaction{Type: viewSubmission, View: v.newPayload()})
}

func (s *Slack) sendInteraction(user, channel string, payload interaction) *Action {
	s.mu.Lock()
	a, responseURL := s.newAction(interactive, user, channel)
	if payload.View != nil {
		s.triggers[a.trigger].viewID = payload.View.ID
	}
	if payload.Type == viewSubmission {
		a.submittedViewID = payload.View.ID
	}
	if submitted := s.findModal(a.submittedViewID); submitted != nil {
		submitted.submitting = true
	}
	if payload.Container != nil {
		a.messageTS = payload.Container.TS
	}
	s.mu.Unlock()
	payload.Team.ID = teamID
	payload.User.ID = user
	payload.Trigger = a.trigger
	payload.ResponseURL = responseURL
	if channel != "" {
		payload.Channel = &objectRef{ID: channel, Name: getChannelName(channel)}
	}
	return s.sendEnvelope(a, marshalJSON(payload))
}
