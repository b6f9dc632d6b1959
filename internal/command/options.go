// Package command parses Slack commands and command-line arguments with one grammar. Its option
// table, [All], also generates the help text, the form's checkboxes, the mode buttons and shell completion.
package command

import (
	"slices"
	"strings"

	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/link/urlscan"
)

// A Surface is the user interface in which a command was entered.
type Surface uint8

// User interfaces.
const (
	Slack Surface = iota + 1
	Terminal
)

// An Option defines one "--name" option. Exactly one of Mode, Flag and setValue is set.
type Option struct {
	Name       string
	Op         engine.Op // the operation that accepts it, empty for both; ignored if the command is an edit
	Surface    Surface   // the interface that accepts it, zero for both
	isGlobal   bool      // every subcommand accepts it, not only encode and decode
	Subcommand string    // the only subcommand that accepts it; empty for an option of encode or decode
	isHidden   bool      // help does not list it
	conflicts  string    // space-separated names of the options that cannot be combined with it

	Label    i18n.MessageID // the display name of a mode, or the checkbox label of a flag in the form
	Help     i18n.MessageID // derived from Name; empty if isHidden
	Argument i18n.MessageID // the placeholder for its value in help, derived from Name; empty if it takes none
	Values   []string       // the values that shell completion offers

	Mode     engine.Mode
	Flag     func(*Command) *bool // returns the field that the option sets to true
	setValue func(c *Command, value string) *engine.RequestError
}

// editConflicts names the options that cannot be combined with an edit: their output is not a
// link, or their mode would leave delimiters unescaped in a new value.
const editConflicts = "all url diff plus repeat"

// All lists the options in the order in which help displays them.
var All = deriveMessageIDs([]Option{
	{Name: "component", Op: engine.Encode, Label: "option.component.label", Mode: engine.Component},
	{Name: "strict", Op: engine.Encode, Label: "option.strict.label", Mode: engine.Strict},
	{Name: "form", Op: engine.Encode, Label: "option.form.label", Mode: engine.Form},
	{Name: "url", Op: engine.Encode, Label: "option.url.label", Mode: engine.FullURL},
	{Name: "all", Op: engine.Encode, Label: "option.all.label", Mode: engine.All},
	{Name: "keep", Op: engine.Encode, Label: "option.keep.label",
		Flag: func(c *Command) *bool { return &c.KeepEscapes }},
	{Name: "whole", Label: "option.whole.label", Flag: func(c *Command) *bool { return &c.Whole }},
	{Name: "plus", Op: engine.Decode, Label: "option.plus.label", Flag: func(c *Command) *bool { return &c.Plus }},
	{
		Name: "repeat", Op: engine.Decode, Label: "option.repeat.label",
		Flag: func(c *Command) *bool { return &c.Repeat },
	},
	{Name: "charset", setValue: setCharset},
	{Name: "diff", Op: engine.Decode, Label: "option.diff.label", Flag: func(c *Command) *bool { return &c.Diff }},
	{Name: "set", conflicts: editConflicts + " get", setValue: appendSetPair},
	{Name: "remove", conflicts: editConflicts + " get", setValue: appendRemoveName},
	{Name: "pairs", conflicts: editConflicts + " get csv", Flag: func(c *Command) *bool { return &c.Pairs }},
	{Name: "fix", conflicts: editConflicts, Flag: func(c *Command) *bool { return &c.Fix }},
	{Name: "clean", conflicts: editConflicts, Flag: func(c *Command) *bool { return &c.Clean }},
	{Name: "defang", conflicts: editConflicts + " get csv", Flag: func(c *Command) *bool { return &c.Defang }},
	{Name: "mask", conflicts: editConflicts, Flag: func(c *Command) *bool { return &c.Mask }},
	{Name: "get", conflicts: "all url diff csv", setValue: appendGetName},
	{
		Name: "csv", Surface: Terminal, conflicts: editConflicts + " json table whole",
		Flag: func(c *Command) *bool { return &c.CSV },
	},
	{Name: "share", Surface: Slack, Flag: func(c *Command) *bool { return &c.Share }},
	{Name: "json", Surface: Terminal, Flag: func(c *Command) *bool { return &c.JSON }},
	{Name: "table", Surface: Terminal, Flag: func(c *Command) *bool { return &c.Table }},
	{Name: "threads", Surface: Terminal, Subcommand: "setup", Flag: func(c *Command) *bool { return &c.Threads }},
	{Name: "watch", Surface: Terminal, Subcommand: "setup", Flag: func(c *Command) *bool { return &c.Watch }},
	{Name: "lang", isGlobal: true, Values: i18n.ListCodes(), setValue: setLang},
	{Name: "help", isGlobal: true, isHidden: true, Flag: func(c *Command) *bool { return &c.Help }},
	{
		Name: "version", Surface: Terminal, isGlobal: true, isHidden: true,
		Flag: func(c *Command) *bool { return &c.Version },
	},
})

