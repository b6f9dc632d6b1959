package engine

import (
	"iter"
	"strings"

	"urlbot/internal/link/lint"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A line is one line of an analyzed text, or with --whole the entire text.
type line struct {
	number int
	start  int // the byte offset in the text
	text   string
	// The links, and the parameters outside any link, that start on this line.
	links, params []*syntax.Node
}

// forEachLine calls visit for each line of analysis, and distributes its links and params among the lines.
func forEachLine(analysis *lint.Analysis, params []*syntax.Node, isWhole bool, firstLine int, visit func(line)) {
	text, links := analysis.Root.Value, analysis.Links()
	var locator syntax.Locator
	for number, start := firstLine, 0; start <= len(text); number++ {
		end := len(text)
		if !isWhole {
			end = start + urlscan.IndexOrEnd(text[start:], '\n')
		}
		current := line{number: number, start: start, text: text[start:end], links: links, params: params}
		if end < len(text) {
			current.links = takeNodesUpTo(end, links, &locator)
			current.params = takeNodesUpTo(end, params, &locator)
		}
		visit(current)
		links, params = links[len(current.links):], params[len(current.params):]
		start = end + len("\n")
	}
}

// takeNodesUpTo returns the prefix of nodes that start at or before offset.
func takeNodesUpTo(offset int, nodes []*syntax.Node, locator *syntax.Locator) []*syntax.Node {
	for i, n := range nodes {
		if locator.Offset(n, 0) > offset {
			return nodes[:i]
		}
	}
	return nodes
}

// Lines yields the line number and the content of each line of text, numbered from firstLine. If isWhole is
// set, it yields all of text once. CRLF and CR are converted to LF.
func Lines(text string, isWhole bool, firstLine int) iter.Seq2[int, string] {
	return splitLines(normalizeLineEndings(text), isWhole, firstLine)
}

func splitLines(text string, isWhole bool, firstLine int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		if isWhole {
			yield(firstLine, text)
			return
		}
		number := firstLine
		for content := range strings.SplitSeq(text, "\n") {
			if !yield(number, content) {
				return
			}
			number++
		}
	}
}

func normalizeLineEndings(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// LastWord returns the part of text after its last space, tab or line break.
func LastWord(text string) string { return text[strings.LastIndexAny(text, " \t\n")+1:] }
