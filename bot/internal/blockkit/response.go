// Package blockkit renders a [view.View] as Block Kit within Slack's size limits. No other package
// builds blocks.
//
// User input appears only in the text and link elements of rich_text blocks, which Slack does not
// parse for mentions, markup or emoji, and in the plain_text of inputs and checkboxes.
package blockkit

import (
	"slices"

	"github.com/slack-go/slack"

	"urlbot/internal/engine"
	"urlbot/internal/view"
)

// A Response is a view together with its buttons and menu.
type Response struct {
	view.Formatter
	Title        string // the title of a modal; must not contain user input
	View         view.View
	Op           engine.Op // the terminal command to suggest if the output is too large
	SharerID     string    // the user who shared the response, or "" if it is private
	HasShowAll   bool      // a button displays the content that is truncated
	IsFull       bool      // this is the response to Show all, whose table is not moved to the end
	HasTopicMenu bool
	Buttons      []Button
	ButtonValue  string // the value of every button that has no Value
	// CacheButtonValue returns a short key to use if ButtonValue is too large. It may be nil.
	CacheButtonValue func() string
}

// DisableLinks makes the response display every URL as text.
func (r *Response) DisableLinks() {
	for i := range r.View {
		r.View[i].Clickable = nil
	}
}

// HasLinks reports whether any URL in the response is clickable.
func (r *Response) HasLinks() bool {
	return slices.ContainsFunc(r.View, func(block view.Block) bool { return block.Clickable != nil })
}

// RenderBlocks returns the blocks of the layout.
func (l *Layout) RenderBlocks() []slack.Block {
	r := &l.response
	blocks := make([]slack.Block, 0, len(r.View)+3)
	if r.SharerID != "" {
		attribution := r.Text("share.attribution", "<@"+r.SharerID+">")
		mrkdwn := slack.NewTextBlockObject(slack.MarkdownType, attribution, false, true)
		blocks = append(blocks, slack.NewContextBlock("", mrkdwn))
	}
	var tableBlocks []slack.Block
	for _, block := range r.View {
		switch block.Kind {
		case view.Paragraph, view.Summary, view.Warnings:
			section := renderLines(block)
			r.appendLocalTimes(section, block.Times)
			blocks = append(blocks, newRichText(section))
		case view.Note:
			blocks = append(blocks, slack.NewContextBlock("", newPlainText(block.Lines[0].String())))
		case view.Output, view.Excerpt, view.Extra:
			blocks = append(blocks, renderCodeBlock(block)...)
		case view.Table, view.DiffTable, view.LinkTable:
			tableBlocks = r.renderRows(block, l.table)
			if r.IsFull {
				blocks = append(blocks, tableBlocks...)
				tableBlocks = nil
			}
		}
	}
	if controls := r.renderControls(); controls != nil {
		blocks = append(blocks, controls)
	}
	return append(blocks, tableBlocks...) // Slack displays a table last, regardless of its position.
}

// RenderModal returns the response as a modal that fits surface, with metadata as its private_metadata.
func (r *Response) RenderModal(surface Surface, metadata string) slack.ModalViewRequest {
	return slack.ModalViewRequest{
		Type:            slack.VTModal,
		Title:           newPlainText(r.Title),
		Close:           newPlainText(r.Text("button.close")),
		PrivateMetadata: metadata,
		Blocks:          slack.Blocks{BlockSet: r.computeLayout(surface).RenderBlocks()},
	}
}

// RenderHomeTab returns the response as a Home tab. Tables are not known to work there, so it uses
// the layout of a modal.
func (r *Response) RenderHomeTab() slack.HomeTabViewRequest {
	blocks := r.computeLayout(ModalSurface).RenderBlocks()
	return slack.HomeTabViewRequest{Type: slack.VTHomeTab, Blocks: slack.Blocks{BlockSet: blocks}}
}
