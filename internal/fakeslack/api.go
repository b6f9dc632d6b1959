package fakeslack

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// A webAPI serves the Web API methods and each response_url.
type webAPI struct {
	*workspace
	socketURL      string
	headCount      int
	rejectionCount int                   // the number of rejected POSTs to a response_url
	responses      map[string]*Action    // by the ID in the response_url
	rateWindows    map[string]rateWindow // by channel
	faults         map[string]*Fault     // by method
}

// arguments is the union of the parameters of all Web API methods and of a POST to a response_url.
type arguments struct {
	Token        string          `json:"token"`
	Channel      string          `json:"channel"`
	User         string          `json:"user"`
	Thread       string          `json:"thread_ts"`
	Text         string          `json:"text"`
	Mrkdwn       *bool           `json:"mrkdwn"`
	TS           string          `json:"ts"`
	Blocks       json.RawMessage `json:"blocks"`
	UnfurlLinks  *bool           `json:"unfurl_links"`
	UnfurlMedia  *bool           `json:"unfurl_media"`
	Trigger      string          `json:"trigger_id"`
	ViewID       string          `json:"view_id"`
	View         json.RawMessage `json:"view"`
	ResponseType string          `json:"response_type"`
	Replace      bool            `json:"replace_original"`
	Delete       bool            `json:"delete_original"`

	form url.Values // nil for a JSON body
}

func readArguments(r *http.Request) (a arguments, body string, err error) {
	data, err := io.ReadAll(r.Body)
	body = string(data)
	if err != nil || body == "" {
		return a, body, err
	}
	if strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") {
		return a, body, json.Unmarshal(data, &a)
	}
	form, err := url.ParseQuery(body)
	return arguments{
		Token:       form.Get("token"),
		Channel:     form.Get("channel"),
		User:        form.Get("user"),
		Thread:      form.Get("thread_ts"),
		TS:          form.Get("ts"),
		Text:        form.Get("text"),
		Mrkdwn:      new(form.Get("mrkdwn") != "false"),
		Blocks:      []byte(form.Get("blocks")),
		UnfurlLinks: new(form.Get("unfurl_links") != "false"),
		UnfurlMedia: new(form.Get("unfurl_media") != "false"),
		form:        form,
	}, body, err
}

// A route is the API through which a message is posted.
type route uint8

const (
	viaPostMessage route = iota
	viaPostEphemeral
	viaResponse // a response_url or an acknowledgement
)

// parseMessage validates a and returns the message that it describes. It does not require mu.
func (s *workspace) parseMessage(a arguments, via route) (m Message, err error) {
	isOff := func(flag *bool) bool { return flag != nil && !*flag }
	isTable := func(block Node) bool { return block.Type == "table" }
	m = Message{User: BotUser, Text: a.Text, MrkdwnOff: isOff(a.Mrkdwn)}
	m.Unfurls = !isOff(a.UnfurlLinks) || !isOff(a.UnfurlMedia)
	if via == viaResponse {
		m.Subtype = botMessage
	}
	check := CheckMessage
	if via == viaResponse && !s.options.LimitResponseSize {
		check = CheckResponse
	}
	if len(a.Blocks) > 0 {
		m.Blocks, err = check(a.Blocks)
	}
	switch {
	case err != nil:
	case a.Text == "" && len(m.Blocks) == 0:
		err = newAPIError("no_text")
	case countUTF16(a.Text) > 40_000:
		err = newAPIError("msg_too_long")
	case m.Unfurls && ClickableURLs(m.Blocks) != nil: // Slack would accept it and fetch the links.
		err = newAPIError("would_unfurl")
	case s.options.NoEphemeralTables && via != viaPostMessage && slices.ContainsFunc(m.Blocks, isTable):
		err = newAPIError("invalid_blocks")
	case HasElement(m.Blocks, s.options.RejectedElement):
		err = newAPIError("invalid_blocks")
	}
	return m, err
}

type apiResponse struct {
	OK       bool    `json:"ok"`
	Error    string  `json:"error,omitempty"`
	URL      string  `json:"url,omitempty"`
	Channel  string  `json:"channel,omitempty"`
	TS       string  `json:"ts,omitempty"`
	User     string  `json:"user,omitempty"`
	UserID   string  `json:"user_id,omitempty"`
	BotID    string  `json:"bot_id,omitempty"`
	Team     string  `json:"team,omitempty"`
	View     *View   `json:"view,omitempty"`
	Messages []event `json:"messages,omitempty"`
	HasMore  bool    `json:"has_more,omitempty"`
	Metadata struct {
		Messages   []string `json:"messages,omitempty"`
		NextCursor string   `json:"next_cursor,omitempty"`
	} `json:"response_metadata,omitzero"`
}

