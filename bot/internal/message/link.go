package message

import (
	"slices"
	"strings"
	"unicode"

	"urlbot/internal/engine"
	"urlbot/internal/link/detect"
)

const (
	// maxHostMismatches limits the number of misleading link texts that are recorded.
	maxHostMismatches = 10
	// maxHostMismatchBytes limits the combined length of the two hosts in one mismatch.
	maxHostMismatchBytes = 512
)

// writeLinkLine writes a link on a new line, unless url is empty.
func (r *reader) writeLinkLine(url, linkText string) {
	if url == "" {
		return
	}
	r.requireNewline()
	r.writeLink(url, linkText, false)
}

// writeLink writes url rather than linkText, which Slack may have truncated. The exception is a link to
// which Slack added the scheme, where linkText is the user's original input.
func (r *reader) writeLink(url, linkText string, isTruncated bool) {
	if !isTruncated && hasAddedScheme(url, linkText) {
		r.recordLink(linkText)
		r.write(linkText)
		return
	}
	r.recordHostMismatches(url, linkText)
	r.recordLink(url)
	isBareURL := linkText == "" || linkText == url || isTruncated || isTruncatedURL(url, linkText)
	if isBareURL {
		r.write(url)
		return
	}
	// Text adjacent to the link text must not be parsed as part of the URL.
	r.requireSpace()
	r.write(url)
	r.requireSpace()
}

// hasAddedScheme reports whether url is linkText with a scheme that Slack adds when it detects a link.
func hasAddedScheme(url, linkText string) bool {
	scheme, hasSuffix := strings.CutSuffix(url, linkText)
	return linkText != "" && hasSuffix && slices.Contains([]string{"http://", "mailto:", "tel:"}, scheme)
}

// isTruncatedURL reports whether linkText is Slack's abbreviation of url: a prefix of it, with or
// without the scheme, followed by "[…]" or "…".
func isTruncatedURL(url, linkText string) bool {
	prefix, _, hasEllipsis := strings.Cut(linkText, "…")
	prefix = strings.TrimSuffix(prefix, "[")
	if !hasEllipsis || prefix == "" {
		return false
	}
	_, withoutScheme, _ := strings.Cut(url, "://")
	return strings.HasPrefix(url, prefix) || strings.HasPrefix(withoutScheme, prefix)
}

func (r *reader) recordLink(url string) {
	if r.seenLinks[url] {
		return
	}
	if r.seenLinks == nil {
		r.seenLinks = map[string]bool{}
	}
	r.seenLinks[url] = true
	r.links = append(r.links, url)
}

// recordHostMismatches records linkText if it names a different host from the destination of url.
func (r *reader) recordHostMismatches(url, linkText string) {
	if !strings.Contains(linkText, ".") || len(r.hostMismatches) >= maxHostMismatches {
		return
	}
	for _, mismatch := range detect.FindHostMismatches(url, linkText, r.rules) {
		label := engine.MisleadingLinkText(mismatch)
		isWithinLimit := len(label.Shown)+len(label.Actual) < maxHostMismatchBytes
		if isWithinLimit && !slices.Contains(r.hostMismatches, label) {
			r.hostMismatches = append(r.hostMismatches, label)
		}
	}
}

// A linkEscaping determines whether the URLs in the blocks of a message contain HTML entities.
type linkEscaping struct {
	isBot      bool
	textTokens map[string]bool // the tokens of a bot message's text field, still escaped
}

func detectLinkEscaping(m *Message) linkEscaping {
	if m.BotID == "" {
		return linkEscaping{}
	}
	return linkEscaping{isBot: true, textTokens: buildTokenSet(m.Text, "<|>")}
}

// unescape decodes the entities that Slack leaves in url when it generates the blocks of a bot message
// from its text field. URLs in a user's message are never escaped.
func (e linkEscaping) unescape(url string) string {
	if e.isBot && (len(e.textTokens) == 0 || e.textTokens[url]) {
		return entityDecoder.Replace(url)
	}
	return url
}

// buildTokenSet splits text at whitespace and at the runes in separators, and returns the set of tokens.
// Looking up each link in the set avoids searching the entire text once per link.
func buildTokenSet(text, separators string) map[string]bool {
	isSeparator := func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(separators, c) }
	tokens := map[string]bool{}
	for token := range strings.FieldsFuncSeq(text, isSeparator) {
		tokens[token] = true
	}
	return tokens
}
