package engine

import (
	"slices"
	"strings"

	"urlbot/codec"
	"urlbot/internal/link/detect"
	"urlbot/internal/link/edit"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/redact"
	"urlbot/internal/link/tracker"
	"urlbot/internal/report"
)

// redactSource redacts source.Analysis, and sets source.Redactions, source.SingleLink and source.Findings.
// original is the analysis before any edits.
func redactSource(c *config, original *lint.Analysis, source *report.Source) error {
	for _, change := range source.Changes {
		if change.Kind == edit.Rejected { // Other users would assume that the link was edited.
			return change.Err
		}
	}
	if c.job != report.Comparing && lint.CheckLineBreaks(original) != nil { // The next line may be half of a secret.
		return &RequestError{Code: "request_error.wrapped_link"}
	}
	spaceFindings := removeProse(c, source)
	edited := source.Analysis
	options := redact.Options{
		IsForWorkspace: true,
		KeepIDs:        c.Sharing.IsFromMessage,
		VisibleIDs:     c.Sharing.VisibleIDs,
		Selected:       c.Sharing.Selected,
		Numbered:       c.Diff,
	}
	if edited != original {
		options.Secrets = original.CollectSecrets()
	}
	link := findSingleLink(c, edited)
	var trackerNames []string
	if link != nil {
		options.Removals, trackerNames = planTrackerRemovals(link, tracker.ForRules(edited.Rules))
	}
	redacted, redactedAnalysis := edited.Redact(options)
	if edited != original && exposesSecret(original, edited, redacted) {
		return &RequestError{Code: "request_error.unredacted_secret"}
	}
	source.Redactions = report.NewRedactions(redacted, redactedAnalysis)
	if link != nil && redacted.Contains(link) {
		source.SingleLink = describeSingleLink(link, original, edited, redacted)
		source.SingleLink.Trackers = trackerNames
	}

	findings := slices.DeleteFunc(edited.RunChecks(c.checks...), func(finding lint.Finding) bool {
		return !appliesToSharedText(finding, redacted, source.SingleLink != nil)
	})
	if edited != original {
		findings = append(findings, findRemovedDeceptions(original, findings)...)
	}
	source.Findings = source.Redactions.RedactFindings(append(findings, spaceFindings...))
	return nil
}

// validateSharedResult rejects a shared report that has no result. Only the user who asked needs to know that.
func validateSharedResult(r *report.Report) error {
	switch options := &r.Options; {
	case r.Sharing == nil:
	case options.Get && strings.TrimSpace(r.Output) == "":
		return &RequestError{Code: "edit.no_value"}
	case r.Job == report.Editing && len(r.Links) == 0 && len(r.Changes) == 0 && !options.Get && !options.Mask:
		return &RequestError{Code: "edit.no_link"}
	}
	return nil
}

// removeProse removes the words around the links of source.Analysis, because no rule can find a password among them.
// It returns a finding for each link that probably continued in those words. A text to encode is kept: all of it is
// the value.
func removeProse(c *config, source *report.Source) (spaceFindings []lint.Finding) {
	if c.job == report.Encoding || c.Get != nil {
		return nil
	}
	text, hadProse := detect.RemoveProse(source.Analysis)
	if !hadProse {
		return nil
	}
	spaceFindings = lint.FindContinuedLinks(source.Analysis)
	source.Analysis, source.HasOmittedProse = c.analyze(text), true
	return spaceFindings
}

// appliesToSharedText reports whether finding is about something that other users will see.
func appliesToSharedText(finding lint.Finding, redacted *redact.Copy, isSingleLink bool) bool {
	if !redacted.Contains(finding.Node) || finding.Code == lint.ContainsSecret {
		return false
	}
	isOutsideLink := finding.Node.Link == nil && finding.Node.EnclosingLink() == nil
	return finding.Code != lint.StillEncoded || !isSingleLink || !isOutsideLink
}

// findRemovedDeceptions returns the deception findings about top-level redirect URLs in original that are not
// in remaining, because an edit unwrapped those URLs. They still show that the sender is untrustworthy.
func findRemovedDeceptions(original *lint.Analysis, remaining []lint.Finding) []lint.Finding {
	type findingKey struct {
		code         codec.Code
		name, detail string
	}
	isRemaining := map[findingKey]bool{}
	for _, f := range remaining {
		isRemaining[findingKey{f.Code, f.Name, f.Detail}] = true
	}
	return slices.DeleteFunc(lint.CheckDeception(original), func(f lint.Finding) bool {
		isTopLevelRedirect := f.Node.IsRedirect() && f.Node.EnclosingParam() == nil
		return !isTopLevelRedirect || isRemaining[findingKey{f.Code, f.Name, f.Detail}]
	})
}
