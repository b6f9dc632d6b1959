package fakeslack

import (
	"io"
	"net/http"
	"time"
)

func (s *webAPI) serveResponse(w http.ResponseWriter, r *http.Request) {
	a, body, err := readArguments(r)
	var m Message
	if err == nil && (!a.Delete || a.Text != "" || a.Blocks != nil) {
		m, err = s.parseMessage(a, viaResponse)
	}
	errorFormat := 0
	call := Call{Method: ResponseURL, Body: body, Public: a.ResponseType == "in_channel"}
	isFaulted := s.runWithFaults(w, r, call, func() error {
		err = s.applyResponse(r.PathValue("id"), a, m, err)
		if err != nil {
			s.rejectionCount++
			errorFormat = s.rejectionCount
		}
		return err
	})
	// The status and body of Slack's errors vary here, so rotate through the known formats.
	switch {
	case isFaulted:
	case err == nil:
		_, _ = io.WriteString(w, "ok")
	case errorFormat%2 == 1:
		w.WriteHeader([]int{http.StatusOK, http.StatusBadRequest}[errorFormat/2%2])
		_, _ = w.Write(marshalJSON(apiResponse{Error: getErrorCode(err)}))
	default:
		http.Error(w, getErrorCode(err), []int{http.StatusNotFound, http.StatusInternalServerError}[errorFormat/2%2])
	}
}

func (s *webAPI) applyResponse(id string, a arguments, m Message, validationErr error) error {
	action := s.responses[id]
	if action == nil || time.Since(action.sentAt) > s.options.ResponseURLTTL {
		return newAPIError("expired_url")
	}
	action.responseURLUses++
	if action.responseURLUses > 5 {
		return newAPIError("used_url")
	}
	if validationErr != nil {
		return validationErr
	}
	// Ignore thread_ts: Slack has been observed to post such a response to the channel.
	m.Channel = action.channel
	if a.ResponseType != "in_channel" {
		m.makeEphemeral(action.user)
	}
	i := s.findMessageIndex(action.messageTS)
	switch {
	case i >= 0 && a.Replace:
		original := s.messages[i]
		previous := *original
		// An ephemeral message stays ephemeral.
		original.Text = m.Text
		original.MrkdwnOff = m.MrkdwnOff
		original.Blocks = m.Blocks
		original.Unfurls = m.Unfurls
		s.recordChange(Change{Kind: Replaced, Message: *original})
		s.queueEvent(previous, s.newRevisionEvent(previous, original))
	case a.Delete:
		if i >= 0 {
			s.deleteMessage(i)
		}
		if m.User != "" {
			s.addMessage(m)
		}
	default:
		s.addMessage(m)
	}
	action.responseCount++
	if action.responseCount == 1 {
		close(action.responded)
	}
	if s.options.DisableHistory {
		delete(s.responses, id)
		delete(s.triggers, action.trigger)
	}
	return nil
}
