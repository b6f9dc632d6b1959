package urlscan

import (
	"iter"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

// A Pair is one undecoded "name=value" of a query.
type Pair struct {
	Name, Value string
	Start, End  int // offsets into the query
}

// ValueOffset returns the offset of Value in the query.
func (p Pair) ValueOffset() int { return p.End - len(p.Value) }

// Pairs yields the non-empty pairs of query. It splits before decoding, so that "%26" remains part of a
// value (WHATWG URL §5.1).
func Pairs(query string) iter.Seq[Pair] {
	return func(yield func(Pair) bool) {
		separator := DetectSeparator(query)
		for offset := 0; offset < len(query); {
			rawPair := query[offset : offset+IndexOrEnd(query[offset:], '&')]
			equalsIndex := IndexOrEnd(rawPair, '=')
			name, value := rawPair[:equalsIndex], rawPair[min(equalsIndex+1, len(rawPair)):]
			if rawPair != "" && !yield(Pair{name, value, offset, offset + len(rawPair)}) {
				return
			}
			offset += len(rawPair)
			offset += max(SeparatorLen(query[offset:]), len(separator))
		}
	}
}

// ampersandEntityLen returns the length of "amp;", "#38;" or "#038;" at the start of s, the text after an
// "&", or 0.
func ampersandEntityLen(s string) int {
	switch {
	case strings.HasPrefix(s, "amp;"), strings.HasPrefix(s, "#38;"):
		return len("amp;")
	case strings.HasPrefix(s, "#038;"):
		return len("#038;")
	}
	return 0
}

// SeparatorLen returns the length of the pair separator at the start of s, or 0. The separator is "&" or,
// if "name=" follows, an "&" that is entity-encoded any number of times, such as "&amp;amp;".
func SeparatorLen(s string) int {
	if !strings.HasPrefix(s, "&") {
		return 0
	}
	length := 1
	for ampersandEntityLen(s[length:]) > 0 {
		length += ampersandEntityLen(s[length:])
	}
	if length > 1 && !StartsWithPair(s[length:]) {
		return 1
	}
	return length
}

// DetectSeparator returns the entity that encodes every "&" in query, as in a URL copied from HTML, or "&"
// if there is no such entity.
func DetectSeparator(query string) string {
	first := query[IndexOrEnd(query, '&'):]
	length := ampersandEntityLen(strings.TrimPrefix(first, "&"))
	if length == 0 {
		return "&"
	}
	entity := first[:max(1+length, SeparatorLen(first))]
	if strings.Count(query, entity) < strings.Count(query, "&") {
		return "&"
	}
	return entity
}

// LookupPair returns the first pair in query with the given name, ignoring case, or the zero Pair.
func LookupPair(query, name string) Pair {
	for pair := range Pairs(query) {
		if strings.EqualFold(pair.Name, name) {
			return pair
		}
	}
	return Pair{}
}

// StartsWithPair reports whether s starts with "name=".
func StartsWithPair(s string) bool {
	n := QueryNameChars.PrefixLen(s)
	return n > 0 && n < len(s) && s[n] == '='
}

// IndexNextPair returns the offset of the first "name=" in s that follows one of
// the separators, or -1.
func IndexNextPair(s, separators string) int {
	for i := 0; ; {
		next := strings.IndexAny(s[i:], separators)
		if next < 0 {
			return -1
		}
		i += next + 1
		if StartsWithPair(s[i:]) || SeparatorLen(s[i-1:]) > 1 {
			return i
		}
	}
}

// MayDeclareCharset is a fast prefilter for [FindDeclaredCharset]. If it returns false, text contains no
// "ie=" or "_charset_=" parameter.
func MayDeclareCharset(text string) bool {
	for i := 0; ; i++ {
		next := strings.IndexByte(text[i:], '=')
		if next < 0 {
			return false
		}
		i += next
		if i >= 2 && (text[i-1] == '_' || text[i-2]|lowerCaseBit == 'i' && text[i-1]|lowerCaseBit == 'e') {
			return true
		}
	}
}

// FindDeclaredCharset returns the charset named by the "ie" or "_charset_" parameter of query, or nil for
// UTF-8.
func FindDeclaredCharset(query string) encoding.Encoding {
	if !MayDeclareCharset(query) {
		return nil
	}
	for _, parameter := range []string{"ie", "_charset_"} {
		if charset, _ := lookupCharset(Decode(LookupPair(query, parameter).Value, nil)); charset != nil {
			return charset
		}
	}
	return nil
}

// lookupCharset returns the charset with the given label, or nil for UTF-8. It reports whether label is known.
func lookupCharset(label string) (charset encoding.Encoding, ok bool) {
	charset, err := htmlindex.Get(label)
	if err != nil {
		return nil, false
	}
	// Browsers submit UTF-8 for the UTF-16 and replacement encodings (WHATWG Encoding §4.3).
	name, _ := htmlindex.Name(charset)
	if strings.HasPrefix(name, "utf-") || name == "replacement" {
		return nil, true
	}
	return charset, true
}

// A Query is the byte range of a link's query in a text, with its decoding options. The range is empty if
// the link has no query.
type Query struct {
	Start, End  int
	PlusIsSpace bool
	Charset     encoding.Encoding // declared by the query; nil for UTF-8
}

// Queries yields a Query for each link in text, without parsing nested formats.
func Queries(text string) iter.Seq[Query] {
	return func(yield func(Query) bool) {
		for start, end := range (Finder{}).Links(text) {
			p := Split(text[start:end])
			start += p.QueryOffset
			if !yield(Query{start, start + len(p.Query), p.PlusIsSpace(), FindDeclaredCharset(p.Query)}) {
				return
			}
		}
	}
}
