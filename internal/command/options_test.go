package command

import (
	"cmp"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"urlbot/internal/report"

	"urlbot/internal/engine"
	"urlbot/internal/i18n"
)

// These tests fail if a step in adding an option was omitted.

// fieldsWithoutOption lists the fields of [Command] that no option sets.
var fieldsWithoutOption = []string{
	"Op", "Text", "HasText", "Composed", "LateOption", "Topic", "Subcommand", "Args", // set by the parser
	"ExtraLayerCount", "KeepPlus", "Labels", "ParamList", // set by Slack's buttons, messages and forms
	"Stream", "InElement", "FirstLine", "Records", "Rules", "Parts", "Sharing", // set by the caller of the engine
}

// parseOption returns the Command for a valid invocation with only option, and the Command for the
// same invocation without it.
func parseOption(t *testing.T, option Option) (with, without Command) {
	t.Helper()
	op := cmp.Or(option.Op, engine.Decode)
	parse := func(arguments string) Command {
		c, err := ParseArgs(strings.Fields(cmp.Or(option.Subcommand, string(op)) + " " + arguments))
		if option.Surface == Slack {
			c, err = Parse(op, arguments)
		}
		if err != nil {
			t.Fatalf("parsing %q: %+v", arguments, *err)
		}
		return c
	}
	value := ""
	if option.setValue != nil {
		value = "pt-BR=1" // valid as a locale, a name and a pair
	}
	return parse("--" + option.Name + " " + value + " text"), parse("text")
}

// listFields returns the exported fields of a struct type, with embedded structs flattened.
func listFields(structType reflect.Type) (names []string) {
	for _, field := range reflect.VisibleFields(structType) {
		if field.IsExported() && !field.Anonymous {
			names = append(names, field.Name)
		}
	}
	return names
}

// listChangedFields returns the fields of [Command] that option sets.
func listChangedFields(t *testing.T, option Option) []string {
	t.Helper()
	with, without := parseOption(t, option)
	return slices.DeleteFunc(listFields(reflect.TypeFor[Command]()), func(name string) bool {
		return reflect.DeepEqual(
			reflect.ValueOf(with).FieldByName(name).Interface(),
			reflect.ValueOf(without).FieldByName(name).Interface())
	})
}

func TestEveryOptionSetsItsOwnField(t *testing.T) {
	optionByField := map[string]string{}
	for _, option := range All {
		t.Run(option.Name, func(t *testing.T) {
			fields := listChangedFields(t, option)
			if len(fields) != 1 {
				t.Fatalf("--%s sets the fields %q, expected exactly one", option.Name, fields)
			}
			if option.Mode != "" {
				if string(option.Mode) != option.Name {
					t.Errorf("--%s selects the mode %q, expected a mode of the same name", option.Name, option.Mode)
				}
				return
			}
			if other, ok := optionByField[fields[0]]; ok {
				t.Errorf("--%s and --%s both set %s", other, option.Name, fields[0])
			}
			optionByField[fields[0]] = option.Name
		})
	}
}

func TestEveryFieldHasAnOption(t *testing.T) {
	coveredFields := slices.Clone(fieldsWithoutOption)
	for _, option := range All {
		coveredFields = append(coveredFields, listChangedFields(t, option)...)
	}
	for _, field := range listFields(reflect.TypeFor[Command]()) {
		if !slices.Contains(coveredFields, field) {
			t.Errorf("no option sets Command.%s; add one to All, or add the field to fieldsWithoutOption", field)
		}
	}
}

func TestOnlyEditOptionsSelectEditingJob(t *testing.T) {
	editFields := listFields(reflect.TypeFor[engine.EditOptions]())
	isEditField := func(name string) bool { return slices.Contains(editFields, name) }
	for _, option := range All {
		t.Run(option.Name, func(t *testing.T) {
			c, _ := parseOption(t, option)
			expected := slices.ContainsFunc(listChangedFields(t, option), isEditField)
			if actual := c.Job() == report.Editing; actual != expected {
				t.Errorf("Job() == Editing is %v, expected %v: Request.Job must test every field of EditOptions",
					actual, expected)
			}
			if declaresConflicts := option.conflicts != ""; expected && !declaresConflicts {
				t.Error("an edit option must declare its conflicts; see editConflicts")
			}
		})
	}
}

