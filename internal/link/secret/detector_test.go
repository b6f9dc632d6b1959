package secret_test

import (
	"testing"

	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/secret"
)

// parseRules returns the detector for a user's rules file.
func parseRules(t *testing.T, file string) *secret.Detector {
	t.Helper()
	rules, err := ruleset.Parse([]byte(file), secret.IsSecretParam)
	if err != nil {
		t.Fatal(err)
	}
	return secret.ForRules(rules)
}

func TestCustomRules(t *testing.T) {
	detector := parseRules(t, `version: 1
secrets:
  - name: deploy_k
  - name: page_token
  - pattern: 'acme_(live|test)_\w+'
  - pattern: '(?i)corp/[a-z]+/key'
  - pattern: '\b[A-Z]{2}\d{4}\b'
  - pattern: '^zz-\w+$'
personal: [{name: Badge}, {name: pwd}]
open_ids:
  - {host: "*.Corp.example", path: /orders/, params: [customer_id, api_key]}
  - {host: wiki.example}
`)
	checkSecrets(t, detector,
		"/p?deploy_k=«a»&X-DeployK=«b»&page_token=«c»&pwd=«d»&deploy=e", "see deploy_k: «a»",
		"see «acme_live_a» and «acme_test_b» now", "/p?«acme_test_a»=1", "https://a.example/«acme_live_a»/x",
		"/p?x=«acme%255Flive%255Fa»", "/p?x=«"+encodeBase64("see acme_live_a")+"»",
		"https://a.example/«CORP/abc/Key»/x", "/p?x=«AB1234»&y=AB123", "/p?x=«zz-top»&y=a+zz-rose",
	)
	checkPersonal(t, detector, "/p?employee_badge=«a»", "https://a.corp.example/orders/«ana»@mail.example")
	checkRedaction(t, detector, []redactionCase{
		{"allowlisted parameter", "https://a.corp.example/orders/" + randomID + "?customer_id=" + randomID, ""},
		{"allowlisted host", "https://wiki.example/a/" + randomID, ""},
		{
			"unlisted and secret parameters",
			"https://a.corp.example/orders?x=" + randomID + "&api_key=" + otherID,
			"https://a.corp.example/orders?x=Zk3p…&api_key=REDACTED",
		},
		{"unlisted path", "https://a.corp.example/files/" + randomID, "https://a.corp.example/files/Zk3p…"},
		{"secret path", "https://wiki.example/invite/" + randomID, "https://wiki.example/invite/REDACTED"},
	})
	checkSecrets(t, secret.Builtin, "/p?deploy_k=a&x=acme_live_a")
}

func TestCustomPatternInRedirectDestination(t *testing.T) {
	detector := parseRules(t, `{version: 1, secrets: [{pattern: 'acme_\S+'}]}`)
	checkRedaction(t, detector, []redactionCase{{
		"match extends past the destination",
		"https://www.google.com/url?q=https://a.example/acme_tulip&usg=1", "https://a.example/REDACTED",
	}})
}

func TestIsSecretParam(t *testing.T) {
	for name, expected := range map[string]bool{"access_token": true, "url": false} {
		t.Run(name, func(t *testing.T) {
			if actual := secret.IsSecretParam(ruleset.Builtin, name); actual != expected {
				t.Errorf("IsSecretParam(%q) = %v, expected %v", name, actual, expected)
			}
		})
	}
}
