package secret

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

var (
	numberStartChars = urlscan.Digits.With("+(")
	numberChars      = urlscan.Digits.With("+-(). ")

	getFormattedNumberRegexp = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(strings.Join([]string{
			`^\+\d(?:[-+ ()]{0,2}\d){7,14}\b`,                       // phone with a country code
			`\(\d{2,3}\)[ +]?\d{3,5}[-. +]?\d{4}\b`,                 // phone with an area code
			`\b\d{3}[-.]\d{3}[-.]\d{4}\b`,                           // North American phone
			`\b\d{3}\.\d{3}\.\d{3}-\d\d\b`,                          // CPF
			`\b\d{3}-\d\d-\d{4}\b`,                                  // US social security number
			`\b[2-6]\d{3}[-+ ]\d{4,6}[-+ ]\d{4,5}(?:[-+ ]\d{4})?\b`, // card number in groups
		}, "|"))
	})
)

// These limit the length of a run of numberChars that is tested as a unit.
const minNumberBytes, maxNumberBytes = 9, 60

// searchNumbers finds the numbers in text whose format or checksum identifies them as personal.
// text starts at n.Value[base].
func (s *search) searchNumbers(n *syntax.Node, text string, base int) {
	for offset := numberStartChars.Index(text); offset < len(text); offset += numberStartChars.Index(text[offset:]) {
		start := offset
		if text[start] == '+' && (urlscan.Alnum.MatchesAt(text, start-1) || startsWithDate(text[start+1:])) {
			offset++ // This "+" encodes a space.
			continue
		}
		run := text[start:min(start+maxNumberBytes, len(text))]
		run, _, _ = strings.Cut(run[:numberChars.PrefixLen(run)], " +")
		offset += len(run)

		ibanStart := start - len("DE")
		ibanEnd := ibanStart + measureIBAN(text, ibanStart)
		digits := strings.TrimRight(run, "+-(). ")
		switch {
		case ibanEnd > ibanStart:
			offset = max(offset, ibanEnd)
			s.addSpan(n, base+ibanStart, base+ibanEnd, "")
		case len(run) < minNumberBytes, urlscan.Letters.MatchesAt(text, start-1) && urlscan.Digits[run[0]]:
		case urlscan.Digits.MatchesAll(digits):
			end := start + len(digits)
			isValid := !urlscan.Letters.MatchesAt(text, end) && (isCardNumber(digits) || isCPF(digits))
			if isValid && !isNonPersonalID(n, digits) {
				s.addSpan(n, base+start, base+end, "")
			}
		case mayContainFormattedNumber(run):
			for _, match := range getFormattedNumberRegexp().FindAllStringIndex(run, -1) {
				if from, to := start+match[0], start+match[1]; !isInHyphenatedID(text, from, to) {
					s.addSpan(n, base+from, base+to, "")
				}
			}
		}
	}
}

// isInHyphenatedID reports whether a hyphen joins the number text[start:end] to adjacent text.
func isInHyphenatedID(text string, start, end int) bool {
	return text[start] != '+' && strings.HasSuffix(text[:start], "-") || strings.HasPrefix(text[end:], "-")
}

// nonPersonalEntities have long numeric IDs, of which one in ten passes the Luhn check by chance.
var nonPersonalEntities = strings.Fields(`project run job build pipeline deployment artifact release version issue
	ticket task story pull review order pedido invoice transaction shipment tracking product produto item itm variant
	sku listing ad adset campaign status post tweet thread channel messageid messages commentid comments video photo
	page article event folder file board sheet trace span request org organization team group workspace app time
	timestamp ts`)

// isNonPersonalID reports whether digits is all of n.Value, and n's name or preceding path segment
// ends in one of nonPersonalEntities.
func isNonPersonalID(n *syntax.Node, digits string) bool {
	if len(digits) < len(n.Value) {
		return false
	}
	name := ""
	if n.IsParam() {
		name, _ = resolveNameAndGroup(n)
	} else if n.Kind == syntax.Segment {
		name = getPrecedingSegment(n)
	}
	letters, starts := splitName(nil, name)
	for _, ending := range []string{"", "s", "es", "id", "ids", "number"} {
		for _, entity := range nonPersonalEntities {
			if hasSuffix(letters, entity+ending) && starts.contains(len(letters)-len(entity+ending)) {
				return true
			}
		}
	}
	return false
}

