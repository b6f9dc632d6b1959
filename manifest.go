// Package urlbot embeds the Slack app manifest in the binary, and defines the optional features that
// extend it. It is the root package because go:embed cannot read a parent directory.
package urlbot

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Manifest is the content of manifest.yaml, which enables no optional feature.
//
//go:embed manifest.yaml
var Manifest string

// A Feature is an optional capability, with the bot scopes and events that it adds to the manifest.
type Feature struct {
	Name   string // the option of "urlbot setup", without dashes
	Scopes []string
	Events []string
}

// Optional features.
var (
	// Threads reads a thread in response to a mention or a reaction.
	Threads = Feature{
		Name:   "threads",
		Scopes: []string{"channels:history", "groups:history", "reactions:read"},
		Events: []string{"reaction_added"},
	}
	// Watch includes Threads, and receives every message in the channels that the app is a member of.
	Watch = Feature{
		Name:   "watch",
		Scopes: Threads.Scopes,
		Events: slices.Concat(Threads.Events, []string{"message.channels", "message.groups"}),
	}
)

// BuildManifest returns Manifest with the scopes and events of features added.
func BuildManifest(features ...Feature) string {
	manifest := Manifest
	for _, feature := range features {
		manifest = appendListItems(manifest, "bot", feature.Scopes)
		manifest = appendListItems(manifest, "bot_events", feature.Events)
	}
	return manifest
}

// appendListItems appends the items that are not yet in the block sequence under key in manifest.
// It edits the text so that the rest of the manifest keeps its formatting.
func appendListItems(manifest, key string, items []string) string {
	const itemPrefix = "      - "
	lines := strings.Split(strings.ReplaceAll(manifest, "\r\n", "\n"), "\n") // A checkout can have CRLF.
	end := slices.Index(lines, "    "+key+":") + 1
	for strings.HasPrefix(lines[end], itemPrefix) {
		end++
	}
	for _, item := range items {
		if !slices.Contains(lines, itemPrefix+item) {
			lines = slices.Insert(lines, end, itemPrefix+item)
			end++
		}
	}
	return strings.Join(lines, "\n")
}

// Scopes returns the bot token scopes that the manifest requests with features.
func Scopes(features ...Feature) []string {
	var manifest struct {
		OAuth struct{ Scopes struct{ Bot []string } } `yaml:"oauth_config"`
	}
	if err := yaml.Unmarshal([]byte(BuildManifest(features...)), &manifest); err != nil {
		panic(fmt.Sprintf("parsing the embedded manifest.yaml: %v", err))
	}
	return manifest.OAuth.Scopes.Bot
}
