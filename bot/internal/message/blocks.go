package message

import "cmp"

func (r *reader) readBlocks(nodes []node, escaping linkEscaping) {
	for i := range nodes {
		r.readBlock(&nodes[i], escaping)
	}
}

// readBlock reads a block or block element, starting on a new line. n may be nil.
func (r *reader) readBlock(n *node, escaping linkEscaping) {
	if n == nil {
		return
	}
	r.requireNewline()
	switch n.Type {
	case "rich_text_section", "rich_text_quote", "rich_text_preformatted":
		r.readSection(n, escaping)
	case "mrkdwn":
		r.readMrkdwn(n.Text.text)
	case "raw_number":
		r.write(cmp.Or(n.Text.text, n.Value.text))
	case "button", "workflow_button", "icon_button":
		// Only a button's URL is message content; its label is not.
		r.writeLinkLine(escaping.unescape(n.URL), n.Text.text)
	case "file":
		r.hasUnreadFile = true
	default:
		r.readTextFields(n, escaping)
		r.readChildren(n, escaping)
	}
}

// readTextFields reads the text and URL fields of n. It does not depend on n.Type, so that it also
// extracts most of the content of an unknown block type.
func (r *reader) readTextFields(n *node, escaping linkEscaping) {
	r.readTextField(n.Title)
	r.writeLinkLine(n.TitleURL, n.Title.text)
	r.readBlock(n.RichTitle, escaping)
	r.readTextField(n.Subtitle)
	r.readTextField(n.Caption)
	if n.URL == "" {
		r.readTextField(n.Text)
	}
	r.writeLinkLine(escaping.unescape(n.URL), n.Text.text)
	r.readTextField(n.Body)
	r.readTextField(n.Description)
	r.readTextField(n.Subtext)
	for _, url := range []string{n.ImageURL, n.VideoURL, n.AuthURL, n.Call.V1.JoinURL} {
		r.writeLinkLine(url, "")
	}
}

// readChildren reads the nodes nested in n, except for the icons of a context block.
func (r *reader) readChildren(n *node, escaping linkEscaping) {
	r.readBlock(n.HeroImage, escaping)
	for i := range n.Elements {
		element := &n.Elements[i]
		isIcon := n.Type == "context" && element.Type == "image"
		if !isIcon {
			r.readBlock(element, escaping)
		}
	}
	r.readBlocks(n.Fields, escaping)
	r.readBlocks(n.Children, escaping)
	r.readBlocks(n.Tasks, escaping)
	for _, row := range n.Rows {
		r.readBlocks(row.Cells, escaping)
	}
	r.readBlock(n.Block, escaping)
	r.readBlock(n.Details, escaping)
	r.readBlock(n.Output, escaping)
	r.readBlocks(n.Sources, escaping)
	r.readBlock(n.Element, escaping)
	r.readBlock(n.Accessory, escaping)
	r.readBlocks(n.Actions, escaping)
	for i := range n.Options {
		r.writeLinkLine(n.Options[i].URL, n.Options[i].Text.text)
	}
}

// readTextField reads field, starting on a new line. Only mrkdwn has entities and link markup; plain
// text and the text of a markdown block are copied unchanged.
func (r *reader) readTextField(field textField) {
	r.requireNewline()
	if field.isMrkdwn {
		r.readMrkdwn(field.text)
		return
	}
	r.write(field.text)
}
