package demo

import (
	"strconv"
	"strings"

	"urlbot/internal/command"
	"urlbot/internal/fakeslack"
	"urlbot/internal/link/detect"
	"urlbot/internal/textutil"
	"urlbot/internal/view"
)

var channelNames = map[string]string{
	fakeslack.General: "#general", fakeslack.Private: "#private", watchedChannel: "#phishing", fakeslack.DM: "dm",
}

var promptCommands = []view.Entry{
	{Name: "/urldecode …, /urlencode …", Description: "demo.help.slash_command"},
	{Name: "https://…", Description: "demo.help.link"},
	{Name: "…, :post …", Description: "demo.help.post"},
	{Name: ":reply …", Description: "demo.help.reply"},
	{Name: ":react", Description: "demo.help.react"},
	{Name: ":tour", Description: "demo.help.tour"},
	{Name: ":decode, :encode", Description: "demo.help.shortcut"},
	{Name: "1, 2, 3…", Description: "demo.help.click"},
	{Name: ":text …, :charset …", Description: "demo.help.input"},
	{Name: ":submit, :close", Description: "demo.help.submit"},
	{Name: ":join #channel|dm", Description: "demo.help.join"},
	{Name: "/invite @urlbot", Description: "demo.help.invite"},
	{Name: ":channel", Description: "demo.help.channel"},
	{Name: ":home", Description: "demo.help.home"},
	{Name: ":restart, :quit", Description: "demo.help.restart"},
}

// A choice is the action of a numbered button or option.
type choice func()

// handleLine executes one line of input, after printing it if echo is set. It returns false for ":quit".
func (d *Demo) handleLine(line string, echo bool) bool {
	if echo {
		d.print(textutil.Sanitize(line) + "\n")
	}
	line = strings.TrimLeft(line, " \t")
	name, argument := line, ""
	if i := strings.IndexAny(line, " \t\n"); i >= 0 {
		name, argument = line[:i], line[i+1:]
	}
	name = strings.ToLower(name)
	switch name {
	case "":
	case ":quit":
		return false
	case "/urldecode", "/urlencode":
		d.slack.CloseModal()
		d.renderResponse(d.slack.SendCommand(d.channel, name, argument))
	case ":post":
		d.postMessage(argument)
	case ":reply":
		d.postReply(argument)
	case ":react":
		d.addReaction()
	case ":tour":
		d.runTour()
	case ":decode", ":encode":
		d.runShortcut("url" + name[1:] + "_message")
	case ":submit":
		d.renderResponse(d.slack.Submit())
	case ":close":
		d.closeView()
	case ":home":
		d.renderResponse(d.slack.OpenHome())
	case ":join":
		d.joinChannel(argument)
	case "/invite":
		d.slack.Invite(d.channel)
		d.printStatus(true)
	case ":channel":
		d.renderChannel()
	case ":restart":
		d.stopApp()
		d.printStatus(d.startApp() == nil)
	case ":help":
		d.print(d.Screen.Render(view.View{view.For(d.Lang, command.Terminal).BuildList(promptCommands)}))
	default:
		if blockID, isCommand := strings.CutPrefix(name, ":"); isCommand { // It names an input of the modal.
			d.printStatus(d.slack.SetInput(blockID, argument) == nil)
		} else {
			d.handleChoiceOrMessage(line)
		}
	}
	return true
}

// closeView closes the top view of the modal stack, and renders the view below it, if any.
func (d *Demo) closeView() {
	d.slack.PopView()
	d.choices = nil
	if previous, ok := d.slack.Modal(); ok {
		d.renderModal(previous)
	}
}

func (d *Demo) handleChoiceOrMessage(line string) {
	n, err := strconv.Atoi(strings.TrimSpace(line))
	switch {
	case err == nil && 1 <= n && n <= len(d.choices):
		d.choices[n-1]()
	case err == nil || line[0] == '/':
		d.printStatus(false)
	case d.isPastedLink(line):
		d.printMessage("demo.pasted_link")
		d.handleLine("/urldecode "+line, false)
	default:
		d.postMessage(line)
	}
}

// isPastedLink reports whether line starts with a link that the app would ignore as a message in the current channel.
func (d *Demo) isPastedLink(line string) bool {
	appReadsMessages := d.channel == fakeslack.DM || d.channel == watchedChannel
	return !appReadsMessages && !strings.Contains(line, "@urlbot") && detect.StartsWithLink(line)
}

func (d *Demo) printStatus(ok bool) {
	if ok {
		d.printMessage("demo.done")
	} else {
		d.printMessage("demo.invalid_command")
	}
}

func (d *Demo) runShortcut(id string) {
	if d.lastMessage == nil {
		d.printMessage("demo.no_message")
		return
	}
	d.renderResponse(d.slack.RunShortcut(d.lastMessage.Channel, id, d.lastMessage.JSON()))
}

func (d *Demo) joinChannel(name string) {
	for id, channelName := range channelNames {
		if strings.EqualFold(strings.Trim(name, "# "), strings.Trim(channelName, "#")) {
			d.channel = id
			d.lastMessage = nil
			return
		}
	}
	d.printStatus(false)
}
