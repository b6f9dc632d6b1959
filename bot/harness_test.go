package bot_test

import (
	"bytes"
	"cmp"
	"context"
	"flag"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"urlbot"
	"urlbot/bot"
	"urlbot/internal/fakeslack"
	"urlbot/internal/i18n"
	"urlbot/internal/socketmode"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("test.parallel", "6") // Most of these tests are I/O-bound.
	goleak.VerifyTestMain(m)
}

// canary is included in user input, and must never appear in a log.
const canary = "zebracrossing"

const waitTimeout = 30 * time.Second

// Conversations of the fake Slack server. The app is not a member of the private channel.
const (
	general = fakeslack.General
	private = fakeslack.Private
	dm      = fakeslack.DM
)

// A workspace connects the real app to a fake Slack server over loopback sockets.
type workspace struct {
	*fakeslack.Slack
	t               *testing.T // the running test or subtest
	rootTest        *testing.T
	limits          socketmode.Limits
	lang            i18n.Lang
	watchedChannels []string
	wrapHandler     func(*bot.App) socketmode.Handler
	log             logBuffer
	replica         *replica
	changeCount     int     // the number of Slack changes already consumed
	finished        counter // requests that the app has completed
}

// A replica is one running instance of the app.
type replica struct {
	*socketmode.Client
	stop func() error
	done chan error
}

// A counter is a thread-safe event count that can be waited on.
type counter struct {
	mu      sync.Mutex
	n       int
	changed chan struct{}
}

func (c *counter) increment() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.n++
	if c.changed != nil {
		close(c.changed)
		c.changed = nil
	}
}

func (c *counter) count() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.n
}

// nextIncrement returns a channel that is closed by the next call of increment.
func (c *counter) nextIncrement() <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.changed == nil {
		c.changed = make(chan struct{})
	}
	return c.changed
}

type logBuffer struct {
	sync.Mutex
	text bytes.Buffer
}

func (l *logBuffer) Write(line []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(line)
}

func (l *logBuffer) String() string {
	l.Lock()
	defer l.Unlock()
	return l.text.String()
}

// newWorkspace starts a fake Slack server and one replica, after applying each configure function. At
// cleanup it verifies that the log has no secrets or user input, and that no message can unfurl or
// interpret user input as markup.
func newWorkspace(t *testing.T, options fakeslack.Options, configure ...func(*workspace)) *workspace {
	t.Helper()
	t.Parallel()
	if options.Scopes == nil {
		options.Scopes = urlbot.Scopes()
	}
	w := &workspace{Slack: fakeslack.Start(options), t: t, rootTest: t, limits: socketmode.DefaultLimits}
	w.wrapHandler = func(app *bot.App) socketmode.Handler { return app }
	w.limits.MinBackoff = 5 * time.Millisecond
	w.limits.MaxBackoff = 50 * time.Millisecond
	w.limits.WorkerReleaseDelay = time.Millisecond
	w.limits.ShutdownTimeout = waitTimeout
	for _, apply := range configure {
		apply(w)
	}
	t.Cleanup(func() {
		w.Close()
		log := w.log.String()
		for _, secret := range []string{canary, fakeslack.AppToken, fakeslack.BotToken, "/response/", "ticket-"} {
			if strings.Contains(log, secret) {
				t.Errorf("the log contains %q:\n%s", secret, log)
			}
		}
		for _, c := range w.Changes(0) {
			m := c.Message
			if m.User == fakeslack.BotUser && m.Blocks != nil &&
				(m.Unfurls || strings.Contains(extractMarkupText(m), canary)) {
				t.Errorf("a message unfurls, or has user input where Slack parses markup: %+v", m)
			}
		}
	})
	w.replica = w.startReplica()
	return w
}

