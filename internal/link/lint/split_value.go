package lint

import (
	"path"
	"slices"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// checkSplitDestination reports an unencoded "&" or "#" that truncates the destination of redirect.
func checkSplitDestination(findings *findingList, redirect *syntax.Node) {
	parts, destination := redirect.Link, redirect.Child(syntax.Destination)
	for pair := range urlscan.Pairs(parts.Query) {
		delimiter := detectSplitURL(pair.Value, parts.Query[pair.End:], parts.Fragment)
		if delimiter != "" && parts.QueryOffset+pair.ValueOffset() == destination.Start() {
			findings.add(SplitValue, redirect, destination.End(), pair.Name, delimiter)
		}
	}
}

// checkSplitValue reports an unencoded "&" or "#" that truncates the value of param, and returns whether it did.
func checkSplitValue(findings *findingList, param *syntax.Node) bool {
	query := param.Parent
	querySuffix, fragment := query.Value[param.End():], ""
	if parts := query.Parent.Link; parts != nil {
		fragment = parts.Fragment
		if parts.Scheme == "mailto" && querySuffix == "" && fragment != "" {
			return true // checkNumberSign reports it.
		}
	}
	if delimiter := detectSplitURL(param.Raw(), querySuffix, fragment); delimiter != "" {
		findings.add(SplitValue, param, len(param.Value), param.Name, delimiter)
		return true
	}
	delimiter := detectSplitText(param.Value, querySuffix, fragment)
	if delimiter == "" || param.PairStart() >= param.Start()-len("=") {
		return false
	}
	finding := findings.add(SplitValue, param, len(param.Value), param.Name, delimiter)
	finding.Reason = SplitWords
	if !isAmpersandInText(query.Value, param.End()) {
		return true
	}
	finding.setRepair(func() (edits []syntax.Edit) {
		for i := param.End(); isAmpersandInText(query.Value, i); i += 1 + urlscan.IndexOrEnd(query.Value[i+1:], '&') {
			edits = append(edits, syntax.Edit{Node: query, Start: i, End: i + 1, Text: "%26"})
		}
		return edits
	})
	return true
}

// isAmpersandInText reports whether the "&" at query[offset] has an encoded space on both sides and
// is not followed by "name=". A space on one side only could be trailing whitespace of a value.
func isAmpersandInText(query string, offset int) bool {
	if offset == len(query) {
		return false
	}
	before, next := query[:offset], query[offset+1:]
	next = next[:urlscan.IndexOrEnd(next, '&')]
	for _, space := range []string{"%20", "+"} {
		if strings.HasSuffix(before, space) && strings.HasPrefix(next, space) {
			return !strings.Contains(next, "=")
		}
	}
	return false
}

// detectSplitText is like [detectSplitURL] for a decoded value that is natural-language text or a
// color, as in "Black Friday & Cyber Monday", "R&D", "order #12" and "#fff".
func detectSplitText(value, querySuffix, fragment string) (delimiter string) {
	if querySuffix == "" {
		isBesideSpace := strings.HasSuffix(value, " ") || strings.HasPrefix(fragment, " ") ||
			strings.HasPrefix(fragment, "%20")
		endsValue := strings.HasPrefix(fragment, "&") && urlscan.StartsWithPair(fragment[1:]) // as in "q=C#&page=2"
		if fragment != "" && isBesideSpace || endsValue || value == "" && isHexColor(fragment) {
			return "#"
		}
		return ""
	}
	next, _, _ := strings.Cut(querySuffix[1:], "&")
	if value == "" || next == "" || strings.Contains(next, "=") {
		return ""
	}
	next = strings.ReplaceAll(urlscan.Decode(next, nil), "+", " ")
	isAcronym := urlscan.UpperLetters.MatchesAt(value, len(value)-1) &&
		urlscan.UpperLetters.MatchesAt(next, 0) && !urlscan.Alnum.MatchesAt(next, 1)
	if isAcronym || strings.HasSuffix(value, " ") || strings.Contains(next, " ") {
		return "&"
	}
	return ""
}

// detectSplitURL returns the delimiter that probably truncated a URL in rawValue, or "".
// querySuffix and fragment are the parts of the outer URL after rawValue. An "&" counts only if
// the nested URL has a query of its own.
func detectSplitURL(rawValue, querySuffix, fragment string) (delimiter string) {
	switch {
	case len(querySuffix) > 1 && urlscan.IndexNextPair(rawValue, "?") >= 0:
		delimiter = "&"
	case querySuffix == "" && fragment != "" && strings.Contains(rawValue, "://"):
		delimiter = "#"
	}
	if delimiter != "" && isURLOrPath(rawValue) {
		return delimiter
	}
	return ""
}

func isURLOrPath(rawValue string) bool {
	value := urlscan.Decode(rawValue[:urlscan.IndexOrEnd(rawValue, '?')], nil)
	return urlscan.IsLink(value+"?") || strings.Contains(value, "/") ||
		strings.HasSuffix(value, ".php") || strings.HasSuffix(value, ".html")
}

// checkNumberSign reports a "#" that is not meant to start a fragment: in the query of a mailto
// URL, which has no fragment (RFC 6068 §2), or in a file name.
func checkNumberSign(findings *findingList, link *syntax.Node) {
	parts := link.Link
	signOffset := parts.FragmentOffset - len("#")
	switch {
	case parts.Fragment == "":
	case parts.Scheme == "mailto" && parts.Query != "":
		name, _, _ := strings.Cut(parts.Query[strings.LastIndexByte(parts.Query, '&')+1:], "=")
		finding := findings.add(SplitValue, link, signOffset, name, "#")
		finding.Reason = SplitWords
		finding.setRepair(func() (edits []syntax.Edit) {
			for offset := range skipPlaceholders(link.Value, signOffset) {
				if link.Value[offset] == '#' {
					edits = append(edits, syntax.Edit{Node: link, Start: offset, End: offset + 1, Text: "%23"})
				}
			}
			return edits
		})
	case parts.Query == "" && isSplitFileName(parts.Path, parts.Fragment):
		finding := findings.add(SplitValue, link, signOffset, "", "#")
		finding.Reason = SplitFileName
	}
}

func isHexColor(s string) bool {
	return (len(s) == 3 || len(s) == 6) && urlscan.HexDigits.MatchesAll(s)
}

// checkLeadingNumberSign reports a value that starts with an unencoded "#" and is followed by other parameters, as
// in "?color=#ff0000&size=M". It returns whether it added a finding.
func checkLeadingNumberSign(findings *findingList, link *syntax.Node) bool {
	parts := link.Link
	if parts.Scheme == "mailto" || !startsWithValueAndPair(parts.Fragment) {
		return false
	}
	var last urlscan.Pair
	for pair := range urlscan.Pairs(parts.Query) {
		last = pair
	}
	if last.Name == "" || last.Value != "" || !strings.HasSuffix(parts.Query, "=") {
		return false
	}
	signOffset := parts.FragmentOffset - len("#")
	finding := findings.add(SplitValue, link, signOffset, urlscan.DecodeName(last.Name), "#")
	finding.Reason = SplitWords
	finding.setRepair(func() []syntax.Edit {
		edits := []syntax.Edit{{Node: link, Start: signOffset, End: signOffset + 1, Text: "%23"}}
		for pair := range urlscan.Pairs(parts.Fragment) {
			if !strings.Contains(pair.Value, "#") {
				continue
			}
			offset := parts.FragmentOffset + pair.ValueOffset()
			if pair.Value[0] != '#' || !isHexColor(pair.Value[1:]) && !startsWithValueAndPair(link.Value[offset+1:]) {
				break // This "#" starts the actual fragment.
			}
			edits = append(edits, syntax.Edit{Node: link, Start: offset, End: offset + 1, Text: "%23"})
		}
		return edits
	})
	return true
}

// startsWithValueAndPair reports whether fragment starts with text that is neither a route nor a pair, and "&name=".
func startsWithValueAndPair(fragment string) bool {
	end := strings.IndexAny(fragment, "&=/?#")
	if end <= 0 || fragment[end] != '&' {
		return false
	}
	return urlscan.StartsWithPair(fragment[end+urlscan.SeparatorLen(fragment[end:]):])
}

// documentExtensions are the extensions of files that users name themselves. Those of source
// code and web pages are omitted, because real fragments often end in them.
var documentExtensions = strings.Fields(`.pdf .doc .docx .xls .xlsx .ppt .pptx .odt .ods .csv .txt .zip .rar
	.png .jpg .jpeg .gif .mp3 .mp4 .mov .wav`)

// isSplitFileName reports whether fragment ends a file name that starts in the last segment of urlPath.
func isSplitFileName(urlPath, fragment string) bool {
	extension := strings.ToLower(path.Ext(fragment))
	if !slices.Contains(documentExtensions, extension) || strings.ContainsAny(fragment, "/=") {
		return false
	}
	lastSegment := urlPath[strings.LastIndexByte(urlPath, '/')+1:]
	return lastSegment != "" && !urlscan.EndsInFileName(lastSegment)
}
