package ruleset

import (
	"regexp"
	"slices"
)

// SecretNames is the schema of builtin/secret_names.yaml.
type SecretNames struct {
	Entries []NameRule `yaml:"names"`
	// Prefixes may precede a word of an entry without a word boundary, as in "dbpass".
	Prefixes Words `yaml:"name_prefixes"`
}

// A NameRule classifies a value whose name contains one of Words, if the value passes Test.
type NameRule struct {
	Class string `yaml:"class"` // "secret", "personal" or "opaque"
	// Position is where the words must occur in the name: "exact", "suffix", "proper_suffix" or "anywhere".
	// Two more values mark an entry without a class. A "qualifier", like a number, may follow the suffix, as in
	// "pin_confirmation". A "not_sensitive" word disables later entries, and all entries for the words before it.
	Position string `yaml:"position"`
	Test     string `yaml:"test"` // a key of valueTestsByName in package secret
	// Context lists conditions on the value's siblings and its link. If it is set, at least one must be true.
	// Each is a key of contextFlagsByName in package secret.
	Context []string `yaml:"context"`
	// IsFreeText is set if the value is user input, which may contain spaces and delimiters.
	IsFreeText bool `yaml:"free_text"`
	// Words each concatenate consecutive words of a name: "apikey" matches "api_key" and "X-ApiKey". With a leading
	// "*", one may also end a longer word; without it, only after one of [SecretNames.Prefixes].
	Words Words `yaml:"words"`
}

// Tokens is the schema of builtin/tokens.yaml.
type Tokens struct {
	Prefixes []TokenPrefix  `yaml:"token_prefixes"`
	Patterns []TokenPattern `yaml:"token_patterns"`
	// CustomPatterns are the regular expressions from the user's rules file. The entire match is the secret.
	CustomPatterns []*regexp.Regexp `yaml:"-"`
}

// A TokenPrefix matches one of Prefixes, followed by at least MinLength random characters of Charset.
type TokenPrefix struct {
	MinLength int    `yaml:"min_length"`
	Charset   string `yaml:"charset"` // a key of charsetsByName in package secret
	Prefixes  Words  `yaml:"prefixes"`
}

// A TokenPattern matches the first capture group of Regexp, in a text that contains one of Literals in any case.
type TokenPattern struct {
	Regexp   string   `yaml:"regexp"`
	Literals []string `yaml:"literals"`
}

// SecretPaths is the schema of builtin/secret_paths.yaml.
type SecretPaths struct {
	Entries []SecretPath `yaml:"secret_paths"`
	// Keywords match the path segment that precedes a token, on any host.
	Keywords []NameRule `yaml:"path_keywords"`
}

// A SecretPath locates a credential in a site's URLs that no parameter name identifies.
type SecretPath struct {
	Name  string   `yaml:"name"` // what a warning calls the credential
	Hosts []string `yaml:"hosts"`
	// Prefixes precede the credential, which extends to the end of the path. "#" means the fragment.
	Prefixes []string `yaml:"prefixes"`
	// IsSingleSegment limits the credential to one segment, because an API method name follows.
	IsSingleSegment bool `yaml:"single_segment"`
	// InAnySegment makes each segment that resembles a key a credential.
	InAnySegment bool   `yaml:"any_segment"`
	Param        string `yaml:"param"`
}

var (
	loadSecretNames = loadLazily("secret_names.yaml")
	loadTokens      = loadLazily("tokens.yaml")
	loadSecretPaths = loadLazily("secret_paths.yaml")
)

// SecretNames returns the user's name rules, followed by the built-in ones. In that order, no "not_sensitive" entry
// can override the user's.
func (s *Set) SecretNames() SecretNames {
	names := loadSecretNames().SecretNames
	names.Entries = slices.Concat(s.Custom.SecretNames.Entries, names.Entries)
	return names
}

// Tokens returns the built-in token formats and the user's patterns.
func (s *Set) Tokens() Tokens {
	tokens := loadTokens().Tokens
	tokens.CustomPatterns = s.Custom.Tokens.CustomPatterns
	return tokens
}

// SecretPaths returns the built-in path rules. A user's file cannot define any.
func (s *Set) SecretPaths() SecretPaths { return loadSecretPaths().SecretPaths }

// addNames adds a user-defined rule of the given class. The names are not normalized.
func (r *Rules) addNames(class string, names []string) {
	rule := NameRule{Class: class, Position: "suffix", Test: "is_not_status_word", Words: names}
	r.SecretNames.Entries = append(r.SecretNames.Entries, rule)
}

// addSecretPattern adds a user-defined pattern.
func (r *Rules) addSecretPattern(pattern *regexp.Regexp) {
	r.Tokens.CustomPatterns = append(r.Tokens.CustomPatterns, pattern)
}
