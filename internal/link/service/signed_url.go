package service

import (
	"encoding/base64"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// IsSigned reports whether the query of link has a signature, which any edit would invalidate.
func IsSigned(link *syntax.Node) bool {
	query := link.Child(syntax.Query)
	if query == nil {
		return false
	}
	params := query.Children()
	for i := range params {
		if params[i].Value != "" && isSignatureName(params[i].Name) {
			return true
		}
	}
	return false
}

var namePunctuation = urlscan.NewByteSet("_-.[]")

func isSignatureName(name string) bool {
	name = name[:len(name)-namePunctuation.SuffixLen(name)]
	suffix := name[max(len(name)-len("signature"), 0):]
	return strings.EqualFold(suffix, "signature") ||
		urlscan.MatchesName(name, "sig") || urlscan.MatchesName(name, "hmac")
}

// ExpiryTime returns the time at which the signed URL link expires, or the zero time.
func (a *Annotator) ExpiryTime(link *syntax.Node) time.Time { return a.getExpiries()[link.ID] }

// getExpiries maps each expiry parameter of a signed URL to its time, and the URL's own node
// to the earliest of these.
func (a *Annotator) getExpiries() map[syntax.ID]time.Time {
	if a.hasExpiries {
		return a.expiries
	}
	a.hasExpiries = true
	for _, n := range a.tree.Nodes() {
		if n.Link == nil || !IsSigned(n) {
			continue
		}
		if a.expiries == nil {
			a.expiries = map[syntax.ID]time.Time{}
		}
		params := n.Child(syntax.Query).Children()
		signingTime := findSigningTime(params)
		for i := range params {
			if expiry := parseExpiryParam(&params[i], signingTime); !expiry.IsZero() {
				a.expiries[params[i].ID] = expiry
				a.expiries[n.ID] = minTime(a.expiries[n.ID], expiry)
			}
		}
	}
	return a.expiries
}

// findSigningTime returns the time in the last X-Amz-Date or X-Goog-Date parameter, or the zero time.
func findSigningTime(params []syntax.Node) (signingTime time.Time) {
	for i := range params {
		if urlscan.MatchesName(params[i].Name, "xamzdate") || urlscan.MatchesName(params[i].Name, "xgoogdate") {
			signingTime = parseISOTime(params[i].Value)
		}
	}
	return signingTime
}

// parseExpiryParam returns the expiry time that param specifies, or the zero time.
// A lifetime in seconds is relative to signingTime.
func parseExpiryParam(param *syntax.Node, signingTime time.Time) time.Time {
	switch param.NormalizedName() {
	case "xamzexpires", "xgoogexpires":
		seconds, err := strconv.ParseUint(param.Value, 10, 32)
		if err == nil && !signingTime.IsZero() {
			return signingTime.Add(time.Duration(seconds) * time.Second)
		}
	case "expires":
		return parseUnixTime(param.Value)
	case "se", "ske": // An Azure SAS also expires when its signing key does (ske).
		return parseISOTime(param.Value)
	case "policy":
		_, expiry := parseCloudFrontPolicy(param.Value)
		return expiry
	}
	return time.Time{}
}

// cloudFrontToBase64 converts CloudFront's base64 alphabet to the standard one.
var cloudFrontToBase64 = strings.NewReplacer("-", "+", "_", "=", "~", "/")

// parseCloudFrontPolicy returns the Resource and the DateLessThan condition of a custom policy, or zero values.
func parseCloudFrontPolicy(encodedPolicy string) (resource string, expiry time.Time) {
	data, err := base64.StdEncoding.DecodeString(cloudFrontToBase64.Replace(encodedPolicy))
	if err != nil {
		return "", time.Time{}
	}
	var policy struct {
		Statement [1]struct {
			Resource  string
			Condition struct {
				DateLessThan struct {
					Seconds json.Number `json:"AWS:EpochTime"`
				}
			}
		}
	}
	err = json.Unmarshal(data, &policy)
	if err != nil {
		return "", time.Time{}
	}
	statement := policy.Statement[0]
	return statement.Resource, parseUnixTime(statement.Condition.DateLessThan.Seconds.String())
}
