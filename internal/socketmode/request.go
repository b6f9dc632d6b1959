package socketmode

import (
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"time"
)

// A request is an envelope and its processing state.
type request struct {
	Envelope
	receivedAt time.Time
	eventID    string
	slot       workerSlot
}

// unknownKind is logged as the kind of a request that the handler has not classified.
const unknownKind = "unread"

// handleRequest calls the handler for r, and notifies the user after a panic or an interruption by
// shutdown. During shutdown, requestCtx is canceled before notifyCtx.
func (c *Client) handleRequest(requestCtx, notifyCtx context.Context, r *request) {
	delivery := c.newRequestDelivery(r)
	if requestCtx.Err() != nil {
		c.notifyShutdown(notifyCtx, r, unknownKind, delivery)
		return
	}
	kind := unknownKind
	var err error
	returned := c.catchPanic(func() { kind, err = c.handler.Handle(requestCtx, r.Envelope, delivery) })
	switch {
	case !returned:
		c.notifyFailure(notifyCtx, r, Panicked, delivery)
		c.finishRequest(r, kind, "panic", delivery.sentBytes)
	case delivery.interrupted:
		c.notifyShutdown(notifyCtx, r, kind, delivery)
	default:
		c.finishRequest(r, kind, formatOutcome(err), delivery.sentBytes)
	}
}

// formatOutcome returns the "outcome" value to log for the error that a handler returned.
func formatOutcome(err error) string {
	// Only an *Error is guaranteed to contain no user input.
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Code
	}
	if errors.Is(err, ErrIgnored) {
		return "ignored"
	}
	if err != nil {
		return "failed"
	}
	return "ok"
}

func (c *Client) notifyOverload(ctx context.Context, r *request) {
	delivery := c.newRequestDelivery(r)
	c.notifyFailure(ctx, r, Overloaded, delivery)
	if delivery.interrupted {
		c.dropRequest(r, unknownKind, delivery)
		return
	}
	c.finishRequest(r, unknownKind, "busy", delivery.sentBytes)
}

func (c *Client) notifyShutdown(ctx context.Context, r *request, kind string, delivery *Delivery) {
	notified := c.notifyFailure(ctx, r, Stopping, delivery)
	if !notified {
		c.dropRequest(r, kind, delivery)
		return
	}
	c.notifiedCount.Add(1)
	c.finishRequest(r, kind, "told_of_stop", delivery.sentBytes)
}

// dropRequest finishes a request that shutdown interrupted before any response or notification.
func (c *Client) dropRequest(r *request, kind string, delivery *Delivery) {
	c.droppedCount.Add(1)
	c.finishRequest(r, kind, "dropped", delivery.sentBytes)
}

// notifyFailure calls the handler's NotifyFailure method, and reports whether it succeeded or Slack
// confirmed one of its messages.
func (c *Client) notifyFailure(ctx context.Context, r *request, reason FailureReason, delivery *Delivery) bool {
	if ctx.Err() != nil {
		delivery.interrupted = true
		return false
	}
	// The notification is not a duplicate of the response, so the duplicate limit starts again.
	delivery.unconfirmedCount = 0
	delivery.hasConfirmedMessage = false
	notified := false
	c.catchPanic(func() {
		err := c.handler.NotifyFailure(ctx, r.Envelope, reason, delivery)
		notified = err == nil || delivery.hasConfirmedMessage
	})
	return notified
}

// catchPanic calls f, and returns false if it panicked. It logs only the stack, because the panic value
// may contain user input.
func (c *Client) catchPanic(f func()) (returned bool) {
	defer func() {
		if recover() != nil {
			c.Log.Error("panic", "stack", string(debug.Stack()))
		}
	}()
	f()
	return true
}

// finishRequest writes the single log entry for r, and calls Observer and OnFinished.
func (c *Client) finishRequest(r *request, kind, outcome string, sentBytes int) {
	duration := time.Since(r.receivedAt)
	level := slog.LevelWarn
	switch outcome {
	case "ok", "duplicate":
		level = slog.LevelInfo
	case "ignored":
		level = slog.LevelDebug
	}
	c.Log.LogAttrs(context.Background(), level, "request",
		slog.String("kind", kind),
		slog.String("outcome", outcome),
		slog.Duration("duration", duration),
		slog.Int("bytes_in", len(r.Frame)),
		slog.Int("bytes_out", sentBytes))
	if c.Observer != nil {
		c.Observer.ObserveRequest(kind, outcome, duration)
	}
	if c.OnFinished != nil {
		c.OnFinished()
	}
}
