package edit

import (
	"fmt"
	"strings"
)

// An Error is the reason why an edit of a link was rejected.
type Error struct {
	Kind ErrorKind
	// Name is the parameter's name or path, the redirector's name, or the character at which the
	// link may end, depending on Kind. It may be empty.
	Name  string
	Paths []string // the paths of the matching parameters, if Name is ambiguous
	Line  int      // the one-based line number, or 0 if there is none
}

// An ErrorKind classifies an [Error].
type ErrorKind string

// The values of [ErrorKind]. The strings are identifiers in the public API and must not change;
// [Error.Error] returns the description.
const (
	Ambiguous               ErrorKind = "the name stands in several places"
	ReadOnly                ErrorKind = "the value lies inside one that is signed or compressed"
	Overlap                 ErrorKind = "two changes overlap"
	NotWritable             ErrorKind = "the value cannot be written there"
	MalformedPair           ErrorKind = "a line is not name=value"
	AmbiguousEnd            ErrorKind = "the link may run into the text after it"
	AmbiguousFieldDelimiter ErrorKind = "the line may be a row of a table"
	AmbiguousTrackerEnd     ErrorKind = "what would go with a tracker may be other text"
	RawSpace                ErrorKind = "a space may or may not end the link"
	NestedParameter         ErrorKind = "a tracker's value holds another parameter"
	ConflictingDestinations ErrorKind = "a wrapper states two destinations"
	SoftBreak               ErrorKind = "a mail's soft line break cuts the link"
	ContinuedLine           ErrorKind = "the link is split across lines"
	Syntax                  ErrorKind = "the new link cannot be written in the text around it"
	LimitExceeded           ErrorKind = "the text is too large or too deep to be read whole"
)

// Error returns a one-line description. It can contain parameter names from the input, but no values.
func (e *Error) Error() string {
	switch e.Kind {
	case Ambiguous:
		quotedPaths := fmt.Sprintf("%q", strings.Join(e.Paths, ", ")) // A decoded name can contain a line break.
		return fmt.Sprintf("parameter name %q is ambiguous: matches %s", e.Name, quotedPaths[1:len(quotedPaths)-1])
	case ReadOnly:
		return e.formatTarget() + " is read-only: it is inside a signed or compressed value"
	case Overlap:
		return "two edits overlap"
	case NotWritable:
		return e.formatTarget() + " is not writable: the enclosing format cannot represent the edit"
	case MalformedPair:
		return fmt.Sprintf("line %d is not a name=value pair", e.Line)
	case AmbiguousEnd:
		return fmt.Sprintf("ambiguous URL end: %q may belong to the adjacent text", e.Name)
	case AmbiguousFieldDelimiter:
		return fmt.Sprintf("ambiguous URL end: %q may be a field delimiter", e.Name)
	case AmbiguousTrackerEnd:
		return fmt.Sprintf("ambiguous URL end: text after %q may not belong to the tracking parameter", e.Name)
	case RawSpace:
		return "ambiguous URL end: unencoded whitespace may be part of the URL"
	case NestedParameter:
		return fmt.Sprintf("the value of tracking parameter %q contains another parameter", e.Name)
	case ConflictingDestinations:
		return fmt.Sprintf("the redirect URL of %q has conflicting destinations", e.Name)
	case SoftBreak:
		return "the URL is split by a quoted-printable soft line break"
	case ContinuedLine:
		return "the URL is split by a line continuation"
	case Syntax:
		return "the edited URL cannot be represented in the enclosing syntax"
	case LimitExceeded:
		return "the input exceeds the parser's size or depth limit"
	}
	return string(e.Kind)
}

func (e *Error) formatTarget() string {
	if e.Name == "" {
		return "the edited range"
	}
	return fmt.Sprintf("parameter %q", e.Name)
}