func startsWithDate(s string) bool {
	_, err := time.Parse(time.DateOnly, s[:min(len(s), len(time.DateOnly))])
	return err == nil
}

// mayContainFormattedNumber is a prefilter: it is true for every run in which getFormattedNumberRegexp matches.
func mayContainFormattedNumber(run string) bool {
	const minDigits = 8
	if countDigits(run) < minDigits {
		return false
	}
	// Only a CPF has neither a country code nor a group of four digits. It has a digit after a hyphen.
	for offset := range len(run) {
		if run[offset] == '-' && urlscan.Digits.MatchesAt(run, offset+1) {
			return true
		}
	}
	return run[0] == '+' || hasFourConsecutiveDigits(run)
}

func hasFourConsecutiveDigits(run string) bool {
	for offset := range len(run) {
		if urlscan.Digits.PrefixLen(run[offset:min(offset+4, len(run))]) == 4 {
			return true
		}
	}
	return false
}

// isCardNumber reports whether digits has the length and first digit of a major card network, and
// passes the Luhn check.
func isCardNumber(digits string) bool {
	isKnownNetwork := len(digits) == 16 && strings.ContainsAny(digits[:1], "2456") ||
		(len(digits) == 14 || len(digits) == 15) && digits[0] == '3'
	if !isKnownNetwork {
		return false
	}
	sum := 0
	for i := range len(digits) {
		digit := int(digits[len(digits)-1-i] - '0')
		if i%2 == 1 {
			digit = digit*2/10 + digit*2%10
		}
		sum += digit
	}
	return sum%10 == 0
}

// isCPF reports whether digits is a Brazilian taxpayer number with two valid check digits.
func isCPF(digits string) bool {
	if len(digits) != 11 {
		return false
	}
	for _, length := range []int{9, 10} {
		sum := 0
		for i := range length {
			sum += int(digits[i]-'0') * (length + 1 - i)
		}
		if sum*10%11%10 != int(digits[length]-'0') {
			return false
		}
	}
	return true
}

var ibanChars = urlscan.UpperLetters.With("0123456789")

// measureIBAN returns the length of the valid IBAN at text[start], or 0. An IBAN is a country code,
// two check digits and an account number, optionally in groups of four (ISO 13616).
func measureIBAN(text string, start int) (length int) {
	const minLength, maxLength = 15, 34
	hasCountryCode := urlscan.UpperLetters.MatchesAt(text, start) && urlscan.UpperLetters.MatchesAt(text, start+1)
	if !hasCountryCode || !urlscan.Digits.MatchesAt(text, start+3) || urlscan.Alnum.MatchesAt(text, start-1) {
		return 0
	}
	remainder, count := 0, len("DE89")
	for offset := start + count; offset < len(text) && count < maxLength; offset++ {
		if count%4 == 0 && (text[offset] == ' ' || text[offset] == '+') {
			continue
		}
		if !ibanChars[text[offset]] {
			break
		}
		remainder = updateMod97(remainder, text[offset:offset+1])
		count++
		canEnd := count >= minLength && !urlscan.Alnum.MatchesAt(text, offset+1)
		if canEnd && updateMod97(remainder, text[start:start+len("DE89")]) == 1 {
			length = offset + 1 - start
		}
	}
	return length
}

// updateMod97 appends chars to a decimal number whose remainder modulo 97 is given, and returns the
// new remainder. The letters "A" to "Z" represent 10 to 35.
func updateMod97(remainder int, chars string) int {
	for _, b := range []byte(chars) {
		if urlscan.Digits[b] {
			remainder = (remainder*10 + int(b-'0')) % 97
		} else {
			remainder = (remainder*100 + int(b-'A') + 10) % 97
		}
	}
	return remainder
}
