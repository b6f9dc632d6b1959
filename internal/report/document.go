package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"strings"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
)

// A Document is JSON or XML that the text contains.
type Document struct {
	IsInParam bool
	ParamName string
	Indented  string
}

// maxDocuments keeps the full response within Slack's limit of 100 blocks in a modal.
const maxDocuments = 10

// appendDocuments appends the outermost JSON and XML documents in n to documents.
func appendDocuments(documents []Document, n *syntax.Node) []Document {
	isJSONMember := n.Parent != nil && n.Parent.Format() == parser.JSON && n.Encoding == nil
	isDocument := n.Format() == parser.JSON && !isJSONMember || n.Format() == parser.XML
	if isDocument && len(documents) < maxDocuments {
		documents = append(documents, Document{
			IsInParam: n.EnclosingParam() != nil,
			ParamName: n.EnclosingParamName(),
			Indented:  indentDocument(n),
		})
	}
	for i := range n.Children() {
		documents = appendDocuments(documents, &n.Children()[i])
	}
	return documents
}

// indentDocument returns the indented value of n. It does not indent JSON that exceeds the parser's
// limits, because the indentation of deep nesting is quadratic in size.
func indentDocument(n *syntax.Node) string {
	if n.Format() == parser.XML {
		return indentXML(n.Value)
	}
	if hasUnparsedJSON(n) {
		return n.Value
	}
	return indentJSON(n.Value)
}

// indentJSON indents text, which must be valid JSON.
func indentJSON(text string) string {
	var out bytes.Buffer
	_ = json.Indent(&out, []byte(text), "", "  ")
	return out.String()
}

func hasUnparsedJSON(n *syntax.Node) bool {
	for i := range n.Children() {
		if child := &n.Children()[i]; child.Format() == parser.JSON && hasUnparsedJSON(child) {
			return true
		}
	}
	return n.UnparsedLen() > 0
}

// indentXML starts each element of text on a new line, and preserves the bytes of each token.
func indentXML(text string) string {
	var out strings.Builder
	decoder := xml.NewDecoder(strings.NewReader(text))
	depth, isLeaf := 0, false
	for {
		start := decoder.InputOffset()
		token, err := decoder.RawToken()
		if err != nil {
			return strings.TrimSpace(out.String() + text[start:])
		}
		_, isStart := token.(xml.StartElement)
		_, isEnd := token.(xml.EndElement)
		if isEnd {
			depth = max(depth-1, 0)
		}
		if isStart || isEnd && !isLeaf {
			out.WriteString("\n" + strings.Repeat("  ", min(depth, MaxDepth)))
		}
		out.WriteString(strings.TrimSpace(text[start:decoder.InputOffset()]))
		if isStart {
			depth++
		}
		isLeaf = isStart || isLeaf && !isEnd
	}
}
