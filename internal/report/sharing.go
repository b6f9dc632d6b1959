package report

import (
	"urlbot/internal/link/secret"
	"urlbot/internal/link/syntax"
)

// Sharing describes what was removed from a report that other users will see.
type Sharing struct {
	HasRedactions bool       // a value was redacted or truncated
	Redacted      []Location // secrets and personal data, in text order
	Truncated     []Location // opaque values, in text order
	Choices       []Choice
	// HasOmittedProse is set if the words around the links were removed.
	HasOmittedProse bool
	// SingleLink is set if the text is only a link, which is posted so that it can be opened.
	SingleLink *SingleLink
	// ContainsSecret is the final check before posting. It reports whether message contains a secret of
	// the input: literally, percent-encoded or defanged. It is a function so that the report exposes no secret.
	ContainsSecret func(message string) bool
}

// A Choice is a redacted ID or personal value that the sharer may select to post unredacted.
type Choice struct {
	Position string // identifies the value in a later request
	Prefix   string // the first characters of the value; only the sharer may see them
	Location Location
}

// A Location names a value by its parameter, or by its region if ParamName is empty.
type Location struct {
	ParamName string
	Region    Region
}

// A Region is the part of the text that contains a value without a name.
type Region uint8

// The regions.
const (
	TextRegion Region = iota
	LinkRegion
	HostRegion
	PathRegion
)

// A SingleLink describes how a link that is shared alone differs from the input.
type SingleLink struct {
	Redirectors []string // removed from the link, or from a link nested in it
	Trackers    []string // the names of the first MaxQuoted tracking parameters that were removed
	// HadMailFilter is set if a redirector was a mail filter, which a click would now bypass.
	HadMailFilter bool
	// HasAlteredValue is set if a redirector was removed from a parameter, so the link may no longer work.
	HasAlteredValue bool
}

func buildSharing(source *Source) *Sharing {
	redactions, link := source.Redactions, source.SingleLink
	redacted := redactions.copy
	sharing := &Sharing{
		HasRedactions:   redacted.RedactedCount+redacted.TruncatedCount > 0,
		HasOmittedProse: source.HasOmittedProse,
		ContainsSecret:  redactions.containsSecret,
	}
	sharing.addLocations(redacted.Spans, redacted.Root)
	for _, choice := range redacted.Choices {
		sharing.Choices = append(sharing.Choices, Choice{choice.Position, choice.Prefix, locateNode(choice.Node)})
	}
	if link != nil {
		sharing.SingleLink = new(*link)
		sharing.SingleLink.Trackers = nil
		for _, name := range link.Trackers {
			sharing.SingleLink.Trackers = append(sharing.SingleLink.Trackers, redactions.redactText(name))
		}
	}
	return sharing
}

// addLocations records the spans of n and its descendants, except those inside an entirely redacted value.
func (s *Sharing) addLocations(spans secret.Spans, n *syntax.Node) {
	coveringClass := spans.GetCoveringClass(n)
	for _, span := range spans[n] {
		switch {
		case span.Class < coveringClass:
		case span.Class >= secret.Personal:
			s.Redacted = append(s.Redacted, locateNode(n))
		default:
			s.Truncated = append(s.Truncated, locateNode(n))
		}
	}
	if coveringClass >= secret.Personal {
		return
	}
	for i := range n.Children() {
		s.addLocations(spans, &n.Children()[i])
	}
}

func locateNode(n *syntax.Node) Location {
	name := n.EnclosingParamName()
	switch {
	case name != "" || n == nil:
		return Location{ParamName: name}
	case n.Kind == syntax.Host:
		return Location{Region: HostRegion}
	case n.Component == syntax.InPath:
		return Location{Region: PathRegion}
	case n.Link != nil || n.EnclosingLink() != nil:
		return Location{Region: LinkRegion}
	}
	return Location{Region: TextRegion}
}
