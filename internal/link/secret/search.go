package secret

import (
	"slices"
	"strings"

	"urlbot/internal/link/syntax"
)

// A search collects the spans of one class in one tree.
type search struct {
	detector   *Detector
	class      Class
	paramRules paramRules
	spans      Spans

	// A group is a node that contains sibling parameters, or a free text.
	contextByGroup map[*syntax.Node]contextFlags // cache of getContext
	personalGroups map[*syntax.Node]bool         // the groups that contain personal data
}

// addSpan records n.Value[start:end]. name is the name to report in a warning, or "" for that of
// the enclosing parameter.
func (s *search) addSpan(n *syntax.Node, start, end int, name string) {
	if s.spans == nil && start < end {
		s.spans = Spans{}
	}
	s.spans.addSpan(n, Span{Class: s.class, Start: start, End: end, name: name})
}

// paramRules maps each parameter to the rules of any class that match its name. It omits the
// parameters that match none.
type paramRules map[*syntax.Node][]*nameRule

// classifyParams matches the name of each parameter in tree. The searches for all classes share the result.
func (d *Detector) classifyParams(tree *syntax.Tree) (result paramRules) {
	var storage []*nameRule // One array backs the slices of all parameters, which saves allocations.
	for _, n := range tree.Nodes() {
		if !n.IsParam() {
			continue
		}
		name, _ := resolveNameAndGroup(n)
		rules := d.classifyName(make([]*nameRule, 0, 4), name, false)
		if len(rules) == 0 {
			continue
		}
		if result == nil {
			result, storage = paramRules{}, make([]*nameRule, 0, 8)
		}
		storage = append(storage, rules...)
		result[n] = storage[len(storage)-len(rules):]
	}
	return result
}

// classifyName appends the rules of any class that match name to the empty buffer.
// See [nameIndex.appendRules] for suffixOnly.
func (d *Detector) classifyName(buffer []*nameRule, name string, suffixOnly bool) []*nameRule {
	rules := d.getNameIndex().appendRules(buffer, name, suffixOnly)
	if len(rules) > 0 && strings.HasSuffix(name, "_KEY") { // A name such as "SORT_KEY" matches no rule.
		rules = append(rules, &environmentKeyRule)
	}
	return rules
}

// findNameRules returns the rules of s.class that match name, which is from free text.
func (s *search) findNameRules(name string, suffixOnly bool) []*nameRule {
	rules := s.detector.classifyName(make([]*nameRule, 0, 4), name, suffixOnly)
	rules = slices.DeleteFunc(rules, func(rule *nameRule) bool { return rule.class != s.class })
	return append([]*nameRule(nil), rules...) // Unlike slices.Clone, this keeps the buffer on the stack.
}

// findMatchingRule returns the first of rules that has s.class and accepts value in the context of
// group, or nil. No rule accepts a placeholder.
func (s *search) findMatchingRule(rules []*nameRule, value string, group *syntax.Node) *nameRule {
	for _, rule := range rules {
		if rule.class != s.class || isPlaceholder(value) || !rule.test(value) {
			continue
		}
		if rule.context == 0 || rule.context&s.getContext(group) != 0 {
			return rule
		}
	}
	return nil
}

// findParamRule returns the rule that assigns s.class to n by its name, or nil.
func (s *search) findParamRule(n *syntax.Node) *nameRule {
	rules := s.paramRules[n]
	if rules == nil {
		return nil
	}
	_, group := resolveNameAndGroup(n)
	return s.findMatchingRule(rules, n.Value[measureAuthScheme(n.Value):], group)
}
