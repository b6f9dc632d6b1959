package report

import (
	"slices"
	"strings"

	"urlbot/codec"
	"urlbot/internal/link/edit"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/redact"
	"urlbot/internal/link/urlscan"
)

// MaxQuoted is the maximum number of changes, or of findings with one code, whose names a shared report keeps.
// Redacting a name requires parsing it, and a response only counts the others.
const MaxQuoted = 20

// Redactions gives access to the redacted form of an analysis. A shared report reads every string through it.
type Redactions struct {
	Analysis *lint.Analysis // of the redacted text

	copy  *redact.Copy
	cache map[string]string // the results of redactText
}

// NewRedactions returns the redactions of a redacted copy and its analysis.
func NewRedactions(redacted *redact.Copy, analysis *lint.Analysis) *Redactions {
	return &Redactions{Analysis: analysis, copy: redacted, cache: map[string]string{}}
}

// RedactFindings converts findings about the unredacted text into findings about the redacted text, without
// offsets or repairs.
func (r *Redactions) RedactFindings(findings []lint.Finding) []lint.Finding {
	redacted := make([]lint.Finding, len(findings))
	quotedCounts := map[codec.Code]int{}
	links := r.Analysis.Links()
	for i, finding := range findings {
		redacted[i] = lint.Finding{Code: finding.Code, Reason: finding.Reason, Node: r.Analysis.Root}
		if len(links) == 1 && links[0].ID == finding.Node.ID {
			redacted[i].Node = links[0] // A link that is itself deceptive gets no summary.
		}
		if quotedCounts[finding.Code] < MaxQuoted {
			redacted[i].Name = r.redactText(finding.Name)
			redacted[i].Detail = r.redactText(finding.Detail)
			quotedCounts[finding.Code]++
		}
	}
	return redacted
}

// redactChanges returns changes without their values.
func (r *Redactions) redactChanges(changes []edit.Change) []edit.Change {
	redacted := make([]edit.Change, len(changes))
	for i, change := range changes {
		redacted[i] = edit.Change{Kind: change.Kind, RepairedCode: change.RepairedCode}
		if i < MaxQuoted {
			redacted[i].Name = r.redactText(change.Name)
		}
	}
	return redacted
}

// redactText returns the redacted form of a name or a host. It returns text unchanged if r is nil.
func (r *Redactions) redactText(text string) string {
	if r == nil || text == "" {
		return text
	}
	redacted, ok := r.cache[text]
	if !ok {
		redacted = r.copy.RedactText(text)
		r.cache[text] = redacted
	}
	return redacted
}

var refanger = strings.NewReplacer("hxxp", "http", "[.]", ".")

// containsSecret implements [Sharing.ContainsSecret].
func (r *Redactions) containsSecret(message string) bool {
	for _, variant := range slices.Compact([]string{message, refanger.Replace(message)}) {
		if r.copy.ContainsSecret(variant) || r.copy.ContainsSecret(urlscan.Decode(variant, nil)) {
			return true
		}
	}
	return false
}
