package view

import (
	"cmp"
	"slices"
	"strconv"

	"urlbot/codec"
	"urlbot/internal/command"
	"urlbot/internal/i18n"
	"urlbot/internal/link/lint"
	"urlbot/internal/report"
)

// The text of a warning is in the catalogs, under "warning.<code>.message" and "warning.<code>.hint". A catalog
// may also have the variants "<reason>.message", "<reason>.hint", "unnamed.message", "slack.hint" and "fixed".
// The tables in this file list only exceptions, so a new warning needs no entry.

// reasonVariants has the catalog variant for each reason.
var reasonVariants = [lint.ReasonCount]string{
	lint.SplitWords:      "words",
	lint.SplitFileName:   "file_name",
	lint.EndsAtSpace:     "ends_at_space",
	lint.Subdomain:       "subdomain",
	lint.Imitation:       "imitation",
	lint.UTMRepeated:     "repeated",
	lint.UTMUnfilled:     "unfilled",
	lint.UTMMissing:      "missing",
	lint.UTMCaseMismatch: "other_case",
}

// exceededLimits has the limit that each of these warnings displays in place of a name.
var exceededLimits = map[codec.Code]int{
	report.TooDeep:       report.MaxDepth,
	report.TooManyParams: report.MaxParams,
	report.TooLarge:      report.MaxInflated,
}

// privateWarnings are omitted from a shared response, because they concern only the author of the input.
var privateWarnings = []codec.Code{
	codec.StrayPercent, codec.PercentU, report.ComposerChanged, report.AlreadyEncoded, report.WholeURL,
	report.DelimiterKept, report.OptionAfterInput, report.RepeatedName, lint.ContainsSecret,
	lint.Mojibake, lint.LineBreakInLink, // These two quote a variant of the input, which redaction would not match.
}

// getHelpTopic returns the help topic that explains the warning code.
func getHelpTopic(code codec.Code) command.Topic {
	switch code {
	case codec.PercentU:
		return command.TopicCode
	case report.WholeURL, report.DelimiterKept:
		return command.TopicModes
	case report.OptionAfterInput:
		return command.TopicLists
	case lint.PlusAsSpace:
		return command.TopicPlus
	case lint.ContainsSecret:
		return command.TopicPrivacy
	case report.RepeatedName, report.BrokenSignature, lint.SecondQuestionMark, lint.EntityInName, lint.ShellEscaped,
		lint.RawSpace, lint.RawPassword, lint.CampaignLost, lint.UTMParam:
		return command.TopicEdit
	case lint.OpaqueRedirect, lint.BrokenRedirect, report.TooDeep, report.TooManyParams, report.TooLarge:
		return command.TopicLinks
	}
	if lint.IsDeception(code) {
		return command.TopicLinks
	}
	return command.TopicProblems
}

func getWarningID(code codec.Code, suffix string) i18n.MessageID {
	return i18n.JoinID("warning", string(code), suffix)
}

// findVariantID returns "warning.<code>.<variant>.<suffix>" if the catalog has that ID, and "" otherwise.
func findVariantID(f Formatter, code codec.Code, variant, suffix string) i18n.MessageID {
	if variant == "" {
		return ""
	}
	if id := i18n.JoinID("warning", string(code), variant, suffix); f.Has(id) {
		return id
	}
	return ""
}

// FormatWarning returns the message of warning, followed by its hint.
func (f Formatter) FormatWarning(warning report.Warning) i18n.Line {
	return formatWarningMessage(f, warning, false).Join(" ", formatHint(f, warning, 1))
}

// FormatPosition returns the prefix that locates warning, or nil. Only a terminal displays the column.
func (f Formatter) FormatPosition(warning report.Warning, isMultiline bool) i18n.Line {
	line, column := strconv.Itoa(warning.Line), strconv.Itoa(warning.Column)
	concernsSeveralLinks := warning.Reason == lint.UTMMissing || warning.Reason == lint.UTMCaseMismatch
	switch {
	case warning.Line == 0 || concernsSeveralLinks || warning.Code == report.BrokenSignature && !isMultiline:
		return nil
	case f.isSlack() && isMultiline && warning.Code != lint.ContainsSecret:
		return f.Line("diagnostic.line", line)
	case f.isSlack():
		return nil
	case isMultiline || warning.Line > 1:
		return f.Line("diagnostic.line_and_column", line, column)
	}
	return f.Line("diagnostic.column", column)
}

func formatWarningMessage(f Formatter, warning report.Warning, isShared bool) i18n.Line {
	name := abbreviate(warning.Name)
	if limit, ok := exceededLimits[warning.Code]; ok {
		name = f.FormatNumber(limit)
	}
	var id i18n.MessageID
	if name == "" {
		id = findVariantID(f, warning.Code, "unnamed", "message")
	}
	detail := abbreviate(warning.Detail)
	switch {
	case warning.Code == report.HiddenCharacters || warning.Code == lint.SurroundingWhitespace:
		detail = formatCharacter(f, warning.Detail)
	case id != "" && isShared:
		detail = "%25" // The excerpt's offset referred to the unredacted text.
	}
	id = cmp.Or(id, findVariantID(f, warning.Code, reasonVariants[warning.Reason], "message"))
	if id == "" {
		id = getWarningID(warning.Code, "message")
	}
	line := f.Line(id, name, detail)
	if warning.OmittedCount > 0 {
		line = line.Join(" ", f.FormatCount("diagnostic.similar_count", warning.OmittedCount))
	}
	return line
}

