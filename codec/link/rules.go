package link

import (
	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/secret"
)

// Rules are user-defined secrets, hosts and redirectors, for [Options]. They only extend the
// built-in rules, and are safe for concurrent use.
type Rules struct{ set *ruleset.Set }

// A RulesError is the reason why a rules file is invalid, with the line and the key if
// they are known. It never contains a value from the file.
type RulesError = ruleset.Error

// LoadRules reads and parses the rules file at path. It is the only function in this package that does I/O.
func LoadRules(path string) (*Rules, error) {
	return newRules(ruleset.Load(path, secret.IsSecretParam))
}

// ParseRules parses the contents of a rules file.
func ParseRules(data []byte) (*Rules, error) {
	return newRules(ruleset.Parse(data, secret.IsSecretParam))
}

func newRules(set *ruleset.Set, err *RulesError) (*Rules, error) {
	if err != nil {
		return nil, err
	}
	return &Rules{set}, nil
}

// getRuleSet returns the set of o.Rules, or nil for only the built-in rules.
func (o Options) getRuleSet() *ruleset.Set {
	if o.Rules == nil {
		return nil
	}
	return o.Rules.set
}
