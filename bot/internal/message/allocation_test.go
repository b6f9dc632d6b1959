package message

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

// buildLargeMessages returns the JSON fields of messages with partCount small parts, by name. With 1,000
// parts, most are near Slack's limit of 40,000 characters.
func buildLargeMessages(partCount int) map[string]string {
	var elements, escapedLinks, forwards []string
	var mrkdwn, anchors strings.Builder
	for i := range partCount {
		url := fmt.Sprintf("https://a.example/?n=%06d&amp;b", i)
		elements = append(elements, buildLink(url, "a.example"), buildCode("ab"), `{"type":"color","value":"#FF0000"}`)
		escapedLinks = append(escapedLinks, buildLink(url, ""))
		forwards = append(forwards, `{"is_share":true,"text":"`+strings.Repeat(" ", 40)+`"}`)
		fmt.Fprintf(&mrkdwn, "<%s|run> ", url)
		fmt.Fprintf(&anchors, "<a href='%s'>run</a>", url)
	}
	textField := `"text":` + quoteJSON(mrkdwn.String())
	return map[string]string{
		"elements":       buildBlocksField(elements...),
		"mrkdwn":         textField,
		"bot":            `"bot_id":"B1",` + textField + "," + buildBlocksField(escapedLinks...),
		"blank forwards": `"attachments":[` + strings.Join(forwards, ",") + `]`,
		"brackets":       `"text":` + quoteJSON(strings.Repeat("<", 40*partCount)),
		"email": `"files":[{"plain_text":` + quoteJSON(mrkdwn.String()) + `,"preview":` +
			quoteJSON(anchors.String()) + `}]`,
	}
}

func measureAllocatedBytes(m *Message) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	m.ExtractCommand("U1", nil)
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestExtractMemoryIsLinear(t *testing.T) {
	tenfoldMessages := buildLargeMessages(10_000)
	for name, fields := range buildLargeMessages(1000) {
		t.Run(name, func(t *testing.T) {
			small := measureAllocatedBytes(parseMessage(t, fields))
			large := measureAllocatedBytes(parseMessage(t, tenfoldMessages[name]))
			// Copying the text once per part would allocate 100 times as much.
			if large > 25*small {
				t.Errorf("allocated %d bytes, and %d for a message ten times as large", small, large)
			}
		})
	}
}

func BenchmarkExtract(b *testing.B) {
	for _, partCount := range []int{1000, 10_000} {
		for name, fields := range buildLargeMessages(partCount) {
			b.Run(fmt.Sprint(name, "/", partCount), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					parseMessage(b, fields).ExtractCommand("U1", nil)
				}
			})
		}
	}
}
