//go:build linux

package main_test

import (
	"crypto/tls"
	"encoding/base64"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"urlbot/internal/fakeslack"
)

// proxiedHost resolves to loopback. net/http bypasses the proxy for 127.0.0.1 and "localhost", but not
// for the uppercase name.
const proxiedHost = "LOCALHOST"

// A proxy is an HTTP CONNECT proxy to loopback. It requires the user "ana" and the password "zebra".
type proxy struct {
	*httptest.Server
	tunnelCount atomic.Int64
	maxTunnels  atomic.Int64 // later tunnels get status 403; 0 means no limit
}

// startProxy starts a proxy. If useTLS is set, it serves HTTPS with the certificate of slack.
func startProxy(t *testing.T, slack *fakeslack.Slack, useTLS bool) *proxy {
	p := &proxy{}
	p.Server = httptest.NewUnstartedServer(p)
	p.Config.ErrorLog = log.New(io.Discard, "", 0)
	if useTLS {
		p.TLS = &tls.Config{Certificates: []tls.Certificate{slack.Certificate}, NextProtos: []string{"h2", "http/1.1"}}
		p.EnableHTTP2 = true
		p.StartTLS()
	} else {
		p.Start()
	}
	t.Cleanup(p.Close)
	return p
}

func (p *proxy) getURLWithCredentials() string {
	return strings.Replace(p.URL, "://", "://ana:zebra@", 1)
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	credentials := base64.StdEncoding.EncodeToString([]byte("ana:zebra"))
	if r.Header.Get("Proxy-Authorization") != "Basic "+credentials {
		w.WriteHeader(http.StatusProxyAuthRequired)
		return
	}
	tunnelCount := p.tunnelCount.Add(1)
	host, port, _ := net.SplitHostPort(r.Host)
	if maxTunnels := p.maxTunnels.Load(); host != proxiedHost || maxTunnels > 0 && tunnelCount > maxTunnels {
		w.WriteHeader(http.StatusForbidden)
		return
	}
	slack, err := net.Dial("tcp", "127.0.0.1:"+port)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer slack.Close()
	app, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	_, _ = io.WriteString(app, "HTTP/1.1 200 OK\r\n\r\n")
	go func() {
		defer app.Close()
		_, _ = io.Copy(app, slack)
	}()
	_, _ = io.Copy(slack, app)
}
