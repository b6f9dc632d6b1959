// Package engine executes requests. Slack and the terminal each convert user input into a [Request].
// [Run] returns its report, and a [Converter] streams its output without building a report.
// Warnings and errors are codes and values here; package view formats them.
package engine

import (
	"urlbot/codec"
	"urlbot/internal/i18n"
	"urlbot/internal/link/record"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/report"
)

// An Op is the subcommand of a request.
type Op string

// The subcommands.
const (
	Encode Op = "encode"
	Decode Op = "decode"
)

// A Mode is an encoding mode. Its value is the name of its option.
type Mode string

// The modes. The default is Component.
const (
	Component Mode = "component"
	Strict    Mode = "strict"
	Form      Mode = "form"
	FullURL   Mode = "url"
	All       Mode = "all" // one output for each of the other modes
)

// Modes lists the modes except All, each at the index of its [codec.Mode].
var Modes = [...]Mode{codec.Component: Component, codec.Strict: Strict, codec.Form: Form, codec.FullURL: FullURL}

// MaxLayers is the maximum number of percent-encoding layers that one request removes.
const MaxLayers = 10

// A Request is a text and the options to apply to it.
type Request struct {
	Op   Op
	Text string
	EncodeOptions
	DecodeOptions
	EditOptions
	Diff    bool
	Whole   bool // treat Text as one value, and not as one value per line
	Charset string
	Lang    i18n.Lang

	Composed   bool                 // Text passed through Slack's message composer
	LateOption bool                 // the last word of Text looks like an option
	Labels     []MisleadingLinkText // the misleading link texts of the message that Text is from

	// Stream is set if Text is part of piped input.
	Stream bool
	// InElement is set if Text is part of an XML or HTML element that is too large for one record.
	InElement bool
	// FirstLine is the line number at which Text starts. Zero means 1.
	FirstLine int
	// Records, if set, is Text split into records. [Run] edits each of them separately.
	Records []record.Record

	// Rules has the built-in and the custom rules. Nil means only the built-in rules.
	Rules *ruleset.Set
	// Parts lists the optional parts of the report that the caller reads.
	Parts report.Parts
	// Sharing, if set, makes [Run] redact the report for other users.
	Sharing *Sharing
}

// A MisleadingLinkText records that the link text in a message names a different host than its URL.
type MisleadingLinkText = report.MisleadingLinkText

// EncodeOptions control the encoding of a text, or of the new values of an edit.
type EncodeOptions struct {
	Mode        Mode
	KeepEscapes bool // keep existing escapes
}

// DecodeOptions control the decoding of a text.
type DecodeOptions struct {
	Plus            bool // decode "+" as a space
	Repeat          bool // remove up to MaxLayers layers
	ExtraLayerCount int  // the number of layers to remove after the first
	KeepPlus        bool // keep the "+" of a query in [report.Variants.PlusDecoded]
}

// EditOptions specify operations on the links in a text. If any is set, the text is neither encoded nor decoded.
type EditOptions struct {
	Set       []string // each is "name=value"
	Remove    []string
	Get       []string
	Pairs     bool
	Fix       bool
	Clean     bool
	Defang    bool
	Mask      bool
	ParamList string // the parameter list of the link in Text, as edited by the user
	CSV       bool
}

// Sharing has the options of a report that other users will see.
type Sharing struct {
	// IsFromMessage is set if the text is already visible in the conversation, so its IDs are not truncated.
	IsFromMessage bool
	// VisibleIDs has the [report.Report.IDDigests] of a text that is visible in the conversation. Those IDs are not
	// truncated either.
	VisibleIDs []string
	// Selected has the [report.Choice] positions of the values to post unredacted.
	Selected []string
}

// ModifiesLinks reports whether an option changes the parameters or the encoding of links.
func (o *EditOptions) ModifiesLinks() bool {
	return o.Set != nil || o.Remove != nil || o.Fix || o.Clean || o.ParamList != ""
}

// Rewrites reports whether an option rewrites the text in place.
func (o *EditOptions) Rewrites() bool { return o.ModifiesLinks() || o.Defang || o.Mask }

// Job returns the kind of work that r asks for.
func (r *Request) Job() report.Job {
	switch {
	case r.Rewrites() || r.Get != nil || r.Pairs || r.CSV:
		return report.Editing
	case r.Op == Encode:
		return report.Encoding
	case r.Diff:
		return report.Comparing
	}
	return report.Decoding
}
