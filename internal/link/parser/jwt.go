package parser

import (
	"encoding/json"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

func parseJWT(p *parser, n *syntax.Node) bool {
	parts := decodeJWTParts(n.Value)
	for _, part := range parts {
		p.addChild(part)
	}
	return parts != nil
}

var jwtChars = base64URLChars.With(".")

func findJWT(p *parser, text string, offset, _ int) int {
	if !hasJWTPrefix(text[offset:]) {
		return 0
	}
	token := text[offset : offset+jwtChars.PrefixLen(text[offset:])]
	if strings.Count(token, ".") > 2 {
		token = strings.TrimRight(token, ".") // A trailing dot is sentence punctuation.
	}
	if !p.consumeBudget(len(token)) || decodeJWTParts(token) == nil {
		return 0
	}
	return offset + len(token)
}

// hasJWTPrefix reports whether s starts with the base64 encoding of "{" followed by a quote or whitespace.
func hasJWTPrefix(s string) bool { return strings.HasPrefix(s, "ey") || strings.HasPrefix(s, "ew") }

// decodeJWTParts returns the header and claims of a signed token, the header of an encrypted one, or nil if
// token is not a JWT.
func decodeJWTParts(token string) (parts []syntax.NodeSpec) {
	if !hasJWTPrefix(token) || !jwtChars.MatchesAll(token) {
		return nil
	}
	dotCount := strings.Count(token, ".")
	if dotCount != 2 && dotCount != 4 {
		return nil
	}
	for offset := 0; len(parts) == 0 || len(parts) == 1 && dotCount == 2; {
		raw := token[offset : offset+urlscan.IndexOrEnd(token[offset:], '.')]
		data, ok := decodeBase64(raw)
		var fields struct{ Alg json.RawMessage }
		if !ok || json.Unmarshal(data, &fields) != nil || offset == 0 && fields.Alg == nil {
			return nil
		}
		parts = append(parts, syntax.NodeSpec{
			Kind: syntax.Group, Nested: true,
			Start: offset, Raw: raw, Encoding: syntax.ReadOnly, Value: string(data),
		})
		offset += len(raw) + len(".")
	}
	return parts
}
