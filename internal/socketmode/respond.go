package socketmode

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"slices"

	"github.com/slack-go/slack"
)

// A responseBody is the JSON body of a POST to a response_url. Neither of slack-go's two functions for
// this is usable: one omits the unfurl flags, and the other treats an error with status 200 as success.
type responseBody struct {
	Type        string        `json:"response_type"`
	Replace     bool          `json:"replace_original"`
	UnfurlLinks bool          `json:"unfurl_links"`
	UnfurlMedia bool          `json:"unfurl_media"`
	Mrkdwn      bool          `json:"mrkdwn"`
	Text        string        `json:"text"`
	Blocks      []slack.Block `json:"blocks"`
}

// Respond posts m to a response_url, which works without channel membership. If replace is true, m
// replaces the message whose button was clicked.
func (d *Delivery) Respond(ctx context.Context, url string, replace bool, m Message) error {
	r := responseBody{Type: slack.ResponseTypeEphemeral, Replace: replace, Text: m.Text, Blocks: m.Blocks}
	if m.Public {
		r.Type = slack.ResponseTypeInChannel
	}
	body, err := Marshal(&r)
	if err != nil {
		return newCodeError("invalid_blocks")
	}
	return d.sendMessage(m.Public, m.IsFailureNotice, func() error {
		return d.executeCall(ctx, newResponseCall(url, body))
	})
}

// DeleteOriginal deletes the message whose button was clicked.
func (d *Delivery) DeleteOriginal(ctx context.Context, url string) error {
	c := newResponseCall(url, []byte(`{"delete_original":true}`))
	c.isIdempotent = true
	return d.executeCall(ctx, c)
}

func newResponseCall(url string, body []byte) call {
	return call{
		key:  rateLimitKey{method: "response_url", scope: url},
		send: func(ctx context.Context, a *attempt) error { return postResponse(ctx, a, url, body) },
	}
}

func postResponse(ctx context.Context, a *attempt, url string, body []byte) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil || request.URL.Host == "" {
		return newCodeError("invalid_url")
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := a.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	a.client.httpPool.recordResponseHost(request.URL)
	text, err := io.ReadAll(io.LimitReader(response.Body, 4<<10))
	if err != nil {
		return err
	}
	return parseResponseStatus(response.StatusCode, bytes.TrimSpace(text))
}

var knownRejectionCodes = []string{
	"used_url", "expired_url", "invalid_blocks", "invalid_blocks_format", "invalid_attachments",
	"msg_blocks_too_long", "no_text",
}

// parseResponseStatus returns the error in the HTTP response from a response_url, or nil. Slack sends
// errors as JSON or as plain text, and with any status, including 200 and 500.
func parseResponseStatus(status int, body []byte) error {
	var result struct {
		OK    bool   `json:"ok"`
		Error string `json:"error"`
	}
	switch {
	case len(body) == 0 || string(body) == "ok":
		result.OK = true
	case slices.Contains(knownRejectionCodes, string(body)):
		result.Error = string(body)
	default:
		_ = json.Unmarshal(body, &result) // Any other non-JSON body is a rejection without a code.
	}
	switch {
	case slices.Contains(knownRejectionCodes, result.Error):
		return newCodeError(result.Error)
	case status != http.StatusOK:
		return newStatusError(status)
	case !result.OK:
		return newCodeError(result.Error)
	}
	return nil
}
