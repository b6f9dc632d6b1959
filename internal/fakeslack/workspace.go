package fakeslack

import (
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"
)

// A workspace is the state that users see, and its history.
type workspace struct {
	options   Options
	closing   chan struct{}                 // closed by Slack.Close
	sendEvent func(json.RawMessage) *Action // Slack.SendEvent

	// mu guards the fields below and those of socketServer and webAPI. The caller of an unexported
	// method must hold it, unless the method is an HTTP handler or its comment states otherwise.
	mu         sync.Mutex
	changed    chan struct{} // nil while there is no waiter
	lastID     int
	members    map[string]bool   // the channels of which the app is a member
	restricted map[string]string // the error code for a post, by channel ID or thread timestamp
	messages   []*Message
	modals     []*View // the modal stack; the last view is visible
	triggers   map[string]*trigger
	changes    []Change
	calls      []Call

	pendingEvents []event // see queueEvent
}

func newWorkspace(options Options) *workspace {
	return &workspace{
		options:    options,
		closing:    make(chan struct{}),
		members:    map[string]bool{General: true, DM: true, OtherDM: true},
		restricted: map[string]string{},
		triggers:   map[string]*trigger{},
	}
}

// A Message is the current state of a posted message.
type Message struct {
	TS, Channel, Thread string
	User                string // BotUser for each of the app's messages, and empty for another app's
	Subtype             string // "bot_message", "tombstone" or empty
	EditedTS            string // the timestamp of the last edit by a user, or empty
	Ephemeral           bool
	Recipient           string // the only user who can see an ephemeral message
	Text                string
	MrkdwnOff           bool // Text is not parsed as mrkdwn
	Blocks              []Node
	Unfurls             bool // Slack would fetch previews of its links
}

func (m *Message) makeEphemeral(user string) {
	m.Ephemeral = true
	m.Recipient = user
}

// A Change is a user-visible change to a message or a view.
type Change struct {
	Kind    ChangeKind
	Message Message // for Posted, Replaced and Deleted
	View    View    // for Opened, Updated, Closed and Published
	Error   string  // for Failed
}

// A ChangeKind is the type of a [Change].
type ChangeKind string

// The kinds of change.
const (
	Posted    ChangeKind = "posted"
	Replaced  ChangeKind = "replaced"
	Deleted   ChangeKind = "deleted"
	Opened    ChangeKind = "opened"
	Updated   ChangeKind = "updated"
	Closed    ChangeKind = "closed"
	Published ChangeKind = "published" // the Home tab
	Failed    ChangeKind = "failed"    // Slack displayed an error to the user
)

// A Call is an HTTP request from the app.
type Call struct {
	Method string // of the Web API, or ResponseURL
	Body   string
	Time   time.Time
	HTTP2  bool
	Public bool   // it posts a message that other users can see
	Error  string // the reason for a rejection, or empty
}

// ResponseURL is the method name that a [Call] or an injected [Fault] uses for a POST to any response_url.
const ResponseURL = "response_url"

// Invite adds the app to the members of channel.
func (s *workspace) Invite(channel string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.members[channel] = true
}

// RestrictPosting makes chat.postMessage fail with the error code, such as "restricted_action", for
// target, which is a channel ID or the timestamp of a thread.
func (s *workspace) RestrictPosting(target, code string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.restricted[target] = code
}

// Changes returns the recorded changes, starting at index start.
func (s *workspace) Changes(start int) []Change {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.changes[start:])
}

// Calls returns the app's HTTP requests, starting at index start.
func (s *workspace) Calls(start int) []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls[start:])
}

// Messages returns the current messages of channel, including thread replies.
func (s *workspace) Messages(channel string) (messages []Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range s.messages {
		if m.Channel == channel {
			messages = append(messages, *m)
		}
	}
	return messages
}

// Changed returns a channel that is closed at the next change or call, or when a socket opens or closes.
func (s *workspace) Changed() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return s.changed
}

func (s *workspace) notifyWaiters() {
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

// WaitUntil blocks until condition returns true or timeout elapses, and returns its last result.
// It re-evaluates condition at each notification from Changed.
func (s *workspace) WaitUntil(timeout time.Duration, condition func() bool) bool {
	deadline := time.After(timeout)
	for {
		changed := s.Changed()
		if condition() {
			return true
		}
		select {
		case <-changed:
		case <-deadline:
			return condition()
		}
	}
}

func (s *workspace) nextID(prefix string) string {
	s.lastID++
	return fmt.Sprintf("%s%06d", prefix, s.lastID)
}

func (s *workspace) recordChange(c Change) {
	if !s.options.DisableHistory {
		s.changes = append(s.changes, c)
	}
	s.notifyWaiters()
}

// storeMessage assigns a timestamp to m and stores it, without a change or an event.
func (s *workspace) storeMessage(m Message) Message {
	m.TS = s.nextID("1790000000.")
	if !s.options.DisableHistory {
		s.messages = append(s.messages, &m)
	}
	return m
}

// addMessage stores a message that results from a request or an ack of the app, and queues its event.
func (s *workspace) addMessage(m Message) Message {
	m = s.storeMessage(m)
	s.recordChange(Change{Kind: Posted, Message: m})
	s.queueEvent(m, m.newEvent("message"))
	return m
}

// deleteMessage deletes the message at index i, or replaces it with a tombstone if it has replies.
func (s *workspace) deleteMessage(i int) {
	m := *s.messages[i]
	s.recordChange(Change{Kind: Deleted, Message: m})
	s.queueEvent(m, s.newRevisionEvent(m, nil))
	if len(s.findReplies(m)) == 0 {
		s.messages = slices.Delete(s.messages, i, i+1)
		return
	}
	s.messages[i] = &Message{
		TS: m.TS, Channel: m.Channel, User: "USLACKBOT", Subtype: "tombstone", Text: "This message was deleted.",
	}
}

func (s *workspace) hasScope(scope string) bool { return slices.Contains(s.options.Scopes, scope) }

func (s *workspace) findMessageIndex(ts string) int {
	return slices.IndexFunc(s.messages, func(m *Message) bool { return m.TS == ts })
}
