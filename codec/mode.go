package codec

// A Mode selects the characters that [Encode] leaves unescaped. Every other byte becomes "%" and two
// upper-case hex digits.
type Mode uint8

const (
	// Component is for a single URL component, such as a query value. It matches JavaScript's
	// encodeURIComponent.
	Component Mode = iota
	// Strict leaves only the unreserved characters of RFC 3986 §2.3, as
	// request signatures require.
	Strict
	// Form is application/x-www-form-urlencoded (WHATWG URL §5.2): a space
	// becomes "+". It matches URLSearchParams.
	Form
	// FullURL is for a complete URL, and leaves its delimiters unescaped. It matches JavaScript's
	// encodeURI, except that an IPv6 host keeps its brackets, without which the URL would be invalid.
	FullURL

	// KeepEscapes can be combined with any mode, as in FullURL|KeepEscapes, to leave each existing %XX
	// unchanged.
	KeepEscapes Mode = 1 << 2
)

// An encodingTable maps each byte to its encoding in one mode.
type encodingTable struct {
	encoded [256]uint32 // up to three bytes, little-endian, so that one store writes them
	sizes   [256]uint8
}

var (
	alnum      = newEscapeAllTable().withUnescaped("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789")
	unreserved = alnum.withUnescaped("-._~")       // RFC 3986 §2.3
	component  = unreserved.withUnescaped("!'()*") // ECMA-262 §19.2.6, unreserved in RFC 2396

	encodingTables = [...]encodingTable{
		Component: component,
		Strict:    unreserved,
		Form:      alnum.withUnescaped("*-._").withReplacement(' ', '+'),
		FullURL:   component.withUnescaped(";/?:@&=+$,#"),
	}
)

func (m Mode) table() *encodingTable { return &encodingTables[m%KeepEscapes] }

func newEscapeAllTable() (t encodingTable) {
	const digits = "0123456789ABCDEF"
	for b := range t.encoded {
		t.encoded[b], t.sizes[b] = uint32(digits[b&15])<<16|uint32(digits[b>>4])<<8|'%', uint8(escapeSize)
	}
	return t
}

func (t encodingTable) withUnescaped(chars string) encodingTable {
	for _, b := range []byte(chars) {
		t.encoded[b], t.sizes[b] = uint32(b), 1
	}
	return t
}

func (t encodingTable) withReplacement(b, replacement byte) encodingTable {
	t.encoded[b], t.sizes[b] = uint32(replacement), 1
	return t
}
