package ruleset

// Sites is the schema of builtin/sites.yaml: the domains that a host must not imitate.
type Sites struct {
	WellKnown Words `yaml:"well_known_sites"`
	// DeliveryNetworks legitimately use a customer's domain as a subdomain of their own.
	DeliveryNetworks Words `yaml:"delivery_networks"`
	// Trusted lists the user's own domains. Every host under them is trusted.
	Trusted []string `yaml:"-"`
}

var loadSites = loadLazily("sites.yaml")

// Sites returns the built-in domains and the user's.
func (s *Set) Sites() Sites {
	sites := loadSites().Sites
	sites.Trusted = s.Custom.Sites.Trusted
	return sites
}

// addDomain adds a domain that the user owns.
func (r *Rules) addDomain(domain string) { r.Sites.Trusted = append(r.Sites.Trusted, domain) }
