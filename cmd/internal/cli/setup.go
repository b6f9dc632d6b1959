package cli

import (
	"strings"

	"urlbot"
	"urlbot/codec"
	"urlbot/internal/command"
	"urlbot/internal/i18n"
	"urlbot/internal/view"
)

// runSetup prints the installation steps, with a URL that creates the Slack app from the manifest.
// If cmd selects an optional feature, it also prints how to add that to an existing app.
func runSetup(c *console, cmd command.Command, config Config) int {
	var feature urlbot.Feature
	switch {
	case cmd.Watch: // It includes Threads.
		feature = urlbot.Watch
	case cmd.Threads:
		feature = urlbot.Threads
	}
	appsURL := config.getAppsURL()
	createURL := appsURL + "?new_app=1&manifest_yaml=" + codec.Encode(urlbot.BuildManifest(feature), codec.Strict)
	paragraphs := c.writer.Paragraphs("config.setup_steps", createURL)
	if feature.Name == "" {
		paragraphs = append(paragraphs, c.writer.Line("config.setup_features"))
	} else {
		scopes, events := strings.Join(feature.Scopes, ", "), strings.Join(feature.Events, ", ")
		paragraphs = append(paragraphs,
			c.writer.Line(i18n.JoinID("option", feature.Name, "step")),
			c.writer.Line("config.setup_upgrade", appsURL, scopes, events))
	}
	var steps view.View
	for _, paragraph := range paragraphs {
		steps = append(steps, view.Line(paragraph)...)
	}
	return c.printView(steps)
}