// extractMarkupText returns the parts of m that Slack parses for formatting and mentions.
func extractMarkupText(m fakeslack.Message) (text string) {
	if !m.MrkdwnOff || strings.ContainsAny(m.Text, "<>") {
		text = m.Text
	}
	for _, b := range m.Blocks {
		if b.Type != "rich_text" && b.Type != "table" {
			text += b.PlainText()
		}
	}
	return text
}

// launchReplica starts a replica without waiting for it to connect.
func (w *workspace) launchReplica() *replica {
	r := &replica{done: make(chan error, 1), Client: socketmode.New(socketmode.Config{
		AppToken:   fakeslack.AppToken,
		BotToken:   fakeslack.BotToken,
		APIURL:     w.APIURL,
		RootCAs:    w.RootCAs(),
		Limits:     w.limits,
		Log:        slog.New(slog.NewTextHandler(&w.log, &slog.HandlerOptions{Level: slog.LevelDebug})),
		OnFinished: w.finished.increment,
	})}
	app := bot.New(cmp.Or(w.lang, "en"))
	app.FormUpdateDelay = 0
	app.WatchedChannels = w.watchedChannels
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		r.done <- r.Run(ctx, w.wrapHandler(app))
		close(r.done)
	}()
	r.stop = func() error {
		cancel()
		return <-r.done
	}
	w.rootTest.Cleanup(func() { _ = r.stop() }) // A replica outlives the subtest that started it.
	return r
}

// startReplica starts a replica and waits until it has opened both sockets.
func (w *workspace) startReplica() *replica {
	opened := w.OpenedSocketCount()
	r := w.launchReplica()
	connected := w.WaitForSockets(opened+2, waitTimeout)
	if !connected {
		w.t.Error("the app did not open two sockets")
	}
	return r
}

func (w *workspace) restartReplica() {
	_ = w.replica.stop()
	w.replica = w.startReplica()
}

// waitUntil blocks until condition returns true, and fails the test after waitTimeout. It re-evaluates
// condition when a request completes or the fake Slack server's state changes.
func (w *workspace) waitUntil(description string, condition func() bool) {
	w.t.Helper()
	timeout := time.After(waitTimeout)
	for {
		finished := w.finished.nextIncrement()
		changed := w.Changed()
		if condition() {
			return
		}
		select {
		case <-finished:
		case <-changed:
		case <-timeout:
			w.t.Fatalf("timed out after %v waiting for %s", waitTimeout, description)
		}
	}
}

// runAndWait calls perform, waits until the app has finished requestCount more requests, and returns its changes.
func (w *workspace) runAndWait(requestCount int, perform func()) response {
	w.t.Helper()
	w.changeCount += len(w.Changes(w.changeCount))
	before := w.finished.count()
	perform()
	w.waitUntil("the app to finish", func() bool { return w.finished.count() >= before+requestCount })
	return slices.DeleteFunc(w.Changes(w.changeCount), func(c fakeslack.Change) bool {
		// The acknowledgement closes a view, and its order relative to the API calls is not deterministic.
		return c.Kind == fakeslack.Closed || c.Message.User == fakeslack.User || c.Message.User == fakeslack.OtherUser
	})
}

// runAction performs a user action that must be acknowledged, and returns the response.
func (w *workspace) runAction(perform func() *fakeslack.Action) response {
	w.t.Helper()
	return w.runAndWait(1, func() {
		a := perform()
		if a == nil || !a.WaitForAck() {
			w.t.Fatal("the action was not acknowledged")
		}
	})
}

// runCommand sends a slash command such as "/urldecode a", and returns the response.
func (w *workspace) runCommand(channel, input string) response {
	w.t.Helper()
	name, text, _ := strings.Cut(input, " ")
	return w.runAction(func() *fakeslack.Action { return w.SendCommand(channel, name, text) })
}

func (w *workspace) sendMessage(channel, thread, text string) response {
	w.t.Helper()
	return w.runAction(func() *fakeslack.Action {
		_, a := w.PostMessage(channel, thread, text)
		return a
	})
}

