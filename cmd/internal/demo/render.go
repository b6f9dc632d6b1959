package demo

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"urlbot/internal/fakeslack"
	"urlbot/internal/i18n"
	"urlbot/internal/textutil"
	"urlbot/internal/view"
)

// renderChanges renders the messages and views that the app has changed since the previous call.
func (d *Demo) renderChanges() {
	changes := d.slack.Changes(d.renderedCount)
	d.renderedCount += len(changes)
	for i, c := range changes {
		switch c.Kind {
		case fakeslack.Posted, fakeslack.Replaced:
			if isAppMessage(c) {
				d.renderMessage(c.Message, c.Kind == fakeslack.Replaced)
			}
		case fakeslack.Opened, fakeslack.Updated:
			// Skip a state that the next change replaces.
			if i+1 == len(changes) || changes[i+1].Kind != fakeslack.Updated {
				d.renderModal(c.View)
			}
		case fakeslack.Published:
			d.renderView(c.View, d.language.Text("demo.home_tab"))
		case fakeslack.Failed:
			d.print(c.Error + "\n")
		case fakeslack.Deleted, fakeslack.Closed:
		}
	}
}

func isAppMessage(c fakeslack.Change) bool { return c.Message.User == fakeslack.BotUser }

// renderChannel renders the messages of the current channel that other members can see.
func (d *Demo) renderChannel() {
	messages := slices.DeleteFunc(d.slack.Messages(d.channel), func(m fakeslack.Message) bool { return m.Ephemeral })
	for _, m := range messages {
		d.renderMessage(m, false)
	}
	if len(messages) == 0 {
		d.printMessage("demo.empty_channel")
	}
}

// printHeading prints the non-empty labels on one line.
func (d *Demo) printHeading(labels ...string) {
	labels = slices.DeleteFunc(labels, func(label string) bool { return label == "" })
	d.print(d.Screen.Dim("── "+strings.Join(labels, " · ")) + "\n")
}

func (d *Demo) localizeIf(condition bool, id i18n.MessageID) string {
	if condition {
		return d.language.Text(id)
	}
	return ""
}

func (d *Demo) renderMessage(m fakeslack.Message, replaced bool) {
	author, audience := "urlbot", d.language.Text("demo.in_channel", channelNames[m.Channel])
	if m.User != fakeslack.BotUser {
		author = d.language.Text("demo.current_user")
	}
	if m.Ephemeral || m.Channel == fakeslack.DM {
		audience = d.language.Text("demo.ephemeral")
	}
	threadLabel := d.localizeIf(m.Thread != "", "demo.in_thread")
	d.printHeading(author, audience, threadLabel, d.localizeIf(replaced, "demo.updated"))
	if m.Blocks == nil {
		d.print(textutil.Sanitize(m.Text) + "\n")
	}
	d.renderBlocks(m.Blocks, nil, func(control fakeslack.Node, option string) *fakeslack.Action {
		return d.slack.Click(m, control, option)
	})
}

func (d *Demo) renderModal(v fakeslack.View) {
	d.renderView(v, d.language.Text("demo.modal", v.Title.PlainText()))
}

func (d *Demo) renderView(v fakeslack.View, title string) {
	d.printHeading(title, d.language.Text("demo.ephemeral"))
	d.renderBlocks(v.Blocks, v.Inputs, func(control fakeslack.Node, option string) *fakeslack.Action {
		return d.slack.ClickInView(v, control, option)
	})
	if v.Submit != nil {
		d.print(d.addChoice(v.Submit.PlainText(), func() { d.renderResponse(d.slack.Submit()) }) + "\n")
	}
}

type clickFunc func(control fakeslack.Node, option string) *fakeslack.Action

// addChoice assigns the next number to c, and returns label with that number.
func (d *Demo) addChoice(label string, c choice) string {
	d.choices = append(d.choices, c)
	return "[" + strconv.Itoa(len(d.choices)) + " " + label + "]"
}

func (d *Demo) renderBlocks(blocks []fakeslack.Node, inputs map[string]fakeslack.Input, click clickFunc) {
	if slices.ContainsFunc(blocks, func(b fakeslack.Node) bool { return b.Type == "actions" || b.Type == "input" }) {
		d.choices = nil
	}
	var v view.View
	for _, b := range blocks {
		switch b.Type {
		case "rich_text":
			for _, element := range b.Elements {
				v = append(v, d.convertRichText(element))
			}
		case "context":
			v = append(v, view.Block{Kind: view.Note, Lines: []i18n.Line{{{Text: d.getNodeText(&b)}}}})
		case "actions":
			v = append(v, d.convertControls(b.Elements, click))
		case "input":
			v = append(v, d.convertInput(b, inputs[b.BlockID]))
		case "table":
			v = append(v, d.convertTable(b))
		default:
			v = append(v, view.Block{Lines: []i18n.Line{{{Text: d.getNodeText(&b)}}}})
		}
	}
	d.print(d.Screen.Render(v))
}

