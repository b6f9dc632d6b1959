package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"urlbot/internal/fakeslack"
)

// An app is a Slack app in a child process, connected to a fake Slack server in this process.
type app struct {
	*fakeslack.Slack
	cmd     *exec.Cmd
	startup time.Duration
}

// startApp runs args with only the fake server's URL and tokens as its environment. Its log is discarded.
func startApp(args []string, keepHistory bool) *app {
	return startAppCommand(exec.Command(args[0], args[1:]...), fakeslack.Options{DisableHistory: !keepHistory})
}

// startAppCommand starts a fake server with options, adds its URL and tokens to cmd.Env, and starts cmd.
func startAppCommand(cmd *exec.Cmd, options fakeslack.Options) *app {
	a := &app{Slack: fakeslack.Start(options), cmd: cmd}
	cmd.Env = append(cmd.Env,
		"SLACK_API_URL="+a.APIURL,
		"SLACK_APP_TOKEN="+fakeslack.AppToken,
		"SLACK_BOT_TOKEN="+fakeslack.BotToken,
	)
	startTime := time.Now()
	panicOnError(a.cmd.Start())
	if !a.WaitForSockets(1, 30*time.Second) {
		a.stop()
		log.Panicf("%s did not connect", cmd.Args)
	}
	a.startup = time.Since(startTime)
	return a
}

func (a *app) stop() {
	_ = a.cmd.Process.Kill()
	_ = a.cmd.Wait()
	a.Close()
}

// sendLoad sends n commands with a concurrency of 32, and returns the number that got no response.
func (a *app) sendLoad(n int, links []string) int {
	var next, lost atomic.Int64
	var senders sync.WaitGroup
	for range 32 {
		senders.Go(func() {
			for i := int(next.Add(1)); i <= n; i = int(next.Add(1)) {
				if !waitForResponse(a.SendCommand(fakeslack.General, "/urldecode", links[i%len(links)])) {
					lost.Add(1)
				}
			}
		})
	}
	senders.Wait()
	return int(lost.Load())
}

// responseTimeout is the time after which a request without a response counts as lost.
const responseTimeout = 5 * time.Second

func waitForResponse(action *fakeslack.Action) bool {
	select {
	case <-action.Responded():
		return action.WaitForAck()
	case <-time.After(responseTimeout):
		return false
	}
}

// collectParamNames starts the app args, and returns the parameter names in its response to each of links.
func collectParamNames(args, links []string) (names [][]string) {
	a := startApp(args, true)
	defer a.stop()
	for i, link := range links {
		if !waitForResponse(a.SendCommand(fakeslack.General, "/urldecode", link)) {
			log.Panicf("%s did not respond to %s", args, link)
		}
		names = append(names, getParamNames(a.Changes(i)[0].Message.Blocks))
	}
	return names
}

// getParamNames returns the parameter names in a message's table, or in the list that replaces the table.
func getParamNames(blocks []fakeslack.Node) (names []string) {
	last := blocks[len(blocks)-1]
	for _, row := range last.Rows[min(len(last.Rows), 1):] {
		names = append(names, row[0].PlainText())
	}
	if last.Type == "rich_text" {
		for line := range strings.Lines(last.PlainText()) {
			name, _, _ := strings.Cut(line, ": ")
			names = append(names, name)
		}
	}
	return names
}

// checkSameParameters panics unless urlbot and the Bolt app list the same top-level parameters. It ignores
// click IDs, which urlbot removes, and redirect URLs, for which urlbot lists the destination's parameters.
func checkSameParameters(urlbotArgs, bolt, links []string) {
	filterTopLevel := func(names []string) (top []string) {
		for _, name := range names {
			name, _, _ = strings.Cut(name, " ›")
			if !strings.Contains(name, "↳") && !strings.HasSuffix(name, "clid") {
				top = append(top, name)
			}
		}
		return top
	}
	boltNames := collectParamNames(bolt, links)
	for i, names := range collectParamNames(urlbotArgs, links) {
		isRedirect := strings.Contains(links[i], "safelinks")
		if !slices.Equal(filterTopLevel(names), filterTopLevel(boltNames[i])) && !isRedirect {
			log.Panicf("the apps disagree on %s: %q and %q", links[i], names, boltNames[i])
		}
	}
}

type serverStats struct{ cpuMicros, peakMiB, seconds, startupMillis, lostCount float64 }

