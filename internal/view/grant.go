package view

import (
	"strings"

	"urlbot/internal/i18n"
	"urlbot/internal/link/service"
	"urlbot/internal/textutil"
)

var grantMessages = map[service.GrantTerm]i18n.MessageID{
	"read":             "grant.read",
	"add":              "grant.add",
	"create":           "grant.create",
	"write":            "grant.write",
	"delete":           "grant.delete",
	"delete_version":   "grant.delete_version",
	"permanent_delete": "grant.permanent_delete",
	"list":             "grant.list",
	"tags":             "grant.tags",
	"find":             "grant.find",
	"move":             "grant.move",
	"execute":          "grant.execute",
	"ownership":        "grant.ownership",
	"acl":              "grant.acl",
	"process":          "grant.process",
	"immutability":     "grant.immutability",
	"update":           "grant.update",
	"stored_policy":    "grant.stored_policy",
	"other":            "grant.other",
	"blobs":            "grant.blobs",
	"files":            "grant.files",
	"queues":           "grant.queues",
	"tables":           "grant.tables",
	"service":          "grant.service",
	"container":        "grant.container",
	"object":           "grant.object",
	"entire_container": "grant.entire_container",
	"entire_directory": "grant.entire_directory",
	"wildcard":         "grant.wildcard",
	"entire_share":     "grant.entire_share",
	"entire_account":   "grant.entire_account",
}

// formatGrant returns the permissions and the scope of a signed URL.
func formatGrant(f Formatter, grant service.Grant) i18n.Line {
	line := formatGrantTerms(f, "summary.permissions", grant.Permissions).
		Join(AnnotationSeparator, formatGrantTerms(f, "summary.scope", grant.Scopes)).
		Join(AnnotationSeparator, formatGrantTerms(f, "summary.services", grant.Services)).
		Join(AnnotationSeparator, formatGrantTerms(f, "summary.resource_types", grant.ResourceTypes))
	if grant.URLPattern != "" {
		pattern := textutil.TruncateMiddle(grant.URLPattern, maxFactRunes)
		line = line.Join(AnnotationSeparator, f.Line("summary.url_pattern", pattern))
	}
	return line
}

// formatGrantTerms returns the message id with terms as its argument, or nil if terms is empty.
func formatGrantTerms(f Formatter, id i18n.MessageID, terms []service.GrantTerm) i18n.Line {
	if len(terms) == 0 {
		return nil
	}
	names := make([]string, len(terms))
	for i, term := range terms {
		names[i] = f.Text(grantMessages[term])
	}
	return f.Line(id, strings.Join(names, ", "))
}
