package edit

import "urlbot/codec"

// A Result is the edited text and the list of changes.
type Result struct {
	Text    string
	Changes []Change // rejections first
}

// A Change describes one modification of a link, a side effect, or a rejection.
type Change struct {
	Kind         ChangeKind
	Name         string // the slash-separated path of the parameter; for Unwrapped, the redirector's name
	Old, New     string
	RepairedCode codec.Code // set if Kind is Fixed
	Err          *Error     // set if Kind is Rejected
	// LineIndex is the zero-based line of the link in the text. A rejection uses Err.Line instead.
	LineIndex int
}

// A ChangeKind classifies a [Change].
type ChangeKind uint8

// The values of [ChangeKind].
const (
	Set ChangeKind = iota
	Added
	Removed
	Moved
	Renamed
	NotFound // the link has no parameter with the requested name
	Unwrapped
	SignatureInvalidated
	Rejected // the link is unchanged
	Fixed
	SkippedRestOfLine // --fix did not treat the text after a space as part of the link
	RedactedUnparsed  // --mask exceeded a parse limit, and redacted all the unparsed text

	ChangeKindCount // the number of kinds
)
