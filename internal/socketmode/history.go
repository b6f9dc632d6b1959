package socketmode

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const (
	// historyRetryTimeout is short, because a user is waiting and has another way to get the result.
	historyRetryTimeout = 3 * time.Second
	maxHistoryPageBytes = 32 << 20
)

// A ReplyQuery selects one page of a thread.
type ReplyQuery struct {
	Channel string
	TS      string // of the parent or of any reply
	Oldest  string // the timestamp of the first message to include, or "" for all
	Latest  string // the timestamp of the last message to include
	Limit   int    // at most 1,000
	Cursor  string // [ReplyPage.NextCursor], or "" for the first page
}

// A ReplyPage is part of a thread, oldest first.
type ReplyPage struct {
	// Messages are not unmarshaled, because slack-go's types reject a page that contains one unknown block.
	Messages   []json.RawMessage
	NextCursor string // empty on the last page
}

// ReadReplies calls conversations.replies. It returns the code [MissingScope] if the bot token may not read the thread.
func (d *Delivery) ReadReplies(ctx context.Context, query ReplyQuery) (page ReplyPage, err error) {
	err = d.callAPI(ctx, call{
		key:          rateLimitKey{method: "conversations.replies"},
		isIdempotent: true,
		retryTimeout: historyRetryTimeout,
		send: func(ctx context.Context, a *attempt) (err error) {
			page, err = requestReplies(ctx, a, query)
			return err
		},
	})
	return page, err
}

func requestReplies(ctx context.Context, a *attempt, query ReplyQuery) (ReplyPage, error) {
	form := url.Values{
		"channel":   {query.Channel},
		"ts":        {query.TS},
		"oldest":    {cmp.Or(query.Oldest, "0")},
		"latest":    {query.Latest},
		"inclusive": {"true"},
		"limit":     {strconv.Itoa(query.Limit)},
	}
	if query.Cursor != "" {
		form.Set("cursor", query.Cursor)
	}
	endpoint := a.client.APIURL + a.key.method
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint, strings.NewReader(form.Encode()))
	if err != nil {
		return ReplyPage{}, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Authorization", "Bearer "+a.client.BotToken)
	response, err := a.Do(request)
	if err != nil {
		return ReplyPage{}, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return ReplyPage{}, newStatusError(response.StatusCode)
	}
	return parseReplyPage(io.LimitReader(response.Body, maxHistoryPageBytes))
}

func parseReplyPage(body io.Reader) (ReplyPage, error) {
	var result struct {
		OK       bool              `json:"ok"`
		Error    string            `json:"error"`
		Messages []json.RawMessage `json:"messages"`
		Metadata struct {
			NextCursor string `json:"next_cursor"`
		} `json:"response_metadata"`
	}
	err := json.NewDecoder(body).Decode(&result)
	switch {
	case err != nil:
		return ReplyPage{}, err
	case result.Error == "not_allowed_token_type": // For this method, it does not mean that the token is invalid.
		return ReplyPage{}, newCodeError(MissingScope)
	case !result.OK:
		return ReplyPage{}, newCodeError(result.Error)
	}
	return ReplyPage{Messages: result.Messages, NextCursor: result.Metadata.NextCursor}, nil
}
