// Package i18n formats user-facing messages from one embedded JSON catalog for each language.
//
// A catalog maps a [MessageID] to a template. In a template, {0} to {9} are placeholders for
// arguments, `backticks` mark code and **double asterisks** mark bold text. A template for a count
// has a singular and a plural form, separated by "|". Markup is parsed only in the template, never
// in an argument, so user input cannot inject formatting. In en.json, a key that starts with "//"
// is a comment on the messages after it.
package i18n

import (
	_ "embed" // for the catalogs
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"sync"
)

var (
	//go:embed en.json
	englishCatalog []byte
	//go:embed pt.json
	portugueseCatalog []byte
)

// Languages lists the supported languages. The first is the default.
var Languages = []*Language{
	{
		Code:               "en",
		Verbs:              Verbs{Encode: "encode", Decode: "decode", Help: "help"},
		thousandsSeparator: ",",
		loadCatalog:        newCatalogLoader(englishCatalog),
	},
	{
		Code:               "pt",
		Verbs:              Verbs{Encode: "codificar", Decode: "decodificar", Help: "ajuda"},
		thousandsSeparator: ".",
		loadCatalog:        newCatalogLoader(portugueseCatalog),
	},
}

// A MessageID is a catalog key, such as "warning.cut_value.hint".
type MessageID string

// JoinID derives a message ID from its segments, as in JoinID("warning", code, "hint").
func JoinID(segments ...string) MessageID { return MessageID(strings.Join(segments, ".")) }

// A Lang is an ISO 639-1 language code, such as "pt".
type Lang string

// Verbs are the localized names of the commands. They are not in the catalog because every
// invocation needs them, and plain encoding or decoding must not pay for parsing a catalog.
type Verbs struct{ Encode, Decode, Help string }

// A Language formats messages and numbers in one language. It is safe for concurrent use.
type Language struct {
	Code               Lang
	Verbs              Verbs
	thousandsSeparator string
	loadCatalog        func() map[MessageID]string
}

// newCatalogLoader returns a function that parses catalogJSON on its first call and caches the result.
func newCatalogLoader(catalogJSON []byte) func() map[MessageID]string {
	return sync.OnceValue(func() map[MessageID]string {
		var templates map[MessageID]string
		if err := json.Unmarshal(catalogJSON, &templates); err != nil {
			panic(fmt.Sprintf("i18n: invalid embedded catalog: %v", err))
		}
		return templates
	})
}

// For returns the language with the given code, or the default language if code is unsupported.
func For(code Lang) *Language {
	for _, language := range Languages {
		if language.Code == code {
			return language
		}
	}
	return Languages[0]
}

// Parse returns the language code of a locale name, such as "pt", "pt-BR" or "pt_BR.UTF-8".
// It returns "", false if the language is unsupported.
func Parse(locale string) (Lang, bool) {
	locale = strings.ReplaceAll(strings.TrimSpace(locale), "_", "-")
	code, _, _ := strings.Cut(strings.ToLower(locale), "-")
	if For(Lang(code)).Code != Lang(code) {
		return "", false
	}
	return Lang(code), true
}

// Codes returns the codes of all languages as a comma-separated list, for use in a message.
func Codes() string { return strings.Join(ListCodes(), ", ") }

// ListCodes returns the codes of all languages.
func ListCodes() (codes []string) {
	for _, language := range Languages {
		codes = append(codes, string(language.Code))
	}
	return codes
}

// Has reports whether the catalog contains id. Callers use it to select an optional variant.
func (l *Language) Has(id MessageID) bool {
	_, ok := l.loadCatalog()[id]
	return ok
}

// lookupTemplate returns the template for id. If there is none, it returns id itself, so that a
// missing message is visible and an empty id formats as empty text.
func (l *Language) lookupTemplate(id MessageID) string {
	if template, ok := l.loadCatalog()[id]; ok {
		return template
	}
	return string(id)
}

// Line formats the message id as styled text. Invisible characters in args are replaced by markers.
func (l *Language) Line(id MessageID, args ...string) Line {
	return formatTemplate(l.lookupTemplate(id), args)
}

// Text is like [Language.Line], but returns unstyled text.
func (l *Language) Text(id MessageID, args ...string) (text string) {
	for segment := range splitMarkup(l.lookupTemplate(id)) {
		text += substituteArgs(segment, args)
	}
	return text
}

// Paragraphs formats a multi-line message, and returns one [Line] for each line of its template.
func (l *Language) Paragraphs(id MessageID, args ...string) (lines []Line) {
	for paragraph := range strings.SplitSeq(l.lookupTemplate(id), "\n") {
		lines = append(lines, formatTemplate(paragraph, args))
	}
	return lines
}

// FormatCount formats the singular form of the message id if count is 1, and otherwise the plural form.
// The placeholder {0} is count, and args start at {1}.
func (l *Language) FormatCount(id MessageID, count int, args ...string) Line {
	singular, plural, _ := strings.Cut(l.lookupTemplate(id), "|")
	args = append([]string{l.FormatNumber(count)}, args...)
	if count == 1 {
		return formatTemplate(singular, args)
	}
	return formatTemplate(plural, args)
}

// FormatNumber formats a non-negative n with the language's thousands separator.
func (l *Language) FormatNumber(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + l.thousandsSeparator + digits[i:]
	}
	return digits
}
