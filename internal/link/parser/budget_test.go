package parser

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"strings"
	"testing"

	"urlbot/internal/link/syntax"
)

// Each unclosed bracket causes a scan to the end of the text. That exhausts the budget, so the final JSON
// object is not detected, and no later node is parsed that could record the exceeded limit.
func TestExhaustedBudgetMarksTextUnparsed(t *testing.T) {
	text := "see " + strings.Repeat(`["a" `, 2_000) + `{"password":1}`
	parsed := Parse(text, Options{})
	if len(parsed.Root.Children()) > 0 {
		t.Fatal("the root has children, expected the budget to be exhausted")
	}
	if parsed.Root.UnparsedLen() != len(text) || len(parsed.ExceededLimits) != 1 ||
		parsed.ExceededLimits[0].Limit != syntax.TooLarge {
		t.Errorf("%d unparsed bytes, exceeded limits %v", parsed.Root.UnparsedLen(), parsed.ExceededLimits)
	}
}

// The values are small even when decompressed, so only headerCost can exhaust the budget.
func TestCompressionHeadersConsumeBudget(t *testing.T) {
	var data bytes.Buffer
	writer := zlib.NewWriter(&data)
	_, _ = writer.Write([]byte("some plain words"))
	_ = writer.Close()
	pair := "v=" + base64.RawURLEncoding.EncodeToString(data.Bytes()) + "&"

	parsed := Parse("/p?"+strings.Repeat(pair, 1_000), Options{})
	params := parsed.Links()[0].Params()
	parsed.Nodes()
	first, last := params[0], params[len(params)-1]
	if first.Format() != Compressed || last.Children() != nil || last.UnparsedLen() == 0 {
		t.Errorf("first value has format %d, last value has %d unparsed bytes", first.Format(), last.UnparsedLen())
	}
}
