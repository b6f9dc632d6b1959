package lint

import (
	"iter"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// checkSpaces reports the first unencoded space in link, or in the remainder of its line if that
// appears to be part of the URL. The repair encodes all of them.
func checkSpaces(findings *findingList, link *syntax.Node, isStream bool) {
	n, start, end, reason := link, link.Link.PathOffset, len(link.Value), Reason(0)
	remainder := GetRestOfLine(link)
	if remainder != "" && isURLContinuation(remainder, link, isStream) {
		n, start, end, reason = link.Parent, link.Start()+start, link.End()+len(remainder), EndsAtSpace
	}
	if strings.Contains(n.Value[start:end], " ") {
		addSpaceFinding(findings, link, n, start, end, reason)
	}
}

// addSpaceFinding reports the first space of link in n.Value[start:end], where n is link or its parent.
func addSpaceFinding(findings *findingList, link, n *syntax.Node, start, end int, reason Reason) {
	offsets := findSpaceOffsets(n.Value[:end], start, link.Link.QueryOffset == 0)
	for offset := range offsets {
		finding := findings.add(RawSpace, n, offset, "", "")
		finding.Reason = reason
		text := link.Parent.Value
		isDelimited := urlscan.GetPosition(text[:link.Start()], text[link.End():]) != urlscan.Inline
		if (reason == EndsAtSpace || isDelimited) && !strings.Contains(link.Raw(), "\t") {
			finding.Repair = func() []syntax.Edit {
				// The final, empty edit tells the editor where the repaired URL ends.
				return append(encodeBytesAt(n, offsets), syntax.Edit{Node: n, Start: end, End: end})
			}
		}
		return
	}
}

var trailingPunctuation = urlscan.NewByteSet(".,;:!?*")

// GetRestOfLine returns the text from the end of link to the end of its line, if link starts the
// line and is followed by optional punctuation and a space. Otherwise it returns "".
func GetRestOfLine(link *syntax.Node) string {
	text, end := link.Parent.Value, link.End()
	if !link.Parent.IsTopLevel() || !urlscan.IsLineStart(text, link.Start()) {
		return ""
	}
	remainder := text[end:urlscan.LineEnd(text, end)]
	if !strings.HasPrefix(remainder[trailingPunctuation.PrefixLen(remainder):], " ") {
		return ""
	}
	return remainder
}

// isURLContinuation reports whether remainder, the text after link on its line, is part of the URL
// rather than prose or another column. No user reviews the output of a stream, so in a stream the
// presence of a query is not sufficient evidence.
func isURLContinuation(remainder string, link *syntax.Node, isStream bool) bool {
	hasQuery := link.Link.Query != ""
	if !hasQuery && link.Link.Path == "" || strings.Contains(remainder, "\t") || containsSecondLink(remainder, link) {
		return false
	}
	isStream = isStream || link.Parent.Kind == syntax.Line
	lastWord := remainder[len(remainder)-urlscan.NonWhitespace.SuffixLen(remainder):]
	return hasQuery && !isStream || urlscan.IndexNextPair(lastWord, "?&") >= 0 || urlscan.EndsInFileName(remainder)
}

// containsSecondLink reports whether remainder contains a link. A bare query such as "a=1&b=2"
// could be the end of firstLink, so it counts only if firstLink is also a bare query.
func containsSecondLink(remainder string, firstLink *syntax.Node) bool {
	for start, end := range (urlscan.Finder{}).Links(remainder) {
		candidate := remainder[start:end]
		if !urlscan.StartsWithPair(candidate) || strings.Contains(candidate, "://") || firstLink.Link.QueryOffset == 0 {
			return true
		}
	}
	return false
}

// findSpaceOffsets yields the offset of each space in url[start:], outside placeholders. It also
// yields each "&" or "#" in the query that is adjacent to a space, because it is part of the text.
func findSpaceOffsets(url string, start int, isBareQuery bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		inQuery, inFragment := isBareQuery, false
		for offset := range skipPlaceholders(url, start) {
			isNextToSpace := strings.HasSuffix(url[:offset], " ") || strings.HasPrefix(url[offset+1:], " ")
			isInQueryText := inQuery && !inFragment && isNextToSpace
			needsEncoding := false
			switch url[offset] {
			case ' ':
				needsEncoding = true
			case '?':
				inQuery = true
			case '&':
				nextPair := strings.TrimLeft(url[offset+urlscan.SeparatorLen(url[offset:]):], " ")
				needsEncoding = isInQueryText && !urlscan.StartsWithPair(nextPair)
			case '#':
				needsEncoding, inFragment = isInQueryText, !isInQueryText
			}
			if needsEncoding && !yield(offset) {
				return
			}
		}
	}
}
