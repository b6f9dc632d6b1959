package socketmode

import "net/http"

// NewHealthHandler returns a handler for /livez, which always responds 200, and /readyz, which responds 503
// unless [Client.IsReady] is true.
func (c *Client) NewHealthHandler() *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /livez", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if !c.IsReady() {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
	return mux
}

// IsReady reports whether a socket is connected and shutdown has not begun.
func (c *Client) IsReady() bool { return !c.stopping.Load() && c.CountConnectedSockets() > 0 }

// CountConnectedSockets returns the number of open sockets that have received a hello frame.
func (c *Client) CountConnectedSockets() (count int) {
	for _, s := range c.listSockets() {
		if s.receivedHello.Load() {
			count++
		}
	}
	return count
}
