package detect

import (
	"strings"

	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
)

// Padding has the characters that may surround a link without being prose.
const Padding = " \t\n\u00A0\"'`<>“”‘’"

// RemoveProse returns the links and the structured text (JSON, cookies, a curl command) of analysis, one per line,
// without the words around them. If there is no link or no such word, hadProse is false and text is empty.
func RemoveProse(analysis *lint.Analysis) (text string, hadProse bool) {
	root := analysis.Root
	if root.Format() != parser.Text || len(analysis.Links()) == 0 {
		return "", false
	}
	var kept []string
	offset := 0
	for i := range root.Children() {
		if child := &root.Children()[i]; !isEncodedProse(child) {
			end := findEnd(child)
			kept = append(kept, root.Value[child.Start():end])
			hadProse = hadProse || strings.Trim(root.Value[offset:child.Start()], Padding) != ""
			offset = end
		}
	}
	if !hadProse && strings.Trim(root.Value[offset:], Padding) == "" {
		return "", false
	}
	return strings.Join(kept, "\n"), true
}

// findEnd returns the end offset of n in its parent. It includes the closing delimiter of a Markdown or Slack link,
// which the node does not.
func findEnd(n *syntax.Node) int {
	suffix := n.Parent.Value[n.End():]
	if n.Format() == parser.Markdown && (strings.HasPrefix(suffix, ")") || strings.HasPrefix(suffix, ">")) {
		return n.End() + 1
	}
	return n.End()
}

// isEncodedProse reports whether n is a percent-encoded or base64-encoded word that contains no link.
func isEncodedProse(n *syntax.Node) bool {
	isWord := n.Format() == parser.EncodedWord || n.Format() == parser.EmbeddedBase64
	return isWord && n.Innermost().Child(syntax.Link) == nil
}
