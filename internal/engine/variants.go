package engine

import (
	"bytes"
	"slices"
	"strings"

	"urlbot/codec"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
	"urlbot/internal/report"
)

// A variantFinder computes the [report.Variants] of a report.
type variantFinder struct {
	config   *config
	analysis *lint.Analysis // redacted if the report is shared
	findings []lint.Finding
	report   *report.Report
}

// addVariants sets f.report.Variants. isStillEncoded is whether the output has another layer of percent-encoding.
func (f variantFinder) addVariants(isStillEncoded bool) {
	c, variants := f.config, &f.report.Variants
	if c.job == report.Decoding && f.decodesQueryPlus() {
		variants.PlusDecoded = f.decodeWith(c.Request)
	}
	if c.Sharing != nil {
		return
	}
	variants.CanFix = f.canFix()
	if c.job == report.Encoding {
		var warnings []report.Warning
		variants.AsLinks, warnings = encodeAsLinks(c, f.report.Text)
		f.report.Warnings = append(f.report.Warnings, warnings...)
		variants.ModesDiffer = c.Mode != All && f.hasModeDifference()
	}
	if c.job == report.Decoding {
		variants.CanDecodePlus = !c.Plus && !f.report.CanKeepPlus() && f.hasPlusOutsideLinks()
		variants.CanDecodeAgain = isStillEncoded && !c.Repeat
		if variants.CanDecodeAgain && c.ExtraLayerCount == 0 {
			variants.FullyDecoded = f.decodeFully()
		}
		variants.Windows1252 = f.runInWindows1252()
		variants.Joined = f.runJoinedLink()
	}
}

func (f variantFinder) canFix() bool {
	if c := f.config; c.Diff || c.Fix || c.Get != nil {
		return false
	}
	return slices.ContainsFunc(f.report.Warnings, func(w report.Warning) bool {
		isCausedByEncoding := f.config.job == report.Encoding && w.Code == lint.StillEncoded
		return w.IsFixable && !isCausedByEncoding
	})
}

func (f variantFinder) hasModeDifference() bool {
	e := encoder{config: f.config}
	var first, other []byte
	for _, text := range Lines(f.config.Text, f.config.Whole, 1) {
		first = e.appendInMode(first[:0], text, 0)
		for mode := 1; mode < len(Modes); mode++ {
			other = e.appendInMode(other[:0], text, codec.Mode(mode))
			if !bytes.Equal(first, other) {
				return true
			}
		}
	}
	return false
}

func (f variantFinder) hasPlusOutsideLinks() bool {
	for _, text := range Lines(f.config.Text, f.config.Whole, 1) {
		if strings.Contains(text, "+") && !containsLink(text) {
			return true
		}
	}
	return false
}

// decodeFully returns the text without any layer, or "" unless every escape in it is double-encoded.
func (f variantFinder) decodeFully() string {
	text := f.report.Text
	if strings.Count(text, "%25") != strings.Count(text, "%") || containsLink(text) {
		return ""
	}
	request := f.config.Request
	request.Repeat = true
	return f.decodeWith(request)
}

func (f variantFinder) runInWindows1252() *report.Report {
	if f.config.Charset != "" || !f.report.HasWarning(codec.InvalidUTF8) {
		return nil
	}
	request := f.config.Request
	request.Charset = "windows-1252"
	if !isWesternText(f.decodeWith(request)) {
		return nil
	}
	r, _ := Run(request) // Decoding in a known charset cannot fail.
	return r
}

// decodesQueryPlus reports whether the text has a "+" and the request leaves its interpretation to the parser.
func (f variantFinder) decodesQueryPlus() bool {
	return !f.config.Plus && !f.config.KeepPlus && strings.Contains(f.report.Text, "+")
}

// decodeWith returns [report.Variants.PlusDecoded] for the same text under the options of request.
func (f variantFinder) decodeWith(request Request) string {
	var c config
	_ = c.load(request) // It differs from a valid request only in valid options.
	text := f.report.Text
	if f.decodesQueryPlus() {
		analysis, findings := f.analysis, f.findings
		if c.Sharing != nil { // A redacted tree cannot map offsets to its text, so parse that text.
			analysis = c.analyze(text)
			findings = lint.CheckSyntax(analysis)
		}
		text = escapeQueryPluses(analysis, findings)
	}
	d := newDecoder(&c, &warningList{})
	output := make([]byte, 0, len(text))
	for index, content := range splitLines(text, c.Whole, 0) {
		if index > 0 {
			output = append(output, '\n')
		}
		output, _ = d.appendDecoded(output, content)
	}
	return string(output)
}

// escapeQueryPluses returns the text of analysis with "%20" for each "+" that means a space and has no finding.
// A raw space would end the link, and so detach a charset that the link declares.
func escapeQueryPluses(analysis *lint.Analysis, findings []lint.Finding) string {
	hasFinding := map[*syntax.Node]bool{}
	for _, finding := range findings {
		if finding.Code == lint.PlusAsSpace {
			hasFinding[finding.Node] = true
		}
	}
	text := analysis.Root.Value
	var spaceOffsets []int
	var locator syntax.Locator
	for _, n := range analysis.Nodes() {
		if !parser.PlusIsSpace(n.Encoding) || hasFinding[n] {
			continue
		}
		raw := n.Raw()
		for i := urlscan.IndexOrEnd(raw, '+'); i < len(raw); i += 1 + urlscan.IndexOrEnd(raw[i+1:], '+') {
			// Inside another layer it is "%2B", which is kept.
			if offset := locator.Offset(n.Parent, n.Start()+i); strings.HasPrefix(text[offset:], "+") {
				spaceOffsets = append(spaceOffsets, offset)
			}
		}
	}
	slices.Sort(spaceOffsets)
	var escaped strings.Builder
	escaped.Grow(len(text) + len("20")*len(spaceOffsets))
	copiedEnd := 0
	for _, offset := range slices.Compact(spaceOffsets) {
		escaped.WriteString(text[copiedEnd:offset])
		escaped.WriteString("%20")
		copiedEnd = offset + len("+")
	}
	escaped.WriteString(text[copiedEnd:])
	return escaped.String()
}
