package service

import (
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A predicate is a selector condition that services.yaml cannot express as data.
type predicate func(n *syntax.Node, previous sibling) bool

// predicatesByName resolves the "func" key of services.yaml.
var predicatesByName = map[string]predicate{
	"empty_state":     isEmptyRison,
	"file_name":       isFileName,
	"grafana_time":    isGrafanaTime,
	"last_segment":    isLastSegment,
	"map_location":    isMapLocation,
	"metric_name":     isCloudWatchMetricName,
	"oauth_error":     isOAuthError,
	"other_aws_call":  isOtherAWSCall,
	"route_start":     isRouteStart,
	"route_stop":      isRouteStop,
	"zoom_meeting_id": isZoomMeetingID,
}

func isLastSegment(n *syntax.Node, _ sibling) bool {
	link := n.Parent.Link
	return n.Kind == syntax.Segment && link != nil && n.End() == link.PathOffset+len(strings.TrimSuffix(link.Path, "/"))
}

// isFileName matches a last path segment with an extension, except SharePoint's own ".aspx" pages.
func isFileName(n *syntax.Node, previous sibling) bool {
	return isLastSegment(n, previous) && strings.Contains(n.Value, ".") && !strings.HasSuffix(n.Value, ".aspx")
}

// isGrafanaTime matches a "from" parameter with an absolute time or a relative one, such as "now-6h".
func isGrafanaTime(n *syntax.Node, _ sibling) bool {
	return n.NormalizedName() == "from" && (strings.HasPrefix(n.Value, "now") || !parseTime(n.Value).IsZero())
}

// isCloudWatchMetricName matches element 1 of each entry in "metrics"; element 0 is the namespace.
// A "." repeats the name of the previous metric.
func isCloudWatchMetricName(n *syntax.Node, _ sibling) bool {
	if n.NormalizedName() != "1" || n.Value == "." {
		return false
	}
	metric := n.Parent.EnclosingParam()
	return metric != nil && hasParentKey(metric, "metrics")
}

// oauthErrorCodes are defined in RFC 6749 §4.1.2.1 and OpenID Connect Core §3.1.2.6.
var oauthErrorCodes = urlscan.NewWordSet(`invalid_request unauthorized_client access_denied unsupported_response_type
	invalid_scope server_error temporarily_unavailable interaction_required login_required account_selection_required
	consent_required invalid_request_uri invalid_request_object request_not_supported request_uri_not_supported
	registration_not_supported`)

func isOAuthError(n *syntax.Node, _ sibling) bool {
	return n.NormalizedName() == "error" && oauthErrorCodes[n.Value]
}

// isOtherAWSCall matches a parameter that marks a signed URL as a request to a service other than S3,
// or as an S3 operation whose permission is unknown.
func isOtherAWSCall(n *syntax.Node, _ sibling) bool {
	switch n.Name {
	case "Action":
		return true
	case "x-id":
		return s3Permissions[n.Value] == ""
	case "X-Amz-Credential":
		return strings.HasSuffix(n.Value, "/aws4_request") && !strings.Contains(n.Value, "/s3")
	}
	return false
}

// isEmptyRison matches an empty array or object in Rison, the format of Kibana's state.
func isEmptyRison(n *syntax.Node, _ sibling) bool { return n.Value == "!()" || n.Value == "()" }

func isZoomMeetingID(n *syntax.Node, _ sibling) bool {
	return n.Kind == syntax.Segment && n.Component == syntax.InPath && urlscan.Digits.MatchesAll(n.Value)
}

// isRouteStart matches an origin only if no other stop precedes it. The summary lists stops in
// URL order, so an origin after the destination would reverse the route.
func isRouteStart(_ *syntax.Node, previous sibling) bool { return previous.Node == nil }

// isRouteStop matches the locations after "/dir/" in a Google Maps path.
func isRouteStop(n *syntax.Node, previous sibling) bool {
	return previous.Node != nil && (previous.Value == "dir" || previous.role == RoleSubject) && isLocationSegment(n)
}

func isMapLocation(n *syntax.Node, previous sibling) bool {
	return isSegmentAfter(n, previous, "place", "search") && isLocationSegment(n)
}

// isLocationSegment reports whether n is a Google Maps path segment other than the viewport
// ("@lat,lng,zoom") and the options ("data=…").
func isLocationSegment(n *syntax.Node) bool {
	return n.Kind == syntax.Segment && !strings.HasPrefix(n.Value, "@") && !strings.Contains(n.Value, "=")
}
