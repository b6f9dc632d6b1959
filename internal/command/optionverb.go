package command

import (
	"slices"
	"strings"

	"urlbot/internal/i18n"
	"urlbot/internal/link/detect"
)

// verbOptions names the options that a message can select with its first word, as in "clean URL".
// The message "option.<name>.verbs" lists the accepted words.
var verbOptions = []string{"clean", "fix", "defang", "diff"}

// lookupOptionVerb returns the option that token selects as a verb, or nil. lang is the language
// that matched, or empty if that is the default language.
func lookupOptionVerb(token string) (_ *Option, lang i18n.Lang) {
	token = strings.TrimRight(foldKeyword(token), ":,.!?")
	for i, language := range i18n.Languages {
		if i > 0 {
			lang = language.Code
		}
		for _, name := range verbOptions {
			if slices.Contains(strings.Split(language.Text(i18n.JoinID("option", name, "verbs")), ", "), token) {
				return LookupOption(name), lang
			}
		}
	}
	return nil, ""
}

// expandOptionVerb replaces a leading verb in tokens with its option, and returns the language that
// the verb selects. The verb must be alone on its line or precede an option or a link. Otherwise it
// starts a sentence, as in "fix the bug at URL", and tokens is unchanged.
func expandOptionVerb(tokens *textTokenizer) i18n.Lang {
	option, lang := lookupOptionVerb(tokens.peek())
	if option == nil {
		return ""
	}
	firstLine, _, _ := strings.Cut(strings.TrimLeft(tokens.remaining, separators), "\n")
	isAloneOnLine := strings.TrimRight(firstLine, separators) == tokens.peek()
	arguments := *tokens
	arguments.skip()
	optionBody, _, hasDashes := cutDashPrefix(arguments.peek())
	if !isAloneOnLine && (!hasDashes || optionBody == "") && !detect.StartsWithLink(arguments.remaining) {
		return ""
	}
	tokens.remaining = "--" + option.Name + " " + arguments.remaining
	return lang
}
