package ruleset_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/secret"
)

// confidentialValue replaces "§" in the invalid files. No error may contain it.
const confidentialValue = "zebracrossing"

func parseRules(text string) (*ruleset.Set, *ruleset.Error) {
	return ruleset.Parse([]byte(text), secret.IsSecretParam)
}

func mustParseLists(t *testing.T, lists string) *ruleset.Set {
	t.Helper()
	set, err := parseRules("version: 1\n" + lists)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestValidationErrors(t *testing.T) {
	for _, tc := range []struct {
		name, lists  string
		expectedKind ruleset.ErrorKind
		expectedLine int
		expectedKey  string
	}{
		{"unknown list", "secret:\n  - name: §", ruleset.UnknownKey, 2, "secret"},
		{"unknown entry key", "secrets:\n  - nmae: §", ruleset.UnknownKey, 3, "nmae"},
		{"pattern under personal", "personal:\n  - pattern: §", ruleset.UnknownKey, 3, "pattern"},
		{"duplicate key", "trackers: []\ntrackers: [{name: §}]", ruleset.RepeatedKey, 3, "trackers"},
		{"tab indentation", "secrets:\n\t- name: §", ruleset.NotYAML, 3, ""},
		{"undefined alias", "secrets: [*§]", ruleset.NotYAML, 0, ""},
		{"invalid escape", "secrets:\n  - pattern: \"§\\w+\"", ruleset.NotYAML, 3, ""},
		{"second document", "---\nsecrets: [{name: §}]", ruleset.SecondDocument, 2, ""},
		{"scalar for a list", "secrets: §", ruleset.NotAList, 2, "secrets"},
		{"scalar for an entry", "secrets: [§]", ruleset.NotAMapping, 2, "secrets"},
		{"list for a scalar", "secrets:\n  - name: [§]", ruleset.NotAString, 3, "name"},
		{"name and pattern", "secrets:\n  - {name: §, pattern: §}", ruleset.NameOrPattern, 3, "secrets"},
		{"empty name", "secrets:\n  - name:", ruleset.NameOrPattern, 3, "secrets"},
		{"wildcard in a name", "secrets:\n  - name: §_*", ruleset.BadName, 3, "name"},
		{"comma in a name", "secrets:\n  - name: §, other", ruleset.BadName, 3, "name"},
		{"name without letters", "secrets:\n  - name: '--'", ruleset.BadName, 3, "name"},
		{"curly quotes", "secrets:\n  - pattern: ‘§_\\w+’", ruleset.OddQuotes, 3, "pattern"},
		{"control character", "secrets:\n  - pattern: \"\\b§\"", ruleset.OddQuotes, 3, "pattern"},
		{"lookahead", "secrets:\n  - pattern: '§(?=a)'", ruleset.BadPattern, 3, "pattern"},
		{"optional pattern", "secrets:\n  - pattern: '(§)?'", ruleset.EmptyPattern, 3, "pattern"},
		{"empty alternative", "secrets:\n  - pattern: '§|'", ruleset.EmptyPattern, 3, "pattern"},
		{"empty match at a boundary", "secrets:\n  - pattern: '\\b(§){0,3}\\w*'", ruleset.EmptyPattern, 3, "pattern"},
		{"pattern too long", "secrets:\n  - pattern: " + strings.Repeat("§", 100), ruleset.LongPattern, 3, "pattern"},
		{
			"too many patterns",
			"secrets:" + strings.Repeat("\n  - pattern: §", ruleset.MaxPatterns+1),
			ruleset.TooMany, ruleset.MaxPatterns + 3, "pattern",
		},
		{
			"too many entries",
			"domains: [" + strings.Repeat("§.example, ", ruleset.MaxEntries+1) + "]",
			ruleset.TooMany, 2, "domains",
		},
		{
			"alias expansion",
			"open_ids:\n  - &a {host: §.example, params: [" + strings.Repeat("a,", 200) + "]}" +
				strings.Repeat("\n  - *a", 200),
			ruleset.TooMany, 3, "params",
		},
		{"file too large", "# " + strings.Repeat("§", ruleset.MaxSize/10), ruleset.TooLarge, 0, ""},
		{"space in a tracker", "trackers:\n  - name: § id", ruleset.BadName, 3, "name"},
		{"wildcard without underscore", "trackers:\n  - name: §*", ruleset.BadName, 3, "name"},
		{"URL for a domain", "domains: [https://§.example/]", ruleset.BadHost, 2, "domains"},
		{"empty label", "domains: [§..example]", ruleset.BadHost, 2, "domains"},
		{"public suffix domain", "domains: [co.uk]", ruleset.PublicHost, 2, "domains"},
		{"missing host", "open_ids:\n  - {path: /§}", ruleset.Missing, 3, "host"},
		{"any host", "open_ids:\n  - {host: '*'}", ruleset.PublicHost, 3, "host"},
		{"top-level domain", "open_ids:\n  - {host: '*.com'}", ruleset.PublicHost, 3, "host"},
		{"unnormalized suffix", "open_ids:\n  - {host: '*.COM.br.'}", ruleset.PublicHost, 3, "host"},
		{"private suffix", "open_ids:\n  - {host: '*.github.io'}", ruleset.PublicHost, 3, "host"},
		{"wildcard suffix", "open_ids:\n  - {host: '*.compute.amazonaws.com'}", ruleset.PublicHost, 3, "host"},
		{"suffix as a host", "open_ids:\n  - {host: s3.amazonaws.com}", ruleset.PublicHost, 3, "host"},
		{"trailing wildcard", "open_ids:\n  - {host: '§.*'}", ruleset.BadHost, 3, "host"},
		{"partial wildcard", "open_ids:\n  - {host: '*§.example'}", ruleset.BadHost, 3, "host"},
		{"tld placeholder", "open_ids:\n  - {host: '§.<tld>'}", ruleset.BadHost, 3, "host"},
		{"relative path", "open_ids:\n  - {host: §.example, path: orders}", ruleset.BadPath, 3, "path"},
		{"wildcard in a path", "open_ids:\n  - {host: §.example, path: /*/orders}", ruleset.BadPath, 3, "path"},
		{"redirector on any host", "wrappers:\n  - {name: §, host: '*', param: u}", ruleset.PublicHost, 3, "host"},
		{
			"redirector on a suffix",
			"wrappers:\n  - {name: §, host: '*.herokuapp.com', param: u}",
			ruleset.PublicHost, 3, "host",
		},
		{"missing param", "wrappers:\n  - {name: §, host: §.example}", ruleset.Missing, 3, "param"},
		{
			"secret param",
			"wrappers:\n  - {name: §, host: §.example, param: Access_Token}",
			ruleset.SecretParam, 3, "param",
		},
		{
			"param with a random value",
			"wrappers:\n  - {name: §, host: §.example, param: key}",
			ruleset.SecretParam, 3, "param",
		},
		{
			"user-defined secret param",
			"wrappers:\n  - {name: §, host: §.example, param: §}\nsecrets: [{name: §}]",
			ruleset.SecretParam, 3, "param",
		},
		{"missing service name", "services:\n  - {host: §.example}", ruleset.Missing, 3, "name"},
		{"scalar for show", "services:\n  - {name: §, host: §.example, show: svc}", ruleset.NotAList, 3, "show"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			_, err := parseRules("version: 1\n" + strings.ReplaceAll(tc.lists, "§", confidentialValue))
			if err == nil || err.Kind != tc.expectedKind || err.Line != tc.expectedLine || err.Key != tc.expectedKey {
				t.Fatalf("got %v, expected line %d: %q: %s", err, tc.expectedLine, tc.expectedKey, tc.expectedKind)
			}
			if strings.Contains(err.Error(), confidentialValue) {
				t.Errorf("error %q contains a value from the file", err)
			}
		})
	}
}

