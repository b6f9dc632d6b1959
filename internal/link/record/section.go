package record

import (
	"strings"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/urlscan"
)

// A sectionScanner tracks the constructs that extend to a terminator on a later line.
type sectionScanner struct {
	section *section
	quote   byte // the quote character of an unterminated string, or 0
}

// A section extends from a line that starts with header to one that starts with terminator.
type section struct {
	header, terminator string
	isField            bool // it is recognized only with [Options.Fields]
}

var sections = []section{
	{header: parser.QuotedPrintableHeader, terminator: "--"},
	{header: "Content-Disposition: form-data", terminator: "--", isField: true},
	{header: "-----BEGIN ", terminator: "-----END ", isField: true},
}

var headerFirstBytes = urlscan.NewByteSet("Cc-")

func (s *sectionScanner) isOpen() bool { return s.section != nil || s.quote != 0 }

func (s *sectionScanner) scan(l *line, options Options) (continues bool) {
	continues = s.isOpen()
	if s.section != nil && strings.HasPrefix(l.content, s.section.terminator) {
		s.section = nil
	}
	for i := 0; i < len(sections) && s.section == nil && headerFirstBytes.MatchesAt(l.content, 0); i++ {
		if urlscan.HasPrefixFold(l.content, sections[i].header) && (options.Fields || !sections[i].isField) {
			s.section = &sections[i]
		}
	}
	s.scanQuotes(l, options)
	return continues
}

// scanQuotes tracks the quotes of a curl command's arguments and of an assignment's value.
func (s *sectionScanner) scanQuotes(l *line, options Options) {
	if s.quote != 0 {
		s.quote = parser.FindOpenQuote(l.content, s.quote)
		return
	}
	if !strings.Contains(l.content, `"`) && !strings.Contains(l.content, "'") {
		return
	}
	_, arguments, isCurl := strings.Cut(l.content, "curl ")
	isOption := l.indent > 0 && strings.HasPrefix(l.content, "-") && !strings.HasPrefix(l.content, "- ")
	switch {
	case isCurl:
		s.quote = parser.FindOpenQuote(arguments, 0)
	case isOption:
		s.quote = parser.FindOpenQuote(l.content, 0)
	case options.Fields:
		value := getAssignedValue(l.content)
		if quotes.MatchesAt(value, 0) && strings.Count(value, value[:1])%2 == 1 {
			s.quote = parser.FindOpenQuote(value, 0)
		}
	}
}

var quotes = urlscan.NewByteSet(`"'`)

// getAssignedValue returns the text after "name=" or "name:" at the start of content, or "".
func getAssignedValue(content string) string {
	content = strings.TrimPrefix(content, "export ")
	rest := strings.TrimLeft(content[urlscan.NameChars.PrefixLen(content):], " ")
	if !strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, ":") {
		return ""
	}
	return strings.TrimLeft(rest[1:], " ")
}

// discardUnconfirmed discards a construct whose terminator is probably missing from a truncated log entry.
func (s *sectionScanner) discardUnconfirmed() {
	s.quote = 0
	if s.section != nil && s.section.isField {
		s.section = nil
	}
}
