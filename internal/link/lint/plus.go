package lint

import (
	"slices"
	"strings"
	"time"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/randomness"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

var (
	phoneChars     = urlscan.Digits.With("+-(). ")
	timeOfDayChars = urlscan.Digits.With(":.")
	// plusValueChars is a superset of the characters of the values that classifyPlus recognizes,
	// except those with "++".
	plusValueChars = urlscan.HostChars.With("+/=@:,()[]$ ")

	contactNames = strings.Fields(`to from cc bcc replyto sender recipient contact
		user username login loginhint tel cel`)
	emailKeywords = strings.Fields("mail address")
	phoneKeywords = strings.Fields("phone fone mobile celular whatsapp msisdn fax sms number caller")

	plusPlusNames = urlscan.NewWordSet("c g clang notepad") // These are written with "++".
)

// checkPlus reports an unencoded "+" in param that is decoded as a space but is probably a literal plus sign.
// It returns the value of param with those plus signs restored.
func checkPlus(findings *findingList, param *syntax.Node) (intendedValue string) {
	raw := param.Raw()
	if !strings.Contains(raw, "+") || !parser.PlusIsSpace(param.Encoding) ||
		!plusValueChars.MatchesAll(param.Value) && !strings.Contains(raw, "++") {
		return param.Value
	}
	plusOffset := len(urlscan.Decode(raw[:strings.IndexByte(raw, '+')], nil))
	level, literalCount := classifyPlus(param.Name, urlscan.Decode(raw, nil), plusOffset)
	if level == unlikely {
		return param.Value
	}
	finding := findings.add(PlusAsSpace, param, max(strings.IndexByte(param.Value, ' '), 0), param.Name, "")
	// An encoder that produced other escapes would also have escaped a literal plus sign.
	if level == certain && !strings.Contains(raw, "%") {
		finding.setRepair(func() []syntax.Edit {
			return replaceRaw(param, strings.Replace(raw, "+", "%2B", literalCount))
		})
	}
	return strings.Replace(param.Value, " ", "+", literalCount)
}

// classifyPlus returns the confidence that value[plusOffset], the first unencoded "+", is part of
// an email address, a phone number, a UTC offset, base64 or a name such as "C++". literalCount is the
// number of leading plus signs that are literal, or -1 for all.
func classifyPlus(name, value string, plusOffset int) (level confidence, literalCount int) {
	before, after := value[:plusOffset], value[plusOffset+1:]
	tag, domain, hasAtSign := strings.Cut(after, "@")
	switch {
	case strings.HasPrefix(after, "+") &&
		plusPlusNames[strings.ToLower(before[len(before)-urlscan.Base64Chars.SuffixLen(before):])]:
		return likely, len("++")
	case hasAtSign:
		isValidTag := urlscan.NameChars.MatchesAll(strings.ReplaceAll(tag, "+", "-"))
		if urlscan.TokenChars.MatchesAll(before) && isValidTag && urlscan.IsHostname(domain) {
			return likelyOrCertain(isContactName(name, emailKeywords)), -1
		}
	case before == "" && isUTCOffset(value):
		return likely, 1
	case before == "" && phoneChars.MatchesAll(after):
		isPhoneName := isContactName(name, phoneKeywords)
		isID := !isPhoneName && strings.HasSuffix(urlscan.NormalizeName(name), "id")
		if urlscan.Digits.MatchesAt(after, 0) && len(after) >= 4 && !isID {
			return likelyOrCertain(isPhoneName), 1
		}
	case urlscan.Digits.MatchesAt(after, 0) && len(after) <= len("00:00") && !strings.Contains(after, "="):
		timeOfDay := before[len(before)-timeOfDayChars.SuffixLen(before):]
		isTime := strings.Contains(timeOfDay, ":") && len(before) > len("00:00") &&
			urlscan.Digits.MatchesAt(timeOfDay, 0)
		if isTime || strings.HasSuffix(before, "GMT") || strings.HasSuffix(before, "UTC") {
			return likelyOrCertain(isISOTimestamp(value)), 1
		}
	default:
		return scoreBase64(value), -1
	}
	return unlikely, 0
}

func likelyOrCertain(isCertain bool) confidence {
	if isCertain {
		return certain
	}
	return likely
}

// isContactName reports whether the parameter name is in contactNames or contains one of keywords.
func isContactName(name string, keywords []string) bool {
	key := urlscan.NormalizeName(name)
	return slices.Contains(contactNames, key) || containsAny(key, keywords)
}

var isoLayouts = []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07", "2006-01-02T15:04Z07:00"}

func isISOTimestamp(value string) bool {
	return slices.ContainsFunc(isoLayouts, func(layout string) bool {
		_, err := time.Parse(layout, value)
		return err == nil
	})
}

func isUTCOffset(value string) bool {
	_, err := time.Parse("-07:00", value)
	return err == nil
}

// scoreBase64 returns the confidence that value is base64.
func scoreBase64(value string) confidence {
	unpadded := strings.TrimRight(value, "=")
	paddingLength := len(value) - len(unpadded)
	switch {
	case !urlscan.Base64Chars.MatchesAll(unpadded):
	case paddingLength > 0 && paddingLength <= 2 && len(value)%4 == 0:
		// "2+2=" and "one+two=" are valid base64, but more probably arithmetic.
		return likelyOrCertain(len(value) >= 8 && urlscan.UpperLetters.MatchesAny(value[1:]))
	case len(unpadded) < 16 || strings.Count(unpadded, "+") > len(unpadded)/12:
	case !strings.Contains(strings.Trim(value, "+"), "+") && !isCompleteBase64(value):
		// The only plus signs are leading or trailing, so they are more probably pasted spaces.
	case randomness.ContainsRandomSpan(unpadded):
		return likely
	}
	return unlikely
}

// isCompleteBase64 reports whether value has the length and the mixed letter case of base64 that needs no padding.
func isCompleteBase64(value string) bool {
	return len(value)%4 == 0 && urlscan.UpperLetters.MatchesAny(value) && lowercaseLetters.MatchesAny(value)
}
