package lint

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"urlbot/internal/link/syntax"
)

// checkSurroundingWhitespace reports leading or trailing whitespace in value, which is the value of n, a parameter
// or a path segment, with its literal plus signs restored.
func checkSurroundingWhitespace(findings *findingList, n *syntax.Node, value string) {
	trimmed := strings.TrimSpace(value)
	if len(trimmed) == len(value) {
		return
	}
	offset, raw := 0, n.Raw()
	r, _ := utf8.DecodeRuneInString(value)
	isRawSpace := strings.HasPrefix(raw, " ")
	if !unicode.IsSpace(r) {
		offset, isRawSpace = len(trimmed), strings.HasSuffix(raw, " ")
		r, _ = utf8.DecodeRuneInString(value[offset:])
	}
	// A message or a document may end in a line break, but a token must not.
	isInDocument := unicode.IsControl(r) && (strings.ContainsFunc(trimmed, unicode.IsSpace) || len(n.Children()) > 0)
	if isRawSpace || isInDocument { // checkSpaces reports a raw space.
		return
	}
	name := ""
	if n.Kind == syntax.Param {
		name = n.Name
	}
	findings.add(SurroundingWhitespace, n, offset, name, string(r))
}
