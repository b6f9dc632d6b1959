package socketmode

import (
	"bytes"
	"cmp"
	"encoding/json"
	"time"
)

// receiveEnvelope deduplicates, acknowledges and queues f, which was unmarshaled from data. It runs on the
// socket's read goroutine, so it must not block on a worker slot, an HTTP call or a view submission.
func (c *Client) receiveEnvelope(s *socket, f *frame, data []byte) {
	if f.Type == "events_api" && !c.handler.Accepts(f.Payload.Event) {
		// The event takes no queue capacity, cache entry or log line, so a busy channel cannot displace requests.
		_ = c.sendAck(s, f.ID, nil)
		if c.OnFinished != nil {
			c.OnFinished()
		}
		return
	}
	r := &request{Envelope: f.toEnvelope(bytes.Clone(data)), receivedAt: time.Now(), eventID: f.Payload.EventID}
	if r.eventID != "" {
		isNew := c.seenEventIDs.Add(r.eventID, "")
		if !isNew {
			_ = c.sendAck(s, r.ID, nil) // On failure, Slack just resends the event.
			c.finishRequest(r, "event", "duplicate", 0)
			return
		}
	}
	if !r.IsViewSubmission {
		c.admitRequest(s, r)
		return
	}
	select {
	case c.submissionSlots <- struct{}{}:
		s.unackedSubmissions.Add(1)
		c.socketGoroutines.Go(func() {
			c.admitRequest(s, r)
			s.unackedSubmissions.Add(-1)
			<-c.submissionSlots
		})
	default:
		c.rejectOverloaded(s, r)
	}
}

// admitRequest acknowledges r and queues it, or rejects it if the request pool is full.
func (c *Client) admitRequest(s *socket, r *request) {
	isReserved := c.requestPool.reserve(r)
	if !isReserved {
		c.rejectOverloaded(s, r)
		return
	}
	ack, failureOutcome := c.buildAck(r, false)
	if failureOutcome != "" && r.IsViewSubmission {
		// An empty acknowledgement would close the modal. Without one, Slack displays its own error and
		// preserves the user's input.
		c.requestPool.cancelReservation(r)
		c.finishRequest(r, unknownKind, failureOutcome, 0)
		return
	}
	err := c.sendAck(s, r.ID, ack.Payload)
	switch {
	case err == nil && ack.Done:
		c.requestPool.cancelReservation(r)
		c.finishRequest(r, cmp.Or(ack.Kind, unknownKind), "ok", len(ack.Payload))
	case err != nil && (ack.Done || r.eventID != "" && c.stopping.Load()):
		c.requestPool.cancelReservation(r)
		c.dropUnackedRequest(r)
	default:
		c.requestPool.enqueue(r)
	}
}

// rejectOverloaded notifies the user that r was rejected: in the acknowledgement if the handler returns
// a payload, and otherwise through the overload pool.
func (c *Client) rejectOverloaded(s *socket, r *request) {
	ack, _ := c.buildAck(r, true)
	if ack.Payload != nil {
		_ = c.sendAck(s, r.ID, ack.Payload) // On failure, Slack displays its own error.
		c.finishRequest(r, unknownKind, "busy", len(ack.Payload))
		return
	}
	isReserved := c.overloadPool.reserve(r)
	if !isReserved {
		c.dropUnackedRequest(r)
		return
	}
	_ = c.sendAck(s, r.ID, nil) // The user is notified even if this fails.
	c.overloadPool.enqueue(r)
}

// buildAck calls the handler's Ack method. If that panics or returns an oversized payload, buildAck
// returns an empty Ack and the outcome to log.
func (c *Client) buildAck(r *request, overloaded bool) (ack Ack, failureOutcome string) {
	returned := c.catchPanic(func() { ack = c.handler.Ack(r.Envelope, overloaded) })
	switch {
	case !returned:
		return Ack{}, "panic"
	case len(ack.Payload) > MaxAckPayload:
		return Ack{}, "ack_too_large"
	}
	return ack, ""
}

// sendAck acknowledges envelopeID on source, the socket that received it. If that write fails, it tries
// the other open sockets.
func (c *Client) sendAck(source *socket, envelopeID string, payload json.RawMessage) error {
	data, err := Marshal(struct {
		ID      string          `json:"envelope_id"`
		Payload json.RawMessage `json:"payload,omitempty"`
	}{envelopeID, payload})
	if err != nil {
		return err
	}
	err = source.write(data)
	for _, other := range c.listSockets() {
		if err != nil && other != source {
			err = other.write(data)
		}
	}
	return err
}

// dropUnackedRequest discards r and removes r.eventID from the deduplication cache, so that Slack's
// retry is processed. Slack retries only events; otherwise it shows the user an error.
func (c *Client) dropUnackedRequest(r *request) {
	c.seenEventIDs.Remove(r.eventID)
	c.finishRequest(r, unknownKind, "left_to_slack", 0)
}
