package bot

import (
	"strings"
	"testing"

	"urlbot/internal/engine"
)

// maxResponseAllocations is a third above the measured count, which the race detector raises slightly.
// Raise it only for a change that benefits users.
const maxResponseAllocations = 223

func TestResponseAllocations(t *testing.T) {
	const link = "https://shop.example/checkout/review?q=caf%C3%A9+au+lait&page=2&utm_source=news&ts=1700000000" +
		"&next=https%3A%2F%2Fshop.example%2Fdone%3Forder%3D42&filter=%7B%22size%22%3A%22M%22%7D&access_token=tulip77"
	app := New("en")
	var payload string
	allocations := testing.AllocsPerRun(100, func() {
		inv := invocation{app: app, responder: responder{lang: "en"}}
		inv.session = session{Channel: "C1", ResponseURL: "http://127.0.0.1/response"}
		response := buildResponse(&inv, engine.Request{Op: engine.Decode, Text: link}, responseOptions{})
		payload = marshalJSON(response.LayoutMessage().RenderBlocks())
	})
	if !strings.Contains(payload, "café au lait") || !strings.Contains(payload, actionShare) {
		t.Fatalf("incomplete response: %s", payload)
	}
	t.Logf("%v allocations per response", allocations)
	if allocations > maxResponseAllocations {
		t.Errorf("%v allocations per response, expected at most %d", allocations, maxResponseAllocations)
	}
}
