package main

import (
	"encoding/json"
	"fmt"
	"log"
	"net/url"
	"strings"
	"time"

	"urlbot/internal/fakeslack"
)

// runScaling measures each feature on an input and on one ten times as large. A ratio well above 10
// indicates superlinear complexity.
func (b *bench) runScaling() {
	b.runSlackScaling()
	b.runTerminalScaling()
}

func buildURLWithParams(n int) string {
	pairs := make([]string, n)
	for i := range pairs {
		pairs[i] = fmt.Sprintf("%x=", (i+1)%16)
	}
	return "https://example.com/?" + strings.Join(pairs, "&")
}

// buildNestedURL returns a URL with depth nested URLs. They are not percent-encoded, so the size is linear in depth.
func buildNestedURL(depth int) string {
	return strings.Repeat("https://example.com/?next=", depth) + "https://example.com/"
}

func findButton(message fakeslack.Message, id string) fakeslack.Node {
	for control := range fakeslack.Controls(message.Blocks) {
		if control.ActionID == id {
			return control
		}
	}
	log.Panicf("the response has no button %s", id)
	return fakeslack.Node{}
}

func (b *bench) runSlackScaling() {
	g := b.newGenerator()
	a := startApp([]string{b.binaryPath, "serve"}, true)
	defer a.stop()
	generateTypical := func(scale int) string { return g.generateURL(300*scale, 400*scale) }
	command := func(name, options string, text func(scale int) string) func(int) func() {
		return func(scale int) func() {
			arguments := options + " " + text(scale)
			return func() { a.SendCommand(fakeslack.General, name, arguments) }
		}
	}
	changeCount := 0
	newTimer := func(send func()) func() float64 {
		return func() float64 {
			repeats := scaleSize(100)
			before := readCPUTime(a.cmd.Process.Pid)
			for range repeats {
				a.CloseModal() // Closing is also a change, so it must precede the count.
				changeCount += len(a.Changes(changeCount))
				for send(); len(a.Changes(changeCount)) == 0; {
					time.Sleep(200 * time.Microsecond)
				}
			}
			return 1000 * (readCPUTime(a.cmd.Process.Pid) - before).Seconds() / float64(repeats)
		}
	}
	printHeader("Slack, CPU a request", "usual, ms", "ten times that, ms", "growth")
	for _, feature := range []struct {
		name    string
		prepare func(scale int) func()
	}{
		{"a link of 350 characters", command("/urldecode", "", generateTypical)},
		{"shortcut, 2 links", func(scale int) func() {
			links := generateList(2*scale, func() string { return generateTypical(1) })
			message, _ := a.PostMessage(fakeslack.General, "", strings.Join(links, " "))
			return func() { a.RunShortcut(fakeslack.General, "urldecode_message", message.JSON()) }
		}},
		{"`--share`", command("/urldecode", "--share", func(scale int) string {
			return generateTypical(scale) + "&password=hunter2"
		})},
		{"the preview", func(scale int) func() {
			action := a.SendCommand(fakeslack.General, "/urldecode", generateTypical(scale)+"&order="+g.generateID(32))
			waitForResponse(action)
			messages := a.Messages(fakeslack.General)
			response := messages[len(messages)-1]
			return func() { a.Click(response, findButton(response, "share"), "") }
		}},
		{"`--clean` inside JSON", command("/urldecode", "--clean", func(scale int) string {
			links := generateList(2*scale, func() string { return generateTypical(1) + "&gclid=1" })
			return string(must(json.Marshal(links)))
		})},
		{"two boxes", command("/urlencode", "", func(scale int) string {
			return g.generateBaseURL() + "?q=" + g.generateLatin(300*scale)
		})},
		{"wrapped twice", command("/urldecode", "", func(scale int) string {
			return wrapInSafeLinks(wrapInSafeLinks(generateTypical(scale)))
		})},
		{"`--diff`", command("/urldecode", "--diff", func(scale int) string {
			return generateTypical(scale) + " " + generateTypical(scale)
		})},
		{"`--repeat`", command("/urldecode", "--repeat", func(scale int) string {
			return url.QueryEscape(url.QueryEscape(generateTypical(scale)))
		})},
		{"`--charset`", command("/urldecode", "--charset shift_jis", func(scale int) string {
			return "/s?q=" + strings.Repeat("%83J%83%81%83%89", 20*scale)
		})},
		{"`--all`", command("/urlencode", "--all", func(scale int) string {
			return g.generateLatin(300 * scale)
		})},
		{"4,000 `%`", command("/urldecode", "", func(scale int) string {
			return strings.Repeat("%", 4000*scale)
		})},
		{"1,000 parameters", command("/urldecode", "", func(scale int) string {
			return buildURLWithParams(1000 * scale)
		})},
		{"nested 50 deep", command("/urldecode", "", func(scale int) string {
			return buildNestedURL(50 * scale)
		})},
	} {
		results := runInterleaved(5, newTimer(feature.prepare(1)), newTimer(feature.prepare(10)))
		printMedianRatioRow(feature.name, results)
	}
}

func (b *bench) runTerminalScaling() {
	g := b.newGenerator()
	repeated := func(prefix, unit string) func(int) string {
		return func(size int) string { return prefix + strings.Repeat(unit, size/len(unit)) }
	}
	text := func(size int) string { return "https://example.com/?q=" + url.QueryEscape(g.generateLatin(size*2/3)) }
	printHeader("Terminal, one line", "5 MB, s", "50 MB, s", "growth", "memory at 50 MB, MiB")
	for _, c := range []struct {
		name, args string
		line       func(size int) string
	}{
		{"prose", "encode", g.generateLatin},
		{"prose", "encode --all", g.generateLatin},
		{"a long value", "decode", text},
		{"a long value", "decode --json", text},
		{"a long value", "decode --table", text},
		{"ten layers", "decode --repeat", repeated("", "a%25252525252525252520")},
		{"Shift_JIS", "decode --charset shift_jis", repeated("", "%83J%83%81%83%89")},
		{"two links", "decode --diff --json", func(size int) string {
			return text(size/2) + " " + text(size/2)
		}},
		{"all `%`", "decode --json", repeated("", "%")},
		{"all parameters", "decode --json", repeated("/?", "a=1&")},
		{"all nesting", "decode --json", repeated("", "https://example.com/?next=")},
	} {
		args := append([]string{b.binaryPath}, strings.Fields(c.args)...)
		small := b.writeLines("small", c.line(scaleSize(5_000_000)))
		large := b.writeLines("large", c.line(scaleSize(50_000_000)))
		results := runInterleaved(3,
			func() resourceUsage { return measureCommand(args, small, nil) },
			func() resourceUsage { return measureCommand(args, large, nil) },
		)
		short, long := medianBy(results[0], getWallSeconds), medianBy(results[1], getWallSeconds)
		printRow(c.name+", `"+c.args+"`", formatNumber(short), formatNumber(long), formatRatio(long/short),
			formatNumber(medianBy(results[1], getPeakMiB)))
	}
}
