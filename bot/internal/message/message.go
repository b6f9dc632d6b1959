// Package message extracts the user's original text and the detected links from a Slack message. It
// accepts unknown block types.
package message

import (
	"slices"
	"strings"

	"urlbot/internal/engine"
	"urlbot/internal/link/ruleset"
)

// A Message is the message in an event or shortcut payload.
type Message struct {
	User        string       `json:"user"`
	BotID       string       `json:"bot_id"`
	Subtype     string       `json:"subtype"`
	TS          string       `json:"ts"`
	ThreadTS    string       `json:"thread_ts"`
	Edited      *struct{}    `json:"edited"`
	Text        string       `json:"text"`
	Blocks      []node       `json:"blocks"`
	Attachments []attachment `json:"attachments"`
	Files       []file       `json:"files"`
}

// Content is the text and links extracted from a [Message].
type Content struct {
	// Text is the user's original input, with each link text replaced by its URL.
	Text string
	// Code is the suffix of Text that is formatted as code, if any.
	Code string
	// Links are the distinct links that Slack detected, in order and in the same form as in Text.
	// They include links in the text that [Message.ExtractCommand] discards.
	Links []string
	// Labels are the link texts that name a different host from their URL.
	Labels []engine.MisleadingLinkText
	// HasUnreadFile is true if Text omits all or part of the text of an attached file.
	HasUnreadFile bool
}

// Extract returns the content of m, including forwarded messages, attachments and file previews. rules
// identifies redirect URLs; if it is nil, the built-in rules apply.
func (m *Message) Extract(rules *ruleset.Set) Content {
	r := reader{rules: rules}
	r.readMessage(m)
	return r.buildContent()
}

// ExtractCommand is like [Message.Extract] for a message that may mention botUserID. The text is the part
// after the mention, or the part before it if the mention is last.
func (m *Message) ExtractCommand(botUserID string, rules *ruleset.Set) Content {
	r := reader{rules: rules, botMention: botMention{isExpected: true, botUserID: botUserID}}
	r.readBody(m)
	r.locateCommand()
	r.readFilesAndAttachments(m)
	return r.buildContent()
}

func (r *reader) readMessage(m *Message) {
	r.readBody(m)
	r.readFilesAndAttachments(m)
}

// readBody reads the blocks of m, and its text field if the blocks are empty or have unknown elements.
func (r *reader) readBody(m *Message) {
	escaping := detectLinkEscaping(m)
	initialWriteCount := r.writeCount
	needsText := m.Text != "" && slices.ContainsFunc(m.Blocks, isUnsupportedRichText)
	if needsText && !escaping.isBot {
		// The text field of a user's message duplicates its rich text, but omits a pasted table.
		r.readMrkdwnLine(m.Text)
		otherBlocks := slices.DeleteFunc(slices.Clone(m.Blocks), isRichText)
		r.readBlocks(otherBlocks, escaping)
		return
	}
	// A bot's text field may be only a summary, so it never replaces the blocks.
	r.readBlocks(m.Blocks, escaping)
	if needsText || r.writeCount == initialWriteCount {
		r.readMrkdwnLine(m.Text)
	}
}

func (r *reader) readFilesAndAttachments(m *Message) {
	for i := range m.Files {
		r.readFile(&m.Files[i])
	}
	for i := range m.Attachments {
		r.readAttachment(&m.Attachments[i])
	}
}

// IsReply reports whether m is in a thread and is not its parent.
func (m *Message) IsReply() bool { return m.ThreadTS != "" && m.ThreadTS != m.TS }

// Mentions reports whether the text of m mentions userID.
func (m *Message) Mentions(userID string) bool {
	return strings.Contains(m.Text, "<@"+userID+">") || strings.Contains(m.Text, "<@"+userID+"|")
}
