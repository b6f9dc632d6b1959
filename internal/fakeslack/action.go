package fakeslack

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

const (
	slashCommands  = "slash_commands"
	interactive    = "interactive"
	eventsAPI      = "events_api"
	viewSubmission = "view_submission"

	maxRetries = 3
)

// An Action is a user action, and the delivery state of its Socket Mode envelope.
type Action struct {
	slack           *Slack
	id, kind        string
	payload         []byte
	user            string
	channel         string
	trigger         string
	commandLine     string // the name and text of a slash command
	messageTS       string // the timestamp of the message that contains the clicked element
	submittedViewID string // the ID of the submitted view
	sentAt          time.Time

	retryCount      int
	ackTimer        *time.Timer
	done            chan struct{} // closed at the ack or at the final timeout
	isAcked         bool
	responded       chan struct{}
	responseURLUses int // of its response_url
	responseCount   int
}

// WaitForAck blocks until the app acknowledges a or the ack times out, and reports whether it was acknowledged.
func (a *Action) WaitForAck() bool {
	select {
	case <-a.done:
		return a.isAcked
	case <-a.slack.closing:
		return false
	}
}

// Responded returns a channel that is closed when the response_url of a has accepted a message.
func (a *Action) Responded() <-chan struct{} { return a.responded }

// Resend sends the payload of a again, in a new envelope.
func (a *Action) Resend() *Action {
	a.slack.mu.Lock()
	duplicate, _ := a.slack.newAction(a.kind, a.user, "")
	a.slack.mu.Unlock()
	return a.slack.sendEnvelope(duplicate, a.payload)
}

// sendEnvelope delivers payload in the envelope of a, and starts the ack timer. It acquires mu.
func (s *socketServer) sendEnvelope(a *Action, payload []byte) *Action {
	s.mu.Lock()
	a.payload = payload
	s.unacked[a.id] = a
	const format = `{"envelope_id":%q,"type":%q,"accepts_response_payload":%t,"retry_attempt":%d,"payload":%s}`
	acceptsPayload := a.kind == slashCommands || a.submittedViewID != ""
	frame := fmt.Appendf(nil, format, a.id, a.kind, acceptsPayload, a.retryCount, payload)
	a.ackTimer = time.AfterFunc(s.options.AckTimeout, func() { s.handleAckTimeout(a) })
	s.mu.Unlock()
	s.SendFrame(frame)
	return a
}

// handleAckTimeout retries an unacknowledged event, and fails any other action. It acquires mu.
func (s *socketServer) handleAckTimeout(a *Action) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.unacked[a.id] == nil:
	case a.kind == eventsAPI && a.retryCount < maxRetries:
		delete(s.unacked, a.id)
		time.AfterFunc(time.Duration(a.retryCount)*s.options.RetryInterval, func() { s.sendEnvelope(a, a.payload) })
		a.retryCount++
	default:
		if a.kind != eventsAPI {
			s.recordChange(Change{Kind: Failed, Error: "operation_timeout"})
		}
		s.finishAction(a)
	}
}

func (s *socketServer) finishAction(a *Action) {
	delete(s.unacked, a.id)
	a.ackTimer.Stop()
	if submitted := s.findModal(a.submittedViewID); submitted != nil {
		submitted.submitting = false
		s.notifyWaiters()
	}
	close(a.done)
}

// handleAck applies an ack frame from the app. Like Slack, it ignores an invalid frame without a response.
func (s *socketServer) handleAck(frame []byte) {
	var ack struct {
		ID      string `json:"envelope_id"`
		Payload *struct {
			arguments
			Action string            `json:"response_action"`
			Errors map[string]string `json:"errors"`
		} `json:"payload"`
	}
	err := json.Unmarshal(frame, &ack)
	if err != nil || s.unacked[ack.ID] == nil {
		return
	}
	a := s.unacked[ack.ID]
	payload := ack.Payload
	submitted := s.findModal(a.submittedViewID)
	a.isAcked = true
	defer s.finishAction(a)
	switch {
	case a.kind == slashCommands && payload != nil:
		if m, err := s.parseMessage(payload.arguments, viaResponse); err == nil {
			m.Channel = a.channel
			if payload.ResponseType == "in_channel" {
				s.addMessage(Message{Channel: a.channel, User: a.user, Text: a.commandLine})
			} else {
				m.makeEphemeral(a.user)
			}
			s.addMessage(m)
		}
	case submitted == nil:
	case payload == nil:
		s.closeViews(len(s.modals) - slices.Index(s.modals, submitted))
	case payload.Action == "clear":
		s.closeViews(len(s.modals))
	case payload.Action == "errors":
		for block, text := range payload.Errors {
			if _, ok := submitted.Inputs[block]; ok {
				s.recordChange(Change{Kind: Failed, Error: text})
			}
		}
	default:
		if v, err := CheckView(payload.View); err == nil {
			s.replaceView(submitted, v, Updated)
		}
	}
}
