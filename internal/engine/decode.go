package engine

import (
	"cmp"

	"urlbot/codec"
	"urlbot/internal/link/urlscan"
)

// A decoder removes layers of percent-encoding, and adds warnings about invalid escapes.
type decoder struct {
	config   *config
	warnings *warningList

	// The state of the current call to the codec, for addWarning.
	input       string
	inputOffset int // of the substring that the codec is decoding
	layer       int
	onWarning   func(codec.Warning) // addWarning, bound once to avoid an allocation per call
}

func newDecoder(c *config, warnings *warningList) *decoder {
	d := &decoder{config: c, warnings: warnings}
	d.onWarning = d.addWarning
	return d
}

// appendDecoded appends text to dst without the requested number of layers, and returns how many it removed.
func (d *decoder) appendDecoded(dst []byte, text string) (_ []byte, layerCount int) {
	maxLayers := 1 + d.config.ExtraLayerCount
	if d.config.Repeat {
		maxLayers = MaxLayers
	}
	start, plusIsSpace := len(dst), d.config.Plus
	for layer := 1; ; layer++ {
		d.input, d.layer = text, layer
		dst, plusIsSpace = d.appendLayer(dst[:start], text, plusIsSpace)
		if layer == 1 && string(dst[start:]) == text {
			return dst, 0
		}
		if layer == maxLayers {
			return dst, layer
		}
		text = string(dst[start:])
		if !urlscan.IsEncoded(text, d.config.charset) && !hasEncodedExtendedValue(text) {
			return dst, layer
		}
	}
}

// hasEncodedExtendedValue reports whether an RFC 8187 value in text has an escape that is valid in its own charset.
func hasEncodedExtendedValue(text string) bool {
	for value := range urlscan.ExtendedValues(text) {
		if urlscan.IsEncoded(text[value.Start:value.End], value.Charset) {
			return true
		}
	}
	return false
}

// appendLayer appends text to dst without one layer. In a link, plusIsSpace and any charset that the link
// declares apply only to the query. The second result is plusIsSpace for the next layer: false after a link,
// because a "+" in a decoded query is literal.
func (d *decoder) appendLayer(dst []byte, text string, plusIsSpace bool) ([]byte, bool) {
	start, hasLink := 0, false
	decodeRange := func(end int, options codec.DecodeOptions) {
		options.Charset = cmp.Or(d.config.charset, options.Charset)
		options.Report = d.onWarning
		d.inputOffset = start
		dst, _ = codec.AppendDecode(dst, text[start:end], options)
		start = end
	}
	decodeUpTo := func(end int, options codec.DecodeOptions) {
		offset := start
		for value := range urlscan.ExtendedValues(text[offset:end]) {
			decodeRange(offset+value.Start, options)
			decodeRange(offset+value.End, codec.DecodeOptions{Charset: value.Charset})
		}
		decodeRange(end, options)
	}
	if plusIsSpace || d.config.charset == nil && urlscan.MayDeclareCharset(text) {
		for query := range urlscan.Queries(text) {
			decodeUpTo(query.Start, codec.DecodeOptions{})
			decodeUpTo(query.End, codec.DecodeOptions{Plus: plusIsSpace && query.PlusIsSpace, Charset: query.Charset})
			hasLink = true
		}
	}
	plusIsSpace = plusIsSpace && !hasLink
	decodeUpTo(len(text), codec.DecodeOptions{Plus: plusIsSpace})
	return dst, plusIsSpace
}

func (d *decoder) addWarning(warning codec.Warning) {
	// A "%" in an inner layer was correctly encoded as "%25" in the input.
	if d.layer > 1 && warning.Code == codec.StrayPercent || d.warnings.countIfFull(warning.Code) {
		return
	}
	start, end := d.inputOffset+warning.Start, d.inputOffset+warning.End
	quoted := d.input[start:end]
	if warning.Code == codec.StrayPercent {
		quoted = getExcerpt(d.input, start, end)
	} else if quoted[0] != '%' {
		quoted = codec.Encode(quoted, codec.Strict|codec.KeepEscapes)
	}
	if d.layer > 1 {
		start = 0 // The offset refers to an intermediate text.
	}
	detail := ""
	if warning.Code == codec.InvalidUTF8 {
		detail = d.config.suggestCharset()
	}
	d.warnings.add(warning.Code, start, quoted, detail)
}
