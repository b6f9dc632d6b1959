package report

import (
	"cmp"
	"time"

	"urlbot/internal/link/lint"
	"urlbot/internal/link/service"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A Summary identifies what a text contains. For several links it has only the two counts.
type Summary struct {
	LinkCount, RedirectCount int

	Request         *HTTPRequest // set if the link is in a curl command
	DestinationHost string       // set if the link is a redirect URL
	Redirectors     []string
	EmbeddedLink    *EmbeddedLink
	Description     *Description // of the link's service, or of the first token
}

// An HTTPRequest is the request that a curl command sends.
type HTTPRequest struct{ Method, Host, Port, Path string }

// An EmbeddedLink is a link to another host in a parameter whose name suggests a redirect.
type EmbeddedLink struct {
	OuterHost string // the host of the enclosing link, unless the summary already has it
	Host      string
	ParamName string
}

// A Description has the key fields of a link to a known service, or of a token.
type Description struct {
	Category service.Category
	Service  string
	// Host is the link's host if it must be displayed: anybody could have created such a link, and
	// the summary does not have the host elsewhere.
	Host string
	// SignInHost is the host of a sign-in link, or its path if it has no host.
	SignInHost string
	// IsUnverified is set if the fields are claims under a signature that was not verified.
	IsUnverified bool

	Values       [service.RoleCount][]string // the distinct values of each role, except times
	Params       []Pair                      // the values to display with their names
	RedirectURIs []RedirectURI
	Grant        service.Grant // of a signed URL that is not a single download

	From, To        service.TimeValue
	Period          string // a duration, such as "15m", that ends at To or else now
	Expires         time.Time
	MayExpireSooner bool // Expires is only an upper bound
}

// A RedirectURI is the URL to which a sign-in redirects, split at the start of its path.
type RedirectURI struct{ Origin, Path string }

// summarize returns the summary of links, or nil if it would be empty. hasParams is whether there are
// parameters outside the links, which may contain a token.
func summarize(analysis *lint.Analysis, links []*syntax.Node, hasParams bool) *Summary {
	if len(links) > 1 {
		return countLinks(links)
	}
	var summary Summary
	if len(links) == 1 {
		summary = summarizeLink(analysis, links[0])
	}
	if summary.Description == nil && hasParams {
		if token := analysis.Annotator().FindIdentified(analysis.Root); token != nil {
			summary.Description = describe(analysis, token)
		}
	}
	if summary.Request == nil && summary.DestinationHost == "" && summary.EmbeddedLink == nil &&
		summary.Description == nil {
		return nil
	}
	return new(summary)
}

func countLinks(links []*syntax.Node) *Summary {
	summary := &Summary{LinkCount: len(links)}
	for _, link := range links {
		if link.IsRedirect() {
			summary.RedirectCount++
		}
	}
	return summary
}

func summarizeLink(analysis *lint.Analysis, link *syntax.Node) (summary Summary) {
	target := link.Target()
	host := target.Link.Hostname // cleared once the summary includes it
	if link.IsRedirect() {
		summary.DestinationHost, summary.Redirectors = host, link.RedirectorNames()
		host = ""
	}
	if method := analysis.GetHTTPMethod(link); method != "" {
		parts := link.Link
		path := urlscan.Decode(parts.Path, parts.Charset)
		summary.Request = &HTTPRequest{Method: method, Host: parts.Hostname, Port: parts.Port, Path: path}
		host = ""
	}
	if named := analysis.Annotator().FindIdentified(target); named != nil {
		summary.Description = describeWithHost(analysis, named, host)
	} else if param := lint.FindRedirectParam(target); param != nil {
		embeddedHost := param.AsLink().Target().Link.Hostname
		summary.EmbeddedLink = &EmbeddedLink{OuterHost: host, Host: embeddedHost, ParamName: param.Name}
	}
	return summary
}

// describe returns the description of n, which is a link to a known service or a token.
func describe(analysis *lint.Analysis, n *syntax.Node) *Description {
	return describeWithHost(analysis, n, "")
}

// describeWithHost is [describe] for a node in a link whose host the summary does not have yet.
func describeWithHost(analysis *lint.Analysis, n *syntax.Node, host string) *Description {
	source := analysis.Annotator().Describe(n)
	description := &Description{
		Category:        source.Category,
		Service:         source.Service,
		IsUnverified:    source.IsUnverified,
		Values:          source.Texts,
		Grant:           source.Grant,
		From:            source.From,
		To:              source.To,
		Period:          source.Period,
		Expires:         source.Expires,
		MayExpireSooner: source.MayExpireSooner,
	}
	switch {
	case source.Category == service.SignIn:
		description.SignInHost = cmp.Or(n.Link.Hostname, urlscan.Decode(n.Link.Path, nil))
	case !source.IsOfficialHost:
		description.Host = host
	}
	for _, param := range source.NamedParams {
		description.Params = append(description.Params, Pair{Name: param.Name, Value: param.Innermost().Value})
	}
	for _, url := range source.Texts[service.RoleRedirectURI] {
		pathOffset := urlscan.Split(url).PathOffset
		description.RedirectURIs = append(description.RedirectURIs, RedirectURI{url[:pathOffset], url[pathOffset:]})
	}
	return description
}
