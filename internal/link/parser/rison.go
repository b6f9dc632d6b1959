package parser

import (
	"cmp"
	"strconv"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

func parseRison(p *parser, n *syntax.Node) bool {
	members := parseRisonMembers(n.Value)
	for _, member := range members {
		p.addChild(member)
	}
	return members != nil || n.Format() == Rison
}

var risonNameChars = urlscan.NameChars.With("@")

// parseRisonMembers returns the members of the Rison object or array s, or nil if s is neither.
func parseRisonMembers(s string) (members []syntax.NodeSpec) {
	isList := strings.HasPrefix(s, "!(")
	if !isList && !strings.HasPrefix(s, "(") || !strings.HasSuffix(s, ")") {
		return nil
	}
	for offset := strings.IndexByte(s, '(') + 1; offset < len(s) && len(members) <= syntax.MaxParams; {
		end := offset + risonMemberLen(s[offset:])
		name, value := strconv.Itoa(len(members)), s[offset:end]
		if !isList {
			name, value, _ = strings.Cut(value, ":")
			name = strings.Trim(name, "'")
		}
		// Rison quotes a URL, so an unquoted one is prose in parentheses.
		isURL := strings.HasPrefix(value, "//") || urlscan.IsLink(value)
		isUnbalanced := end == len(s) || s[end] == ')' && end < len(s)-1
		if isURL || isUnbalanced || value == "" || !risonNameChars.MatchesAll(name) {
			return nil
		}
		member := parseRisonValue(value, end-len(value))
		member.Name, member.PairStart, member.PairEnd = name, offset, end
		members = append(members, member)
		offset = end + 1
	}
	return members
}

// risonMemberLen returns the offset of the "," or ")" that ends the first member in s, or len(s).
func risonMemberLen(s string) int {
	depth, inQuotes := 0, false
	for i := 0; i < len(s); i++ {
		switch {
		case inQuotes && s[i] == '!':
			i++
		case s[i] == '\'':
			inQuotes = !inQuotes
		case inQuotes:
		case s[i] == '(':
			depth++
		case s[i] == ')' && depth > 0:
			depth--
		case depth == 0 && (s[i] == ',' || s[i] == ')'):
			return i
		}
	}
	return len(s)
}

var (
	risonKeywords = map[string]string{"!t": "true", "!f": "false", "!n": "null"}
	risonEscaper  = strings.NewReplacer("!", "!!", "'", "!'")
)

func parseRisonValue(raw string, start int) syntax.NodeSpec {
	spec := syntax.NodeSpec{Kind: syntax.Field, Start: start, Raw: raw}
	switch {
	case len(raw) >= 2 && raw[0] == '\'' && raw[len(raw)-1] == '\'':
		spec.Start, spec.Raw = start+1, raw[1:len(raw)-1]
		spec.Encoding, spec.Value = risonStringEncoding, risonStringEncoding.decode(spec.Raw)
	case raw == "()" || raw == "!()":
		spec.Format = Rison
	case !strings.HasSuffix(raw, ")"):
		spec.Encoding, spec.Value = risonUnquotedEncoding{}, cmp.Or(risonKeywords[raw], raw)
	}
	return spec
}

// risonStringEncoding is the encoding of a quoted string's content.
var risonStringEncoding = &escapeEncoding{newEscapeDecoder("!!", "!", "!'", "'"), risonEscaper.Replace}

// risonUnquotedEncoding is the encoding of an unquoted value. It adds quotes if the new text requires them.
type risonUnquotedEncoding struct{ syntax.Atomic }

var risonUnquotedChars = urlscan.Alnum.With("-_./~")

func (risonUnquotedEncoding) Encode(text string) string {
	for keyword, decoded := range risonKeywords {
		if text == decoded {
			return keyword
		}
	}
	if risonUnquotedChars.MatchesAll(text) {
		return text
	}
	return "'" + risonEscaper.Replace(text) + "'"
}
