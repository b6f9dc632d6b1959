package service

import (
	"cmp"
	"mime"
	"slices"
	"strconv"
	"strings"
	"time"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/randomness"
	"urlbot/internal/link/redact"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A Description contains the summary fields of an identified link or token.
type Description struct {
	Category Category
	Service  string
	// IsOfficialHost is set if only the service can control the link's host. Otherwise anyone
	// could have created the link, so the summary must display the host.
	IsOfficialHost bool
	// IsUnverified is set if the fields are claims whose signature was not verified.
	IsUnverified bool

	Texts       [RoleCount][]string // the distinct display values of each role, except time roles
	NamedParams []*syntax.Node      // the values with RoleNamedParam
	Grant       Grant               // set if Category is Access or SignedAccess

	From, To TimeValue
	Period   string // a duration, such as "15m", that ends at To, or now if To is zero
	Expires  time.Time
	// MayExpireSooner is set if Expires is only an upper bound.
	MayExpireSooner bool
}

// A TimeValue is either an absolute Time or an unparsed Text such as "now-15m".
type TimeValue struct {
	Time time.Time
	Text string
}

const (
	maxValuesPerRole = 12 // Google Maps directions allow ten stops.
	maxClientIDBytes = 20

	// contentDispositionKey is the normalized name of the parameter that sets a download's file name.
	contentDispositionKey = "responsecontentdisposition"
)

// valuesByRole lists the values of each role in input order.
type valuesByRole [RoleCount][]*syntax.Node

// Describe returns the summary fields of n, for which [Annotator.IsIdentified] must be true.
func (a *Annotator) Describe(n *syntax.Node) *Description {
	r := a.getMatches().rules[n.ID]
	var values valuesByRole
	a.collectValues(&values, n)
	d := &Description{
		Category:       r.category,
		Service:        r.Name,
		NamedParams:    values[RoleNamedParam],
		IsOfficialHost: r.Hosts != nil && !r.IsMultiTenant,
		IsUnverified:   r.category == JWT || r.category == SAMLResponse,
	}
	for role := range RoleCount {
		if !role.isTime() && role != RoleNamedParam {
			d.Texts[role] = formatValues(values[role], role, r.category)
		}
	}
	a.setTimeRange(d, &values)
	a.setExpiry(d, n, values[RoleExpires])
	if r.category.isSignedURL() {
		d.setGrant(a.getGrant(n))
	}
	return d
}

// setGrant changes the category of a download if grant permits anything else, and then sets d.Grant.
func (d *Description) setGrant(grant Grant) {
	if d.Category != Access && grant.isSingleDownload() {
		return
	}
	d.Category, d.Grant = Access, grant
	if d.Service == "" {
		d.Category = SignedAccess
	}
}

// collectValues adds the unredacted descendants of parent that have a role to values.
// It does not descend into another identified link or token.
func (a *Annotator) collectValues(values *valuesByRole, parent *syntax.Node) {
	for i := range parent.Children() {
		n := &parent.Children()[i]
		role := a.Role(n)
		if role != NoRole && n.Value != redact.Redacted && len(values[role]) < maxValuesPerRole {
			values[role] = append(values[role], n)
		}
		if !a.IsIdentified(n) {
			a.collectValues(values, n)
		}
	}
}

// formatValues returns the distinct, non-empty display texts of nodes, with whitespace collapsed.
func formatValues(nodes []*syntax.Node, role Role, category Category) (texts []string) {
	for _, n := range nodes {
		if urlscan.MatchesName(n.Name, contentDispositionKey) {
			if fileName := parseFileName(n.Innermost().Value); fileName != "" {
				return []string{fileName} // Browsers prefer it to the file name in the path.
			}
			continue
		}
		text := strings.Join(strings.Fields(formatValue(n, role, category)), " ")
		if text != "" && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

// parseFileName returns the file name in a Content-Disposition header, or "". "filename*" takes precedence.
func parseFileName(header string) string {
	for value := range urlscan.ExtendedValues(header) {
		if urlscan.MatchesName(value.Name, "filename") {
			return urlscan.Decode(header[value.Start:value.End], value.Charset)
		}
	}
	_, mediaParams, _ := mime.ParseMediaType(header) // An invalid header has no file name.
	return mediaParams["filename"]
}

func formatValue(n *syntax.Node, role Role, category Category) string {
	value := n.Innermost().Value
	switch {
	case parser.IsList(n):
		return JoinValues(n.Params())
	case parser.IsCollection(n):
		return ""
	case role == RoleStatus:
		return value[strings.LastIndexByte(value, ':')+1:] // A SAML status code is a URN.
	case role == RoleRedirectURI:
		return formatRedirectURI(n)
	case role == RoleClient:
		return AbbreviateIfOpaque(value, maxClientIDBytes)
	case category == Map || category == Directions:
		return strings.ReplaceAll(value, "+", " ") // Google Maps also encodes spaces as "+" in paths.
	}
	return value
}

// formatRedirectURI returns the URL in n without its query, and without userinfo, which could
// be mistaken for the host.
func formatRedirectURI(n *syntax.Node) string {
	link := n.AsLink()
	if link == nil || !urlscan.IsWebScheme(link.Link.Scheme) {
		uri, _, _ := strings.Cut(n.Innermost().Value, "?")
		return uri
	}
	parts := link.Link
	return parts.Scheme + "://" + parts.Hostname + strings.TrimSuffix(":"+parts.Port, ":") + parts.Path
}

// JoinValues returns the values of nodes, separated by commas.
func JoinValues(nodes []*syntax.Node) string {
	values := make([]string, len(nodes))
	for i, n := range nodes {
		values[i] = n.Value
	}
	return strings.Join(values, ", ")
}

var opaqueChars = urlscan.TokenChars.With("=%~| ")

// AbbreviateIfOpaque returns the first maxBytes of value and an ellipsis if value looks like a
// random token and is more than four bytes over the limit. Otherwise it returns value.
func AbbreviateIfOpaque(value string, maxBytes int) string {
	if len(value) <= maxBytes+4 || value[0] == '/' {
		return value
	}
	prefix := value[:min(len(value), 2*maxBytes)]
	if opaqueChars.MatchesAll(prefix) && strings.Count(prefix, " ") <= 2 && randomness.ContainsRandomSpan(prefix) {
		return value[:maxBytes] + "…"
	}
	return value
}

// setTimeRange sets d.From, d.To and d.Period. A range that ends now is expressed as a Period only.
func (a *Annotator) setTimeRange(d *Description, values *valuesByRole) {
	var intervalEnd TimeValue
	d.From, intervalEnd = a.parseFirstInterval(values[RoleFrom])
	d.To, _ = a.parseFirstInterval(values[RoleTo])
	d.To = cmp.Or(d.To, intervalEnd)
	period, _ := a.parseFirstInterval(values[RolePeriod])
	offset, _ := strconv.Atoi(d.From.Text)
	endsNow := d.To == TimeValue{} || d.To.Text == "0" || d.To.Text == "P0D"
	switch window := values[RoleSlidingWindow]; {
	case len(window) == 2:
		d.Period = formatDuration(parseTime(window[1].Value).Sub(parseTime(window[0].Value)))
	case offset < 0 && endsNow:
		d.Period = formatCloudWatchOffset(values[RoleFrom][0], -offset)
		d.From, d.To = TimeValue{}, TimeValue{}
	case strings.HasPrefix(d.From.Text, "-P") && endsNow:
		d.Period = formatISODuration(d.From.Text[1:])
		d.From, d.To = TimeValue{}, TimeValue{}
	case d.From == TimeValue{} || d.To == TimeValue{}:
		d.Period = formatISODuration(period.Text)
	}
}

// parseFirstInterval returns the time in nodes[0]. end is set only if that value is a range.
func (a *Annotator) parseFirstInterval(nodes []*syntax.Node) (start, end TimeValue) {
	if nodes == nil {
		return TimeValue{}, TimeValue{}
	}
	if annotation := a.Annotate(nodes[0]); annotation.Kind == Date {
		return TimeValue{Time: annotation.Time}, TimeValue{Time: annotation.Until}
	}
	return TimeValue{Text: nodes[0].Value}, TimeValue{}
}

// formatCloudWatchOffset formats an offset from the current time. The unit is seconds if n is
// a field of a Logs Insights query, and milliseconds in the URL of a log group.
func formatCloudWatchOffset(n *syntax.Node, offset int) string {
	if n.Kind == syntax.Field {
		return formatDuration(time.Duration(offset) * time.Second)
	}
	return formatDuration(time.Duration(offset) * time.Millisecond)
}

// formatDuration returns "2h" rather than "2h0m0s". It returns "" if duration is zero or over 100 years.
func formatDuration(duration time.Duration) string {
	const maxDuration = 100 * 365 * 24 * time.Hour
	duration = duration.Abs()
	if duration == 0 || duration > maxDuration {
		return ""
	}
	return strings.Replace(strings.Replace(duration.String(), "m0s", "m", 1), "h0m", "h", 1)
}

// formatISODuration converts the ISO 8601 durations "PT1H" and "P7D" to "1h" and "7d".
// It returns any other text unchanged.
func formatISODuration(duration string) string {
	if !strings.HasPrefix(duration, "P") {
		return duration
	}
	return strings.ToLower(strings.Replace(duration[1:], "T", "", 1))
}

// setExpiry sets d.Expires to the earliest of expiryValues, which belong to linkOrToken.
func (a *Annotator) setExpiry(d *Description, linkOrToken *syntax.Node, expiryValues []*syntax.Node) {
	for _, n := range expiryValues {
		if annotation := a.Annotate(n); annotation.Kind == Expiry {
			d.Expires = minTime(d.Expires, annotation.Time)
		}
	}
	if !d.Expires.IsZero() && linkOrToken.Link != nil {
		d.MayExpireSooner = slices.ContainsFunc(linkOrToken.Params(), isTemporaryAWSCredential)
	}
}

// isTemporaryAWSCredential reports whether param shows that an S3 URL was signed with session
// credentials. Such a URL expires no later than the session.
func isTemporaryAWSCredential(param *syntax.Node) bool {
	if urlscan.MatchesName(param.Name, "xamzcredential") || urlscan.MatchesName(param.Name, "awsaccesskeyid") {
		return strings.HasPrefix(param.Innermost().Value, "ASIA")
	}
	return urlscan.MatchesName(param.Name, "xamzsecuritytoken")
}
