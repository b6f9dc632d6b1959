package parser

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"io"
	"strings"
	"sync"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

const (
	minCompressedLen = 20 // characters
	// headerCost is the budget in bytes charged for each gzip or zlib reader, which allocates a window.
	headerCost = 4 << 10
)

var paddedBase64Chars = urlscan.Base64Chars.With("= ")

func parseCompressed(p *parser, n *syntax.Node) bool {
	if len(n.Value) < minCompressedLen || !mayBeCompressed(n.Value) || !paddedBase64Chars.MatchesAll(n.Value) {
		return false
	}
	data, ok := decodeBase64(n.Value)
	if !ok {
		return false
	}
	text, err := p.inflate(data)
	if err != nil || text == "" || !isText(text) {
		return errors.Is(err, errDecompressionLimit)
	}
	p.addChild(syntax.NodeSpec{Kind: syntax.Layer, Nested: true, Raw: n.Value, Encoding: syntax.ReadOnly, Value: text})
	return true
}

// mayBeCompressed is a prefilter: s must start with a gzip or zlib header or a compressed DEFLATE block
// (RFC 1951 §3.2.3), and have the upper-case letters and few spaces that are typical of base64.
func mayBeCompressed(s string) bool {
	var prefix [3]byte
	if _, err := base64.RawURLEncoding.Decode(prefix[:], convertToURLAlphabet([]byte(s[:4]))); err != nil {
		return false
	}
	blockType := prefix[0] >> 1 & 3
	return (hasCompressionHeader(prefix[:]) || blockType == 1 || blockType == 2) &&
		urlscan.UpperLetters.MatchesAny(s[1:]) && strings.Count(s, " ") <= len(s)/12
}

func isGzip(data []byte) bool { return bytes.HasPrefix(data, []byte{0x1F, 0x8B}) }

func hasCompressionHeader(data []byte) bool {
	isZlib := len(data) >= 2 && data[0] == 0x78 && (0x7800+int(data[1]))%31 == 0 // RFC 1950 §2.2
	return isZlib || isGzip(data)
}

// flateReaderPool reuses DEFLATE readers. Most candidates are random IDs, for which allocating a reader
// costs far more than the failed decompression.
var flateReaderPool = sync.Pool{New: func() any { return flate.NewReader(nil) }}

// errDecompressionLimit indicates a compressed value that was left unparsed because of a limit.
var errDecompressionLimit = errors.New("decompressed size exceeds the parse budget")

// inflate decompresses gzip, zlib or raw DEFLATE data. For corrupt data it returns the partial output and
// an error. If the budget is exceeded, it marks the current node as unparsed and returns
// errDecompressionLimit.
func (p *parser) inflate(data []byte) (string, error) {
	var reader io.Reader
	var err error
	source := bytes.NewReader(data)
	switch {
	case !hasCompressionHeader(data):
		inflater := flateReaderPool.Get()
		defer flateReaderPool.Put(inflater)
		reader, err = inflater.(io.Reader), inflater.(flate.Resetter).Reset(source, nil)
	case !p.consumeBudget(headerCost):
		p.builder.StopAtLimit(syntax.TooLarge, 0)
		return "", errDecompressionLimit
	case isGzip(data):
		reader, err = gzip.NewReader(source)
	default:
		reader, err = zlib.NewReader(source)
	}
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(reader, int64(max(p.remainingInflateBytes, 0))+1))
	p.remainingInflateBytes -= len(text)
	if p.remainingInflateBytes < 0 && len(text) > 0 {
		p.builder.StopAtLimit(syntax.TooLarge, 0)
		return "", errDecompressionLimit
	}
	if err == nil && source.Len() > 0 {
		err = io.ErrShortBuffer // Trailing data means that the stream was valid only by chance.
	}
	return string(text), err
}
