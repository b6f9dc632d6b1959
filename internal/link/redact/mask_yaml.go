package redact

import (
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// preserveYAML confines the sorted edits of n to its tokens, if n.Value is YAML, so that it stays valid
// and keeps its structure. What an edit covers of any scalar or comment is still replaced.
func preserveYAML(n *syntax.Node, edits []syntax.Edit) []syntax.Edit {
	tokens := tokenizeYAML(n.Value)
	if tokens == nil {
		return edits
	}
	keyCounts := map[yamlKey]int{}
	var confined []syntax.Edit
	for _, token := range tokens {
		for len(edits) > 0 && edits[0].End <= token.start {
			edits = edits[1:]
		}
		var tokenEdits []syntax.Edit
		for _, edit := range edits {
			if edit.Start >= token.end {
				break
			}
			if isJSONString(edit.Text) && !token.containsEdit(edit) { // It replaces an entire JSON value.
				confined = append(confined, edit)
			} else {
				tokenEdits = append(tokenEdits, confineEdit(n.Value, edit, token))
			}
		}
		tokenEdits = syntax.SortEdits(tokenEdits)
		if token.mapping != nil && len(tokenEdits) > 0 {
			key := yamlKey{token.mapping, syntax.SpliceRange(n.Value, token.start, token.end, tokenEdits)}
			keyCounts[key]++
			if count := keyCounts[key]; count > 1 {
				tokenEdits[len(tokenEdits)-1].Text += strconv.Itoa(count)
			}
		}
		confined = append(confined, tokenEdits...)
	}
	return syntax.SortEdits(confined)
}

// A yamlKey is a key after redaction. Keys of one mapping that have become equal are numbered.
type yamlKey struct {
	mapping *yaml.Node
	text    string
}

func isJSONString(s string) bool { return strings.HasPrefix(s, `"`+Redacted) }

// confineEdit returns the part of edit that is inside token, with a replacement that is valid there.
func confineEdit(text string, edit syntax.Edit, token yamlToken) syntax.Edit {
	if !token.containsEdit(edit) || strings.ContainsAny(edit.Text, token.reservedChars) {
		edit.Start, edit.End, edit.Text = max(edit.Start, token.start), min(edit.End, token.end), Redacted
	}
	if token.isBinary {
		edit.Start, edit.End, edit.Text = token.start, token.end, Redacted
	}
	switch token.reservedChars {
	case "'": // Inside these quotes, a quote is doubled.
		edit.Start -= singleQuotes.SuffixLen(text[token.start:edit.Start]) % 2
		edit.End += singleQuotes.PrefixLen(text[edit.End:token.end]) % 2
	case `"`:
		edit.Start, _ = findEscape(text[:token.end], edit.Start)
		_, edit.End = findEscape(text[:token.end], edit.End)
	}
	return edit
}

// escapeLengths contains the escapes that are longer than two bytes, by their second byte (YAML 1.2 §5.7).
var escapeLengths = map[byte]int{'x': len(`\xXX`), 'u': len(`\uXXXX`), 'U': len(`\UXXXXXXXX`)}

var backslashes, singleQuotes = urlscan.NewByteSet(`\`), urlscan.NewByteSet("'")

// findEscape returns the span of the escape sequence that offset splits, or else an empty span at offset.
func findEscape(text string, offset int) (start, end int) {
	for start = offset - 1; start >= max(offset-escapeLengths['U'], 0); start-- {
		if backslashes.SuffixLen(text[:start+1])%2 == 0 || start+1 == len(text) {
			continue
		}
		if end = start + max(escapeLengths[text[start+1]], len(`\n`)); end > offset {
			return start, end
		}
	}
	return offset, offset
}
