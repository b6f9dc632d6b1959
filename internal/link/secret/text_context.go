package secret

import (
	"slices"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// This file finds credentials in free text that have no name, by the text around them.

var (
	// loginOptions take a "user:password" argument in HTTPie, wget, curl and similar programs.
	loginOptions = strings.Fields("-a -u -U --auth --user --proxy-user --basic-auth --credentials")
	userChars    = urlscan.QueryNameChars.With("@+")
)

// followsLoginOption reports whether text ends in one of loginOptions, optionally followed by the start of
// a user name.
func followsLoginOption(text string) bool {
	text = text[max(len(text)-maxContextBytes, 0):]
	text = text[:len(text)-userChars.SuffixLen(text)]
	text = strings.TrimRight(text, ` =,"'`)
	return slices.Contains(loginOptions, text[strings.LastIndexAny(text, " \t\n\"'")+1:])
}

// isInWiFiCode reports whether the end of text is inside a Wi-Fi QR code, whose field "P" is the password.
func isInWiFiCode(text string) bool {
	return strings.Contains(text[max(len(text)-2*maxContextBytes, 0):], "WIFI:")
}

// searchPasswordOptions finds the password in "mysql -pPASSWORD" and "sshpass -p PASSWORD".
func (s *search) searchPasswordOptions(n *syntax.Node) {
	text := n.Value
	if !strings.Contains(text, " -p") {
		return
	}
	isSSHPass := strings.Contains(text, "sshpass ")
	if !isSSHPass && !strings.Contains(text, "mysql") && !strings.Contains(text, "mariadb") {
		return
	}
	for offset := 0; ; {
		next := strings.Index(text[offset:], " -p")
		if next < 0 {
			return
		}
		offset += next + len(" -p")
		if isSSHPass {
			offset += urlscan.Blanks.PrefixLen(text[offset:])
		}
		quote, quoteLength := parseOpeningQuote(text[offset:])
		start := offset + quoteLength
		offset = start + valueSyntax{quote: quote}.measure(text[start:])
		if !isPlaceholder(text[start:offset]) {
			s.addSpan(n, start, offset, "password")
		}
	}
}

var (
	codeKeywords         = strings.Fields("code código codigo otp passcode")
	verificationKeywords = []string{
		"verif", "confirm", "one-time", "one time", "otp", "2fa", "two-factor", "authenticat", "autentica",
		"security", "seguran", "seguridad", "login", "log in", "sign in", "sign-in", "acesso", "acceso",
		"your code", "seu código", "seu codigo", "tu código",
	}
	// errorKeywords precede an error or status code, which is not a credential.
	errorKeywords          = []string{"error", "erro ", "status", "exit code", "failed"}
	codeChars              = urlscan.Digits.With("- ")
	tokenContinuationChars = urlscan.Alnum.With("-_/=#$%+@")
)

// maxSentenceBytes is the distance on each side of a number within which keywords are searched.
const maxSentenceBytes = 60

// searchOneTimeCodes finds each number of 4 to 8 digits whose sentence contains one of codeKeywords and one
// of verificationKeywords.
func (s *search) searchOneTimeCodes(n *syntax.Node) {
	if !strings.Contains(n.Value, " ") {
		return
	}
	for from, to := range n.TextRanges() {
		text := n.Value[from:to]
		for offset := urlscan.Digits.Index(text); offset < len(text); offset += urlscan.Digits.Index(text[offset:]) {
			start := offset
			offset += len(strings.TrimRight(text[offset:offset+codeChars.PrefixLen(text[offset:])], "- "))
			if isOneTimeCode(text, start, offset) {
				s.addSpan(n, from+start, from+offset, "code")
			}
		}
	}
}

func isOneTimeCode(text string, start, end int) bool {
	number := text[start:end]
	hasCodeFormat := urlscan.Digits.MatchesAll(number) && len(number) >= 4 && len(number) <= 8 ||
		len(number) == len("123-456") && urlscan.Digits.PrefixLen(number) == 3
	before := strings.TrimSuffix(text[max(start-maxSentenceBytes, 0):start], "G-") // the prefix of Google's codes
	// A digit after one more byte continues a time or a price.
	hasContinuation := tokenContinuationChars.MatchesAt(text, end) || urlscan.Digits.MatchesAt(text, end+1)
	if !hasCodeFormat || tokenContinuationChars.MatchesAt(before, len(before)-1) || hasContinuation {
		return false
	}
	before = before[strings.LastIndex(before, ". ")+1:]
	after, _, _ := strings.Cut(text[end:min(end+maxSentenceBytes, len(text))], ". ")
	sentence := before + " " + after
	return containsKeyword(sentence, codeKeywords) && containsKeyword(sentence, verificationKeywords) &&
		!containsKeyword(before, errorKeywords)
}
