package fakeslack

import (
	"slices"
	"strconv"
	"strings"
)

const (
	maxRepliesPerPage = 1000
	cursorPrefix      = "next_ts:"
)

// listReplies serves conversations.replies. Each page starts with the message a.TS, regardless of latest and limit.
// If that message is itself a reply, it is the only one.
func (s *webAPI) listReplies(a arguments) (apiResponse, error) {
	_, scope := getChannelType(a.Channel)
	i := s.findMessageIndex(a.TS)
	cursor := a.form.Get("cursor")
	firstTS, isValidCursor := strings.CutPrefix(cursor, cursorPrefix)
	switch {
	case a.form == nil: // Slack does not parse a JSON body for this method.
		return apiResponse{}, newAPIError("invalid_arguments")
	case !s.hasScope(scope):
		return apiResponse{}, newAPIError("missing_scope")
	case !s.members[a.Channel] && a.Channel != Random:
		return apiResponse{}, newAPIError("channel_not_found")
	case !s.members[a.Channel]:
		return apiResponse{}, newAPIError("not_in_channel")
	case i < 0 || s.messages[i].Channel != a.Channel || s.messages[i].Ephemeral:
		return apiResponse{}, newAPIError("thread_not_found")
	case cursor != "" && !isValidCursor:
		return apiResponse{}, newAPIError("invalid_cursor")
	}
	replies := s.findReplies(*s.messages[i])
	parent := s.messages[i].newHistoryEntry()
	if len(replies) > 0 {
		parent.Thread, parent.ReplyCount = parent.TS, len(replies)
	}
	latest := a.form.Get("latest")
	isInclusive, _ := strconv.ParseBool(a.form.Get("inclusive"))
	replies = slices.DeleteFunc(replies, func(m *Message) bool {
		return m.TS < firstTS || latest != "" && (m.TS > latest || m.TS == latest && !isInclusive)
	})
	limit, _ := strconv.Atoi(a.form.Get("limit"))
	if limit <= 0 || limit > maxRepliesPerPage {
		limit = maxRepliesPerPage
	}
	response := apiResponse{Messages: []event{parent}, HasMore: len(replies) > limit}
	if response.HasMore {
		response.Metadata.NextCursor = cursorPrefix + replies[limit].TS
		replies = replies[:limit]
	}
	for _, m := range replies {
		response.Messages = append(response.Messages, m.newHistoryEntry())
	}
	return response, nil
}

// findReplies returns the non-ephemeral replies to parent, oldest first.
func (s *workspace) findReplies(parent Message) (replies []*Message) {
	for _, m := range s.messages {
		if m.Thread == parent.TS && m.Channel == parent.Channel && !m.Ephemeral {
			replies = append(replies, m)
		}
	}
	return replies
}

// newHistoryEntry returns m as the Web API lists it: like its event, without the channel.
func (m Message) newHistoryEntry() event {
	e := m.newEvent("message")
	e.Channel, e.ChannelType = "", ""
	return e
}
