package parser

import (
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// IsCollection reports whether n is an object or an array in JSON, Rison or JSURL.
func IsCollection(n *syntax.Node) bool {
	return n.Format() == JSON || n.Format() == Rison || n.Format() == JSURL
}

// IsList reports whether n is an array in JSON, Rison or JSURL.
func IsList(n *syntax.Node) bool {
	value := strings.TrimSpace(n.Value)
	return IsCollection(n) &&
		(strings.HasPrefix(value, "[") || strings.HasPrefix(value, "!(") || strings.HasPrefix(value, "~(~"))
}

// FormatMember serializes name and value as a member of container, and returns it with the separator
// between members. The separator is "" if the format does not support adding members. encode is applied
// only in percent-encoded formats.
func FormatMember(container *syntax.Node, name, value string, encode func(string) string) (member, separator string) {
	switch container.Format() {
	case Query:
		return encode(name) + "=" + encode(value), urlscan.DetectSeparator(container.Value)
	case MatrixParams:
		return encode(name) + "=" + encode(value), ";"
	case Cookies:
		return encode(name) + "=" + encode(value), "; "
	case Properties:
		if strings.ContainsAny(value, `;{"'`) {
			value = "{" + braceEncoding.Encode(value) + "}"
		}
		return name + "=" + value, ";"
	case JSON:
		name, value = `"`+jsonStringEncoding{}.Encode(name)+`"`, syntax.Literal.Encode(value)
	case Rison:
		name = risonUnquotedEncoding{}.Encode(name)
		if parseRisonMembers(value) == nil {
			value = risonUnquotedEncoding{}.Encode(value)
		}
	default:
		return "", ""
	}
	if IsList(container) {
		return value, ","
	}
	return name + ":" + value, ","
}
