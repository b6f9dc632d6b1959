package lint

import (
	"slices"
	"strings"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
)

// CheckSyntax reports encoding errors that make a server parse a URL differently than its author
// intended. A finding that is probable but not certain has no repair.
func CheckSyntax(a *Analysis) []Finding {
	var findings findingList
	for _, n := range a.Nodes() {
		checkNode(a, &findings, n)
	}
	return findings
}

func checkNode(a *Analysis, findings *findingList, n *syntax.Node) {
	isQueryParam := n.Kind == syntax.Param && n.Parent.Kind == syntax.Query
	if n.Link == nil && unreservedChars.MatchesAll(n.Raw()) && n.Value == n.Raw() {
		// Most values are plain words, in which no check can find anything. Only their name or their end can be wrong.
		if isQueryParam {
			checkQuestionMarks(a, findings, n)
			checkSplitValue(findings, n)
		}
		return
	}
	hasMojibake := checkMojibake(a, findings, n) // The mojibake of "à" ends in a no-break space.
	switch {
	case n.Link != nil:
		checkLink(a, findings, n)
	case n.Kind == syntax.Query:
		checkEscapedSeparators(findings, n, 0)
	case isQueryParam:
		checkQuestionMarks(a, findings, n)
		checkDecodedEntities(findings, n)
		isSplit := checkSplitValue(findings, n)
		intendedValue := checkPlus(findings, n)
		if !isSplit && !hasMojibake {
			checkSurroundingWhitespace(findings, n, intendedValue)
		}
	case n.Kind == syntax.Segment && !hasMojibake:
		checkSurroundingWhitespace(findings, n, n.Value)
	}
	checkDoubleEncodedValue(a, findings, n)
}

// checkLink checks first for the errors that affect the component boundaries of link,
// because [FindRepairs] repairs the first finding.
func checkLink(a *Analysis, findings *findingList, link *syntax.Node) {
	checkPassword(findings, link)
	if !link.Nested && !isInEncodedLayer(link) && !link.Link.HasProperties(link.Value) {
		checkShellEscapes(findings, link)
		checkSpaces(findings, link, a.Stream)
		checkPercentSigns(findings, link)
	}
	switch {
	case link.IsRedirect():
		checkEscapedSeparators(findings, link, link.Link.QueryOffset)
		checkSplitDestination(findings, link)
	case isTopLevelComponent(link):
		checkNumberSign(findings, link)
		if !checkLeadingNumberSign(findings, link) { // Its repair also returns the UTM parameters to the query.
			checkMisplacedUTMParams(findings, link)
		}
	}
}

// checkShellEscapes reports the backslashes that a shell inserts into a pasted URL.
func checkShellEscapes(findings *findingList, link *syntax.Node) {
	if parser.IsShellEscaped(link) {
		finding := findings.add(ShellEscaped, link, strings.IndexByte(link.Value, '?'), "", "")
		finding.setRepair(func() []syntax.Edit { return replaceRaw(link, link.Value) })
	}
}

// FindRepairs returns the findings to repair next in link, an element of [syntax.Tree.Links].
// They all have the same code, so their edits do not overlap. A repair can move or expose other
// errors, so the caller must parse the result and call FindRepairs again.
func FindRepairs(a *Analysis, link *syntax.Node) []Finding {
	var findings findingList
	checkComponents(a, &findings, link)
	findings = slices.DeleteFunc(findings, func(f Finding) bool { return f.Repair == nil })
	if len(findings) == 0 {
		return nil
	}
	first := findings[0]
	if first.Node.Link != nil {
		return findings[:1]
	}
	return slices.DeleteFunc(findings, func(f Finding) bool { return f.Code != first.Code || f.Node.Link != nil })
}

// checkComponents checks n and its URL components, without descending into values.
func checkComponents(a *Analysis, findings *findingList, n *syntax.Node) {
	checkNode(a, findings, n)
	if hasComponents(n) {
		for i := range n.Children() {
			checkComponents(a, findings, &n.Children()[i])
		}
	}
}

// isInEncodedLayer reports whether link was percent-encoded in its entirety, including its spaces and "%".
func isInEncodedLayer(link *syntax.Node) bool {
	for n := link; n != nil; n = n.Parent {
		if n.Kind == syntax.Layer && parser.IsPercentEncoding(n.Encoding) {
			return true
		}
	}
	return false
}

func hasComponents(n *syntax.Node) bool {
	return n.Link != nil || n.Kind == syntax.Query || n.Kind == syntax.Fragment
}

// isTopLevelComponent reports whether n is a top-level link, its redirect destination, or a
// component of either. Only these are repaired: anything nested in a value is application data,
// even if it looks like a URL.
func isTopLevelComponent(n *syntax.Node) bool {
	for n.Kind != syntax.Link {
		n = n.Parent
		if n == nil || !hasComponents(n) {
			return false
		}
	}
	return !n.Nested
}
