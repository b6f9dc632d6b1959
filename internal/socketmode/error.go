package socketmode

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/slack-go/slack"
)

// An effect classifies a failed call by whether Slack applied it, which determines whether to retry.
type effect uint8

const (
	rejected    effect = iota // not applied, and a retry would be rejected too
	notApplied                // not applied, so a retry is safe
	unconfirmed               // possibly applied
)

// An Error describes a failed call, and is safe to log. It never wraps an error of net/http or
// slack-go, because those can contain a URL or a body.
type Error struct {
	effect effect
	Code   string // a Slack error code such as "not_in_channel", or a client code such as "timeout"
}

// Error codes for failures that the operator can fix.
const (
	SocketModeOff          = "socket_mode_off"
	MissingScope           = "missing_scope"
	TooManySockets         = "too_many_websockets"
	UnknownCA              = "unknown_ca"
	CertificateTimeInvalid = "certificate_dates" // expired or not yet valid, according to the local clock
	BadCertificate         = "bad_certificate"
	ProxyAuthRequired      = "proxy_407"
	ProxyRejected          = "proxy_refused"
	ProxyUnreachable       = "proxy_unreachable"
)

func (e *Error) Error() string { return e.Code }

// IsRejected reports whether err is a permanent rejection by Slack.
func IsRejected(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.effect == rejected
}

// IsUnconfirmed reports whether the call that returned err may nevertheless have been applied.
func IsUnconfirmed(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.effect == unconfirmed
}

// HasCode reports whether err is an [*Error] whose Code is one of codes.
func HasCode(err error, codes ...string) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && slices.Contains(codes, failure.Code)
}

func (e *Error) isTokenRejection() bool {
	return HasCode(e,
		"invalid_auth", "not_authed", "account_inactive", "token_revoked", "token_expired", "not_allowed_token_type")
}

// A TokenError reports that Slack permanently rejected a token.
type TokenError struct {
	IsAppToken bool // false for the bot token
	Code       string
}

func (e *TokenError) Error() string { return e.Code }

// classifyError converts any error of a call to an *Error. mayBeSent is true if the request may have
// reached Slack.
func classifyError(err error, mayBeSent bool) *Error {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	}
	if slackErr, ok := errors.AsType[slack.SlackErrorResponse](err); ok {
		return newCodeError(slackErr.Err)
	}
	if statusErr, ok := errors.AsType[slack.StatusCodeError](err); ok {
		return newStatusError(statusErr.Code)
	}
	if certificateErr, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return &Error{effect: notApplied, Code: classifyCertificateError(certificateErr)}
	}
	failure := &Error{effect: notApplied, Code: "network"}
	if mayBeSent {
		failure.effect = unconfirmed
	}
	if isTimeout(err) {
		failure.Code = "timeout"
	}
	return failure
}

func isTimeout(err error) bool {
	netErr, ok := errors.AsType[net.Error](err)
	return ok && netErr.Timeout()
}

func classifyCertificateError(err error) string {
	if invalidErr, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalidErr.Reason == x509.Expired {
		return CertificateTimeInvalid
	}
	if errors.As(err, new(x509.UnknownAuthorityError)) || errors.As(err, new(x509.SystemRootsError)) {
		return UnknownCA
	}
	return BadCertificate
}

// newCodeError classifies the "error" field of a Slack response.
func newCodeError(code string) *Error {
	switch code {
	case "ratelimited", "rate_limited":
		return newStatusError(http.StatusTooManyRequests)
	case "internal_error", "fatal_error", "service_unavailable", "request_timeout":
		return &Error{effect: unconfirmed, Code: code}
	}
	if code == "" || len(code) > 50 || strings.Trim(code, "abcdefghijklmnopqrstuvwxyz_") != "" {
		code = "refused" // Not a valid code. It may echo user input, so it must not be logged.
	}
	return &Error{effect: rejected, Code: code}
}

// newStatusError classifies the HTTP status of a failed request.
func newStatusError(statusCode int) *Error {
	failure := &Error{effect: rejected, Code: "http_" + strconv.Itoa(statusCode)}
	switch {
	case statusCode == http.StatusTooManyRequests:
		return &Error{effect: notApplied, Code: "ratelimited"}
	case statusCode >= http.StatusInternalServerError:
		failure.effect = unconfirmed
	}
	return failure
}
