package i18n

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// derivedPrefixes are the first segments of the IDs that callers build with JoinID. The package
// that defines each set of codes tests that every code has its messages.
var derivedPrefixes = []string{
	"warning", "change", "edit_error", "rules_error", "option", "subcommand", "variable", "topic",
}

var idPattern = regexp.MustCompile(`^[a-z_]+(\.[a-z0-9_]+)+$`)

// nonIDPattern matches host and file names, such as "slack.com", which have the same syntax as IDs.
var nonIDPattern = regexp.MustCompile(`\.(com|net|org|google|example|yaml)$`)

// listIDs returns the sorted keys of language's catalog, excluding comments.
func listIDs(language *Language) []MessageID {
	ids := slices.Sorted(maps.Keys(language.loadCatalog()))
	return slices.DeleteFunc(ids, func(id MessageID) bool { return strings.HasPrefix(string(id), "//") })
}

func getPrefix(id MessageID) string {
	prefix, _, _ := strings.Cut(string(id), ".")
	return prefix
}

// findIDLiterals returns the string literals in the module's non-test Go files that have the syntax
// of a message ID and start with a prefix of the catalog. It maps each to a file that contains it.
func findIDLiterals(t *testing.T) map[MessageID]string {
	t.Helper()
	prefixes := map[string]bool{}
	for _, id := range listIDs(Languages[0]) {
		prefixes[getPrefix(id)] = true
	}
	literals := map[MessageID]string{}
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		for _, literal := range scanStringLiterals(source) {
			id := MessageID(literal)
			if idPattern.MatchString(literal) && prefixes[getPrefix(id)] && !nonIDPattern.MatchString(literal) {
				literals[id] = path
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return literals
}

// scanStringLiterals returns the string literals in Go source, without their quotes.
func scanStringLiterals(source []byte) (literals []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for {
		_, kind, literal := s.Scan()
		if kind == token.EOF {
			return literals
		}
		if kind == token.STRING {
			literals = append(literals, literal[1:len(literal)-1])
		}
	}
}

func TestCatalogsHaveSameIDsAndPlaceholders(t *testing.T) {
	structurePattern := regexp.MustCompile(`\{\d\}|\||\n`)
	extractStructure := func(template string) []string {
		return slices.Compact(slices.Sorted(slices.Values(structurePattern.FindAllString(template, -1))))
	}
	english := Languages[0]
	for _, language := range Languages[1:] {
		t.Run(string(language.Code), func(t *testing.T) {
			for _, id := range listIDs(language) {
				if !english.Has(id) {
					t.Errorf("%s is not in the English catalog", id)
				}
			}
			for _, id := range listIDs(english) {
				if !language.Has(id) {
					t.Errorf("%s is missing", id)
					continue
				}
				actual := extractStructure(language.lookupTemplate(id))
				expected := extractStructure(english.lookupTemplate(id))
				if !slices.Equal(actual, expected) {
					t.Errorf("%s has the placeholders and separators %q, expected %q", id, actual, expected)
				}
			}
		})
	}
}

func TestCatalogSyntax(t *testing.T) {
	keyPattern := regexp.MustCompile(`(?m)^\s*"[^"]*":`)
	for _, language := range Languages {
		t.Run(string(language.Code), func(t *testing.T) {
			source, err := os.ReadFile(string(language.Code) + ".json")
			if err != nil {
				t.Fatal(err)
			}
			// encoding/json silently keeps the last of duplicate keys.
			keyCount, uniqueCount := len(keyPattern.FindAll(source, -1)), len(language.loadCatalog())
			if keyCount != uniqueCount || keyCount < 200 {
				t.Errorf("the file has %d keys, %d of them unique; expected at least 200", keyCount, uniqueCount)
			}
			for _, id := range listIDs(language) {
				template := language.lookupTemplate(id)
				if !idPattern.MatchString(string(id)) {
					t.Errorf("ID %q does not match %s", id, idPattern)
				}
				if template == "" {
					t.Errorf("%s is empty", id)
				}
				if strings.Count(template, "`")%2 != 0 || strings.Count(template, "*")%4 != 0 {
					t.Errorf("%s has unbalanced markup: %q", id, template)
				}
			}
		})
	}
}

func TestEveryIDLiteralExists(t *testing.T) {
	for id, path := range findIDLiterals(t) {
		if !Languages[0].Has(id) {
			t.Errorf("%s: %q is not in the catalog", path, id)
		}
	}
}

func TestEveryIDIsUsed(t *testing.T) {
	literals := findIDLiterals(t)
	for _, id := range listIDs(Languages[0]) {
		if literals[id] == "" && !slices.Contains(derivedPrefixes, getPrefix(id)) {
			t.Errorf("%s is not used", id)
		}
	}
}
