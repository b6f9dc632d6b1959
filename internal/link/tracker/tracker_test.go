package tracker

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/ruleset"
)

// buildSampleURLs returns a URL that contains namePattern for each combination of the hosts and paths of rule.
func buildSampleURLs(rule ruleset.Tracker, namePattern string) (urls []string) {
	wildcards := strings.NewReplacer("*", "any", "<tld>", "com.br")
	hosts, paths := rule.Hosts, rule.Paths
	if hosts == nil {
		hosts = []string{"example.com"}
	}
	if paths == nil {
		paths = []string{"/page"}
	}
	param := "?" + namePattern + "=Zk3lQm9x"
	if strings.HasSuffix(namePattern, "=") {
		param = "/" + namePattern + "Zk3lQm9x"
	}
	for _, host := range hosts {
		for _, path := range paths {
			url := "https://" + strings.TrimPrefix(host, ".") + strings.TrimPrefix(path, "*") + param
			urls = append(urls, wildcards.Replace(url))
		}
	}
	return urls
}

// findMatchingRules returns every built-in entry that matches the parameter namePattern in a sample URL.
func findMatchingRules(url, namePattern string) (rules []ruleset.Tracker) {
	name := strings.ReplaceAll(namePattern, "*", "any")
	for _, n := range parser.Parse(url, parser.Options{}).Nodes() {
		if Builtin.Lookup(n) == nil {
			continue
		}
		for _, pattern := range Builtin.findCandidates(name) {
			if pattern.matches(name) && pattern.tracker.appliesTo(n) {
				rules = append(rules, pattern.tracker.Tracker)
			}
		}
	}
	return rules
}

func TestEachBuiltinNameMatchesExactlyOneEntry(t *testing.T) {
	for _, rule := range ruleset.Builtin.Trackers() {
		t.Run(rule.Owner, func(t *testing.T) {
			for _, name := range rule.Names {
				for _, url := range buildSampleURLs(rule, name) {
					actual := findMatchingRules(url, name)
					if len(actual) != 1 || !reflect.DeepEqual(actual[0], rule) {
						t.Errorf("%s matches %+v, expected only %+v", url, actual, rule)
					}
				}
			}
		})
	}
}

func TestBuiltinEntriesAreValid(t *testing.T) {
	for _, rule := range ruleset.Builtin.Trackers() {
		t.Run(rule.Owner, func(t *testing.T) {
			compileTracker(rule)
			if len(rule.Names) == 0 {
				t.Error("names is required")
			}
			if !slices.Contains([]Kind{Campaign, ClickID, Recipient}, rule.Kind) {
				t.Errorf("%s: unknown kind %q", rule.Names, rule.Kind)
			}
			if rule.Hosts == nil && rule.Paths != nil {
				t.Errorf("%s: paths requires hosts", rule.Names)
			}
			if rule.Hosts != nil && rule.ExceptHosts != nil {
				t.Errorf("%s: hosts and except_hosts are mutually exclusive", rule.Names)
			}
			if (rule.Owner == "") != (rule.Kind == Campaign) {
				t.Errorf("%s: owner must be set for every kind except campaign", rule.Names)
			}
		})
	}
}

func TestUnknownValueTestPanics(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("compileTracker did not panic")
		}
	}()
	compileTracker(ruleset.Tracker{Test: "unknown"})
}

func TestLookupDoesNotAllocate(t *testing.T) {
	const url = "https://shop.example.com/a/b=c?Size=42&sortBy=price&page_size=2&ref=home&t=1&tag=x"
	tree := parser.Parse(url, parser.Options{})
	allocations := testing.AllocsPerRun(10, func() {
		for _, n := range tree.Nodes() {
			Builtin.Lookup(n)
		}
	})
	if allocations > 0 {
		t.Errorf("got %v allocations, expected 0", allocations)
	}
}

func TestLookupExemptsRequiredParams(t *testing.T) {
	for _, tc := range []struct{ name, input, expected string }{
		{"exempt host", "https://www.sendgb.com/upload/?utm_source=AbCdEfGhIjK&gclid=1", "gclid"},
		{"exempt subdomain", "https://acme.transfernow.net/en/bld?utm_source=2024AbC&utm_medium=Xy", ""},
		{"fragment of an exempt host", "https://WWW.TransferNow.net/#/dl?utm_source=2024AbC", ""},
		{"exempt host as a suffix", "https://notsendgb.com/?utm_source=a", "utm_source"},
		{"exempt host as a prefix", "https://sendgb.com.evil.example/?utm_source=a", "utm_source"},
		{"nested exempt URL", "https://a.example/?u=https%3A%2F%2Fsendgb.com%2F%3Futm_source%3Dk", ""},
		{"map coordinates", "https://geo.example/?utm_zone=33&UTM_Easting=5&utm_northing=4", ""},
		{"map coordinate as a prefix", "https://a.example/?utm_zone_name=top", "utm_zone_name"},
		{"JSON field", `{"utm_source":"a"}`, "utm_source"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var names []string
			for _, n := range parser.Parse(tc.input, parser.Options{}).Nodes() {
				if Builtin.Lookup(n) != nil {
					names = append(names, n.Name)
				}
			}
			if actual := strings.Join(names, " "); actual != tc.expected {
				t.Errorf("%s: trackers are %q, expected %q", tc.input, actual, tc.expected)
			}
		})
	}
}

func TestHostIndependentNames(t *testing.T) {
	longName := strings.Repeat("long", 10)
	rules, err := ruleset.Parse([]byte("version: 1\ntrackers: [{name: Acme_CID}, {name: "+longName+"}]"), nil)
	if err != nil {
		t.Fatal(err)
	}
	for name, expected := range map[string]bool{
		"gclid": true, "UTM_id": true, "acme_cid": true, longName: true,
		"utm_zone": false, "si": false, "awc": false, "page": false,
		strings.Repeat("long", 9): false, // the same stem as longName
	} {
		t.Run(name, func(t *testing.T) {
			if actual := ForRules(rules).IsGlobalTracker(name); actual != expected {
				t.Errorf("got %t, expected %t", actual, expected)
			}
		})
	}
}
