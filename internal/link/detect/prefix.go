package detect

import (
	"strings"

	"urlbot/internal/link/urlscan"
)

// StartsWithLink reports whether the first word of text is a link or a host name, which may be
// quoted, bracketed, a list item or defanged.
func StartsWithLink(text string) bool {
	text = strings.TrimLeft(text, Padding+"([*•")
	if end := strings.IndexAny(text, Padding); end >= 0 {
		text = text[:end]
	}
	text = strings.ReplaceAll(text, "[.]", ".")
	// A word and a colon, as in "bug: ...", has the syntax of a scheme.
	text = strings.TrimRight(text, ":,.)]")
	return urlscan.IsLink(text) || urlscan.IsHostname(text)
}
