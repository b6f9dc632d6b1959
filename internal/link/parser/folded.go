package parser

import (
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// calendarProperties lists the iCalendar and vCard properties whose value can contain a link.
var calendarProperties = urlscan.NewWordSet(`DESCRIPTION SUMMARY LOCATION COMMENT URL ATTACH ATTENDEE
	ORGANIZER CONFERENCE CONTACT IMAGE SOURCE TZURL NOTE PHOTO LOGO`)

var (
	propertyNameChars = urlscan.UpperLetters.With("-")
	headerNameChars   = urlscan.Alnum.With("-")
	nameTerminators   = urlscan.NewByteSet(":;")

	// unfolding removes each line ending that is followed by one space or tab (RFC 5545 §3.1).
	unfolding = &escapeEncoding{newEscapeDecoder("\r\n ", "", "\r\n\t", "", "\n ", "", "\n\t", ""), identity}
)

// IsCalendarProperty reports whether line starts with an iCalendar or vCard property.
func IsCalendarProperty(line string) bool {
	nameLen := propertyNameChars.PrefixLen(line)
	if !nameTerminators.MatchesAt(line, nameLen) || urlscan.Whitespace.MatchesAt(line, nameLen+1) {
		return false
	}
	return calendarProperties[line[:nameLen]] || strings.HasPrefix(line, "X-")
}

// IsHeaderLine reports whether line starts with a field name, as in mail, LDIF or a JAR manifest.
// These formats disagree on whether the space of a folded line is data, so they are not unfolded.
func IsHeaderLine(line string) bool {
	nameLen := headerNameChars.PrefixLen(line)
	return urlscan.Letters.MatchesAt(line, 0) && nameTerminators.MatchesAt(line, nameLen) &&
		!strings.HasPrefix(line[nameLen:], "://")
}

// findFoldedProperty returns the end of the folded property that starts at text[start], or 0.
func findFoldedProperty(_ *parser, text string, start, _ int) int {
	if start > 0 && text[start-1] != '\n' || !IsCalendarProperty(text[start:]) {
		return 0
	}
	end, lineCount := start, 0
	for line, ending := range urlscan.Lines(text[start:]) {
		end += len(line)
		lineCount++
		if _, foldLen := unfolding.decodeEscape(text[end:]); foldLen == 0 {
			break
		}
		end += len(ending)
	}
	if lineCount == 1 {
		return 0
	}
	return end
}

func parseFoldedProperty(p *parser, n *syntax.Node) bool {
	p.addChild(syntax.NodeSpec{Kind: syntax.Text, Raw: n.Value, Encoding: unfolding, Value: unfolding.decode(n.Value)})
	return true
}
