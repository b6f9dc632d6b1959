package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	"urlbot/internal/fakeslack"
)

const (
	floodSeconds      = 10
	messagesPerSecond = 1_000
	commandsPerSecond = 50
	watchedChannel    = "C0WATCHED"
)

// floodStats is the result of one run of the "flood" benchmark.
type floodStats struct {
	ackedMessageCount int
	latencies         []time.Duration // of the answered commands, in ascending order
	duration          time.Duration
	cpuTime           time.Duration
	peakMiB           float64
	logLineCount      int
}

// runFlood measures slash commands while the app receives channel messages that need no response.
func (b *bench) runFlood() {
	g := b.newGenerator()
	links := generateList(scaleSize(floodSeconds)*commandsPerSecond, func() string { return g.generateURL(150, 1500) })
	messages := generateList(scaleSize(floodSeconds)*messagesPerSecond, g.generateChatMessage)
	baseline := b.measureFlood(links, fakeslack.General, nil)
	results := []floodStats{
		baseline, b.measureFlood(links, fakeslack.General, messages), b.measureFlood(links, watchedChannel, messages),
	}
	printHeader("1,000 messages and 50 commands a second", "no messages", "unwatched channel", "watched channel")
	printMetric := func(name string, format func(floodStats) string) {
		cells := []string{name}
		for _, s := range results {
			cells = append(cells, format(s))
		}
		printRow(cells...)
	}
	printMetric("duration, s", func(s floodStats) string { return formatNumber(s.duration.Seconds()) })
	printMetric("messages acknowledged", func(s floodStats) string { return fmt.Sprint(s.ackedMessageCount) })
	printMetric("commands sent", func(floodStats) string { return fmt.Sprint(len(links)) })
	printMetric("commands answered", func(s floodStats) string { return fmt.Sprint(len(s.latencies)) })
	printMetric("p50 latency, ms", func(s floodStats) string { return formatPercentile(s.latencies, 50) })
	printMetric("p99 latency, ms", func(s floodStats) string { return formatPercentile(s.latencies, 99) })
	printMetric("CPU a dropped message, µs", func(s floodStats) string {
		if s.ackedMessageCount == 0 {
			return ""
		}
		return formatNumber(float64((s.cpuTime - baseline.cpuTime).Microseconds()) / float64(s.ackedMessageCount))
	})
	printMetric("peak RSS, MiB", func(s floodStats) string { return formatNumber(s.peakMiB) })
	printMetric("log lines", func(s floodStats) string { return fmt.Sprint(s.logLineCount) })
}

// formatPercentile returns the given percentile of sortedLatencies in milliseconds.
func formatPercentile(sortedLatencies []time.Duration, percentile int) string {
	if len(sortedLatencies) == 0 {
		return ""
	}
	return formatNumber(1000 * sortedLatencies[(len(sortedLatencies)-1)*percentile/100].Seconds())
}

// generateChatMessage returns 20 to 300 bytes of text. One message in five also has a link that needs no response.
func (g generator) generateChatMessage() string {
	text := g.generateLatin(20 + g.IntN(280))
	if g.IntN(5) == 0 {
		text += " " + g.generateBaseURL() + "?id=" + fmt.Sprint(g.IntN(100_000))
	}
	return text
}

// measureFlood starts the app, and concurrently sends a command for each of links and posts messages in channel.
func (b *bench) measureFlood(links []string, channel string, messages []string) (stats floodStats) {
	logFile := must(os.CreateTemp(b.tempDirectory, "log"))
	defer logFile.Close()
	countLogLines := func() int { return bytes.Count(must(os.ReadFile(logFile.Name())), []byte("\n")) }
	cmd := exec.Command(b.binaryPath, "serve")
	cmd.Stdout, cmd.Stderr = logFile, logFile
	a := startWatchingApp(cmd)
	defer a.stop()

	var mu sync.Mutex // guards stats
	var senders sync.WaitGroup
	initialLineCount, initialCPUTime, startTime := countLogLines(), readCPUTime(cmd.Process.Pid), time.Now()
	senders.Go(func() {
		sendAtRate(messages, messagesPerSecond, func(text string) {
			_, action := a.PostMessageAs(fakeslack.OtherUser, channel, "", text)
			if action.WaitForAck() {
				mu.Lock()
				defer mu.Unlock()
				stats.ackedMessageCount++
			}
		})
	})
	sendAtRate(links, commandsPerSecond, func(link string) {
		sentAt := time.Now()
		if waitForResponse(a.SendCommand(fakeslack.General, "/urldecode", link)) {
			mu.Lock()
			defer mu.Unlock()
			stats.latencies = append(stats.latencies, time.Since(sentAt))
		}
	})
	senders.Wait()
	stats.duration = time.Since(startTime)
	time.Sleep(settleDelay)
	slices.Sort(stats.latencies)
	stats.cpuTime = readCPUTime(cmd.Process.Pid) - initialCPUTime
	stats.peakMiB = readMemoryMiB(cmd.Process.Pid, "VmHWM")
	stats.logLineCount = countLogLines() - initialLineCount
	return stats
}

// settleDelay is the time allowed for the app to finish and log a request after its response.
const settleDelay = 200 * time.Millisecond

// checkChannelIsWatched panics unless the app replies to a redirect URL in watchedChannel.
func (a *app) checkChannelIsWatched() {
	a.Invite(watchedChannel)
	a.PostMessage(watchedChannel, "", wrapInSafeLinks("https://example.com/"))
	if !a.WaitUntil(responseTimeout, func() bool { return len(a.Messages(watchedChannel)) == 2 }) {
		log.Panicf("no reply to a redirect URL in %s", watchedChannel)
	}
	time.Sleep(settleDelay)
}

// sendAtRate calls send for each of texts, perSecond times a second, and waits for all calls. Each call has its own
// goroutine, so a slow response does not reduce the rate.
func sendAtRate(texts []string, perSecond int, send func(text string)) {
	var calls sync.WaitGroup
	startTime := time.Now()
	for i, text := range texts {
		time.Sleep(time.Until(startTime.Add(time.Duration(i) * time.Second / time.Duration(perSecond))))
		calls.Go(func() { send(text) })
	}
	calls.Wait()
}
