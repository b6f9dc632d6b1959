package cli

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"urlbot/internal/socketmode"
)

// durationBuckets are upper bounds in seconds. The last one is [socketmode.Limits.RequestTimeout].
var durationBuckets = []float64{.01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30, 120}

// allowedCodeLabels are the outcomes and error codes that are used as label values unchanged. Slack or a proxy
// can return any code, so only an allowlist both limits the number of series and excludes echoed user input.
var allowedCodeLabels = []string{
	// Request outcomes.
	"ok", "ignored", "duplicate", "failed", "panic", "busy", "ack_too_large",
	"left_to_slack", "told_of_stop", "dropped",
	// Connection failures.
	"network", "timeout", "unconfirmed", socketmode.SocketModeOff, socketmode.TooManySockets,
	socketmode.UnknownCA, socketmode.CertificateTimeInvalid, socketmode.BadCertificate,
	socketmode.ProxyAuthRequired, socketmode.ProxyRejected, socketmode.ProxyUnreachable,
	// Slack's error codes.
	"ratelimited", "internal_error", "fatal_error", "service_unavailable", "request_timeout", socketmode.MissingScope,
	"not_in_channel", "channel_not_found", "is_archived", "restricted_action", "app_access_restricted",
	"ekm_access_denied", "message_not_found", "thread_not_found", "not_found", "expired_trigger_id", "expired_url",
	"used_url", "invalid_arguments", "invalid_blocks", "msg_blocks_too_long", "view_too_large",
}

// normalizeCodeLabel returns the label value for an outcome or an error code: code itself if it is in
// allowedCodeLabels, the class of an HTTP error status, or "other".
func normalizeCodeLabel(code string) string {
	switch {
	case slices.Contains(allowedCodeLabels, code):
		return code
	case strings.HasPrefix(code, "http_4"):
		return "http_4xx"
	case strings.HasPrefix(code, "http_5"):
		return "http_5xx"
	}
	return "other"
}

// serverMetrics is the [socketmode.Observer] of "serve", and the handler of /metrics. Each metric has its own
// set, because the library cannot attach help text to one.
type serverMetrics struct {
	client                         *socketmode.Client
	logs                           *logWriter
	requests, durations, apiErrors *metrics.Set
}

func newServerMetrics(client *socketmode.Client, logs *logWriter) *serverMetrics {
	return &serverMetrics{
		client:    client,
		logs:      logs,
		requests:  metrics.NewSet(),
		durations: metrics.NewSet(),
		apiErrors: metrics.NewSet(),
	}
}

func (m *serverMetrics) ObserveRequest(kind, outcome string, duration time.Duration) {
	counterName := fmt.Sprintf("urlbot_requests_total{kind=%q,outcome=%q}", kind, normalizeCodeLabel(outcome))
	histogramName := fmt.Sprintf("urlbot_request_duration_seconds{kind=%q}", kind)
	m.durations.GetOrCreatePrometheusHistogramExt(histogramName, durationBuckets).Update(duration.Seconds())
	m.requests.GetOrCreateCounter(counterName).Inc()
}

func (m *serverMetrics) ObserveCallError(method, code string) {
	name := fmt.Sprintf("urlbot_slack_api_errors_total{method=%q,code=%q}", method, normalizeCodeLabel(code))
	m.apiErrors.GetOrCreateCounter(name).Inc()
}

// ServeHTTP responds with all metrics, in the Prometheus text format.
func (m *serverMetrics) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")

	writeMetricHeader(w, "urlbot_requests_total", "counter", "Finished requests.")
	m.requests.WritePrometheus(w)

	writeMetricHeader(w, "urlbot_request_duration_seconds", "histogram", "Time from receiving to finishing a request.")
	m.durations.WritePrometheus(w)

	writeMetricHeader(w, "urlbot_slack_api_errors_total", "counter", "Failed attempts of Slack API calls.")
	m.apiErrors.WritePrometheus(w)

	writeMetricHeader(w, "urlbot_sockets_connected", "gauge", "Connected Socket Mode sockets.")
	metrics.WriteGaugeUint64(w, "urlbot_sockets_connected", uint64(m.client.CountConnectedSockets()))

	writeMetricHeader(w, "urlbot_log_lines_dropped_total", "counter", "Log lines that could not be written.")
	metrics.WriteCounterUint64(w, "urlbot_log_lines_dropped_total", uint64(m.logs.droppedLines.Load()))
}

func writeMetricHeader(w io.Writer, name, metricType, help string) {
	fmt.Fprintf(w, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, metricType)
}
