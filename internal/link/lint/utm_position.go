package lint

import (
	"strings"

	"urlbot/internal/link/service"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/tracker"
	"urlbot/internal/link/urlscan"
)

// checkMisplacedUTMParams reports UTM parameters outside the query of link: in the path, because
// the "?" is missing, or in the fragment.
func checkMisplacedUTMParams(findings *findingList, link *syntax.Node) {
	parts := link.Link
	offset := indexUTMParam(parts.Path, "&;")
	if offset > 0 && strings.Contains(parts.Path[:offset], "&") && !strings.Contains(parts.Path, "://") {
		finding := addMisplacedUTMParam(findings, link, parts.PathOffset+offset, "&")
		ampersand := strings.IndexByte(parts.Path, '&')
		if ampersand+urlscan.SeparatorLen(parts.Path[ampersand:]) == offset {
			edit := syntax.Edit{Node: link, Start: parts.PathOffset + ampersand, End: finding.NodeOffset, Text: "?"}
			finding.setRepair(func() []syntax.Edit { return []syntax.Edit{edit} })
		}
	}
	if offset := indexUTMParam(parts.Fragment, "?&"); offset >= 0 {
		finding := addMisplacedUTMParam(findings, link, parts.FragmentOffset+offset, "#")
		if edits := moveUTMParamsToQuery(link); edits != nil {
			finding.setRepair(func() []syntax.Edit { return edits })
		}
	}
}

func addMisplacedUTMParam(findings *findingList, link *syntax.Node, offset int, delimiter string) *Finding {
	suffix := link.Value[offset:]
	return findings.add(CampaignLost, link, offset, suffix[:urlscan.NameChars.PrefixLen(suffix)], delimiter)
}

// indexUTMParam returns the offset of the first "utm_" in s if it begins a UTM parameter with a
// value, at the start of s or after one of delimiters. Otherwise it returns -1.
func indexUTMParam(s, delimiters string) int {
	i := strings.Index(s, "utm_")
	if i < 0 || i > 0 && !strings.Contains(delimiters, s[i-1:i]) || !urlscan.StartsWithPair(s[i:]) {
		return -1
	}
	if name, _, _ := strings.Cut(s[i:], "="); !tracker.IsUTMParam(name) {
		return -1
	}
	return i
}

// moveUTMParamsToQuery returns the edits that move the UTM parameters in the fragment of link to
// the end of its query, or nil. A duplicate parameter is not moved, because the intended value is ambiguous.
func moveUTMParamsToQuery(link *syntax.Node) []syntax.Edit {
	parts, fragment := link.Link, link.Child(syntax.Fragment)
	mayBePlainText := parts.PathOffset == 0 && !strings.HasPrefix(parts.Path, "/")
	if mayBePlainText || fragment == nil || fragment.Child(syntax.Query) == nil || service.IsSigned(link) {
		return nil
	}
	fragmentQuery := fragment.Child(syntax.Query)
	countByName := map[string]int{}
	for pair := range urlscan.Pairs(parts.Query + "&" + fragmentQuery.Value) {
		countByName[pair.Name]++
	}
	var moved, kept []string
	for pair := range urlscan.Pairs(fragmentQuery.Value) {
		text := fragmentQuery.Value[pair.Start:pair.End]
		if tracker.IsUTMParam(pair.Name) && countByName[pair.Name] == 1 {
			moved = append(moved, text)
		} else {
			kept = append(kept, text)
		}
	}
	if moved == nil {
		return nil
	}
	queryEnd := parts.FragmentOffset - len("#")
	insertion := syntax.Edit{
		Node:  link,
		Start: queryEnd,
		End:   queryEnd,
		Text:  chooseParamSeparator(link.Value[:queryEnd], parts.Query) + strings.Join(moved, "&"),
	}
	removal := syntax.Edit{
		Node:  link,
		Start: parts.FragmentOffset + fragmentQuery.Start(),
		End:   parts.FragmentOffset + fragmentQuery.End(),
		Text:  strings.Join(kept, "&"),
	}
	if kept == nil && fragmentQuery.Start() > 0 {
		removal.Start -= len("?")
	}
	if kept == nil && removal.Start == parts.FragmentOffset && removal.End == len(link.Value) {
		removal.Start = queryEnd
	}
	return []syntax.Edit{insertion, removal}
}

// chooseParamSeparator returns the "?", "&" or "" needed to append a parameter to url, which has no fragment.
func chooseParamSeparator(url, query string) string {
	switch {
	case query == "" && !strings.HasSuffix(url, "?"):
		return "?"
	case query != "" && !strings.HasSuffix(query, "&"):
		return "&"
	}
	return ""
}
