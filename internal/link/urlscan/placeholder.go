package urlscan

import (
	"iter"
	"strings"
)

// A placeholderSyntax is the pair of delimiters of one kind of template placeholder.
type placeholderSyntax struct {
	opening, closing string
	// isAmbiguous is set if the opening delimiter is also common outside templates, as in JSON and HTML.
	isAmbiguous bool
	// isCall is set if the content is always a function call, never a variable name.
	isCall bool
}

// placeholderSyntaxes lists each opening delimiter before any that is a prefix of it.
var placeholderSyntaxes = [...]placeholderSyntax{
	{opening: "{{", closing: "}}"},                 // Mustache, Go, Jinja
	{opening: "{%", closing: "%}"},                 // Jinja, Liquid
	{opening: "${", closing: "}"},                  // shell, JavaScript
	{opening: "%{", closing: "}"},                  // Ruby
	{opening: "<%=", closing: "%>"},                // ERB, JSP
	{opening: "<%", closing: "%>"},                 // ERB, JSP
	{opening: "*|", closing: "|*"},                 // Mailchimp
	{opening: "%%=", closing: "=%%", isCall: true}, // AMPscript
	{opening: "%%", closing: "%%", isAmbiguous: true},
	{opening: "{", closing: "}", isAmbiguous: true},
	{opening: "<", closing: ">", isAmbiguous: true},
}

const (
	maxPlaceholderBytes     = 120 // limits the search for a closing delimiter in a URL
	maxPlaceholderNameBytes = 32
)

var (
	placeholderStartChars = NewByteSet("{$%<*")
	mergeTagChars         = Alnum.With("_-.:")
	envVariableChars      = UpperLetters.With("_")
	printfVerbs           = NewByteSet("sdvxq")
)

// Placeholders yields the start and end offset of each placeholder in url[start:]. Edits must
// leave these ranges unchanged, or the program that substitutes them would not recognize them.
func Placeholders(url string, start int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for offset := start; offset < len(url); {
			length := PlaceholderLen(url, offset)
			if length > 0 && !yield(offset, offset+length) {
				return
			}
			offset += max(length, 1)
		}
	}
}

// PlaceholderLen returns the length in bytes of the placeholder that starts at url[offset], or 0.
// "{name}" and "<name>" do not count. The closing delimiter may be missing, because the detected
// URL can end before the placeholder does.
func PlaceholderLen(url string, offset int) int {
	if !placeholderStartChars[url[offset]] {
		return 0
	}
	s := url[offset:min(len(url), offset+maxPlaceholderBytes)]
	for i := range placeholderSyntaxes {
		syntax := &placeholderSyntaxes[i]
		if !syntax.isAmbiguous && strings.HasPrefix(s, syntax.opening) {
			_, suffix, _ := strings.Cut(s[len(syntax.opening):], syntax.closing)
			return len(s) - len(suffix)
		}
	}
	return percentPlaceholderLen(s, Alnum.MatchesAt(url, offset-1))
}

// percentPlaceholderLen returns the length of the "%%name%%", "%NAME%" or "%s" at the start of s,
// or 0. The conditions on the name exclude percent-escapes and literal percent signs.
func percentPlaceholderLen(s string, followsAlnum bool) int {
	if name, ok := strings.CutPrefix(s, "%%"); ok {
		length := mergeTagChars.PrefixLen(name)
		if length > 0 && !Digits.MatchesAt(name, 0) && strings.HasPrefix(name[length:], "%%") {
			return len("%%") + length + len("%%")
		}
	}
	name, ok := strings.CutPrefix(s, "%")
	if !ok {
		return 0
	}
	if length := envVariableChars.PrefixLen(name); length > len("XX") && strings.HasPrefix(name[length:], "%") {
		return len("%") + length + len("%")
	}
	if printfVerbs.MatchesAt(name, 0) && !Alnum.MatchesAt(name, 1) && !followsAlnum {
		return len("%s")
	}
	return 0
}

// ContainsPlaceholder reports whether value contains the opening and closing delimiter of any
// placeholder syntax, including the ambiguous ones.
func ContainsPlaceholder(value string) bool {
	if !placeholderStartChars.MatchesAny(value) { // Every opening delimiter starts with one of these.
		return false
	}
	for i := range placeholderSyntaxes {
		syntax := &placeholderSyntaxes[i]
		_, suffix, found := strings.Cut(value, syntax.opening)
		if found && strings.Contains(suffix, syntax.closing) {
			return true
		}
	}
	return false
}

// IsVariablePlaceholder reports whether value is exactly one placeholder that contains only a
// variable name, such as "{{pw}}", "*|PW|*", "$PW" or "%PW%". Redaction keeps such a value, so
// a name that is long or has a digit is rejected: it could be the secret itself.
func IsVariablePlaceholder(value string) bool {
	if !placeholderStartChars.MatchesAt(value, 0) {
		return false
	}
	for i := range placeholderSyntaxes {
		syntax := &placeholderSyntaxes[i]
		content, hasOpening := strings.CutPrefix(value, syntax.opening)
		content, hasClosing := strings.CutSuffix(content, syntax.closing)
		if hasOpening && hasClosing && !syntax.isCall && isPlaceholderName(strings.Trim(content, "${}<> ")) {
			return true
		}
	}
	isEnvVariable := value[0] == '$' || value[0] == '%' && strings.HasSuffix(value, "%")
	return isEnvVariable && envVariableChars.MatchesAll(strings.Trim(value, "$%()"))
}

func isPlaceholderName(name string) bool {
	return len(name) <= maxPlaceholderNameBytes && NameChars.MatchesAll(name) && !Digits.MatchesAny(name)
}

// TemplateExpressionLen returns the length of the "{{ expression }}" or "${{ expression }}" at the
// start of s, or 0 if there is none or it does not end on the same line. It may read all of s.
func TemplateExpressionLen(s string) int {
	if !strings.HasPrefix(strings.TrimPrefix(s, "$"), "{{") {
		return 0
	}
	expression, _, isClosed := strings.Cut(s, "}}")
	if !isClosed || strings.ContainsAny(expression, "\r\n") {
		return 0
	}
	return len(expression) + len("}}")
}

// hostPlaceholderLen returns the length of a "{{variable}}" at the start of s that replaces the
// scheme and host, as in the "{{base_url}}/users" of API clients, or 0.
func hostPlaceholderLen(s string) int {
	name, ok := strings.CutPrefix(s, "{{")
	if !ok {
		return 0
	}
	length := NameChars.PrefixLen(name)
	if !strings.HasPrefix(name[length:], "}}/") && !strings.HasPrefix(name[length:], "}}?") {
		return 0
	}
	return len("{{") + length + len("}}")
}
