package syntax

import "encoding/json"

// An Encoding converts between a node's Raw and its Value.
type Encoding interface {
	// Encode returns the encoded form of text, for insertion into Raw.
	Encode(text string) string
	// Next returns the length in bytes of the first unit (a character or an escape sequence) in raw and in
	// its decoded form, text. An encoding without units, such as base64, returns both full lengths.
	Next(raw, text string) (rawLen, textLen int)
}

// ReadOnly is the encoding of a value that cannot be re-encoded, because it is signed or compressed.
var ReadOnly Encoding = readOnlyEncoding{}

type readOnlyEncoding struct{ Atomic }

func (readOnlyEncoding) Encode(text string) string { return text }

// Atomic is embedded by encodings that can only re-encode an entire value.
type Atomic struct{}

// Next returns len(raw) and len(text).
func (Atomic) Next(raw, text string) (rawLen, textLen int) { return len(raw), len(text) }

// A cursor tracks corresponding offsets in a node's Raw and Value, advancing one encoding unit at a time.
type cursor struct {
	node                   *Node
	rawOffset, valueOffset int
}

func (c *cursor) peekUnit() (rawLen, textLen int) {
	raw, text := c.node.Raw()[c.rawOffset:], c.node.Value[c.valueOffset:]
	if raw == "" {
		return 0, len(text)
	}
	rawLen, textLen = c.node.Encoding.Next(raw, text)
	return min(max(rawLen, 1), len(raw)), min(textLen, len(text))
}

// seekUnitStart advances to the start of the unit that contains Value[offset].
func (c *cursor) seekUnitStart(offset int) {
	for c.rawOffset < len(c.node.Raw()) {
		rawLen, textLen := c.peekUnit()
		if c.valueOffset+textLen > offset {
			return
		}
		c.rawOffset += rawLen
		c.valueOffset += textLen
	}
}

// seekUnitEnd advances to the first unit boundary at or after offset in Value.
func (c *cursor) seekUnitEnd(offset int) {
	for c.valueOffset < offset {
		rawLen, textLen := c.peekUnit()
		c.rawOffset += rawLen
		c.valueOffset += textLen
	}
}

// A Locator converts offsets in any node to offsets in the root. It caches a cursor for each node, so
// queries in ascending order take linear time in total.
type Locator struct{ cursors map[*Node]*cursor }

// Offset converts an offset in n.Value to an offset in the root's Value.
func (l *Locator) Offset(n *Node, offset int) int {
	for ; n.Parent != nil; n = n.Parent {
		switch {
		case n.Encoding == nil || offset == 0:
		case offset == len(n.Value):
			offset = len(n.Raw())
		default:
			offset = l.findRawOffset(n, offset)
		}
		offset += n.Start()
	}
	return offset
}

func (l *Locator) findRawOffset(n *Node, offset int) int {
	if l.cursors == nil {
		l.cursors = map[*Node]*cursor{}
	}
	c := l.cursors[n]
	if c == nil || c.valueOffset > offset {
		c = &cursor{node: n}
		l.cursors[n] = c
	}
	c.seekUnitStart(offset)
	return c.rawOffset
}

// Literal is the encoding of a JSON number, true, false or null. It quotes any replacement that is not
// valid JSON, even a Verbatim one.
var Literal Encoding = literalEncoding{}

type literalEncoding struct{ Atomic }

func (literalEncoding) Encode(text string) string {
	if json.Valid([]byte(text)) {
		return text
	}
	quoted, _ := json.Marshal(text) // Marshaling a string cannot fail.
	return string(quoted)
}
