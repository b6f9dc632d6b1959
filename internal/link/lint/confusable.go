package lint

import (
	"slices"
	"strings"
	"unicode"
)

// latinConfusables lists, for each script, the letters that look like Latin ones, and the
// country-code TLDs under which a label of only those letters is legitimate.
var latinConfusables = []struct {
	script     *unicode.RangeTable
	letters    string
	nativeTLDs []string
}{
	{unicode.Cyrillic, "аеорсухіјѕһӏԁԛԝԍьъѵүҽпгк", strings.Fields("ru su ua by bg kz kg uz rs mk mn")},
	{unicode.Greek, "αικνορτυχγηωϲϳ", []string{"gr", "cy"}},
	{unicode.Armenian, "օոսհզցա", []string{"am"}},
}

// isConfusableHost applies UTS #39 §5.2 ("highly restrictive") and §4.1 (whole-script
// confusables) to each label of unicodeHost.
func isConfusableHost(unicodeHost string) bool {
	tld := unicodeHost[strings.LastIndexByte(unicodeHost, '.')+1:]
	for label := range strings.SplitSeq(unicodeHost, ".") {
		if isMixedScript(label) || strings.ContainsFunc(label, isConfusableWithASCII) {
			return true
		}
		for _, confusables := range latinConfusables {
			isInScript := func(r rune) bool { return unicode.Is(confusables.script, r) }
			isNativeTLD := slices.Contains(confusables.nativeTLDs, tld) || strings.ContainsFunc(tld, isInScript)
			if isNativeTLD || !strings.ContainsFunc(label, isInScript) {
				continue
			}
			if strings.Trim(label, confusables.letters+"0123456789-") == "" {
				return true
			}
		}
	}
	return false
}

// isConfusableWithASCII reports whether r is a phonetic letter, such as "ɡ" or "ɑ", or looks like
// a slash or a hyphen. "ə" is exempt, because Azerbaijani uses it.
func isConfusableWithASCII(r rune) bool {
	return 0x0250 <= r && r <= 0x02AF && r != 'ə' || 0x1D00 <= r && r <= 0x1D7F || strings.ContainsRune("⁄∕‐−", r)
}

// eastAsianScripts may be mixed with each other and with Latin.
var eastAsianScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Bopomofo, unicode.Hangul,
}

func isMixedScript(label string) bool {
	var firstScript *unicode.RangeTable
	for _, r := range label {
		if !unicode.IsLetter(r) || unicode.Is(unicode.Common, r) || firstScript != nil && unicode.Is(firstScript, r) {
			continue
		}
		script := unicode.Latin
		if !unicode.Is(unicode.Latin, r) && !unicode.In(r, eastAsianScripts...) {
			script = findScript(r)
		}
		if firstScript != nil && script != firstScript {
			return true
		}
		firstScript = script
	}
	return false
}

func findScript(r rune) *unicode.RangeTable {
	for _, script := range unicode.Scripts {
		if unicode.Is(script, r) {
			return script
		}
	}
	return unicode.Common
}
