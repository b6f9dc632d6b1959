package urlscan

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// FindEnd returns the end offset of the link that starts at text[start]. A link that is alone on its line
// keeps every character. In prose, trailing punctuation and unmatched closing delimiters are excluded.
func (f Finder) FindEnd(text string, start int) int {
	if length := firstListedURLLen(text[start:]); length > 0 {
		return start + length
	}
	if IsLineStart(text, start) {
		line := strings.TrimRightFunc(text[start:LineEnd(text, start)], unicode.IsSpace)
		if f.ToLineEnd || !hasSpace(line) || hasPropertyList(line) {
			return start + len(line)
		}
	}
	e := newEndScanner(text, start)
	end := e.findWordEnd(start + connectionStringLen(text[start:]))
	for next := e.findContinuation(end); next > end; next = e.findContinuation(end) {
		end = e.findWordEnd(next)
	}
	if e.isDelimitedAt(end) {
		return end - backslash.SuffixLen(text[start+1:end]) // In JSON, the closing quote may be escaped.
	}
	return start + measureWithoutPunctuation(text[start:end])
}

// fieldSeparators delimit the fields of CSV and similar tables.
var fieldSeparators = NewByteSet(",;|")

var listedHostTerminators = Whitespace.With(`/\?#@"'<>,;|`)

// firstListedURLLen returns the length of the first URL in a list such as
// "https://a.example,https://b.example", or 0 unless a separator and a web URL directly follow its host.
func firstListedURLLen(s string) int {
	end := Letters.PrefixLen(s)
	if !strings.HasPrefix(s[end:], "://") {
		return 0
	}
	end += len("://")
	end += listedHostTerminators.Index(s[end:min(len(s), end+maxHostBytes)])
	if fieldSeparators.MatchesAt(s, end) && hasWebScheme(s[end+1:]) {
		return end
	}
	return 0
}

// findNextURLField returns the offset of the first field separator in s that is followed by a web URL,
// optionally quoted, or len(s).
func findNextURLField(s string) int {
	offset := fieldSeparators.Index(s)
	for offset < len(s) && !hasWebScheme(strings.TrimPrefix(s[offset+1:], `"`)) {
		offset += 1 + fieldSeparators.Index(s[offset+1:])
	}
	return offset
}

func hasWebScheme(s string) bool { return HasPrefixFold(s, "https://") || HasPrefixFold(s, "http://") }

func hasSpace(s string) bool {
	return strings.Contains(s, " ") || strings.Contains(s, "\t") ||
		strings.Contains(s, "\u00A0") || strings.Contains(s, "\u3000")
}

// An endScanner tracks brackets and quotes while it searches for the end of one link.
type endScanner struct {
	text          string
	start         int
	precedingChar rune // the character before the link
	isMarkdown    bool // the link follows "[text]("
	isEnclosed    bool // the enclosing quote or element closes before any whitespace
	bracketDepth  int  // number of unclosed brackets in the link
	inQuotes      bool // the link has an unclosed double quote
	inQuery       bool
}

