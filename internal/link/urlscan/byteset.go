// Package urlscan finds links in text and splits them into URL components. It works on undecoded text, and
// accepts any input.
package urlscan

import (
	"unicode/utf8"
)

// A ByteSet is a set of bytes, implemented as a lookup table.
type ByteSet [256]bool

// Character classes shared by several packages.
var (
	Digits        = NewByteSet("0123456789")
	HexDigits     = Digits.With("abcdefABCDEF")
	UpperLetters  = NewByteSet("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	Letters       = UpperLetters.With("abcdefghijklmnopqrstuvwxyz")
	Alnum         = Letters.With("0123456789")
	Blanks        = NewByteSet(" \t")
	Whitespace    = Blanks.With("\r\n")
	NonWhitespace = Whitespace.complement()

	NameChars      = Alnum.With("_-.[]$")               // in a typical parameter name
	QueryNameChars = NameChars.With("%").withNonASCII() // in a percent-encoded or non-ASCII name
	HostChars      = Alnum.With("-._").withNonASCII()
	PlainHostChars = Alnum.With("-.")
	Base64Chars    = Alnum.With("+/-_") // both alphabets of RFC 4648
	TokenChars     = Base64Chars.With(".")
)

// NewByteSet returns the set of the bytes in chars.
func NewByteSet(chars string) ByteSet { return ByteSet{}.With(chars) }

// With returns a copy of c with the bytes in chars added.
func (c ByteSet) With(chars string) ByteSet {
	for _, b := range []byte(chars) {
		c[b] = true
	}
	return c
}

func (c ByteSet) complement() ByteSet {
	for b := range c {
		c[b] = !c[b]
	}
	return c
}

func (c ByteSet) withNonASCII() ByteSet {
	for b := utf8.RuneSelf; b < len(c); b++ {
		c[b] = true
	}
	return c
}

// PrefixLen returns the length of the longest prefix of s whose bytes are all in c.
func (c *ByteSet) PrefixLen(s string) int {
	for i := range len(s) {
		if !c[s[i]] {
			return i
		}
	}
	return len(s)
}

// SuffixLen returns the length of the longest suffix of s whose bytes are all in c.
func (c *ByteSet) SuffixLen(s string) int {
	i := len(s)
	for i > 0 && c[s[i-1]] {
		i--
	}
	return len(s) - i
}

// Index returns the offset of the first byte of s that is in the set, or len(s).
func (c *ByteSet) Index(s string) int {
	for i := range len(s) {
		if c[s[i]] {
			return i
		}
	}
	return len(s)
}

// MatchesAll reports whether s is non-empty and all its bytes are in c.
func (c *ByteSet) MatchesAll(s string) bool { return s != "" && c.PrefixLen(s) == len(s) }

// MatchesAny reports whether any byte of s is in c.
func (c *ByteSet) MatchesAny(s string) bool { return c.Index(s) < len(s) }

// MatchesAt reports whether s[i] is in c. It returns false if i is out of range.
func (c *ByteSet) MatchesAt(s string, i int) bool { return 0 <= i && i < len(s) && c[s[i]] }
