package engine

import (
	"slices"
	"strings"
	"sync"

	"urlbot/codec"
	"urlbot/internal/link/edit"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
	"urlbot/internal/report"
)

// A lineConverter computes the output and the warnings of each line of an analyzed text.
type lineConverter struct {
	config   config
	root     *syntax.Node
	findings []lint.Finding // sorted by offset; those of earlier lines have been removed
	// hasBrokenSignature is set until the first line has received that warning.
	hasBrokenSignature bool

	warnings warningList
	decoder  *decoder
	buffer   []byte
	lines    []report.Line
}

// lineConverterPool reuses the buffers of a lineConverter, because --json runs one request per line.
var lineConverterPool = sync.Pool{New: func() any {
	c := &lineConverter{}
	c.decoder = newDecoder(&c.config, &c.warnings)
	return c
}}

// release drops c's references to the request, and returns c to the pool.
func (c *lineConverter) release() {
	clear(c.lines)
	c.config, c.root, c.findings, c.lines, c.decoder.input = config{}, nil, nil, c.lines[:0], ""
	lineConverterPool.Put(c)
}

// convertLines converts each line of analysis. The conversion is valid until c is released. isStillEncoded is
// whether any output line has another layer of percent-encoding.
func (c *lineConverter) convertLines(
	analysis *lint.Analysis, findings []lint.Finding, hasBrokenSignature bool,
) (conversion report.Conversion, isStillEncoded bool) {
	c.root, c.findings, c.hasBrokenSignature = analysis.Root, findings, hasBrokenSignature
	conversion.Params = analysis.DisplayedParams(analysis.Root)
	var total resultJoiner
	forEachLine(analysis, conversion.Params, c.config.Whole, c.config.FirstLine, func(l line) {
		result, isEncoded := c.convertLine(l)
		isStillEncoded = isStillEncoded || isEncoded
		conversion.LineCount++
		if !c.config.Parts.Has(report.PerLine) {
			total.add(&result)
			return
		}
		result.Warnings = slices.Clone(result.Warnings)
		c.lines = append(c.lines, report.Line{Result: result, LinkCount: len(l.links), ParamCount: len(l.params)})
	})
	conversion.Total, conversion.Lines = total.finish(), c.lines
	return conversion, isStillEncoded
}

// convertLine returns the result for l, whose warnings the next call overwrites, and whether one more layer
// could be removed from its output.
func (c *lineConverter) convertLine(l line) (result report.Result, isEncoded bool) {
	c.warnings.reset()
	displayed := l.text
	switch c.config.job {
	case report.Encoding:
		result = c.encodeLine(l.text)
	case report.Editing:
		result.Output = l.text
		if c.hasBrokenSignature {
			c.warnings.add(report.BrokenSignature, 0, "", "")
			c.hasBrokenSignature = false
		}
	case report.Decoding, report.Comparing:
		c.buffer, result.LayerCount = c.decoder.appendDecoded(c.buffer[:0], l.text)
		result.Output = l.text // Reusing the input saves a copy if decoding changed nothing.
		if string(c.buffer) != l.text {
			result.Output = string(c.buffer)
		}
		isEncoded = result.LayerCount < MaxLayers && urlscan.IsEncoded(result.Output, c.config.charset)
		displayed = result.Output
	}
	c.addFindings(l, isEncoded || result.LayerCount == MaxLayers || c.config.job == report.Editing)
	c.warnings.checkInvisible(l.text, displayed, func(offset int) string { return c.findParamName(l.start + offset) })

	values := extractor{config: &c.config, warnings: &c.warnings, line: l}
	if c.config.Get != nil {
		c.buffer, result.Changes = values.appendValues(c.buffer[:0], c.root.Value)
		result.Output = string(c.buffer)
	}
	if c.config.CSV {
		values.checkCSVCells()
	}
	c.warnings.checkLateOption(&c.config.Request, l.text)
	result.Warnings = c.warnings.locate(l.text, l.number)
	for i := range result.Warnings {
		result.Warnings[i].IsOptionApplied = c.config.Repeat && result.Warnings[i].Code == lint.StillEncoded
	}
	return result, isEncoded
}

// findParamName returns the name of the outermost parameter whose value contains the byte at offset, or "".
func (c *lineConverter) findParamName(offset int) string {
	if c.config.Sharing != nil { // A redacted tree cannot map offsets to its text.
		return ""
	}
	for n := c.root; n != nil && (n.Encoding == nil || n.IsParam()); n = n.FindChildContaining(offset, offset+1) {
		if n.IsParam() {
			return n.Name
		}
		offset -= n.Start()
	}
	return ""
}

func (c *lineConverter) encodeLine(text string) (result report.Result) {
	e := encoder{config: &c.config, warnings: &c.warnings}
	c.buffer = e.appendEncoded(c.buffer[:0], text)
	result.Output = string(c.buffer)
	if c.config.Mode != All {
		return result
	}
	result.ModeOutputs = make([]report.ModeOutput, len(Modes))
	for i, mode := range Modes {
		c.buffer = e.appendInMode(c.buffer[:0], text, codec.Mode(i))
		result.ModeOutputs[i] = report.ModeOutput{Mode: string(mode), Output: string(c.buffer)}
	}
	return result
}

// addFindings converts the findings on l into warnings. Double encoding is reported only if outputHasEscapes is set.
func (c *lineConverter) addFindings(l line, outputHasEscapes bool) {
	for len(c.findings) > 0 && c.findings[0].Offset <= l.start+len(l.text) {
		finding := c.findings[0]
		c.findings = c.findings[1:]
		if finding.Code == lint.StillEncoded && !outputHasEscapes {
			continue
		}
		if finding.Repair != nil {
			link := report.FindOutermostLink(finding.Node)
			if link != nil && !edit.IsEditable(link, &edit.Job{Stream: c.config.Stream}) {
				finding.Repair = nil
			}
		}
		c.warnings.addFinding(finding, l.text, max(finding.Offset-l.start, 0))
	}
}

// A resultJoiner combines the results of consecutive lines.
type resultJoiner struct {
	total       report.Result
	lineCount   int
	output      strings.Builder
	modeOutputs [len(Modes)]strings.Builder
}

func (j *resultJoiner) add(result *report.Result) {
	separator := "\n"
	if j.lineCount == 0 {
		separator = ""
		j.total.ModeOutputs = result.ModeOutputs
	}
	j.lineCount++
	j.output.WriteString(separator)
	j.output.WriteString(result.Output)
	for i, mode := range result.ModeOutputs {
		j.modeOutputs[i].WriteString(separator)
		j.modeOutputs[i].WriteString(mode.Output)
	}
	j.total.LayerCount = max(j.total.LayerCount, result.LayerCount)
	j.total.Warnings = append(j.total.Warnings, result.Warnings...)
	j.total.Changes = append(j.total.Changes, result.Changes...)
}

func (j *resultJoiner) finish() report.Result {
	j.total.Output = j.output.String()
	for i := range j.total.ModeOutputs {
		j.total.ModeOutputs[i].Output = j.modeOutputs[i].String()
	}
	return j.total
}
