package fakeslack

import (
	"iter"
	"regexp"
	"slices"
	"sync"
)

// PlainText returns the displayed text of n and its elements. For a date it returns the fallback text.
func (n *Node) PlainText() (text string) {
	if n == nil {
		return ""
	}
	switch {
	case n.Text != nil && n.Text.Object != nil:
		text = n.Text.Object.PlainText()
	case n.Text != nil:
		text = n.Text.String
	case n.User != "":
		text = "<@" + n.User + ">"
	case n.Type == "date":
		text = n.Fallback
	default:
		text = n.URL
	}
	for i := range n.Elements {
		text += n.Elements[i].PlainText()
	}
	return text
}

// walk calls visit for each of nodes and their descendants, in document order.
func walk(nodes []Node, visit func(Node)) {
	for _, n := range nodes {
		visit(n)
		for _, child := range []*Node{getTextObject(n), n.Label, n.Element, n.Hint, n.Description} {
			if child != nil {
				walk([]Node{*child}, visit)
			}
		}
		walk(slices.Concat(n.Elements, n.Fields, n.Options), visit)
		for _, row := range n.Rows {
			walk(row, visit)
		}
	}
}

// HasElement reports whether blocks contain an element whose type is elementType, which may be "" for none.
func HasElement(blocks []Node, elementType string) (isFound bool) {
	if elementType != "" {
		walk(blocks, func(n Node) { isFound = isFound || n.Type == elementType })
	}
	return isFound
}

// Controls yields the buttons and menus in blocks.
func Controls(blocks []Node) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for _, block := range blocks {
			for _, element := range block.Elements {
				if block.Type == "actions" && !yield(element) {
					return
				}
			}
		}
	}
}

// CodeBlocks returns the text of each rich_text_preformatted element in blocks.
func CodeBlocks(blocks []Node) (texts []string) {
	walk(blocks, func(n Node) {
		if n.Type == "rich_text_preformatted" {
			texts = append(texts, n.PlainText())
		}
	})
	return texts
}

// Checkboxes returns the options of all checkbox groups in blocks.
func Checkboxes(blocks []Node) (options []Node) {
	walk(blocks, func(n Node) {
		if n.Type == "checkboxes" {
			options = append(options, n.Options...)
		}
	})
	return options
}

var mrkdwnLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(<?)(\w+://[^\s|>]+)`) })

// ClickableURLs returns all clickable URLs in blocks: those of link elements, buttons and mrkdwn text.
func ClickableURLs(blocks []Node) (urls []string) {
	walk(blocks, func(n Node) {
		if n.URL != "" {
			urls = append(urls, n.URL)
		}
		if n.Type != "mrkdwn" {
			return
		}
		for _, match := range mrkdwnLink().FindAllStringSubmatch(n.PlainText(), -1) {
			isMarkedUp := match[1] != ""
			if isMarkedUp || !n.Verbatim {
				urls = append(urls, match[2])
			}
		}
	})
	return urls
}
