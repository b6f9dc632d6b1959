package ruleset

import "slices"

// Redirectors is the schema of builtin/redirectors.yaml.
type Redirectors struct {
	Entries []Redirector `yaml:"redirectors"`
	// GoogleSuffixes lists the public suffixes under which Google is known to own "google.<tld>".
	GoogleSuffixes Words `yaml:"google_suffixes"`
}

// A Redirector is a service whose URLs redirect to another URL, the destination.
type Redirector struct {
	Name  string   `yaml:"name"`
	Hosts []string `yaml:"hosts"`
	Path  string   `yaml:"path"` // empty matches every path

	// At most one of the next five fields locates the destination. If none is set, the URL never contains its
	// destination, and is an opaque redirect.
	Param       string `yaml:"param"`        // the value of this query parameter
	Segment     int    `yaml:"segment"`      // this path segment, counted from 1
	FromSegment int    `yaml:"from_segment"` // the path from this segment to its end
	After       string `yaml:"after"`        // the text after this delimiter in the path, or after the "?"
	Extractor   string `yaml:"extractor"`    // the result of this function of package redirector

	// AltParams are alternatives to Param. They also have other uses, so they apply only if their value is a web URL.
	AltParams []string `yaml:"alt_params"`
	// Decode lists decode steps of package redirector, outermost encoding first. An argument follows the step's name
	// after a space, as in "json_field url".
	Decode   []string `yaml:"decode"`
	Fallback Fallback `yaml:"fallback"`
	// IsMailFilter is set if the service scans the destination on each click.
	IsMailFilter bool `yaml:"mail_filter"`
}

// A Fallback classifies a redirector's URL from which no web URL can be extracted.
type Fallback string

// The values of [Fallback].
const (
	FallbackBroken Fallback = ""       // the URL is truncated or corrupted
	FallbackOpaque Fallback = "opaque" // only the service can resolve the destination
	FallbackIgnore Fallback = "ignore" // the URL is a regular page, not a redirect
)

var loadRedirectors = loadLazily("redirectors.yaml")

// Redirectors returns the built-in redirectors, followed by the user's.
func (s *Set) Redirectors() Redirectors {
	redirectors := loadRedirectors().Redirectors
	redirectors.Entries = slices.Concat(redirectors.Entries, s.Custom.Redirectors.Entries)
	return redirectors
}

// isMailFilterName reports whether a built-in mail filter is called name. A user-defined entry with that name is
// another host of the same filter.
func isMailFilterName(name string) bool {
	return slices.ContainsFunc(loadRedirectors().Redirectors.Entries, func(entry Redirector) bool {
		return entry.IsMailFilter && entry.Name == name
	})
}
