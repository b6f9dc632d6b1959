package edit

import (
	"slices"

	"urlbot/internal/link/redact"
	"urlbot/internal/link/secret"
)

// maskText redacts credentials and personal data in all of e.text, not only in its links. It never
// rejects a link: ambiguous text is redacted.
func (e *Editor) maskText() {
	options := redact.Options{Secrets: &secret.Set{}}
	if original := e.original; e.Analysis() != original {
		if len(original.Root.Value) > maxRetainedTextBytes {
			original = e.analyzeText(original.Root.Value) // This tree is freed before the edited text is parsed.
		}
		options.Secrets = original.CollectSecrets()
	}
	masked, _ := e.Analysis().Mask(options)

	// The changes of earlier operations would leak the redacted names and values.
	e.changes = slices.DeleteFunc(e.changes, func(c Change) bool { return c.Kind != SignatureInvalidated })
	for _, err := range e.rejections {
		err.Name, _ = e.analyzeText(err.Name).Mask(options)
		for i, path := range err.Paths {
			err.Paths[i], _ = e.analyzeText(path).Mask(options)
		}
	}
	if e.Analysis().ExceededLimits != nil {
		e.changes = append(e.changes, Change{Kind: RedactedUnparsed})
	}
	e.setText(masked)
}
