package secret

import (
	"net/netip"
	"strings"
	"unicode"

	"urlbot/internal/link/randomness"
	"urlbot/internal/link/urlscan"
)

// This file contains the tests that a value must pass for a name rule to apply.

// valueTestsByName resolves [ruleset.NameRule.Test].
var valueTestsByName = map[string]func(value string) bool{
	"has_digit":              hasDigit,
	"has_letters_and_digits": hasLettersAndDigits,
	"has_pair":               hasPair,
	"is_code":                isCode,
	"is_document_number":     isDocumentNumber,
	"is_key":                 isKey,
	"is_key_segment":         isKeySegment,
	"is_long_number":         isLongNumber,
	"is_non_numeric":         isNonNumeric,
	"is_not_status_word":     isNotStatusWord,
	"is_person_name":         isPersonName,
	"is_precise_coordinate":  isPreciseCoordinate,
	"is_precise_point":       isPrecisePoint,
	"is_random_key":          isRandomKey,
	"is_scalar_text":         isScalarText,
	"is_street_address":      isStreetAddress,
	"has_street_number":      hasStreetNumber,
	"is_webhook_key":         isWebhookKey,
	"starts_with_ip":         startsWithIP,
	"starts_with_public_ip":  startsWithPublicIP,
}

// statusWords describe the state of a field and are not its content, as in "reset_password=success".
var statusWords = urlscan.NewWordSet(`true false 0 1 yes no on off null nil none undefined empty unknown required
	optional missing invalid expired success ok done sent failed failure error pending enabled disabled asc desc
	include omit {} [] ~`)

func isNotStatusWord(s string) bool {
	return len(s) > len("undefined") || !statusWords[strings.ToLower(s)]
}

const minRandomKeyBytes = 16

var credentialChars = urlscan.TokenChars.With("=~*!$:| ") // A space was probably decoded from "+".

// isRandomKey reports whether s starts with a generated value, as opposed to joined words such as
// "sort_by_created_date". It tests only the leading token, because sentence punctuation may follow.
func isRandomKey(s string) bool {
	s = s[:credentialChars.PrefixLen(s)]
	return len(s) >= minRandomKeyBytes && (randomness.ContainsRandomSpan(s) || urlscan.Digits.MatchesAll(s))
}

var keyChars = urlscan.Alnum.With("-_")

// isShortKey reports whether s is a code of 5 to 15 bytes and not a word. So few bytes are weak evidence,
// so it is used only where a key is expected.
func isShortKey(s string) bool {
	if len(s) < 5 || len(s) >= minRandomKeyBytes || !keyChars.MatchesAll(s) {
		return false
	}
	letters := urlscan.Letters.PrefixLen(s)
	isNumberedWord := letters >= 4 && len(s)-letters == 1 // as in "oauth2"
	if urlscan.Alnum.MatchesAll(s) && letters < len(s) && !isNumberedWord {
		return len(s) >= 6 || letters > 0
	}
	return randomness.IsRandom(s)
}

// isKey accepts the value in "invite=a1b2c3", but not in "invite=members".
func isKey(s string) bool { return len(s) >= 6 && isShortKey(s) || isRandomKey(s) }

// isScalarText accepts "tokens=tulip", and neither a count nor a JSON collection, whose elements are tested separately.
func isScalarText(s string) bool {
	return isNotStatusWord(s) && !urlscan.Digits.MatchesAll(s) && !flowStartChars.MatchesAt(s, 0)
}

// isCode accepts the value in "sms_pin=4821", but not in "map_pin=home".
func isCode(s string) bool { return len(s) >= 4 && hasDigit(s) || isShortKey(s) || isRandomKey(s) }

// hasLettersAndDigits accepts the value in "zoompass=tulip77", but not in "compass=north" or "highpass=2000".
func hasLettersAndDigits(s string) bool {
	return len(s) >= 6 && hasDigit(s) && urlscan.Letters.MatchesAny(s)
}

// isNonNumeric accepts the value in "p=tulip", but not the page number in "p=1024".
func isNonNumeric(s string) bool {
	return len(s) >= 4 && !urlscan.Digits.MatchesAll(s) && isNotStatusWord(s)
}

