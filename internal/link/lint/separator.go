package lint

import (
	"slices"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/tracker"
	"urlbot/internal/link/urlscan"
)

// checkEscapedSeparators reports the first HTML-escaped separator, such as "&amp;", in
// n.Value[start:]. The repair unescapes all of them.
func checkEscapedSeparators(findings *findingList, n *syntax.Node, start int) {
	text := n.Value
	first := indexEscapedSeparator(text, start)
	if first == len(text) {
		return
	}
	finding := findings.add(HTMLEscaped, n, first, "", text[first:first+measureSeparator(text[first:])])
	finding.setRepair(func() (edits []syntax.Edit) {
		for i := first; i < len(text); i = indexEscapedSeparator(text, i+1) {
			edits = append(edits, syntax.Edit{Node: n, Start: i + len("&"), End: i + measureSeparator(text[i:])})
		}
		return edits
	})
}

// indexEscapedSeparator returns the offset of the first HTML-escaped separator at or after start, or len(text).
func indexEscapedSeparator(text string, start int) int {
	for i := start; ; i++ {
		i += urlscan.IndexOrEnd(text[i:], '&')
		if i == len(text) || measureSeparator(text[i:]) > len("&") {
			return i
		}
	}
}

// measureSeparator is like [urlscan.SeparatorLen], but also accepts "&amp;" before a flag, which has no "=".
func measureSeparator(s string) int {
	if !strings.HasPrefix(s, "&amp;") {
		return urlscan.SeparatorLen(s)
	}
	pair := s[:1+urlscan.IndexOrEnd(s[1:], '&')]
	return max(urlscan.SeparatorLen(s), urlscan.SeparatorLen(pair[:urlscan.IndexOrEnd(pair, '#')]+"="))
}

// checkQuestionMarks reports a "?name=" inside param, which results from appending a query to a
// URL that already has one.
func checkQuestionMarks(a *Analysis, findings *findingList, param *syntax.Node) {
	query := param.Parent
	pair := query.Value[param.PairStart():param.PairEnd()]
	mayBePath := query.Start() == 0 && param.PairStart() == 0 // In "list;v=1?a=2", this "?" is the first.
	if !strings.Contains(pair, "?") || mayBePath || !isTopLevelComponent(param) {
		return
	}
	before, after, _ := strings.Cut(pair, "?")
	if !isSecondQuestionMark(before, after, tracker.ForRules(a.Rules)) {
		return
	}
	name, offset := after[:strings.IndexByte(after, '=')], param.PairStart()+len(before)
	var finding *Finding
	if tracker.IsUTMParam(name) {
		finding = findings.add(CampaignLost, query, offset+1, name, "?")
	} else {
		finding = findings.add(SecondQuestionMark, query, offset, name, "")
	}
	finding.setRepair(func() (edits []syntax.Edit) {
		offset, before, after := offset, before, after
		for isSecondQuestionMark(before, after, tracker.ForRules(a.Rules)) {
			edits = append(edits, syntax.Edit{Node: query, Start: offset, End: offset + 1, Text: "&"})
			before, after, _ = strings.Cut(after, "?")
			offset += len("?") + len(before)
		}
		return edits
	})
}

var plainValueChars = urlscan.QueryNameChars.With("+,:@/")

// isSecondQuestionMark reports whether the "?" between pair and suffix must have been intended
// as "&". A value that is a URL or a path can legitimately contain a "?".
func isSecondQuestionMark(pair, suffix string, trackers *tracker.Table) bool {
	if !urlscan.StartsWithPair(suffix) {
		return false
	}
	name, value, _ := strings.Cut(pair, "=")
	switch {
	case urlscan.IsLink(urlscan.Decode(value, nil) + "?"), value != "" && !plainValueChars.MatchesAll(value):
		return false
	case trackers.IsGlobalTracker(suffix[:strings.IndexByte(suffix, '=')]), trackers.IsGlobalTracker(name):
		return true
	}
	return !isURLOrPath(value) && !isURLParamName(name)
}

var urlKeywords = strings.Fields(`url uri link href path route next return redir continue dest target goto
	back forward callback refer source src file`)

// isURLParamName reports whether a parameter with this name typically contains a URL or a path.
func isURLParamName(name string) bool {
	key := urlscan.NormalizeName(name)
	return key == "to" || key == "from" || key == "u" || key == "r" || containsAny(key, urlKeywords)
}

func containsAny(s string, substrings []string) bool {
	return slices.ContainsFunc(substrings, func(substring string) bool { return strings.Contains(s, substring) })
}

// entityNames maps a character to its HTML entity name. It lists the entities that are decoded
// without a ";" and are a prefix of a plausible parameter name, as "&times" is of "&timestamp".
var entityNames = map[string]string{
	"×": "times", "®": "reg", "©": "copy", "¶": "para", "§": "sect", "¤": "curren", "¬": "not", "¯": "macr",
	"°": "deg", "¢": "cent", "£": "pound", "¥": "yen", "µ": "micro",
}

// checkDecodedEntities reports a value such as "42×tamp=9", the result of HTML-decoding "42&timestamp=9".
func checkDecodedEntities(findings *findingList, param *syntax.Node) {
	raw, query := param.Raw(), param.Parent
	if !strings.Contains(raw, "=") || !isTopLevelComponent(param) {
		return
	}
	var edits []syntax.Edit
	for i := range len(raw) {
		if name, length := matchDecodedEntity(raw[i:]); length > 0 {
			start := param.Start() + i
			edits = append(edits, syntax.Edit{Node: query, Start: start, End: start + length, Text: "&" + name})
		}
	}
	if edits == nil {
		return
	}
	first := edits[0]
	character, suffix := urlscan.Decode(query.Value[first.Start:first.End], nil), query.Value[first.End:]
	intendedName := first.Text[len("&"):] + suffix[:urlscan.Letters.PrefixLen(suffix)]
	finding := findings.add(EntityInName, query, first.Start, intendedName, character)
	finding.setRepair(func() []syntax.Edit { return edits })
}

// matchDecodedEntity returns the entity name of the character at the start of s, and its length
// in s, raw or percent-encoded, if only letters and "=" follow it. Otherwise it returns "", 0.
func matchDecodedEntity(s string) (entityName string, byteCount int) {
	byteCount = len("×")
	if s[0] == '%' {
		byteCount = len("%C3%97")
	}
	if len(s) <= byteCount || urlscan.Alnum[s[0]] {
		return "", 0
	}
	character, suffix := urlscan.Decode(s[:byteCount], nil), s[byteCount:]
	entityName, isEntity := entityNames[character]
	if !isEntity {
		return "", 0
	}
	letterCount := urlscan.Letters.PrefixLen(suffix)
	isFormula := letterCount == 1 && strings.ContainsAny(character, "×°¢£¥µ") // as in "a×b=c" and "5°C=41°F"
	if isFormula || !strings.HasPrefix(suffix[letterCount:], "=") {
		return "", 0
	}
	return entityName, byteCount
}