var (
	backslash            = NewByteSet(`\`)
	boundaryChars        = Whitespace.With("?()[]{}<>|\"'`,;&\x1b").withNonASCII()
	valuePrefixChars     = NewByteSet("=:+,")
	enclosureTerminators = Whitespace.With("\"'`<>")
)

func newEndScanner(text string, start int) endScanner {
	e := endScanner{
		text:          text,
		start:         start,
		precedingChar: DecodeLastChar(text[:start]),
		isMarkdown:    strings.HasSuffix(text[:start], "]("),
	}
	if strings.HasSuffix(text[:start], " ,") {
		e.precedingChar = ' ' // A comma after a space is more likely a typo than a field separator.
	}
	if enclosureTerminators.MatchesAt(text, start-1) && !Whitespace[text[start-1]] {
		e.isEnclosed = isEnclosed(text[:start], text[start+enclosureTerminators.Index(text[start:]):])
	}
	return e
}

// isDelimitedAt reports whether a closing delimiter or the end of the line terminates the link at
// text[end], in which case trailing punctuation is part of the link.
func (e *endScanner) isDelimitedAt(end int) bool {
	isQuoted := strings.ContainsRune("\"'`<", e.precedingChar) && end < len(e.text) && !Whitespace[e.text[end]]
	fillsLine := IsLineStart(e.text, e.start) && end == LineEnd(e.text, e.start)
	fillsField := end < len(e.text) && e.isFieldSeparator(rune(e.text[end]))
	fillsMarkup := (e.precedingChar == '>' || e.isMarkdown) && isEnclosed(e.text[:e.start], e.text[end:])
	return isQuoted || fillsLine || fillsField || fillsMarkup
}

// isFieldSeparator reports whether r is a field separator that also precedes the link.
func (e *endScanner) isFieldSeparator(r rune) bool {
	return r == e.precedingChar && r < utf8.RuneSelf && fieldSeparators[r]
}

// findWordEnd returns the offset of the first character in text[offset:] that terminates the link, or
// len(text).
func (e *endScanner) findWordEnd(offset int) int {
	for i := offset; ; {
		i += boundaryChars.Index(e.text[i:])
		if i == len(e.text) {
			return i
		}
		r, length := decodeFirstChar(e.text[i:])
		if i > e.start && e.isTerminator(i, r, e.text[i+length:]) {
			return i
		}
		switch r {
		case '?':
			e.inQuery = true
		case '(', '[', '{':
			e.bracketDepth++
		case ')', ']', '}':
			e.bracketDepth = max(e.bracketDepth-1, 0)
		case '"':
			e.inQuotes = !e.inQuotes
		}
		i += length
	}
}

// isTerminator reports whether r, the character at text[i], terminates the link. after is the text that
// follows r.
func (e *endScanner) isTerminator(i int, r rune, after string) bool {
	if e.isEnclosed && !enclosureTerminators[e.text[i]] && r < utf8.RuneSelf && r != '|' {
		return false
	}
	precedesAlnum := Alnum.MatchesAt(after, 0)
	switch r {
	case ')', ']', '}':
		followsBracket := strings.ContainsRune("([{", e.precedingChar)
		return e.bracketDepth == 0 && (!precedesAlnum || followsBracket) && (r == ')' || !e.isMarkdown)
	case '"':
		return e.precedingChar == '"' || e.bracketDepth == 0 && !e.inQuotes && !valuePrefixChars.MatchesAt(e.text, i-1)
	case '\'':
		closesAttribute := strings.HasPrefix(after, ">") || strings.HasPrefix(after, "/>")
		isEntity := e.text[i] == '&'
		return e.bracketDepth == 0 && ((e.precedingChar == '\'' || isEntity) && !precedesAlnum || closesAttribute)
	case '<':
		return !e.inQuery || startsWithTag(after)
	case '>':
		return !e.inQuery || e.precedingChar == '<' || !precedesAlnum && !strings.HasPrefix(after, "=")
	case '|':
		return e.precedingChar == '<' || e.isFieldSeparator(r)
	case ',', ';':
		return e.isFieldSeparator(r)
	case '`':
		return true
	case '\x1b':
		return strings.HasPrefix(after, "[") // an ANSI escape sequence
	case '’':
		return !Letters.MatchesAt(after, 0) // It may be an apostrophe.
	}
	return unicode.IsSpace(r) || isWidePunctuation(r)
}

// startsWithTag reports whether s, the text after a "<", can be an HTML tag.
func startsWithTag(s string) bool {
	nameLen := Letters.PrefixLen(s)
	if nameLen == 0 {
		return s == "" || s[0] == '/' || Whitespace[s[0]]
	}
	nameLen = tagNameChars.PrefixLen(s)
	afterName := s[nameLen+Blanks.PrefixLen(s[nameLen:]):]
	return strings.HasPrefix(afterName, ">") || strings.HasPrefix(afterName, "/") ||
		Blanks.MatchesAt(s, nameLen) && StartsWithPair(afterName)
}

// isWidePunctuation reports whether r is a typographic quote, a no-break space or CJK punctuation. These
// separate words without an ASCII space.
func isWidePunctuation(r rune) bool {
	return r >= '\u00A0' && r != utf8.RuneError &&
		strings.ContainsRune("\u00A0\u3000“”‘’„«»。，、；：！？（）「」『』【】《》〈〉", r)
}

// Punctuation is the sentence punctuation that can directly follow a link.
var Punctuation = NewByteSet(`.,;:!?*\`)

// measureWithoutPunctuation returns the length of link without trailing sentence punctuation.
func measureWithoutPunctuation(link string) int {
	length := len(link) - Punctuation.SuffixLen(link[1:])
	if length > 1 && link[length-1] == '\'' && strings.Count(link[:length], "'")%2 == 1 {
		length--
		length -= Punctuation.SuffixLen(link[1:length])
	}
	if length < len(link) && link[length] == ';' && DecodeLastChar(link[:length+1]) != ';' {
		length++ // The semicolon terminates an HTML entity.
	}
	return length
}

// findContinuation returns the offset at which the link resumes after the whitespace at text[end], or end
// if it does not. A link may contain unencoded spaces: it resumes at a later word of the same field that
// contains "&name=" or "?name=".
func (e *endScanner) findContinuation(end int) int {
	text := e.text
	if strings.HasPrefix(text[end:], "\t") && isTabInHost(text[e.start:end], text[end+1:]) {
		return end + 1
	}
	for offset := end; strings.HasPrefix(text[offset:], " "); {
		offset++
		word := text[offset : offset+Whitespace.Index(text[offset:])]
		if strings.ContainsFunc(word, e.isFieldSeparator) {
			word = word[:strings.IndexRune(word, e.precedingChar)]
		}
		pair := IndexNextPair(word, "?&")
		if pair >= 0 && !strings.Contains(word[:pair], "=") && !strings.Contains(word[:pair], ":/") &&
			word[0] != '/' && !HasHost(word) {
			return offset
		}
		if containsLink(word) {
			break
		}
		offset += len(word)
	}
	return end
}

// containsLink reports whether word contains a link.
func containsLink(word string) bool {
	return Finder{Nested: true}.FindStart(word, 0) < len(word) ||
		isRelativeURL(word[openingDelimiters.PrefixLen(word):])
}

// isTabInHost reports whether the tab between link and after is inside the scheme or host, where browsers
// ignore it.
func isTabInHost(link, after string) bool {
	if len(link) > maxHostBytes {
		return false
	}
	schemeLen := SchemeLen(link + "\t" + after[:min(len(after), maxTabbedSchemeBytes)])
	if schemeLen > len(link) {
		return true
	}
	authority := link[schemeLen+slashes.PrefixLen(link[schemeLen:]):]
	nextWord := after[:Whitespace.Index(after)]
	return schemeLen > 0 && !specialAuthorityTerminators.MatchesAny(authority) &&
		SchemeLen(nextWord) == 0 && strings.ContainsAny(nextWord, ".@/")
}
