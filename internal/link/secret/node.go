package secret

import (
	"cmp"
	"strconv"
	"strings"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// IsFreeText reports whether n is plain text or HTML, in which the parser does not recognize every field.
func IsFreeText(n *syntax.Node) bool { return n.Format() == parser.Text || n.Format() == parser.HTML }

// IsNestedJSON reports whether n is an object or an array inside JSON, including one that is unparsed
// because of the depth limit. Unlike a string or a number, such a node has no Encoding.
func IsNestedJSON(n *syntax.Node) bool {
	return n.Kind == syntax.Field && n.Encoding == nil && n.Parent.Format() == parser.JSON
}

// resolveNameAndGroup returns the name that rules match for param, and the node that contains its
// siblings. The name comes from a sibling "name" field, a preceding command-line option, the
// first element of a pair, the enclosing array, or else param itself.
func resolveNameAndGroup(param *syntax.Node) (name string, group *syntax.Node) {
	parent := param.Parent
	if param.Kind != syntax.Field {
		return param.Name, parent
	}
	if nameField := findNameField(param); nameField != nil {
		return nameField.Value, cmp.Or(parent.Parent, parent)
	}
	if option := getPrecedingElement(param); isOption(option) && !strings.HasPrefix(param.Value, "--") {
		return option, parent
	}
	if isPairValue(param) {
		return getPrecedingElement(param), parent.Parent
	}
	if parent.Kind == syntax.Field && urlscan.Digits.MatchesAll(param.Name) {
		return parent.Name, parent.Parent
	}
	return param.Name, parent
}

// isPairValue reports whether field is the value in a list of [name, value] pairs whose name starts with a letter.
func isPairValue(field *syntax.Node) bool {
	pair := field.Parent
	if field.Name != "1" || len(pair.Children()) != 2 || pair.Kind != syntax.Field {
		return false
	}
	return urlscan.Digits.MatchesAll(pair.Name) && urlscan.Letters.MatchesAt(pair.Children()[0].Value, 0)
}

// getPrecedingElement returns the value before element in its array, or "".
func getPrecedingElement(element *syntax.Node) string {
	if element.Kind != syntax.Field || !urlscan.Digits.MatchesAll(element.Name) {
		return ""
	}
	index, _ := strconv.Atoi(element.Name) // On overflow, index is out of range.
	siblings := element.Parent.Children()
	if index == 0 || index > len(siblings) {
		return ""
	}
	return siblings[index-1].Value
}

// maxSiblingFields is the maximum number of fields of an object that are searched for a field by name.
const maxSiblingFields = 32

// findNameField returns the sibling "name" or "key" field if field is called "value", as in a HAR
// file. Otherwise it returns nil.
func findNameField(field *syntax.Node) *syntax.Node {
	if !strings.EqualFold(field.Name, "value") {
		return nil
	}
	fields := field.Parent.Children()
	for i := range min(len(fields), maxSiblingFields) {
		if strings.EqualFold(fields[i].Name, "name") || strings.EqualFold(fields[i].Name, "key") {
			return &fields[i]
		}
	}
	return nil
}

// getPrecedingSegment returns the value of the path segment before segment, or "/" if there is none.
func getPrecedingSegment(segment *syntax.Node) string {
	slash := segment.Start() - len("/")
	previous := segment.Parent.FindChildContaining(slash-1, slash)
	if previous != nil && previous.Kind == syntax.Segment {
		return previous.Value
	}
	return "/"
}

// restorePlusSigns returns n.Value with "+" in place of each space that was decoded from one, so
// that base64, an email address or a phone number remains one token.
func restorePlusSigns(n *syntax.Node) string {
	if parser.PlusIsSpace(n.Encoding) && strings.Contains(n.Raw(), "+") && !strings.Contains(n.Raw(), "%20") {
		return strings.ReplaceAll(n.Value, " ", "+")
	}
	return n.Value
}
