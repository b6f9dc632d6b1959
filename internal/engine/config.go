package engine

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"urlbot/codec"
	"urlbot/internal/charset"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/report"
)

// A config is a valid request, with the settings that are derived from it.
type config struct {
	Request
	job          report.Job
	mode         codec.Mode        // without the KeepEscapes flag
	charset      encoding.Encoding // nil unless the request names one
	parseOptions parser.Options
	checks       []lint.Check
}

var (
	encodingChecks = []lint.Check{lint.CheckSecrets}
	composedChecks = slices.Concat(lint.AllChecks, []lint.Check{lint.CheckTruncatedLinks})
)

// Validate returns a [*RequestError] if the options of request are inconsistent, or its charset is unusable.
func Validate(request Request) error {
	return new(config).load(request)
}

// load validates request, and overwrites c with it.
func (c *config) load(request Request) error {
	if !hasConsistentOptions(&request) {
		return &RequestError{Code: "request_error.invalid_state"}
	}
	*c = config{Request: request, job: request.Job(), checks: lint.AllChecks}
	c.FirstLine = max(c.FirstLine, 1)
	c.mode = codec.Mode(max(slices.Index(Modes[:], request.Mode), 0))
	c.parseOptions.ScaleLimits = c.job == report.Editing
	if c.job == report.Encoding {
		c.parseOptions.ToLineEnd = true // A link that needs encoding often contains spaces.
		c.checks = encodingChecks
	} else if c.Composed {
		c.checks = composedChecks
	}
	if request.Charset == "" {
		return nil
	}
	return c.loadCharset()
}

// loadCharset resolves c.Charset, and checks that the values of --set can be encoded in it.
func (c *config) loadCharset() error {
	c.charset = charset.Lookup(c.Charset)
	if c.charset == nil {
		return &RequestError{Code: "request_error.unknown_charset", Argument: TruncateArgument(c.Charset)}
	}
	c.parseOptions.Charset = c.charset
	c.Charset, _ = htmlindex.Name(c.charset)
	if (c.job == report.Encoding || c.Pairs || c.Set != nil) && !charset.PreservesASCII(c.charset) {
		return &RequestError{Code: "request_error.decode_only_charset", Argument: c.Charset}
	}
	return c.checkEncodable(strings.Join(c.Set, ""), 0)
}

// checkEncodable returns a [*RequestError] if the request's charset lacks a character of text. firstLine is the
// line number at which text starts, or 0 if the message should have no line number.
func (c *config) checkEncodable(text string, firstLine int) error {
	if c.charset == nil {
		return nil
	}
	offset, r := charset.FindUnsupported(text, c.charset)
	if offset < 0 {
		return nil
	}
	err := &RequestError{Code: "request_error.not_in_charset", Argument: fmt.Sprintf("%U", r), Alternative: c.Charset}
	if unicode.IsPrint(r) {
		err.Argument = fmt.Sprintf("%c (%U)", r, r)
	}
	if firstLine > 0 {
		err.Code, err.Count = "request_error.line_not_in_charset", firstLine+strings.Count(text[:offset], "\n")
	}
	return err
}

// hasConsistentOptions reports whether the options of r are valid for its job. A request that Slack stored
// may have been corrupted.
func hasConsistentOptions(r *Request) bool {
	if r.Op != Encode && r.Op != Decode || r.ExtraLayerCount < 0 || r.ExtraLayerCount >= MaxLayers {
		return false
	}
	isSingleMode := r.Mode == "" || slices.Contains(Modes[:], r.Mode)
	switch r.Job() {
	case report.Editing:
		return isSingleMode && !r.Diff
	case report.Encoding:
		return (isSingleMode || r.Mode == All) && !r.Diff
	default:
		return r.Mode == ""
	}
}

// addKeepFlag returns mode with the KeepEscapes flag if the request has --keep.
func (c *config) addKeepFlag(mode codec.Mode) codec.Mode {
	if c.KeepEscapes {
		return mode | codec.KeepEscapes
	}
	return mode
}

func (c *config) analyze(text string) *lint.Analysis {
	analysis := lint.Analyze(text, c.parseOptions, c.Rules)
	analysis.Stream = c.Stream
	return analysis
}

// normalizeText returns text in UTF-8, with LF line endings.
func (c *config) normalizeText(text string) string {
	return c.convertToUTF8(normalizeLineEndings(text))
}

// convertToUTF8 converts text from the request's charset, unless it is already valid UTF-8.
func (c *config) convertToUTF8(text string) string {
	if c.charset == nil || utf8.ValidString(text) {
		return text
	}
	converted, _ := c.charset.NewDecoder().String(text) // A decoder replaces invalid bytes with U+FFFD.
	return converted
}

// suggestCharset returns a charset to try, other than the request's.
func (c *config) suggestCharset() string {
	switch c.Charset {
	case "", "utf-8":
		return "windows-1252"
	case "windows-1252":
		return "shift_jis"
	}
	return "utf-8"
}

// getErrorLine returns line for an error message, or 0 if text is the entire input and has one line.
func (c *config) getErrorLine(text string, line int) int {
	if c.Stream || line > 1 || strings.ContainsAny(text, "\r\n") {
		return line
	}
	return 0
}

func (c *config) getReportOptions() report.Options {
	return report.Options{
		Mode:           string(c.Mode),
		Charset:        c.Charset,
		KeepEscapes:    c.KeepEscapes,
		EncodeWhole:    c.Whole && c.Op == Encode,
		Plus:           c.Plus,
		KeepPlus:       c.KeepPlus,
		MultipleLayers: c.Repeat || c.ExtraLayerCount > 0,
		Get:            c.Get != nil,
		Pairs:          c.Pairs,
		Fix:            c.Fix,
		Defang:         c.Defang,
		Mask:           c.Mask,
	}
}
