package engine

import (
	"strings"
	"unicode/utf8"

	"urlbot/codec"
	"urlbot/internal/charset"
	"urlbot/internal/link/edit"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/urlscan"
	"urlbot/internal/report"
)

// An encoder percent-encodes text, and adds warnings about likely mistakes.
type encoder struct {
	config   *config
	warnings *warningList
}

// appendEncoded appends text to dst in the request's mode. For [All], that is the first of [Modes].
func (e encoder) appendEncoded(dst []byte, text string) []byte {
	e.checkInput(text)
	dst = e.appendInMode(dst, text, e.config.mode)
	if e.config.mode == codec.FullURL && strings.ContainsAny(text, "?#@&") {
		e.checkEncodedURL(text)
	}
	return dst
}

// appendInMode appends text to dst in the given mode, without any checks.
func (e encoder) appendInMode(dst []byte, text string, mode codec.Mode) []byte {
	mode = e.config.addKeepFlag(mode)
	if e.config.charset != nil {
		return append(dst, charset.Encode(text, mode, e.config.charset)...)
	}
	return codec.AppendEncode(dst, text, mode)
}

func (e encoder) checkInput(text string) {
	if !utf8.ValidString(text) {
		e.checkUTF8(text)
	}
	if i := codec.IndexEscape(text); i >= 0 && !e.config.KeepEscapes && urlscan.IsEncoded(text, e.config.charset) {
		e.warnings.add(report.AlreadyEncoded, i, text[i:i+len("%XX")], "")
	}
	if e.config.mode == codec.Component && e.config.Mode != All && urlscan.IsLink(text) {
		e.warnings.add(report.WholeURL, 0, "", "")
	}
	if e.config.mode == codec.FullURL && !urlscan.IsLink(text) {
		if i := strings.IndexAny(text, "&#"); i >= 0 && !containsLink(text) {
			e.warnings.add(report.DelimiterKept, i, text[i:i+1], "")
		}
	}
	if e.config.Composed {
		checkComposerChanges(e.warnings, text)
	}
}

// checkUTF8 warns about each byte of text that is invalid UTF-8.
func (e encoder) checkUTF8(text string) {
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			e.warnings.add(codec.InvalidUTF8, i, codec.Encode(text[i:i+1], codec.Strict), "")
		}
	}
}

// checkEncodedURL adds the findings about input encoded with --url in UTF-8, at their offsets in input.
// That mode cannot distinguish a "&" or "+" in a value from a delimiter, so the output may be defective.
func (e encoder) checkEncodedURL(input string) {
	output := codec.Encode(input, e.config.addKeepFlag(codec.FullURL))
	hasSplitValue := false
	analysis := lint.Analyze(output, parser.Options{ToLineEnd: true}, e.config.Rules)
	inputOffset, outputOffset := 0, 0
	for _, finding := range analysis.RunChecks(lint.AllChecks...) {
		for outputOffset < finding.Offset && inputOffset < len(input) {
			if e.isCopied(input[inputOffset:], output[outputOffset]) {
				outputOffset++
			} else {
				outputOffset += len("%XX")
			}
			inputOffset++
		}
		if finding.Code != lint.ContainsSecret { // The analysis of the input reports secrets.
			e.warnings.addFinding(finding, input, inputOffset)
		}
		hasSplitValue = hasSplitValue || finding.Code == lint.SplitValue
	}
	if !hasSplitValue && strings.ContainsAny(input, ` '"‘“`) && urlscan.IsLink(input) {
		for _, ampersand := range edit.FindAmpersands(input) {
			e.warnAboutAmpersand(input, ampersand)
		}
	}
}

// isCopied reports whether the first byte of input was copied to the output, which has outputByte there.
func (e encoder) isCopied(input string, outputByte byte) bool {
	if input[0] == '%' && outputByte == '%' {
		return e.config.KeepEscapes && codec.IndexEscape(input[:min(len("%XX"), len(input))]) == 0
	}
	return input[0] == outputByte
}

func containsLink(text string) bool {
	for range (urlscan.Finder{}).Links(text) {
		return true
	}
	return false
}
