package urlscan

import (
	"slices"
	"sort"
	"strings"
)

// An ElementScanner tracks XML and HTML elements across the lines of a text. An element can span
// lines only if it starts on a line that begins with "<", or inside another element; this excludes
// placeholders such as "<name>" in prose. The zero value is ready for the first line.
type ElementScanner struct {
	stack       []element
	countByName map[string]int // of the elements in stack
	hasEndTag   bool           // an end tag was matched since stack was last empty

	// These describe the tag, comment, CDATA section or script that is being scanned.
	token      element
	tokenKind  tokenKind
	terminator string // the string that ends token; empty between tokens

	lineOffset int
	markup     *Markup // receives the ranges if it is not nil
}

type element struct {
	name  string
	start int
}

type tokenKind uint8

const (
	startTag tokenKind = iota
	endTag
	literal // entities are not decoded in it
)

// literalDelimiters lists the opening and closing delimiters of literal tokens, by precedence.
var literalDelimiters = [][2]string{{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<!DOCTYPE", ">"}, {"<!doctype", ">"}}

var (
	voidElements    = NewWordSet("br hr img")
	rawTextElements = NewWordSet("script style")
	tagNameEnd      = Whitespace.With(">")
)

// IsOpen reports whether the scanned lines end inside an element or a token.
func (s *ElementScanner) IsOpen() bool { return len(s.stack) > 0 || s.InToken() }

// InToken reports whether the scanned lines end inside a tag, a comment, a CDATA section or a script.
func (s *ElementScanner) InToken() bool { return s.terminator != "" }

// HasEndTag reports whether the open elements contain a complete element.
func (s *ElementScanner) HasEndTag() bool { return s.hasEndTag }

// Reset discards the open elements.
func (s *ElementScanner) Reset() { *s = ElementScanner{lineOffset: s.lineOffset, markup: s.markup} }

// ScanLine consumes the next line of the text.
func (s *ElementScanner) ScanLine(line string) {
	isMarkupLine := s.IsOpen() || strings.HasPrefix(line[Blanks.PrefixLen(line):], "<")
	if !isMarkupLine && s.markup == nil {
		return
	}
	for offset := 0; offset < len(line); {
		if !s.InToken() {
			offset += IndexOrEnd(line[offset:], '<')
			offset += s.beginToken(line[offset:], s.lineOffset+offset)
			continue
		}
		distance := strings.Index(line[offset:], s.terminator)
		if distance < 0 {
			break
		}
		offset += distance + len(s.terminator)
		s.endToken(line[:offset], s.lineOffset+offset)
	}
	s.lineOffset += len(line)
	if !isMarkupLine || !s.IsOpen() {
		s.Reset()
	}
}

// beginToken starts the token, if any, at the beginning of text, and returns the byte count consumed.
func (s *ElementScanner) beginToken(text string, start int) int {
	for _, delimiters := range literalDelimiters {
		if strings.HasPrefix(text, delimiters[0]) {
			s.token, s.tokenKind, s.terminator = element{start: start}, literal, delimiters[1]
			return len(delimiters[0])
		}
	}
	kind, nameStart := startTag, len("<")
	if strings.HasPrefix(text, "</") {
		kind, nameStart = endTag, len("</")
	}
	if !Letters.MatchesAt(text, nameStart) {
		return len("<")
	}
	nameEnd := nameStart + tagNameChars.PrefixLen(text[nameStart:])
	if nameEnd == len(text) || tagNameEnd[text[nameEnd]] {
		s.token, s.tokenKind, s.terminator = element{text[nameStart:nameEnd], start}, kind, ">"
	}
	return nameEnd
}

// endToken completes the current token, which ends at the offset end. linePrefix is its line up to there.
func (s *ElementScanner) endToken(linePrefix string, end int) {
	s.terminator = ""
	name := strings.ToLower(s.token.name)
	switch {
	case s.tokenKind == literal:
		s.markup.addLiteral(s.token.start, end)
	case s.tokenKind == endTag:
		s.closeElement(name, end)
	case strings.HasSuffix(linePrefix, "/>") || voidElements[name]:
		s.markup.addElement(s.token.start, end)
	case rawTextElements[name]:
		s.markup.addElement(s.token.start, end)
		s.token.start, s.tokenKind, s.terminator = end, literal, "</"+s.token.name
	default:
		if strings.HasSuffix(linePrefix, `">`) { // Its attributes use entities even if the element is never closed.
			s.markup.addElement(s.token.start, end)
		}
		if s.countByName == nil {
			s.countByName = map[string]int{}
		}
		s.stack = append(s.stack, element{name, s.token.start})
		s.countByName[name]++
	}
}

// closeElement pops the stack up to the innermost element with the name, if there is one.
func (s *ElementScanner) closeElement(name string, end int) {
	for s.countByName[name] > 0 {
		top := s.stack[len(s.stack)-1]
		s.stack = s.stack[:len(s.stack)-1]
		s.countByName[top.name]--
		if top.name == name {
			s.markup.addElement(top.start, end)
			s.hasEndTag = true
			return
		}
	}
}

// Markup records the byte ranges of the complete elements in a text.
type Markup struct {
	elements  []byteRange // outermost elements only, sorted
	literals  []byteRange // comments, CDATA sections, doctypes and scripts
	backticks []int       // offsets
}

type byteRange struct{ start, end int }

// FindMarkup scans text for elements.
func FindMarkup(text string) *Markup {
	markup := &Markup{}
	if !strings.Contains(text, "<") {
		return markup
	}
	scanner := ElementScanner{markup: markup}
	for line, ending := range Lines(text) {
		scanner.ScanLine(line)
		scanner.lineOffset += len(ending)
	}
	for offset := IndexOrEnd(text, '`'); offset < len(text); offset += 1 + IndexOrEnd(text[offset+1:], '`') {
		markup.backticks = append(markup.backticks, offset)
	}
	return markup
}

func (m *Markup) addElement(start, end int) {
	if m == nil {
		return
	}
	for len(m.elements) > 0 && m.elements[len(m.elements)-1].start >= start {
		m.elements = m.elements[:len(m.elements)-1]
	}
	m.elements = append(m.elements, byteRange{start, end})
}

func (m *Markup) addLiteral(start, end int) {
	if m != nil {
		m.literals = append(m.literals, byteRange{start, end})
	}
}

// An EntityContext determines how "&" is encoded at an offset of a text.
type EntityContext uint8

// The entity contexts.
const (
	OutsideElements EntityContext = iota
	InLiteral                     // a comment, a CDATA section or a script: "&"
	InElement                     // "&amp;"
	InBackticks                   // inside an element, but possibly Markdown code: unknown
)

// GetContext returns the entity context at offset.
func (m *Markup) GetContext(offset int) EntityContext {
	if _, found := findRange(m.literals, offset); found {
		return InLiteral
	}
	enclosing, found := findRange(m.elements, offset)
	if !found {
		return OutsideElements
	}
	first, _ := slices.BinarySearch(m.backticks, enclosing.start)
	last, _ := slices.BinarySearch(m.backticks, offset)
	if (last-first)%2 == 1 {
		return InBackticks
	}
	return InElement
}

// findRange returns the element of the sorted ranges that contains offset.
func findRange(ranges []byteRange, offset int) (byteRange, bool) {
	index := sort.Search(len(ranges), func(i int) bool { return ranges[i].end > offset })
	if index == len(ranges) || ranges[index].start > offset {
		return byteRange{}, false
	}
	return ranges[index], true
}
