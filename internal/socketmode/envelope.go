package socketmode

import "encoding/json"

// An Envelope is a Socket Mode message that needs an acknowledgement: a slash command, an interaction
// or an event.
type Envelope struct {
	ID   string
	Type string
	// IsViewSubmission is true for a view_submission, the only interaction whose acknowledgement accepts a
	// payload.
	IsViewSubmission bool
	// Command is the payload of a slash command. Most envelopes are commands, so it is unmarshaled in
	// the same pass as ID. Use [ReadPayload] for other types.
	Command Command
	Frame   json.RawMessage // the complete, unmodified frame
}

// A Command is the payload of a slash command.
type Command struct {
	Command     string `json:"command"`
	Text        string `json:"text"`
	User        string `json:"user_id"`
	Channel     string `json:"channel_id"`
	Trigger     string `json:"trigger_id"`
	ResponseURL string `json:"response_url"`
}

// An EventHeader contains the fields that determine whether an event is relevant. It is unmarshaled with the frame.
type EventHeader struct {
	Type        string `json:"type"`
	Channel     string `json:"channel"`
	ChannelType string `json:"channel_type"`
	Reaction    string `json:"reaction"`
}

// ReadPayload unmarshals the "payload" field of e into payload.
func ReadPayload[T any](e Envelope, payload *T) error {
	return json.Unmarshal(e.Frame, &struct {
		Payload *T `json:"payload"`
	}{payload})
}

// A frame is any JSON message received on a socket. encoding/json skips a field of an unexpected type,
// so the envelope ID is available even if the payload is malformed.
type frame struct {
	ID             string `json:"envelope_id"`
	Type           string `json:"type"`
	AcceptsPayload bool   `json:"accepts_response_payload"`
	Payload        struct {
		Command
		EventID string      `json:"event_id"`
		Event   EventHeader `json:"event"`
	} `json:"payload"`

	NumConnections int64  `json:"num_connections"` // only in a hello frame
	Reason         string `json:"reason"`          // only in a disconnect frame
}

// toEnvelope converts f, which was unmarshaled from data. The result retains data.
func (f *frame) toEnvelope(data []byte) Envelope {
	e := Envelope{ID: f.ID, Type: f.Type, Frame: data}
	switch f.Type {
	case "slash_commands":
		e.Command = f.Payload.Command
	case "interactive":
		e.IsViewSubmission = f.AcceptsPayload
	}
	return e
}
