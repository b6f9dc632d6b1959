package socketmode

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/proxy"
)

// A dialer opens all TCP connections, through the proxy in the environment if there is one. It
// implements proxying itself, for both net/http and the WebSocket library, because the latter supports
// no https:// proxy and discards the status of a failed CONNECT.
type dialer struct {
	scheme  string // of the API URL; selects HTTPS_PROXY or HTTP_PROXY
	rootCAs *x509.CertPool
	timeout time.Duration
}

func newDialer(config Config) dialer {
	scheme, _, _ := strings.Cut(strings.ToLower(config.APIURL), ":")
	return dialer{scheme: scheme, rootCAs: config.RootCAs, timeout: config.Limits.CallTimeout}
}

// newTLSConfig returns a separate config for each user, because net/http enables HTTP/2 in the one that
// it receives, and neither a WebSocket nor a proxy tunnel can use HTTP/2.
func (d dialer) newTLSConfig() *tls.Config { return &tls.Config{RootCAs: d.rootCAs} }

func (d dialer) dial(ctx context.Context, network, address string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, d.timeout)
	defer cancel()
	proxyURL, err := http.ProxyFromEnvironment(&http.Request{URL: &url.URL{Scheme: d.scheme, Host: address}})
	if err != nil {
		return nil, classifyProxyError(err)
	}
	if proxyURL == nil {
		return new(net.Dialer).DialContext(ctx, network, address)
	}
	conn, err := d.dialProxy(ctx, proxyURL, address)
	if err != nil {
		return nil, classifyProxyError(err)
	}
	return conn, nil
}

// classifyProxyError is like [classifyError], but maps network errors and timeouts to ProxyUnreachable.
func classifyProxyError(err error) *Error {
	failure := classifyError(err, false)
	if failure.Code == "network" || failure.Code == "timeout" {
		failure.Code = ProxyUnreachable
	}
	return failure
}

func (d dialer) dialProxy(ctx context.Context, proxyURL *url.URL, address string) (conn net.Conn, err error) {
	switch proxyURL.Scheme {
	case "http":
		proxyAddress := net.JoinHostPort(proxyURL.Hostname(), cmp.Or(proxyURL.Port(), "80"))
		conn, err = new(net.Dialer).DialContext(ctx, "tcp", proxyAddress)
	case "https":
		tlsDialer := tls.Dialer{Config: d.newTLSConfig()}
		proxyAddress := net.JoinHostPort(proxyURL.Hostname(), cmp.Or(proxyURL.Port(), "443"))
		conn, err = tlsDialer.DialContext(ctx, "tcp", proxyAddress)
	default:
		return dialSOCKS(ctx, proxyURL, address)
	}
	if err != nil {
		return nil, err
	}
	stopCloseOnCancel := context.AfterFunc(ctx, func() { _ = conn.Close() })
	defer stopCloseOnCancel()
	if err := openTunnel(conn, proxyURL.User, address); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

func dialSOCKS(ctx context.Context, proxyURL *url.URL, address string) (net.Conn, error) {
	socks, err := proxy.FromURL(proxyURL, proxy.Direct)
	if err != nil {
		return nil, err
	}
	return socks.(proxy.ContextDialer).DialContext(ctx, "tcp", address)
}

// openTunnel sends a CONNECT request for address to the proxy on conn (RFC 9110 §9.3.6).
func openTunnel(conn net.Conn, user *url.Userinfo, address string) error {
	request := &http.Request{
		Method: http.MethodConnect,
		URL:    &url.URL{Opaque: address},
		Host:   address,
		Header: http.Header{},
	}
	if user != nil {
		password, _ := user.Password()
		credentials := base64.StdEncoding.EncodeToString([]byte(user.Username() + ":" + password))
		request.Header.Set("Proxy-Authorization", "Basic "+credentials)
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	// The buffered reader cannot consume tunnel data, because the client sends first.
	response, err := http.ReadResponse(bufio.NewReader(conn), request) //nolint:bodyclose // The body is the tunnel.
	switch {
	case err != nil:
		return err
	case response.StatusCode == http.StatusProxyAuthRequired:
		return &Error{effect: notApplied, Code: ProxyAuthRequired}
	case response.StatusCode/100 != 2:
		return &Error{effect: notApplied, Code: ProxyRejected}
	}
	return nil
}
