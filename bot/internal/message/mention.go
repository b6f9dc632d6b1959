package message

import (
	"bytes"
	"strings"
)

// A botMention tracks the mention that invoked the app.
type botMention struct {
	botUserID  string // if empty, the first mention of any user matches
	isExpected bool   // the mention has not been found, and may still occur
	isFound    bool
	offset     int // in reader.text
}

// writeMention writes "@userID". For the mention that invoked the app, it records the offset instead.
func (r *reader) writeMention(userID string) {
	isBot := r.botMention.botUserID == "" || r.botMention.botUserID == userID
	if !r.botMention.isExpected || !isBot {
		r.write("@" + userID)
		return
	}
	r.botMention = botMention{isFound: true, offset: len(r.text)}
	r.pendingSeparator = noSeparator
	r.writeCount++
}

// locateCommand selects the text after the app's mention as the command, or the text before it if only
// whitespace follows. It must be called before attachments are read, because a mention in a forwarded
// message does not invoke the app.
func (r *reader) locateCommand() {
	r.botMention.isExpected = false
	if !r.botMention.isFound {
		return
	}
	after := r.text[r.botMention.offset:]
	if len(bytes.TrimSpace(after)) == 0 {
		r.text = r.text[:r.botMention.offset]
		r.lastCode.end = min(r.lastCode.end, len(r.text))
		return
	}
	command := strings.TrimLeft(string(after), " \u00A0")
	if strings.HasPrefix(command, ": ") || strings.HasPrefix(command, ", ") {
		command = command[len(": "):]
	}
	r.commandStart = len(r.text) - len(command)
}
