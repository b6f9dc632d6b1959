package main

import (
	"encoding/json"
	"fmt"
	"log"
	"net/url"
	"os"
	"path/filepath"
)

func (g generator) generateLogLine() string {
	path := must(url.Parse(g.generateURL(60, 250))).RequestURI()
	const format = `10.%d.%d.%d - - [02/Jun/2026:10:%02d:%02d +0000] "GET %s HTTP/1.1" 200 %d "%s" ` +
		`"Mozilla/5.0 (X11; Linux x86_64) Firefox/139.0"`
	return fmt.Sprintf(format,
		g.IntN(256), g.IntN(256), g.IntN(256), g.IntN(60), g.IntN(60), path, g.IntN(100_000), g.generateBaseURL())
}

// These types are a subset of the HAR (HTTP Archive) format.
type (
	harPair struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	}
	harRequest struct {
		URL         string    `json:"url"`
		Headers     []harPair `json:"headers"`
		Cookies     []harPair `json:"cookies"`
		QueryString []harPair `json:"queryString"`
	}
	harEntry struct {
		Time     float64    `json:"time"`
		Request  harRequest `json:"request"`
		Response struct {
			Content struct {
				Text string `json:"text"`
			} `json:"content"`
		} `json:"response"`
	}
)

func (g generator) generateHAR(requestCount int) string {
	var file struct {
		Log struct {
			Entries []harEntry `json:"entries"`
		} `json:"log"`
	}
	for range requestCount {
		link, session := g.generateURL(60, 250), g.generateID(32)
		entry := harEntry{Time: 1000 * g.Float64(), Request: harRequest{
			URL: link,
			Headers: []harPair{
				{"Accept", "application/json"},
				{"Authorization", "Bearer " + g.generateID(40)},
				{"Cookie", "sid=" + session},
				{"Referer", g.generateBaseURL()},
			},
			Cookies: []harPair{{"sid", session}},
		}}
		for name, values := range must(url.Parse(link)).Query() {
			entry.Request.QueryString = append(entry.Request.QueryString, harPair{name, values[0]})
		}
		entry.Response.Content.Text = fmt.Sprintf(`{"id":%q,"next":%q,"note":%q}`,
			g.generateID(20), g.generateBaseURL(), g.generateLatin(400))
		file.Log.Entries = append(file.Log.Entries, entry)
	}
	return string(must(json.MarshalIndent(file, "", "  ")))
}

// runMask measures --mask on two sizes of an access log and of a HAR file. There is no other implementation to compare.
func (b *bench) runMask() {
	g := b.newGenerator()
	args := []string{b.binaryPath, "decode", "--mask"}
	printHeader("`decode --mask`", "size, MB", "time, s", "MB/s", "memory, MiB")
	for _, input := range []struct {
		name   string
		lines  []string
		isJSON bool
	}{
		{"an access log of 20,000 lines", generateList(scaleSize(20_000), g.generateLogLine), false},
		{"an access log of 200,000 lines", generateList(scaleSize(200_000), g.generateLogLine), false},
		{"a HAR file of 2,000 requests", []string{g.generateHAR(scaleSize(2_000))}, true},
		{"a HAR file of 20,000 requests", []string{g.generateHAR(scaleSize(20_000))}, true},
	} {
		file, out := b.writeLines("input", input.lines...), must(os.Create(filepath.Join(b.tempDirectory, "out")))
		measureCommand(args, file, out)
		panicOnError(out.Close())
		if input.isJSON && !json.Valid(must(os.ReadFile(out.Name()))) {
			log.Panicf("the output for %s is not valid JSON", input.name)
		}
		results := runInterleaved(3, func() resourceUsage { return measureCommand(args, file, nil) })[0]
		megabytes, seconds := float64(must(os.Stat(file)).Size())/1e6, medianBy(results, getWallSeconds)
		printRow(input.name, formatNumber(megabytes), formatNumber(seconds),
			formatNumber(megabytes/seconds), formatNumber(medianBy(results, getPeakMiB)))
	}
}
