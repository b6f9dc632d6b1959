package parser

import (
	"cmp"
	"strings"

	"urlbot/internal/link/syntax"
)

// GetHTTPMethod returns the HTTP method of the curl command that contains link, or "" if link is not an
// argument of curl.
func GetHTTPMethod(link *syntax.Node) string {
	if link.Parent.Format() != Curl {
		return ""
	}
	method, _ := parseCurlMethod(link.Parent.Value)
	return method
}

// parseCurlMethod returns the HTTP method of command, and whether "-G" moves its data to the query.
func parseCurlMethod(command string) (method string, isDataInQuery bool) {
	var explicitMethod, impliedMethod, bodyMethod string
	var pendingOption string // an option whose argument is the next word
	for word := range splitShellWords(command) {
		if pendingOption != "" || !isCurlOption(word.Value) {
			if pendingOption == "X" || pendingOption == "request" {
				explicitMethod = word.Value
			}
			pendingOption = ""
			continue
		}
		switches, name, value := splitCurlOption(word.Value)
		switch {
		case name == "X" || name == "request":
			explicitMethod = value
		case name == "T" || name == "upload-file":
			bodyMethod = "PUT"
		case curlOptions[name].component == syntax.InBody:
			bodyMethod = "POST"
		}
		if name == "head" || strings.Contains(switches, "I") {
			impliedMethod = "HEAD"
		}
		if name == "get" || strings.Contains(switches, "G") {
			impliedMethod, isDataInQuery = cmp.Or(impliedMethod, "GET"), true
		}
		takesValue := name == "X" || name == "request" || curlOptions[name].component != 0
		if takesValue && value == "" {
			pendingOption = name
		}
	}
	return cmp.Or(explicitMethod, impliedMethod, bodyMethod, "GET"), isDataInQuery
}
