package cli

import (
	"slices"
	"urlbot/cmd/internal/terminal"
	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/report"
	"urlbot/internal/view"
)

// A formatter produces the output of "encode" and "decode". It is safe for concurrent use.
type formatter struct {
	cmd        command.Command
	writer     view.Formatter
	screen     terminal.Screen
	isTerminal bool // stdout is a terminal
}

// formatBatch converts the input in result, and stores the output in the format that the command
// selects: CSV, JSON, the full analysis, or only the converted text (the default for a pipe).
func (f *formatter) formatBatch(result *batchResult) {
	cmd := &f.cmd
	request := cmd.Request
	request.Text = result.Text
	request.Stream = !cmd.HasText && !result.IsEntireInput
	request.InElement = result.InElement
	if cmd.CSV { // --csv buffers all lines, but parses each one separately.
		request.Stream = !cmd.HasText && !cmd.Whole
	}
	switch {
	case cmd.CSV:
		result.err = f.formatCSV(result, request)
	case cmd.JSON && cmd.Diff:
		result.err = f.formatDiffJSON(result, request)
	case cmd.JSON:
		result.err = f.formatValuesJSON(result, request)
	case cmd.Diff || cmd.Table || f.isTerminal:
		result.err = f.formatAnalysis(result, request)
	case request.Job() == report.Editing:
		result.err = formatEdited(result, request)
	default:
		result.err = formatPlain(result, request)
	}
}

// formatAnalysis appends the summary, the warnings and the table for the entire batch.
func (f *formatter) formatAnalysis(result *batchResult, request engine.Request) error {
	request.Parts = report.ForTerminal
	if request.Stream {
		request.Records, request.FirstLine = slices.Collect(result.Records(false)), result.Line
	}
	r, err := engine.Run(request)
	if err != nil {
		return err
	}
	result.hasRejection = r.HasRejection()
	result.output = append(result.output, f.screen.Render(f.writer.BuildResponse(r))...)
	return nil
}

// formatPlain appends one line of output per value or, with --all, one "mode<TAB>output" line per mode.
func formatPlain(result *batchResult, request engine.Request) error {
	converter, err := engine.NewConverter(request)
	if err != nil {
		return err
	}
	for line, text := range engine.Lines(result.Text, request.Whole, result.Line) {
		output, diagnostics, err := converter.Append(result.output, text, line)
		if err != nil {
			return err
		}
		result.output = output
		result.output = append(result.output, '\n')
		result.addWarnings(diagnostics.Warnings)
	}
	return nil
}

func (result *batchResult) addWarnings(warnings []report.Warning) {
	for _, warning := range warnings {
		result.warnings.add(diagnostic{Warning: warning})
	}
}
