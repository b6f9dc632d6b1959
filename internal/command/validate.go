package command

import (
	"cmp"
	"slices"
	"strings"
	"urlbot/internal/report"

	"urlbot/internal/engine"
	"urlbot/internal/textutil"
)

// validateOptions returns an error if one of options does not apply to c.Op on surface, if two of
// them conflict, or if c both sets and removes the same parameter.
func (c *Command) validateOptions(options []*Option, surface Surface) *engine.RequestError {
	for _, option := range options {
		op := c.Op
		if c.Job() == report.Editing && op != "" {
			op = cmp.Or(option.Op, op) // An edit accepts the options of both operations.
		}
		if !option.AppliesTo(op, surface) && !c.isSubcommandOption(option) {
			return newInapplicableOptionError(option, surface)
		}
		for _, other := range options {
			if slices.Contains(strings.Fields(option.conflicts), other.Name) {
				return newConflictError("--"+option.Name, "--"+other.Name)
			}
		}
	}
	for _, pair := range c.Set {
		if name, _, _ := strings.Cut(pair, "="); slices.Contains(c.Remove, name) {
			name = engine.TruncateArgument(name)
			return newConflictError("--set "+name, "--remove "+name)
		}
	}
	return nil
}

func (c *Command) isSubcommandOption(option *Option) bool {
	return option.Subcommand != "" && option.Subcommand == c.Subcommand
}

func newConflictError(option, otherOption string) *engine.RequestError {
	return &engine.RequestError{
		Code:        "request_error.conflicting_options",
		Argument:    option,
		Alternative: otherOption,
	}
}

// newInapplicableOptionError returns an error that names the surface or operation that accepts option.
func newInapplicableOptionError(option *Option, surface Surface) *engine.RequestError {
	err := &engine.RequestError{Code: "request_error.encode_or_decode_only", Argument: "--" + option.Name}
	switch {
	case option.Surface == Slack && surface != Slack:
		err.Code = "request_error.slack_only"
	case option.Surface == Terminal && surface != Terminal:
		err.Code = "request_error.terminal_only"
	case option.Subcommand != "":
		err.Code = "request_error.subcommand_only"
		err.Alternative = option.Subcommand
	case option.Op == engine.Encode:
		err.Code = "request_error.encode_only"
	case option.Op == engine.Decode:
		err.Code = "request_error.decode_only"
	}
	return err
}

// newUnknownOptionError returns the error for an undefined option name. It suggests the applicable
// option with the smallest edit distance, if that is at most one edit for every three bytes of name.
func (c *Command) newUnknownOptionError(name string, surface Surface) *engine.RequestError {
	err := &engine.RequestError{Code: "request_error.unknown_option", Argument: "--" + engine.TruncateArgument(name)}
	name = strings.ToLower(name[:min(len(name), 20)])
	bestDistance := 1 + max(len(name)/3, 1)
	for _, option := range All {
		distance := textutil.EditDistance(name, option.Name)
		if len(name) >= 3 && (strings.HasPrefix(option.Name, name) || strings.HasPrefix(name, option.Name)) {
			distance = min(distance, 1)
		}
		if distance < bestDistance && (option.AppliesTo(c.Op, surface) || c.isSubcommandOption(&option)) {
			bestDistance = distance
			err.Code = "request_error.misspelled_option"
			err.Alternative = "--" + option.Name
		}
	}
	return err
}
