package main

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

type program struct {
	name string
	args []string
}

// newNodeProgram returns a Node program that prints expression for each line s. It reads all input first, and
// writes 1,000 lines at a time.
func newNodeProgram(expression string) program {
	script := `const fs = require("fs"), lines = fs.readFileSync(0, "utf8").split("\n"); lines.pop();
		for (let i = 0; i < lines.length; i += 1000)
			fs.writeSync(1, lines.slice(i, i + 1000).map(s => ` + expression + `).join("\n") + "\n")`
	return program{"Node", []string{"node", "-e", script}}
}

// newPythonProgram returns a Python program that prints expression for each line s. It resolves the path of
// the interpreter, because a version manager's shim is slow.
func newPythonProgram(expression string) program {
	interpreter := must(exec.Command("python3", "-c", "import sys; print(sys.executable)").Output())
	script := "import sys, json; from urllib.parse import *\nfor s in sys.stdin: s = s[:-1]; print(" + expression + ")"
	return program{"Python", []string{strings.TrimSpace(string(interpreter)), "-X", "utf8", "-c", script}}
}

func (b *bench) writeLines(name string, lines ...string) string {
	path := filepath.Join(b.tempDirectory, name)
	panicOnError(os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600))
	return path
}

func (b *bench) generateTerminalLinks() []string {
	g := b.newGenerator()
	// An edit rejects a piped link that ends in a full stop, which may end a sentence.
	return generateList(scaleSize(500_000), func() string { return strings.TrimRight(g.generateURL(60, 250), ".") })
}

// runBaseline compares "decode --json" with that of the binary b.baselinePath. Outputs are not compared,
// because their messages differ between versions.
func (b *bench) runBaseline() {
	if b.baselinePath == "" {
		log.Print("baseline skipped: -baseline is not set")
		return
	}
	file := b.writeLines("links", b.generateTerminalLinks()...)
	results := runInterleaved(3,
		func() resourceUsage { return measureCommand([]string{b.binaryPath, "decode", "--json"}, file, nil) },
		func() resourceUsage { return measureCommand([]string{b.baselinePath, "decode", "--json"}, file, nil) },
	)
	printHeader("`decode --json`, 500,000 links", "urlbot", "baseline", "ratio")
	printMetric := func(name string, field func(resourceUsage) float64) {
		current, baseline := medianBy(results[0], field), medianBy(results[1], field)
		printRow(name, formatNumber(current), formatNumber(baseline), fmt.Sprintf("%.2fx", baseline/current))
	}
	printMetric("time, s", getWallSeconds)
	printMetric("CPU, s", getCPUSeconds)
	printMetric("peak memory, MiB", getPeakMiB)
}

