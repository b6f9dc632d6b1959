// Package cli implements the subcommands of urlbot. Its arguments, streams and configuration are
// injected through [Process], so that tests can run it in process.
package cli

import (
	"cmp"
	"slices"

	"urlbot/cmd/internal/demo"
	"urlbot/internal/command"
	"urlbot/internal/i18n"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/view"
)

// Exit statuses.
const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2 // invalid arguments or configuration
)

// Run executes the subcommand in process.Args and returns the exit status.
func Run(process Process) int {
	lang, isValidLang := i18n.Parse(string(process.Config.Lang))
	c := newConsole(process.Streams, lang)
	if !isValidLang && process.Config.Lang != "" {
		return c.fail(exitUsage, formatInvalidVariable(c.writer, "URLBOT_LANG"))
	}
	rules, rulesErr := loadRules(string(process.Config.RulesPath))
	if rulesErr != nil {
		return c.fail(exitUsage, formatRulesError(c.writer, rulesErr))
	}
	cmd, requestErr := command.ParseArgs(process.Args)
	c.setLanguage(cmd.Lang)
	if requestErr != nil {
		return c.fail(exitUsage, c.writer.FormatError(requestErr))
	}
	return runSubcommand(c, cmd, process, rules)
}

// runSubcommand dispatches cmd. It formats no message on the way to a conversion, which would
// add the time of parsing a message catalog to every "encode" and "decode".
func runSubcommand(c *console, cmd command.Command, process Process, rules *ruleset.Set) int {
	name := cmp.Or(cmd.Subcommand, "serve")
	switch {
	case cmd.Version:
		return runVersion(c, process.Release)
	case cmd.Op != "" && !cmd.Help:
		return runConvert(c, cmd, rules)
	case !isSubcommand(name):
		return c.fail(exitUsage, c.writer.Line("cli.unknown_subcommand", name))
	case cmd.Help && cmd.Subcommand == "":
		return runHelp(c, nil, cmd.Lang)
	case cmd.Help:
		return c.printView(c.writer.BuildUsage(name))
	case name == "help" && len(cmd.Args) <= 1:
		return runHelp(c, cmd.Args, cmd.Lang)
	case name == "completion" && len(cmd.Args) <= 1:
		return runCompletion(c, cmd.Args)
	case cmd.Args != nil:
		return c.fail(exitUsage, c.writer.Line("cli.unexpected_argument", cmd.Args[len(cmd.Args)-1], name))
	case name == "serve":
		return runServe(c, process.Config, rules, process.InitServer)
	case name == "doctor":
		return runDoctor(c, process.Config, rules)
	case name == "demo":
		return runDemo(c, rules)
	case name == "setup":
		return runSetup(c, cmd, process.Config)
	case name == "version":
		return runVersion(c, process.Release)
	}
	panic("view.Subcommands lists " + name + ", which has no implementation")
}

func isSubcommand(name string) bool {
	return slices.ContainsFunc(view.Subcommands, func(entry view.Entry) bool { return entry.Name == name })
}

func runDemo(c *console, rules *ruleset.Set) int {
	d := demo.Demo{Out: c.Stdout, Screen: c.Screen, Lang: c.lang, Rules: rules, Interactive: c.StdinIsTerminal}
	return c.reportError(d.Run(c.Stdin, demo.Example))
}