// runShortcut posts text as the user, and runs the message shortcut id on that message.
func (w *workspace) runShortcut(channel, id, text string) (fakeslack.Message, response) {
	w.t.Helper()
	m, _ := w.PostMessage(channel, "", text)
	return m, w.runAction(func() *fakeslack.Action { return w.RunShortcut(channel, id, m.JSON()) })
}

// submitModal fills in the open modal and submits it. fields alternates action IDs and values.
func (w *workspace) submitModal(fields ...string) response {
	w.t.Helper()
	for i := 0; i < len(fields); i += 2 {
		if err := w.SetInput(fields[i], fields[i+1]); err != nil {
			w.t.Fatal(fields[i], err)
		}
	}
	return w.runAction(w.Submit)
}

// clickControl clicks control in the last message or view of r, without waiting for the response.
func (w *workspace) clickControl(r response, control fakeslack.Node) *fakeslack.Action {
	if c := r.last(); c.View.Type == "" {
		return w.Click(c.Message, control, "")
	}
	return w.ClickInView(r.last().View, control, "")
}

// click clicks the button of r with the action ID id, and returns the response.
func (w *workspace) click(r response, id string) response {
	w.t.Helper()
	control, ok := r.findControl(id)
	if !ok {
		w.t.Fatalf("no button %q in:\n%s", id, r.text())
	}
	return w.runAction(func() *fakeslack.Action { return w.clickControl(r, control) })
}

// share clicks Share and, if a preview opens, submits it with nothing selected.
func (w *workspace) share(r response) response {
	w.t.Helper()
	r = w.click(r, "share")
	if r.isPreview() {
		return w.submitModal()
	}
	return r
}

// shareAllSelected is like share, but selects every checkbox of the preview.
func (w *workspace) shareAllSelected(r response) response {
	w.t.Helper()
	r = w.click(r, "share")
	if !r.isPreview() {
		return r
	}
	for _, checkbox := range fakeslack.Checkboxes(r.blocks()) {
		if err := w.ToggleCheckbox(checkbox); err != nil {
			w.t.Fatal(err)
		}
	}
	return w.submitModal()
}

// expectText fails the test unless the text of r contains all of substrings.
func (w *workspace) expectText(r response, substrings ...string) {
	w.t.Helper()
	for _, substring := range substrings {
		if !strings.Contains(r.text(), substring) {
			w.t.Errorf("the response does not contain %q:\n%.1500s", substring, r.text())
		}
	}
}

// listPublicPosts returns the app's non-ephemeral messages in channel.
func (w *workspace) listPublicPosts(channel string) []fakeslack.Message {
	return slices.DeleteFunc(w.Messages(channel),
		func(m fakeslack.Message) bool { return m.Ephemeral || m.User != fakeslack.BotUser })
}

// listAPIErrors returns the error code of each API call that Slack rejected.
func (w *workspace) listAPIErrors() (codes []string) {
	for _, call := range w.Calls(0) {
		if call.Error != "" {
			codes = append(codes, call.Error)
		}
	}
	return codes
}

// useShortStopTimeout is for a test that ends with requests that can never complete.
func useShortStopTimeout(w *workspace) { w.limits.ShutdownTimeout = 100 * time.Millisecond }

func (w *workspace) listCalls(method string) (calls []fakeslack.Call) {
	for _, call := range w.Calls(0) {
		if call.Method == method {
			calls = append(calls, call)
		}
	}
	return calls
}

func (w *workspace) expectLog(substrings ...string) {
	w.t.Helper()
	for _, substring := range substrings {
		if !strings.Contains(w.log.String(), substring) {
			w.t.Errorf("no %q in the log:\n%s", substring, w.log.String())
		}
	}
}

// runSubtest runs test as a subtest, to which the workspace reports its failures meanwhile.
func (w *workspace) runSubtest(name string, test func(t *testing.T)) {
	parent := w.t
	parent.Run(name, func(t *testing.T) {
		w.t = t
		defer func() { w.t = parent }()
		test(t)
	})
}
