// Package completion generates shell completion scripts from the option table and the subcommand list.
package completion

import (
	"embed"
	"io"
	"strings"

	"urlbot/internal/command"
	"urlbot/internal/i18n"
	"urlbot/internal/view"
)

// Shells lists the supported shells. Each has a template named "<shell>.tmpl", and an entry in dialects.
var Shells = []string{"bash", "zsh", "fish"}

//go:embed *.tmpl
var templateFiles embed.FS

// A candidate is a word that the shell offers.
type candidate struct{ Word, Description string }

// A subcommand has the candidates that may follow Name. An empty Name means that no subcommand was entered yet.
type subcommand struct {
	Name      string
	Options   []option
	Arguments []candidate // for the first positional argument
}

type option struct {
	Name, Description string // Name has no dashes
	TakesValue        bool
	Values            []string // empty if the value is free text
}

// WriteScript writes the completion script for shell, one of [Shells], with descriptions in the language of f.
func WriteScript(w io.Writer, shell string, f view.Formatter) error {
	template, err := templateFiles.ReadFile(shell + ".tmpl")
	if err != nil {
		return err
	}
	subcommands := []subcommand{newSubcommand(f, "")}
	for _, entry := range view.Subcommands {
		subcommands = append(subcommands, newSubcommand(f, entry.Name))
	}
	var valueOptions []option
	var valueOptionWords []string
	for _, o := range command.All {
		if o.Argument != "" {
			valueOptions = append(valueOptions, newOption(f, o))
			valueOptionWords = append(valueOptionWords, "--"+o.Name)
		}
	}
	dialect := dialects[shell]
	placeholders := strings.NewReplacer(
		"@VALUE_OPTIONS@", strings.Join(valueOptionWords, dialect.wordSeparator),
		"@RULES@", strings.Join(dialect.formatRules(subcommands, valueOptions), "\n"))
	_, err = placeholders.WriteString(w, string(template))
	return err
}

func newSubcommand(f view.Formatter, name string) subcommand {
	s := subcommand{Name: name, Arguments: listArguments(f, name)}
	for _, o := range command.All {
		if o.Help != "" && o.AppliesToSubcommand(name) {
			s.Options = append(s.Options, newOption(f, o))
		}
	}
	s.Options = append(s.Options, option{Name: "help", Description: f.Text("completion.help_option")})
	return s
}

func newOption(f view.Formatter, o command.Option) option {
	description := f.Text(o.Help, i18n.Codes())
	return option{Name: o.Name, Description: description, TakesValue: o.Argument != "", Values: o.Values}
}

// listArguments returns the candidates for the first positional argument after subcommandName.
func listArguments(f view.Formatter, subcommandName string) (candidates []candidate) {
	switch subcommandName {
	case "":
		for _, entry := range view.Subcommands {
			candidates = append(candidates, candidate{entry.Name, f.Text(entry.Description)})
		}
	case "help":
		for _, topic := range command.Topics {
			candidates = append(candidates, candidate{
				Word:        f.Text(i18n.JoinID("topic", string(topic), "name")),
				Description: f.Text(i18n.JoinID("topic", string(topic), "title")),
			})
		}
		candidates = append(candidates, listArguments(f, "")...)
	case "completion":
		for _, shell := range Shells {
			candidates = append(candidates, candidate{shell, f.Text("completion.shell", shell)})
		}
	}
	return candidates
}
