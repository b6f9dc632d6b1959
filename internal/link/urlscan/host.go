package urlscan

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

// maxHostBytes exceeds the length of any valid DNS name in any encoding. Longer hosts are not converted,
// because Punycode takes quadratic time.
const maxHostBytes = 4096

// browserIDNA implements "domain to ASCII" (WHATWG URL §3.3).
var browserIDNA = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false), idna.BidiRule())

// NormalizeHost returns the ASCII host that a browser would resolve for rawHost (WHATWG URL §3.5), and its
// Unicode form, or "" if that is the same.
func NormalizeHost(rawHost string) (host, unicode string) {
	if ip, err := parseIPv6(rawHost); err == nil {
		return "[" + ip.String() + "]", ""
	}
	host = Decode(rawHost, nil)
	if isInternational(host) && len(host) <= maxHostBytes {
		// On error these return a partial conversion, which is still the best name to display.
		unicode, _ = browserIDNA.ToUnicode(host)
		ascii, _ := browserIDNA.ToASCII(host)
		host = cmp.Or(ascii, host)
	}
	host = strings.ToLower(host)
	if ip, ok := parseIPv4(host); ok {
		return ip.String(), ""
	}
	if unicode == host {
		unicode = ""
	}
	return host, unicode
}

// reservedTLDs lists special-use top-level domains (RFC 6761 and similar).
var reservedTLDs = []string{"example", "test", "local", "internal", "localhost"}

var nonASCII = ByteSet{}.withNonASCII()

func isInternational(host string) bool {
	return nonASCII.MatchesAny(host) || strings.Contains(host, "--") && strings.Contains(strings.ToLower(host), "xn--")
}

func parseIPv6(host string) (netip.Addr, error) {
	if !strings.HasPrefix(host, "[") {
		return netip.Addr{}, strconv.ErrSyntax
	}
	return netip.ParseAddr(strings.TrimSuffix(host[1:], "]"))
}

// parseIPv4 parses every IPv4 notation that browsers accept: up to four decimal, octal or hexadecimal
// numbers, of which the last fills the remaining bytes, as in "0x7f.1".
func parseIPv4(host string) (netip.Addr, bool) {
	if host == "" || !Digits[host[0]] || strings.Count(host, ".") > 4 {
		return netip.Addr{}, false
	}
	numbers := strings.Split(strings.TrimSuffix(host, "."), ".")
	var address uint64
	for i, number := range numbers {
		base, bits := 10, 8
		if hex, ok := strings.CutPrefix(number, "0x"); ok {
			number, base = "0"+hex, 16
		} else if strings.HasPrefix(number, "0") {
			base = 8
		}
		if i == len(numbers)-1 {
			bits = 32 - 8*i
		}
		n, err := strconv.ParseUint(number, base, bits)
		if err != nil || len(numbers) > 4 {
			return netip.Addr{}, false
		}
		address = address<<bits | n
	}
	octets := [4]byte{byte(address >> 24), byte(address >> 16), byte(address >> 8), byte(address)}
	return netip.AddrFrom4(octets), true
}

// IsHostname reports whether s is a host rather than a word or a file name: "localhost", an IPv4 address,
// or a name with a known top-level domain.
func IsHostname(s string) bool {
	if len(s) > maxHostBytes || !HostChars.MatchesAll(s) || strings.ContainsFunc(s, isWidePunctuation) {
		return false
	}
	dot := strings.LastIndexByte(s, '.')
	if dot <= 0 || dot == len(s)-1 {
		return strings.EqualFold(s, "localhost")
	}
	if Digits.MatchesAll(s[dot+1:]) {
		_, err := netip.ParseAddr(s)
		return err == nil
	}
	tld, _ := NormalizeHost(s[dot+1:])
	_, isICANN := publicsuffix.PublicSuffix("x." + tld)
	return isICANN || slices.Contains(reservedTLDs, tld)
}

// GetRegisteredDomain returns the registered domain of host, such as "example.co.uk". It ignores private
// entries of the Public Suffix List, so all subdomains of a hosting platform have the same result.
func GetRegisteredDomain(host string) string {
	host = strings.TrimSuffix(host, ".")
	suffix, isICANN := publicsuffix.PublicSuffix(strings.ToLower(host))
	for !isICANN && strings.Contains(suffix, ".") {
		_, suffix, _ = strings.Cut(suffix, ".")
		suffix, isICANN = publicsuffix.PublicSuffix(suffix)
	}
	name := host[:max(len(host)-len(suffix)-1, 0)]
	return host[strings.LastIndexByte(name, '.')+1:]
}
