package cli

import (
	"time"

	"urlbot/internal/i18n"
	"urlbot/internal/socketmode"
	"urlbot/internal/view"
)

// formatConnectionHint returns the cause and the remedy for a socketmode error code, or nil if the
// code has no specific hint.
func formatConnectionHint(w view.Formatter, config Config, code string) i18n.Line {
	switch code {
	case socketmode.SocketModeOff:
		return w.Line("doctor.socket_mode_disabled", config.getAppsURL())
	case socketmode.TooManySockets:
		return w.Line("doctor.too_many_sockets")
	case socketmode.UnknownCA:
		return w.Line("doctor.unknown_ca")
	case socketmode.CertificateTimeInvalid:
		return w.Line("doctor.certificate_time_invalid", time.Now().UTC().Format("2006-01-02 15:04 MST"))
	case socketmode.BadCertificate:
		return w.Line("doctor.certificate_name_mismatch")
	case socketmode.ProxyAuthRequired:
		return w.Line("doctor.proxy_auth_required")
	case socketmode.ProxyRejected:
		return w.Line("doctor.proxy_rejected")
	case socketmode.ProxyUnreachable:
		return w.Line("doctor.proxy_unreachable")
	}
	return nil
}

// formatTokenError returns a message that names the rejected token and where to obtain a valid one.
func formatTokenError(w view.Formatter, config Config, err *socketmode.TokenError) i18n.Line {
	token := botToken
	if err.IsAppToken {
		token = appToken
	}
	cause := w.Line("config.token_rejected", token.variable, err.Code)
	if err.Code == socketmode.MissingScope {
		cause = w.Line("doctor.app_token_missing_scope")
	}
	return cause.Join(" ", w.Line(token.hint, config.getAppsURL()))
}
