package edit

import (
	"strings"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A linkContext is the text around a link, and what that text establishes about the link's extent.
type linkContext struct {
	before, after string
	position      urlscan.Position
	extent        extent
	isEntireInput bool
}

// An extent specifies how the boundaries of a link are determined.
type extent uint8

const (
	inText    extent = iota // they are estimated, so edits are limited by the allowlists
	declared                // the user passed the link alone, or declared each line to be one URL
	delimited               // the link fills a value in a parsed format
)

// inputDelimiters may enclose an input that consists of one link.
const inputDelimiters = " \t\r\n\u00A0\"'`<>“”‘’"

// getContext returns the context of link for job.
func getContext(link *syntax.Node, job *Job) (c linkContext) {
	c.isEntireInput = !job.Stream
	for n := link; !n.IsTopLevel(); n = n.Parent {
		before, after := n.Parent.Value[:n.Start()], n.Parent.Value[n.End():]
		c.isEntireInput = c.isEntireInput && strings.TrimLeft(before, inputDelimiters) == "" &&
			strings.TrimLeft(after, inputDelimiters) == ""
		// A parent can start or end where the link does, as a JSON string can.
		if c.before == "" {
			c.before = before
		}
		if c.after == "" {
			c.after = after
		}
	}
	c.position = urlscan.GetPosition(c.before, c.after)
	switch {
	case c.isEntireInput && c.position == urlscan.Enclosed:
		c.extent = delimited
	case c.position == urlscan.AloneOnLine && (c.isEntireInput || job.URLPerLine):
		c.extent = declared
	case c.fillsParsedValue(link) && findSecondURL(link) == len(link.Value) && !hasTemplate(link):
		c.extent = delimited
	}
	return c
}

// targetDelimiters lists the delimiters of a link target in Markdown and in Slack's markup.
var targetDelimiters = [][2]string{{"](", ")"}, {"](", ` "`}, {"<", ">"}, {"<", "|"}}

// fillsParsedValue reports whether link is an entire JSON string, attribute value, element content
// or Markdown target.
func (c *linkContext) fillsParsedValue(link *syntax.Node) bool {
	if isJSONString(link) || link.Parent.Format() == parser.HTML {
		return true
	}
	for _, delimiters := range targetDelimiters {
		if strings.HasSuffix(c.before, delimiters[0]) && strings.HasPrefix(c.after, delimiters[1]) {
			return true
		}
	}
	if !parser.IsEntityEncoded(link) && !parser.IsEntityEncoded(link.Parent) {
		return false
	}
	isAttribute := c.position == urlscan.Enclosed && strings.HasSuffix(c.before[:len(c.before)-1], "=") &&
		(link.Parent.Encoding == nil || link.Raw() == link.Parent.Value)
	return isAttribute || urlscan.FillsElement(c.before, c.after)
}

func isJSONString(link *syntax.Node) bool {
	field := link.Parent
	return field.Kind == syntax.Field && field.Parent.Format() == parser.JSON && link.Raw() == field.Value
}

// uriTemplateChars can occur in an expression of a URI template, such as "{/id}" or "{?a,b}" (RFC 6570 §2.2).
var uriTemplateChars = urlscan.Alnum.With("_-+#./;?&,:*")

func hasTemplate(link *syntax.Node) bool {
	for range urlscan.Placeholders(link.Value, 0) {
		return true
	}
	_, expression, _ := strings.Cut(link.Value, "{")
	return strings.HasPrefix(expression[uriTemplateChars.PrefixLen(expression):], "}")
}

// urlKeySuffixes identify the JSON keys whose value is a URL even if it has no scheme.
var urlKeySuffixes = []string{"url", "uri", "link", "href", "website", "homepage"}

// isEditable reports whether link is certainly a URL, and not a setting such as "HOST=db",
// an identifier such as "HTTP::Status", or an import path.
func (c *linkContext) isEditable(link *syntax.Node) bool {
	parts, text := link.Link, link.Value
	switch {
	case parts.Scheme != "" && (!urlscan.IsWebScheme(parts.Scheme) ||
		strings.HasPrefix(text[len(parts.Scheme):], "://")):
		return urlscan.Alnum.MatchesAny(text[len(parts.Scheme):]) && !urlscan.IsNamespaceContext(c.before)
	case c.isEntireInput, urlscan.HasPrefixFold(text, "www."):
		return true
	case urlscan.IndexNextPair(text[urlscan.IndexOrEnd(text, '?'):], "?&") >= 0:
		return true
	case isJSONString(link):
		return parts.Host != "" && urlscan.EndsWithAny(link.Parent.NormalizedName(), urlKeySuffixes)
	case link.Parent.Format() == parser.HTML:
		return true
	}
	isEntireLine := c.position == urlscan.AloneOnLine && urlscan.LastLine(c.before, 1) == ""
	isForm := urlscan.StartsWithPair(text) && urlscan.IndexNextPair(text, "&") >= 0
	return isEntireLine && (parts.Scheme == "" && parts.Host != "" && parts.Path != "" || isForm)
}

// IsEditable reports whether edits apply to link, which is one of [syntax.Tree.Links].
func IsEditable(link *syntax.Node, job *Job) bool {
	context := getContext(link, job)
	return context.isEditable(link)
}
