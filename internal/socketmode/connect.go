package socketmode

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"
	"github.com/slack-go/slack"
)

const (
	socketCount = 2  // one stays open while the other is being replaced
	maxSockets  = 10 // Slack's limit for one app, across all of its processes
)

var connectionsOpenKey = rateLimitKey{method: "apps.connections.open"}

// maintainSocket keeps one socket open until ctx is canceled or the app token is rejected. When Slack
// announces a disconnect, it opens the replacement while the old socket is still being read.
func (c *Client) maintainSocket(ctx context.Context) {
	var previous *socket
	for failureCount := 0; ctx.Err() == nil; failureCount++ {
		s, err := c.openSocket(ctx)
		if err != nil {
			failure, ok := errors.AsType[*Error](err)
			if !ok || ctx.Err() != nil {
				return
			}
			c.logSocketFailure("could not open a socket", failure.Code)
			failureCount = max(failureCount, 1)
			sleep(ctx, max(c.rateLimiter.getRemainingDelay(connectionsOpenKey), c.computeBackoff(failureCount)))
			continue
		}
		openedAt := time.Now()
		c.serveSocket(s)
		if previous != nil {
			replaced := previous
			c.socketGoroutines.Go(func() { c.closeAfterOverlap(ctx, replaced) })
		}
		previous = s
		select {
		case <-s.expiring:
		case <-ctx.Done():
		}
		if time.Since(openedAt) >= c.Limits.MinSocketLifetime {
			failureCount = 0
		}
		sleep(ctx, c.computeBackoff(failureCount))
	}
}

// logSocketFailure logs message as a warning, with the error code and its remediation hint.
func (c *Client) logSocketFailure(message, code string) {
	attrs := []slog.Attr{slog.String("error", code)}
	if lastHello := c.lastHello.Load(); code == TooManySockets && lastHello != nil {
		attrs = append(attrs,
			slog.Int64("num_connections", lastHello.numConnections),
			slog.Time("counted_at", lastHello.receivedAt))
	}
	if c.Hint != nil && c.Hint(code) != "" {
		attrs = append(attrs, slog.String("advice", c.Hint(code)))
	}
	c.Log.LogAttrs(context.Background(), slog.LevelWarn, message, attrs...)
}

// openSocket requests a WebSocket URL and dials it. If Slack rejects the app token, it aborts Run and
// returns a [*TokenError]. Any other failure is an [*Error].
func (c *Client) openSocket(ctx context.Context) (*socket, error) {
	var url string
	err := c.newInternalDelivery().executeCall(ctx, call{
		key:      connectionsOpenKey,
		isUrgent: true,
		send: func(ctx context.Context, a *attempt) (err error) {
			url, err = c.requestSocketURL(ctx, a)
			return err
		},
	})
	if failure, ok := errors.AsType[*Error](err); ok && (failure.isTokenRejection() || failure.Code == MissingScope) {
		return nil, c.abortRun(&TokenError{IsAppToken: true, Code: failure.Code})
	}
	if err != nil {
		return nil, err
	}
	return c.dialSocket(ctx, url)
}

// requestSocketURL calls apps.connections.open. It does not use slack-go's method, which discards the
// warning that is the only indication that Socket Mode is disabled.
func (c *Client) requestSocketURL(ctx context.Context, a *attempt) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.APIURL+connectionsOpenKey.method, nil)
	if err != nil {
		return "", err
	}
	request.Header.Set("Authorization", "Bearer "+c.AppToken)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := a.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", newStatusError(response.StatusCode)
	}
	var body struct {
		slack.SlackResponse
		URL string `json:"url"`
	}
	if err := json.NewDecoder(response.Body).Decode(&body); err != nil {
		return "", err
	}
	isDisabledWarning := func(message string) bool { return strings.Contains(message, "Socket Mode is not turned on") }
	if slices.ContainsFunc(body.ResponseMetadata.Messages, isDisabledWarning) {
		return "", newCodeError(SocketModeOff)
	}
	return body.URL, body.Err()
}

// dialSocket opens a WebSocket to url. It completes a handshake that it has sent even if ctx is
// canceled, because Slack may already be sending envelopes on that socket.
func (c *Client) dialSocket(ctx context.Context, url string) (*socket, error) {
	dialer := websocket.Dialer{
		NetDialContext:   c.dialer.dial,
		TLSClientConfig:  c.dialer.newTLSConfig(),
		HandshakeTimeout: c.Limits.CallTimeout,
		ReadBufferSize:   32 << 10,
		WriteBufferSize:  maxAckFrameBytes,
	}
	header := http.Header{"Origin": {"https://api.slack.com"}}
	conn, response, err := dialer.DialContext(ctx, url, header) //nolint:bodyclose // DialContext closes the body.
	if errors.Is(err, websocket.ErrBadHandshake) {
		c.rateLimiter.blockKey(connectionsOpenKey, parseRetryAfter(response.Header))
		return nil, newStatusError(response.StatusCode)
	}
	if err != nil {
		return nil, classifyError(err, false)
	}
	conn.SetReadLimit(maxFrameBytes)
	return &socket{conn: conn, expiring: make(chan struct{}), closed: make(chan struct{})}, nil
}
