package fakeslack

import (
	"regexp"
	"strings"
	"sync"
)

var entityEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// shortenLinks replaces each link in input with its label, as some clients do when a link is pasted. A label has
// no scheme, and if it is long, "…" replaces the path segments between the first and the last.
func shortenLinks(input string) string {
	const maxLabelBytes = 40 // Slack does not document the limit.
	return regexp.MustCompile(`https?://\S+`).ReplaceAllStringFunc(input, func(url string) string {
		_, label, _ := strings.Cut(url, "://")
		segments := strings.Split(label, "/")
		if len(label) <= maxLabelBytes || len(segments) < 4 {
			return label
		}
		return strings.Join([]string{segments[0], segments[1], "…", segments[len(segments)-1]}, "/")
	})
}

var composerMarkup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?s)```(.+?)```|`([^`]+)`|" +
		"<(https?://[^|>]+)\\|([^>]+)>|(https?://[^\\s<>]*[^\\s<>.,!?])|@urlbot")
})

// composeMessage converts user input to a message, as Slack's composer does. "<url|text>" becomes a link with
// link text, and text between single or triple backticks becomes code. If shortensLinks is set, the text of any
// other link is shortened; its URL stays complete.
func composeMessage(input string, shortensLinks bool) Message {
	var m Message
	section := Node{Type: "rich_text_section"}
	appendNode := func(n Node, mrkdwn string) {
		if n.PlainText() != "" {
			section.Elements = append(section.Elements, n)
			m.Text += mrkdwn
		}
	}
	appendText := func(s string, style *Style, quote string) {
		appendNode(Node{Type: "text", Text: &Text{String: s}, Style: style}, quote+entityEscaper.Replace(s)+quote)
	}
	offset := 0
	for _, match := range composerMarkup().FindAllStringSubmatchIndex(input, -1) {
		appendText(input[offset:match[0]], nil, "")
		offset = match[1]
		group := func(n int) string { return input[max(match[2*n], 0):max(match[2*n+1], 0)] }
		code := group(1) + group(2)
		url := group(3) + group(5)
		linkText := group(4)
		if shortensLinks && linkText == "" {
			linkText = shortenLinks(url)
		}
		switch {
		case code != "":
			appendText(code, &Style{Code: true}, "`")
		case linkText != "":
			link := Node{Type: "link", URL: url, Text: &Text{String: linkText}}
			appendNode(link, "<"+entityEscaper.Replace(url+"|"+linkText)+">")
		case url != "":
			appendNode(Node{Type: "link", URL: url}, "<"+entityEscaper.Replace(url)+">")
		default:
			appendNode(Node{Type: "user", User: BotUser}, "<@"+BotUser+">")
		}
	}
	appendText(input[offset:], nil, "")
	m.Blocks = []Node{{Type: "rich_text", Elements: []Node{section}}}
	return m
}
