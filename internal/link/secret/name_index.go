package secret

import (
	"slices"
	"strings"

	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/urlscan"
)

// A nameIndex finds the rules whose words occur in a name.
type nameIndex struct {
	bySuffix [suffixHashCount][]nameEntry // indexed by hashSuffix, in the order of the rules
	prefixes []string                     // see [ruleset.SecretNames]
}

// A nameEntry is one of the words of a rule.
type nameEntry struct {
	letters         string // normalized by splitName
	allowsAnyPrefix bool   // it also matches the end of a longer word
	rule            *nameRule
}

func newNameIndex(entries []ruleset.NameRule, prefixes []string) *nameIndex {
	index := &nameIndex{prefixes: prefixes}
	for _, entry := range entries {
		rule := compileNameRule(entry)
		for _, word := range entry.Words {
			letters, _ := splitName(nil, strings.TrimPrefix(word, "*"))
			if len(letters) == 0 { // A user-defined name may consist of punctuation.
				continue
			}
			key := hashSuffix(letters)
			index.bySuffix[key] = append(index.bySuffix[key], nameEntry{string(letters), word[0] == '*', rule})
		}
	}
	return index
}

const suffixHashCount = 33 * 32

// hashSuffix returns a hash of the last two bytes of letters, or 0 if it is empty. A collision is harmless, because
// [nameIndex.matchSuffix] compares every byte. A single byte has its own range of hashes, so that an entry of one
// letter matches only a name of one letter.
func hashSuffix(letters []byte) (hash int) {
	if len(letters) >= 2 {
		hash = (1 + int(letters[len(letters)-2]%32)) * 32
	}
	if len(letters) >= 1 {
		hash += int(letters[len(letters)-1] % 32)
	}
	return hash
}

// appendRules appends the rules that match name, which it reads from the last word to the first.
// With suffixOnly, it stops after the first word that is not a qualifier.
func (x *nameIndex) appendRules(rules []*nameRule, name string, suffixOnly bool) []*nameRule {
	var buffer [maxNameBytes]byte
	letters, starts := splitName(buffer[:0], name)
	for isEnd := true; len(letters) > 0 && (isEnd || !suffixOnly); {
		wordStart := len(letters) - 1
		for !starts.contains(wordStart) {
			wordStart--
		}
		isQualifier := urlscan.Digits[letters[wordStart]]
		for _, entry := range x.bySuffix[hashSuffix(letters)] {
			start := x.matchSuffix(entry, letters, starts)
			switch {
			case start < 0:
			case entry.rule.position == notSensitive:
				return rules
			case entry.rule.position == qualifier:
				isQualifier, wordStart = true, start
			case entry.rule.position.allowsMatch(start == 0, isEnd):
				rules = append(rules, entry.rule)
			}
		}
		letters, isEnd = letters[:wordStart], isEnd && isQualifier
	}
	return rules
}

// isNotSensitive reports whether name ends in a word for metadata of a secret, as "minLength" and "secretName" do.
func (x *nameIndex) isNotSensitive(name string) bool {
	letters, starts := splitName(nil, name)
	return slices.ContainsFunc(x.bySuffix[hashSuffix(letters)], func(entry nameEntry) bool {
		return entry.rule.position == notSensitive && x.matchSuffix(entry, letters, starts) >= 0
	})
}

// matchSuffix returns the offset at which entry starts if it matches the last words of letters, or else -1.
func (x *nameIndex) matchSuffix(entry nameEntry, letters []byte, starts wordStarts) int {
	if !hasSuffix(letters, entry.letters) {
		return -1
	}
	start := len(letters) - len(entry.letters)
	if starts.contains(start) || entry.allowsAnyPrefix {
		return start
	}
	precedesEntry := func(prefix string) bool { return hasSuffix(letters[:start], prefix) }
	if entry.rule.class != 0 && slices.ContainsFunc(x.prefixes, precedesEntry) {
		return start
	}
	return -1
}