// measureServer starts the app args and measures its responses to links.
// An untimed warm-up lets Node's JIT compiler run.
func measureServer(args, links []string) serverStats {
	warmUp := scaleSize(2_000)
	a := startApp(args, false)
	defer a.stop()
	pid, lost := a.cmd.Process.Pid, a.sendLoad(warmUp, links)
	before, startTime := readCPUTime(pid), time.Now()
	lost += a.sendLoad(len(links), links)
	return serverStats{
		cpuMicros:     float64((readCPUTime(pid) - before).Microseconds()) / float64(len(links)),
		peakMiB:       readMemoryMiB(pid, "VmHWM"),
		seconds:       time.Since(startTime).Seconds(),
		startupMillis: 1000 * a.startup.Seconds(),
		lostCount:     float64(lost),
	}
}

// runSlack compares urlbot, with full analysis and logging, to a minimal Bolt JS app with the same two commands.
func (b *bench) runSlack() {
	if _, err := os.Stat("bolt/node_modules"); err != nil {
		npm := exec.Command("npm", "install", "--prefix", "bolt", "--no-package-lock", "--no-audit", "--ignore-scripts")
		panicOnError(npm.Run())
	}
	g := b.newGenerator()
	links := generateList(scaleSize(20_000), func() string { return g.generateURL(150, 1500) })
	urlbotArgs, bolt := []string{b.binaryPath, "serve"}, []string{"node", "bolt/app.js", "--respond"}
	checkSameParameters(urlbotArgs, bolt, links[:300])

	newRun := func(args, links []string) func() serverStats {
		return func() serverStats { return measureServer(args, links) }
	}
	trivial := slices.Repeat([]string{"a"}, len(links))
	results := runInterleaved(3, newRun(urlbotArgs, links), newRun(bolt, links), newRun(urlbotArgs, trivial))
	printHeader("Slack, 20,000 commands", "urlbot", "Bolt JS", "ratio")
	line := func(name string, field func(serverStats) float64) {
		a, b := medianBy(results[0], field), medianBy(results[1], field)
		printRow(name, formatNumber(a), formatNumber(b), "**"+formatRatio(b/a)+"**")
	}
	line("CPU a request, µs", func(s serverStats) float64 { return s.cpuMicros })
	line("peak memory, MiB", func(s serverStats) float64 { return s.peakMiB })
	line("start to connected, ms", func(s serverStats) float64 { return s.startupMillis })
	line("time for all, s", func(s serverStats) float64 { return s.seconds })
	trivialMicros := medianBy(results[2], func(s serverStats) float64 { return s.cpuMicros })
	printRow("CPU for `/urldecode a`, µs", formatNumber(trivialMicros), "", "")
	lost := func(rounds []serverStats) (sum float64) {
		for _, s := range rounds {
			sum += s.lostCount
		}
		return sum
	}
	printRow("lost, in all rounds", fmt.Sprint(lost(results[0])), fmt.Sprint(lost(results[1])), "")
}

// runSoak prints the app's RSS over a million requests.
func (b *bench) runSoak() {
	g := b.newGenerator()
	links := generateList(scaleSize(20_000), func() string { return g.generateURL(150, 1500) })
	a := startApp([]string{b.binaryPath, "serve"}, false)
	defer a.stop()
	printHeader("Requests so far", "memory now, MiB", "lost")
	step := scaleSize(200_000)
	for done := step; done <= 5*step; done += step {
		lost := a.sendLoad(step, links)
		printRow(fmt.Sprint(done), formatNumber(readMemoryMiB(a.cmd.Process.Pid, "VmRSS")), fmt.Sprint(lost))
	}
}

// runHungSlack prints the app's peak RSS while the Slack API accepts requests and never responds. The app admits
// only some maximum-size commands; smaller ones reach its limit on in-flight requests.
func (b *bench) runHungSlack() {
	commands := scaleSize(600)
	g := b.newGenerator()
	printHeader("600 commands against a hung Slack", "peak memory, MiB")
	for _, size := range []int{6_500, maxRequestLength} {
		a := startApp([]string{b.binaryPath, "serve"}, false)
		for _, method := range []string{fakeslack.ResponseURL, "chat.postEphemeral", "chat.postMessage"} {
			a.InjectFault(method, fakeslack.Fault{Count: 100 * commands, Hang: true})
		}
		for range commands {
			a.SendCommand(fakeslack.General, "/urldecode", g.generateURL(size-500, size))
			time.Sleep(5 * time.Millisecond)
		}
		// Each call times out after 5 s, and then falls back to another API.
		time.Sleep(time.Duration(scaleSize(15)) * time.Second)
		printRow(fmt.Sprintf("links of %d characters", size), formatNumber(readMemoryMiB(a.cmd.Process.Pid, "VmHWM")))
		a.stop()
	}
}