// runTerminal compares the CLI with one-line programs on 500,000 URLs. For --json those programs only
// split the query, while urlbot prints its full analysis.
func (b *bench) runTerminal() {
	links := b.generateTerminalLinks()
	// For a redirect URL, urlbot parses and edits the destination, so outputs are compared without those.
	isRedirect := func(link string) bool { return strings.Contains(link, "safelinks") }
	unwrapped := slices.DeleteFunc(slices.Clone(links[:scaleSize(20_000)]), isRedirect)
	all, sample := b.writeLines("links", links...), b.writeLines("sample", unwrapped...)
	printHeader("Terminal, 500,000 links", "urlbot", "peers", "against the fastest", "by CPU time", "urlbot's memory")
	for _, job := range []struct {
		args  []string
		peers []program
	}{
		{[]string{"encode"}, []program{
			newNodeProgram("encodeURIComponent(s)"),
			newPythonProgram(`quote(s, safe="!'()*")`),
			{"jq", []string{"jq", "-Rr", "@uri"}},
		}},
		{[]string{"decode"}, []program{newNodeProgram("decodeURIComponent(s)"), newPythonProgram("unquote(s)")}},
		{[]string{"decode", "--json"}, []program{
			newNodeProgram(`{ const u = new URL(s); return JSON.stringify({output: decodeURIComponent(s),
				links: [{url: s, host: u.hostname, path: u.pathname,
					params: [...u.searchParams].map(([name, value]) => ({name, value, in: "query"}))}]}) }`),
			newPythonProgram(`json.dumps({"output": unquote(s), "links": [{"url": s, ` +
				`"host": (u := urlsplit(s)).hostname, "path": u.path, ` +
				`"params": [{"name": n, "value": v, "in": "query"} for n, v in parse_qsl(u.query, True)]}]})`),
		}},
		{[]string{"decode", "--set", "/page=2"}, []program{
			newNodeProgram(`{ const u = new URL(s); u.searchParams.set("page", "2"); return u.href }`),
		}},
		{[]string{"decode", "--clean"}, []program{newNodeProgram(`{ let u = new URL(s);
			if (u.hostname.endsWith(".safelinks.protection.outlook.com")) u = new URL(u.searchParams.get("url"));
			for (const name of [...u.searchParams.keys()])
				if (/^(utm_|gclid$|fbclid$)/.test(name)) u.searchParams.delete(name);
			return u.href }`)}},
		{[]string{"decode", "--get", "/id"}, []program{newNodeProgram(`new URL(s).searchParams.get("id") ?? ""`)}},
	} {
		urlbotArgs := append([]string{b.binaryPath}, job.args...)
		runs := []func() resourceUsage{func() resourceUsage { return measureCommand(urlbotArgs, all, nil) }}
		expected := b.hashOutput(urlbotArgs, sample)
		for _, peer := range job.peers {
			if b.hashOutput(peer.args, sample) != expected {
				log.Panicf("%s gives different output from urlbot %s", peer.name, job.args)
			}
			runs = append(runs, func() resourceUsage { return measureCommand(peer.args, all, nil) })
		}
		results := runInterleaved(3, runs...)
		var peers []string
		for i, peer := range job.peers {
			peers = append(peers, peer.name+" "+formatNumber(medianBy(results[i+1], getWallSeconds))+" s")
		}
		formatSpeedup := func(field func(resourceUsage) float64) string {
			fastest := slices.MinFunc(results[1:], func(a, b []resourceUsage) int {
				return cmp.Compare(medianBy(a, field), medianBy(b, field))
			})
			return formatRatio(medianBy(fastest, field) / medianBy(results[0], field))
		}
		printRow(
			"`"+strings.Join(job.args, " ")+"`",
			formatNumber(medianBy(results[0], getWallSeconds))+" s",
			strings.Join(peers, ", "),
			"**"+formatSpeedup(getWallSeconds)+"**",
			formatSpeedup(getCPUSeconds),
			formatNumber(medianBy(results[0], getPeakMiB))+" MiB",
		)
	}

	const text = "caf%C3%A9%20au%20lait"
	short := runInterleaved(51,
		func() float64 { return measureCommand([]string{b.binaryPath, "decode", text}, os.DevNull, nil).seconds },
		func() float64 {
			args := []string{"node", "-p", "decodeURIComponent(process.argv[1])", text}
			return measureCommand(args, os.DevNull, nil).seconds
		},
	)
	urlbotMillis, nodeMillis := 1000*median(short[0]), 1000*median(short[1])
	printRow("one short argument", formatNumber(urlbotMillis)+" ms", "Node "+formatNumber(nodeMillis)+" ms",
		"**"+formatRatio(nodeMillis/urlbotMillis)+"**", "", "")
}

// hashOutput returns the SHA-256 of the output of args for file. Of a JSON line, it hashes only the fields
// that all programs print.
func (b *bench) hashOutput(args []string, file string) (sum [sha256.Size]byte) {
	out := must(os.Create(filepath.Join(b.tempDirectory, "out")))
	defer out.Close()
	measureCommand(args, file, out)
	var normalized []byte
	for lines := bufio.NewScanner(bytes.NewReader(must(os.ReadFile(out.Name())))); lines.Scan(); {
		var value struct {
			Output string
			Links  []struct {
				Host, Path string
				Params     []struct{ Name, Value string }
			}
		}
		if json.Unmarshal(lines.Bytes(), &value) != nil {
			normalized = append(normalized, lines.Bytes()...)
			continue
		}
		normalized = append(normalized, must(json.Marshal(value))...)
	}
	return sha256.Sum256(normalized)
}
