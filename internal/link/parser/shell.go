package parser

import (
	"iter"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// splitShellWords yields each word of the command at the start of s, with its end offset. It accepts the sh
// and cmd.exe quoting of browsers' "Copy as cURL", and typographic quotes. A single "&" does not end the
// command, because users often leave URLs unquoted.
func splitShellWords(s string) iter.Seq2[syntax.NodeSpec, int] {
	return func(yield func(syntax.NodeSpec, int) bool) {
		offset := shellSpaceLen(s)
		for offset < len(s) && !isCommandTerminator(s[offset:]) {
			word := parseShellWord(s, offset)
			offset += len(word.Raw)
			if !yield(assignShellEncoding(word), offset) {
				return
			}
			offset += shellSpaceLen(s[offset:])
		}
	}
}

// shellSpaceLen returns the length of the blanks and line continuations at the start of s. A continuation
// character followed by a space counts too, because pasting can replace the line break.
func shellSpaceLen(s string) (length int) {
	for {
		length += urlscan.Blanks.PrefixLen(s[length:])
		suffix := s[length:]
		switch {
		case strings.HasPrefix(suffix, "\u00A0"):
			length += len("\u00A0")
		case continuationChars.MatchesAt(suffix, 0) && urlscan.Whitespace.MatchesAt(suffix, 1):
			length += 1 + urlscan.Whitespace.PrefixLen(suffix[1:])
		default:
			return length
		}
	}
}

var continuationChars = urlscan.NewByteSet("\\^`")

func isCommandTerminator(s string) bool {
	return strings.IndexByte("\r\n|;)`", s[0]) >= 0 || strings.HasPrefix(s, "&&")
}

// A quoteStyle is a pair of shell quotes, and the encoding of the text between them.
type quoteStyle struct {
	opening, closing string
	encoding         *escapeEncoding
}

func newQuoteStyle(opening, closing string, escapes ...string) quoteStyle {
	escape := func(raw string) (string, int) { return decodeQuotedChar(raw, opening) }
	return quoteStyle{opening, closing, &escapeEncoding{escape, strings.NewReplacer(escapes...).Replace}}
}

var quoteStyles = []quoteStyle{
	newQuoteStyle("$'", "'", "'", `\'`, `\`, `\\`),
	newQuoteStyle("'", "'", "'", `'\''`),
	newQuoteStyle(`^"`, `^"`, `"`, `^\^"`, "^", "^^", "&", "^&", "%", "^%^", "|", "^|", "<", "^<", ">", "^>"),
	newQuoteStyle(`"`, `"`, `"`, `\"`, `\`, `\\`, "$", `\$`, "`", "\\`"),
	newQuoteStyle("‘", "’"),
	newQuoteStyle("“", "”"),
}

// wordTerminators end a word if they directly follow a closing quote, as in `$(curl "…")`.
var wordTerminators = urlscan.NewByteSet(")|;<>`")

func parseShellWord(s string, start int) syntax.NodeSpec {
	var value strings.Builder
	offset := start
	for offset < len(s) && !urlscan.Whitespace[s[offset]] && shellSpaceLen(s[offset:]) == 0 {
		text, length := parseShellSegment(s[offset:])
		value.WriteString(text)
		isQuoted := length > 1 && s[offset] != '\\'
		offset += length
		if isQuoted && wordTerminators.MatchesAt(s, offset) {
			break
		}
	}
	return syntax.NodeSpec{Start: start, Raw: s[start:offset], Value: value.String()}
}

// parseShellSegment decodes the quoted string, backslash escape or single byte at the start of s.
func parseShellSegment(s string) (text string, length int) {
	if quote := findQuoteStyle(s); quote != nil {
		return parseQuotedSegment(s, *quote)
	}
	if text, length := decodeBackslashEscape(s); length > 0 {
		return text, length
	}
	return s[:1], 1
}

// findQuoteStyle returns the style whose opening quote starts s, or nil. An unpaired "'" is an apostrophe.
func findQuoteStyle(s string) *quoteStyle {
	for i := range quoteStyles {
		if strings.HasPrefix(s, quoteStyles[i].opening) && (s[0] != '\'' || strings.Contains(s[1:], "'")) {
			return &quoteStyles[i]
		}
	}
	return nil
}

func parseQuotedSegment(s string, quote quoteStyle) (text string, length int) {
	var value strings.Builder
	for length = len(quote.opening); length < len(s) && !hasClosingQuote(s[length:], quote.closing); {
		text, escapeLen := decodeQuotedChar(s[length:], quote.opening)
		value.WriteString(text)
		length += escapeLen
	}
	return value.String(), min(length+len(quote.closing), len(s))
}

// hasClosingQuote reports whether s starts with the quote closing. An apostrophe before a letter does not
// count, because users rarely escape it.
func hasClosingQuote(s, closing string) bool {
	return strings.HasPrefix(s, closing) &&
		(closing != "'" && closing != "’" || !urlscan.Letters.MatchesAt(s, len(closing)))
}

// decodeQuotedChar decodes the byte or escape sequence at the start of s, inside the quote opening.
func decodeQuotedChar(s, opening string) (text string, length int) {
	switch {
	case opening == `^"` && strings.HasPrefix(s, `^\^"`):
		return `"`, len(`^\^"`)
	case opening == `^"` && strings.HasPrefix(s, "^%^") && urlscan.Alnum.MatchesAt(s, len("^%^")):
		return "%", len("^%^")
	case opening == `^"` && s[0] == '^' && len(s) > 1:
		return s[1:2], 2
	case s[0] != '\\' || len(s) == 1:
	case opening == "$'" && s[1] == 'n':
		return "\n", 2
	case opening == "$'" && s[1] == 'u':
		text, length = decodeSourceEscape(s)
		if length > 0 {
			return text, length
		}
	case opening == "$'" && (s[1] == '\'' || s[1] == '\\'),
		opening == `"` && strings.IndexByte("\"\\$`", s[1]) >= 0:
		return s[1:2], 2
	}
	return s[:1], 1
}

// shellEscapes is the encoding of an unquoted word with backslash escapes.
var shellEscapes = &escapeEncoding{decodeBackslashEscape, escapeMetacharacters}

var shellMetacharacters = urlscan.NewByteSet("?&;|<>()'\"`$!*# ")

func decodeBackslashEscape(raw string) (text string, length int) {
	// zsh also escapes these non-special characters in a pasted URL.
	if raw[0] == '\\' && len(raw) > 1 && (shellMetacharacters[raw[1]] || strings.IndexByte("=[]{}~^,", raw[1]) >= 0) {
		return raw[1:2], 2
	}
	return "", 0
}

func escapeMetacharacters(text string) string {
	var escaped strings.Builder
	for _, b := range []byte(text) {
		if shellMetacharacters[b] {
			escaped.WriteByte('\\')
		}
		escaped.WriteByte(b)
	}
	return escaped.String()
}

func escapesQuestionMark(link string) bool {
	first := strings.IndexByte(link, '?')
	return first > 0 && link[first-1] == '\\'
}

// assignShellEncoding returns word with its Encoding set. If word uses a single quote style, its range is
// narrowed to the text between the quotes, so that edits preserve the quotes.
func assignShellEncoding(word syntax.NodeSpec) syntax.NodeSpec {
	if word.Raw == word.Value {
		return word
	}
	if shellEscapes.decode(word.Raw) == word.Value {
		word.Encoding = shellEscapes
		return word
	}
	for _, quote := range quoteStyles {
		inner, hasOpening := strings.CutPrefix(word.Raw, quote.opening)
		inner, hasClosing := strings.CutSuffix(inner, quote.closing)
		if hasOpening && hasClosing && quote.encoding.decode(inner) == word.Value {
			word.Start, word.Raw, word.Encoding = word.Start+len(quote.opening), inner, quote.encoding
			return word
		}
	}
	word.Encoding = &mixedQuoting{word: word.Raw}
	return word
}

// mixedQuoting is the encoding of a word that combines quote styles. The correct escaping depends on the
// offset, so only redaction and defanging edit such a word.
type mixedQuoting struct {
	word  string
	units map[int][2]int // the raw and the decoded size of each quote and escape, by offset
}

// HasMixedQuoting reports whether n is a shell word that has several kinds of quotes.
func HasMixedQuoting(n *syntax.Node) bool {
	_, isMixed := n.Encoding.(*mixedQuoting)
	return isMixed
}

var quotingEscaper = strings.NewReplacer("'", "%27", `"`, "%22", "$", "%24", "`", "%60", `\`, "%5C", " ", "%20")

func (*mixedQuoting) Encode(text string) string { return quotingEscaper.Replace(text) }

func (m *mixedQuoting) Next(raw, _ string) (rawLen, textLen int) {
	if m.units == nil {
		m.indexUnits()
	}
	if unit, found := m.units[len(m.word)-len(raw)]; found {
		return unit[0], unit[1]
	}
	return 1, 1
}

func (m *mixedQuoting) indexUnits() {
	m.units = map[int][2]int{}
	for offset := 0; offset < len(m.word); {
		text, length := parseShellSegment(m.word[offset:])
		end := offset + length
		quote := findQuoteStyle(m.word[offset:])
		if quote == nil {
			m.units[offset] = [2]int{length, len(text)}
			offset = end
			continue
		}
		m.units[offset] = [2]int{len(quote.opening), 0}
		for offset += len(quote.opening); offset < end; offset += length {
			text, length = decodeQuotedChar(m.word[offset:], quote.opening)
			if hasClosingQuote(m.word[offset:], quote.closing) {
				text, length = "", len(quote.closing)
			}
			if length != len(text) {
				m.units[offset] = [2]int{length, len(text)}
			}
		}
	}
}
