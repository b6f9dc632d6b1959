package socketmode

import (
	"context"
	"strings"
	"time"
)

// An Identity is the bot user, workspace and OAuth scopes of the bot token.
type Identity struct {
	User, Team string
	Scopes     []string
}

// Identify calls auth.test with the bot token, without retries.
func (c *Client) Identify(ctx context.Context) (identity Identity, err error) {
	send := func(ctx context.Context, a *attempt) error {
		response, err := a.newAPIClient().AuthTestContext(ctx)
		if err != nil {
			return err
		}
		c.botID.Store(&response.BotID)
		scopes := strings.ReplaceAll(response.Header.Get("X-OAuth-Scopes"), ",", " ")
		identity = Identity{User: response.User, Team: response.Team, Scopes: strings.Fields(scopes)}
		return nil
	}
	err = c.newInternalDelivery().callAPI(ctx, call{key: rateLimitKey{method: "auth.test"}, isUrgent: true, send: send})
	return identity, err
}

// GetBotID returns the bot_id of the app's own messages. If the call at startup has not succeeded, it calls auth.test
// again, and returns "" on failure.
func (d *Delivery) GetBotID(ctx context.Context) string {
	if d.client.botID.Load() == nil {
		if _, err := d.client.Identify(ctx); err != nil {
			return ""
		}
	}
	return *d.client.botID.Load()
}

// TrySocket verifies that a socket can be opened. It closes the socket right after the hello frame,
// because Slack may route the running app's envelopes to any open socket.
func (c *Client) TrySocket(ctx context.Context) error {
	defer c.httpPool.closeIdle()
	s, err := c.openSocket(ctx)
	if err != nil {
		return err
	}
	defer s.conn.Close()
	_ = s.conn.SetReadDeadline(time.Now().Add(c.Limits.CallTimeout))
	var firstFrame frame
	if err := s.conn.ReadJSON(&firstFrame); err != nil {
		return classifyError(err, false)
	}
	switch {
	case firstFrame.Type != "hello":
		return newCodeError(mapDisconnectReason(firstFrame.Reason))
	case firstFrame.NumConnections > maxSockets:
		return newCodeError(TooManySockets)
	}
	return nil
}
