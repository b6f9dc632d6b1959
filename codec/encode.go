package codec

import (
	"encoding/binary"
	"net/netip"
	"slices"
	"strings"
	"unsafe"
)

// Encode returns s percent-encoded in mode m. It operates on bytes, so s need not be valid UTF-8. It
// allocates once, or not at all if s needs no change.
func Encode(s string, m Mode) string {
	size := m.table().encodedLen(s)
	if size == len(s) && (m%KeepEscapes != Form || !strings.Contains(s, " ")) {
		return s
	}
	return unsafeString(AppendEncode(make([]byte, 0, size), s, m))
}

// AppendEncode appends [Encode] of s to dst and returns the extended buffer.
func AppendEncode(dst []byte, s string, m Mode) []byte {
	t := m.table()
	if m%KeepEscapes == FullURL {
		if start, end := findIPv6Host(s); end > 0 {
			dst = AppendEncode(dst, s[:start], m)
			dst = append(dst, s[start:end]...)
			s = s[end:]
		}
	}
	if m&KeepEscapes != 0 {
		for i := IndexEscape(s); i >= 0; i = IndexEscape(s) {
			dst = append(t.appendEncoded(dst, s[:i]), s[i:i+escapeSize]...)
			s = s[i+escapeSize:]
		}
	}
	return t.appendEncoded(dst, s)
}

// appendEncoded appends the encoding of s to dst in fixed-size batches. The inner loop has no
// data-dependent branch, and no bounds check because a uint8 offset cannot exceed the buffer.
func (t *encodingTable) appendEncoded(dst []byte, s string) []byte {
	const batchSize = 255 / escapeSize / 4 * 4
	if len(s) > batchSize && cap(dst)-len(dst) < len(s) {
		dst = slices.Grow(dst, t.encodedLen(s)) // Grow once instead of once per batch.
	}
	var buf [256 + 4]byte
	put := func(n uint8, b byte) uint8 {
		binary.LittleEndian.PutUint32(buf[n:], t.encoded[b])
		return n + t.sizes[b]
	}
	for len(s) > 0 {
		batch, n, i := s[:min(len(s), batchSize)], uint8(0), 0
		for ; i < len(batch)-3; i += 4 {
			n = put(put(put(put(n, batch[i]), batch[i+1]), batch[i+2]), batch[i+3])
		}
		for _, b := range []byte(batch[i:]) {
			n = put(n, b)
		}
		dst, s = append(dst, buf[:n]...), s[len(batch):]
	}
	return dst
}

func (t *encodingTable) encodedLen(s string) (n int) {
	for ; len(s) > 4; s = s[4:] {
		n += int(t.sizes[s[0]] + t.sizes[s[1]] + t.sizes[s[2]] + t.sizes[s[3]])
	}
	for _, b := range []byte(s) {
		n += int(t.sizes[b])
	}
	return n
}

// findIPv6Host returns the byte range of a host such as "[2001:db8::1]", including the brackets (RFC
// 3986 §3.2.2, with the zone ID of RFC 6874). It returns 0, 0 if s has none.
func findIPv6Host(s string) (start, end int) {
	start, end = strings.IndexByte(s, '['), strings.IndexByte(s, ']')
	if start < 0 || end < start {
		return 0, 0
	}
	before := s[:start]
	if scheme, user, ok := strings.Cut(before, "//"); ok && !strings.ContainsAny(scheme, "/?#") {
		before = user
	}
	if before != "" && (!strings.HasSuffix(before, "@") || strings.ContainsAny(before, "/?#")) {
		return 0, 0
	}
	address, zone, _ := strings.Cut(s[start+1:end], "%25")
	ip, err := netip.ParseAddr(address)
	if err != nil || !ip.Is6() || ip.Zone() != "" || unreserved.encodedLen(zone) != len(zone) {
		return 0, 0
	}
	return start, end + 1
}

// unsafeString converts b to a string without copying, as strings.Builder does. b must not be modified
// afterwards.
func unsafeString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
