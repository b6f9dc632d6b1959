package main

import (
	"bytes"
	"log"
	"os/exec"
	"slices"
	"time"

	"urlbot"
	"urlbot/internal/fakeslack"
)

// startWatchingApp starts an app that has every optional feature, and watches watchedChannel.
func startWatchingApp(cmd *exec.Cmd) *app {
	cmd.Env = []string{"URLBOT_WATCH_CHANNELS=" + watchedChannel}
	a := startAppCommand(cmd, fakeslack.Options{Scopes: urlbot.Scopes(urlbot.Watch), Events: urlbot.Watch.Events})
	a.checkChannelIsWatched()
	return a
}

// waitForBreakdown calls send, and returns the app's next message that names a generated host. It panics on
// a timeout, so that a notice or an error is never measured in place of a result.
func (a *app) waitForBreakdown(send func()) (breakdown fakeslack.Message) {
	changeCount := len(a.Changes(0))
	send()
	isPosted := a.WaitUntil(responseTimeout, func() bool {
		return slices.ContainsFunc(a.Changes(changeCount), func(change fakeslack.Change) bool {
			breakdown = change.Message
			return breakdown.User == fakeslack.BotUser && bytes.Contains(breakdown.JSON(), []byte(".example.com"))
		})
	})
	if !isPosted {
		log.Panicf("no response with the host name within %v; last message: %q", responseTimeout, breakdown.Text)
	}
	return breakdown
}

// runThreads measures the thread triggers and the Inspect button, on a redirect URL in a new message each time.
func (b *bench) runThreads() {
	g := b.newGenerator()
	printHeader("Slack threads", "CPU a request, ms", "peak memory, MiB")
	// prepareMention returns a trigger for a thread whose only link is in the parent, so every reply is read.
	prepareMention := func(replyCount int) triggerSetup {
		replies := generateList(replyCount, func() string { return g.generateLatin(20 + g.IntN(280)) })
		return func(a *app, link string) func() {
			parent := a.postAndWait(link)
			a.AddReplies(fakeslack.General, parent.TS, replies)
			return func() { a.PostMessage(fakeslack.General, parent.TS, "@urlbot") }
		}
	}
	for _, trigger := range []struct {
		name    string
		prepare triggerSetup
	}{
		{"`/urldecode`, for scale", func(a *app, link string) func() {
			return func() { a.SendCommand(fakeslack.General, "/urldecode", link) }
		}},
		{"a bare mention after 5 replies", prepareMention(5)},
		{"a bare mention after 1,500 replies", prepareMention(1_500)},
		{"a reaction", func(a *app, link string) func() {
			message := a.postAndWait(link)
			return func() { a.AddReaction(fakeslack.User, message, "link") }
		}},
		{"a reply in a watched channel", func(a *app, link string) func() {
			return func() { a.PostMessage(watchedChannel, "", link) }
		}},
		{"**Inspect**", func(a *app, link string) func() {
			shared := a.waitForBreakdown(func() { a.PostMessage(watchedChannel, "", link) })
			return func() { a.ClickAs(fakeslack.OtherUser, shared, findButton(shared, "inspect")) }
		}},
	} {
		cpuMillis, peakMiB := b.measureTrigger(trigger.prepare)
		printRow(trigger.name, formatNumber(cpuMillis), formatNumber(peakMiB))
	}
}

// A triggerSetup posts the messages that a trigger needs for link, and returns the user action to measure.
type triggerSetup func(a *app, link string) (send func())

// measureTrigger starts the app, and returns its median CPU time per request and its peak RSS.
func (b *bench) measureTrigger(prepare triggerSetup) (cpuMillis, peakMiB float64) {
	g, a := b.newGenerator(), startWatchingApp(exec.Command(b.binaryPath, "serve"))
	defer a.stop()
	pid := a.cmd.Process.Pid
	results := runInterleaved(51, func() float64 {
		send := prepare(a, wrapInSafeLinks(g.generateURL(150, 250)))
		time.Sleep(idleDelay)
		before := readCPUTime(pid)
		a.waitForBreakdown(send)
		time.Sleep(idleDelay)
		return 1000 * (readCPUTime(pid) - before).Seconds()
	})
	return median(results[0]), readMemoryMiB(pid, "VmHWM")
}

// idleDelay is the time allowed for the app to finish one request, so that its CPU time is not counted for the next.
const idleDelay = 10 * time.Millisecond

// postAndWait posts text in an unwatched channel, and waits until the app has acknowledged the event.
func (a *app) postAndWait(text string) fakeslack.Message {
	message, action := a.PostMessage(fakeslack.General, "", text)
	action.WaitForAck()
	return message
}
