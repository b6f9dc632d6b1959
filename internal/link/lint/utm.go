package lint

import (
	"slices"
	"strconv"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
	"urlbot/internal/textutil"
)

var (
	standardUTMNames = strings.Fields("utm_source utm_medium utm_campaign utm_term utm_content utm_id")
	requiredUTMNames = standardUTMNames[:3] // must not be empty
)

// CheckCampaigns reports UTM parameters that analytics tools would ignore or attribute incorrectly.
func CheckCampaigns(a *Analysis) []Finding {
	var findings findingList
	for _, link := range a.Links() {
		if query := link.Target().Child(syntax.Query); query != nil {
			checkUTMParams(&findings, query)
		}
	}
	checkUTMConsistency(&findings, a.Links())
	return findings
}

// hasUTMPrefix reports whether name starts with "utm" or the common typo "umt", ignoring case
// and leading punctuation.
func hasUTMPrefix(name string) bool {
	name = name[urlscan.Alnum.Index(name):]
	return urlscan.HasPrefixFold(name, "utm") || urlscan.HasPrefixFold(name, "umt")
}

// checkUTMParams reports the misspelled, repeated and unfilled UTM parameters of query.
func checkUTMParams(findings *findingList, query *syntax.Node) {
	seenNames := make([]string, 0, 8) // on the stack
	for i := range query.Children() {
		n := &query.Children()[i]
		if n.Kind != syntax.Param || !hasUTMPrefix(n.Name) {
			continue
		}
		finding := Finding{Code: UTMParam, Node: n, Name: n.Name}
		switch {
		case !slices.Contains(standardUTMNames, n.Name):
			finding.Reason, finding.Detail = UTMMisspelled, suggestUTMName(n.Name)
			if finding.Detail == "" {
				continue
			}
		case slices.Contains(seenNames, n.Name):
			finding.Reason = UTMRepeated
		case isUnfilled(n):
			finding.Reason = UTMUnfilled
		default:
			seenNames = append(seenNames, n.Name)
			continue
		}
		*findings = append(*findings, finding)
	}
}

// suggestUTMName returns the standard name of which name is a misspelling, or "". Some tools
// define their own parameters, such as "utm_cid", so shorter names allow a smaller edit distance.
func suggestUTMName(name string) string {
	name = strings.ToLower(strings.TrimSpace(name))
	for _, candidate := range standardUTMNames {
		maxDistance := len(candidate) / 5
		if candidate == "utm_id" {
			maxDistance = 0
		}
		lengthDifference := max(len(name)-len(candidate), len(candidate)-len(name))
		if lengthDifference <= maxDistance && textutil.EditDistance(name, candidate) <= maxDistance {
			return candidate
		}
	}
	return ""
}

// isUnfilled reports whether a template or script failed to set the value of the UTM parameter param.
func isUnfilled(param *syntax.Node) bool {
	if param.Value == "" {
		return slices.Contains(requiredUTMNames, param.Name)
	}
	return param.Value == "undefined" || param.Value == "null" || urlscan.ContainsPlaceholder(param.Value)
}

// checkUTMConsistency reports the links that lack a UTM parameter that the others have, and
// those whose value differs from the others only in letter case.
func checkUTMConsistency(findings *findingList, links []*syntax.Node) {
	if len(links) < 2 {
		return
	}
	hasUTMParams := make([]bool, len(links))
	params := make([][]*syntax.Node, len(standardUTMNames)) // indexed by name, then by link
	for nameIndex := range params {
		params[nameIndex] = make([]*syntax.Node, len(links))
	}
	for linkIndex, link := range links {
		for _, param := range link.Params() {
			if nameIndex := slices.Index(standardUTMNames, param.Name); nameIndex >= 0 {
				params[nameIndex][linkIndex], hasUTMParams[linkIndex] = param, true
			}
		}
	}
	for nameIndex, name := range standardUTMNames {
		addFinding := func(reason Reason, linkIndexes []int) {
			if linkIndexes != nil {
				finding := findings.add(UTMParam, links[linkIndexes[0]], 0, name, formatLinkNumbers(linkIndexes))
				finding.Reason = reason
			}
		}
		addFinding(UTMMissing, findMissingParams(params[nameIndex], hasUTMParams))
		addFinding(UTMCaseMismatch, findCaseMismatches(params[nameIndex]))
	}
}

// findMissingParams returns the indexes at which paramByLink is nil, if at least half of the links
// have the parameter. At exactly half, it skips links with no UTM parameter at all, which are
// assumed not to belong to the campaign.
func findMissingParams(paramByLink []*syntax.Node, hasUTMParams []bool) (linkIndexes []int) {
	count := 0
	for _, param := range paramByLink {
		if param != nil {
			count++
		}
	}
	for i, param := range paramByLink {
		if param == nil && (2*count > len(paramByLink) || 2*count == len(paramByLink) && hasUTMParams[i]) {
			linkIndexes = append(linkIndexes, i)
		}
	}
	return linkIndexes
}

// findCaseMismatches returns the indexes of the values that differ only in letter case from a
// more frequent value, or from an equally frequent, earlier one.
func findCaseMismatches(paramByLink []*syntax.Node) (linkIndexes []int) {
	countByValue := map[string]int{}
	for _, param := range paramByLink {
		if param != nil {
			countByValue[param.Value]++
		}
	}
	mostFrequent := map[string]string{} // keyed by the lowercase value
	for _, param := range paramByLink {
		if param != nil && countByValue[param.Value] > countByValue[mostFrequent[strings.ToLower(param.Value)]] {
			mostFrequent[strings.ToLower(param.Value)] = param.Value
		}
	}
	for i, param := range paramByLink {
		if param != nil && param.Value != "" && mostFrequent[strings.ToLower(param.Value)] != param.Value {
			linkIndexes = append(linkIndexes, i)
		}
	}
	return linkIndexes
}

// formatLinkNumbers formats linkIndexes as a list of 1-based numbers, truncated after ten.
func formatLinkNumbers(linkIndexes []int) string {
	var numbers []string
	for _, index := range linkIndexes[:min(len(linkIndexes), 10)] {
		numbers = append(numbers, strconv.Itoa(index+1))
	}
	if len(linkIndexes) > len(numbers) {
		numbers = append(numbers, "…")
	}
	return strings.Join(numbers, ", ")
}
