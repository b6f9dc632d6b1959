package command

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"urlbot/internal/engine"
	"urlbot/internal/i18n"
)

// A verb is a parsed command name: encode, decode or help.
type verb struct {
	name string    // in English
	op   engine.Op // empty for help
	lang i18n.Lang // the response language that the verb selects; empty for the default language
}

const helpVerb = "help"

// parseVerb matches token case-insensitively against the verbs of every language. It returns the
// zero verb if none matches.
func parseVerb(token string) verb {
	for i, language := range i18n.Languages {
		lang := language.Code
		if i == 0 {
			lang = ""
		}
		switch {
		case strings.EqualFold(token, language.Verbs.Encode):
			return verb{name: "encode", op: engine.Encode, lang: lang}
		case strings.EqualFold(token, language.Verbs.Decode):
			return verb{name: "decode", op: engine.Decode, lang: lang}
		case strings.EqualFold(token, language.Verbs.Help):
			return verb{name: helpVerb, lang: lang}
		}
	}
	return verb{}
}

// IsGreeting reports whether text consists only of a greeting, and returns the language of that greeting.
func IsGreeting(text string) (lang i18n.Lang, ok bool) {
	text = foldKeyword(strings.Trim(text, " \n!.,?👋"))
	for _, language := range i18n.Languages {
		greetings := strings.Split(foldKeyword(language.Text("help.greetings")), ", ")
		if slices.Contains(greetings, text) {
			return language.Code, true
		}
	}
	return "", false
}

// foldKeyword returns the first 100 bytes of keyword in lower case and without diacritics, for comparison.
func foldKeyword(keyword string) string {
	decomposed := norm.NFD.String(strings.ToLower(keyword[:min(len(keyword), 100)]))
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, decomposed)
}

// A Topic is the English name of a help topic. Slack stores it in the help menu. Its messages
// are "topic.<name>.name", "topic.<name>.title" and "topic.<name>.text".
type Topic string

// Help topics.
const (
	TopicOptions    Topic = "options"
	TopicBasics     Topic = "basics"
	TopicCharacters Topic = "characters"
	TopicModes      Topic = "modes"
	TopicPlus       Topic = "plus"
	TopicCode       Topic = "code"
	TopicProblems   Topic = "problems"
	TopicLinks      Topic = "links"
	TopicEdit       Topic = "edit"
	TopicLists      Topic = "lists"
	TopicThreads    Topic = "threads"
	TopicPrivacy    Topic = "privacy"
)

// Topics lists the help topics in display order.
var Topics = []Topic{
	TopicOptions, TopicBasics, TopicCharacters, TopicModes, TopicPlus, TopicCode,
	TopicProblems, TopicLinks, TopicEdit, TopicLists, TopicThreads, TopicPrivacy,
}

// ParseTopic matches name against the topic names of every language, ignoring case and diacritics.
// lang is the language that matched, or empty if that is the default language.
func ParseTopic(name string) (_ Topic, lang i18n.Lang, ok bool) {
	name = foldKeyword(name)
	for _, topic := range Topics {
		for i, language := range i18n.Languages {
			if foldKeyword(language.Text(i18n.JoinID("topic", string(topic), "name"))) != name {
				continue
			}
			if i == 0 {
				return topic, "", true
			}
			return topic, language.Code, true
		}
	}
	return "", "", false
}
