package message

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// readSection concatenates the inline elements of a rich text section, quote or code block.
func (r *reader) readSection(section *node, escaping linkEscaping) {
	for i := range section.Elements {
		element := &section.Elements[i]
		r.inCode = section.Type == "rich_text_preformatted" || element.Style.isCode
		r.readInline(element, escaping)
	}
	r.inCode = false
}

func (r *reader) readInline(n *node, escaping linkEscaping) {
	switch {
	case n.Type == "user":
		r.writeMention(n.User)
	case n.Type == "emoji": // Its URL is that of the image, not a link.
		r.write(formatInline(n))
	case n.Type == "attachment_mention" && n.URL != "": // Its text is the page title, not link text.
		r.requireSpace()
		r.writeLink(escaping.unescape(n.URL), "", false)
		r.requireSpace()
	case n.URL != "":
		r.writeLink(escaping.unescape(n.URL), escaping.unescape(formatInline(n)), n.Truncated)
	default:
		r.write(formatInline(n))
	}
}

// formatInline returns the display text of the inline element n, or "" if it is unknown.
func formatInline(n *node) string {
	switch n.Type {
	case "emoji":
		return formatEmoji(n)
	case "color":
		return n.Value.text
	case "date":
		return cmp.Or(n.Fallback.text, n.Timestamp.text)
	case "user":
		return "@" + n.User
	case "usergroup":
		return "@" + n.Usergroup
	case "team":
		return "@" + n.Team
	case "broadcast":
		return "@" + n.Range
	case "channel":
		return "#" + n.Channel
	}
	return n.Text.text // Rich text contains no entities.
}

func formatEmoji(n *node) string {
	var runes []rune
	for hex := range strings.SplitSeq(n.Unicode, "-") {
		code, err := strconv.ParseUint(hex, 16, 21)
		if err != nil {
			return ":" + n.Name.text + ":" // A custom emoji has no code points.
		}
		runes = append(runes, rune(code))
	}
	return string(runes)
}

func isRichText(n node) bool { return n.Type == "rich_text" }

// isUnsupportedRichText reports whether block is rich text that contains an unknown element.
func isUnsupportedRichText(block node) bool {
	return isRichText(block) && containsUnknownElement(block)
}

// containsUnknownElement reports whether n is, or contains, an inline element with neither text nor a URL.
func containsUnknownElement(n node) bool {
	switch n.Type {
	case "rich_text", "rich_text_list", "rich_text_section", "rich_text_quote", "rich_text_preformatted":
		return slices.ContainsFunc(n.Elements, containsUnknownElement)
	case "text":
		return false
	}
	return n.URL == "" && formatInline(&n) == ""
}
