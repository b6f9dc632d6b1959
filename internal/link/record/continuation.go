package record

import (
	"strings"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/urlscan"
)

// A continuationScanner tracks the syntaxes that join a line to the next one.
type continuationScanner struct {
	// These describe the previous line.
	hasContinuation bool // it ends in a shell's continuation character
	hasSoftBreak    bool // it ends in quoted-printable's "="
	isFoldable      bool // a line that starts with a space continues it
}

func (s *continuationScanner) isOpen() bool {
	return s.hasContinuation || s.hasSoftBreak || s.isFoldable
}

func (s *continuationScanner) scan(l *line, options Options) (continues bool) {
	isFolded := s.isFoldable && l.indent > 0
	// In a list of links, one may end in "=".
	followsSoftBreak := s.hasSoftBreak && (urlscan.SchemeLen(l.text) == 0 || strings.Contains(l.text, "=3D"))
	continues = s.hasContinuation || isFolded || followsSoftBreak

	s.hasContinuation = parser.EndsInContinuation(l.content)
	s.hasSoftBreak = strings.HasSuffix(l.content, "=") &&
		(options.Lookahead || followsSoftBreak || parser.EndsInSoftBreak(l.content))
	s.isFoldable = isFolded || parser.IsCalendarProperty(l.text) ||
		options.Lookahead && l.ending == "\r\n" && parser.IsHeaderLine(l.text)
	return continues
}
