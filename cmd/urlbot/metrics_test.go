//go:build unix

package main_test

import (
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"urlbot/internal/fakeslack"
)

// startMetricsServer runs "urlbot serve" with a health address, and returns the URL of its metrics.
func startMetricsServer(t *testing.T) (slack *fakeslack.Slack, metricsURL string) {
	slack = startSlack(t, fakeslack.Options{AckTimeout: waitTimeout})
	address := findFreeAddress(t)
	startServe(t, slack, "URLBOT_LOG_LEVEL=error URLBOT_HEALTH_ADDR="+address)
	waitForSockets(t, slack)
	return slack, "http://" + address + "/metrics"
}

// waitForMetrics polls url until the response contains each of expectedLines, and returns that response.
func waitForMetrics(t *testing.T, url string, expectedLines ...string) string {
	t.Helper()
	deadline := time.Now().Add(waitTimeout)
	for {
		response, err := http.Get(url)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		var missingLines []string
		for _, line := range expectedLines {
			if !strings.Contains(string(body), "\n"+line+"\n") {
				missingLines = append(missingLines, line)
			}
		}
		if missingLines == nil {
			return string(body)
		}
		if time.Now().After(deadline) {
			t.Fatalf("timed out after %v waiting for %q in:\n%s", waitTimeout, missingLines, body)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func TestMetricsCountRequestsAndFailedAttempts(t *testing.T) {
	t.Parallel()
	slack, url := startMetricsServer(t)
	slack.InjectFault(fakeslack.ResponseURL, fakeslack.Fault{Count: 1, Status: http.StatusTooManyRequests})
	slack.InjectFault("views.publish", fakeslack.Fault{Count: 1, Status: http.StatusBadGateway})
	expectResponses(t, slack)
	slack.OpenHome()
	metrics := waitForMetrics(t, url,
		`urlbot_requests_total{kind="command",outcome="ok"} 2`,
		`urlbot_request_duration_seconds_bucket{kind="command",le="120"} 2`,
		`urlbot_request_duration_seconds_bucket{kind="command",le="+Inf"} 2`,
		`urlbot_request_duration_seconds_count{kind="command"} 2`,
		`urlbot_request_duration_seconds_count{kind="home"} 1`,
		`urlbot_slack_api_errors_total{method="response_url",code="ratelimited"} 1`,
		`urlbot_slack_api_errors_total{method="views.publish",code="http_5xx"} 1`,
		`urlbot_log_lines_dropped_total 0`)
	if !regexp.MustCompile(`_seconds_sum\{kind="command"\} \d+\.\d+\n`).MatchString(metrics) {
		t.Errorf("expected a nonzero sum of durations in:\n%s", metrics)
	}
}

func TestMetricsCountConnectedSockets(t *testing.T) {
	t.Parallel()
	slack, url := startMetricsServer(t)
	waitForMetrics(t, url, "urlbot_sockets_connected 2")
	slack.InjectFault("apps.connections.open", fakeslack.Fault{Count: 1000, Error: "internal_error"})
	slack.DropSockets(1)
	waitForMetrics(t, url, "urlbot_sockets_connected 1")
	slack.DropSockets(1)
	waitForMetrics(t, url, "urlbot_sockets_connected 0")
}

func TestMetricLabelsExcludeArbitraryCodesUserInputAndIDs(t *testing.T) {
	t.Parallel()
	const faultCount = 20
	slack, url := startMetricsServer(t)
	for i := range faultCount {
		// Each code is syntactically valid and distinct, as if the server echoed user input.
		slack.InjectFault("views.publish", fakeslack.Fault{Count: 1, Error: "zebra" + strings.Repeat("a", i)})
		slack.OpenHome()
		waitForMetrics(t, url, fmt.Sprintf(`urlbot_requests_total{kind="home",outcome="other"} %d`, i+1))
	}
	for i := range faultCount {
		slack.InjectFault("views.publish", fakeslack.Fault{Count: 1, Status: 440 + i})
		slack.OpenHome()
		waitForMetrics(t, url, fmt.Sprintf(`urlbot_requests_total{kind="home",outcome="http_4xx"} %d`, i+1))
	}
	// The rate limit keys of these two methods include a response_url and a channel ID.
	slack.InjectFault(fakeslack.ResponseURL, fakeslack.Fault{Count: 1, Error: "zebra"})
	slack.InjectFault("chat.postMessage", fakeslack.Fault{Count: 1, Error: `zebra"} 1`})
	slack.SendCommand(fakeslack.General, "/zebra", "zebra%20")
	slack.PostMessage(fakeslack.DM, "", "zebra%20")
	metrics := waitForMetrics(t, url,
		fmt.Sprintf(`urlbot_slack_api_errors_total{method="views.publish",code="other"} %d`, faultCount),
		fmt.Sprintf(`urlbot_slack_api_errors_total{method="views.publish",code="http_4xx"} %d`, faultCount),
		`urlbot_slack_api_errors_total{method="response_url",code="other"} 1`,
		`urlbot_slack_api_errors_total{method="chat.postMessage",code="other"} 1`,
		`urlbot_request_duration_seconds_count{kind="command"} 1`,
		`urlbot_request_duration_seconds_count{kind="direct"} 1`)
	if match := regexp.MustCompile(`zebra|\b[A-Z]0[A-Z]+|://`).FindString(metrics); match != "" {
		t.Errorf("found %q, expected no user input, ID or URL in:\n%s", match, metrics)
	}
}
