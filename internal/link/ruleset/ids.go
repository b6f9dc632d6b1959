package ruleset

import (
	"slices"
	"strings"
)

// An IDRule locates IDs that are shared untruncated, because they are public or grant no access without a login.
// It is an entry of builtin/ids.yaml.
type IDRule struct {
	Hosts []string `yaml:"hosts"`
	Path  string   `yaml:"path"` // empty matches every path
	// PrecedingSegments lists the path segments that precede an ID. "/" is the start of the path, and
	// [AnySegment] matches all.
	PrecedingSegments []string `yaml:"after"`
	Params            []string `yaml:"params"`
	// ExceptionFunc names a Go function that detects the IDs that do grant access. Those are always truncated.
	ExceptionFunc string `yaml:"except"`
}

// AnySegment in [IDRule.PrecedingSegments] allows every path segment.
const AnySegment = "*"

var loadIDs = loadLazily("ids.yaml")

// IDAllowlist returns the built-in ID rules, followed by the user's.
func (s *Set) IDAllowlist() []IDRule {
	return slices.Concat(loadIDs().IDAllowlist, s.Custom.IDAllowlist)
}

// addIDRule adds a user-defined rule that allows params and every path segment.
func (r *Rules) addIDRule(host, path string, params []string) {
	r.IDAllowlist = append(r.IDAllowlist, IDRule{
		Hosts:             []string{strings.ToLower(host)},
		Path:              strings.TrimSuffix(path, "/"),
		PrecedingSegments: []string{AnySegment},
		Params:            params,
	})
}
