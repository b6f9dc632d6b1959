package link

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// findMatches returns the first group of each match of pattern in the file at path.
func findMatches(t *testing.T, path, pattern string) (groups []string) {
	t.Helper()
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(source, -1) {
		groups = append(groups, string(match[1]))
	}
	return groups
}

func TestEveryFindingCodeIsExported(t *testing.T) {
	// Read never runs lint.CheckTruncatedLinks, which applies only to a slash command.
	isExported := map[string]bool{"lint.TruncatedLink": true}
	for _, name := range findMatches(t, "code.go", `(?m)= (\w+\.\w+)$`) {
		isExported[name] = true
	}
	for _, tc := range []struct{ packageName, path, pattern string }{
		{"lint", "../../internal/link/lint/*.go", `(\w+) +codec\.Code = "`},
		{"syntax", "../../internal/link/syntax/*.go", `(\w+) +codec\.Code = "`},
		{"codec", "../../internal/link/lint/*.go", `findings\.add\(codec\.(\w+)`},
	} {
		t.Run(tc.packageName, func(t *testing.T) {
			paths, _ := filepath.Glob(tc.path)
			var names []string
			for _, path := range paths {
				names = append(names, findMatches(t, path, tc.pattern)...)
			}
			if names == nil {
				t.Fatalf("no code matches %s in %s", tc.pattern, tc.path)
			}
			for _, name := range names {
				if !isExported[tc.packageName+"."+name] {
					t.Errorf("code.go does not export %s.%s", tc.packageName, name)
				}
			}
		})
	}
}
