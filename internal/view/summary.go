package view

import (
	"strings"

	"urlbot/internal/i18n"
	"urlbot/internal/link/service"
	"urlbot/internal/report"
	"urlbot/internal/textutil"
)

const (
	maxSummaryLines = 3
	maxFactRunes    = 80
	maxQueryRunes   = 240
)

// FormatSummary returns summary as plain text, or "" if it is nil.
func (f Formatter) FormatSummary(summary *report.Summary) string {
	return joinLines(buildSummary(f, summary).Lines)
}

// buildSummary returns up to maxSummaryLines lines: the link's destination, its service and its key fields.
// The block is empty if summary is nil.
func buildSummary(f Formatter, summary *report.Summary) Block {
	if summary == nil {
		return Block{}
	}
	block := Block{Kind: Summary}
	var lines []i18n.Line
	if summary.LinkCount > 0 {
		lines = append(lines, formatLinkCount(f, summary))
	}
	if summary.Request != nil {
		lines = append(lines, formatHTTPRequest(f, summary.Request))
	}
	if host := summary.DestinationHost; host != "" {
		lines = append(lines, f.Line("summary.destination", abbreviate(host), formatRedirectors(summary.Redirectors)))
	}
	if link := summary.EmbeddedLink; link != nil {
		line := f.Line("summary.nested_link", abbreviate(link.Host), abbreviate(link.ParamName))
		lines = append(lines, prependHost(link.OuterHost, line))
	}
	if summary.Description != nil {
		lines = append(lines, formatDescription(f, summary.Description)...)
		block.Times = listTimes(summary.Description)
	}
	for last := len(lines) - 1; last >= maxSummaryLines; last-- {
		lines[last-1] = lines[last-1].Join(AnnotationSeparator, lines[last])
		lines = lines[:last]
	}
	block.Lines = lines
	return block
}

func formatLinkCount(f Formatter, summary *report.Summary) i18n.Line {
	line := f.FormatCount("summary.link_count", summary.LinkCount)
	if summary.RedirectCount > 0 {
		line = line.Join(", ", f.FormatCount("summary.redirect_count", summary.RedirectCount))
	}
	return line
}

func formatHTTPRequest(f Formatter, request *report.HTTPRequest) i18n.Line {
	address := abbreviate(request.Host) + strings.TrimSuffix(":"+abbreviate(request.Port), ":")
	address += textutil.TruncateMiddle(request.Path, maxFactRunes)
	return f.Line("summary.title", joinNonEmpty(" ", abbreviate(request.Method), address))
}

// prependHost puts host, if any, at the start of line, where text that the link controls cannot imitate it.
func prependHost(host string, line i18n.Line) i18n.Line {
	if host == "" {
		return line
	}
	return newLine(abbreviate(host), i18n.Bold).Join(AnnotationSeparator, line)
}

// categoryMessages has a title for each category. Its arguments are the service and the sign-in host.
var categoryMessages = [service.CategoryCount]i18n.MessageID{
	service.Uncategorized:  "title.service_only",
	service.Dashboard:      "title.dashboard",
	service.Search:         "title.search",
	service.SignIn:         "title.sign_in",
	service.SignInError:    "title.sign_in_error",
	service.Download:       "title.download",
	service.SignedDownload: "title.signed_download",
	service.Access:         "title.access",
	service.SignedAccess:   "title.signed_access",
	service.Meeting:        "title.meeting",
	service.Map:            "title.service_only",
	service.Directions:     "title.directions",
	service.Event:          "title.event",
	service.Message:        "title.message",
	service.Document:       "title.document",
	service.JWT:            "title.jwt",
	service.EncryptedJWT:   "title.encrypted_jwt",
	service.SAMLRequest:    "title.saml_request",
	service.SAMLResponse:   "title.saml_response",
}

// roleMessages has a message for each role from RoleSource on. Its argument is the value.
var roleMessages = [service.RoleCount]i18n.MessageID{
	service.RoleSource:      "role.source",
	service.RoleLogStream:   "role.log_stream",
	service.RoleClient:      "role.client",
	service.RoleScope:       "role.scope",
	service.RoleIssuer:      "role.issuer",
	service.RoleAudience:    "role.audience",
	service.RoleRedirectURI: "role.returns_to",
}

// formatDescription returns the lines of d: its title, grant, query, status, times, other fields and redirect URIs.
func formatDescription(f Formatter, d *report.Description) []i18n.Line {
	lines := []i18n.Line{formatDescriptionTitle(f, d)}
	details := []i18n.Line{formatGrant(f, d.Grant), formatQuery(d), formatStatus(f, d), formatOtherFacts(f, d)}
	for _, line := range details {
		if len(line) > 0 {
			lines = append(lines, line)
		}
	}
	// Each is truncated separately, so that one cannot hide another. The end of the origin identifies its owner.
	for _, uri := range d.RedirectURIs {
		text := textutil.TruncateMiddle(uri.Origin, maxFactRunes) + textutil.Truncate(uri.Path, maxFactRunes/2)
		lines = append(lines, f.Line(roleMessages[service.RoleRedirectURI], text))
	}
	return lines
}

func formatDescriptionTitle(f Formatter, d *report.Description) i18n.Line {
	separator := ", "
	if d.Category == service.Directions {
		separator = " → "
	}
	subject := textutil.TruncateMiddle(strings.Join(d.Values[service.RoleSubject], separator), maxFactRunes)
	title := f.Text(categoryMessages[d.Category], d.Service, abbreviate(d.SignInHost))
	return prependHost(d.Host, f.Line("summary.title", joinNonEmpty(": ", title, subject)))
}

func formatQuery(d *report.Description) i18n.Line {
	style := i18n.Code
	if d.Category == service.SignInError || d.Category == service.Message { // These are prose.
		style = i18n.Plain
	}
	return newLine(joinAndTruncate(d.Values[service.RoleQuery], " ; ", maxQueryRunes), style)
}

func formatStatus(f Formatter, d *report.Description) i18n.Line {
	line := newLine(joinAndTruncate(d.Values[service.RoleStatus], ", ", maxFactRunes), i18n.Plain)
	line = line.Join(AnnotationSeparator, formatTimes(f, d))
	if d.IsUnverified {
		line = line.Join(AnnotationSeparator, f.Line("annotation.unverified_signature"))
	}
	return line
}

func formatOtherFacts(f Formatter, d *report.Description) (line i18n.Line) {
	for _, param := range d.Params {
		value := textutil.Truncate(param.Value, maxFactRunes)
		line = line.Join(AnnotationSeparator, f.Line("summary.parameter", abbreviate(param.Name), value))
	}
	for role := service.RoleSource; role < service.RoleRedirectURI; role++ {
		if value := joinAndTruncate(d.Values[role], ", ", maxFactRunes); value != "" {
			line = line.Join(AnnotationSeparator, f.Line(roleMessages[role], value))
		}
	}
	return line
}

func joinAndTruncate(values []string, separator string, maxRunes int) string {
	return textutil.SanitizeLine(textutil.Truncate(strings.Join(values, separator), maxRunes))
}
