package cli

import (
	"cmp"
	"fmt"

	"urlbot/internal/command"
	"urlbot/internal/i18n"
	"urlbot/internal/view"
)

// A console prints localized messages to the standard streams.
type console struct {
	Streams
	lang   i18n.Lang
	writer view.Formatter // formats messages in lang
}

// newConsole returns a console for lang, or for the default language if lang is empty.
func newConsole(streams Streams, lang i18n.Lang) *console {
	c := &console{Streams: streams, lang: i18n.Languages[0].Code}
	c.setLanguage(lang)
	return c
}

// setLanguage selects the language of later messages. An empty lang keeps the current one.
func (c *console) setLanguage(lang i18n.Lang) {
	c.lang = cmp.Or(lang, c.lang)
	c.writer = view.For(c.lang, command.Terminal)
}

// printView writes v to stdout with a blank line between blocks, and returns the exit status.
func (c *console) printView(v view.View) int {
	_, err := fmt.Fprint(c.Stdout, c.Screen.RenderSpaced(v))
	return c.reportError(err)
}

// warn writes message to stderr, prefixed with the program name.
func (c *console) warn(message i18n.Line) {
	fmt.Fprintln(c.Stderr, "urlbot:", message.Quoted())
}

// fail writes message to stderr and returns status.
func (c *console) fail(status int, message i18n.Line) int {
	c.warn(message)
	return status
}

// reportError writes err to stderr and returns exitFailure. If err is nil, it returns exitOK.
func (c *console) reportError(err error) int {
	if err != nil {
		return c.fail(exitFailure, i18n.Line{{Text: err.Error()}})
	}
	return exitOK
}
