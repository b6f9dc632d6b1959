package secret

import "urlbot/internal/link/ruleset"

// A nameRule is a [ruleset.NameRule] whose identifiers are resolved.
type nameRule struct {
	class      Class
	position   wordPosition
	test       func(value string) bool
	context    contextFlags // if not 0, the rule applies only where one of these flags is set
	isFreeText bool         // the value is user input, which may contain spaces and delimiters
}

// A wordPosition is where the words of a rule must occur in a name. See [ruleset.NameRule].
type wordPosition uint8

const (
	exact wordPosition = iota
	suffix
	properSuffix
	anywhere

	// Rules with these two positions have no class and no test.
	qualifier
	notSensitive
)

// allowsMatch reports whether p accepts words that do or do not start and end the name.
func (p wordPosition) allowsMatch(isStart, isEnd bool) bool {
	switch p {
	case exact:
		return isStart && isEnd
	case suffix:
		return isEnd
	case properSuffix:
		return !isStart && isEnd
	}
	return true
}

var (
	classesByName   = map[string]Class{"secret": Secret, "personal": Personal, "opaque": Opaque}
	positionsByName = map[string]wordPosition{
		"exact": exact, "suffix": suffix, "proper_suffix": properSuffix, "anywhere": anywhere,
		"qualifier": qualifier, "not_sensitive": notSensitive,
	}
)

func compileNameRule(entry ruleset.NameRule) *nameRule {
	rule := &nameRule{position: resolveIdentifier(positionsByName, entry.Position), isFreeText: entry.IsFreeText}
	if rule.position == qualifier || rule.position == notSensitive {
		return rule
	}
	rule.class = resolveIdentifier(classesByName, entry.Class)
	rule.test = resolveIdentifier(valueTestsByName, entry.Test)
	for _, name := range entry.Context {
		rule.context |= resolveIdentifier(contextFlagsByName, name)
	}
	return rule
}

// environmentKeyRule applies to an upper-case name that ends in "_KEY", such as "MAILGUN_KEY".
var environmentKeyRule = nameRule{class: Secret, test: isNotStatusWord}