func hasPair(s string) bool  { return strings.Contains(s, "=") }
func hasDigit(s string) bool { return urlscan.Digits.MatchesAny(s) }

// isLongNumber reports whether s has at least 7 digits, and they are at least a third of it.
func isLongNumber(s string) bool { return countDigits(s) >= max(7, len(s)/3) }

// isDocumentNumber is [isLongNumber] with a minimum of 4 digits, as in "FZ4829".
func isDocumentNumber(s string) bool { return countDigits(s) >= max(4, len(s)/3) }

func countDigits(s string) (count int) {
	for _, b := range []byte(s) {
		if urlscan.Digits[b] {
			count++
		}
	}
	return count
}

var nonPersonNameChars = urlscan.Digits.With("/_:@={[")

// isPersonName accepts "Ana M. Lima", but not "acme/api" or "report.pdf".
func isPersonName(s string) bool {
	_, extension, _ := strings.Cut(s, ".")
	isFile := extension != "" && unicode.IsLower(rune(extension[0]))
	return !nonPersonNameChars.MatchesAny(s) && !isFile && isNotStatusWord(s)
}

// isStreetAddress accepts any value except a status word, an IP address or a URL.
func isStreetAddress(s string) bool {
	return isNotStatusWord(s) && !startsWithIP(s) && !strings.Contains(s, "://")
}

var ipChars = urlscan.HexDigits.With(".:[]")

// startsWithIP reports whether s starts with an IP address, which a port or more addresses may follow.
func startsWithIP(s string) bool { return parseLeadingIP(s).IsValid() }

func startsWithPublicIP(s string) bool {
	address := parseLeadingIP(s)
	return address.IsGlobalUnicast() && !address.IsPrivate()
}

// parseLeadingIP returns the IP address at the start of s, or the zero Addr.
func parseLeadingIP(s string) netip.Addr {
	s = s[:ipChars.PrefixLen(s)]
	if address, err := netip.ParseAddr(s); err == nil {
		return address
	}
	addressAndPort, _ := netip.ParseAddrPort(s) // An error leaves the zero value.
	return addressAndPort.Addr()
}

var coordinateChars = urlscan.Digits.With("+-., ")

// isPreciseCoordinate reports whether s is a coordinate with at least 4 decimals, which identifies a building.
func isPreciseCoordinate(s string) bool {
	_, decimals, _ := strings.Cut(s, ".")
	return coordinateChars.MatchesAll(s) && urlscan.Digits.PrefixLen(decimals) >= 4
}

func isPrecisePoint(s string) bool { return isPreciseCoordinate(s) && strings.Contains(s, ",") }

var upperSnakeCaseChars = urlscan.UpperLetters.With("_")

// isPlaceholder reports whether s is empty, a template variable, or the result of a redaction.
// Such a value is not redacted, so anything that could also be a real password is rejected.
func isPlaceholder(s string) bool {
	switch {
	case s == "", s == "xxxxx": // url.URL.Redacted writes "xxxxx".
		return true
	case measureTemplate(s) == len(s):
		return !quotes.MatchesAny(s) // A string literal in the expression may be a default password.
	case urlscan.IsVariablePlaceholder(s):
		return true
	case strings.HasPrefix(s, "YOUR_"):
		return upperSnakeCaseChars.MatchesAll(s)
	case strings.HasPrefix(s, "***"):
		return strings.Trim(s, "*") == ""
	}
	number, isRedacted := strings.CutPrefix(s, Redacted)
	return isRedacted && len(number) <= 5 && urlscan.Digits.PrefixLen(number) == len(number)
}

// measureAuthScheme returns the length of an HTTP authentication scheme such as "Bearer " at the start of
// s, or 0. The scheme is not part of the secret.
func measureAuthScheme(s string) int {
	for _, scheme := range [...]string{"Bearer ", "Basic ", "Token "} {
		if len(s) >= len(scheme) && s[len(scheme)-1] == ' ' && urlscan.HasPrefixFold(s, scheme) {
			return len(scheme)
		}
	}
	return 0
}

// hasStreetNumber accepts "418 Alder Lane" and "Rua Augusta, 15", but not the address of a server or a wallet.
func hasStreetNumber(s string) bool {
	return hasDigit(s) && len(strings.Fields(s)) >= 2 && isStreetAddress(s)
}
