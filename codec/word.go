package codec

import (
	"encoding/binary"
	"math/bits"
)

// A word is eight bytes of text in little-endian order, for SWAR (SIMD within a register) operations.
type word uint64

const (
	wordSize = 8

	lowBits  word = 0x0101010101010101 // Multiplying by a byte repeats that byte eight times.
	highBits      = lowBits * 0x80
)

// loadWord returns the eight bytes at s[i:], zero-padded past the end of s.
func loadWord(s string, i int) (w word) {
	if last := len(s) - wordSize; i <= last {
		return word(binary.LittleEndian.Uint64([]byte(s[i : i+wordSize])))
	} else if last >= 0 {
		return word(binary.LittleEndian.Uint64([]byte(s[last:]))) >> (8 * (i - last) & 63)
	}
	for k := len(s) - 1; k >= i; k-- {
		w = w<<8 | word(s[k])
	}
	return w
}

func (w word) store(out []byte, offset int) {
	binary.LittleEndian.PutUint64(out[offset:offset+wordSize:offset+wordSize], uint64(w))
}

// replaceByte replaces each byte equal to old with replacement. The result is valid only up to the
// first non-ASCII byte. The XOR zeroes the matching bytes, and only a zero byte has its high bit clear
// after 0x7F is added.
func (w word) replaceByte(old, replacement byte) word {
	found := ^((w ^ lowBits*word(old)) + lowBits*0x7F) & highBits
	return w ^ found>>7*word(old^replacement)
}

// matchPercentOrNonASCII returns a mask with the high bit set in the first byte that is "%" or
// non-ASCII, and clear in all earlier bytes. Later bytes are unspecified.
func (w word) matchPercentOrNonASCII() word { return (((w ^ lowBits*'%') - lowBits) | w) & highBits }

// firstNonzeroByte returns the index of the first nonzero byte of w.
func (w word) firstNonzeroByte() int { return bits.TrailingZeros64(uint64(w)) / 8 }
