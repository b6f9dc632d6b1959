package demo

import (
	"urlbot/internal/fakeslack"
	"urlbot/internal/i18n"
)

// tourSteps contains one example of each way to get a reply in a thread.
var tourSteps = []struct {
	title   i18n.MessageID
	channel string
	lines   []string
}{
	{"demo.tour.mention", fakeslack.General, []string{
		":post https://www.google.com/url?q=https%3A%2F%2Fexample.com%2Fpricing", ":reply @urlbot",
	}},
	{"demo.tour.reaction", fakeslack.General, []string{
		":post https://example.com/wiki/S%C3%A3o_Paulo", ":react",
	}},
	{"demo.tour.watch", watchedChannel, []string{
		"https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fbank.example%40evil.example%2F",
	}},
}

// runTour executes tourSteps, and then restores the current channel.
func (d *Demo) runTour() {
	channel, lastMessage := d.channel, d.lastMessage
	for _, step := range tourSteps {
		d.print("\n")
		d.printMessage(step.title)
		d.channel = step.channel
		for _, line := range step.lines {
			d.print("» " + channelNames[d.channel] + "> ")
			d.handleLine(line, true)
		}
	}
	d.channel, d.lastMessage = channel, lastMessage
	d.print("\n")
	d.printMessage("demo.tour.end")
}
