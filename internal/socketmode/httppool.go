package socketmode

import (
	"context"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"
)

// A connectionPool contains the persistent HTTP connections to Slack.
//
// After a NAT or VPN change, all connections drop packets without an error, and net/http would keep
// using them for minutes. After a timeout, new calls therefore get a new transport. Requests in
// progress on the old one continue, because Slack may only be slow.
type connectionPool struct {
	dialer       dialer
	limits       Limits
	transport    atomic.Pointer[http.Transport]
	responseHost atomic.Pointer[url.URL] // origin of the latest response_url, which differs from the API's
}

func newConnectionPool(dialer dialer, limits Limits) *connectionPool {
	p := &connectionPool{dialer: dialer, limits: limits}
	p.transport.Store(p.newTransport())
	return p
}

func (p *connectionPool) newTransport() *http.Transport {
	return &http.Transport{
		DialContext:         p.dialer.dial,
		TLSClientConfig:     p.dialer.newTLSConfig(),
		TLSHandshakeTimeout: p.limits.CallTimeout,
		ForceAttemptHTTP2:   true,
		// Pings detect a dead connection before a response is lost on it.
		HTTP2: &http.HTTP2Config{
			SendPingTimeout: p.limits.IdleTimeout, PingTimeout: p.limits.CallTimeout,
		},
		IdleConnTimeout:     2 * time.Minute,
		MaxIdleConnsPerHost: 32,
		WriteBufferSize:     14 << 10, // Large enough to send most requests in a single write.
	}
}

func (p *connectionPool) currentTransport() *http.Transport { return p.transport.Load() }

func (p *connectionPool) closeIdle() { p.currentTransport().CloseIdleConnections() }

// replaceTransport installs a new transport if old is still current, and closes old's idle connections.
func (p *connectionPool) replaceTransport(old *http.Transport) {
	p.transport.CompareAndSwap(old, p.newTransport())
	old.CloseIdleConnections()
}

// releaseTransport is called after each request on transport, with the request's error. It replaces
// transport after a timeout, and closes the idle connections of one that was already replaced.
func (p *connectionPool) releaseTransport(transport *http.Transport, err error) {
	if isTimeout(err) {
		p.replaceTransport(transport)
	} else if transport != p.currentTransport() {
		transport.CloseIdleConnections()
	}
}

// recordResponseHost stores the origin of u for keepConnectionsAlive. It omits the path, which is a
// credential.
func (p *connectionPool) recordResponseHost(u *url.URL) {
	if stored := p.responseHost.Load(); stored == nil || stored.Host != u.Host {
		p.responseHost.Store(&url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/"})
	}
}

// keepConnectionsAlive periodically sends a HEAD request to apiURL and to the response_url host, so
// that the first response after an idle period needs no handshake. HTTP/2 pings are insufficient,
// because servers close connections that have no requests.
func (p *connectionPool) keepConnectionsAlive(ctx context.Context, apiURL string) {
	for {
		sleep(ctx, p.limits.KeepAliveInterval)
		if ctx.Err() != nil {
			return
		}
		p.sendHeadRequest(ctx, apiURL)
		if host := p.responseHost.Load(); host != nil {
			p.sendHeadRequest(ctx, host.String())
		}
	}
}

// sendHeadRequest sends an unauthenticated HEAD request to url and discards the response.
func (p *connectionPool) sendHeadRequest(ctx context.Context, url string) {
	ctx, cancel := context.WithTimeout(ctx, p.limits.CallTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, url, nil)
	if err != nil {
		return
	}
	transport := p.currentTransport()
	response, err := transport.RoundTrip(request)
	if err == nil {
		_ = response.Body.Close()
	}
	p.releaseTransport(transport, err)
}
