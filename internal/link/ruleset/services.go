package ruleset

import (
	"slices"

	"urlbot/internal/link/urlscan"
)

// Services is the schema of builtin/services.yaml.
type Services struct {
	Entries []Service `yaml:"services"`
	// Tokens describes the token formats, such as JWT. Its entries have no conditions, and are looked up by Category.
	Tokens []Service `yaml:"token_services"`
}

// A Service is a kind of URL that urlbot can name and summarize.
type Service struct {
	Name     string `yaml:"name"`
	Category string `yaml:"category"` // the kind of resource, such as "dashboard"

	// A URL must satisfy each of these conditions that is set. Regular expressions match the undecoded component.
	Hosts          []string   `yaml:"hosts"` // empty for self-hosted software, which must set RequiredParams
	HostRegexp     string     `yaml:"host_regexp"`
	Path           string     `yaml:"path"` // a path pattern
	PathRegexp     string     `yaml:"path_regexp"`
	FragmentRegexp string     `yaml:"fragment_regexp"`
	RequiredParams []string   `yaml:"required_params"` // exact names
	Match          []Selector `yaml:"match"`           // at least one matches a parameter
	Exclude        []Selector `yaml:"exclude"`         // none matches any parameter

	// Fields assign roles to values. The first one that matches a value applies.
	Fields []SummaryField `yaml:"fields"`
	// Boilerplate selects the values that are the same in every URL of the service.
	Boilerplate []Selector `yaml:"boilerplate"`
	// LiveRange selects a parameter that makes the URL's time range relative to the current time.
	LiveRange []Selector `yaml:"live_range"`

	IsMultiTenant   bool `yaml:"multi_tenant"`   // anyone can obtain one of the service's hosts
	IsDoubleEncoded bool `yaml:"double_encoded"` // the service percent-encodes its values twice by design
	UsesUTC         bool `yaml:"utc"`            // a time without a zone is in UTC, not in the user's zone
}

// A Selector matches the nodes that satisfy each of its fields that is set.
type Selector struct {
	Keys     []string `yaml:"keys"`      // the normalized name is one of these, at any depth
	Parent   string   `yaml:"parent"`    // the enclosing parameter has this normalized name
	Prefixes []string `yaml:"prefixes"`  // the fully decoded value starts with one of these
	Equals   string   `yaml:"equals"`    // the value equals this, ignoring case
	NonEmpty bool     `yaml:"non_empty"` // the value is not empty
	After    []string `yaml:"after"`     // the node is the path segment after one of these
	Func     string   `yaml:"func"`      // the Go function with this name returns true
}

// A SummaryField assigns a role in the summary, such as "subject", to the values that its selector matches.
type SummaryField struct {
	Role     string `yaml:"role"`
	Selector `yaml:",inline"`
}

var loadServices = loadLazily("services.yaml")

// Services returns the built-in services, followed by the user's.
func (s *Set) Services() Services {
	services := loadServices().Services
	services.Entries = slices.Concat(services.Entries, s.Custom.Services.Entries)
	return services
}

// addService adds a user-defined service whose summary lists the parameters in shownParams.
func (r *Rules) addService(name, host, path string, shownParams []string) {
	service := Service{Name: name, Hosts: []string{host}, Path: path}
	for _, param := range shownParams {
		if key := urlscan.NormalizeName(param); key != "" {
			selector := Selector{Keys: []string{key}}
			service.Fields = append(service.Fields, SummaryField{Role: "named_param", Selector: selector})
		}
	}
	r.Services.Entries = append(r.Services.Entries, service)
}
