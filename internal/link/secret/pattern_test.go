package secret

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/ruleset"
)

func TestTokenPrefixMinLength(t *testing.T) {
	findMatches := func(text string) []Match {
		return Builtin.FindSecrets(parser.Parse(text, parser.Options{})).Matches
	}
	for _, rule := range ruleset.Builtin.Tokens().Prefixes {
		for _, prefix := range rule.Prefixes {
			t.Run(prefix, func(t *testing.T) {
				body := strings.Repeat("Zk3pQ9vLm2Xc7TbR1nWy", 5)[:rule.MinLength]
				if matches := findMatches("a " + prefix + body); len(matches) != 1 || matches[0].Offset > 2 {
					t.Errorf("matches = %v, expected one that includes the prefix", matches)
				}
				if matches := findMatches(prefix + body[1:]); matches != nil {
					t.Errorf("matches = %v, expected none below the minimum length", matches)
				}
			})
		}
	}
}

func TestPrefilterHasNoFalseNegatives(t *testing.T) {
	for _, expression := range []string{
		`acme_(live|test)_\w+`, `(?i)ab[cd]efg`, `(abc|defg)+\d`, `(abc|d)x`, `(abc)?\d{3}`, `(abc)*x`,
		`[a-f]{2,}-\d{4}`, `(\d{3})x{0,2}`, `[éa]{3}`, `(?i)ñandú`, `\d{0,3}a`, `\d{5}|[a-z]{2}`, `[^a]{2}`,
		`[\x7f~]{2}`,
	} {
		re := regexp.MustCompile(expression)
		index := newPatternIndex([]pattern{newCustomPattern(re)})
		matchingTexts := rapid.StringMatching(`[a1 ]{0,5}(` + expression + `)[a1 ]{0,5}`).Filter(re.MatchString)
		t.Run(expression, rapid.MakeCheck(func(t *rapid.T) {
			text := matchingTexts.Draw(t, "text")
			if len(index.findCandidates(text)) != 1 {
				t.Fatalf("the prefilter rejects %q", text)
			}
		}))
	}
}

func TestPrefilterRejectsOrdinaryURL(t *testing.T) {
	var patterns []*regexp.Regexp
	for i := range 25 {
		patterns = append(patterns,
			regexp.MustCompile(fmt.Sprintf(`acme%d_\w+`, i)),
			regexp.MustCompile(fmt.Sprintf(`(?i)\b(key|pin)%d[a-z]+`, i)),
			regexp.MustCompile(fmt.Sprintf(`red(\d+)-secret%d`, i)),
			regexp.MustCompile(fmt.Sprintf(`[a-z]{2}(\d{%d})`, 5+i)),
		)
	}
	rules := &ruleset.Set{Custom: ruleset.Rules{Tokens: ruleset.Tokens{CustomPatterns: patterns}}}
	index := ForRules(rules).getPatternIndex()
	selected := index.findCandidates("https://acme.example/red-shoes/1234?size=42&q=running+shoes")
	if selected != nil {
		t.Errorf("the prefilter selects %d patterns, expected none", len(selected))
	}
}
