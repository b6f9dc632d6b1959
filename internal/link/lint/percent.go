package lint

import (
	"iter"
	"strings"

	"urlbot/codec"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// checkPercentSigns reports the first stray "%" in link, and a truncated escape at its end.
func checkPercentSigns(findings *findingList, link *syntax.Node) {
	url, start := link.Value, link.Link.PathOffset
	if !containsStrayPercent(url[start:]) {
		return
	}
	truncatedOffset := indexTruncatedEscape(url)
	strayOffsets := func(yield func(int) bool) {
		for offset := range skipPlaceholders(url, start) {
			if offset != truncatedOffset && startsWithStrayPercent(url[offset:]) && !yield(offset) {
				return
			}
		}
	}
	for offset := range strayOffsets {
		finding := findings.add(codec.StrayPercent, link, offset, "", "")
		finding.setRepair(func() []syntax.Edit { return encodeBytesAt(link, strayOffsets) })
		break
	}
	if truncatedOffset >= start {
		findings.add(TruncatedEscape, link, truncatedOffset, "", "")
	}
}

func containsStrayPercent(s string) bool {
	for i := urlscan.IndexOrEnd(s, '%'); i < len(s); i += 1 + urlscan.IndexOrEnd(s[i+1:], '%') {
		if startsWithStrayPercent(s[i:]) {
			return true
		}
	}
	return false
}

// startsWithStrayPercent reports whether s starts with a "%" that is not part of an escape.
// The legacy "%uXXXX" counts as an escape, because some servers still decode it.
func startsWithStrayPercent(s string) bool {
	if s[0] != '%' || urlscan.HexDigits.MatchesAt(s, 1) && urlscan.HexDigits.MatchesAt(s, 2) {
		return false
	}
	isLegacyEscape := len(s) >= len("%uXXXX") && s[1] == 'u' && urlscan.HexDigits.MatchesAll(s[2:6])
	return !isLegacyEscape
}

// indexTruncatedEscape returns the offset of the incomplete escape at the end of url, or -1.
// A "%" without digits is usually a percentage, so it counts only directly after an escape other than "%20".
func indexTruncatedEscape(url string) int {
	url = strings.TrimRight(url, ".…")
	offset := strings.LastIndexByte(url, '%')
	if offset < 0 || urlscan.PlaceholderLen(url, offset) > 0 {
		return -1
	}
	before, after := url[max(offset-len("%XX"), 0):offset], url[offset+1:]
	hasOneDigit := len(after) == 1 && urlscan.HexDigits.MatchesAll(after)
	if hasOneDigit || after == "" && codec.IndexEscape(before) == 0 && before != "%20" {
		return offset
	}
	return -1
}

// skipPlaceholders yields each offset in url, from start, that is not inside a template placeholder.
func skipPlaceholders(url string, start int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for offset := start; offset < len(url); {
			length := urlscan.PlaceholderLen(url, offset)
			if length == 0 && !yield(offset) {
				return
			}
			offset += max(length, 1)
		}
	}
}

// neverEscapedChars are not escaped by any syntax that can enclose a URL, such as JSON or HTML.
var neverEscapedChars = urlscan.Alnum.With("-._")

// encodeBytesAt returns the edits that percent-encode the byte at each of offsets in n.Value.
// To limit their number, it merges edits if re-encoding cannot change the text between them.
func encodeBytesAt(n *syntax.Node, offsets iter.Seq[int]) (edits []syntax.Edit) {
	// A URL that is the entire line has no enclosing syntax, so one edit suffices.
	isEntireLine := n.IsTopLevel() || n.Parent.IsTopLevel() && n.Value == n.Parent.Value
	var replacement *strings.Builder
	for offset := range offsets {
		canMerge := edits != nil &&
			(isEntireLine || edits[len(edits)-1].End >= offset-neverEscapedChars.SuffixLen(n.Value[:offset]))
		if !canMerge {
			edits = append(edits, syntax.Edit{Node: n, Start: offset, End: offset})
			replacement = &strings.Builder{}
		}
		last := &edits[len(edits)-1]
		replacement.WriteString(n.Value[last.End:offset])
		replacement.Write(codec.AppendEncode(make([]byte, 0, len("%XX")), n.Value[offset:offset+1], codec.Strict))
		last.End, last.Text = offset+1, replacement.String()
	}
	return edits
}
