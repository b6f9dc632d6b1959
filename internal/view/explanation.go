package view

import (
	"strings"

	"urlbot/internal/i18n"
	"urlbot/internal/link/service"
	"urlbot/internal/report"
)

// FormatExplanation returns meaning as one line of plain text, or "" if meaning is nil.
func (f Formatter) FormatExplanation(meaning *report.Explanation) string {
	if meaning == nil {
		return ""
	}
	switch meaning.Kind {
	case report.EncodedValue:
		return joinNonEmpty("; ", formatLayers(f, meaning.Layers)+": "+meaning.Value,
			f.FormatExplanation(meaning.Inner))
	case report.RedirectValue:
		redirectors := formatRedirectors(meaning.Redirect.Redirectors)
		return f.Text("annotation.redirect", meaning.Redirect.Destination, redirectors)
	case report.TokenValue:
		return strings.ReplaceAll(joinLines(formatDescription(f, meaning.Description)), "\n", AnnotationSeparator)
	case report.AnnotatedValue:
		return formatAnnotation(f, meaning.Annotation)
	case report.Base64JSONValue:
		return f.Text("annotation.base64_json", meaning.Value)
	case report.JSONValue:
		return f.Text("annotation.json")
	case report.TextFragmentValue:
		return f.Text("annotation.text_fragment")
	}
	return ""
}

// annotationMessages has a message for each kind of annotation. Its arguments are the owner and the time.
var annotationMessages = [service.AnnotationKindCount]i18n.MessageID{
	service.Date:       "annotation.date",
	service.Expiry:     "annotation.expires",
	service.Created:    "annotation.created",
	service.Identified: "title.service_only",
	service.Campaign:   "annotation.utm_parameter",
	service.ClickID:    "annotation.click_id",
	service.Recipient:  "annotation.recipient",
}

var utmFieldMessages = map[string]i18n.MessageID{
	"source":   "utm.source",
	"medium":   "utm.medium",
	"campaign": "utm.campaign",
	"term":     "utm.term",
	"content":  "utm.content",
}

func formatAnnotation(f Formatter, annotation service.Annotation) string {
	id := annotationMessages[annotation.Kind]
	switch {
	case !annotation.Until.IsZero():
		return formatRange(f, formatTime(annotation.Time), formatTime(annotation.Until))
	case annotation.Kind == service.ClickID && annotation.Owner == "":
		id = "annotation.tracker"
	case annotation.Kind == service.Campaign && annotation.Owner != "":
		id = utmFieldMessages[annotation.Owner]
	case annotation.Kind == service.Expiry && !annotation.Time.After(f.Now):
		id = "annotation.expired"
	}
	return f.Text(id, annotation.Owner, formatTime(annotation.Time))
}