func (s *webAPI) serveAPI(w http.ResponseWriter, r *http.Request) {
	method := r.PathValue("method")
	a, body, err := readArguments(r)
	a.Token = cmp.Or(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), a.Token)
	a.Channel = cmp.Or(appDMs[a.Channel], a.Channel) // A user ID means that user's DM.
	call := Call{Method: method, Body: body, Public: method == "chat.postMessage" && !isAppDM(a.Channel)}
	var result apiResponse
	if method == "views.update" {
		// Assume that Slack processes an ack before a later call; the order is undocumented.
		s.WaitUntil(s.options.AckTimeout, func() bool {
			s.mu.Lock()
			defer s.mu.Unlock()
			return !slices.ContainsFunc(s.modals, func(v *View) bool { return v.submitting })
		})
	}
	isFaulted := s.runWithFaults(w, r, call, func() error {
		if err == nil {
			result, err = s.callMethod(method, a)
		}
		return err
	})
	if isFaulted {
		return
	}
	if getErrorCode(err) == "ratelimited" {
		w.Header().Set("Retry-After", "1")
		w.WriteHeader(http.StatusTooManyRequests)
		return
	}
	result.OK = true
	if err != nil {
		result = apiResponse{Error: getErrorCode(err)}
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-OAuth-Scopes", strings.Join(s.options.Scopes, ","))
	_, _ = w.Write(marshalJSON(result))
}

func (s *webAPI) callMethod(method string, a arguments) (apiResponse, error) {
	token := BotToken
	if method == "apps.connections.open" {
		token = AppToken
	}
	switch {
	case a.Token == "":
		return apiResponse{}, newAPIError("not_authed")
	case a.Token != AppToken && a.Token != BotToken:
		return apiResponse{}, newAPIError("invalid_auth")
	case a.Token != token:
		return apiResponse{}, newAPIError("not_allowed_token_type")
	}
	switch method {
	case "apps.connections.open":
		return s.openConnection()
	case "auth.test":
		return apiResponse{User: "urlbot", UserID: BotUser, BotID: botID, Team: "Local Slack"}, nil
	case "chat.postMessage", "chat.postEphemeral":
		return s.postChatMessage(a, method == "chat.postEphemeral")
	case "chat.delete":
		return apiResponse{}, s.deleteChatMessage(a)
	case "conversations.replies":
		return s.listReplies(a)
	case "views.open", "views.push", "views.update", "views.publish":
		return s.callViewsMethod(method, a)
	}
	return apiResponse{}, newAPIError("unknown_method")
}

func (s *webAPI) openConnection() (apiResponse, error) {
	if s.options.AppTokenUnscoped {
		return apiResponse{}, newAPIError("missing_scope")
	}
	response := apiResponse{URL: s.socketURL + "?ticket=" + s.nextID("ticket-")}
	if s.options.SocketModeOff {
		response.Metadata.Messages = []string{"[WARN] Socket Mode is not turned on."}
	}
	return response, nil
}

func (s *webAPI) postChatMessage(a arguments, ephemeral bool) (apiResponse, error) {
	switch {
	case !s.hasScope("chat:write"):
		return apiResponse{}, newAPIError("missing_scope")
	case !s.members[a.Channel] && a.Channel != Random:
		return apiResponse{}, newAPIError("channel_not_found")
	case !s.members[a.Channel] && (ephemeral || !s.hasScope("chat:write.public")):
		return apiResponse{}, newAPIError("not_in_channel")
	case ephemeral && a.User != User && a.User != OtherUser:
		return apiResponse{}, newAPIError("user_not_in_channel")
	}
	if code := cmp.Or(s.restricted[a.Channel], s.restricted[a.Thread]); code != "" && !ephemeral {
		return apiResponse{}, newAPIError(code)
	}
	if !ephemeral {
		if err := s.countPost(a.Channel); err != nil {
			return apiResponse{}, err
		}
	}
	via := viaPostMessage
	if ephemeral {
		via = viaPostEphemeral
	}
	m, err := s.parseMessage(a, via)
	if err != nil {
		return apiResponse{}, err
	}
	m.Channel = a.Channel
	m.Thread = a.Thread
	if ephemeral {
		m.makeEphemeral(a.User)
	}
	isReply := func(other *Message) bool { return other.Thread == m.Thread }
	if ephemeral && m.Thread != "" && !slices.ContainsFunc(s.messages, isReply) {
		return apiResponse{}, nil // Slack accepts it, but never displays it.
	}
	m = s.addMessage(m)
	return apiResponse{Channel: m.Channel, TS: m.TS}, nil
}

func (s *webAPI) deleteChatMessage(a arguments) error {
	i := s.findMessageIndex(a.TS)
	switch {
	case !s.hasScope("chat:write"):
		return newAPIError("missing_scope")
	case !s.members[a.Channel] && a.Channel != Random:
		return newAPIError("channel_not_found")
	case i < 0 || s.messages[i].Channel != a.Channel || s.messages[i].Ephemeral:
		return newAPIError("message_not_found")
	case s.messages[i].User != BotUser:
		return newAPIError("cant_delete_message")
	}
	s.deleteMessage(i)
	return nil
}

// serveHead counts a HEAD request. It acquires mu.
func (s *webAPI) serveHead(http.ResponseWriter, *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.headCount++
	s.notifyWaiters()
}

// HeadRequestCount returns the number of HEAD requests received. They are not recorded as a [Call].
func (s *webAPI) HeadRequestCount() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.headCount
}
