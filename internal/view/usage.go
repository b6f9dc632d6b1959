package view

import (
	"slices"
	"strings"

	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/i18n"
)

// An Entry is a command, an option or an environment variable, with its description.
type Entry struct {
	Name                   string
	Arguments, Description i18n.MessageID
}

// Subcommands lists the subcommands in the order that help shows them.
var Subcommands = []Entry{
	{"decode", "subcommand.decode.arguments", "subcommand.decode.help"},
	{"encode", "subcommand.decode.arguments", "subcommand.encode.help"},
	{"demo", "", "subcommand.demo.help"},
	{"setup", "subcommand.setup.arguments", "subcommand.setup.help"},
	{"serve", "", "subcommand.serve.help"},
	{"doctor", "", "subcommand.doctor.help"},
	{"completion", "subcommand.completion.arguments", "subcommand.completion.help"},
	{"help", "subcommand.help.arguments", "subcommand.help.help"},
	{"version", "", "subcommand.version.help"},
}

// Variables lists the environment variables.
var Variables = []Entry{
	{"SLACK_APP_TOKEN", "", "variable.slack_app_token.help"},
	{"SLACK_BOT_TOKEN", "", "variable.slack_bot_token.help"},
	{"SLACK_API_URL", "", "variable.slack_api_url.help"},
	{"URLBOT_LANG", "", "variable.urlbot_lang.help"},
	{"URLBOT_RULES", "", "variable.urlbot_rules.help"},
	{"URLBOT_REACTION", "", "variable.urlbot_reaction.help"},
	{"URLBOT_WATCH_CHANNELS", "", "variable.urlbot_watch_channels.help"},
	{"URLBOT_LOG_LEVEL", "", "variable.urlbot_log_level.help"},
	{"URLBOT_HEALTH_ADDR", "", "variable.urlbot_health_addr.help"},
}

func formatSynopsis(f Formatter, entry Entry) string {
	return strings.TrimSpace(entry.Name + " " + f.Text(entry.Arguments))
}

// BuildUsage returns the output of "-h" for subcommand, or nil if it is unknown.
func (f Formatter) BuildUsage(subcommand string) View {
	i := slices.IndexFunc(Subcommands, func(entry Entry) bool { return entry.Name == subcommand })
	if i < 0 {
		return nil
	}
	title := newLine("urlbot "+formatSynopsis(f, Subcommands[i]), i18n.Bold)
	v := View{newParagraph(title, f.Line(Subcommands[i].Description))}
	switch subcommand {
	case "encode", "decode":
		entries := listOptions(func(o command.Option) bool { return o.AppliesToSubcommand(subcommand) })
		entries = append(entries, Entry{"--", "", "help.end_of_options"})
		return append(v, f.BuildList(entries))
	case "setup":
		return append(v, f.BuildList(listOptions(func(o command.Option) bool { return o.Subcommand == subcommand })))
	case "serve", "doctor":
		return append(v, f.BuildList(Variables))
	}
	return v
}

// BuildList returns a table with the synopsis and the description of each entry.
func (f Formatter) BuildList(entries []Entry) Block {
	list := Block{Kind: Table}
	for _, entry := range entries {
		list.Rows = append(list.Rows, newRow(0, formatSynopsis(f, entry), f.Text(entry.Description, i18n.Codes())))
	}
	return list
}

// buildOptionsTable lists the options of f's surface, grouped by subcommand.
func buildOptionsTable(f Formatter) Block {
	table := Block{Kind: Table}
	for _, group := range []struct {
		op    engine.Op
		title i18n.MessageID
	}{{engine.Decode, "help.decode_options"}, {engine.Encode, "help.encode_options"}, {"", "help.common_options"}} {
		entries := listOptions(func(o command.Option) bool {
			return o.Op == group.op && o.Subcommand == "" && (o.Surface == 0 || o.Surface == f.Surface)
		})
		table.Rows = append(table.Rows, Row{Cells: []string{f.Text(group.title), ""}, Heading: true})
		table.Rows = append(table.Rows, f.BuildList(entries).Rows...)
	}
	return table
}

// listOptions returns the documented options for which isIncluded returns true.
func listOptions(isIncluded func(command.Option) bool) (entries []Entry) {
	for _, option := range command.All {
		if option.Help != "" && isIncluded(option) {
			entries = append(entries, Entry{"--" + option.Name, option.Argument, option.Help})
		}
	}
	return entries
}
