package engine

import (
	"strings"
	"unicode"

	"urlbot/internal/i18n"
	"urlbot/internal/textutil"
)

// A RequestError is the reason why a request is invalid or has no result.
type RequestError struct {
	Code        i18n.MessageID // the error code
	Argument    string         // the invalid option or value
	Alternative string         // a suggested replacement, or the conflicting option
	Count       int
}

// TruncatedLinkError is the code of a request to edit or share a link that has a [lint.TruncatedLink] warning.
const TruncatedLinkError i18n.MessageID = "request_error.truncated_link"

// Error returns only the error code, so it is safe to log.
func (e *RequestError) Error() string { return string(e.Code) }

// TruncateArgument returns the prefix of argument that an error message may quote. A misplaced argument,
// such as a link after "--charset", may contain a secret.
func TruncateArgument(argument string) string {
	const maxNameBytes, maxPrefixRunes = 20, 8
	if len(argument) <= maxNameBytes && strings.TrimFunc(argument, isNameChar) == "" {
		return argument
	}
	return textutil.TruncateFunc(argument, maxPrefixRunes, isNameChar)
}

func isNameChar(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) || r == '-' || r == '_'
}
