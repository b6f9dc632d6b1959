package link_test

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"urlbot/codec/link"
	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/secret"
	"urlbot/internal/link/urlscan"
	"urlbot/internal/report"
	"urlbot/internal/testcases"
	"urlbot/internal/view"
)

func ExampleParseRules() {
	rules, err := link.ParseRules([]byte("version: 1\nsecrets: [{name: deploy_k}]\ntrackers: [{name: acme_*}]"))
	if err != nil {
		panic(err)
	}
	options := link.Options{Rules: rules}
	clean, _ := link.Clean("/run?deploy_k=tulip&acme_cid=9", options)
	masked, _ := link.Mask(clean, options)
	fmt.Println(masked)
	// Output: /run?deploy_k=REDACTED
}

func TestInvalidRulesReturnRulesError(t *testing.T) {
	rules, err := link.ParseRules([]byte("version: 1\n\nhosts: []"))
	rulesErr, ok := errors.AsType[*link.RulesError](err)
	if rules != nil || !ok || rulesErr.Line != 3 || rulesErr.Key != "hosts" {
		t.Errorf("got %v, %v", rules, err)
	}
}

// generatePermissiveRules returns rules files with each kind of rule for every host and parameter of text.
// They are the rules most likely to disable the redaction of its secrets.
func generatePermissiveRules(text string) (files []string) {
	hosts, names := []string{}, []string{}
	for _, n := range parser.Parse(text, parser.Options{}).Nodes() {
		if n.Link != nil && isValidRules("domains: ["+strconv.Quote(n.Link.Hostname)+"]") {
			hosts = append(hosts, strconv.Quote(n.Link.Hostname))
		}
		if n.Name != "" && isValidRules("trackers: [{name: "+strconv.Quote(n.Name)+"}]") {
			names = append(names, strconv.Quote(n.Name))
		}
	}
	nameList := "[" + strings.Join(names, ", ") + "]"
	var openIDs, services, nameRules string
	for _, host := range hosts {
		openIDs += "{host: " + host + ", params: " + nameList + "},"
		services += "{name: S, host: " + host + ", show: " + nameList + "},"
		for _, name := range names {
			files = append(files, "wrappers: [{name: W, host: "+host+", param: "+name+"}]")
		}
	}
	for _, name := range names {
		nameRules += "{name: " + name + "},"
	}
	sections := []string{
		"open_ids: [" + openIDs + "]", "services: [" + services + "]", "personal: [" + nameRules + "]",
		"trackers: [" + nameRules + "]", "secrets: [{pattern: '[a-e]'}]",
	}
	return append(append(files, sections...), strings.Join(sections, "\n"))
}

func isValidRules(list string) bool {
	_, err := ruleset.Parse([]byte("version: 1\n"+list), secret.IsSecretParam)
	return err == nil
}

// shareWithAllChoices returns the text of the shared response in which every choice is selected.
func shareWithAllChoices(text string, rules *ruleset.Set) string {
	request := engine.Request{Op: engine.Decode, Text: text, Rules: rules, Parts: report.ForSlack}
	request.Sharing = &engine.Sharing{}
	preview, err := engine.Run(request)
	if err != nil {
		return ""
	}
	sharing := engine.Sharing{IsFromMessage: true}
	for _, choice := range preview.Sharing.Choices {
		sharing.Selected = append(sharing.Selected, choice.Position)
	}
	request.Sharing = &sharing
	result, err := engine.Run(request)
	if err != nil {
		return ""
	}
	return view.For("en", command.Slack).BuildResponse(result).PlainText()
}

func TestCustomRulesCannotExposeKnownSecret(t *testing.T) {
	list := append(testcases.LoadShared(t),
		testcases.Case{
			Name:    "a secret that is a link",
			Options: []string{"--share"},
			Input:   "https://a.example/?password=https%3A%2F%2Fb.example%2F«open-sesame»",
		},
		testcases.Case{
			Name:    "a secret repeated in a nested link",
			Options: []string{"--share"},
			Input:   "https://a.example/?pw=«sunflower»&to=https%3A%2F%2Fb.example%2F%3Fnote%3Dsunflower",
		},
	)
	fileCount := 0
	for _, tc := range list {
		if tc.IDOnly || tc.Selectable || tc.Mention {
			continue
		}
		text, secrets := tc.Generate(1)
		for _, file := range generatePermissiveRules(text) {
			rules, err := ruleset.Parse([]byte("version: 1\n"+file), secret.IsSecretParam)
			if err != nil && err.Kind == ruleset.SecretParam {
				continue
			}
			if err != nil {
				t.Fatal(file, err)
			}
			fileCount++
			shared := shareWithAllChoices(text, rules)
			if leak := testcases.FindLeak(shared+urlscan.Decode(shared, nil), secrets); leak != "" {
				t.Errorf("%s: %q is shared, with the rules\n%s\n%s", tc.Name, leak, file, shared)
			}
		}
	}
	if fileCount < 500 {
		t.Errorf("only %d rules files were tested", fileCount)
	}
}
