// Package charset resolves charset names, and percent-encodes text in charsets other than UTF-8.
package charset

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"urlbot/codec"
)

// Lookup returns the WHATWG charset that name denotes, or nil. It ignores letter case and separators, and treats
// the prefixes "windows", "win", "cp" and "ms" as equivalent, and likewise "latin" and "l".
func Lookup(name string) encoding.Encoding {
	const maxNameBytes, maxSeparators = 24, 2
	if charset, err := htmlindex.Get(name); err == nil || len(name) > maxNameBytes {
		return charset
	}
	name = separatorRemover.Replace(strings.ToLower(name))
	candidates := []string{name}
	switch prefix := strings.TrimRight(name, "0123456789"); prefix {
	case "windows", "win", "cp", "ms":
		number := name[len(prefix):]
		candidates = []string{"windows-" + number, "cp" + number, "ms" + number, unlabeledCodePages[number]}
	case "latin":
		candidates = append(candidates, "l"+name[len(prefix):])
	}
	for separatorCount := range maxSeparators + 1 {
		for _, candidate := range candidates {
			if charset := lookupWithSeparators(candidate, 1, separatorCount); charset != nil {
				return charset
			}
		}
	}
	return nil
}

var separatorRemover = strings.NewReplacer("-", "", "_", "", " ", "")

// unlabeledCodePages has the Windows code pages whose number occurs in no WHATWG label.
var unlabeledCodePages = map[string]string{"936": "gbk", "950": "big5", "65001": "utf-8"}

// lookupWithSeparators tries each label that results from inserting count separators in name, at start or later.
// The search is necessary because htmlindex does not export its labels.
func lookupWithSeparators(name string, start, count int) encoding.Encoding {
	if count == 0 {
		charset, _ := htmlindex.Get(name)
		return charset
	}
	for i := start; i < len(name); i++ {
		for _, separator := range []string{"-", "_"} {
			if charset := lookupWithSeparators(name[:i]+separator+name[i:], i+2, count-1); charset != nil {
				return charset
			}
		}
	}
	return nil
}

// PreservesASCII reports whether charset encodes ASCII as itself. Browsers write URLs in no other charset
// (WHATWG Encoding §4.3).
func PreservesASCII(charset encoding.Encoding) bool {
	name, _ := htmlindex.Name(charset)
	return name != "utf-16le" && name != "utf-16be" && name != "replacement"
}

// FindUnsupported returns the first character of text that charset lacks, and its byte offset.
// The offset is -1 if there is none.
func FindUnsupported(text string, charset encoding.Encoding) (offset int, _ rune) {
	encoder := charset.NewEncoder()
	for i, r := range text {
		if r < utf8.RuneSelf {
			continue
		}
		if _, err := encoder.String(string(r)); err != nil {
			return i, r
		}
	}
	return -1, 0
}

// Encode is [codec.Encode] in charset, where nil means UTF-8. Like browsers, it writes a character that
// charset lacks as an HTML numeric reference; see [FindUnsupported]. charset must satisfy [PreservesASCII].
func Encode(text string, mode codec.Mode, charset encoding.Encoding) string {
	if charset == nil {
		return codec.Encode(text, mode)
	}
	// A byte of a multibyte character may equal a delimiter or "%", and must then be escaped in every mode.
	characterMode := mode &^ codec.KeepEscapes
	if characterMode == codec.FullURL {
		characterMode = codec.Component
	}
	var output []byte
	encoder := encoding.HTMLEscapeUnsupported(charset.NewEncoder())
	for text != "" {
		isASCII := text[0] < utf8.RuneSelf
		end := 1
		for end < len(text) && (text[end] < utf8.RuneSelf) == isASCII {
			end++
		}
		if isASCII {
			output = codec.AppendEncode(output, text[:end], mode)
		} else {
			transcoded, _ := encoder.String(text[:end])
			output = codec.AppendEncode(output, transcoded, characterMode)
		}
		text = text[end:]
	}
	return string(output)
}
