package codec

import "encoding/binary"

// This file contains the decoder's inner loop. It processes eight bytes at a time, which makes it two
// to three times as fast as net/url. It stops only at an error, which decode.go reports and skips.

// decodeValid decodes s[i:] into out[n:] up to the first error: a "%" that does not start an escape, or
// a byte that is invalid UTF-8 at its position. It returns the end offsets in out and s, and the state
// there.
func decodeValid(out []byte, n int, s string, i int, plus byte) (int, int, utf8State) {
	state := stateAccept
	for i < len(s) {
		if state == stateAccept {
			// Copy all eight bytes, but advance only past the leading literal ASCII.
			w := loadWord(s, i)
			w.replaceByte('+', plus).store(out, n)
			matches := w.matchPercentOrNonASCII()
			if matches == 0 {
				n, i = n+wordSize, i+wordSize
				continue
			}
			n, i = n+matches.firstNonzeroByte(), i+matches.firstNonzeroByte()
		}
		b, size := decodeByteAt(s, i)
		next := state.next(b)
		if next == stateInvalid {
			return n, i, state
		}
		out[n] = byte(b)
		n, i, state = n+1, i+size, next
		if b >= 0xE0 { // leading byte of a sequence of three or four bytes
			n, i, state = decodeEscapeTriples(out, n, s, i, state)
		}
	}
	return n - (i - len(s)), len(s), state // Subtract the last word's padding past the end of s.
}

// decodeEscapeTriples decodes three consecutive escapes at a time while they are valid, which is the
// common case in CJK text. Its parameters and results are those of decodeValid.
func decodeEscapeTriples(out []byte, n int, s string, i int, state utf8State) (int, int, utf8State) {
	for ; i < len(s)-9; n, i = n+3, i+9 {
		triple := s[i : i+9]
		a, b, c := decodeEscapeAt(triple, 0), decodeEscapeAt(triple, 3), decodeEscapeAt(triple, 6)
		next := state.next(a).next(b).next(c)
		if next == stateInvalid || triple[0] != '%' || triple[3] != '%' || triple[6] != '%' {
			break
		}
		binary.LittleEndian.PutUint32(out[n:n+4:n+4], uint32(a|b<<8|c<<16))
		state = next
	}
	return n, i, state
}
