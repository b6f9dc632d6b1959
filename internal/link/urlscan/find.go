package urlscan

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// A Finder locates links in a text. Finding all of them takes linear time.
type Finder struct {
	ToLineEnd bool // a link at the start of a line extends to its end, including spaces
	Nested    bool // the text is a parameter value, where a single "a=b" is not a query
}

// Links yields the start and end offset of each link in text.
func (f Finder) Links(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start := f.FindStart(text, 0); start < len(text); {
			end := f.FindEnd(text, start)
			if !yield(start, end) {
				return
			}
			start = f.FindStart(text, end)
		}
	}
}

// FindStart returns the start of the first link at or after offset in text, or len(text).
func (f Finder) FindStart(text string, offset int) int {
	for offset < len(text) {
		offset += Whitespace.PrefixLen(text[offset:])
		// Every kind of link has a byte other than a letter or a digit before its first space.
		if end := offset + Alnum.PrefixLen(text[offset:]); end == len(text) || text[end] == ' ' {
			offset = end
			continue
		}
		if offset == 0 || Whitespace[text[offset-1]] {
			start, ok := f.findAtWordStart(text, offset)
			if ok {
				return start
			}
		}
		start, ok := findInWord(text, offset)
		if ok {
			return start
		}
		offset = start
	}
	return len(text)
}

var (
	openingDelimiters    = NewByteSet("<([{\"'`*")
	pathTerminators      = Whitespace.With("?#=&\"<>")
	bareQueryPrefixChars = QueryNameChars.With("&#;+") // before the first "=" of a bare query
	queryStartChars      = Whitespace.With("?&")
	bareHostTerminators  = Whitespace.With("/?#")
)

// findAtWordStart searches for a link at the start of the word at text[offset], after any opening
// delimiters. Only in that position may a link lack both a scheme and a host.
func (f Finder) findAtWordStart(text string, offset int) (start int, ok bool) {
	if hostPlaceholderLen(text[offset:]) > 0 {
		return offset, true
	}
	start = offset + openingDelimiters.PrefixLen(text[offset:])
	candidate := text[start:]
	nameLen := QueryNameChars.PrefixLen(candidate)
	switch {
	case startsWithScheme(candidate):
		return start, true
	case f.Nested && strings.HasPrefix(candidate[nameLen:], "&"):
		return 0, false // "R&D=on" is prose.
	case HasHost(candidate) || isDSN(candidate) || isRequestTarget(candidate):
		return start, true
	case isURLAssignment(candidate, IsLineStart(text, offset)):
		return 0, false
	case isRelativeURL(candidate):
		// In "[label](/a?b=1)" the link that starts here would end before its "?".
		return start, f.FindEnd(text, start) > start+pathTerminators.Index(candidate)
	case !IsLineStart(text, offset):
		return 0, false
	}
	_, containsLink := findInWord(text, offset)
	return offset, !f.Nested && !containsLink && isStandaloneLink(text[offset:LineEnd(text, offset)])
}

// isURLAssignment reports whether s starts with a log field or a variable whose value is a URL, as in
// "url=https://…". At the start of a line that could also be a form body, so there the name must be "url",
// "link" or upper case, and the URL must have a query that any later pairs belong to.
func isURLAssignment(s string, isLineStart bool) bool {
	if !StartsWithPair(s) {
		return false
	}
	name, value, _ := strings.Cut(s, "=")
	if !startsWithScheme(value) {
		return false
	}
	isLinkName := name == "url" || name == "link" || name == strings.ToUpper(name)
	return !isLineStart || isLinkName && strings.HasPrefix(value[queryStartChars.Index(value):], "?")
}

// isRequestTarget reports whether s starts with the target of an HTTP request line, as in "GET /a.pdf
// HTTP/1.1".
func isRequestTarget(s string) bool {
	return strings.HasPrefix(s, "/") && strings.HasPrefix(s[Whitespace.Index(s):], " HTTP/")
}

// findInWord searches for a link anywhere in the word at text[offset], as in href="link" or
// (see)example.com/a. If there is none, it returns the end of the word and false.
func findInWord(text string, offset int) (start int, ok bool) {
	i := offset
	for i < len(text) && !Whitespace[text[i]] {
		r, length := utf8.DecodeRuneInString(text[i:])
		switch {
		case r == ':':
			start = skipColorCode(text, i-Alnum.SuffixLen(text[offset:i]))
			if startsWithScheme(text[start:]) {
				return start, true
			}
		case r == '/' && strings.HasSuffix(text[offset:i], "]("):
			if isRelativeURL(text[i:min(len(text), i+maxTagDistance)]) {
				return i, true
			}
		case r == ',' || r == '|' || r == '(' || isWidePunctuation(r):
			if startsWithPlainHost(text[i+length:]) {
				return i + length, true
			}
		}
		i += length
	}
	return i, false
}

