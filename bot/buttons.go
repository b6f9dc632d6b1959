package bot

import (
	"slices"

	"urlbot/bot/internal/blockkit"
	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/link/lint"
	"urlbot/internal/report"
	"urlbot/internal/view"
)

// A buttonContext contains everything that determines which buttons a response has.
type buttonContext struct {
	responseOptions
	result   *report.Report
	inForm   bool // the form has its own inputs for the options and the text, so it needs fewer buttons
	inThread bool
	isDirect bool
	canShare bool
}

// resultButtons lists the buttons that a result can have, in display order.
var resultButtons = []struct {
	actionID     string
	label        i18n.MessageID
	isApplicable func(buttonContext) bool
}{
	{actionFix, "button.fix", canFix},
	{actionCompare, "button.compare", canCompareLinks},
	{actionDecodeAgain, "button.decode_again", canDecodeAgain},
	{actionDecodeInstead, "button.decode_instead", canDecodeInstead},
	{actionPlusAsSpace, "note.plus_as_space", canDecodePlus},
	{actionKeepPlus, "button.keep_plus", canKeepPlus},
	{actionAllModes, command.LookupOption(string(engine.All)).Label, canCompareModes},
	{actionEdit, "button.edit", canEdit},
	{actionUseResult, "button.use_result", canUseResult},
	{actionShowAll, "button.show_all", canShowAll},
	{actionShare, "button.share", canShareInChannel},
	{actionShare, "button.share_in_thread", canShareInThread},
	{actionPostToChannel, "button.post_to_channel", shouldOfferChannelPost},
	{actionPostToChannel, "button.post_to_dm", shouldOfferDMPost},
}

// maxButtons is the number of buttons that Slack's mobile clients display on a message.
const maxButtons = 4

// buttonDropOrder lists the buttons to omit when more than maxButtons apply, lowest priority first.
var buttonDropOrder = []string{
	actionAllModes, actionKeepPlus, actionPlusAsSpace, actionDecodeAgain, actionDecodeInstead, actionUseResult,
	actionEdit, actionCompare,
}

// selectButtons returns the applicable buttons. If there are more than maxButtons, it drops some and
// adds Show all, whose response has every button.
func selectButtons(c buttonContext) []blockkit.Button {
	buttons := make([]blockkit.Button, 0, maxButtons)
	for _, button := range resultButtons {
		if button.isApplicable(c) {
			buttons = append(buttons, blockkit.Button{ID: button.actionID, Label: button.label})
		}
	}
	if c.isFull || len(buttons) <= maxButtons {
		return buttons
	}
	if !hasButton(buttons, actionShowAll) {
		buttons = append(buttons, blockkit.Button{ID: actionShowAll, Label: "button.show_all"})
	}
	for _, actionID := range buttonDropOrder {
		if len(buttons) > maxButtons {
			buttons = deleteButton(buttons, actionID)
		}
	}
	return buttons
}

func deleteButton(buttons []blockkit.Button, actionID string) []blockkit.Button {
	return slices.DeleteFunc(buttons, func(button blockkit.Button) bool { return button.ID == actionID })
}

func hasButton(buttons []blockkit.Button, actionID string) bool {
	return slices.ContainsFunc(buttons, func(button blockkit.Button) bool { return button.ID == actionID })
}

func canFix(c buttonContext) bool { return c.result.Variants.CanFix && c.result.Variants.AsLinks == "" }

// canCompareLinks reports whether the result has two links whose differences the response does not already list.
func canCompareLinks(c buttonContext) bool {
	hasTwoLinks := len(c.result.Links) == 2 && !c.result.HasWarning(lint.LineBreakInLink)
	return c.result.Job == report.Decoding && hasTwoLinks && (c.isFull || !c.result.HasSameAddress)
}

func canDecodeInstead(c buttonContext) bool {
	return !c.inForm && c.result.HasWarning(report.AlreadyEncoded)
}
func canCompareModes(c buttonContext) bool { return !c.inForm && c.result.Variants.ModesDiffer }
func canDecodePlus(c buttonContext) bool {
	return !c.inForm && c.result.Variants.CanDecodePlus && isOutputVisible(c)
}
func canKeepPlus(c buttonContext) bool { return c.result.CanKeepPlus() && isOutputVisible(c) }

func canShareInChannel(c buttonContext) bool      { return c.canShare && !c.maybeShared && !c.inThread }
func canShareInThread(c buttonContext) bool       { return c.canShare && !c.maybeShared && c.inThread }
func shouldOfferChannelPost(c buttonContext) bool { return c.isNotMember && !c.isDirect }
func shouldOfferDMPost(c buttonContext) bool      { return c.isNotMember && c.isDirect }

// isOutputVisible reports whether the response displays the output. If it does not, a button that
// changes only the output would have no visible effect.
func isOutputVisible(c buttonContext) bool { return c.isFull || !view.OmitsOutput(c.result) }

func canDecodeAgain(c buttonContext) bool {
	if !c.result.Variants.CanDecodeAgain || c.result.Variants.FullyDecoded != "" {
		return false
	}
	return isOutputVisible(c) || c.result.HasWarning(lint.StillEncoded)
}

func canEdit(c buttonContext) bool {
	if c.inForm {
		return false
	}
	if blockkit.IsEditable(c.result.Input) && blockkit.IsEditable(c.result.Text) {
		return true
	}
	return c.result.ParamList != "" && !c.result.Options.Pairs && blockkit.IsEditable(c.result.ParamList)
}

func canUseResult(c buttonContext) bool {
	hasSingleOutput := c.result.ModeOutputs == nil && c.result.Job != report.Comparing
	return c.inForm && hasSingleOutput && blockkit.IsEditable(c.result.Variants.PlusDecoded)
}

// canShowAll reports whether the response may omit part of the result.
func canShowAll(c buttonContext) bool {
	// A message always has space for an output and a diff within these limits.
	const maxOutputBytes, maxDiffRows = 2_000, 20
	if c.isFull {
		return false
	}
	result := c.result
	hasAnalysis := result.HasStructure() && result.Job == report.Decoding
	return hasAnalysis || len(result.Output) > maxOutputBytes || len(result.Differences) > maxDiffRows
}
