package message

import (
	"cmp"
	"regexp"
	"strings"
)

// entityDecoder decodes the only three entities that Slack writes. A general HTML decoder would corrupt
// the parameter "&copy=2".
var entityDecoder = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">")

// schemePattern matches a URL scheme at the start of a string (RFC 3986 §3.1).
var schemePattern = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`)

func (r *reader) readMrkdwnLine(text string) {
	r.requireNewline()
	r.readMrkdwn(text)
}

// readMrkdwn reads mrkdwn text. It parses markup before decoding entities, so that a literal "<" in the
// user's input is not mistaken for markup.
func (r *reader) readMrkdwn(text string) {
	for segment := range strings.SplitAfterSeq(text, ">") {
		// Markup starts at the last "<", because a bot may leave an earlier one unescaped.
		openIndex := strings.LastIndexByte(segment, '<')
		markup, isClosed := strings.CutSuffix(segment[openIndex+1:], ">")
		if openIndex < 0 || !isClosed {
			r.write(entityDecoder.Replace(segment))
			continue
		}
		r.write(entityDecoder.Replace(segment[:openIndex]))
		r.readMarkup(markup)
	}
}

// readMarkup reads a mention, channel, date or link, where markup is the text between "<" and ">".
func (r *reader) readMarkup(markup string) {
	markup = entityDecoder.Replace(markup)
	target, label, _ := strings.Cut(markup, "|")
	switch {
	case strings.HasPrefix(target, "@"):
		r.writeMention(target[1:])
	case strings.HasPrefix(target, "#"):
		r.write("#" + cmp.Or(label, target[1:]))
	case strings.HasPrefix(target, "!date^"):
		r.readDate(target, label)
	case strings.HasPrefix(target, "!"):
		name := strings.TrimPrefix(target[1:], "subteam^")
		r.write(cmp.Or(label, "@"+name))
	case schemePattern.MatchString(target):
		r.writeLink(target, label, false)
	default:
		r.write("<" + markup + ">")
	}
}

// readDate reads a target of the form "!date^timestamp^format^link", where the link is optional.
func (r *reader) readDate(target, fallback string) {
	parts := strings.SplitN(target, "^", 4)
	displayText := cmp.Or(fallback, parts[1])
	if len(parts) == 4 && parts[3] != "" {
		r.writeLink(parts[3], displayText, false)
		return
	}
	r.write(displayText)
}
