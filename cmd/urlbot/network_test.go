//go:build linux

// These tests are limited to Linux, where crypto/x509 reads SSL_CERT_FILE.

package main_test

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"urlbot"
	"urlbot/internal/fakeslack"
)

// writeCertificate writes the certificate of slack to a file, and returns the SSL_CERT_FILE assignment for it.
func writeCertificate(t *testing.T, slack *fakeslack.Slack) string {
	file := filepath.Join(t.TempDir(), "slack.pem")
	if err := os.WriteFile(file, slack.CertificatePEM(), 0o600); err != nil {
		t.Fatal(err)
	}
	return "SSL_CERT_FILE=" + file + " "
}

// startServe runs "urlbot serve" with the variable assignments, and returns the read end of its stderr.
func startServe(t *testing.T, slack *fakeslack.Slack, variables string) (*exec.Cmd, *os.File) {
	log, stderr, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer stderr.Close()
	cmd := newShellCommand(t, slack, tokenVariables+variables+" exec urlbot serve")
	cmd.Stderr = stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Wait() // The canceled test context has killed it, if it was still running.
		_ = log.Close()
	})
	return cmd, log
}

// expectResponses sends a command on each of the app's two connections, and waits for the responses.
func expectResponses(t *testing.T, slack *fakeslack.Slack) {
	t.Helper()
	waitForSockets(t, slack)
	for range 2 {
		action := slack.SendCommand(fakeslack.General, "/urldecode", "a")
		select {
		case <-action.Responded():
		case <-time.After(waitTimeout):
			t.Fatal("timed out waiting for a response")
		}
	}
}

func expectGracefulShutdown(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	_ = cmd.Process.Signal(syscall.SIGTERM)
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}

// findFreeAddress returns a loopback address whose port was unused at the time of the call.
func findFreeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func TestDoctorAndServeReportConnectionErrors(t *testing.T) {
	withProxy := func(getProxyURL func(*proxy) string) func(*testing.T, *fakeslack.Slack) string {
		return func(t *testing.T, slack *fakeslack.Slack) string {
			return writeCertificate(t, slack) + "HTTPS_PROXY=" + getProxyURL(startProxy(t, slack, false)) + " "
		}
	}
	for name, tc := range map[string]struct {
		options   fakeslack.Options
		variables func(*testing.T, *fakeslack.Slack) string
		expected  string
	}{
		"Socket Mode disabled": {
			options:   fakeslack.Options{SocketModeOff: true},
			variables: writeCertificate,
			expected:  "Socket Mode is off. Turn it on",
		},
		"missing scope": {
			options:   fakeslack.Options{AppTokenUnscoped: true},
			variables: writeCertificate,
			expected:  "SLACK_APP_TOKEN is missing a scope.*connections:write",
		},
		"clock behind": {
			options:   fakeslack.Options{CertificateTimeOffset: 48 * time.Hour},
			variables: writeCertificate,
			expected:  "certificate_dates.*Check the system clock",
		},
		"clock ahead": {
			options:   fakeslack.Options{CertificateTimeOffset: -48 * time.Hour},
			variables: writeCertificate,
			expected:  "certificate_dates.*Check the system clock",
		},
		"unknown CA": {
			variables: func(*testing.T, *fakeslack.Slack) string { return "" },
			expected:  "unknown_ca.*SSL_CERT_FILE",
		},
		"connection limit": {
			variables: func(t *testing.T, slack *fakeslack.Slack) string {
				slack.SetStaleSocketCount(10)
				return writeCertificate(t, slack)
			},
			expected: "too_many_websockets.*Stop other urlbot instances",
		},
		"wrong proxy credentials": {
			variables: withProxy(func(p *proxy) string {
				return strings.Replace(p.getURLWithCredentials(), "ana", "bob", 1)
			}),
			expected: "proxy_407.*username and password",
		},
		"proxy forbids the tunnel": {
			variables: withProxy(func(p *proxy) string {
				p.maxTunnels.Store(1)
				return p.getURLWithCredentials()
			}),
			expected: "proxy_refused.*subdomains",
		},
		"proxy without TLS": {
			variables: withProxy(func(p *proxy) string {
				return strings.Replace(p.getURLWithCredentials(), "http:", "https:", 1)
			}),
			expected: "proxy_unreachable.*Check the scheme",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tc.options.TLS = true
			tc.options.Hostname = proxiedHost
			tc.options.Scopes = urlbot.Scopes()
			slack := startSlack(t, tc.options)
			variables := tc.variables(t, slack)
			expected := regexp.MustCompile(tc.expected)

			output := runShell(t, slack, tokenVariables+variables+"urlbot doctor")
			hasFailed := strings.Contains(output, "[exit status 1]")
			if !expected.MatchString(output) || !hasFailed || strings.Contains(output, "zebra") {
				t.Errorf("expected doctor to fail with %q and without the proxy password:\n%s", expected, output)
			}

			_, log := startServe(t, slack, variables)
			_ = log.SetReadDeadline(time.Now().Add(waitTimeout))
			lines := bufio.NewReader(log)
			for logged := ""; !expected.MatchString(logged); {
				line, err := lines.ReadString('\n')
				logged += line
				if err != nil || strings.Contains(line, "zebra") {
					t.Fatalf("serve: %v\n%s", err, logged)
				}
			}
		})
	}
}

func TestAllConnectionsUseProxy(t *testing.T) {
	for name, useTLS := range map[string]bool{"http": false, "https": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			slack := startSlack(t, fakeslack.Options{TLS: true, Hostname: proxiedHost})
			proxy := startProxy(t, slack, useTLS)
			cmd, _ := startServe(t, slack, writeCertificate(t, slack)+"HTTPS_PROXY="+proxy.getURLWithCredentials())
			expectResponses(t, slack)
			expectGracefulShutdown(t, cmd)
			connections := slack.ConnectionCount()
			if tunnelCount := int(proxy.tunnelCount.Load()); tunnelCount < connections {
				t.Errorf("%d tunnels, expected at least one for each of %d connections", tunnelCount, connections)
			}
		})
	}
}

func TestServeWithBlockedLogPipe(t *testing.T) {
	t.Parallel()
	slack := startSlack(t, fakeslack.Options{AckTimeout: waitTimeout})
	healthAddress := findFreeAddress(t)
	cmd, _ := startServe(t, slack, "URLBOT_HEALTH_ADDR="+healthAddress)
	waitForSockets(t, slack)
	for range 40_000 {
		slack.SendFrame([]byte("?")) // The app logs each invalid frame.
	}
	expectResponses(t, slack)
	response, err := http.Get("http://" + healthAddress + "/metrics")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	metrics, _ := io.ReadAll(response.Body)
	if !regexp.MustCompile(`(?m)^urlbot_log_lines_dropped_total [1-9]`).Match(metrics) {
		t.Errorf("metrics are %q, expected dropped log lines", metrics)
	}
	expectGracefulShutdown(t, cmd)
}

func TestServeWithClosedLogPipe(t *testing.T) {
	t.Parallel()
	slack := startSlack(t, fakeslack.Options{})
	cmd, log := startServe(t, slack, "")
	_ = log.Close()
	expectResponses(t, slack)
	expectGracefulShutdown(t, cmd)
}
