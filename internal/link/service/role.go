package service

// A Category is the type of an identified link or token. It selects the title of the summary.
type Category uint8

// The categories.
const (
	Uncategorized Category = iota // the title is only the service's name
	Dashboard
	Search
	SignIn
	SignInError
	Download
	SignedDownload // a download from an unidentified service
	Access         // a signed URL that grants more than, or other than, one download
	SignedAccess   // the same, from an unidentified service
	Meeting
	Map
	Directions
	Event
	Message
	Document
	JWT
	EncryptedJWT
	SAMLRequest
	SAMLResponse

	CategoryCount
)

// categoriesByName resolves the "category" key of services.yaml.
var categoriesByName = map[string]Category{
	"":                Uncategorized,
	"dashboard":       Dashboard,
	"search":          Search,
	"sign_in":         SignIn,
	"sign_in_error":   SignInError,
	"download":        Download,
	"signed_download": SignedDownload,
	"access":          Access,
	"meeting":         Meeting,
	"map":             Map,
	"directions":      Directions,
	"event":           Event,
	"message":         Message,
	"document":        Document,
	"jwt":             JWT,
	"encrypted_jwt":   EncryptedJWT,
	"saml_request":    SAMLRequest,
	"saml_response":   SAMLResponse,
}

// A Role is the function of a value in its link or token.
type Role uint8

// The roles, in the order in which a summary lists them.
const (
	NoRole      Role = iota
	RoleSubject      // a file name, a location or a user
	RoleQuery        // a search query, or other text to quote
	RoleStatus
	RoleNamedParam // displayed with its parameter name
	RoleFrom
	RoleTo
	RolePeriod
	RoleExpires
	RoleSlidingWindow // an endpoint of a range that ends at the current time; only the duration is meaningful
	RoleSource        // the data source of a query, or the location of an event
	RoleLogStream
	RoleClient
	RoleScope
	RoleIssuer
	RoleAudience
	RoleRedirectURI

	RoleCount
)

// rolesByName resolves the "role" key of services.yaml.
var rolesByName = map[string]Role{
	"subject":      RoleSubject,
	"query":        RoleQuery,
	"status":       RoleStatus,
	"named_param":  RoleNamedParam,
	"from":         RoleFrom,
	"to":           RoleTo,
	"period":       RolePeriod,
	"expires":      RoleExpires,
	"source":       RoleSource,
	"log_stream":   RoleLogStream,
	"client":       RoleClient,
	"scope":        RoleScope,
	"issuer":       RoleIssuer,
	"audience":     RoleAudience,
	"redirect_uri": RoleRedirectURI,
}

func (c Category) isSignedURL() bool { return Download <= c && c <= SignedAccess }

func (role Role) isTime() bool { return RoleFrom <= role && role <= RoleSlidingWindow }
