package edit

import (
	"runtime"
	"strings"
	"testing"

	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
)

var scaledOptions = parser.Options{ScaleLimits: true}

// repeatPastLimit returns a text of copies of unit that exceeds maxRetainedTextBytes, and their number.
func repeatPastLimit(unit string) (text string, count int) {
	count = maxRetainedTextBytes/len(unit) + 1
	return strings.Repeat(unit, count), count
}

func TestLargeTextIsEditedLikeItsParts(t *testing.T) {
	const unit = `see https://a.example/?id=1&gclid=2&q=5% or <a href="https://b.example/?pw=tulip77&amp;gclid=3">b</a>` +
		" but https://c.example/?gclid=4?id=5,https://d.example/?gclid=6 .\n"
	job := Job{
		Fix: true, Clean: true, Set: []Pair{{"x", "a b"}}, Defang: true, Mask: true,
		Options: scaledOptions, Stream: true,
	}
	text, count := repeatPastLimit(unit)
	part, actual := editText(unit, job), editText(text, job)
	if part.Text == unit || len(getRejections(part)) == 0 {
		t.Fatalf("the unit must have an edit and a rejection: %+v", part)
	}
	if actual.Text != strings.Repeat(part.Text, count) {
		t.Errorf("output starts with %q, expected copies of %q", actual.Text[:2*len(unit)], part.Text)
	}
	if expected := count * len(getRejections(part)); len(getRejections(actual)) != expected {
		t.Errorf("%d rejections, expected %d", len(getRejections(actual)), expected)
	}
}

// Repairing a double encoding searches the entire tree for secrets, which parses the released links again.
func TestReparsingReleasedLinksDoesNotExceedLimits(t *testing.T) {
	links, _ := repeatPastLimit("http://a.example/?a=1&b=2&c=3&d=4&e=5\n")
	result := fixText(links+"http://a.example/?q=a%2520b\nhttp://a.example/?q=5%", true)
	if result.Text != links+"http://a.example/?q=a%20b\nhttp://a.example/?q=5%25" {
		t.Errorf("output ends with %q; changes: %+v", result.Text[len(links):], result.Changes)
	}
}

func TestPassOverLargeTextReleasesLinks(t *testing.T) {
	const maxBytesPerInputByte = 12 // A tree that keeps the components of every link has about 17.
	text, count := repeatPastLimit("see https://shop.example/p/1?id=1&utm_source=news&q=shoes&page=2&sort=price and ")
	getLiveBytes := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	e := NewEditor(Job{Options: scaledOptions})
	e.Edit(lint.Analyze(text, scaledOptions, nil))
	initialBytes, passBytes := getLiveBytes(), 0
	e.editLinks(func(p *plan, link *syntax.Node) {
		e.planClean(p, link)
		if len(e.plans) == count {
			passBytes = getLiveBytes() - initialBytes
		}
	})
	if passBytes <= 0 || passBytes > maxBytesPerInputByte*len(text) {
		t.Errorf("%d live bytes at the last link, expected at most %d", passBytes, maxBytesPerInputByte*len(text))
	}
}
