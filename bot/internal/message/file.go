package message

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
)

// A file is the part of an upload, snippet or email that is included in the message. The app lacks the
// OAuth scope to download the file itself.
type file struct {
	Mode     string `json:"mode"`
	Filetype string `json:"filetype"`

	Preview          string `json:"preview"` // HTML, if the file is an email
	PlainPreview     string `json:"preview_plain_text"`
	IsTruncated      bool   `json:"preview_is_truncated"`
	OmittedLineCount int    `json:"lines_more"`

	// Email fields.
	Subject         string `json:"subject"`
	PlainText       string `json:"plain_text"`
	SimplifiedHTML  string `json:"simplified_html"`
	HasMore         bool   `json:"has_more"`
	AttachmentCount int    `json:"original_attachment_count"`
}

// readFile reads the preview text of f, which has neither entities nor link markup.
func (r *reader) readFile(f *file) {
	if f.Mode == "email" || f.Filetype == "email" || f.Subject != "" || f.PlainText != "" {
		r.readEmail(f)
		return
	}
	preview := cmp.Or(f.Preview, f.PlainPreview)
	r.requireNewline()
	r.write(preview)
	if preview == "" || f.IsTruncated || f.OmittedLineCount > 0 {
		r.hasUnreadFile = true
	}
}

// readEmail reads the subject and body of f, followed by the links that occur only in its HTML version.
func (r *reader) readEmail(f *file) {
	if f.PlainText == "" || f.HasMore || f.AttachmentCount > 0 {
		r.hasUnreadFile = true
	}
	r.requireNewline()
	r.write(f.Subject)
	r.requireNewline()
	plain := cmp.Or(f.PlainText, f.PlainPreview)
	markup := cmp.Or(f.SimplifiedHTML, f.Preview)
	if strings.TrimSpace(plain) == "" {
		r.write(markup)
		return
	}
	r.write(plain)

	// The HTML duplicates the plain text, but is the only source of the URL behind each link text.
	isWritten := buildTokenSet(plain, `<>[]()"`)
	for _, a := range extractAnchors(markup) {
		r.recordHostMismatches(a.href, a.text)
		if !isWritten[a.href] {
			isWritten[a.href] = true
			r.requireNewline()
			r.write(a.href)
		}
	}
}

// An anchor is an HTML <a> element.
type anchor struct{ href, text string }

// extractAnchors returns the anchors in markup whose href is an absolute URL.
func extractAnchors(markup string) []anchor {
	var anchors []anchor
	var href string
	var text strings.Builder
	tokenizer := html.NewTokenizer(strings.NewReader(markup))
	for {
		isEOF := tokenizer.Next() == html.ErrorToken
		token := tokenizer.Token()
		if token.Type == html.TextToken {
			text.WriteString(token.Data)
			continue
		}
		if token.Data != "a" && !isEOF {
			continue
		}
		// An anchor ends at its end tag, at the next anchor, or at the end of a truncated preview.
		if schemePattern.MatchString(href) {
			anchors = append(anchors, anchor{href: href, text: text.String()})
		}
		if isEOF {
			return anchors
		}
		href = getHref(token)
		text.Reset()
	}
}

func getHref(tag html.Token) string {
	for _, attribute := range tag.Attr {
		if attribute.Key == "href" {
			return strings.TrimSpace(attribute.Val)
		}
	}
	return ""
}
