package redirector

import (
	"encoding/base64"
	"reflect"
	"slices"
	"strings"
	"testing"

	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// runForEachEntry runs test as a subtest for each built-in entry.
func runForEachEntry(t *testing.T, test func(t *testing.T, rule ruleset.Redirector)) {
	t.Helper()
	for _, rule := range ruleset.Builtin.Redirectors().Entries {
		t.Run(rule.Name, func(t *testing.T) { test(t, rule) })
	}
}

func TestBuiltinEntriesAreValid(t *testing.T) {
	fallbacks := []ruleset.Fallback{ruleset.FallbackBroken, ruleset.FallbackOpaque, ruleset.FallbackIgnore}
	runForEachEntry(t, func(t *testing.T, rule ruleset.Redirector) {
		if rule.Name == "" || len(rule.Hosts) == 0 {
			t.Error("name and hosts are required")
		}
		if !slices.Contains(fallbacks, rule.Fallback) {
			t.Errorf("unknown fallback %q", rule.Fallback)
		}
		locators := []bool{
			rule.Param != "", rule.Segment > 0, rule.FromSegment > 0, rule.After != "", rule.Extractor != "",
		}
		if count := len(slices.DeleteFunc(locators, func(isSet bool) bool { return !isSet })); count > 1 {
			t.Errorf("%d keys locate the destination, expected at most 1", count)
		}
		if rule.AltParams != nil && rule.Param == "" {
			t.Error("alt_params requires param")
		}
		if compileEntry(rule).extract == nil && (rule.Fallback != "" || rule.Decode != nil) {
			t.Error("an entry that does not locate the destination is opaque, and must not set fallback or decode")
		}
	})
}

func TestUnknownFunctionNamePanics(t *testing.T) {
	for name, rule := range map[string]ruleset.Redirector{
		"extractor":           {Extractor: "unknown"},
		"decode step":         {Param: "u", Decode: []string{"unknown"}},
		"missing argument":    {Param: "u", Decode: []string{"json_field"}},
		"unexpected argument": {Param: "u", Decode: []string{"base64 url"}},
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("compileEntry did not panic")
				}
			}()
			compileEntry(rule)
		})
	}
}

func TestNoEntryIsShadowed(t *testing.T) {
	wildcards := strings.NewReplacer("*", "x", "<tld>", "co.uk")
	runForEachEntry(t, func(t *testing.T, rule ruleset.Redirector) {
		for _, pattern := range rule.Hosts {
			link := syntax.LinkParts{Hostname: wildcards.Replace(strings.TrimPrefix(pattern, "."))}
			link.Path = wildcards.Replace(strings.TrimPrefix(rule.Path, "*")) + "/a"
			actual := findEntry(ruleset.Builtin, &link)
			if actual == nil || !reflect.DeepEqual(actual.Redirector, rule) {
				t.Errorf("%s%s matches %+v, expected %+v", link.Hostname, link.Path, actual, rule)
			}
		}
	})
}

func TestNoEntryMatchesThirdPartyDomains(t *testing.T) {
	runForEachEntry(t, func(t *testing.T, rule ruleset.Redirector) {
		for _, pattern := range rule.Hosts {
			matchesAnySuffix := strings.Contains(pattern, "<tld>") && pattern != "google.<tld>"
			labels := strings.Split(strings.TrimPrefix(pattern, "."), ".")
			if matchesAnySuffix || strings.Contains(labels[len(labels)-2], "*") {
				t.Errorf("host pattern %s matches domains that anyone can register", pattern)
			}
		}
	})
}

// stubDecoder decodes URL-safe base64, and decompresses nothing.
type stubDecoder struct{}

func (stubDecoder) DecodeBase64(encoded string) ([]byte, bool) {
	data, err := base64.RawURLEncoding.DecodeString(encoded)
	return data, err == nil
}
func (stubDecoder) Decompress([]byte) (string, bool) { return "", false }
func (stubDecoder) IsText(string) bool               { return true }

func TestExtractorsAcceptTruncatedURLs(t *testing.T) {
	const suffix = "/___https:/a/RU=b/destination:c/http://d___.e/RK=?u=f&t=h.&p=#g"
	runForEachEntry(t, func(t *testing.T, rule ruleset.Redirector) {
		compiled := compileEntry(rule)
		fullURL := "https://a.example" + rule.Path + suffix
		for length := len("https://a"); length <= len(fullURL); length++ {
			url := fullURL[:length]
			parts := &syntax.LinkParts{Parts: urlscan.Split(url)}
			found := compiled.extractDestination(redirectURL{url, parts, stubDecoder{}})
			if found.start > found.end || found.end > len(url) {
				t.Errorf("%s: invalid range [%d, %d)", url, found.start, found.end)
			}
		}
	})
}
