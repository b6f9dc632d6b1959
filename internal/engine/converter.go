package engine

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding"

	"urlbot/codec"
	"urlbot/internal/link/edit"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/urlscan"
	"urlbot/internal/report"
)

// A Converter streams the output of a request, one line or record at a time. It builds no report, and parses
// links only if the output depends on them. It is not safe for concurrent use.
type Converter struct {
	config   config
	warnings warningList
	decoder  *decoder
	editor   editor
}

// Diagnostics are the warnings about the output of [Converter.Append], and the changes of its edits.
type Diagnostics struct {
	Warnings []report.Warning
	Changes  []edit.Change
}

// NewConverter returns a converter for request, or the error of [Validate].
func NewConverter(request Request) (*Converter, error) {
	c := &Converter{}
	if err := c.config.load(request); err != nil {
		return nil, err
	}
	c.decoder = newDecoder(&c.config, &c.warnings)
	c.editor = newEditor(&c.config)
	return c, nil
}

// Append appends the output for text, which starts at lineNumber, to dst. Decoding cannot fail.
// The next call overwrites the diagnostics.
func (c *Converter) Append(dst []byte, text string, lineNumber int) ([]byte, Diagnostics, error) {
	if c.config.job == report.Editing {
		return c.appendEdited(dst, text, lineNumber)
	}
	c.warnings.reset()
	text = c.config.convertToUTF8(text)
	if c.config.job == report.Encoding {
		if err := c.config.checkEncodable(text, c.config.getErrorLine(text, lineNumber)); err != nil {
			return dst, Diagnostics{}, err
		}
		dst = c.appendEncoded(dst, text)
	} else {
		dst = c.appendDecoded(dst, text)
	}
	c.warnings.checkLateOption(&c.config.Request, text)
	return dst, Diagnostics{Warnings: c.warnings.locate(text, lineNumber)}, nil
}

// appendEncoded appends text encoded. For [All], it appends a line of "mode\toutput" for each mode.
func (c *Converter) appendEncoded(dst []byte, text string) []byte {
	e := encoder{config: &c.config, warnings: &c.warnings}
	if c.config.Mode != All {
		return e.appendEncoded(dst, text)
	}
	e.checkInput(text)
	for i, mode := range Modes {
		if i > 0 {
			dst = append(dst, '\n')
		}
		dst = append(append(dst, mode...), '\t')
		dst = e.appendInMode(dst, text, codec.Mode(i))
	}
	return dst
}

func (c *Converter) appendDecoded(dst []byte, text string) []byte {
	start := len(dst)
	dst, _ = c.decoder.appendDecoded(dst, text)
	if bytes.IndexByte(dst[start:], '%') >= 0 && urlscan.IsEncoded(string(dst[start:]), c.config.charset) {
		for _, finding := range c.config.analyze(text).RunChecks(lint.CheckDoubleEncoding) {
			c.warnings.addFinding(finding, text, finding.Offset)
		}
	}
	return dst
}

const byteOrderMark = "\uFEFF"

// appendEdited appends text after the request's edits. It preserves line endings, a byte order mark and the charset.
func (c *Converter) appendEdited(dst []byte, text string, firstLine int) ([]byte, Diagnostics, error) {
	if c.config.Get != nil || c.config.Pairs {
		text = c.config.normalizeText(text)
	}
	content := strings.TrimPrefix(text, byteOrderMark)
	decoded := c.config.convertToUTF8(content)
	result, err := c.editor.applyEdits(c.config.analyze(decoded), firstLine)
	if err != nil {
		return dst, Diagnostics{}, err
	}
	diagnostics := Diagnostics{Changes: result.Changes}
	for _, change := range result.Changes {
		if change.Kind == edit.SignatureInvalidated {
			warning := report.Warning{Code: report.BrokenSignature, Line: firstLine + change.LineIndex, Column: 1}
			diagnostics.Warnings = append(diagnostics.Warnings, warning)
		}
	}
	switch {
	case c.config.Get != nil:
		dst = c.appendValues(dst, firstLine, &diagnostics)
	case result.Text == decoded:
		dst = append(dst, text...)
	case decoded != content:
		dst, err = c.appendInCharset(dst, result.Text, decoded, content)
	default:
		dst = append(dst, text[:len(text)-len(content)]...)
		dst = append(dst, result.Text...)
	}
	return dst, diagnostics, err
}

// appendInCharset appends edited in the request's charset. It fails unless decoded, the text before the
// edits, is encoded as original again; otherwise bytes outside the links would change.
func (c *Converter) appendInCharset(dst []byte, edited, decoded, original string) ([]byte, error) {
	charsetEncoder := encoding.HTMLEscapeUnsupported(c.config.charset.NewEncoder())
	if reencoded, _ := charsetEncoder.String(decoded); reencoded != original {
		return dst, &RequestError{Code: "request_error.invalid_in_charset", Argument: c.config.Charset}
	}
	encoded, _ := charsetEncoder.String(edited) // Unsupported characters are escaped, so it cannot fail.
	return append(dst, encoded...), nil
}

// appendValues appends the output of --get for the edited text, and adds to diagnostics.
func (c *Converter) appendValues(dst []byte, firstLine int, diagnostics *Diagnostics) []byte {
	analysis := c.editor.Analysis()
	forEachLine(analysis, analysis.Root.Params(), c.config.Whole, firstLine, func(l line) {
		c.warnings.reset()
		var rejections []edit.Change
		dst, rejections = extractor{&c.config, &c.warnings, l}.appendValues(dst, analysis.Root.Value)
		dst = append(dst, '\n')
		diagnostics.Changes = append(diagnostics.Changes, rejections...)
		diagnostics.Warnings = append(diagnostics.Warnings, c.warnings.locate(l.text, l.number)...)
	})
	return dst[:len(dst)-len("\n")]
}
