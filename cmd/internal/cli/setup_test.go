package cli_test

import (
	"net/url"
	"regexp"
	"strings"
	"testing"

	"urlbot"
	"urlbot/cmd/internal/cli"
	"urlbot/internal/fakeslack"
)

func TestSetupAddsFeatures(t *testing.T) {
	for options, feature := range map[string]urlbot.Feature{
		"--threads": urlbot.Threads, "--watch": urlbot.Watch, "--watch --threads --lang pt": urlbot.Watch,
	} {
		t.Run(options, func(t *testing.T) {
			output := runArgs(cli.Config{}, "setup "+options).stdout
			createURL, err := url.Parse(regexp.MustCompile(`https://\S+`).FindString(output))
			if err != nil {
				t.Fatal(err)
			}
			if manifest := createURL.Query().Get("manifest_yaml"); manifest != urlbot.BuildManifest(feature) {
				t.Errorf("manifest is %s, expected the feature %s", manifest, feature.Name)
			}
			if events := strings.Join(feature.Events, ", "); !strings.Contains(output, " "+events+".") {
				t.Errorf("output does not list the events %s for an upgrade:\n%s", events, output)
			}
		})
	}
}

// "setup" only prints, and makes no request to APIURL.
func TestSetupURLFollowsAPIURL(t *testing.T) {
	for apiURL, expected := range map[cli.Setting]string{
		"https://slack-gov.com/api/":         "https://api.slack-gov.com/apps?",
		"https://acme.Slack-Gov.com/api":     "https://api.slack-gov.com/apps?",
		"https://slack.com/api/":             "https://api.slack.com/apps?",
		"https://slack-gov.com.example/api/": "https://api.slack.com/apps?",
	} {
		if output := runArgs(cli.Config{APIURL: apiURL}, "setup").stdout; !strings.Contains(output, expected) {
			t.Errorf("output for %s does not contain %s:\n%s", apiURL, expected, output)
		}
	}
}

func TestDoctorReportsFeatures(t *testing.T) {
	allScopes := urlbot.Scopes(urlbot.Watch)
	for _, tc := range []struct {
		name               string
		scopes             []string
		reaction, channels cli.Setting
		expected           string
	}{
		{"default reaction", allScopes, "", "", "✓ The scopes enable thread access, by mention or with :link:."},
		{"normalized reaction", allScopes, ":Mag_Right:", "", "with :mag_right:."},
		{"partial", append(urlbot.Scopes(), "channels:history"), "", "", "scopes: groups:history, reactions:read."},
		{"distinct channels", allScopes, "", ",C01, G02 ,,C01", "✓ The scopes enable watching 2 channels."},
		{"no channel", allScopes, "", " , ", "- No channel is watched."},
		{"watch without scopes", urlbot.Scopes(), "", "C01", "! URLBOT_WATCH_CHANNELS is set, but"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			_, config := startSlack(t, tc.scopes)
			config.Reaction, config.WatchChannels = tc.reaction, tc.channels
			result := runArgs(config, "doctor")
			hasUnusedScope := strings.Contains(result.stdout, "Unused scopes")
			if result.status != 0 || hasUnusedScope || !strings.Contains(result.stdout, tc.expected) {
				t.Errorf("result is %+v, expected status 0, no unused scope and %q", result, tc.expected)
			}
		})
	}
}

func TestInvalidTriggerSettingsAreRejected(t *testing.T) {
	for _, config := range []cli.Config{
		{Reaction: "::"}, {Reaction: "link,mag"}, {Reaction: "+1::skin-tone-2"},
		{WatchChannels: "general"}, {WatchChannels: "C01;C02"}, {WatchChannels: "C01,D02"},
	} {
		if result := runArgs(config, "doctor"); result.status != 2 || !strings.Contains(result.stderr, "is not valid") {
			t.Errorf("result for %+v is %+v, expected an invalid variable", config, result)
		}
	}
}

func TestServeAppliesTriggerSettings(t *testing.T) {
	slack := fakeslack.Start(fakeslack.Options{Scopes: urlbot.Scopes(urlbot.Watch), Events: urlbot.Watch.Events})
	t.Cleanup(slack.Close)
	startServe(t, slack, cli.Config{
		AppToken: fakeslack.AppToken, BotToken: fakeslack.BotToken, APIURL: cli.Setting(slack.APIURL),
		Reaction: ":MAG:", WatchChannels: cli.Setting("C01, " + fakeslack.General),
	})
	waitForMessageCount := func(trigger string, expected int) {
		t.Helper()
		if !slack.WaitUntil(waitTimeout, func() bool { return len(slack.Messages(fakeslack.General)) == expected }) {
			t.Fatalf("no reply to the %s within %v", trigger, waitTimeout)
		}
	}
	slack.PostMessage(fakeslack.General, "", "https://a.example/caf%C3%A9")
	slack.AddReaction(fakeslack.OtherUser, slack.Messages(fakeslack.General)[0], "mag")
	waitForMessageCount("reaction", 2)
	slack.PostMessage(fakeslack.General, "", "https://www.google.com/url?q=https://example.com/")
	waitForMessageCount("watched message", 4)
}
