package view

import (
	"errors"
	"strings"

	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/link/edit"
	"urlbot/internal/textutil"
)

var editErrorMessages = map[edit.ErrorKind]i18n.MessageID{
	edit.Ambiguous:               "edit_error.ambiguous",
	edit.ReadOnly:                "edit_error.read_only",
	edit.Overlap:                 "edit_error.overlap",
	edit.NotWritable:             "edit_error.not_writable",
	edit.MalformedPair:           "edit_error.no_pair",
	edit.AmbiguousEnd:            "edit_error.ambiguous_end",
	edit.AmbiguousFieldDelimiter: "edit_error.may_be_row",
	edit.AmbiguousTrackerEnd:     "edit_error.may_be_list",
	edit.RawSpace:                "edit_error.raw_space",
	edit.NestedParameter:         "edit_error.hidden_parameter",
	edit.ConflictingDestinations: "edit_error.two_destinations",
	edit.SoftBreak:               "edit_error.soft_break",
	edit.ContinuedLine:           "edit_error.continued_line",
	edit.Syntax:                  "edit_error.syntax",
	edit.LimitExceeded:           "edit_error.limit_exceeded",
}

// FormatError returns the message for an error of package engine or command: an [*engine.RequestError] or
// an [*edit.Error]. It returns nil for any other error.
func (f Formatter) FormatError(err error) i18n.Line {
	if e, ok := errors.AsType[*engine.RequestError](err); ok {
		return formatErrorMessage(f, e.Code, e.Argument, e.Alternative, e.Count)
	}
	if e, ok := errors.AsType[*edit.Error](err); ok {
		return formatErrorMessage(f, editErrorMessages[e.Kind], e.Name, strings.Join(e.Paths, ", "), e.Line)
	}
	return nil
}

func formatErrorMessage(f Formatter, id i18n.MessageID, argument, alternative string, count int) i18n.Line {
	const maxAlternativeRunes = 600
	return f.Line(id, abbreviate(argument), textutil.Truncate(alternative, maxAlternativeRunes), f.FormatNumber(count))
}
