package ruleset

import (
	"fmt"
	"strconv"
)

// An Error is the reason why a rules file was rejected. It never contains a value from the file, because the file
// describes what the user keeps secret.
type Error struct {
	Kind  ErrorKind
	Line  int    // 1-based; 0 if unknown
	Key   string // the invalid key, if any
	Limit int    // the limit that was exceeded, if any
	Cause error  // the operating system's error, for Unreadable
}

// An ErrorKind classifies an [Error].
type ErrorKind string

// The values of [ErrorKind]. Their text is part of the public API of codec/link.
const (
	Unreadable     ErrorKind = "the file cannot be read"
	TooLarge       ErrorKind = "the file is too large"
	NotYAML        ErrorKind = "this is not YAML"
	SecondDocument ErrorKind = "the file has a second document"
	BadVersion     ErrorKind = "only version 1 is known"
	UnknownKey     ErrorKind = "the key is unknown"
	RepeatedKey    ErrorKind = "the key stands twice"
	Missing        ErrorKind = "the key is missing or empty"
	NotAList       ErrorKind = "a list is expected"
	NotAMapping    ErrorKind = "keys and values are expected"
	NotAString     ErrorKind = "one value is expected"
	OddQuotes      ErrorKind = "the value has curly quotes or a control character"
	TooMany        ErrorKind = "there are too many"
	NameOrPattern  ErrorKind = "a secret has either a name or a pattern"
	BadName        ErrorKind = "this is not a parameter's name"
	SecretParam    ErrorKind = "a wrapper's parameter has a secret's name"
	BadPattern     ErrorKind = "the pattern is not RE2"
	LongPattern    ErrorKind = "the pattern is too long"
	EmptyPattern   ErrorKind = "the pattern matches the empty text"
	BadHost        ErrorKind = "this is not a host"
	PublicHost     ErrorKind = "anybody can have such a host"
	BadPath        ErrorKind = "this is not the start of a path"
)

func (e *Error) Error() string {
	text := "rules: "
	if e.Line > 0 {
		text += "line " + strconv.Itoa(e.Line) + ": "
	}
	if e.Key != "" {
		text += strconv.Quote(e.Key) + ": "
	}
	text += string(e.Kind)
	if e.Cause != nil {
		text += ": " + e.Cause.Error()
	}
	return text
}

// Unwrap returns e.Cause.
func (e *Error) Unwrap() error { return e.Cause }

// newSyntaxError keeps only the line number from err, because the YAML library's message may quote the file.
func newSyntaxError(err error) *Error {
	e := &Error{Kind: NotYAML}
	_, _ = fmt.Sscanf(err.Error(), "yaml: line %d", &e.Line) // Some messages have no line.
	return e
}
