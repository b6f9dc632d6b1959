package main

import (
	"fmt"
	"os"
	"strings"
)

// buildLargeRulesFile returns a rules file with 1,000 entries. Ten of its 100 patterns have no literal prefix.
// Its hosts share a domain with the generated URLs, so that every URL must be compared with them.
func buildLargeRulesFile() string {
	var file strings.Builder
	appendEntries := func(key string, count int, format string) {
		file.WriteString(key)
		for i := range count {
			file.WriteString("\n  - " + strings.ReplaceAll(format, "§", fmt.Sprint(i)))
		}
	}
	appendEntries("version: 1\ndomains:", 100, "brand§.example")
	appendEntries("\nsecrets:", 200, "name: deploy_k§")
	appendEntries("", 90, `pattern: 'acme§_(live|test)_\w+'`)
	appendEntries("", 10, `pattern: '(?i)\b[a-z]{2,4}-key§-[0-9a-f]{20}'`)
	appendEntries("\npersonal:", 100, "name: badge§")
	appendEntries("\nopen_ids:", 150, `{host: "*.corp§.example.com", path: /orders/, params: [customer_id]}`)
	appendEntries("\nwrappers:", 100, "{name: Go §, host: go§.example.com, path: /r, param: dest}")
	appendEntries("\ntrackers:", 150, "name: acme_cid§")
	appendEntries("\nservices:", 100, "{name: Tool §, host: tool§.example.com, show: [svc, env]}")
	return file.String()
}

// runRules measures the CPU overhead of a large rules file.
func (b *bench) runRules() {
	g := b.newGenerator()
	withRules := []string{"env", "URLBOT_RULES=" + b.writeLines("rules.yaml", buildLargeRulesFile()), b.binaryPath}
	withoutRules := []string{"env", b.binaryPath}
	long := generateList(scaleSize(5_000), func() string { return g.generateURL(150, 1500) })
	generateShortURL := func() string { return g.generateURL(60, 250) }
	short := b.writeLines("links", generateList(scaleSize(100_000), generateShortURL)...)
	measureCLI := func(file string, scale float64, args ...string) func([]string) float64 {
		return func(program []string) float64 {
			return scale * measureCommand(append(program, args...), file, nil).cpuSeconds
		}
	}
	printHeader("CPU, with 1,000 rows", "no file", "with the file", "ratio")
	for _, job := range []struct {
		name string
		run  func(program []string) float64
	}{
		{"a Slack request, µs", func(program []string) float64 {
			return measureServer(append(program, "serve"), long).cpuMicros
		}},
		{"a line of `--json`, µs", measureCLI(short, 10, "decode", "--json")},
		{"a line of `--mask`, µs", measureCLI(short, 10, "decode", "--mask")},
		{"starting, ms", measureCLI(os.DevNull, 1000, "decode", "a%20b")},
	} {
		results := runInterleaved(3,
			func() float64 { return job.run(withoutRules) },
			func() float64 { return job.run(withRules) },
		)
		printMedianRatioRow(job.name, results)
	}
}
