package view

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"urlbot/codec"
	"urlbot/internal/command"
	"urlbot/internal/i18n"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/service"
	"urlbot/internal/link/tracker"
)

// findWarningCodes returns the warning codes that the source files declare, so that a new code is
// tested without being listed here.
func findWarningCodes(t *testing.T) (codes []codec.Code) {
	t.Helper()
	declaration := regexp.MustCompile(`Code = "(\w+)"`)
	for _, pattern := range []string{"../../codec/*.go", "../engine/*.go", "../report/*.go", "../link/*/*.go"} {
		files, _ := filepath.Glob(pattern)
		for _, file := range files {
			if strings.HasSuffix(file, "_test.go") {
				continue
			}
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			for _, match := range declaration.FindAllSubmatch(source, -1) {
				codes = append(codes, codec.Code(match[1]))
			}
		}
	}
	return codes
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func checkMessageExists(t *testing.T, id i18n.MessageID) {
	t.Helper()
	for _, language := range i18n.Languages {
		if !language.Has(id) {
			t.Errorf("the catalog %s.json has no entry %q", language.Code, id)
		}
	}
}

func TestEveryWarningHasMessagesAndDocumentation(t *testing.T) {
	reference := readFile(t, "../../docs/reference.md")
	for _, code := range findWarningCodes(t) {
		t.Run(string(code), func(t *testing.T) {
			checkMessageExists(t, getWarningID(code, "message"))
			checkMessageExists(t, getWarningID(code, "hint"))
			if topic := getHelpTopic(code); !slices.Contains(command.Topics, topic) {
				t.Errorf("unknown help topic %q", topic)
			}
			if !strings.Contains(reference, "`"+string(code)+"`") {
				t.Error("docs/reference.md does not list the code")
			}
		})
	}
}

func TestEveryWarningMessageHasDeclaredCode(t *testing.T) {
	codes := findWarningCodes(t)
	catalog := readFile(t, "../i18n/en.json")
	for _, match := range regexp.MustCompile(`"warning\.(\w+)\.`).FindAllStringSubmatch(catalog, -1) {
		if !slices.Contains(codes, codec.Code(match[1])) {
			t.Errorf("en.json has a message for the undeclared code %q", match[1])
		}
	}
}

func TestEveryReasonHasMessage(t *testing.T) {
	catalog := readFile(t, "../i18n/en.json")
	for reason := lint.Reason(1); reason < lint.ReasonCount; reason++ {
		usesDefaultMessage := reason == lint.UTMMisspelled
		if !usesDefaultMessage && !strings.Contains(catalog, "."+reasonVariants[reason]+`.message"`) {
			t.Errorf("reason %d has no message with the variant %q", reason, reasonVariants[reason])
		}
	}
}

func TestEveryEnumValueHasMessage(t *testing.T) {
	for name, ids := range map[string][]i18n.MessageID{
		"annotation": annotationMessages[service.NoAnnotation+1:],
		"category":   categoryMessages[:],
		"role":       roleMessages[service.RoleSource:],
		"change":     changeMessages[:],
	} {
		t.Run(name, func(t *testing.T) {
			if i := slices.Index(ids, ""); i >= 0 {
				t.Errorf("no message at index %d", i)
			}
		})
	}
	for _, field := range tracker.UTMFields {
		if utmFieldMessages[field] == "" {
			t.Errorf("the UTM field %q has no message", field)
		}
	}
}

func TestEveryTopicHasMessages(t *testing.T) {
	for _, topic := range command.Topics {
		for _, suffix := range []string{"name", "title", "text"} {
			checkMessageExists(t, i18n.JoinID("topic", string(topic), suffix))
		}
	}
}
