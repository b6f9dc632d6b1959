package edit

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
)

// A listEntry is one line of a parameter list, the editable form of a link. The list has the base
// URL, and then "name = value" for each parameter, with nested parameters indented.
type listEntry struct {
	text        string // the line without its indentation
	name, value string // in the form of formatForDisplay
	isPair      bool   // text contains "="
	children    []*listEntry
	node        *syntax.Node // set by buildEntries
	lineNumber  int          // set by parseParamList
}

// expandedValue is displayed instead of a collection whose members are listed as child entries.
const expandedValue = "…"

// These symbols represent the characters that cannot be displayed in a line.
const (
	lineBreakSymbol = '↵'
	tabSymbol       = '⇥'
)

var symbolDecoder = strings.NewReplacer(string(lineBreakSymbol), "\n", string(tabSymbol), "\t")

// FormatParamList returns the parameter list of link, or of its destination if it is a redirect URL.
// It returns "" if a list cannot represent the query.
func FormatParamList(link *syntax.Node) string {
	if hasBase64Query(link.Target()) {
		return ""
	}
	var builder strings.Builder
	builder.WriteString(parser.GetBaseURL(link.Target()))
	writeEntries(&builder, buildEntries(link.Target()), 0)
	return strings.TrimPrefix(builder.String(), "\n")
}

// hasBase64Query reports whether the query of link is one base64 string instead of parameters.
func hasBase64Query(link *syntax.Node) bool {
	query := link.Child(syntax.Query)
	return query != nil && query.Child(syntax.Segment) != nil
}

func writeEntries(builder *strings.Builder, entries []*listEntry, depth int) {
	for _, entry := range entries {
		builder.WriteString("\n" + strings.Repeat("  ", depth) + entry.text)
		writeEntries(builder, entry.children, depth+1)
	}
}

// buildEntries returns an entry for each parameter in the query and the fragment of parent if it is
// a link, and otherwise for each member of that collection.
func buildEntries(parent *syntax.Node) (entries []*listEntry) {
	for _, n := range parent.Params() {
		if parent.Link != nil && n.Parent.Kind != syntax.Query {
			continue // The base URL includes it.
		}
		entry := &listEntry{node: n, name: formatForDisplay(n.Name), isPair: true}
		if parent.Link != nil && n.Parent.Parent.Kind == syntax.Fragment {
			entry.name = "#" + entry.name
		}
		if inner := findExpandableNode(n); inner != nil {
			entry.children, entry.value = buildEntries(inner), expandedValue
			if inner.Link != nil && parser.GetBaseURL(inner) != "" {
				entry.value = formatForDisplay(parser.GetBaseURL(inner))
			}
		} else {
			entry.value = formatForDisplay(n.Value)
		}
		entry.text = strings.TrimSpace(entry.name + " = " + entry.value)
		entries = append(entries, entry)
	}
	return entries
}

// findExpandableNode returns the link or the collection in the value of n if it has writable members,
// or else nil.
func findExpandableNode(n *syntax.Node) *syntax.Node {
	inner := n.Innermost()
	if link := n.AsLink(); link != nil && link.Target() == link {
		inner = link
	}
	if inner.Link == nil && !parser.IsCollection(inner) || isReadOnly(inner) || inner.Params() == nil ||
		hasBase64Query(inner) {
		return nil
	}
	return inner
}

// parseParamList returns the top-level entries of text. The parent of an entry is the nearest preceding
// one with less indentation.
func parseParamList(text string) []*listEntry {
	type level struct {
		indent int
		entry  *listEntry
	}
	stack, lineNumber := []level{{-1, &listEntry{}}}, 0
	for line := range strings.Lines(text) {
		lineNumber++
		entry := &listEntry{text: strings.TrimSpace(line), lineNumber: lineNumber}
		if entry.text == "" {
			continue
		}
		indent := utf8.RuneCountInString(strings.TrimSuffix(line, strings.TrimLeftFunc(line, unicode.IsSpace)))
		for stack[len(stack)-1].indent >= indent {
			stack = stack[:len(stack)-1]
		}
		parent := stack[len(stack)-1].entry
		parent.children = append(parent.children, entry)
		stack = append(stack, level{indent, entry})
	}
	return stack[0].entry.children
}

// parseNameAndValue splits entry.text at its "=". A name can itself contain "=", so in order of precedence
// the delimiter is the "=" after one of namesWithEquals, the first " = ", or the first "=".
func (entry *listEntry) parseNameAndValue(namesWithEquals []string) {
	equalsIndex := strings.Index(entry.text+" ", " = ")
	if equalsIndex < 0 || entry.text[0] == '=' {
		equalsIndex = strings.IndexByte(entry.text, '=')
	}
	for _, name := range namesWithEquals {
		suffix, hasName := strings.CutPrefix(entry.text, name)
		if hasName && strings.HasPrefix(strings.TrimSpace(suffix), "=") {
			equalsIndex = max(equalsIndex, len(name))
		}
	}
	if equalsIndex >= 0 {
		_, value, _ := strings.Cut(entry.text[equalsIndex:], "=")
		entry.name = strings.TrimSpace(entry.text[:equalsIndex])
		entry.value, entry.isPair = strings.TrimSpace(value), true
	}
}

// formatContent returns the value of entry, followed by the lines of its children.
func (entry *listEntry) formatContent() string {
	var builder strings.Builder
	builder.WriteString(entry.value)
	writeEntries(&builder, entry.children, 0)
	return builder.String()
}
