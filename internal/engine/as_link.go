package engine

import (
	"regexp"
	"strings"
	"sync"

	"urlbot/codec"
	"urlbot/internal/charset"
	"urlbot/internal/link/edit"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/urlscan"
	"urlbot/internal/report"
)

// encodeAsLinks returns [report.Variants.AsLinks], and warnings about the values that may be truncated in it.
func encodeAsLinks(c *config, text string) (string, []report.Warning) {
	if c.Mode != "" {
		return "", nil
	}
	var links []string
	var located []report.Warning
	var warnings warningList
	e := encoder{config: c, warnings: &warnings}
	for number, input := range Lines(text, c.Whole, c.FirstLine) {
		warnings.reset()
		link := input
		if prefix := matchDataPrefix(input); prefix != "" {
			data := charset.Encode(input[len(prefix):], codec.FullURL|codec.KeepEscapes, c.charset)
			link = prefix + strings.ReplaceAll(data, "#", "%23")
		} else if urlscan.IsLink(input) {
			link = e.encodeAsLink(input)
		} else if strings.TrimSpace(input) != "" {
			return "", nil
		}
		links = append(links, link)
		located = append(located, warnings.locate(input, number)...)
	}
	if result := strings.Join(links, "\n"); strings.TrimSpace(result) != "" {
		return result, located
	}
	return "", nil
}

var dataPrefixPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i)data:([\w.+-]+/[\w.+-]+)?(; ?[\w.+=-]+)*,`)
})

// matchDataPrefix returns the "data:MEDIATYPE," at the start of text (RFC 2397), or "".
func matchDataPrefix(text string) string { return dataPrefixPattern().FindString(text) }

// encodeAsLink returns input as a usable link. It warns about each delimiter that it leaves unencoded although
// it may be part of a value.
func (e encoder) encodeAsLink(input string) string {
	var escaped strings.Builder
	start := 0
	for _, ampersand := range edit.FindAmpersands(input) {
		if ampersand.IsText {
			escaped.WriteString(input[start:ampersand.Offset] + "%26")
			start = ampersand.Offset + len("&")
		} else {
			e.warnAboutAmpersand(input, ampersand)
		}
	}
	link := edit.EncodeAsLink(e.encodeNonASCII(escaped.String()+input[start:]), e.config.Rules)
	if len(e.warnings.pending) > 0 {
		return link
	}
	// The only spaces left are in placeholders, and do not indicate text.
	for _, finding := range e.config.analyze(strings.ReplaceAll(link, " ", "")).RunChecks(lint.CheckSyntax) {
		if finding.Code == lint.SplitValue || finding.Code == lint.PlusAsSpace {
			finding.Repair = nil
			e.warnings.addFinding(finding, input, 0) // The finding's offset refers to link.
		}
	}
	return link
}

func (e encoder) warnAboutAmpersand(input string, ampersand edit.Ampersand) {
	finding := lint.Finding{Code: lint.SplitValue, Reason: lint.SplitWords, Name: ampersand.Name, Detail: "&"}
	e.warnings.addFinding(finding, input, ampersand.Offset)
}

// encodeNonASCII percent-encodes the non-ASCII characters after the host of link, if the request has a charset.
func (e encoder) encodeNonASCII(link string) string {
	if e.config.charset == nil {
		return link
	}
	start := urlscan.Split(link).PathOffset
	// A run is encoded at once, because consecutive escape sequences are invalid in ISO-2022-JP.
	return link[:start] + nonASCIIPattern().ReplaceAllStringFunc(link[start:], func(run string) string {
		return charset.Encode(run, codec.Component, e.config.charset)
	})
}

var nonASCIIPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^[:ascii:]]+`) })
