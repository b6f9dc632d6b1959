package ruleset

import (
	"slices"
	"strings"
	"testing"
)

func TestToolNamesAreUnique(t *testing.T) {
	seenNames := map[string]bool{}
	for _, tool := range Builtin.Tools() {
		if tool.Name == "" || seenNames[tool.Name] {
			t.Errorf("tool name %q is empty or a duplicate", tool.Name)
		}
		seenNames[tool.Name] = true
	}
}

func TestToolsListNoAPIOrWebhookHost(t *testing.T) {
	for _, tool := range Builtin.Tools() {
		for _, host := range tool.Hosts {
			firstLabel, _, _ := strings.Cut(strings.TrimLeft(host, "*."), ".")
			if slices.Contains([]string{"api", "hook", "hooks", "webhook"}, firstLabel) {
				t.Errorf("%s lists the API or webhook host %q", tool.Name, host)
			}
		}
	}
}

// A pattern with another prefix never matches, which in ExceptPaths would expose an access token.
func TestToolPathsStartAtSegmentBoundary(t *testing.T) {
	for _, tool := range Builtin.Tools() {
		if len(tool.Paths) == 0 {
			t.Errorf("%s has no paths", tool.Name)
		}
		for _, pattern := range slices.Concat(tool.Paths, tool.ExceptPaths) {
			if !strings.HasPrefix(strings.TrimPrefix(pattern, "*"), "/") {
				t.Errorf(`%s: path pattern %q does not start with "/" or "*/"`, tool.Name, pattern)
			}
		}
	}
}