func TestBuiltinOnlyKeysAreRejected(t *testing.T) {
	for key, lists := range map[string]string{
		"redirectors":  "redirectors: []",
		"id_allowlist": "id_allowlist: []",
		"decode":       "wrappers: [{name: Go, host: a.example, param: u, decode: [base64]}]",
		"test":         "trackers: [{name: a, test: is_long_id}]",
		"position":     "secrets: [{name: password, position: not_sensitive}]",
		"facts":        "services: [{name: A, host: a.example, facts: []}]",
	} {
		t.Run(key, func(t *testing.T) {
			_, err := parseRules("version: 1\n" + lists)
			if err == nil || err.Kind != ruleset.UnknownKey || err.Key != key {
				t.Errorf("got %v, expected %q: %s", err, key, ruleset.UnknownKey)
			}
		})
	}
}

func TestVersionIsValidatedFirst(t *testing.T) {
	for _, tc := range []struct {
		name, text string
		expected   ruleset.ErrorKind
	}{
		{"empty file", "", ruleset.Missing},
		{"only a comment", "# nothing yet\n", ruleset.Missing},
		{"no version", "domains: []", ruleset.Missing},
		{"later version with unknown keys", "version: 2\nteams: []", ruleset.BadVersion},
		{"top-level list", "- version", ruleset.NotAMapping},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if _, err := parseRules(tc.text); err == nil || err.Kind != tc.expected {
				t.Errorf("got %v, expected %s", err, tc.expected)
			}
		})
	}
}

