package parser

import (
	"strings"

	"golang.org/x/net/html"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

const (
	maxLinkTextBytes = 2_000
	// tokenizerOverheadBytes is the budget in bytes charged for each tag, for the tokenizer's buffer.
	tokenizerOverheadBytes = 256
	// unclosedTagCost is the budget charged for each byte of an unterminated tag, because the tokenizer
	// rereads those bytes for the next tag.
	unclosedTagCost = 4
)

func findHTML(p *parser, text string, offset, _ int) int {
	candidate := text[offset:]
	if candidate[0] != '<' {
		return 0
	}
	name := candidate[1 : 1+urlscan.Letters.PrefixLen(candidate[1:])]
	if !linkTags[strings.ToLower(name)] || !urlscan.Whitespace.MatchesAt(candidate, 1+len(name)) ||
		!p.consumeBudget(tokenizerOverheadBytes) {
		return 0
	}
	tokenizer := html.NewTokenizer(strings.NewReader(candidate))
	kind := tokenizer.Next()
	length := len(tokenizer.Raw())
	if kind != html.StartTagToken && kind != html.SelfClosingTagToken {
		p.consumeBudget(unclosedTagCost * length)
		return 0
	}
	if strings.Contains(candidate[:length], `=""http`) {
		return 0 // The tag is inside a CSV field, which doubles its quotes.
	}
	if strings.EqualFold(name, "a") {
		length += linkTextLen(candidate[length:])
	}
	return offset + length
}

var linkTags = urlscan.NewWordSet("a area img form link script iframe")

// linkTextLen returns the offset of "</a>" in s, or 0 if it is missing or another anchor starts first.
func linkTextLen(s string) int {
	s = s[:min(len(s), maxLinkTextBytes)]
	offset := urlscan.IndexOrEnd(s, '<')
	for offset < len(s) && !urlscan.HasPrefixFold(s[offset:], "<a ") {
		if urlscan.HasPrefixFold(s[offset:], "</a>") {
			return offset
		}
		offset += 1 + urlscan.IndexOrEnd(s[offset+1:], '<')
	}
	return 0
}

func parseHTML(p *parser, n *syntax.Node) bool {
	tokenizer := html.NewTokenizer(strings.NewReader(n.Value))
	tokenizer.Next()
	tag := n.Value[:len(tokenizer.Raw())]
	offset := urlscan.Whitespace.Index(tag)
	token := tokenizer.Token()
	for _, attribute := range token.Attr {
		start, end := findAttributeValue(tag, offset)
		offset = end
		switch {
		case attribute.Key == "href" || attribute.Key == "src" || attribute.Key == "action":
			p.addAttribute(tag[start:end], start, true)
		case token.Data == "a" && !p.ScaleLimits: // For display, only an anchor's href is a link.
		case strings.Contains(attribute.Val, "://"):
			p.addAttribute(tag[start:end], start, false)
		}
	}
	if len(tag) < len(n.Value) {
		p.addChild(syntax.NodeSpec{Kind: syntax.LinkText, Nested: true, Start: len(tag), Raw: n.Value[len(tag):]})
	}
	return true
}

var (
	attributeSeparators      = urlscan.Whitespace.With(`/"'`)
	attributeNameTerminators = urlscan.Whitespace.With("=>")
	unquotedValueTerminators = urlscan.Whitespace.With(">")
)

// findAttributeValue returns the byte range of the next attribute value in tag[offset:]. The tokenizer does
// not expose offsets.
func findAttributeValue(tag string, offset int) (start, end int) {
	offset += attributeSeparators.PrefixLen(tag[offset:])
	offset += attributeNameTerminators.Index(tag[offset:])
	offset += urlscan.Whitespace.PrefixLen(tag[offset:])
	if !strings.HasPrefix(tag[offset:], "=") {
		return offset, offset
	}
	offset += 1 + urlscan.Whitespace.PrefixLen(tag[offset+1:])
	if strings.HasPrefix(tag[offset:], `"`) || strings.HasPrefix(tag[offset:], "'") {
		return offset + 1, offset + 1 + urlscan.IndexOrEnd(tag[offset+1:], tag[offset])
	}
	return offset, offset + unquotedValueTerminators.Index(tag[offset:])
}

// addAttribute adds an attribute value. If isSingleURL is set and the value starts with a link, the entire
// value is that link, including spaces.
func (p *parser) addAttribute(raw string, start int, isSingleURL bool) {
	text := p.decodeEntities(raw)
	n := syntax.NodeSpec{Kind: syntax.Text, Start: start, Raw: raw, Encoding: entityEncoding, Value: text}
	if isSingleURL && urlscan.IsLink(text) && !urlscan.Whitespace.MatchesAt(text, 0) && !hasDefangedPrefix(text) {
		n.Kind, n.Format = syntax.Link, Link
	}
	p.addChild(n)
}

var entityEncoding = &escapeEncoding{decodeEntity, html.EscapeString}

// IsEntityEncoded reports whether n.Raw is encoded with XML or HTML entities.
func IsEntityEncoded(n *syntax.Node) bool { return n.Encoding == entityEncoding }

// getEntityContext returns the entity context at an offset of the node being parsed.
func (p *parser) getEntityContext(offset int) urlscan.EntityContext {
	if n := p.builder.Node; p.markupNode != n {
		p.markupNode, p.markup = n, urlscan.FindMarkup(n.Value)
	}
	return p.markup.GetContext(offset)
}

// usesEntities reports whether "&" starts an entity in the range [start, end) of the node being parsed.
func (p *parser) usesEntities(start, end int) bool {
	n := p.builder.Node
	if IsEntityEncoded(n) || end == len(n.Value) {
		return false
	}
	context := p.getEntityContext(start)
	return context == urlscan.InElement ||
		context == urlscan.OutsideElements && urlscan.InMarkup(n.Value[:start], n.Value[end:])
}

// decodeEntity decodes the HTML entity at the start of raw. It decodes a tab or line break to "", because
// browsers strip them from URLs.
func decodeEntity(raw string) (text string, length int) {
	if raw[0] != '&' {
		return "", 1 - len(urlscan.StripTabsAndNewlines(raw[:1]))
	}
	return urlscan.ParseEntity(raw)
}

func (p *parser) decodeEntities(raw string) string {
	text := entityEncoding.decode(raw)
	if text != raw {
		p.builder.RecordRemovedEncoding(HTML)
	}
	return text
}

// GetLinkText returns the visible text of a LinkText node, without HTML tags and with entities decoded.
func GetLinkText(n *syntax.Node) string {
	if n.Parent.Format() != HTML || !strings.ContainsAny(n.Value, "<&") {
		return n.Value
	}
	var text strings.Builder
	tokenizer := html.NewTokenizer(strings.NewReader(n.Value))
	for kind := tokenizer.Next(); kind != html.ErrorToken; kind = tokenizer.Next() {
		if kind == html.TextToken {
			text.Write(tokenizer.Text())
		}
	}
	return text.String()
}
