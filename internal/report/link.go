package report

import (
	"cmp"
	"time"

	"urlbot/internal/link/edit"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/redirector"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/tracker"
	"urlbot/internal/link/urlscan"
)

// A Link is a URL, a path with a query, or a bare query in the text. For a redirect URL, the fields from
// Scheme on describe the destination.
type Link struct {
	URL         string
	Target      string   // the destination of a redirect URL; otherwise equal to URL
	Redirectors []string // outermost first
	Start, End  int      // Requires Offsets: byte offsets in Report.Text.

	HasHost         bool // URL has a host
	IsInCurlCommand bool
	WasDefanged     bool // in the input
	IsDeceptive     bool // the link has a deception warning
	// IsClickable is set if Target is an ordinary web URL that is neither suspect nor masked.
	IsClickable bool

	Scheme, User      string
	Host, UnicodeHost string // Host is ASCII; UnicodeHost is set if Host is punycode
	Port              string
	Path, Fragment    string // decoded; Fragment excludes its parameters

	PathHasEscapes     bool
	FragmentHasEscapes bool
	PathHasProperties  bool // the path is a list of ";name=value", as in a JDBC URL
	IsKnownService     bool // Requires Cells.

	// Requires Cells: set for a login link that is neither suspect nor masked, including its nested links.
	ReturnLink *ReturnLink

	Expires  time.Time // Requires Params: the expiry time of a signed URL.
	Params   []Param   // Requires Params.
	Pairs    []Pair    // Requires Pairs: the top-level parameters.
	CleanURL string    // Requires CleanURLs: Target without its tracking parameters, or "" if none can be removed.
	Defanged string    // Requires Documents: Target defanged, if the link is deceptive and has a host.
	Summary  *Summary  // Requires Explanations.
}

// A Pair is a decoded name and value.
type Pair struct{ Name, Value string }

// IsRedirect reports whether l is a redirect URL that contains its destination.
func (l Link) IsRedirect() bool { return len(l.Redirectors) > 0 }

// IsSuspect reports whether l must not be clickable, and is shared defanged.
func (l Link) IsSuspect() bool { return l.WasDefanged || l.IsDeceptive }

// Destination returns the destination of a redirect URL, or "" for any other link.
func (l Link) Destination() string {
	if !l.IsRedirect() {
		return ""
	}
	return l.Target
}

// Address returns the host, the port and the decoded path of l.Target.
func (l Link) Address() string {
	if l.PathHasProperties {
		return l.Host
	}
	host := cmp.Or(l.UnicodeHost, l.Host)
	if l.Port != "" {
		host += ":" + l.Port
	}
	return host + l.Path
}

func (b *builder) buildLink(n *syntax.Node) Link {
	target := n.Target()
	parts := target.Link
	route := parser.GetRoute(parts.Fragment)
	link := Link{
		URL:               n.Value,
		Target:            target.Value,
		Redirectors:       n.RedirectorNames(),
		HasHost:           n.Link.Host != "",
		IsInCurlCommand:   n.Parent.Format() == parser.Curl,
		WasDefanged:       n.Parent.Format() == parser.Defanged,
		IsDeceptive:       b.isDeceptive(n),
		Scheme:            parts.Scheme,
		User:              urlscan.Decode(parts.User, parts.Charset),
		Host:              parts.Hostname,
		UnicodeHost:       parts.UnicodeHost,
		Port:              parts.Port,
		Path:              urlscan.Decode(parts.Path, parts.Charset),
		Fragment:          urlscan.Decode(route, parts.Charset),
		PathHasProperties: parts.HasProperties(target.Value),
	}
	link.PathHasEscapes = link.Path != parts.Path
	link.FragmentHasEscapes = link.Fragment != route
	link.IsClickable = redirector.HasHTTPPrefix(target.Value) && link.Host != "" && !link.IsSuspect() && !b.isMasked
	b.addOptionalParts(&link, n)
	return link
}

// addOptionalParts sets the fields of link that depend on b.parts. n is the link's node.
func (b *builder) addOptionalParts(link *Link, n *syntax.Node) {
	target := n.Target()
	if b.parts.Has(Params) {
		link.Expires = b.analysis.Annotator().ExpiryTime(target)
		link.Params = b.buildChildParams(target, target.Child(syntax.Query))
	}
	if b.parts.Has(Cells) {
		link.IsKnownService = b.analysis.Annotator().IsIdentified(target)
	}
	if b.parts.Has(Cells) && !link.IsSuspect() && !b.isMasked {
		link.ReturnLink = findReturnLink(target)
	}
	if b.parts.Has(Pairs) {
		params := n.Params()
		link.Pairs = make([]Pair, len(params))
		for i, param := range params {
			link.Pairs[i] = Pair{Name: param.Name, Value: param.Value}
		}
	}
	if b.parts.Has(CleanURLs) {
		link.CleanURL = edit.CleanLink(n, tracker.ForRules(b.analysis.Rules))
	}
	if b.parts.Has(Documents) && link.IsDeceptive && target.Link.Host != "" {
		link.Defanged = parser.Defang(target.Value)
	}
	if b.parts.Has(Explanations) {
		link.Summary = summarize(b.analysis, []*syntax.Node{n}, false)
	}
	if b.parts.Has(Offsets) {
		link.Start = b.locator.Offset(n, 0)
		link.End = b.locator.Offset(n, len(n.Value))
	}
}

// isDeceptive reports whether link has a deception warning. One outside any link, such as a warning about the link
// text of a Slack message, applies to every link.
func (b *builder) isDeceptive(link *syntax.Node) bool {
	return b.deceptiveLinks[link] || b.deceptiveLinks[nil]
}

// findDeceptiveLinks returns the set of top-level links that contain a deception finding. The key nil
// represents the findings outside any link, and the misleading labels.
func findDeceptiveLinks(findings []lint.Finding, labels []MisleadingLinkText) map[*syntax.Node]bool {
	var links map[*syntax.Node]bool
	if len(labels) > 0 {
		return map[*syntax.Node]bool{nil: true}
	}
	for _, finding := range findings {
		if !lint.IsDeception(finding.Code) {
			continue
		}
		if links == nil {
			links = map[*syntax.Node]bool{}
		}
		links[FindOutermostLink(finding.Node)] = true
	}
	return links
}

// FindOutermostLink returns the top-level link that is n or contains n, or nil.
func FindOutermostLink(n *syntax.Node) (link *syntax.Node) {
	for ; n != nil; n = n.Parent {
		if n.Link != nil {
			link = n
		}
	}
	return link
}
