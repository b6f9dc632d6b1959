package secret

import (
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
)

// An unescapedText is a source text without ANSI color codes, and with each escape in a canonical form.
type unescapedText struct {
	text    string
	offsets [][2]int32 // the source span of each byte of text; nil if text is the source
}

// escapeReplacements leaves quotes escaped, so that they do not close a value in unescaped quotes.
var escapeReplacements = map[string]string{
	`\x22`: `\"`, `\u0022`: `\"`, "&quot;": `\"`, "&#34;": `\"`, `\x27`: `\'`, `\u0027`: `\'`, "&#39;": `\'`,
	`\x5c`: `\\`, `\x0d`: "\r", `\x0a`: "\n",
}

// escapePrefixes is a prefilter that avoids running the regular expression on most texts.
var escapePrefixes = []string{"\x1b", `\`, "&quot;", "&#3"}

var getEscapeRegexp = sync.OnceValue(func() *regexp.Regexp {
	const colorCode = `(?:\x1b|\\x1b|\\u001b|\\033)\[[0-9;]*[mK]`
	return regexp.MustCompile(`(?i)` + colorCode + `|\\(?:x|u00)2[27]|\\x(?:5c|0d|0a)|&(?:quot|#3[49]);`)
})

func unescapeText(source string) unescapedText {
	if !slices.ContainsFunc(escapePrefixes, func(prefix string) bool { return strings.Contains(source, prefix) }) {
		return unescapedText{text: source}
	}
	matches := getEscapeRegexp().FindAllStringIndex(source, -1)
	if matches == nil {
		return unescapedText{text: source}
	}
	var text strings.Builder
	offsets, offset := make([][2]int32, 0, len(source)), 0
	for _, match := range append(matches, []int{len(source), len(source)}) {
		text.WriteString(source[offset:match[0]])
		for ; offset < match[0]; offset++ {
			offsets = append(offsets, [2]int32{int32(offset), int32(offset + 1)})
		}
		offset = match[1]
		text.WriteString(escapeReplacements[strings.ToLower(source[match[0]:offset])])
		for len(offsets) < text.Len() {
			offsets = append(offsets, [2]int32{int32(match[0]), int32(offset)})
		}
	}
	return unescapedText{text.String(), offsets}
}

// toSourceSpan converts the non-empty span text[start:end] to offsets in the source.
func (u *unescapedText) toSourceSpan(start, end int) (sourceStart, sourceEnd int) {
	if u.offsets == nil {
		return start, end
	}
	return int(u.offsets[start][0]), int(u.offsets[end-1][1])
}

// toTextOffset converts an offset in the source to one in text.
func (u *unescapedText) toTextOffset(sourceOffset int) int {
	if u.offsets == nil {
		return sourceOffset
	}
	return sort.Search(len(u.offsets), func(i int) bool { return int(u.offsets[i][0]) >= sourceOffset })
}
