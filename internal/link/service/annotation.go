package service

import (
	"time"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/tracker"
)

// An Annotation describes what a value means. It contains no text from the input, so it needs
// no redaction.
type Annotation struct {
	Kind     AnnotationKind
	Category Category // set if Kind is Identified
	Owner    string   // the name of the service or the tracker's vendor; for Campaign, the UTM field
	Time     time.Time
	Until    time.Time // set if the value is a time range
}

// An AnnotationKind classifies an [Annotation].
type AnnotationKind uint8

// The annotation kinds.
const (
	NoAnnotation AnnotationKind = iota
	Date                        // a timestamp
	Expiry                      // the expiry time of a link or token
	Created                     // an ID that embeds its creation time
	Identified                  // a link of a recognized service, a JWT or a SAML message
	Campaign                    // a campaign parameter, such as utm_source
	ClickID                     // a tracking parameter that is neither Campaign nor Recipient
	Recipient                   // a tracking parameter that identifies an email's recipient

	AnnotationKindCount
)

// Annotate returns the annotation of n. Its Kind is [NoAnnotation] if there is none.
func (a *Annotator) Annotate(n *syntax.Node) Annotation {
	if r := a.getMatches().rules[n.ID]; r != nil {
		return Annotation{Kind: Identified, Owner: r.Name, Category: r.category}
	}
	match := a.getMatches().values[n.ID]
	if n.Link != nil || match.role == RoleSlidingWindow {
		return Annotation{}
	}
	if expiry, ok := a.getExpiries()[n.ID]; ok {
		return Annotation{Kind: Expiry, Time: expiry}
	}
	if timestamp := detectUnixTime(n); !timestamp.IsZero() {
		if n.Kind == syntax.Field && n.NormalizedName() == "exp" {
			return Annotation{Kind: Expiry, Time: timestamp}
		}
		return Annotation{Kind: Date, Time: timestamp}
	}
	if entry := a.trackers.Lookup(n); entry != nil {
		return annotateTracker(entry, n.Name)
	}
	if created := ParseIDTime(n.Value); !created.IsZero() && (n.IsParam() || n.Kind == syntax.Segment) {
		return Annotation{Kind: Created, Time: created}
	}
	return annotateTimeRole(n, match)
}

func annotateTracker(entry *tracker.Tracker, paramName string) Annotation {
	switch entry.Kind {
	case tracker.Campaign:
		return Annotation{Kind: Campaign, Owner: tracker.GetUTMField(paramName)}
	case tracker.Recipient:
		return Annotation{Kind: Recipient, Owner: entry.Owner}
	}
	return Annotation{Kind: ClickID, Owner: entry.Owner}
}

// annotateTimeRole parses n as a time or a time range if match has a time role.
// It returns the zero Annotation otherwise, or if parsing fails.
func annotateTimeRole(n *syntax.Node, match valueMatch) Annotation {
	if !match.role.isTime() {
		return Annotation{}
	}
	start, end := splitInterval(n.Innermost().Value)
	annotation := Annotation{Kind: Date, Time: parseTime(start), Until: parseTime(end)}
	if annotation.Time.IsZero() && match.rule.UsesUTC {
		annotation.Time = parseTimeAsUTC(start)
	}
	if annotation.Time.IsZero() {
		return Annotation{}
	}
	if match.role == RoleExpires {
		annotation.Kind = Expiry
	}
	return annotation
}