var colorParameterChars = Digits.With(";")

// skipColorCode returns the offset after the ANSI color code that contains text[offset], such as "\x1b[1;34m",
// whose end would otherwise be taken for the start of a scheme. If there is none, it returns offset.
func skipColorCode(text string, offset int) int {
	end := offset + Digits.PrefixLen(text[offset:])
	introducer := text[:offset-colorParameterChars.SuffixLen(text[:offset])]
	isEscape := strings.HasSuffix(introducer, "\x1b[") || strings.HasSuffix(introducer, "[") && end > offset
	if isEscape && strings.HasPrefix(text[end:], "m") {
		return end + len("m")
	}
	return offset
}

// startsWithPlainHost is like [HasHost], but reads only the leading ASCII host name and one more byte.
func startsWithPlainHost(s string) bool {
	end := PlainHostChars.PrefixLen(s)
	return end < len(s) && HasHost(s[:end+1])
}

var invalidAfterScheme = Whitespace.With("\"'<>)]}")

// startsWithScheme reports whether s starts with a scheme followed by more of a URL. It rejects a bare
// "http://".
func startsWithScheme(s string) bool {
	length := SchemeLen(s)
	if length == 0 {
		return false
	}
	body := s[length+slashes.PrefixLen(s[length:]):]
	trimmed := strings.TrimLeft(body, ".,`?#")
	if trimmed == "" {
		return strings.HasPrefix(body, ".")
	}
	next, _ := utf8.DecodeRuneInString(trimmed)
	return !invalidAfterScheme[trimmed[0]] && !isWidePunctuation(next)
}

// isRelativeURL reports whether s starts with a link such as "/search?q=1", "#a=1" or "a=1&b=2".
func isRelativeURL(s string) bool {
	delimiterIndex := pathTerminators.Index(s)
	if delimiterIndex == len(s) || strings.Contains(s[:delimiterIndex], ":/") {
		return false
	}
	s = s[:Whitespace.Index(s)]
	s = s[:findNextURLField(s)] // In "R&D,https://a.example/?b=1&c=2", the pairs belong to the URL.
	if delimiterIndex >= len(s) {
		return false
	}
	switch s[delimiterIndex] {
	case '?':
		query := strings.TrimPrefix(s[delimiterIndex+1:], "&")
		flagLen := QueryNameChars.PrefixLen(query) // as in "?debug&x=1"
		return StartsWithPair(query) || strings.HasPrefix(query[flagLen:], "&") && StartsWithPair(query[flagLen+1:])
	case '#':
		_, query := SplitFragment(s[delimiterIndex+1:])
		return StartsWithPair(query)
	case '=', '&':
		isName := s[0] == '=' || bareQueryPrefixChars.MatchesAll(s[:IndexOrEnd(s, '=')])
		next, length := decodeFirstChar(strings.TrimPrefix(s[delimiterIndex:], "="))
		isMarkup := next == '"' || length > 1 && strings.ContainsRune("<>'\u00A0", next) // as in "href=&quot;"
		return isName && !isMarkup && IndexNextPair(s, "&") >= 0 && !endsInEnclosedLink(s[:IndexOrEnd(s, '&')])
	}
	return false
}

// HasHost reports whether s starts with a host name that begins with "www.", is followed by a path, query
// or fragment, or is preceded by "user:password@".
func HasHost(s string) bool {
	s = strings.TrimPrefix(s, "//")
	end := bareHostTerminators.Index(s)
	authority := s[:end]
	hasURLSyntax := end < len(s) && !Whitespace[s[end]]
	if user, host, ok := strings.Cut(authority, "@"); ok {
		if strings.ContainsAny(user, "=&\"") {
			return false
		}
		authority = host
		hasURLSyntax = hasURLSyntax && strings.Contains(user, ".") || strings.Contains(user, ":")
	}
	host, port, _ := strings.Cut(authority, ":")
	return (hasURLSyntax || HasPrefixFold(host, "www.")) && (port == "" || Digits.MatchesAll(port)) && IsHostname(host)
}

// isStandaloneLink reports whether line counts as a link only because nothing else is on the line: a single
// "name=value" pair, or an internationalized host name.
func isStandaloneLink(line string) bool {
	if Whitespace.MatchesAny(line) {
		return false
	}
	n := NameChars.PrefixLen(line)
	if n > 0 && n+1 < len(line) && line[n] == '=' {
		return !strings.ContainsAny(line[n+1:n+2], `="'`)
	}
	return isInternational(line) && IsHostname(line)
}

// IsLink reports whether text starts with a scheme or a host, ignoring leading whitespace.
func IsLink(text string) bool {
	text = text[Whitespace.PrefixLen(text):]
	return SchemeLen(text) > 0 || HasHost(text)
}
