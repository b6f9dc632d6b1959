package testcases

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

// translationsJSON lists [English, Portuguese] pairs for the phrases that the localized cases expect.
//
//go:embed portuguese.json
var translationsJSON []byte

// LoadPrivate loads the cases whose response is not shared, for lang "en" or "pt". For "pt" it returns
// only those of the files localized*.jsonl, with the expected phrases translated.
func LoadPrivate(t *testing.T, lang string) []Case {
	english := slices.DeleteFunc(loadAll(t), Case.isShared)
	if lang == "en" {
		return english
	}
	var pairs [][]string
	if err := json.Unmarshal(translationsJSON, &pairs); err != nil {
		t.Fatal(err)
	}
	translator := strings.NewReplacer(slices.Concat(pairs...)...)
	var cases []Case
	for _, c := range english {
		if !strings.HasPrefix(c.File, "localized") {
			continue
		}
		for _, phrases := range [][]string{
			c.Expected.First, c.Expected.MessageContains, c.Expected.MessageExcludes,
			c.Expected.SummaryContains, c.Expected.SummaryExcludes,
		} {
			for i := range phrases {
				phrases[i] = translator.Replace(phrases[i])
			}
		}
		cases = append(cases, c)
	}
	return cases
}
