package main

import (
	"bytes"
	"fmt"
	"html"
	"log"
	"os"
	"strings"
)

// generateTrackedURL returns a URL whose tracking parameter is not the last, so no edit is near its end.
func (g generator) generateTrackedURL() string {
	return fmt.Sprintf("%s?gclid=%s&token=%s&page=1&id=%d",
		g.generateBaseURL(), g.generateID(12), g.generateID(20), g.IntN(100_000))
}

// A document is a generated text that consists of prefix, items with one link each, and suffix.
type document struct {
	prefix, itemFormat, suffix string // itemFormat has one %s, for the link
	isMarkup                   bool   // the link is HTML-escaped
}

func (g generator) generateItem(d document) string {
	link := g.generateTrackedURL()
	if d.isMarkup {
		link = html.EscapeString(link)
	}
	return fmt.Sprintf(d.itemFormat, link)
}

func (g generator) generateDocument(d document, linkCount int) string {
	return d.prefix + strings.Join(generateList(linkCount, func() string { return g.generateItem(d) }), "") + d.suffix
}

// checkOutputDiffers panics unless args changes the content of file, which shows that an edit was applied.
func checkOutputDiffers(args []string, file string) {
	var output bytes.Buffer
	measureCommand(args, file, &output)
	if bytes.Equal(output.Bytes(), must(os.ReadFile(file))) {
		log.Panicf("%s did not change its input", args[1:])
	}
}

// runRecords measures one record with many links, and one with ten times as many.
func (b *bench) runRecords() {
	g := b.newGenerator()
	indentedJSON := document{prefix: "[\n", itemFormat: "  {\n    \"url\": \"%s\"\n  },\n", suffix: "  {}\n]"}
	xml := document{"<urlset>\n", "  <url>\n    <loc>%s</loc>\n  </url>\n", "</urlset>", true}
	multiLineCurl := document{prefix: "curl \\\n", itemFormat: "  '%s' \\\n", suffix: "  --compressed"}
	printHeader("Terminal, one record", "links", "CPU, ms", "ten times the links, ms", "growth", "memory then, MiB")
	for _, c := range []struct {
		name, option string
		document     document
		linkCount    int
	}{
		{"indented JSON", "--clean", indentedJSON, 2_000},
		{"indented JSON", "--mask", indentedJSON, 2_000},
		{"XML", "--clean", xml, 2_000},
		{"XML", "--mask", xml, 2_000},
		{"curl with continuation lines", "--clean", multiLineCurl, 200},
		{"curl with continuation lines", "--mask", multiLineCurl, 200},
		{"curl on one line", "--json", document{prefix: "curl", itemFormat: " '%s'"}, 200},
	} {
		args, linkCount := []string{b.binaryPath, "decode", c.option}, scaleSize(c.linkCount)
		small := b.writeLines("small", g.generateDocument(c.document, linkCount))
		large := b.writeLines("large", g.generateDocument(c.document, 10*linkCount))
		checkOutputDiffers(args, small)
		results := runInterleaved(3,
			func() resourceUsage { return measureCommand(args, small, nil) },
			func() resourceUsage { return measureCommand(args, large, nil) },
		)
		short, long := 1000*medianBy(results[0], getCPUSeconds), 1000*medianBy(results[1], getCPUSeconds)
		printRow(c.name+", `"+c.option+"`", fmt.Sprint(linkCount), formatNumber(short), formatNumber(long),
			formatRatio(long/short), formatNumber(medianBy(results[1], getPeakMiB)))
	}
}

// runEditMemory measures the peak RSS of each edit on one line of 5 MB, as a multiple of the line's size.
func (b *bench) runEditMemory() {
	g, size := b.newGenerator(), scaleSize(5_000_000)
	generateLine := func(d document) string {
		return g.generateDocument(d, size/len(g.generateItem(d)))
	}
	links := generateLine(document{itemFormat: "see %s and "})
	printHeader("Terminal, one line of 5 MB", "CPU, s", "peak memory, MiB", "multiple of the input")
	for _, c := range []struct{ name, options, line string }{
		{"links with errors", "--fix", generateLine(document{itemFormat: "see %s&off=5%%&amp;b=2 and "})},
		{"one link with many errors", "--fix", baseURL + "?" + strings.Repeat("a=5%&", size/5) + "b=1"},
		{"HTML", "--clean", generateLine(document{itemFormat: `<a href="%s">link</a>`, isMarkup: true})},
		{"links in text", "--clean", links},
		{"links in text", "--set /page=2", links},
		{"links in text", "--remove page", links},
		{"links in text", "--defang", links},
		{"links in text", "--mask", links},
		{"links in text", "--get id", links},
		{"links in text", "--csv", links},
		{"a JSON object", "--pairs", generateLine(document{prefix: `{"a":[`, itemFormat: `"%s",`, suffix: `""]}`})},
	} {
		args := append([]string{b.binaryPath, "decode"}, strings.Fields(c.options)...)
		file := b.writeLines("line", c.line)
		checkOutputDiffers(args, file)
		results := runInterleaved(3, func() resourceUsage { return measureCommand(args, file, nil) })[0]
		peakMiB := medianBy(results, getPeakMiB)
		printRow(c.name+", `"+c.options+"`", formatNumber(medianBy(results, getCPUSeconds)), formatNumber(peakMiB),
			formatRatio(peakMiB*(1<<20)/float64(len(c.line))))
	}
}
