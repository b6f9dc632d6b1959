package input

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// utf16ByBOM maps a byte order mark to its encoding, which treats the mark as an ordinary character.
var utf16ByBOM = map[string]encoding.Encoding{
	"\xFF\xFE": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"\xFE\xFF": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
}

// newTextReader returns the text of raw in UTF-8. If verbatim is set, it also returns the encoding of
// raw, or nil for UTF-8. Otherwise it removes a byte order mark and converts line endings to LF.
func newTextReader(raw *bufio.Reader, verbatim bool) (io.Reader, encoding.Encoding, error) {
	prefix, err := peekBOM(raw)
	if err != nil {
		return nil, nil, err
	}
	if !verbatim {
		decoder := transform.Transformer(transform.Nop)
		if !bytes.ContainsAny(prefix, "\r\n") {
			decoder = unicode.BOMOverride(transform.Nop)
		}
		return &lineFeedReader{source: transform.NewReader(raw, decoder)}, nil, nil
	}
	utf16 := utf16ByBOM[string(prefix)]
	if utf16 == nil {
		return transform.NewReader(raw, transform.Nop), nil, nil
	}
	return transform.NewReader(raw, losslessDecoder{utf16.NewDecoder(), utf16}), utf16, nil
}

// peekBOM returns the first two bytes of raw, or fewer. It does not wait for more input after a line
// ending, which no byte order mark contains.
func peekBOM(raw *bufio.Reader) (prefix []byte, err error) {
	for size := 1; size <= 2 && err == nil && !bytes.ContainsAny(prefix, "\r\n"); size++ {
		prefix, err = raw.Peek(size)
	}
	if errors.Is(err, io.EOF) {
		return prefix, nil
	}
	return prefix, err
}

// A losslessDecoder returns ErrInvalidUTF16 where its Transformer would substitute U+FFFD.
type losslessDecoder struct {
	transform.Transformer
	encoding encoding.Encoding
}

func (d losslessDecoder) Transform(dst, src []byte, atEOF bool) (dstSize, srcSize int, err error) {
	dstSize, srcSize, err = d.Transformer.Transform(dst, src, atEOF)
	if bytes.Contains(dst[:dstSize], []byte("\uFFFD")) {
		reencoded, _ := d.encoding.NewEncoder().Bytes(dst[:dstSize]) // UTF-16 can encode any text.
		if !bytes.Equal(reencoded, src[:srcSize]) {
			return 0, 0, ErrInvalidUTF16
		}
	}
	return dstSize, srcSize, err
}
