package redact

import (
	"strings"

	"urlbot/internal/link/secret"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// preserveJSON adjusts the sorted edits of the JSON object or array n so that it stays valid. An edit
// inside a string without escapes is unchanged. Any other replaces each scalar that it overlaps by a
// string, and keeps the punctuation.
func preserveJSON(n *syntax.Node, edits []syntax.Edit) (adjusted []syntax.Edit) {
	text := n.Value
	if first := edits[0]; first.End == len(text) && first.Start == 0 {
		if secret.IsNestedJSON(n) {
			return []syntax.Edit{n.Replace(`"` + first.Text + `"`)}
		}
		return edits
	}
	for start, end := findNextScalar(text, 0); start < end && len(edits) > 0; start, end = findNextScalar(text, end) {
		for len(edits) > 0 && edits[0].End <= start {
			edits = edits[1:]
		}
		for len(edits) > 0 && edits[0].Start < end {
			isInString := text[start] == '"' && start < edits[0].Start && edits[0].End < end
			if !isInString || strings.Contains(text[start:end], `\`) {
				adjusted = append(adjusted, syntax.Edit{Node: n, Start: start, End: end, Text: `"` + Redacted + `"`})
				break
			}
			adjusted = append(adjusted, edits[0])
			edits = edits[1:]
		}
	}
	return adjusted
}

var jsonPunctuation = urlscan.Whitespace.With("{}[],:")

// findNextScalar returns the range of the first string, number or literal in text[from:]. text must be valid JSON.
func findNextScalar(text string, from int) (start, end int) {
	start = from + jsonPunctuation.PrefixLen(text[from:])
	if !strings.HasPrefix(text[start:], `"`) {
		return start, start + jsonPunctuation.Index(text[start:])
	}
	for end = start + 1; text[end] != '"'; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	return start, end + 1
}
