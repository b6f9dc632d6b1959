package fakeslack

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"time"
)

// A network contains the HTTP servers and their TCP connections.
type network struct {
	Certificate tls.Certificate // set if Options.TLS is

	hostname        string
	useTLS          bool
	api             host         // serves the Web API and the WebSockets
	responseURLHost host         // serves each response_url
	acceptedCount   atomic.Int64 // the number of TCP connections
	lastBlackholed  atomic.Int64 // connections up to this sequence number are blackholed
}

// A host is one HTTP server. As in Slack, the Web API and the response_url endpoint have different hosts.
type host struct {
	*httptest.Server
	url string
}

func (s *network) startHost(mux *http.ServeMux) host {
	server := httptest.NewUnstartedServer(mux)
	server.Listener = listener{server.Listener, s}
	server.Config.ErrorLog = log.New(io.Discard, "", 0) // Tests make handshakes fail on purpose.
	if s.useTLS {
		server.TLS = &tls.Config{Certificates: []tls.Certificate{s.Certificate}, NextProtos: []string{"h2", "http/1.1"}}
		server.EnableHTTP2 = true
		server.StartTLS()
	} else {
		server.Start()
	}
	return host{server, strings.Replace(server.URL, "127.0.0.1", s.hostname, 1)}
}

// newCertificate returns a self-signed certificate for loopback, valid from 24 hours before now to 24 hours after.
func newCertificate(now time.Time) tls.Certificate {
	template := &x509.Certificate{
		NotBefore:   now.Add(-24 * time.Hour),
		NotAfter:    now.Add(24 * time.Hour),
		DNSNames:    []string{"localhost"},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	// None of these can fail on fixed, valid input.
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	der, _ := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	leaf, _ := x509.ParseCertificate(der)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}
}

// RootCAs returns a pool with the server's certificate, or nil without [Options.TLS].
func (s *network) RootCAs() *x509.CertPool {
	if !s.useTLS {
		return nil
	}
	pool := x509.NewCertPool()
	pool.AddCert(s.Certificate.Leaf)
	return pool
}

// CertificatePEM returns the server's certificate in the format of SSL_CERT_FILE.
func (s *network) CertificatePEM() []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.Certificate.Leaf.Raw})
}

// A listener assigns a sequence number to each accepted connection.
type listener struct {
	net.Listener
	network *network
}

func (l listener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	number := l.network.acceptedCount.Add(1)
	return &connection{Conn: conn, number: number, lastBlackholed: &l.network.lastBlackholed}, nil
}

// A connection silently discards data in both directions once it is blackholed.
type connection struct {
	net.Conn
	number         int64
	lastBlackholed *atomic.Int64
}

func (c *connection) isBlackholed() bool { return c.number <= c.lastBlackholed.Load() }

func (c *connection) Read(p []byte) (int, error) {
	for {
		n, err := c.Conn.Read(p)
		if !c.isBlackholed() {
			return n, err
		}
		if err != nil {
			return 0, err
		}
	}
}

func (c *connection) Write(p []byte) (int, error) {
	if c.isBlackholed() {
		return len(p), nil
	}
	return c.Conn.Write(p)
}

// BlackHole silently drops the traffic of all open TCP connections, as after a NAT or VPN change.
// New connections are unaffected.
func (s *network) BlackHole() { s.lastBlackholed.Store(s.acceptedCount.Load()) }

// CloseHTTP closes all connections except WebSockets, as a server's idle timeout does.
func (s *network) CloseHTTP() {
	s.api.CloseClientConnections()
	s.responseURLHost.CloseClientConnections()
}

// ConnectionCount returns the total number of TCP connections accepted.
func (s *network) ConnectionCount() int { return int(s.acceptedCount.Load()) }
