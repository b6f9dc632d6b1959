package service

import (
	"fmt"
	"regexp"
	"slices"
	"sync"

	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A rule is a [ruleset.Service] with its names resolved and its regular expressions compiled.
type rule struct {
	*ruleset.Service
	category Category

	hostPattern, pathPattern, fragmentPattern pattern
	match, exclude, boilerplate, liveRange    selectorList
	roles                                     []roleSelector
}

// A roleSelector assigns role to the values that it matches.
type roleSelector struct {
	selector
	role Role
}

// compileRules panics on an unknown category, role or function name. Only the built-in file can contain one.
func compileRules(entries []ruleset.Service) []rule {
	rules := make([]rule, len(entries))
	for i := range entries {
		entry := &entries[i]
		rules[i] = rule{
			Service:         entry,
			category:        mustResolve(categoriesByName, entry.Category),
			hostPattern:     compileLazily(entry.HostRegexp),
			pathPattern:     compileLazily(entry.PathRegexp),
			fragmentPattern: compileLazily(entry.FragmentRegexp),
			match:           compileSelectors(entry.Match),
			exclude:         compileSelectors(entry.Exclude),
			boilerplate:     compileSelectors(entry.Boilerplate),
			liveRange:       compileSelectors(entry.LiveRange),
		}
		for _, field := range entry.Fields {
			role := mustResolve(rolesByName, field.Role)
			rules[i].roles = append(rules[i].roles, roleSelector{compileSelector(field.Selector), role})
		}
	}
	return rules
}

func mustResolve[T any](valuesByName map[string]T, name string) T {
	value, ok := valuesByName[name]
	if !ok {
		panic(fmt.Sprintf("services.yaml: unknown %T %q", value, name))
	}
	return value
}

// matchesLink reports whether link and its params satisfy every condition of r except Hosts.
func (r *rule) matchesLink(link *syntax.LinkParts, params []*syntax.Node) bool {
	for _, name := range r.RequiredParams {
		if !slices.ContainsFunc(params, func(param *syntax.Node) bool { return param.Name == name }) {
			return false
		}
	}
	if r.match != nil && !r.match.matchesAnyParam(params) || r.exclude.matchesAnyParam(params) {
		return false
	}
	return urlscan.MatchPath(r.Path, link.Path) &&
		r.hostPattern.matches(link.Hostname) &&
		r.pathPattern.matches(link.Path) &&
		r.fragmentPattern.matches(link.Fragment)
}

// A pattern returns a regular expression, which it compiles on the first call. A nil pattern matches any text.
type pattern func() *regexp.Regexp

// maxPatternInputBytes limits the input of a pattern, because matching is slow.
const maxPatternInputBytes = 1_000

// compileLazily returns the pattern for expression, or nil if expression is empty.
func compileLazily(expression string) pattern {
	if expression == "" {
		return nil
	}
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func (p pattern) matches(s string) bool {
	return p == nil || p().MatchString(s[:min(len(s), maxPatternInputBytes)])
}
