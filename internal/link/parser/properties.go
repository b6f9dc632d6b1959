package parser

import (
	"slices"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// connectionKeys lists the normalized property names that identify a connection string.
var connectionKeys = strings.Fields(`server host datasource database initialcatalog userid uid driver provider dsn
	endpoint accountname accountendpoint defaultendpointsprotocol hostname instrumentationkey password pwd`)

func isConnectionKey(name string) bool {
	return slices.Contains(connectionKeys, urlscan.NormalizeName(name))
}

var propertyKeyChars = urlscan.Alnum.With("_-. ")

// parsePropertyName returns the property name at the start of s, and reports whether "=" follows it.
func parsePropertyName(s string) (name string, ok bool) {
	name = s[:propertyKeyChars.PrefixLen(s[:min(len(s), 40)])]
	return name, strings.HasPrefix(s[len(name):], "=") && strings.TrimSpace(name) != ""
}

func findProperties(_ *parser, text string, offset, _ int) int {
	name, ok := parsePropertyName(text[offset:])
	if !ok || !urlscan.Letters[text[offset]] || urlscan.NameChars.MatchesAt(text, offset-1) {
		return 0
	}
	prefix := text[offset:min(len(text), offset+300)]
	firstPair, otherPairs, _ := strings.Cut(prefix[:urlscan.IndexLineBreak(prefix)], ";")
	secondName, ok := parsePropertyName(otherPairs)
	name = strings.TrimSpace(name)
	switch {
	case !ok:
		return 0
	case isConnectionKey(name), isConnectionKey(secondName) && !strings.ContainsAny(firstPair, " &?"):
		return findLineOrQuoteEnd(text, offset)
	case strings.ContainsAny(firstPair+secondName, " &?/"):
		return 0
	}
	return offset + urlscan.Whitespace.Index(text[offset:])
}

func parseProperties(p *parser, n *syntax.Node) bool {
	text, isConnectionString := n.Value, n.Parent != nil && n.Parent.Link != nil
	for offset := 0; offset < len(text) && p.truncatedAt < 0; {
		offset += propertySeparators.PrefixLen(text[offset:])
		name, ok := parsePropertyName(text[offset:])
		if !ok {
			end := offset + urlscan.IndexOrEnd(text[offset:], ';')
			p.addChild(syntax.NodeSpec{Kind: syntax.Text, Nested: true, Start: offset, Raw: text[offset:end]})
			offset = end
			continue
		}
		isConnectionString = isConnectionString || isConnectionKey(name)
		property := parsePropertyValue(text, offset+len(name)+len("="), offset > 0 && !isConnectionString)
		property.Name, property.PairStart = strings.TrimSpace(name), offset
		p.addChild(property)
		offset = property.PairEnd
	}
	return true
}

var (
	propertySeparators = urlscan.NewByteSet("; ")
	closingQuotes      = map[byte]string{'{': "}", '"': `"`, '\'': "'"}
	braceEncoding      = &escapeEncoding{newEscapeDecoder("}}", "}"), strings.NewReplacer("}", "}}").Replace}
)

// parsePropertyValue parses the value at text[at]. Unless isLogField is set, a ";" ends it only before
// another name, because a password may contain an unquoted one.
func parsePropertyValue(text string, offset int, isLogField bool) syntax.NodeSpec {
	offset += urlscan.Blanks.PrefixLen(text[offset:])
	closing := ""
	if offset < len(text) {
		closing = closingQuotes[text[offset]]
	}
	end := offset
	for ; end < len(text); end++ {
		if text[end] != ';' {
			continue
		}
		_, precedesName := parsePropertyName(text[end+1:])
		isClosed := closing == "" || end > offset+1 && strings.HasSuffix(text[:end], closing)
		if isClosed && (precedesName || isLogField || end+1 == len(text)) {
			break
		}
	}
	spec := syntax.NodeSpec{Kind: syntax.Param, Nested: true, Start: offset, Raw: text[offset:end], PairEnd: end}
	if closing != "" && len(spec.Raw) >= 2 && strings.HasSuffix(spec.Raw, closing) {
		spec.Start, spec.Raw = offset+1, spec.Raw[1:len(spec.Raw)-1]
		if closing == "}" {
			spec.Encoding, spec.Value = braceEncoding, braceEncoding.decode(spec.Raw)
		}
	}
	return spec
}
