package main

import (
	"log"
	"math"
	"net/url"
	"strings"
	"time"

	"github.com/valyala/fasthttp"

	"urlbot/codec"
)

// An implementation is one encoder or decoder. appendTo takes the input as both s and b, so that
// neither implementation pays for converting it, and reuses dst; toString allocates its result.
type implementation struct {
	appendTo func(dst []byte, s string, b []byte) []byte
	toString func(s string) string
}

var (
	encoders = [2]implementation{
		{
			func(dst []byte, s string, _ []byte) []byte { return codec.AppendEncode(dst, s, codec.Form) },
			func(s string) string { return codec.Encode(s, codec.Form) },
		},
		{func(dst []byte, _ string, b []byte) []byte { return fasthttp.AppendQuotedArg(dst, b) }, url.QueryEscape},
	}
	decoders = [2]implementation{
		{
			func(dst []byte, s string, _ []byte) []byte {
				dst, _ = codec.AppendDecode(dst, s, codec.DecodeOptions{Plus: true})
				return dst
			},
			func(s string) string {
				s, _ = codec.Decode(s, codec.DecodeOptions{Plus: true})
				return s
			},
		},
		{
			func(dst []byte, _ string, b []byte) []byte { return fasthttp.AppendUnquotedArg(dst, b) },
			func(s string) string {
				s, _ = url.QueryUnescape(s)
				return s
			},
		},
	}
)

var sizes = []struct {
	name  string
	bytes int
}{{"30 B", 30}, {"1 kB", 1000}, {"1 MB", 1_000_000}}

// runCodec compares package codec with the append functions of fasthttp and the string functions of
// net/url. Each case has 1 MB of distinct inputs, which is too much for the branch predictor to learn.
func (b *bench) runCodec() {
	g := b.newGenerator()
	withEncoding := func(text func(int) string) func(int) string {
		return func(size int) string { return url.QueryEscape(text(size)) }
	}
	generateMalformed := func(size int) string {
		generate := func() string { return url.QueryEscape(g.generateLatin(min(size-8, 34))) + "+5%+off" }
		return strings.Join(generateList(max(size/50, 1), generate), "")
	}
	printComparison("Encode", encoders, []inputKind{
		{"links", g.generateURLList},
		{"Latin prose", g.generateLatin},
		{"CJK", g.generateCJK},
	})
	printComparison("Decode", decoders, []inputKind{
		{"links", withEncoding(g.generateURLList)},
		{"Latin prose", withEncoding(g.generateLatin)},
		{"CJK", withEncoding(g.generateCJK)},
		{"faults", generateMalformed},
	})
}

type inputKind struct {
	name     string
	generate func(size int) string
}

func printComparison(title string, implementations [2]implementation, kinds []inputKind) {
	printHeader(title, "append, MB/s", "against fasthttp", "string, MB/s", "against net/url")
	var logRatioSum float64
	for _, k := range kinds {
		for _, size := range sizes {
			inputs := generateList(1_000_000/size.bytes, func() string { return k.generate(size.bytes) })
			speeds, isAccepted := measureThroughput(implementations, inputs)
			logRatioSum += math.Log(speeds[0] / speeds[1])
			netURLResult := formatRatio(speeds[2] / speeds[3])
			if !isAccepted {
				netURLResult = "it refuses"
			}
			printRow(k.name+", "+size.name, formatNumber(speeds[0]), formatRatio(speeds[0]/speeds[1]),
				formatNumber(speeds[2]), netURLResult)
		}
	}
	printRow("geometric mean", "", "**"+formatRatio(math.Exp(logRatioSum/float64(len(kinds)*len(sizes))))+"**", "", "")
}

// measureThroughput returns the throughput in MB/s of both append functions and then both string functions, and
// whether net/url accepted all inputs. It panics if the outputs differ in any other way.
func measureThroughput(implementations [2]implementation, inputs []string) (speeds []float64, isAccepted bool) {
	var buffer []byte
	var asBytes [][]byte
	text := strings.Join(inputs, "") // so that the inputs are contiguous in memory
	data, total, isAccepted := []byte(text), 0, true
	for i, s := range inputs {
		inputs[i] = text[total : total+len(s)]
		asBytes = append(asBytes, data[total:total+len(s)])
		total += len(s)
		expected, netURLResult := implementations[0].toString(s), implementations[1].toString(s)
		isAccepted = isAccepted && netURLResult != ""
		appended := string(implementations[0].appendTo(nil, s, nil))
		peerAppended := string(implementations[1].appendTo(nil, "", []byte(s)))
		if appended != expected || peerAppended != expected || isAccepted && netURLResult != expected {
			log.Panicf("the outputs differ for %.200q", s)
		}
	}
	newTimer := func(convert func(i int)) func() float64 {
		return func() float64 {
			const passes = 4
			start := time.Now()
			for range passes {
				for i := range inputs {
					convert(i)
				}
			}
			return float64(passes*total) / 1e6 / time.Since(start).Seconds()
		}
	}
	for _, results := range runInterleaved(15,
		newTimer(func(i int) { buffer = implementations[0].appendTo(buffer[:0], inputs[i], nil) }),
		newTimer(func(i int) { buffer = implementations[1].appendTo(buffer[:0], "", asBytes[i]) }),
		newTimer(func(i int) { _ = implementations[0].toString(inputs[i]) }),
		newTimer(func(i int) { _ = implementations[1].toString(inputs[i]) }),
	) {
		speeds = append(speeds, median(results))
	}
	return speeds, isAccepted
}
