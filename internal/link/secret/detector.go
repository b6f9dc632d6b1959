// Package secret finds the sensitive spans of a syntax tree. Package redact replaces them.
//
// [Detector.FindSecrets] finds credentials by parameter name (name_rule.go), by value pattern
// (pattern.go), by position in a URL (path_rule.go), and in free text (text_*.go).
// [Detector.FindSensitiveSpans] adds personal data (personal.go) and every value that could be an
// unrecognized credential (opaque.go, encoded.go), except allowlisted IDs (id_allowlist.go, shared_id.go).
// The names, token prefixes, paths and allowlists are in package ruleset.
package secret

import (
	"sync"

	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/urlscan"
)

// A Detector finds sensitive values with the rules of one [ruleset.Set]. It is safe for concurrent use.
type Detector struct {
	// Each function loads its rules and builds its index on the first call.
	getNameIndex    func() *nameIndex
	getKeywordIndex func() *nameIndex
	getPatternIndex func() *patternIndex
	getPathRules    func() urlscan.HostIndex[ruleset.SecretPath]
	getIDRules      func() urlscan.HostIndex[ruleset.IDRule]
	getToolIndex    func() *toolIndex
}

// Builtin is the detector without user-defined rules.
var Builtin = ForRules(ruleset.Builtin)

// ForRules returns the cached detector for rules. A nil rules means the built-in rules.
func ForRules(rules *ruleset.Set) *Detector { return getCachedDetector(rules) }

var getCachedDetector = ruleset.Memoize(func(rules *ruleset.Set) *Detector {
	return &Detector{
		getNameIndex: sync.OnceValue(func() *nameIndex {
			names := rules.SecretNames()
			return newNameIndex(names.Entries, names.Prefixes)
		}),
		getKeywordIndex: sync.OnceValue(func() *nameIndex {
			return newNameIndex(rules.SecretPaths().Keywords, rules.SecretNames().Prefixes)
		}),
		getPatternIndex: sync.OnceValue(func() *patternIndex {
			return newPatternIndex(compilePatterns(rules.Tokens()))
		}),
		getPathRules: sync.OnceValue(func() urlscan.HostIndex[ruleset.SecretPath] {
			getHosts := func(rule *ruleset.SecretPath) []string { return rule.Hosts }
			return urlscan.IndexByHost(rules.SecretPaths().Entries, getHosts)
		}),
		getIDRules: sync.OnceValue(func() urlscan.HostIndex[ruleset.IDRule] {
			getHosts := func(rule *ruleset.IDRule) []string { return rule.Hosts }
			return urlscan.IndexByHost(rules.IDAllowlist(), getHosts)
		}),
		getToolIndex: sync.OnceValue(func() *toolIndex { return newToolIndex(rules.Tools()) }),
	}
})

// resolveIdentifier returns the value that a rule file refers to as identifier. It panics if there
// is none. Only built-in files contain identifiers, and the tests resolve all of them.
func resolveIdentifier[T any](values map[string]T, identifier string) T {
	value, ok := values[identifier]
	if !ok {
		panic("secret: unknown identifier in a built-in rule: " + identifier)
	}
	return value
}
