package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"urlbot/internal/command"
	"urlbot/internal/i18n"
)

// runHelp prints the overview, or the topic or subcommand that args[0] names. A translated topic
// name selects its language, unless the command line has set requestedLang.
func runHelp(c *console, args []string, requestedLang i18n.Lang) int {
	if args == nil {
		return c.printView(c.writer.BuildHelp(""))
	}
	if topic, topicLang, ok := command.ParseTopic(args[0]); ok {
		c.setLanguage(cmp.Or(requestedLang, topicLang))
		return c.printView(c.writer.BuildHelp(topic))
	}
	if usage := c.writer.BuildUsage(strings.ToLower(args[0])); usage != nil {
		return c.printView(usage)
	}
	var topics []string
	for _, topic := range command.Topics {
		topics = append(topics, c.writer.Text(i18n.JoinID("topic", string(topic), "name")))
	}
	return c.fail(exitUsage, c.writer.Line("cli.unknown_topic", args[0], strings.Join(topics, " ")))
}

// runVersion prints release or, if that is empty, the module version that Go derived from the Git tag or commit.
func runVersion(c *console, release string) int {
	version := release
	if info, ok := debug.ReadBuildInfo(); ok {
		version = cmp.Or(version, info.Main.Version)
	}
	version = cmp.Or(version, "(devel)")
	_, err := fmt.Fprintf(c.Stdout, "urlbot %s %s %s/%s\n", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return c.reportError(err)
}
