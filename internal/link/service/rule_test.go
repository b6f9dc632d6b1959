package service

import (
	"slices"
	"testing"

	"urlbot/internal/link/ruleset"
)

// Compilation panics on an unknown name or an invalid regular expression.
func TestBuiltinRulesCompile(t *testing.T) {
	services := ruleset.Builtin.Services()
	for _, r := range compileRules(services.Entries) {
		t.Run(r.Name, func(t *testing.T) {
			if r.Hosts == nil && r.RequiredParams == nil {
				t.Error("entry has neither hosts nor required_params")
			}
			for _, p := range []pattern{r.hostPattern, r.pathPattern, r.fragmentPattern} {
				p.matches("")
			}
		})
	}
	tokens := compileRules(services.Tokens)
	for _, category := range []Category{JWT, EncryptedJWT, SAMLRequest, SAMLResponse} {
		if !slices.ContainsFunc(tokens, func(r rule) bool { return r.category == category }) {
			t.Errorf("token_services has no entry for category %d", category)
		}
	}
}

func TestUnknownNamePanics(t *testing.T) {
	tests := []struct {
		name  string
		entry ruleset.Service
	}{
		{"category", ruleset.Service{Category: "unknown"}},
		{"role", ruleset.Service{Fields: []ruleset.SummaryField{{Role: "unknown"}}}},
		{"func", ruleset.Service{Match: []ruleset.Selector{{Func: "unknown"}}}},
	}
	for _, tc := range tests {
		t.Run(tc.name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("compileRules did not panic")
				}
			}()
			compileRules([]ruleset.Service{tc.entry})
		})
	}
}
