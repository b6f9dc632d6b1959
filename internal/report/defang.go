package report

import (
	"regexp"
	"strings"
	"sync"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/urlscan"
)

// autolinkPattern matches what Slack, a phone or a mail client may turn into a link: a web scheme, or a
// dotted name.
var autolinkPattern = sync.OnceValue(func() *regexp.Regexp {
	const label = `[\pL\pM\pN_-]+`
	return regexp.MustCompile(`(?i:https?:)|` + label + `(?:\.` + label + `)+`)
})

// DefangURL returns url as "hxxps://a[.]example/…".
func DefangURL(url string) string { return parser.Defang(url) }

// DefangText defangs every web scheme and host name in text, even outside a complete URL.
func DefangText(text string) string {
	return autolinkPattern().ReplaceAllStringFunc(text, func(match string) string {
		// The parser defangs only complete URLs, so complete the match and then strip the addition.
		switch {
		case strings.HasSuffix(match, ":"):
			return strings.TrimSuffix(DefangURL(match+"//"), "//")
		case urlscan.IsHostname(match):
			return strings.TrimPrefix(DefangURL("ftp://"+match), "ftp://")
		}
		return match
	})
}
