package bot

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"slices"

	"urlbot/bot/internal/blockkit"
	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/socketmode"
	"urlbot/internal/ttlcache"
)

// handleShareOption posts the response to a slash command with --share. The user gets a private
// response only on failure.
func handleShareOption(ctx context.Context, inv *invocation, request engine.Request) error {
	response, _, ok := buildSharedResponse(inv, request)
	if !ok {
		return inv.sendPrivate(ctx, response)
	}
	err := inv.sendPublic(ctx, response, "")
	if err != nil {
		_ = reportShareOutcome(ctx, inv, request, err)
	}
	return err
}

// handleShare opens the preview if there are values to select, and otherwise posts immediately.
func handleShare(ctx context.Context, inv *invocation, request engine.Request) error {
	response, checkboxes, ok := prepareShare(inv, request)
	switch {
	case !ok:
		return replaceWithNotice(ctx, inv, request, response, responseOptions{})
	case len(checkboxes) > 0:
		return openPreview(ctx, inv, request, response, checkboxes)
	}
	return postOnce(ctx, inv, request, response, inv.session.ThreadTS)
}

// handlePostToChannel posts to the channel a response that could not be posted to its thread.
func handlePostToChannel(ctx context.Context, inv *invocation, request engine.Request) error {
	return shareSelection(ctx, inv, request, "")
}

// shareSelection posts the response to request without a preview, using the selection in inv.sharing.
func shareSelection(ctx context.Context, inv *invocation, request engine.Request, threadTS string) error {
	response, _, ok := prepareShare(inv, request)
	if !ok {
		return replaceWithNotice(ctx, inv, request, response, responseOptions{})
	}
	return postOnce(ctx, inv, request, response, threadTS)
}

// prepareShare calls [buildSharedResponse] after checking that sharing is allowed: a click can come
// from a stale button, or from a modal whose metadata is invalid.
func prepareShare(inv *invocation, request engine.Request) (*blockkit.Response, []blockkit.Checkbox, bool) {
	if !inv.canShare() {
		return buildNotice(inv.lang, "request_error.invalid_state"), nil, false
	}
	return buildSharedResponse(inv, request)
}

// postOnce posts response and reports the outcome to the user. It ignores a repetition of a recent
// click or submission, unless the earlier attempt definitely failed.
func postOnce(
	ctx context.Context, inv *invocation, request engine.Request, response *blockkit.Response, threadTS string,
) error {
	digest := sha256.Sum256([]byte(inv.userID + " " + inv.sourceID + " " + marshalButtonState(inv, request)))
	err := sendOnce(inv.app.recentShares, string(digest[:]), func() error {
		return inv.sendPublic(ctx, response, threadTS)
	})
	if errors.Is(err, socketmode.ErrIgnored) {
		return nil
	}
	reportErr := reportShareOutcome(ctx, inv, request, err)
	return cmp.Or(err, reportErr)
}

// sendOnce calls send and records key in sent. It returns [socketmode.ErrIgnored] if key is already recorded, and
// removes key again if send definitely failed.
func sendOnce(sent *ttlcache.Cache, key string, send func() error) error {
	isFirst := sent.Add(key, "")
	if !isFirst {
		return socketmode.ErrIgnored
	}
	err := send()
	if err != nil && !socketmode.IsUnconfirmed(err) {
		sent.Remove(key)
	}
	return err
}

// reportShareOutcome updates the private response with a notice and buttons that reflect shareErr.
func reportShareOutcome(ctx context.Context, inv *invocation, request engine.Request, shareErr error) error {
	id := i18n.MessageID("share.succeeded")
	if shareErr != nil {
		id = describeShareError(shareErr, inv.session.IsDirect)
	}
	return replaceWithNotice(ctx, inv, request, buildNotice(inv.lang, id), responseOptions{
		maybeShared: shareErr == nil || socketmode.IsUnconfirmed(shareErr),
		isNotMember: isNotMemberError(shareErr),
	})
}

// replaceWithNotice shows the private response to request again, with notice above it.
func replaceWithNotice(
	ctx context.Context, inv *invocation, request engine.Request, notice *blockkit.Response, options responseOptions,
) error {
	response := buildResponse(inv, request, options)
	response.View = slices.Concat(notice.View, response.View)
	return replaceResponse(ctx, inv, response)
}

// describeShareError returns the message that explains why a public post failed with err. isDirect
// is [session.IsDirect].
func describeShareError(err error, isDirect bool) i18n.MessageID {
	switch {
	case isNotMemberError(err) && isDirect:
		return "share.not_in_dm"
	case isNotMemberError(err):
		return "share.not_in_channel"
	case isRestrictedError(err):
		return "share.restricted"
	case socketmode.IsUnconfirmed(err):
		return "share.unconfirmed"
	case socketmode.HasCode(err, "expired_url", "used_url"):
		return "share.expired"
	}
	return cmp.Or(describePolicyError(err), "share.failed")
}

// handleRemove deletes a shared message if the user is the one who shared it. Slack does not let
// users delete an app's messages themselves.
func handleRemove(ctx context.Context, inv *invocation, _ engine.Request) error {
	if inv.sharerID != inv.userID {
		return notifyUser(ctx, inv, "share.remove_forbidden")
	}
	err := inv.delivery.DeleteOriginal(ctx, inv.session.ResponseURL)
	if err != nil {
		err = inv.delivery.Delete(ctx, inv.session.Channel, inv.sourceID)
	}
	if err != nil {
		_ = notifyUser(ctx, inv, "share.remove_failed")
	}
	return err
}
