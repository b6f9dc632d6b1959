package urlscan

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// maxEntityBytes limits the search for the end of an HTML entity.
const maxEntityBytes = 32

var (
	entityChars  = Alnum.With("#")
	tagNameChars = Alnum.With(":-_")
)

// ParseEntity returns the decoded text and the length of the HTML entity at the start of s, or "", 0. The
// entity must end in ";", so that "&copy=2" remains a parameter.
func ParseEntity(s string) (text string, length int) {
	if !strings.HasPrefix(s, "&") {
		return "", 0
	}
	length = 1 + entityChars.PrefixLen(s[1:min(len(s), maxEntityBytes)])
	if !strings.HasPrefix(s[length:], ";") {
		return "", 0
	}
	length++
	text = html.UnescapeString(s[:length])
	if len(text) > 1 && strings.HasSuffix(text, ";") {
		return "", 0 // The name is unknown, or only a prefix of it is an entity, as in "&region;".
	}
	return text, length
}

// decodeFirstChar returns the first character of s and its length in s, decoding an HTML entity.
func decodeFirstChar(s string) (r rune, length int) {
	text, length := ParseEntity(s)
	if length == 0 {
		return utf8.DecodeRuneInString(s)
	}
	r, _ = utf8.DecodeRuneInString(text)
	return r, length
}

// DecodeLastChar returns the last character of s, decoding an HTML entity.
func DecodeLastChar(s string) rune {
	if strings.HasSuffix(s, ";") {
		suffix := s[max(len(s)-maxEntityBytes, 0):]
		entity := suffix[max(strings.LastIndexByte(suffix, '&'), 0):]
		if r, length := decodeFirstChar(entity); length == len(entity) {
			return r
		}
	}
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

// maxTagDistance limits the search for tags around a link, in bytes, to keep the total time linear.
const maxTagDistance = 1_000

// InMarkup reports whether tags on the same line indicate that "&" starts an entity in the link between
// before and after. It recognizes fragments of XML and HTML; [FindMarkup] finds complete elements.
func InMarkup(before, after string) bool {
	if after == "" { // Fast path for a link at the end of the text.
		return false
	}
	before = LastLine(before, maxTagDistance)
	after = after[:IndexLineBreak(after[:min(len(after), maxTagDistance)])]
	if isInAttribute(before, after) {
		return true
	}
	_, nextTag, hasTag := strings.Cut(after, "<")
	if !hasTag || nextTag == "" || !startsWithTag(nextTag) || Whitespace[nextTag[0]] {
		return false
	}
	if strings.LastIndex(before, "<![CDATA[") > strings.LastIndex(before, "]]>") {
		return false
	}
	previousTag := before[strings.LastIndexByte(before, '<')+1:]
	followsTag := len(previousTag) < len(before) && startsWithTag(previousTag)
	isAutolink := previousTag == "" && before != "" // as in Markdown's "<link>"
	inScript := followsTag && (HasPrefixFold(previousTag, "script") || HasPrefixFold(previousTag, "style"))
	return !isAutolink && !inScript && (followsTag || strings.Contains(after, "</"))
}

// FillsElement reports whether before ends with a start tag and after starts with an end tag,
// ignoring whitespace.
func FillsElement(before, after string) bool {
	before = before[:len(before)-Whitespace.SuffixLen(before)]
	if !strings.HasSuffix(before, ">") || !strings.HasPrefix(after[Whitespace.PrefixLen(after):], "</") {
		return false
	}
	before = before[max(len(before)-maxTagDistance, 0):]
	return Letters.MatchesAt(before, strings.LastIndexByte(before, '<')+1) && !strings.HasSuffix(before, "/>")
}

// IsNamespaceContext reports whether the link that follows before identifies an XML namespace, schema or
// DTD. Such identifiers are compared literally, so any edit would change the document's meaning.
func IsNamespaceContext(before string) bool {
	before = before[max(len(before)-maxTagDistance, 0):]
	if !strings.Contains(before, `"`) && !strings.Contains(before, "'") {
		return false // These identifiers are always quoted.
	}
	tag := before[strings.LastIndexAny(before, "<>")+1:]
	if HasPrefixFold(tag, "!DOCTYPE") {
		return true
	}
	name, isAttribute := strings.CutSuffix(tag[:max(strings.LastIndexAny(tag, `"'`), 0)], "=")
	name = name[len(name)-tagNameChars.SuffixLen(name):]
	return isAttribute &&
		(strings.HasPrefix(name, "xmlns") || strings.HasSuffix(strings.ToLower(name), "schemalocation"))
}

// isInAttribute reports whether the link between before and after is a quoted attribute value. A tag can
// span lines, so its start, its end, or the name href or src is sufficient evidence.
func isInAttribute(before, after string) bool {
	if !strings.HasSuffix(before, `="`) && !strings.HasSuffix(before, "='") {
		return false
	}
	tagStart := strings.LastIndexByte(before, '<')
	if tagStart > strings.LastIndexByte(before, '>') && Letters.MatchesAt(before, tagStart+1) {
		return true
	}
	attributes, _, isClosed := strings.Cut(after, ">")
	attributes = strings.TrimSuffix(strings.TrimSuffix(attributes, " /"), "/")
	name := strings.TrimRight(before, `="'`)
	return isClosed && strings.HasSuffix(attributes, before[len(before)-1:]) ||
		strings.HasSuffix(name, "href") || strings.HasSuffix(name, " src")
}
