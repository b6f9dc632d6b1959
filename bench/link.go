package main

import (
	"net/url"
	"time"

	"urlbot/codec/link"
)

// runLinkAPI measures package link on typical and on long URLs. No other library does the same work, so
// query parsing by net/url is listed for scale.
func (b *bench) runLinkAPI() {
	g := b.newGenerator()
	typical := generateList(scaleSize(20_000), func() string { return g.generateURL(60, 250) })
	long := generateList(scaleSize(200), func() string { return g.generateURL(15_000, 16_000) })
	printHeader("Go API, µs a link", "60 to 250 characters", "15,000 characters")
	for _, job := range []struct {
		name string
		run  func(string)
	}{
		{"`url.Parse` and `Query`", func(s string) { must(url.Parse(s)).Query() }},
		{"`link.Read`", func(s string) { link.Read(s, link.Options{}) }},
		{"`link.Mask`", func(s string) { link.Mask(s, link.Options{}) }},
		{"`link.Set`", func(s string) { must(link.Set(s, "/page", "2", link.Options{})) }},
		{"`link.Clean`", func(s string) { must(link.Clean(s, link.Options{})) }},
	} {
		newTimer := func(links []string) func() float64 {
			return func() float64 {
				start := time.Now()
				for _, s := range links {
					job.run(s)
				}
				return float64(time.Since(start).Microseconds()) / float64(len(links))
			}
		}
		results := runInterleaved(5, newTimer(typical), newTimer(long))
		printRow(job.name, formatNumber(median(results[0])), formatNumber(median(results[1])))
	}
}
