package report

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"urlbot/internal/link/syntax"
	"urlbot/internal/textutil"
)

// formatParamsJSON returns the parameters of a link as an indented JSON object, or those of several links as an
// array with one object for each. It returns "" if no link has a parameter.
func formatParamsJSON(links []*syntax.Node) string {
	objects, hasParams := make([]string, len(links)), false
	for i, link := range links {
		members := formatJSONMembers(link.Target())
		objects[i] = "{" + strings.Join(members, ",") + "}"
		hasParams = hasParams || members != nil
	}
	if !hasParams {
		return ""
	}
	if len(links) == 1 {
		return indentJSON(objects[0])
	}
	return indentJSON("[" + strings.Join(objects, ",") + "]")
}

// formatJSONMembers returns a member for each name in the query and the fragment of link, in order of first
// occurrence. The values of a repeated name form an array.
func formatJSONMembers(link *syntax.Node) (members []string) {
	var names []string
	valuesByName := map[string][]string{}
	for _, param := range link.Params() {
		if param.Kind == syntax.Password {
			continue
		}
		if valuesByName[param.Name] == nil {
			names = append(names, param.Name)
		}
		valuesByName[param.Name] = append(valuesByName[param.Name], quoteJSON(param.Value))
	}
	for _, name := range names {
		value := strings.Join(valuesByName[name], ",")
		if len(valuesByName[name]) > 1 {
			value = "[" + value + "]"
		}
		members = append(members, quoteJSON(name)+":"+value)
	}
	return members
}

// quoteJSON returns text as a JSON string. It escapes invisible characters, because the view would replace them
// with markers and so change the copied value.
func quoteJSON(text string) string {
	var encoded, quoted strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // Encoding a string cannot fail.
	rest := strings.TrimSuffix(encoded.String(), "\n")
	for {
		index, invisible := textutil.IndexInvisible(rest)
		if index < 0 {
			return quoted.String() + rest
		}
		quoted.WriteString(rest[:index])
		for _, unit := range utf16.Encode([]rune{invisible}) {
			fmt.Fprintf(&quoted, `\u%04x`, unit)
		}
		rest = rest[index+utf8.RuneLen(invisible):]
	}
}
