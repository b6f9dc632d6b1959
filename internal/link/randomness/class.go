package randomness

// A class is a bit set of character classes. A joiner is punctuation that may occur inside a token.
type class uint8

const (
	digit class = 1 << iota
	lowerHex
	lowerOther
	upperHex
	upperOther
	joiner

	lower        = lowerHex | lowerOther
	upper        = upperHex | upperOther
	letter       = lower | upper
	alphanumeric = letter | digit
)

// classByByte contains the class of each byte, or 0 for a byte that cannot occur in a token.
var classByByte = func() (table [256]class) {
	for kind, members := range map[class]string{
		digit:      "0123456789",
		lowerHex:   "abcdef",
		lowerOther: "ghijklmnopqrstuvwxyz",
		upperHex:   "ABCDEF",
		upperOther: "GHIJKLMNOPQRSTUVWXYZ",
		joiner:     "-_+/.~",
	} {
		for _, member := range []byte(members) {
			table[member] = kind
		}
	}
	return table
}()

func (c class) isSubsetOf(other class) bool {
	return c&^other == 0
}

// hasClassAt reports whether text[offset] exists and is in c.
func hasClassAt(text string, offset int, c class) bool {
	return offset < len(text) && classByByte[text[offset]]&c != 0
}

// skipClass returns the end of the run of bytes in c that starts at text[offset].
func skipClass(text string, offset int, c class) int {
	for hasClassAt(text, offset, c) {
		offset++
	}
	return offset
}
