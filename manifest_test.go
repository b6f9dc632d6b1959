package urlbot

import (
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

func TestFeaturesAddScopesAndEvents(t *testing.T) {
	const (
		defaultScopes = "commands chat:write chat:write.public app_mentions:read im:history"
		defaultEvents = "app_home_opened app_mention message.im"
		threadScopes  = defaultScopes + " channels:history groups:history reactions:read"
		watchEvents   = defaultEvents + " reaction_added message.channels message.groups"
	)
	for _, tc := range []struct {
		name                           string
		features                       []Feature
		expectedScopes, expectedEvents string
	}{
		{"default", nil, defaultScopes, defaultEvents},
		{"threads", []Feature{Threads}, threadScopes, defaultEvents + " reaction_added"},
		{"watch", []Feature{Watch}, threadScopes, watchEvents},
		{"both", []Feature{Threads, Watch}, threadScopes, watchEvents},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if actual := strings.Join(Scopes(tc.features...), " "); actual != tc.expectedScopes {
				t.Errorf("scopes are %q, expected %q", actual, tc.expectedScopes)
			}
			if actual := strings.Join(parseEvents(t, BuildManifest(tc.features...)), " "); actual != tc.expectedEvents {
				t.Errorf("events are %q, expected %q", actual, tc.expectedEvents)
			}
		})
	}
}

func parseEvents(t *testing.T, manifestYAML string) []string {
	t.Helper()
	var manifest struct {
		Settings struct {
			Subscriptions map[string][]string `yaml:"event_subscriptions"`
		}
	}
	if err := yaml.Unmarshal([]byte(manifestYAML), &manifest); err != nil {
		t.Fatal(err)
	}
	return manifest.Settings.Subscriptions["bot_events"]
}
