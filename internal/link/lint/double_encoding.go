package lint

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// CheckDoubleEncoding reports the same [StillEncoded] findings as [CheckSyntax], without repairs.
// It is the only check of a plain decode, so it parses only the values that still contain a "%".
func CheckDoubleEncoding(a *Analysis) []Finding {
	var findings findingList
	findDoubleEncodedValues(a, &findings, a.Root)
	return findings
}

func findDoubleEncodedValues(a *Analysis, findings *findingList, n *syntax.Node) {
	if !strings.Contains(n.Value, "%") {
		return
	}
	addIfDoubleEncoded(a, findings, n)
	for i := range n.Children() {
		findDoubleEncodedValues(a, findings, &n.Children()[i])
	}
}

// addIfDoubleEncoded adds and returns a [StillEncoded] finding for n, or returns nil if there is none.
func addIfDoubleEncoded(a *Analysis, findings *findingList, n *syntax.Node) *Finding {
	if !isStillEncoded(n) || a.Annotator().ExpectsDoubleEncoding(n) {
		return nil
	}
	offset := strings.IndexByte(n.Value, '%')
	if n.Kind == syntax.Param {
		offset = 0
	}
	return findings.add(StillEncoded, n, offset, n.EnclosingParamName(), "")
}

// isStillEncoded reports whether the decoded value of n is itself percent-encoded. The escapes
// of a nested URL are expected and do not count.
func isStillEncoded(n *syntax.Node) bool {
	switch {
	case !parser.IsPercentEncoding(n.Encoding) || !strings.Contains(n.Value, "%") ||
		n.Parent.Format() == parser.Percent:
		return false
	case n.Format() == parser.Percent:
		return true
	}
	isFreeText := n.Kind == syntax.Segment || n.Kind == syntax.Layer && n.EnclosingParam() == nil
	return isFreeText && n.Format() == parser.Text && n.Child(syntax.Link) == nil && urlscan.IsEncoded(n.Value, nil)
}

// checkDoubleEncodedValue reports n if it is encoded more than once. The finding has a repair
// only for a top-level parameter or path segment.
func checkDoubleEncodedValue(a *Analysis, findings *findingList, n *syntax.Node) {
	finding := addIfDoubleEncoded(a, findings, n)
	if finding == nil || n.Kind != syntax.Param && n.Kind != syntax.Segment || !isTopLevelComponent(n) {
		return
	}
	raw := n.Raw()
	// A secret can contain any characters, and a signature covers the exact encoded text.
	if !isCertainlyDoubleEncoded(raw, n.Kind) || a.ContainsSecret(n) || a.isSigned(n.EnclosingLink()) {
		return
	}
	finding.setRepair(func() []syntax.Edit {
		repaired := raw
		for depth := 0; depth < syntax.MaxDepth && isCertainlyDoubleEncoded(repaired, n.Kind); depth++ {
			repaired = strings.ReplaceAll(repaired, "%25", "%")
		}
		return replaceRaw(n, repaired)
	})
}

var unreservedChars = urlscan.Alnum.With("-._~") // RFC 3986 §2.3

// isCertainlyDoubleEncoded reports whether every escape in raw is encoded twice and represents a
// printable character that requires escaping. Otherwise raw may be intentional, like the format
// string "%02d", or the "%252F" that Jenkins and others use for a "/" in a path segment.
func isCertainlyDoubleEncoded(raw string, kind syntax.Kind) bool {
	percentCount := strings.Count(raw, "%")
	hasFormSpace := kind == syntax.Param && strings.Contains(raw, "+")
	if percentCount == 0 || strings.Count(raw, "%25") != percentCount || hasFormSpace {
		return false
	}
	encodedOnce := strings.ReplaceAll(raw, "%25", "%")
	for escape := range strings.SplitSeq(encodedOnce[strings.IndexByte(encodedOnce, '%')+1:], "%") {
		b, err := strconv.ParseUint(escape[:min(len(escape), len("XX"))], 16, 8)
		if err != nil || len(escape) < len("XX") || unreservedChars[b] || b == '/' && kind == syntax.Segment {
			return false
		}
	}
	isNonPrintable := func(r rune) bool { return r == utf8.RuneError || !unicode.IsGraphic(r) }
	return !strings.ContainsFunc(urlscan.Decode(encodedOnce, nil), isNonPrintable)
}
