package secret

import (
	"encoding/json"
	"time"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// harTypedFields must remain numbers or dates in HAR 1.2.
var harTypedFields = urlscan.NewWordSet(`startedDateTime expires lastAccess time status size compression
	headersSize bodySize hitCount blocked dns connect send wait receive ssl onContentLoad onLoad`)

// adjustHARSpans adds a span for each HAR body that has no named fields, and deletes the spans of
// harTypedFields. [Redacted] is valid base64, so a body's "encoding" field remains correct.
func adjustHARSpans(spans Spans, tree *syntax.Tree) {
	for _, n := range tree.Nodes() {
		switch {
		case n.Kind != syntax.Field:
		case isHARBody(n) && !isStructuredBody(n):
			spans.addEntireValue(n, Unparsed)
		case harTypedFields[n.Name] && spans[n] != nil && isInHAR(n) && isNumberOrDate(n):
			delete(spans, n)
		}
	}
}

// isHARBody reports whether field is the text of a request or response body. It also accepts a body in an
// excerpt of a HAR file, which has no "log" object.
func isHARBody(field *syntax.Node) bool {
	if field.Name != "text" {
		return false
	}
	object := field.Parent
	isContent := object.Name == "content" && (object.Parent.Name == "response" || getField(object, "mimeType") != "")
	return isContent || object.Name == "postData"
}

// isStructuredBody reports whether body is a JSON object, a JSON array or a URL-encoded form.
func isStructuredBody(body *syntax.Node) bool {
	if flowStartChars.MatchesAt(body.Value, urlscan.Whitespace.PrefixLen(body.Value)) {
		return json.Valid([]byte(body.Value))
	}
	isForm := urlscan.HasPrefixFold(getField(body.Parent, "mimeType"), "application/x-www-form-urlencoded")
	return isForm && urlscan.StartsWithPair(body.Value) && getField(body.Parent, "encoding") == ""
}

// getField returns the value of the field called name among the first [maxSiblingFields] of object, or "".
func getField(object *syntax.Node, name string) string {
	fields := object.Children()
	for i := range min(len(fields), maxSiblingFields) {
		if fields[i].Name == name {
			return fields[i].Value
		}
	}
	return ""
}

// isInHAR reports whether field is under "log.entries" or "log.pages", and not in a body or another string.
func isInHAR(field *syntax.Node) bool {
	for n := field.Parent; IsNestedJSON(n); n = n.Parent {
		if n.Parent.Name == "log" && (n.Name == "entries" || n.Name == "pages") {
			return true
		}
	}
	return false
}

func isNumberOrDate(field *syntax.Node) bool {
	_, err := time.Parse(time.RFC3339, field.Value)
	return err == nil || field.Encoding == syntax.Literal
}
