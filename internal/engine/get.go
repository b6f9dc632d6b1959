package engine

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"urlbot/codec"
	"urlbot/internal/link/edit"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/report"
)

// An extractor reads parameter values from one line for --get and --csv, and adds warnings about them.
type extractor struct {
	config   *config
	warnings *warningList
	line     line
}

// appendValues appends the output of --get to dst: one row of tab-separated values for each link. The first row
// also searches the parameters outside any link. An ambiguous name gets an empty value and a rejection.
// text is the entire text that contains the line.
func (e extractor) appendValues(dst []byte, text string) (_ []byte, rejections []edit.Change) {
	params := slices.DeleteFunc(slices.Clone(e.line.params), func(n *syntax.Node) bool { return !n.IsParam() })
	links, errorLine := e.line.links, e.config.getErrorLine(text, e.line.number)
	if len(links) == 0 {
		links = []*syntax.Node{nil}
	}
	for i, link := range links {
		if i > 0 {
			dst, params = append(dst, '\n'), nil
		}
		for column, name := range e.config.Get {
			if column > 0 {
				dst = append(dst, '\t')
			}
			matches, err := edit.Find(link, params, name)
			if err != nil {
				err.Line = errorLine
				rejections = append(rejections, edit.Change{Kind: edit.Rejected, Err: err})
			}
			if len(matches) > 0 {
				dst = append(dst, e.formatFirstValue(matches)...)
			}
		}
	}
	return dst, rejections
}

var separatorEscaper = strings.NewReplacer("\t", `\t`, "\r\n", `\n`, "\n", `\n`, "\r", `\n`)

// formatFirstValue returns the value of matches[0] with tabs and line breaks escaped. It warns about other matches.
func (e extractor) formatFirstValue(matches []*syntax.Node) string {
	n := matches[0]
	if len(matches) > 1 {
		e.addWarning(matches[1], report.RepeatedName, n.Name, strconv.Itoa(len(matches)))
	}
	if e.config.Repeat {
		n = n.Innermost()
	}
	e.checkInvalidBytes(n)
	if !strings.ContainsAny(n.Value, "\t\r\n") {
		return n.Value
	}
	return separatorEscaper.Replace(n.Value)
}

// checkCSVCells warns about the values that --csv cannot print exactly.
func (e extractor) checkCSVCells() {
	for _, link := range e.line.links {
		for _, n := range link.Params() {
			e.checkInvalidBytes(n)
		}
	}
}

// checkInvalidBytes warns if a U+FFFD in the name or value of n replaces invalid bytes. The replacement may
// have occurred when any ancestor of n was decoded.
func (e extractor) checkInvalidBytes(n *syntax.Node) {
	hasReplacement := strings.ContainsRune(n.Value, utf8.RuneError) || strings.ContainsRune(n.Name, utf8.RuneError)
	if !hasReplacement || e.warnings.countIfFull(codec.InvalidUTF8) {
		return
	}
	for ancestor := n; ancestor != nil; ancestor = ancestor.Parent {
		if !parser.IsPercentEncoding(ancestor.Encoding) {
			continue
		}
		raw := ancestor.Raw()
		if ancestor.PairEnd() > 0 {
			raw = ancestor.Parent.Value[ancestor.PairStart():ancestor.PairEnd()]
		}
		_, warnings := codec.Decode(raw, codec.DecodeOptions{Charset: e.config.charset})
		i := slices.IndexFunc(warnings, func(w codec.Warning) bool { return w.Code == codec.InvalidUTF8 })
		if i >= 0 {
			escapes := codec.Encode(raw[warnings[i].Start:warnings[i].End], codec.Strict|codec.KeepEscapes)
			e.addWarning(ancestor, codec.InvalidUTF8, escapes, e.config.suggestCharset())
			return
		}
	}
}

// addWarning adds a warning at the start of n, clamped to the line.
func (e extractor) addWarning(n *syntax.Node, code codec.Code, name, detail string) {
	if e.warnings.countIfFull(code) {
		return
	}
	var locator syntax.Locator
	offset := locator.Offset(n, 0) - e.line.start
	e.warnings.add(code, min(max(offset, 0), len(e.line.text)), name, detail)
}
