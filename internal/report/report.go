// Package report defines the result of a request. A [Report] is plain data without syntax-tree nodes, so
// its consumers (the view, --json, --csv and codec/link) never parse a link. [Build] creates it.
package report

import (
	"slices"

	"urlbot/codec"
	"urlbot/internal/link/diff"
	"urlbot/internal/link/edit"
)

// A Job is the kind of work that a request asks for.
type Job uint8

// The jobs.
const (
	Decoding  Job = iota // decode a text and analyze its links
	Encoding             // percent-encode a text
	Editing              // modify the links in a text, or extract values from them
	Comparing            // list the differences between two links
)

// A Report is the result of one request. A field whose comment starts with "With" is set only if the
// request includes that member of [Parts].
type Report struct {
	Result          // of the entire text
	Lines  []Result // With PerLine, in place of Output, ModeOutputs, Warnings and Summary.

	Job       Job
	Options   Options
	Input     string // the text of the request; redacted if the report is shared
	Text      string // the text that was analyzed: Input after any edits
	LineCount int

	Differences      []diff.Difference // for Comparing, or if HasSameAddress is set
	RemovedEncodings []OuterEncoding
	Documents        []Document // Requires Documents.
	ParamsJSON       string     // Requires Documents: the parameters of the links.
	Variants         Variants
	Sharing          *Sharing // nil unless the report is for other users

	// Requires Comparison: Text has two links with the same host and path, and no parameter outside them.
	HasSameAddress bool
	// Requires Comparison: set if Text has an OAuth request and one other link.
	RedirectComparison *RedirectComparison
	// Requires ParamList: the editable parameter list of Text, if Text is a single link.
	ParamList string
	// Requires Privacy: sharing would redact something in Text, possibly inside a tracking parameter.
	HasPrivateValues bool
	// Requires Privacy: Text still contains a secret of Input, but an edit removed the context that identified it.
	HasUnrecognizedSecret bool
	// Requires Privacy: a short digest of each ID in Text that sharing would truncate.
	IDDigests []string
}

// A Result is the output and the analysis of a text, or of one of its lines.
type Result struct {
	Output      string
	ModeOutputs []ModeOutput // for "encode --all"
	LayerCount  int          // the maximum number of percent-encoding layers removed from a line
	Warnings    []Warning
	Changes     []edit.Change // the changes of a multi-line text are on its first line
	Links       []Link
	Params      []Param  // Requires Params: the parameters outside any link, such as a token's claims.
	Summary     *Summary // Requires Summaries; nil if there is nothing to summarize.
}

// A ModeOutput is the output in one encoding mode.
type ModeOutput struct {
	Mode   string // the name of the mode's option, such as "strict"
	Output string
}

// Options are the options of a request that affect how its report is displayed.
type Options struct {
	Mode    string // "" for the default mode
	Charset string // the canonical name

	KeepEscapes    bool // --keep
	EncodeWhole    bool // "encode --whole"
	Plus, KeepPlus bool
	MultipleLayers bool // more than one layer of percent-encoding was requested

	Get, Pairs, Fix, Defang, Mask bool
}

// Variants are alternative outputs, and the follow-up requests that would change the output.
// Except for PlusDecoded, they are set only with [Alternatives] in a report that is not shared.
type Variants struct {
	// PlusDecoded is the output with each "+" of a query as a space, as in the parameter table. A "+" that
	// has a warning is kept. Without Alternatives it equals the output.
	PlusDecoded string
	// AsLinks has the repaired links, one per line, if entire links were encoded in the default mode.
	AsLinks string
	// FullyDecoded is the output without any layer, if all of the text is encoded more than once.
	FullyDecoded string
	// Windows1252 is the report in that charset, if the bytes are invalid UTF-8 but plausible Western text.
	Windows1252 *Report
	// Joined is the report of the link without its line breaks, if it appears to be wrapped across lines.
	Joined *Report

	CanDecodeAgain bool // removing one more layer would change the output
	CanDecodePlus  bool // a line without a link has a "+", which only --plus decodes
	CanFix         bool // --fix would repair the cause of a warning
	ModesDiffer    bool // the encoding modes give different outputs
}

// An OuterEncoding is an encoding that was removed from the text around the links.
type OuterEncoding string

// The outer encodings.
const (
	BackslashEscapes OuterEncoding = "backslash_escapes"
	QuotedPrintable  OuterEncoding = "quoted_printable"
	Defanging        OuterEncoding = "defanging"
	HTMLEntities     OuterEncoding = "html_entities"
	AWSEscapes       OuterEncoding = "aws_escapes"
)

// HasWarning reports whether r has a warning with code.
func (r *Result) HasWarning(code codec.Code) bool {
	return slices.ContainsFunc(r.Warnings, func(w Warning) bool { return w.Code == code })
}

// HasRejection reports whether a link was left unchanged because it could not be edited safely.
func (r *Result) HasRejection() bool {
	return slices.ContainsFunc(r.Changes, func(c edit.Change) bool { return c.Kind == edit.Rejected })
}

// HasStructure reports whether r has any link or parameter.
func (r *Result) HasStructure() bool { return len(r.Links)+len(r.Params) > 0 }

// CanKeepPlus reports whether [Variants.PlusDecoded] differs from the output.
func (r *Report) CanKeepPlus() bool { return r.Variants.PlusDecoded != r.Output }
