package i18n

import (
	"iter"
	"strings"

	"urlbot/internal/textutil"
)

// formatTemplate parses the markup in template, and then substitutes args into each segment.
func formatTemplate(template string, args []string) (line Line) {
	if delimiterCount := strings.Count(template, "`"); delimiterCount > 0 {
		line = make(Line, 0, delimiterCount+1)
	}
	for segment, style := range splitMarkup(template) {
		line = line.Add(substituteArgs(segment, args), style)
	}
	return line
}

// splitMarkup yields each segment of template with its style, without the ` and ** delimiters.
// A segment may be empty.
func splitMarkup(template string) iter.Seq2[string, Style] {
	return func(yield func(string, Style) bool) {
		for template != "" {
			markupStart := indexMarkup(template)
			if markupStart < 0 {
				yield(template, Plain)
				return
			}
			delimiter, style := "`", Code
			if template[markupStart] == '*' {
				delimiter, style = "**", Bold
			}
			styled, remainder, _ := strings.Cut(template[markupStart+len(delimiter):], delimiter)
			if !yield(template[:markupStart], Plain) || !yield(styled, style) {
				return
			}
			template = remainder
		}
	}
}

// indexMarkup returns the offset of the first ` or * in template, or -1. On short texts it is faster than
// [strings.IndexAny], which builds a table on each call.
func indexMarkup(template string) int {
	for i := range len(template) {
		if template[i] == '`' || template[i] == '*' {
			return i
		}
	}
	return -1
}

// substituteArgs replaces each placeholder {N} in segment with args[N], sanitized to a single line.
// A placeholder without a corresponding argument is left unchanged.
func substituteArgs(segment string, args []string) string {
	start := strings.IndexByte(segment, '{')
	if start < 0 || start+2 >= len(segment) {
		return segment
	}
	argIndex := int(segment[start+1] - '0')
	if argIndex < len(args) && segment[start+2] == '}' {
		return segment[:start] + textutil.SanitizeLine(args[argIndex]) + substituteArgs(segment[start+3:], args)
	}
	return segment[:start+1] + substituteArgs(segment[start+1:], args)
}
