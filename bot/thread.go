package bot

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"urlbot/bot/internal/message"
	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/report"
	"urlbot/internal/socketmode"
)

// Limits on reading a thread.
const (
	repliesPerPage = 1_000 // Slack's maximum
	maxThreadPages = 10
)

var errThreadTooLong = errors.New("the thread has more than maxThreadPages pages")

// A linkedMessage is the part of a message that a mention of it would decode.
type linkedMessage struct {
	request engine.Request
	result  *report.Report // nil if request is rejected, for example because its text is too long
	urls    []string
}

// readLinks returns the links of msg, or false if it has none or is urlbot's own.
func readLinks(ctx context.Context, inv *invocation, msg *message.Message) (linkedMessage, bool) {
	if isOwnMessage(ctx, inv, msg) {
		return linkedMessage{}, false
	}
	content := msg.Extract(inv.app.Rules)
	request, hasInput := inv.app.narrowToLinks(engine.Request{Op: engine.Decode, Text: content.Text}, content)
	if !hasInput {
		return linkedMessage{}, false
	}
	result, err := runRequest(inv, request, 0)
	if err != nil { // Running the request again reports the error to the user.
		return linkedMessage{request: request, urls: []string{request.Text}}, true
	}
	urls := listURLs(result.Links)
	return linkedMessage{request: request, result: result, urls: urls}, len(urls) > 0
}

// listURLs returns the URL of each of links that has a host. A link that was defanged stays so.
func listURLs(links []report.Link) (urls []string) {
	for _, link := range links {
		switch {
		case link.WasDefanged:
			urls = append(urls, report.DefangURL(link.URL))
		case link.HasHost:
			urls = append(urls, link.URL)
		}
	}
	return urls
}

// handleBareMessage responds to a message without input in a thread, by applying the options of cmd to the
// nearest earlier message that has a link. A comparison takes the last two links.
func handleBareMessage(ctx context.Context, inv *invocation, msg *message.Message, cmd messageCommand) error {
	linkCount := 1
	if cmd.Diff {
		linkCount = 2
	}
	sources, err := findEarlierLinks(ctx, inv, msg, linkCount)
	if err != nil {
		_ = notifyUser(ctx, inv, describeHistoryError(err))
		return err
	}
	var urls []string
	for _, source := range sources {
		urls = append(urls, source.urls...)
		cmd.Labels = append(cmd.Labels, source.request.Labels...)
	}
	switch {
	case len(urls) == 0:
		return notifyUser(ctx, inv, "thread.no_link")
	case len(urls) < linkCount:
		return notifyUser(ctx, inv, "thread.one_link")
	case cmd.Diff:
		cmd.Text = strings.Join(urls[len(urls)-linkCount:], "\n")
	case cmd.Job() == report.Encoding: // All of a text to encode is posted, including the words around its links.
		cmd.Text = strings.Join(urls, "\n")
	default:
		cmd.Text = sources[0].request.Text
	}
	return respondToMessage(ctx, inv, msg, cmd)
}

// findEarlierLinks returns the last messages before reply in its thread that together have linkCount links, oldest
// first. It returns fewer links if the thread has no more.
func findEarlierLinks(
	ctx context.Context, inv *invocation, reply *message.Message, linkCount int,
) (sources []linkedMessage, err error) {
	query := socketmode.ReplyQuery{
		Channel: inv.session.Channel, TS: reply.ThreadTS, Latest: reply.TS, Limit: repliesPerPage,
	}
	for range maxThreadPages {
		page, err := inv.delivery.ReadReplies(ctx, query)
		if err != nil {
			return nil, err
		}
		var pageSources []linkedMessage
		for _, data := range slices.Backward(page.Messages) {
			msg := parseMessage(data)
			isRepeatedParent := query.Cursor != "" && !msg.IsReply()
			if msg.TS >= reply.TS || isRepeatedParent { // Timestamps have a fixed width.
				continue
			}
			if source, hasLink := readLinks(ctx, inv, msg); hasLink {
				pageSources = slices.Insert(pageSources, 0, source)
			}
			if countLinks(pageSources) >= linkCount {
				break
			}
		}
		sources = append(sources, pageSources...)
		for len(sources) > 1 && countLinks(sources[1:]) >= linkCount {
			sources = sources[1:]
		}
		if page.NextCursor == "" {
			return sources, nil
		}
		query.Cursor = page.NextCursor
	}
	return nil, errThreadTooLong
}

func countLinks(sources []linkedMessage) (count int) {
	for _, source := range sources {
		count += len(source.urls)
	}
	return count
}

// parseMessage ignores errors, as [App.parseEnvelope] does.
func parseMessage(data json.RawMessage) *message.Message {
	var msg message.Message
	_ = json.Unmarshal(data, &msg)
	return &msg
}

// describeHistoryError returns the message that explains why reading a thread failed with err.
func describeHistoryError(err error) i18n.MessageID {
	switch {
	case socketmode.HasCode(err, socketmode.MissingScope):
		return "thread.missing_scope"
	case socketmode.HasCode(err, "ratelimited"):
		return "thread.rate_limited"
	case errors.Is(err, errThreadTooLong):
		return "thread.too_long"
	}
	return "thread.read_failed"
}

// readMessage returns the message with the timestamp ts, or nil if it no longer exists.
func readMessage(ctx context.Context, inv *invocation, ts string) (*message.Message, error) {
	// Slack may return the thread's parent first, in addition to a reply.
	query := socketmode.ReplyQuery{Channel: inv.session.Channel, TS: ts, Oldest: ts, Latest: ts, Limit: 2}
	page, err := inv.delivery.ReadReplies(ctx, query)
	for _, data := range page.Messages {
		if msg := parseMessage(data); msg.TS == ts {
			return msg, nil
		}
	}
	return nil, err
}
