package demo

import (
	"strings"

	"urlbot/bot"
	"urlbot/internal/fakeslack"
	"urlbot/internal/i18n"
)

// postMessage posts text in the current channel, as the target of later replies, reactions and shortcuts.
func (d *Demo) postMessage(text string) {
	if m, ok := d.postToThread("", text); ok {
		d.lastMessage = &m
	}
}

func (d *Demo) postReply(text string) {
	if d.lastMessage == nil {
		d.printMessage("demo.no_message")
		return
	}
	d.postToThread(d.lastMessage.TS, text)
}

// postToThread posts text in thread, or in the channel if thread is empty, and renders the app's response.
// It returns false if text is blank.
func (d *Demo) postToThread(thread, text string) (fakeslack.Message, bool) {
	if strings.TrimSpace(text) == "" {
		d.printStatus(false)
		return fakeslack.Message{}, false
	}
	d.slack.CloseModal()
	m, action := d.slack.PostMessage(d.channel, thread, text)
	var hint i18n.MessageID
	switch {
	case action == nil && strings.Contains(text, "@urlbot"):
		hint = "demo.not_in_channel"
	case thread != "":
		hint = "demo.done"
	case d.channel == watchedChannel:
		hint = "demo.watch_ignored"
	default:
		hint = "demo.posted"
	}
	d.renderResponseOrHint(action, hint)
	return m, true
}

func (d *Demo) addReaction() {
	if d.lastMessage == nil {
		d.printMessage("demo.no_message")
		return
	}
	d.slack.CloseModal()
	action := d.slack.AddReaction(fakeslack.User, *d.lastMessage, bot.New(d.Lang).Reaction)
	d.renderResponseOrHint(action, "demo.reaction_ignored")
}