// An option that the parser accepts but the engine ignores would silently decode its input.
func TestEveryRequestOptionChangesOutput(t *testing.T) {
	const link = "https://a.example/?id=1&utm_source=x&password=hunter2"
	examples := map[string]struct{ value, input string }{
		"strict":  {input: "(a)"},
		"form":    {input: "a b"},
		"url":     {input: "a/b c"},
		"keep":    {input: "%20 a"},
		"whole":   {input: "a\nb"},
		"plus":    {input: "a+b"},
		"repeat":  {input: "%2520"},
		"charset": {value: "latin1", input: "%E9"},
		"set":     {value: "id=2", input: link},
		"remove":  {value: "id", input: link},
		"get":     {value: "id", input: link},
		"pairs":   {input: "a=1\nb=2"},
		"fix":     {input: "https://a.example/?a=1&amp;b=2"},
		"clean":   {input: link},
		"defang":  {input: link},
		"mask":    {input: link},
	}
	// These select the default mode, or change only how the result is presented.
	exemptOptions := []string{"component", "all", "diff", "csv", "lang", "share", "json", "table", "help", "version"}
	for _, option := range All {
		if option.Subcommand != "" || slices.Contains(exemptOptions, option.Name) {
			continue
		}
		t.Run(option.Name, func(t *testing.T) {
			example, ok := examples[option.Name]
			if !ok {
				t.Fatalf("add an example for --%s", option.Name)
			}
			op := cmp.Or(option.Op, engine.Decode)
			if option.Name == "whole" {
				op = engine.Encode // Decoding preserves line breaks either way.
			}
			output := runCommand(t, op, "--"+option.Name+" "+example.value+" "+example.input)
			if output == example.input || output == runCommand(t, op, example.input) {
				t.Errorf("--%s has no effect: the output is %q", option.Name, output)
			}
		})
	}
}

// runCommand parses and runs a Slack command, and returns its output.
func runCommand(t *testing.T, op engine.Op, input string) string {
	t.Helper()
	c, err := Parse(op, input)
	if err != nil {
		t.Fatalf("parsing %q: %+v", input, *err)
	}
	result, runErr := engine.Run(c.Request)
	if runErr != nil {
		t.Fatalf("running %q: %v", input, runErr)
	}
	return result.Output
}

func TestConflictsNameDefinedOptions(t *testing.T) {
	for _, option := range All {
		for name := range strings.FieldsSeq(option.conflicts) {
			if LookupOption(name) == nil {
				t.Errorf("--%s conflicts with the undefined option --%s", option.Name, name)
			}
		}
	}
}

func TestEveryOptionIsDocumented(t *testing.T) {
	reference, err := os.ReadFile("../../docs/reference.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, option := range All {
		if option.isHidden {
			continue
		}
		t.Run(option.Name, func(t *testing.T) {
			for _, language := range i18n.Languages {
				for _, id := range []i18n.MessageID{option.Help, option.Argument, option.Label} {
					if id != "" && !language.Has(id) {
						t.Errorf("%s.json has no message %s", language.Code, id)
					}
				}
			}
			firstCellPattern := regexp.MustCompile("(?m)^\\| (`--[^`]*`, )*`--" + option.Name + "[` ]")
			if !firstCellPattern.Match(reference) {
				t.Errorf("docs/reference.md has no table row for --%s", option.Name)
			}
		})
	}
}

func TestEveryTopicHasMessages(t *testing.T) {
	for _, topic := range Topics {
		for _, suffix := range []string{"name", "title", "text"} {
			if id := i18n.JoinID("topic", string(topic), suffix); !i18n.Languages[0].Has(id) {
				t.Errorf("the catalog has no message %s", id)
			}
		}
	}
}
