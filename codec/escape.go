package codec

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	escapeSize   = len("%XX")
	percentUSize = len("%uXXXX")
	notHex       = 0x100 // marks an invalid hex digit; larger than any byte
)

var hexValue, hexHigh = buildHexTable(0), buildHexTable(4)

// buildHexTable maps each hex digit to its value shifted left by shift bits, and other bytes to notHex.
func buildHexTable(shift int) (t [256]uint16) {
	for b := range t {
		t[b] = notHex
	}
	for v := range uint16(16) {
		t["0123456789abcdef"[v]], t["0123456789ABCDEF"[v]] = v<<shift, v<<shift
	}
	return t
}

// IndexEscape returns the offset of the first %XX in s, or -1 if it has none.
func IndexEscape(s string) int {
	for i := 0; ; i++ {
		next := strings.IndexByte(s[i:], '%')
		if next < 0 {
			return -1
		}
		i += next
		if decodeEscapeAt(s, i) < notHex {
			return i
		}
	}
}

// decodeEscapeAt returns the byte that the escape at s[i] encodes, or a value >= notHex if two hex
// digits do not follow. It does not check that s[i] is "%".
func decodeEscapeAt(s string, i int) uint {
	if i < 0 || i >= len(s)-2 { // Testing i < 0 lets the compiler eliminate two bounds checks.
		return notHex
	}
	return uint(hexHigh[s[i+1]] | hexValue[s[i+2]])
}

// decodeByteAt returns the literal or escaped byte at s[i], and its length in s. b is >= notHex for a
// "%" that does not start an escape.
func decodeByteAt(s string, i int) (b uint, size int) {
	b = uint(s[i])
	if b == '%' {
		return decodeEscapeAt(s, i), escapeSize
	}
	return b, 1
}

// lastEncodedByteSize returns the length in s of the last decoded byte of s[:end]: 3 if it is escaped,
// otherwise 1. The decoded byte must be non-ASCII.
func lastEncodedByteSize(s string, end int) int {
	if s[end-1] < utf8.RuneSelf {
		return escapeSize
	}
	return 1
}

// decodePercentU decodes a %uXXXX code unit or surrogate pair at the start of s, as produced by
// JavaScript's escape() (ECMA-262 §B.2.1.1). size is 0 if there is none. An unpaired surrogate is
// returned unchanged, and is not a valid rune.
func decodePercentU(s string) (r rune, size int) {
	r, ok := decodeUTF16Unit(s)
	if !ok {
		return 0, 0
	}
	if low, ok := decodeUTF16Unit(s[percentUSize:]); ok {
		if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
			return pair, 2 * percentUSize
		}
	}
	return r, percentUSize
}

func decodeUTF16Unit(s string) (r rune, ok bool) {
	if len(s) < percentUSize || s[0] != '%' || s[1]|0x20 != 'u' {
		return 0, false
	}
	for _, digit := range []byte(s[2:percentUSize]) {
		if hexValue[digit] == notHex {
			return 0, false
		}
		r = r<<4 | rune(hexValue[digit])
	}
	return r, true
}
