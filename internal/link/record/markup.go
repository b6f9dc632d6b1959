package record

import (
	"strings"

	"urlbot/internal/link/urlscan"
)

// A markupScanner tracks XML and HTML elements.
type markupScanner struct {
	elements urlscan.ElementScanner

	// These describe the previous line.
	endsWithTag, endsWithEndTag bool
}

func (s *markupScanner) scan(l *line, options Options) (continues bool) {
	startsWithTag := strings.HasPrefix(l.content, "<")
	if !startsWithTag && !s.elements.IsOpen() {
		return false
	}
	// Without lookahead, an element that is never closed must not delay the rest of a log.
	isLogEntry := l.indent == 0 && l.content != "" && !startsWithTag && !s.endsWithTag
	if !options.Lookahead && isLogEntry && !s.elements.InToken() {
		s.elements.Reset()
	}
	continues = s.elements.IsOpen()
	s.elements.ScanLine(l.text)
	s.endsWithTag = strings.HasSuffix(l.content, ">")
	s.endsWithEndTag = s.endsWithTag && strings.HasPrefix(l.content, "</")
	if options.Lookahead {
		s.endsWithEndTag = s.endsWithTag && strings.Contains(l.content, "</")
		return continues
	}
	isChatLine := !continues && !s.endsWithTag // as in "<alice> hello"
	endsEntry := l.indent == 0 && s.endsWithEndTag
	if (isChatLine || endsEntry) && !s.elements.InToken() {
		s.elements.Reset()
	}
	return continues
}

// discardUnconfirmed discards an open element that has no complete child, which is probably prose.
func (s *markupScanner) discardUnconfirmed() {
	if !s.elements.HasEndTag() {
		s.elements.Reset()
	}
}