// getNodeText returns the sanitized text of n, with user IDs replaced by names and a date formatted in d.Zone.
func (d *Demo) getNodeText(n *fakeslack.Node) string {
	if n.Type == "date" {
		return time.Unix(*n.Timestamp, 0).In(cmp.Or(d.Zone, time.Local)).Format("2006-01-02 15:04")
	}
	if n.Type == "text" || n.Type == "rich_text_preformatted" || n.Type == "rich_text" {
		return textutil.Sanitize(n.PlainText())
	}
	mentions := strings.NewReplacer(
		"<@"+fakeslack.User+">", "@"+d.language.Text("demo.current_user"),
		"<@"+fakeslack.BotUser+">", "@urlbot",
	)
	return textutil.Sanitize(mentions.Replace(n.PlainText()))
}

func (d *Demo) convertRichText(n fakeslack.Node) view.Block {
	if n.Type == "rich_text_preformatted" {
		return view.Block{Kind: view.Output, Text: d.getNodeText(&n)}
	}
	var line i18n.Line
	for _, e := range n.Elements {
		line = line.Add(d.getNodeText(&e), getStyle(e))
	}
	return view.Block{Lines: []i18n.Line{line}}
}

func getStyle(n fakeslack.Node) i18n.Style {
	switch {
	case n.Style == nil:
	case n.Style.Code:
		return i18n.Code
	case n.Style.Bold:
		return i18n.Bold
	case n.Style.Italic:
		return i18n.Muted
	}
	return i18n.Plain
}

func (d *Demo) convertTable(n fakeslack.Node) view.Block {
	table := view.Block{Kind: view.Table}
	for _, cells := range n.Rows {
		row := view.Row{Heading: cells[0].Elements[0].Elements[0].Style != nil}
		for _, cell := range cells {
			row.Cells = append(row.Cells, d.getNodeText(&cell))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (d *Demo) convertControls(controls []fakeslack.Node, click clickFunc) view.Block {
	var block view.Block
	var buttons i18n.Line
	for _, c := range controls {
		for _, o := range c.Options {
			label := d.addChoice(o.PlainText(), func() { d.renderResponse(click(c, o.Value)) })
			block.Lines = append(block.Lines, i18n.Line{{Text: label}})
		}
		if c.Options == nil {
			label := d.addChoice(c.PlainText(), func() { d.renderResponse(click(c, "")) })
			buttons = buttons.Join(" ", i18n.Line{{Text: label}})
		}
	}
	block.Lines = append(block.Lines, buttons)
	return block
}

func (d *Demo) convertInput(b fakeslack.Node, value fakeslack.Input) view.Block {
	e := b.Element
	label := i18n.Line{{Text: b.Label.PlainText(), Style: i18n.Bold}}
	if e.Options == nil {
		label = label.Add(" ", i18n.Plain).Add(":"+e.ActionID+" …", i18n.Code)
		return view.Block{Kind: view.Output, Lines: []i18n.Line{label}, Text: textutil.Sanitize(value.Value)}
	}
	block := view.Block{Lines: []i18n.Line{label}}
	for _, o := range e.Options {
		bullet := "○ "
		hasValue := func(selected fakeslack.Node) bool { return selected.Value == o.Value }
		isSelected := value.SelectedOption != nil && hasValue(*value.SelectedOption)
		if isSelected || slices.ContainsFunc(value.SelectedOptions, hasValue) {
			bullet = "● "
		}
		selectOption := func() { d.printStatus(d.slack.SetInput(e.ActionID, o.Value) == nil) }
		text := bullet + d.addChoice(textutil.SanitizeLine(o.PlainText()), selectOption) + " " +
			o.Description.PlainText()
		block.Lines = append(block.Lines, i18n.Line{{Text: strings.TrimSpace(text)}})
	}
	if b.Hint != nil {
		block.Lines = append(block.Lines, i18n.Line{{Text: b.Hint.PlainText(), Style: i18n.Muted}})
	}
	return block
}
