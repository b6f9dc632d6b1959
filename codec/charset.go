package codec

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
)

// appendCharset appends the decoding of s in a charset other than UTF-8. Escapes and literal ASCII are
// transcoded together, because browsers leave the second byte of a Shift_JIS character unescaped if it
// is a letter. Literal non-ASCII text was never encoded, so it is read as UTF-8.
func (d *decoder) appendCharset(dst []byte, s string, charset *encoding.Decoder) []byte {
	var run []byte
	for i := 0; i < len(s); {
		start := i
		for run = run[:0]; i < len(s) && s[i] < utf8.RuneSelf; {
			b, size := decodeByteAt(s, i)
			if b >= notHex {
				break
			}
			if size == 1 && b == '+' {
				b = uint(d.plusReplacement)
			}
			run, i = append(run, byte(b)), i+size
		}
		dst = d.appendTranscoded(dst, run, charset, s, start)

		if i < len(s) && s[i] == '%' {
			dst, i = d.appendNonstandardEscape(dst, s, i)
			continue
		}
		start = i
		for i < len(s) && s[i] >= utf8.RuneSelf {
			i++
		}
		dst = d.appendUTF8(dst, s[:i], start)
	}
	return dst
}

// appendTranscoded appends run, the bytes decoded from s[offset:], converted to UTF-8. A charset
// decoder emits U+FFFD for invalid input without reporting its position, so each Transform call gets an
// output buffer for only one character, and the bytes consumed give the position.
func (d *decoder) appendTranscoded(dst, run []byte, charset *encoding.Decoder, s string, offset int) []byte {
	charset.Reset()
	var char [2 * utf8.UTFMax]byte // Some Big5 codes map to two characters.
	for capacity := 1; len(run) > 0 && capacity <= len(char); {
		written, read, _ := charset.Transform(char[:capacity], run, true) // The only error is ErrShortDst.
		if written == 0 && read == 0 {
			capacity++
			continue
		}
		start := offset
		for range read {
			_, size := decodeByteAt(s, offset)
			offset += size
		}
		if bytes.ContainsRune(char[:written], utf8.RuneError) {
			d.addWarning(InvalidUTF8, start, offset)
		}
		dst, run, capacity = append(dst, char[:written]...), run[read:], 1
	}
	return dst
}
