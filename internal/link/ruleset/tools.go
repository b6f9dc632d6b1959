package ruleset

// A Tool describes the pages of a collaboration tool whose IDs are posted to Slack untruncated, because they are the
// address that the user means to share. It is an entry of builtin/tools.yaml.
type Tool struct {
	Name  string `yaml:"name"`
	Hosts Words  `yaml:"hosts"`
	// Services lists names from builtin/services.yaml, for self-hosted software. They match in addition to Hosts.
	Services []string `yaml:"services"`

	// Paths are path patterns. If one matches, every segment of the path may be an ID. "/" matches all paths.
	Paths Words `yaml:"paths"`
	// ExceptPaths are the patterns within Paths that carry an access token. The entry does not apply to them.
	ExceptPaths Words `yaml:"except_paths"`
	// Params are the query parameters that may contain IDs. A trailing "*" matches any suffix.
	Params Words `yaml:"params"`
	// IncludesFragment is set if the fragment may contain IDs.
	IncludesFragment bool `yaml:"fragment"`
	// HasNamedPaths is set if users name the segments of Paths, as with a repository or a file. A segment such as
	// "hooks" or "reset" then does not precede a token.
	HasNamedPaths bool `yaml:"named_paths"`
}

var loadTools = loadLazily("tools.yaml")

// Tools returns the built-in collaboration tools. A user's file cannot define any.
func (s *Set) Tools() []Tool { return loadTools().Tools }