// deriveMessageIDs sets Help and Argument in each element of options, and returns options.
func deriveMessageIDs(options []Option) []Option {
	for i := range options {
		option := &options[i]
		if !option.isHidden {
			option.Help = i18n.JoinID("option", option.Name, "help")
		}
		if option.setValue != nil {
			option.Argument = i18n.JoinID("option", option.Name, "argument")
		}
	}
	return options
}

// LookupOption returns the option whose name matches name case-insensitively, or nil.
func LookupOption(name string) *Option {
	i := slices.IndexFunc(All, func(o Option) bool { return strings.EqualFold(o.Name, name) })
	if i < 0 {
		return nil
	}
	return &All[i]
}

// AppliesTo reports whether the option is valid for op on surface. An empty op means any subcommand
// other than encode and decode. It returns false for an option of one Subcommand.
func (o *Option) AppliesTo(op engine.Op, surface Surface) bool {
	if o.Subcommand != "" || o.Surface != 0 && o.Surface != surface {
		return false
	}
	if op == "" {
		return o.isGlobal
	}
	return o.Op == "" || o.Op == op
}

// AppliesToSubcommand reports whether the option is valid in the terminal after the subcommand name.
func (o *Option) AppliesToSubcommand(name string) bool {
	return name != "" && o.Subcommand == name || o.AppliesTo(parseVerb(name).op, Terminal)
}

func setCharset(c *Command, label string) *engine.RequestError {
	c.Charset = label // The engine validates it.
	return nil
}

func setLang(c *Command, locale string) *engine.RequestError {
	lang, ok := i18n.Parse(locale)
	if !ok {
		return &engine.RequestError{
			Code:        "request_error.unknown_language",
			Argument:    engine.TruncateArgument(locale),
			Alternative: i18n.Codes(),
		}
	}
	c.Lang = lang
	return nil
}

// maxOccurrences limits how often --set, --remove and --get can each be given, because every
// occurrence costs one search of every link.
const maxOccurrences = 50

// appendValue appends value to values, or returns an error that names option if values is full.
func appendValue(values *[]string, option, value string) *engine.RequestError {
	if len(*values) == maxOccurrences {
		return &engine.RequestError{Code: "request_error.too_many_names", Argument: option, Count: maxOccurrences}
	}
	*values = append(*values, value)
	return nil
}

func appendRemoveName(c *Command, name string) *engine.RequestError {
	return appendValue(&c.Remove, "--remove", name)
}

func appendGetName(c *Command, name string) *engine.RequestError {
	return appendValue(&c.Get, "--get", name)
}

// appendSetPair rejects a pair whose name is a URL: the user omitted the pair, and this is the input.
func appendSetPair(c *Command, pair string) *engine.RequestError {
	name, _, hasEquals := strings.Cut(pair, "=")
	if !hasEquals || strings.Trim(name, "/") == "" || urlscan.IsLink(name) {
		return &engine.RequestError{Code: "request_error.invalid_pair", Argument: engine.TruncateArgument(pair)}
	}
	return appendValue(&c.Set, "--set", pair)
}
