package codec

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
)

// DecodeOptions configures [Decode]. The zero value decodes UTF-8 and leaves "+" unchanged.
type DecodeOptions struct {
	// Plus decodes "+" as a space. Only form data uses that convention (WHATWG URL §5.1); elsewhere it
	// would corrupt "c++" and base64.
	Plus bool
	// Charset is the encoding of the escaped bytes; nil means UTF-8.
	Charset encoding.Encoding
	// Report, if set, is called for each warning, and no warnings are returned. This keeps memory use
	// constant for an input with millions of errors.
	Report func(Warning)
}

// Decode removes one layer of percent-encoding from s. It accepts any bytes and always returns valid
// UTF-8, with a warning for each malformed sequence, in input order. It does not allocate if s needs no
// change.
func Decode(s string, o DecodeOptions) (string, []Warning) {
	if o.Charset == nil && strings.IndexByte(s, '%') < 0 &&
		(!o.Plus || strings.IndexByte(s, '+') < 0) && utf8.ValidString(s) {
		return s, nil
	}
	text, warnings := AppendDecode(make([]byte, 0, len(s)+wordSize), s, o)
	return unsafeString(text), warnings
}

// AppendDecode appends [Decode] of s to dst and returns the extended buffer.
// It uses len(s)+8 bytes of dst's spare capacity as working space.
func AppendDecode(dst []byte, s string, o DecodeOptions) ([]byte, []Warning) {
	d := decoder{inputSize: len(s), plusReplacement: '+', report: o.Report}
	if o.Plus {
		d.plusReplacement = ' '
	}
	if o.Charset != nil {
		dst = d.appendCharset(dst, s, o.Charset.NewDecoder())
	} else {
		dst = d.appendUTF8(dst, s, 0)
	}
	return dst, d.warnings
}

type decoder struct {
	inputSize       int
	plusReplacement byte // '+' or ' '
	report          func(Warning)
	warnings        []Warning
}

func (d *decoder) addWarning(code Code, start, end int) {
	if d.report != nil {
		d.report(Warning{code, start, end})
		return
	}
	if d.warnings == nil {
		d.warnings = make([]Warning, 0, min(1+d.inputSize/32, 32)) // One error usually means more.
	}
	d.warnings = append(d.warnings, Warning{code, start, end})
}

// appendUTF8 appends the decoding of s[i:]. It decodes valid ranges with decodeValid, and handles each
// error between them individually.
func (d *decoder) appendUTF8(dst []byte, s string, i int) []byte {
	for i < len(s) {
		dst = slices.Grow(dst, len(s)-i+wordSize)
		n, end, endState := decodeValid(dst[:cap(dst)], len(dst), s, i, d.plusReplacement)
		dst, i = dst[:n], end
		if endState == stateAccept && i == len(s) {
			break
		}
		if endState != stateAccept { // truncated UTF-8 sequence: remove its bytes from dst
			for isLeadingByte := false; !isLeadingByte; dst = dst[:len(dst)-1] {
				isLeadingByte, end = utf8.RuneStart(dst[len(dst)-1]), end-lastEncodedByteSize(s, end)
			}
		} else if b, size := decodeByteAt(s, i); b < notHex { // invalid leading byte
			i += size
		} else {
			dst, i = d.appendNonstandardEscape(dst, s, i)
			continue
		}
		d.addWarning(InvalidUTF8, end, i)
		dst = utf8.AppendRune(dst, utf8.RuneError)
	}
	return dst
}

// appendNonstandardEscape decodes the "%" at s[i], which does not start a %XX, as %uXXXX or else as a
// literal. It records a warning, and returns the extended dst and the offset of the next unread byte.
func (d *decoder) appendNonstandardEscape(dst []byte, s string, i int) ([]byte, int) {
	if r, size := decodePercentU(s[i:]); size > 0 {
		d.addWarning(PercentU, i, i+size)
		if !utf8.ValidRune(r) {
			d.addWarning(InvalidUTF8, i, i+size)
		}
		return utf8.AppendRune(dst, r), i + size
	}
	end := i + 1
	if end < len(s) && hexValue[s[end]] != notHex {
		end++ // Include the single hex digit of a truncated escape.
	}
	d.addWarning(StrayPercent, i, end)
	return append(dst, '%'), i + 1
}
