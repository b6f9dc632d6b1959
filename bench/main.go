// Command bench compares urlbot with other implementations, and prints Markdown tables. Runs are
// interleaved and each number is a median, so ratios are stable on a noisy machine. It requires
// Linux, Node, Python and jq; see docs/performance.md.
//
//	go run -C bench . [-seed N] [-smoke] [-baseline PATH] [NAME...]
//
// Each NAME is a key of the map in main. The default is all of them except soak.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A bench is the configuration of one run.
type bench struct {
	seed            uint64
	trialCount      int    // the number of requests that the "cost" benchmark generates
	worstCount      int    // the number of most expensive requests that it lists
	outputDirectory string // the directory in which it saves those requests, or empty
	tempDirectory   string // for temporary files
	binaryPath      string // the path of the urlbot binary
	baselinePath    string // the path of another urlbot binary to compare with, or empty
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.Uint64Var(&b.seed, "seed", 2027, "seed for the generated inputs; use a different one when tuning")
	flag.IntVar(&b.trialCount, "trials", 1000, "number of requests that the cost benchmark generates")
	flag.IntVar(&b.worstCount, "worst", 3, "number of requests to list, by CPU time and by memory")
	flag.StringVar(&b.outputDirectory, "keep", "", "directory in which to save the listed requests")
	flag.StringVar(&b.baselinePath, "baseline", "", "absolute path of another urlbot binary, to compare decode --json")
	flag.Parse()
	b.tempDirectory = must(os.MkdirTemp("", "urlbot-bench"))
	defer os.RemoveAll(b.tempDirectory)
	b.binaryPath = filepath.Join(b.tempDirectory, "urlbot")
	build := exec.Command("go", "build", "-C", "..", "-o", b.binaryPath, "./cmd/urlbot")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	build.Stderr = os.Stderr
	panicOnError(build.Run())

	benchmarks := map[string]func(){
		"slack":    b.runSlack,
		"threads":  b.runThreads,
		"codec":    b.runCodec,
		"link":     b.runLinkAPI,
		"terminal": b.runTerminal,
		"baseline": b.runBaseline,
		"records":  b.runRecords,
		"memory":   b.runEditMemory,
		"mask":     b.runMask,
		"rules":    b.runRules,
		"hung":     b.runHungSlack,
		"flood":    b.runFlood,
		"wide":     b.runScaling,
		"cost":     b.runWorstCase,
		"soak":     b.runSoak,
	}
	names := flag.Args()
	if len(names) == 0 {
		names = strings.Fields(`slack threads codec link terminal baseline records memory
			mask rules hung flood wide cost`)
	}
	if *isSmokeRun {
		fmt.Println("Smoke run: the inputs are smaller than the tables say, so ignore the figures.")
	}
	for _, name := range names {
		if benchmarks[name] == nil {
			log.Panicf("unknown benchmark %q", name)
		}
		startTime := time.Now()
		benchmarks[name]()
		log.Printf("%s took %v", name, time.Since(startTime).Round(time.Second))
	}
}

var isSmokeRun = flag.Bool("smoke", false, "only check that the benchmarks run: one round, on 2% of each input")

// scaleSize returns size, or 2% of it in a smoke run.
func scaleSize(size int) int {
	if *isSmokeRun {
		return max(size/50, 1)
	}
	return size
}

func panicOnError(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	panicOnError(err)
	return value
}

// runInterleaved calls each function once per round, and returns the results indexed by function and then by round.
func runInterleaved[T any](rounds int, functions ...func() T) [][]T {
	if *isSmokeRun {
		rounds = 1
	}
	results := make([][]T, len(functions))
	for range rounds {
		for i, measure := range functions {
			results[i] = append(results[i], measure())
		}
	}
	return results
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func medianBy[T any](items []T, field func(T) float64) float64 {
	var values []float64
	for _, item := range items {
		values = append(values, field(item))
	}
	return median(values)
}

func printHeader(titles ...string) {
	fmt.Println()
	printRow(titles...)
	fmt.Println(strings.Repeat("|---", len(titles)) + "|")
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func formatRatio(ratio float64) string { return fmt.Sprintf("%.1fx", ratio) }

// formatNumber formats value with at least two significant digits.
func formatNumber(value float64) string {
	switch {
	case value < 1:
		return fmt.Sprintf("%.2f", value)
	case value < 20:
		return fmt.Sprintf("%.1f", value)
	}
	return fmt.Sprintf("%.0f", value)
}

// printMedianRatioRow prints the medians of results[0] and results[1], and the ratio of the second to the first.
func printMedianRatioRow(name string, results [][]float64) {
	first, second := median(results[0]), median(results[1])
	printRow(name, formatNumber(first), formatNumber(second), formatRatio(second/first))
}
