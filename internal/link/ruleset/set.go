// Package ruleset defines the data that urlbot has about particular sites and parameter names: the built-in entries
// in builtin/*.yaml, and those of the user's rules file, which only add to them.
//
// The package contains no detection logic. An entry refers to a Go function by name, and the package that consumes the
// entry resolves that name. Host patterns are those of [urlscan.MatchHost], and path patterns those of
// [urlscan.MatchPath].
package ruleset

import (
	"embed"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// Rules contains the entries of one file, built-in or user-defined.
type Rules struct {
	Redirectors Redirectors `yaml:",inline"`
	Trackers    []Tracker   `yaml:"trackers"`
	Services    Services    `yaml:",inline"`
	Sites       Sites       `yaml:",inline"`
	SecretNames SecretNames `yaml:",inline"`
	Tokens      Tokens      `yaml:",inline"`
	SecretPaths SecretPaths `yaml:",inline"`
	IDAllowlist []IDRule    `yaml:"id_allowlist"`
	Tools       []Tool      `yaml:"collaboration_tools"`
}

// Words is a list of strings that YAML may also write as one whitespace-separated scalar, which needs fewer quotes and
// parses faster.
type Words []string

// UnmarshalText splits text at whitespace.
func (w *Words) UnmarshalText(text []byte) error {
	*w = strings.Fields(string(text))
	return nil
}

// A Set combines the built-in entries with the user's. It is immutable and safe for concurrent use; callers must not
// modify the entries that its methods return.
type Set struct {
	// Custom contains the user's entries.
	Custom Rules
	// Counts has the length of each list in the user's file, in a fixed order. It is nil for [Builtin].
	Counts []Count

	cache [maxCachedValues]struct {
		once  sync.Once
		value any
	}
}

// A Count is the number of entries in one list of a rules file. Nothing else about the file may be logged.
type Count struct {
	Key     string
	Entries int
}

// Builtin is the set without user-defined entries.
var Builtin = &Set{}

// maxCachedValues is the maximum number of calls to [Memoize] in the program.
const maxCachedValues = 24

var cachedValueCount int

// Memoize returns a function that calls build once for each set and caches the result in that set. The function treats
// a nil set as [Builtin]. Memoize must be called only to initialize a package-level variable.
func Memoize[T any](build func(*Set) T) func(*Set) T {
	index := cachedValueCount
	cachedValueCount++
	return func(set *Set) T {
		if set == nil {
			set = Builtin
		}
		cached := &set.cache[index]
		cached.once.Do(func() { cached.value = build(set) })
		return cached.value.(T)
	}
}

// A schema converts the root node of a file to its entries. Each kind of file has its own, because the user's is
// frozen at version 1 and has none of the keys that refer to Go functions or exempt a name from redaction.
type schema func(root *yaml.Node, rules *Rules) *Error

// compile parses data as one YAML document and stores its entries in rules.
func compile(data []byte, decode schema, rules *Rules) *Error {
	if len(data) > MaxSize {
		return &Error{Kind: TooLarge, Limit: MaxSize}
	}
	root, err := parseDocument(data)
	if err != nil {
		return err
	}
	return decode(root, rules)
}

//go:embed builtin/*.yaml
var builtinFiles embed.FS

// loadLazily returns a function that compiles builtin/fileName on its first call. That function panics if the file is
// invalid, which the tests rule out.
func loadLazily(fileName string) func() *Rules {
	return sync.OnceValue(func() *Rules {
		data, err := builtinFiles.ReadFile("builtin/" + fileName)
		if err != nil {
			panic(err)
		}
		var rules Rules
		if err := compile(data, decodeBuiltin, &rules); err != nil {
			panic(fileName + ": " + err.Error())
		}
		return &rules
	})
}

// decodeBuiltin is the schema of the built-in files: the struct tags of [Rules].
func decodeBuiltin(root *yaml.Node, rules *Rules) *Error {
	if err := root.Decode(rules); err != nil {
		return &Error{Kind: NotYAML, Cause: err}
	}
	return nil
}
