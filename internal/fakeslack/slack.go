// Package fakeslack is a fake Slack server on loopback, for the tests, the demo and the benchmarks.
// It serves Socket Mode and the Web API, simulates the users of a small workspace, rejects the
// requests that Slack is known to reject, and injects faults.
//
// It imports neither the app nor slack-go, so that it cannot share their bugs.
package fakeslack

import (
	"cmp"
	"net/http"
	"strings"
	"time"
)

// Tokens and IDs in the workspace. The app is a member of General, DM and OtherDM.
const (
	AppToken = "xapp-local"
	BotToken = "xoxb-local"

	User       = "U0YOU" // the acting user, unless a method takes a user argument
	OtherUser  = "U0OTHER"
	BotUser    = "U0URLBOT"
	botID      = "B0URLBOT"
	otherBotID = "B0OTHER"
	teamID     = "T0LOCAL"
	appID      = "A0URLBOT"

	General = "C0GENERAL"
	Random  = "C0RANDOM" // public
	Private = "G0PRIVATE"
	DM      = "D0URLBOT"  // between User and the app
	OtherDM = "D0OTHER"   // between OtherUser and the app
	UsersDM = "D0PEOPLE"  // between User and OtherUser
	GroupDM = "C0GROUPDM" // among User, OtherUser and a third user
)

// appDMs maps a user ID to that user's DM with the app.
var appDMs = map[string]string{User: DM, OtherUser: OtherDM}

func isAppDM(channel string) bool { return channel == DM || channel == OtherDM }

// getChannelName returns the channel name in a payload. Slack hides the names of DMs and private channels.
func getChannelName(channel string) string {
	if channel == GroupDM {
		return "mpdm-you--other--third-1"
	}
	switch channel[0] {
	case 'D':
		return "directmessage"
	case 'G':
		return "privategroup"
	}
	return strings.ToLower(strings.TrimPrefix(channel, "C0"))
}

// getChannelType returns the channel_type of a message event in channel, and the scope that reads its history.
func getChannelType(channel string) (channelType, historyScope string) {
	switch {
	case channel == GroupDM:
		return "mpim", "mpim:history"
	case strings.HasPrefix(channel, "D"):
		return "im", "im:history"
	case strings.HasPrefix(channel, "G"):
		return "group", "groups:history"
	}
	return "channel", "channels:history"
}

// Options override Slack's timeouts and limits, and select among behaviors that are undocumented.
// The zero value is the documented behavior.
type Options struct {
	Scopes []string // granted to the bot token
	Events []string // the optional subscriptions: reaction_added, message.channels and message.groups

	SocketModeOff    bool // Socket Mode is disabled in the app's settings
	AppTokenUnscoped bool // the app-level token lacks connections:write

	TLS                   bool          // serve HTTPS and HTTP/2 with a self-signed certificate
	CertificateTimeOffset time.Duration // offset of the certificate's validity period from the current time
	Hostname              string        // replaces 127.0.0.1 in the server's URLs

	AckTimeout     time.Duration // timeout of an ack, and lifetime of a trigger ID; default 3 s
	ResponseURLTTL time.Duration // lifetime of a response_url; default 30 min
	RefreshDelay   time.Duration // delay between a disconnect warning and the refresh; default 10 s
	PingInterval   time.Duration // interval between WebSocket pings; default 10 s
	RetryInterval  time.Duration // backoff step for retries of an unacknowledged event; default 1 min
	RejectDelay    time.Duration // delay before a connection in excess of maxSockets is rejected

	MaxPostsPerSecond int // posts per channel per second before status 429; 0 means no limit

	RejectedElement string // a rich text element type, such as "link" or "date", to reject in messages and views

	NoEphemeralTables bool // reject a table block except in chat.postMessage
	LimitResponseSize bool // apply maxMessageBytes to a response_url too
	EscapeCommands    bool // send "&", "<" and ">" in a command as entities
	ShortenLinks      bool // shorten link text as the composer does; a command receives only that text
	DisableHistory    bool // do not store messages, changes or calls; for long runs
}

// A Slack is a running fake server. Its own methods simulate user actions.
type Slack struct {
	APIURL string

	*workspace
	*network
	*socketServer
	*webAPI
}

// Start starts a fake Slack server on unused ports of 127.0.0.1.
func Start(o Options) *Slack {
	o.AckTimeout = cmp.Or(o.AckTimeout, 3*time.Second)
	o.ResponseURLTTL = cmp.Or(o.ResponseURLTTL, 30*time.Minute)
	o.RefreshDelay = cmp.Or(o.RefreshDelay, 10*time.Second)
	o.PingInterval = cmp.Or(o.PingInterval, 10*time.Second)
	o.RetryInterval = cmp.Or(o.RetryInterval, time.Minute)
	s := &Slack{workspace: newWorkspace(o), network: &network{hostname: cmp.Or(o.Hostname, "127.0.0.1"), useTLS: o.TLS}}
	s.socketServer = &socketServer{workspace: s.workspace, unacked: map[string]*Action{}}
	s.webAPI = &webAPI{
		workspace:   s.workspace,
		responses:   map[string]*Action{},
		rateWindows: map[string]rateWindow{},
		faults:      map[string]*Fault{},
	}
	s.sendEvent = s.SendEvent
	if o.TLS {
		s.Certificate = newCertificate(time.Now().Add(o.CertificateTimeOffset))
	}
	s.mu.Lock() // The handlers read the hosts' URLs.
	defer s.mu.Unlock()
	api := http.NewServeMux()
	api.HandleFunc("POST /api/{method}", s.serveAPI)
	api.HandleFunc("GET /link", s.serveSocket)
	api.HandleFunc("HEAD /api/api.test", s.serveHead)
	s.api = s.startHost(api)
	hooks := http.NewServeMux()
	hooks.HandleFunc("POST /response/{id}", s.serveResponse)
	hooks.HandleFunc("HEAD /{$}", s.serveHead)
	s.responseURLHost = s.startHost(hooks)
	s.socketURL = "ws" + strings.TrimPrefix(s.api.url, "http") + "/link"
	s.APIURL = s.api.url + "/api/"
	return s
}

// Close closes all connections and listeners, and waits for the server's goroutines.
func (s *Slack) Close() {
	s.mu.Lock()
	close(s.closing)
	for _, socket := range s.sockets {
		_ = socket.conn.Close()
	}
	s.mu.Unlock()
	s.CloseHTTP()
	s.api.Close()
	s.responseURLHost.Close()
	s.goroutines.Wait()
}
