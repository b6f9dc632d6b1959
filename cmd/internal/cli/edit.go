package cli

import (
	"urlbot/internal/engine"
	"urlbot/internal/link/edit"
	"urlbot/internal/report"
)

// formatEdited stores the edited records as the output of result, in the encoding of the input.
func formatEdited(result *batchResult, request engine.Request) error {
	converter, err := engine.NewConverter(request)
	if err != nil {
		return err
	}
	for record := range result.Records(!request.Stream) {
		var diagnostics engine.Diagnostics
		result.output, diagnostics, err = converter.Append(result.output, record.Text, record.Line)
		if err != nil {
			break
		}
		result.output = append(result.output, record.Ending...)
		result.addChanges(diagnostics.Changes, record.Line, request.Clean)
		result.addWarnings(diagnostics.Warnings)
	}
	if result.Encoding != nil {
		result.output, _ = result.Encoding.NewEncoder().Bytes(result.output) // UTF-16 can encode any text.
	}
	return err
}

// addChanges records diagnostics for rejected edits and for changes that no option requested explicitly.
// line is the number of the record's first line.
func (result *batchResult) addChanges(changes []edit.Change, line int, isCleaning bool) {
	for _, change := range changes {
		switch change.Kind {
		case edit.Rejected:
			result.hasRejection = true
			result.rejections.add(diagnostic{change: change})
		case edit.Set, edit.Added, edit.Removed, edit.Moved, edit.SignatureInvalidated:
			// These were requested explicitly, except BrokeSignature, which has its own warning.
		case edit.Unwrapped:
			if !isCleaning {
				result.warnings.add(diagnostic{report.Warning{Line: line + change.LineIndex}, change})
			}
		default:
			result.warnings.add(diagnostic{report.Warning{Line: line + change.LineIndex}, change})
		}
	}
}
