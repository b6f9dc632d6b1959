package message

import "cmp"

// An attachment is a forwarded message, a link preview, or a bot's content in the legacy attachment format.
type attachment struct {
	IsForward  bool   `json:"is_share"`
	IsUnfurl   bool   `json:"is_msg_unfurl"`
	FromURL    string `json:"from_url"`
	Pretext    string `json:"pretext"`
	AuthorName string `json:"author_name"`
	AuthorLink string `json:"author_link"`
	Title      string `json:"title"`
	TitleLink  string `json:"title_link"`
	Text       string `json:"text"`
	ImageURL   string `json:"image_url"`
	Footer     string `json:"footer"`
	Fallback   string `json:"fallback"`
	Fields     []struct {
		Title textField `json:"title"`
		Value textField `json:"value"`
	} `json:"fields"`
	Actions       []node `json:"actions"`
	Blocks        []node `json:"blocks"`
	Files         []file `json:"files"`
	MessageBlocks []struct {
		Message Message `json:"message"`
	} `json:"message_blocks"`
}

func (r *reader) readAttachment(a *attachment) {
	switch {
	case a.IsForward:
		r.readForward(a)
	case a.IsUnfurl || a.FromURL != "":
		// Skip Slack's preview of a link that the message already contains.
	default:
		r.readLegacyAttachment(a)
	}
}

// readForward reads a forwarded message once, although Slack sends up to four copies: in message_blocks,
// blocks, text and fallback. It skips the author and footer, which Slack generates.
func (r *reader) readForward(a *attachment) {
	var original Message
	if len(a.MessageBlocks) > 0 {
		original = a.MessageBlocks[0].Message
	}
	original.Text = cmp.Or(original.Text, a.Text)
	if len(original.Blocks) == 0 {
		original.Blocks = a.Blocks
	}
	if len(original.Files) == 0 {
		original.Files = a.Files
	}
	initialWriteCount := r.writeCount
	r.readMessage(&original)
	for i := 1; i < len(a.MessageBlocks); i++ {
		r.readMessage(&a.MessageBlocks[i].Message)
	}
	if r.writeCount == initialWriteCount && len(original.Files) == 0 {
		r.readMrkdwnLine(a.Fallback)
	}
}

// readLegacyAttachment reads a bot's attachment, using its fallback text only if it has no other content.
func (r *reader) readLegacyAttachment(a *attachment) {
	initialWriteCount := r.writeCount
	r.readMrkdwnLine(a.Pretext)
	r.writeLinkLine(a.AuthorLink, a.AuthorName)
	if a.TitleLink == "" {
		r.readMrkdwnLine(a.Title)
	}
	r.writeLinkLine(a.TitleLink, a.Title)
	r.readMrkdwnLine(a.Text)
	for _, field := range a.Fields {
		r.readMrkdwnLine(field.Title.text)
		r.readMrkdwnLine(field.Value.text)
	}
	r.readBlocks(a.Blocks, linkEscaping{})
	r.readBlocks(a.Actions, linkEscaping{})
	if r.writeCount == initialWriteCount {
		r.readMrkdwnLine(a.Fallback)
	}
	r.writeLinkLine(a.ImageURL, "")
	r.readMrkdwnLine(a.Footer)
	for i := range a.Files {
		r.readFile(&a.Files[i])
	}
}