func TestHostAndPathNormalization(t *testing.T) {
	for _, tc := range []struct{ name, fields, expectedHost, expectedPath string }{
		{"upper case and trailing dot", "host: GO.Acme.Example., path: /r", "go.acme.example", "/r"},
		{"wildcard and trailing slash", "host: '*.corp.acme.example', path: /o/", "*.corp.acme.example", "/o/*"},
		{"www and root path", "host: www.acme.co.uk, path: /", "acme.co.uk", ""},
		{"www as the registered name", "host: www.com", "www.com", ""},
		{"non-ASCII", "host: bücher.example, path: /é b", "xn--bcher-kva.example", "/%C3%A9%20b"},
		{"IP address", "host: 10.0.0.7", "10.0.0.7", ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			rule := mustParseLists(t, "open_ids: [{"+tc.fields+"}]").Custom.IDAllowlist[0]
			if rule.Hosts[0] != tc.expectedHost || rule.Path != tc.expectedPath {
				t.Errorf("got %q %q, expected %q %q", rule.Hosts[0], rule.Path, tc.expectedHost, tc.expectedPath)
			}
		})
	}
}

func TestCustomRedirectorInheritsMailFilterFlagByName(t *testing.T) {
	for name, expected := range map[string]bool{"Proofpoint": true, "Google": false, "Go links": false} {
		t.Run(name, func(t *testing.T) {
			set := mustParseLists(t, "wrappers: [{name: "+name+", host: go.acme.example, param: dest}]")
			if actual := set.Custom.Redirectors.Entries[0].IsMailFilter; actual != expected {
				t.Errorf("IsMailFilter is %t, expected %t", actual, expected)
			}
		})
	}
}

// testdata/version1.yaml represents the files that users have stored. It must load in every release; do not edit it.
func TestVersion1FileLoads(t *testing.T) {
	data, err := os.ReadFile("testdata/version1.yaml")
	if err != nil {
		t.Fatal(err)
	}
	text := string(data)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	const expected = "[{domains 1} {secrets 2} {personal 1} {open_ids 1} {wrappers 1} {trackers 1} {services 1}]"
	for name, variant := range map[string]string{
		"unmodified":       text,
		"CRLF":             strings.ReplaceAll(text, "\n", "\r\n"),
		"BOM":              "\uFEFF" + text,
		"UTF-16":           utf16,
		"document markers": "---\n" + text + "...\n",
		"upper-case keys":  strings.NewReplacer("secrets:", "Secrets:", "host:", "HOST:").Replace(text),
	} {
		t.Run(name, func(t *testing.T) {
			set, err := parseRules(variant)
			if err != nil {
				t.Fatal(err)
			}
			if actual := fmt.Sprint(set.Counts); actual != expected {
				t.Errorf("counts are %s, expected %s", actual, expected)
			}
		})
	}
}

func TestLoadUnreadableFile(t *testing.T) {
	directory := t.TempDir()
	t.Run("missing file", func(t *testing.T) {
		_, err := ruleset.Load(filepath.Join(directory, "none.yaml"), secret.IsSecretParam)
		if err == nil || !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("got %v, expected %v", err, fs.ErrNotExist)
		}
	})
	t.Run("directory", func(t *testing.T) {
		_, err := ruleset.Load(directory, secret.IsSecretParam)
		if err == nil || err.Kind != ruleset.Unreadable {
			t.Errorf("got %v, expected %s", err, ruleset.Unreadable)
		}
	})
}