// formatHint returns the remedy for warning that is available on f's surface. secretCount selects the plural form.
func formatHint(f Formatter, warning report.Warning, secretCount int) i18n.Line {
	if warning.Code == lint.ContainsSecret && f.CanShare {
		return f.FormatCount("warning.secret.share.hint", max(secretCount, 1))
	}
	hint := f.Line(selectHint(f, warning), warning.Detail)
	if f.isSlack() {
		return hint
	}
	topicName := formatTopicName(f, getHelpTopic(warning.Code))
	return hint.Join(" ", f.Line("diagnostic.see_topic", f.getProgramName(), topicName))
}

// formatSharedHint returns the remedy for warning that suits other users, who have no Fix button and no options.
func formatSharedHint(f Formatter, warning report.Warning) i18n.Line {
	warning.IsFixable = false
	return f.Line(cmp.Or(findVariantID(f, warning.Code, "shared", "hint"), selectHint(f, warning)), warning.Detail)
}

func selectHint(f Formatter, warning report.Warning) i18n.MessageID {
	if id := findVariantID(f, warning.Code, reasonVariants[warning.Reason], "hint"); id != "" {
		return id
	}
	// A plain pipe reports these two codes without looking for repairs, and their hint must not depend on that.
	suggestsFix := warning.IsFixable && warning.Code != codec.StrayPercent && warning.Code != lint.StillEncoded
	switch {
	case warning.IsOptionApplied: // These two variants name no option.
		return cmp.Or(findVariantID(f, warning.Code, "shared", "hint"), findVariantID(f, warning.Code, "slack", "hint"))
	case suggestsFix && f.isSlack():
		return "diagnostic.slack_fix_hint"
	case suggestsFix:
		return "diagnostic.fix_hint"
	case warning.Code == codec.InvalidUTF8 && warning.Detail == "":
		return "warning.invalid_utf8.no_charset.hint"
	case f.isSlack():
		if id := findVariantID(f, warning.Code, "slack", "hint"); id != "" {
			return id
		}
	}
	return getWarningID(warning.Code, "hint")
}

// maxWarningLines is the number of lines after which a response adds only warnings of a new kind.
const maxWarningLines = 4

// buildWarnings returns a line for each distinct warning, of those in r that the response displays.
// After maxLines, a warning gets a line only if its kind is new; the others are counted.
func buildWarnings(f Formatter, r *report.Report, warnings []report.Warning, maxLines int) Block {
	isShared := r.Sharing != nil
	groups, secrets := groupWarnings(warnings, isShared, maxLines)
	block := Block{Kind: Warnings}
	for _, warning := range groups {
		if warning.Code == codec.InvalidUTF8 && r.Variants.Windows1252 != nil && f.isSlack() {
			warning.IsOptionApplied = true
		}
		line := formatWarningMessage(f, warning, isShared)
		if warning.Code == lint.ContainsSecret && len(secrets.names) > 1 {
			line = secrets.format(f).Join(" ", f.Line("warning.secret.list.message"))
		}
		if isShared {
			line = line.Join(" ", formatSharedHint(f, warning))
		} else {
			hint := formatHint(f, warning, len(secrets.names))
			line = f.FormatPosition(warning, r.LineCount > 1).Join(" ", line).Join(" ", hint)
		}
		block.Lines = append(block.Lines, line)
	}
	return block
}

// groupWarnings returns the first warning of each group, with the others added to its OmittedCount,
// and the names of the secrets.
func groupWarnings(warnings []report.Warning, isShared bool, maxLines int) (groups []report.Warning, secrets nameList) {
	for i, warning := range warnings {
		if isShared && slices.Contains(privateWarnings, warning.Code) || isRedundant(warning, warnings[i+1:]) {
			continue
		}
		if warning.Code == lint.ContainsSecret && warning.Name != "" && !secrets.isTruncated {
			secrets.add(formatName(warning.Name))
		}
		canSplit := len(groups) < min(maxLines, report.MaxQuoted) && listsEachName(warning.Code, maxLines)
		groupIndex := slices.IndexFunc(groups, func(first report.Warning) bool {
			hasSameArguments := first.Name == warning.Name && first.Detail == warning.Detail
			return first.Code == warning.Code && first.Reason == warning.Reason && (hasSameArguments || !canSplit)
		})
		if groupIndex < 0 {
			groups = append(groups, warning)
		} else if warning.Code != lint.ContainsSecret {
			groups[groupIndex].OmittedCount += 1 + warning.OmittedCount
		}
	}
	return groups, secrets
}

// isRedundant reports whether warning is a stray "%" that the first of laterWarnings reports as a truncated escape.
func isRedundant(warning report.Warning, laterWarnings []report.Warning) bool {
	if warning.Code != codec.StrayPercent || len(laterWarnings) == 0 {
		return false
	}
	next := laterWarnings[0]
	return next.Code == lint.TruncatedEscape && next.Line == warning.Line && next.Column == warning.Column
}

// listsEachName reports whether warnings with code but different arguments get separate lines.
func listsEachName(code codec.Code, maxLines int) bool {
	isAboutHost := lint.IsDeception(code) && code != lint.TwoDestinations
	hasDistinctCauses := isAboutHost || code == lint.UTMParam || code == report.HiddenCharacters
	return code != lint.ContainsSecret && (maxLines > maxWarningLines || hasDistinctCauses)
}
