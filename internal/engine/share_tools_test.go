package engine

import (
	"strings"
	"testing"

	"urlbot/internal/link/ruleset"
)

func shareText(t *testing.T, text string) string {
	t.Helper()
	result, err := Run(Request{Op: Decode, Text: text, Sharing: &Sharing{}})
	if err != nil {
		t.Fatalf("sharing %s: %v", text, err)
	}
	return result.Text
}

func TestEveryToolPathKeepsIDsAndRedactsSecrets(t *testing.T) {
	const id, key = "Xk3j9Qm2Zp7LwN4vB8tYc", "Zq8Wv2Kx7Jm4Pb9Tn3Rc5Hd"
	expandHost := strings.NewReplacer("*", "acme", "<tld>", "com")
	for _, tool := range ruleset.Builtin.Tools() {
		if tool.Hosts == nil {
			continue
		}
		t.Run(tool.Name, func(t *testing.T) {
			origin := "https://" + strings.TrimPrefix(expandHost.Replace(tool.Hosts[0]), ".")
			formatURL := func(pattern string) string {
				path := strings.Trim(strings.ReplaceAll(pattern, "*", "1"), "/")
				return origin + strings.TrimSuffix("/"+path, "/") + "/" + id
			}
			for _, pattern := range tool.ExceptPaths {
				if shared := shareText(t, formatURL(pattern)); strings.Contains(shared, id) {
					t.Errorf("the ID on an excepted path is posted: %s", shared)
				}
			}
			for _, pattern := range tool.Paths {
				url := formatURL(pattern)
				if shared := shareText(t, url); shared != url {
					t.Errorf("%s is posted as %s", url, shared)
				}
				suffixes := []string{"/glpat-" + key, "?unlisted=" + key, "#access_token=" + key, "/" + key + "@a.example"}
				if !tool.HasNamedPaths {
					suffixes = append(suffixes, "/invite/"+key)
				}
				for _, name := range tool.Params {
					suffixes = append(suffixes, "?"+name+"=https%3A%2F%2Fa.example%2F"+key, "?"+name+"="+key+"&token="+key)
				}
				for _, suffix := range suffixes {
					if shared := shareText(t, url+suffix); strings.Contains(shared, key) {
						t.Errorf("the key is posted: %s", shared)
					}
				}
			}
		})
	}
}
