package service

import (
	"encoding/base64"
	"slices"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A Grant is the access that a signed URL gives its bearer, as far as the URL states it.
type Grant struct {
	Permissions []GrantTerm
	Scopes      []GrantTerm // empty if the URL applies only to the file in its path
	// Services and ResourceTypes restrict the scope of an Azure account SAS.
	Services, ResourceTypes []GrantTerm
	URLPattern              string // a pattern with "*" for the URLs that the signature is valid for
}

// A GrantTerm identifies a permission, scope, service or resource type.
type GrantTerm string

// The codes of an Azure shared access signature (SAS), from Microsoft's "Create a service SAS" and
// "Create an account SAS".
var (
	azurePermissions = map[rune]GrantTerm{
		'r': "read", 'a': "add", 'c': "create", 'w': "write", 'd': "delete", 'x': "delete_version",
		'y': "permanent_delete", 'l': "list", 't': "tags", 'f': "find", 'm': "move", 'e': "execute",
		'o': "ownership", 'p': "process", 'i': "immutability", 'u': "update",
	}
	azureServices      = map[rune]GrantTerm{'b': "blobs", 'f': "files", 'q': "queues", 't': "tables"}
	azureResourceTypes = map[rune]GrantTerm{'s': "service", 'c': "container", 'o': "object"}
	azureScopes        = map[string]GrantTerm{"c": "entire_container", "d": "entire_directory", "s": "entire_share"}
)

// s3Permissions maps the operation in the "x-id" parameter, which AWS SDKs add, to its permission.
var s3Permissions = map[string]GrantTerm{
	"GetObject": "read", "PutObject": "write", "CopyObject": "write", "UploadPart": "write",
	"CreateMultipartUpload": "write", "CompleteMultipartUpload": "write",
	"DeleteObject": "delete", "DeleteObjects": "delete", "AbortMultipartUpload": "delete", "ListParts": "list",
}

// uploadNames lists the parameters and signed headers that indicate an upload. The URL does not contain
// its HTTP method, so an upload without one of them is indistinguishable from a download.
var uploadNames = urlscan.NewWordSet(`uploadid uploads contentlength contentmd5 contenttype xamzacl xgoogacl
	xgoogresumable xgoogcontentlengthrange`)

// isSingleDownload reports whether g permits nothing except reading the file in the URL's path.
func (g *Grant) isSingleDownload() bool {
	isReadOnly := g.Permissions == nil || slices.Equal(g.Permissions, []GrantTerm{"read"})
	return isReadOnly && g.Scopes == nil && g.URLPattern == ""
}

// getGrant returns the grant of the signed URL link. It omits a URL pattern whose parameter was redacted.
func (a *Annotator) getGrant(link *syntax.Node) Grant {
	grant := a.getMatches().grants[link.ID]
	if grant.URLPattern != "" && parseGrant(link).URLPattern != grant.URLPattern {
		grant.URLPattern, grant.Scopes = "", []GrantTerm{"wildcard"}
	}
	return grant
}

// parseGrant returns the access that the query of the signed URL link states.
func parseGrant(link *syntax.Node) (grant Grant) {
	query := link.Child(syntax.Query)
	if query == nil {
		return grant
	}
	values := map[string]string{}
	for _, param := range query.Params() {
		values[param.NormalizedName()] += param.Value // A repeated "sp" must not hide a permission.
	}
	if values["sv"] != "" && values["sig"] != "" {
		return parseAzureGrant(values)
	}
	if permission := detectObjectPermission(values); permission != "" {
		grant.Permissions = []GrantTerm{permission}
	}
	grant.URLPattern = omitQuery(parseURLPattern(values))
	return grant
}

// parseAzureGrant returns the grant of a SAS. values has its parameters by normalized name.
func parseAzureGrant(values map[string]string) Grant {
	grant := Grant{
		Permissions:   parseCodes(values["sp"], azurePermissions),
		Services:      parseCodes(values["ss"], azureServices),
		ResourceTypes: parseCodes(values["srt"], azureResourceTypes),
	}
	if index := slices.Index(grant.Permissions, "process"); index >= 0 && values["sr"] != "" {
		grant.Permissions[index] = "acl" // "p" means "process" only for queues, which have no "sr".
	}
	if grant.Permissions == nil && values["si"] != "" {
		grant.Permissions = []GrantTerm{"stored_policy"}
	}
	if scope, ok := azureScopes[values["sr"]]; ok {
		grant.Scopes = append(grant.Scopes, scope)
	}
	if grant.Services != nil || grant.ResourceTypes != nil {
		grant.Scopes = append(grant.Scopes, "entire_account")
	}
	return grant
}

// parseCodes returns the distinct terms for the letters in codes. An unknown letter is "other".
func parseCodes(codes string, termsByCode map[rune]GrantTerm) (terms []GrantTerm) {
	for _, code := range codes {
		term, ok := termsByCode[code]
		if !ok {
			term = "other"
		}
		if !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return terms
}

// detectObjectPermission returns the permission of an S3 or Cloud Storage URL, or "" if values has no indication.
func detectObjectPermission(values map[string]string) GrantTerm {
	if permission, ok := s3Permissions[values["xid"]]; ok {
		return permission
	}
	if values["listtype"] != "" {
		return "list"
	}
	for name := range values {
		if uploadNames[name] {
			return "write"
		}
	}
	for header := range strings.SplitSeq(values["xamzsignedheaders"]+";"+values["xgoogsignedheaders"], ";") {
		if uploadNames[urlscan.NormalizeName(header)] {
			return "write"
		}
	}
	return ""
}

// parseURLPattern returns the wildcard resource of a CloudFront policy or the prefix of a Cloud CDN URL, or "".
func parseURLPattern(values map[string]string) string {
	prefix, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(values["urlprefix"], "="))
	if err == nil && urlscan.IsLink(string(prefix)) {
		return string(prefix) + "*"
	}
	resource, expiry := parseCloudFrontPolicy(values["policy"])
	resource, _, _ = strings.Cut(resource, `\?`) // A wildcard in the query matches no other file.
	switch {
	case resource == "" && !expiry.IsZero():
		return "*" // A policy without a resource applies to every file.
	case strings.Contains(resource, "*"):
		return resource
	}
	return ""
}

// omitQuery replaces the query of pattern, which can contain a secret, with "…".
func omitQuery(pattern string) string {
	if base, _, hasQuery := strings.Cut(pattern, "?"); hasQuery {
		return base + "?…"
	}
	return pattern
}
