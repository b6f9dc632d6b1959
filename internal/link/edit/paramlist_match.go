package edit

import (
	"strings"
	"unicode/utf8"
)

// matchKeyFuncs lists the criteria for matching an edited entry to an old one, the most reliable first.
// Two entries match if a function returns the same non-empty key for both.
var matchKeyFuncs = []func(*listEntry) string{
	func(entry *listEntry) string { return entry.name + "=" + entry.formatContent() },
	func(entry *listEntry) string { return entry.text },
	func(entry *listEntry) string { return getKeyIf(entry.children != nil, entry.formatContent()) },
	func(entry *listEntry) string { return "=" + entry.name },
	// The remaining functions match renamed entries.
	func(entry *listEntry) string { return getKeyIf(entry.children == nil, "="+entry.value) },
	func(entry *listEntry) string { return getKeyIf(entry.children != nil, entry.value) },
	func(entry *listEntry) string { return getKeyIf(entry.children != nil, "children") },
	func(entry *listEntry) string {
		return getKeyIf(strings.ContainsAny(entry.value, displaySymbols), "symbols")
	},
}

// displaySymbols are unlikely in user input, so an entry that contains one is derived from an old entry.
const displaySymbols = string(lineBreakSymbol) + string(utf8.RuneError)

func getKeyIf(condition bool, key string) string {
	if condition {
		return key
	}
	return ""
}

// matchEntries parses the names and values of edited, and maps each entry to the one in old from
// which it is derived. New entries are not in the map.
func matchEntries(old, edited []*listEntry) map[*listEntry]*listEntry {
	var namesWithEquals []string
	for _, entry := range old {
		if strings.Contains(entry.name, "=") {
			namesWithEquals = append(namesWithEquals, entry.name)
		}
	}
	for _, entry := range edited {
		entry.parseNameAndValue(namesWithEquals)
	}
	oldByEdited, isMatched := map[*listEntry]*listEntry{}, map[*listEntry]bool{}
	for _, getKey := range matchKeyFuncs {
		unmatched := map[string][]*listEntry{}
		for _, entry := range old {
			if key := getKey(entry); key != "" && !isMatched[entry] {
				unmatched[key] = append(unmatched[key], entry)
			}
		}
		for _, entry := range edited {
			key := getKey(entry)
			if queue := unmatched[key]; oldByEdited[entry] == nil && entry.isPair && len(queue) > 0 {
				oldByEdited[entry], isMatched[queue[0]] = queue[0], true
				unmatched[key] = queue[1:]
			}
		}
	}
	return oldByEdited
}
