package ruleset

import "slices"

// A Tracker is a group of tracking parameters with one owner. It is an entry of builtin/trackers.yaml.
type Tracker struct {
	Kind  TrackerKind `yaml:"kind"`
	Owner string      `yaml:"owner"`
	// Names are in lower case. A trailing "*" matches any suffix, and requires an underscore earlier in the name.
	// A trailing "=" matches a path segment instead of a parameter, as in "/ref=nav".
	Names Words    `yaml:"names"`
	Hosts []string `yaml:"hosts"` // empty matches every host
	Paths []string `yaml:"paths"` // requires Hosts; empty matches every path
	// ExceptHosts lists the sites that require these parameters. It applies only if Hosts is empty.
	ExceptHosts []string `yaml:"except_hosts"`
	// Test names a function of package tracker that the value must satisfy, for a name that also has another use.
	Test string `yaml:"test"`
}

// A TrackerKind is what a tracking parameter identifies.
type TrackerKind string

// The values of [TrackerKind].
const (
	Campaign  TrackerKind = "campaign"  // a marketing campaign
	ClickID   TrackerKind = "click_id"  // the advertisement, email or shared link that was clicked
	Recipient TrackerKind = "recipient" // the recipient of an email
)

var loadTrackers = loadLazily("trackers.yaml")

// Trackers returns the built-in trackers, followed by the user's.
func (s *Set) Trackers() []Tracker {
	return slices.Concat(loadTrackers().Trackers, s.Custom.Trackers)
}
