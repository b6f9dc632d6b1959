// Package codec percent-encodes text and decodes it again.
//
// [Encode] supports the four common encodings, each a [Mode]. [Decode] never fails: it returns a
// best-effort result for any bytes, and a [Warning] with the position of each malformed sequence.
// [AppendEncode] and [AppendDecode] append to a caller-provided buffer.
//
// Unlike net/url, the modes match the output of JavaScript and HTML forms, and an invalid escape does
// not prevent decoding the rest of the text.
package codec
