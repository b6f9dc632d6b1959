package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"urlbot/internal/fakeslack"
)

var commands = []string{
	"/urldecode", "/urldecode", "/urldecode --share", "/urldecode --share", "/urldecode --plus --repeat",
	"/urldecode --charset shift_jis", "/urldecode --diff", "/urldecode --diff --share", "/urldecode --fix",
	"/urldecode --fix --clean --set a=1 --remove b --defang --share",
	"/urldecode --get z", "/urlencode --url", "/urlencode --all --share", "/urlencode --pairs",
}

// A trial is a potentially expensive Slack request, and its measurements.
type trial struct {
	name, command, text string
	actionID            string // the action ID of a button in the response; if set, the click is measured instead
	cpu, memory         float64
}

func (g generator) generateTrial() trial {
	f := repetitions[g.IntN(len(repetitions))]
	t := trial{
		command:  g.pick(commands),
		actionID: g.pick([]string{"", "", "", "show_all", "edit"}),
		name:     fmt.Sprintf("%+q", f.unit),
	}
	var nesting []layer
	for range g.IntN(4) {
		nesting = append(nesting, layers[g.IntN(len(layers))])
		t.name += " in " + nesting[len(nesting)-1].name
	}
	if !strings.Contains(t.command, "--diff") {
		t.text = expandToLimit(f, nesting, maxRequestLength)
		return t
	}
	other := f
	other.unit = strings.NewReplacer("1", "2", "b", "c").Replace(f.unit)
	const limit = maxRequestLength/2 - 1
	t.text = expandToLimit(f, nesting, limit) + "\n" + expandToLimit(other, nesting, limit)
	return t
}

// getRegressionTrials returns regression cases: requests that once used excessive CPU time or memory.
func getRegressionTrials() []trial {
	name := "/?" + strings.Repeat("\u200B", 9900) + "=/?b="
	markdown := baseURL + "?SAMLRequest=" + deflateAndEncode(strings.Repeat("[a](http://a.b/)", 25_000))
	passwords := repetition{baseURL + "?", "pw=secretword§&", "SAMLRequest="}.expand(270) +
		deflateAndEncode(strings.Repeat("secretwo", 30_000))
	return []trial{
		{
			name:    "a long hidden name above many differences",
			command: "/urldecode --diff",
			text:    name + "1" + strings.Repeat("%26a", 4900) + "\n" + name + "2",
		},
		{name: "deflated Markdown", command: "/urldecode --plus", text: markdown},
		{name: "270 passwords beside an inflated value", command: "/urldecode --share", text: passwords},
	}
}

// measure sends t to a new process of the binary urlbot, and sets t.cpu in ms and t.memory (peak RSS) in MiB.
func (t *trial) measure(urlbot string) {
	const repeats = 3
	a := startApp([]string{urlbot, "serve"}, true)
	defer a.stop()
	name, options, _ := strings.Cut(t.command, " ")
	send := func() *fakeslack.Action { return a.SendCommand(fakeslack.General, name, options+" "+t.text) }
	sendAndWait := func(send func() *fakeslack.Action) {
		changeCount := len(a.Changes(0))
		send()
		a.WaitUntil(responseTimeout, func() bool { return len(a.Changes(changeCount)) > 0 })
	}
	sendAndWait(send)
	clicked := ""
	for _, change := range a.Changes(0) {
		for control := range fakeslack.Controls(change.Message.Blocks) {
			if control.ActionID == t.actionID {
				clicked = t.actionID
				send = func() *fakeslack.Action { return a.Click(change.Message, control, "") }
			}
		}
	}
	t.actionID = clicked
	var cpuMillis []float64
	for range repeats {
		before := readCPUTime(a.cmd.Process.Pid)
		sendAndWait(send)
		cpuMillis = append(cpuMillis, 1000*(readCPUTime(a.cmd.Process.Pid)-before).Seconds())
		a.CloseModal()
	}
	t.cpu = median(cpuMillis)
	t.memory = readMemoryMiB(a.cmd.Process.Pid, "VmHWM")
}

// runWorstCase generates requests that nest every format, lists the most expensive ones, and compares them
// with the largest plain URL.
func (b *bench) runWorstCase() {
	g, trials := b.newGenerator(), getRegressionTrials()
	regressionCount := len(trials)
	for range scaleSize(b.trialCount) {
		trials = append(trials, g.generateTrial())
	}
	plainURL := repetition{baseURL + "?", "a=1&", ""}.expand(maxRequestLength / 4)
	baseline := trial{command: "/urldecode", text: plainURL[:maxRequestLength]}
	var baselineRuns []trial
	for i := range trials {
		if i%20 == 0 {
			baseline.measure(b.binaryPath)
			baselineRuns = append(baselineRuns, baseline)
		}
		trials[i].measure(b.binaryPath)
	}
	baseline.cpu = medianBy(baselineRuns, func(t trial) float64 { return t.cpu })
	baseline.memory = medianBy(baselineRuns, func(t trial) float64 { return t.memory })

	printHeader("Slack request", "CPU", "peak memory")
	printRow("a plain link of 40,000 characters and 10,000 parameters",
		formatNumber(baseline.cpu)+" ms", formatNumber(baseline.memory)+" MiB")
	overLimitCount := 0
	for _, t := range trials {
		if t.cpu > 5*baseline.cpu || t.memory > 2*baseline.memory {
			overLimitCount++
		}
	}
	generated := trials[regressionCount:]
	slices.SortFunc(generated, func(a, b trial) int { return cmp.Compare(b.cpu, a.cpu) })
	worst := slices.Clone(trials[:regressionCount+min(b.worstCount, len(generated))])
	slices.SortFunc(generated, func(a, b trial) int { return cmp.Compare(b.memory, a.memory) })
	for i, t := range append(worst, generated[:min(b.worstCount, len(generated))]...) {
		description := strings.TrimSpace(fmt.Sprintf("%s, `%s` %s", t.name, t.command, t.actionID))
		printRow(description, formatRatio(t.cpu/baseline.cpu), formatRatio(t.memory/baseline.memory))
		if b.outputDirectory != "" {
			path := filepath.Join(b.outputDirectory, strconv.Itoa(i))
			panicOnError(os.WriteFile(path, []byte(t.command+" "+t.text), 0o600))
		}
	}
	fmt.Printf("\n%d of %d take over 5 times the CPU or twice the memory.\n", overLimitCount, len(trials))
}
