package socketmode

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
)

// A Handler implements the app's responses to envelopes. Its methods are called concurrently.
type Handler interface {
	// Accepts reports whether an event may need a response. If not, it is acknowledged and discarded. Accepts must
	// not block.
	Accepts(event EventHeader) bool
	// Ack returns the acknowledgement for e, which is usually empty. It must not block. For a
	// view_submission it runs on its own goroutine, and may compute the complete response.
	//
	// If overloaded is true, Ack must return immediately and Handle is not called. Ack can report the
	// overload in its payload; if there is no payload, NotifyFailure is called.
	Ack(e Envelope, overloaded bool) Ack
	// Handle responds to an acknowledged envelope. It returns the request kind to log, and [ErrIgnored] if e
	// needed no response.
	Handle(ctx context.Context, e Envelope, delivery *Delivery) (kind string, err error)
	// NotifyFailure informs the user who caused e that the request failed for reason.
	NotifyFailure(ctx context.Context, e Envelope, reason FailureReason, delivery *Delivery) error
}

// ErrIgnored is the result of a request that needed no response. It is logged only at the debug level.
var ErrIgnored = errors.New("the request needed no response")

// An Ack is the acknowledgement of an envelope.
type Ack struct {
	Payload json.RawMessage // at most MaxAckPayload bytes
	Done    bool            // Payload is the complete response, so Handle is not called
	Kind    string          // the request kind to log, if Done
}

// MaxAckPayload is the maximum size of [Ack.Payload] in bytes. The remainder of the frame is reserved
// for the envelope ID.
const MaxAckPayload = maxAckFrameBytes - 128

// A FailureReason is the reason why a request could not be completed.
type FailureReason uint8

// Failure reasons.
const (
	Overloaded FailureReason = iota + 1
	Panicked
	Stopping // the process is shutting down; a response in flight may still be delivered
)

// Marshal is like [json.Marshal], but without HTML escaping, which expands each "&", "<" and ">" to six
// bytes.
func Marshal[T any](value T) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n")), err
}
