package cli_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"urlbot"
	"urlbot/cmd/internal/cli"
	"urlbot/internal/fakeslack"
)

const rulesPath = "../../../internal/link/ruleset/testdata/version1.yaml"

// Each expected substring must be in the output with the rules file, and absent without it.
func TestRulesFileKeys(t *testing.T) {
	const id = "q7Xk2Zv9Wj4bT8mN3pLc"
	cases := []struct{ name, input, cliOption, cliExpected, slackOption, slackExpected string }{
		{
			name:      "domains",
			input:     "https://acme.example.login.test/",
			cliOption: "--json", cliExpected: "disguised_host",
			slackOption: "--share", slackExpected: "hxxps://",
		},
		{
			name:      "domains, with a digit",
			input:     "https://acrne.example/",
			cliOption: "--json", cliExpected: "lookalike_host",
			slackOption: "", slackExpected: "⚠",
		},
		{
			name:      "a secret's name",
			input:     "https://a.example/?Deploy-K=tulip",
			cliOption: "--json", cliExpected: `"secret":true`,
			slackOption: "", slackExpected: "contains a secret",
		},
		{
			name:      "a secret's name in a header",
			input:     "curl -H 'deploy_k: tulip' https://a.example/",
			cliOption: "--mask", cliExpected: "deploy_k: REDACTED",
			slackOption: "--share", slackExpected: "deploy_k: REDACTED",
		},
		{
			name:      "a pattern",
			input:     "https://a.example/?note=use%20acme_live_checkout%20now",
			cliOption: "--mask", cliExpected: "use%20REDACTED%20now",
			slackOption: "--share", slackExpected: "use REDACTED now",
		},
		{
			name:      "a pattern in a path",
			input:     "https://a.example/acme_test_checkout/x",
			cliOption: "--json", cliExpected: `"code":"secret"`,
			slackOption: "--share", slackExpected: "/REDACTED/x",
		},
		{
			name:      "personal",
			input:     "https://a.example/?badge=4411",
			cliOption: "--mask", cliExpected: "badge=REDACTED",
			slackOption: "--share", slackExpected: "badge=REDACTED",
		},
		{
			name:      "open_ids, in a path",
			input:     "https://crm.corp.acme.example/orders/" + id,
			cliOption: "--mask", cliExpected: id,
			slackOption: "--share", slackExpected: id,
		},
		{
			name:      "open_ids, in a parameter",
			input:     "https://crm.corp.acme.example/orders/?customer_id=" + id,
			cliOption: "--mask", cliExpected: id,
			slackOption: "--share", slackExpected: id,
		},
		{
			name:      "wrappers",
			input:     "https://go.acme.example/r?dest=https%3A%2F%2Fb.example%2F",
			cliOption: "--json", cliExpected: `"via":["Go links"]`,
			slackOption: "", slackExpected: "Goes to b.example",
		},
		{
			name:      "trackers",
			input:     "https://a.example/?acme_cid=9&id=7",
			cliOption: "--clean", cliExpected: "/?id=7",
			slackOption: "--share", slackExpected: "/?id=7",
		},
		{
			name:      "services",
			input:     "https://deploy.acme.example/run?svc=checkout&env=prod",
			cliOption: "--json", cliExpected: "Deploys",
			slackOption: "", slackExpected: "Deploys",
		},
	}
	for name, path := range map[string]cli.Setting{"with rules": rulesPath, "without rules": ""} {
		slack, config := startSlack(t, urlbot.Scopes())
		config.RulesPath = path
		startServe(t, slack, config)
		hasRules := path != ""
		for _, tc := range cases {
			t.Run(name+"/"+tc.name, func(t *testing.T) {
				result := runCLI(invocation{args: []string{"decode", tc.cliOption, tc.input}, config: config})
				if result.status != 0 || strings.Contains(result.stdout, tc.cliExpected) != hasRules {
					t.Errorf("CLI result is %+v, expected %q only with rules", result, tc.cliExpected)
				}
				response := string(sendCommand(t, slack, "/urldecode "+tc.slackOption+" "+tc.input).JSON())
				if strings.Contains(response, tc.slackExpected) != hasRules {
					t.Errorf("Slack response is %s, expected %q only with rules", response, tc.slackExpected)
				}
			})
		}
	}
}

func TestRulesFileAppliesToMentions(t *testing.T) {
	slack, config := startSlack(t, urlbot.Scopes())
	config.RulesPath = rulesPath
	startServe(t, slack, config)
	const mention = "@urlbot https://go.acme.example/r?dest=https%3A%2F%2Fb.example%2F%3Fdeploy_k%3Dtulip"
	slack.PostMessage(fakeslack.General, "", mention)
	if !slack.WaitUntil(waitTimeout, func() bool { return len(slack.Messages(fakeslack.General)) == 2 }) {
		t.Fatalf("no response within %v", waitTimeout)
	}
	response := string(slack.Messages(fakeslack.General)[1].JSON())
	if !strings.Contains(response, "https://b.example/?deploy_k=REDACTED") || strings.Contains(response, "tulip") {
		t.Errorf("response is %s, expected the destination with deploy_k redacted", response)
	}
}

func TestDoctorAndLogShowOnlyRuleCounts(t *testing.T) {
	slack, config := startSlack(t, urlbot.Scopes())
	config.RulesPath = rulesPath
	config.LogLevel = "debug"
	stop := startServe(t, slack, config)
	for range 2 { // one request per connection
		sendCommand(t, slack, "/urldecode a")
	}
	serve := stop()
	if serve.status != 0 {
		t.Errorf("exit status of serve is %d, expected 0", serve.status)
	}
	doctor := runArgs(config, "doctor")
	output := doctor.stdout + doctor.stderr + serve.stderr
	hasDoctorCounts := strings.Contains(doctor.stdout, "domains 1, secrets 2,")
	if !hasDoctorCounts || !strings.Contains(serve.stderr, "domains=1 secrets=2") {
		t.Errorf("rule counts are missing from:\n%s", output)
	}
	for _, ruleText := range []string{"acme", "deploy", "badge", "Go links"} {
		if strings.Contains(output, ruleText) {
			t.Errorf("output contains %q from the rules file:\n%s", ruleText, output)
		}
	}
}

func TestInvalidRulesFileFailsEverySubcommand(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rules.yaml")
	if err := os.WriteFile(path, []byte("version: 1\nsecrets:\n  - nmae: a\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, config := startSlack(t, urlbot.Scopes())
	config.RulesPath = cli.Setting(path)
	expected := runResult{
		stderr: "urlbot: `URLBOT_RULES`, line 3: Unknown key `nmae`.\n",
		status: 2,
	}
	for _, args := range []string{"decode a", "encode a", "serve", "doctor", "demo"} {
		t.Run(args, func(t *testing.T) {
			if actual := runArgs(config, args); actual != expected {
				t.Errorf("result is %+v, expected %+v", actual, expected)
			}
		})
	}
}

func TestMissingRulesFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing.yaml")
	_, err := os.Open(path)
	expected := "Cannot read the file: " + errors.Unwrap(err).Error() + ".\n"
	result := runArgs(cli.Config{RulesPath: cli.Setting(path)}, "decode a")
	if !strings.HasSuffix(result.stderr, expected) || result.status != 2 {
		t.Errorf("result is %+v, expected status 2 and an error that ends in %q", result, expected)
	}
}
