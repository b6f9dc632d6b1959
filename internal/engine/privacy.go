package engine

import (
	"slices"
	"strings"

	"urlbot/internal/link/lint"
	"urlbot/internal/link/redact"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
	"urlbot/internal/report"
)

// This file tracks secrets across edits, which can remove the name that identifies a value as a secret.

// minTrackedSecretLen is the length in bytes of the shortest secret that is tracked, such as a PIN.
const minTrackedSecretLen = 4

// exposesSecret reports whether a secret of original is an ordinary parameter value in redacted, as when "pin"
// is renamed. Redaction finds other occurrences of a long secret, but not of a short one, which could be any value.
func exposesSecret(original, edited *lint.Analysis, redacted *redact.Copy) bool {
	secretsBefore, secretsAfter := collectSecretValues(original), collectSecretValues(edited)
	return slices.ContainsFunc(redacted.Nodes(), func(n *syntax.Node) bool {
		return n.IsParam() && secretsBefore[n.Value] && !secretsAfter[n.Value]
	})
}

// hasUnrecognizedSecret reports whether edited contains a secret of original that is no longer detected.
func hasUnrecognizedSecret(original, edited *lint.Analysis) bool {
	secretsAfter := collectSecretValues(edited)
	text := edited.Root.Value + "\n" + urlscan.Decode(edited.Root.Value, nil)
	for value := range collectSecretValues(original) {
		if !secretsAfter[value] && strings.Contains(text, value) {
			return true
		}
	}
	return false
}

// addPrivacy sets the fields of r that require [report.Privacy].
func addPrivacy(r *report.Report, original, edited *lint.Analysis) {
	redacted, _ := edited.Redact(redact.Options{IsForWorkspace: true})
	r.HasPrivateValues = redacted.RedactedCount > 0
	r.IDDigests = redacted.IDDigests
	r.HasUnrecognizedSecret = original != edited && hasUnrecognizedSecret(original, edited)
}

func collectSecretValues(analysis *lint.Analysis) map[string]bool {
	values := map[string]bool{}
	for n, spans := range analysis.Secrets().Spans {
		for _, span := range spans {
			if span.End-span.Start >= minTrackedSecretLen {
				values[n.Value[span.Start:span.End]] = true
			}
		}
	}
	return values
}
