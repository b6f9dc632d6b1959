package secret

import (
	"strings"

	"urlbot/internal/link/syntax"
)

// addPasswordSuffixSpans adds the text that may continue a password with an unencoded delimiter:
// the "cd" of "?password=ab&cd" and of "?password=ab#cd".
func (d *Detector) addPasswordSuffixSpans(spans Spans, tree *syntax.Tree, params paramRules) {
	s := search{detector: d, class: Secret, paramRules: params}
	for _, query := range tree.Nodes() {
		if query.Kind != syntax.Query {
			continue
		}
		inPassword := false
		for i := range query.Children() {
			n := &query.Children()[i]
			switch {
			case n.Kind != syntax.Param:
			case inPassword && !strings.Contains(query.Value[n.PairStart():n.PairEnd()], "="):
				spans.Add(query, RepeatedSecret, n.PairStart(), n.PairEnd())
			default:
				rule := s.findParamRule(n)
				inPassword = rule != nil && rule.isFreeText && spans.GetCoveringClass(n) == Secret
			}
		}
		if !inPassword {
			continue
		}
		if fragment := query.Parent.Child(syntax.Fragment); fragment != nil && fragment.Child(syntax.Query) == nil {
			spans.addEntireValue(fragment, RepeatedSecret)
		}
	}
}
