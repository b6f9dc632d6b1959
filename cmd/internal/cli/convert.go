package cli

import (
	"errors"
	"io"
	"iter"
	"strconv"

	"urlbot/cmd/internal/input"
	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/link/edit"
	"urlbot/internal/link/record"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/report"
	"urlbot/internal/view"
)

// maxDiagnostics limits the warnings printed to stderr, and separately the rejected edits. The excess is counted.
const maxDiagnostics = 100

// runConvert runs "encode" or "decode" on the text in cmd or, if there is none, on stdin.
func runConvert(c *console, cmd command.Command, rules *ruleset.Set) int {
	cmd.Rules = rules
	if err := engine.Validate(cmd.Request); err != nil {
		return c.fail(exitUsage, c.writer.FormatError(err))
	}
	batches := input.Batches(c.Stdin, getInputOptions(cmd, c.Streams))
	if cmd.HasText {
		batches = func(yield func(input.Batch, error) bool) {
			yield(input.Batch{Text: cmd.Text, Ending: "\n", Line: 1}, nil)
		}
	} else if c.StdinIsTerminal {
		c.warn(c.writer.Line("cli.input_prompt"))
	}
	f := &formatter{cmd: cmd, writer: c.writer, screen: c.Screen, isTerminal: c.StdoutIsTerminal}
	return printResults(c, convertInParallel(batches, f.formatBatch), !cmd.HasText)
}

// getInputOptions returns how cmd reads stdin.
func getInputOptions(cmd command.Command, streams Streams) input.Options {
	options := input.Options{
		BufferInput: cmd.Whole || cmd.Diff || cmd.Pairs || cmd.CSV,
		YieldEmpty:  cmd.Diff,
		Interactive: streams.StdinIsTerminal,
	}
	if cmd.Rewrites() {
		options.Grouping = &record.Options{Lookahead: cmd.ModifiesLinks() && !options.Interactive, Fields: cmd.Mask}
		hasOtherFormat := cmd.Get != nil || cmd.Pairs || cmd.CSV || cmd.JSON || cmd.Table || streams.StdoutIsTerminal
		options.Verbatim = !hasOtherFormat
	}
	return options
}

// A batchResult is a batch of input with its output and diagnostics.
type batchResult struct {
	input.Batch
	output       []byte
	writeOutput  func(io.Writer) error // replaces output if that is too large to buffer
	warnings     diagnosticList
	rejections   diagnosticList // separate, so that warnings cannot use up their limit
	hasRejection bool           // an edit was rejected, so the exit status is 1
	err          error          // output covers only the lines before the error
}

// printResults writes each output to stdout and its diagnostics to stderr, and returns the exit status.
func printResults(c *console, results iter.Seq[*batchResult], showLineNumbers bool) int {
	w := c.writer
	status, warningCount, rejectionCount := exitOK, 0, 0
	for result := range results {
		_, err := c.Stdout.Write(result.output)
		if result.writeOutput != nil {
			err = result.writeOutput(c.Stdout)
		}
		if err != nil {
			return c.reportError(err)
		}
		printDiagnostics(c, result.rejections, rejectionCount, showLineNumbers)
		rejectionCount += result.rejections.count
		printDiagnostics(c, result.warnings, warningCount, showLineNumbers)
		warningCount += result.warnings.count
		if result.hasRejection {
			status = exitFailure
		}

		switch requestMessage := w.FormatError(result.err); {
		case requestMessage != nil:
			return c.fail(exitUsage, requestMessage)
		case errors.Is(result.err, input.ErrTooLong):
			limitMiB := w.FormatNumber(input.MaxValueBytes >> 20)
			return c.fail(exitFailure, w.Line("cli.value_too_long", strconv.Itoa(result.Line), limitMiB))
		case errors.Is(result.err, input.ErrInvalidUTF16):
			return c.fail(exitFailure, w.Line("request_error.invalid_utf16"))
		case errors.Is(result.err, input.ErrLineTruncated):
			// Keep reading: after an exit, the shell would execute the remaining pasted lines.
			status = c.fail(exitFailure, w.Line("cli.line_truncated", w.FormatNumber(input.MaxTerminalLineBytes)))
		case result.err != nil:
			return c.reportError(result.err)
		}
	}
	if rejectionCount > maxDiagnostics {
		c.warn(w.FormatCount("edit.omitted_rejection_count", rejectionCount-maxDiagnostics))
	}
	if warningCount > maxDiagnostics {
		c.warn(w.FormatCount("diagnostic.omitted_count", warningCount-maxDiagnostics))
	}
	return status
}

// A diagnostic is a warning or, if Warning.Code is empty, a change made on Warning.Line.
type diagnostic struct {
	report.Warning
	change edit.Change
}

// A diagnosticList stores the first maxDiagnostics items, and counts all of them.
type diagnosticList struct {
	items []diagnostic
	count int
}

func (l *diagnosticList) add(d diagnostic) {
	l.count++
	if len(l.items) < maxDiagnostics {
		l.items = append(l.items, d)
	}
}

// printDiagnostics prints the items of list that are within maxDiagnostics, given previousCount earlier ones.
func printDiagnostics(c *console, list diagnosticList, previousCount int, showLineNumbers bool) {
	remaining := max(maxDiagnostics-previousCount, 0)
	for _, d := range list.items[:min(len(list.items), remaining)] {
		c.warn(formatDiagnostic(c.writer, d, showLineNumbers))
	}
}

func formatDiagnostic(w view.Formatter, d diagnostic, showLineNumber bool) i18n.Line {
	switch {
	case d.Code != "":
		return w.FormatPosition(d.Warning, showLineNumber).Join(" ", w.FormatWarning(d.Warning))
	case showLineNumber && d.change.Kind != edit.Rejected: // The message of a rejection includes its line number.
		return w.Line("diagnostic.line", strconv.Itoa(d.Line)).Join(" ", w.FormatChange(d.change))
	}
	return w.FormatChange(d.change)
}
