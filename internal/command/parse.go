package command

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"urlbot/internal/engine"
	"urlbot/internal/link/detect"
	"urlbot/internal/link/urlscan"
)

// A Command is a parsed command: a request for the engine, and the options that select its output.
type Command struct {
	engine.Request
	HasText            bool // distinguishes an empty argument from a missing one
	Share, JSON, Table bool
	Help, Version      bool
	Topic              Topic // set only with Help; empty for the overview

	// Set only by [ParseArgs].
	Threads, Watch bool     // the optional features that "setup" adds
	Subcommand     string   // the English name, in lower case
	Args           []string // positional arguments of a subcommand other than encode and decode
}

const byteOrderMark = "\uFEFF"

// Parse parses the text of a Slack command. If op is empty, as for a mention, a leading verb selects
// the operation or an option, and the default is decode. On error, the returned Command still has
// the Lang in which to report it.
func Parse(op engine.Op, input string) (Command, *engine.RequestError) {
	c := Command{Request: engine.Request{Op: cmp.Or(op, engine.Decode), Composed: true}}
	tokens := &textTokenizer{strings.TrimPrefix(input, byteOrderMark)}
	if op == "" {
		if leadingVerb := parseVerb(tokens.peek()); leadingVerb.op != "" {
			c.Op, c.Lang = leadingVerb.op, leadingVerb.lang
			tokens.skip()
		} else {
			c.Lang = expandOptionVerb(tokens)
		}
	}
	hasTerminator, err := c.parseOptions(tokens, Slack)
	if err != nil {
		return c, err
	}
	text := strings.Trim(tokens.remaining, " \t\r\n")
	c.Text = trimBackticks(text)
	c.HasText = text != ""
	if c.Help {
		c.Topic, _, _ = ParseTopic(text)
	}
	if !hasTerminator {
		c.LateOption = endsWithOption(text)
		c.parseHelpRequest(tokens)
	}
	return c, nil
}

// parseHelpRequest sets c.Help and c.Topic if the remaining tokens are exactly "help" or "help TOPIC".
func (c *Command) parseHelpRequest(tokens *textTokenizer) {
	leadingVerb := parseVerb(tokens.peek())
	if leadingVerb.name != helpVerb {
		return
	}
	tokens.skip()
	topic, topicLang, isTopic := ParseTopic(tokens.peek())
	if tokens.peek() == "" || isTopic && tokens.peekSecond() == "" {
		c.Help, c.Topic = true, topic
		c.Lang = cmp.Or(c.Lang, leadingVerb.lang, topicLang)
	}
}

// ParseArgs parses command-line arguments, excluding the program name.
func ParseArgs(args []string) (Command, *engine.RequestError) {
	var c Command
	tokens := &argsTokenizer{args}
	_, err := c.parseOptions(tokens, Terminal)
	if err != nil {
		return c, err
	}
	leadingVerb := parseVerb(tokens.peek())
	c.Subcommand = cmp.Or(leadingVerb.name, strings.ToLower(tokens.peek()))
	c.Op = leadingVerb.op
	c.Lang = cmp.Or(c.Lang, leadingVerb.lang)
	tokens.skip()

	hasTerminator, err := c.parseOptions(tokens, Terminal)
	if c.Op != "" {
		c.Text = strings.TrimPrefix(strings.Join(tokens.remaining, " "), byteOrderMark)
		c.HasText = len(tokens.remaining) > 0
		c.LateOption = !hasTerminator && len(tokens.remaining) > 1 && endsWithOption(c.Text)
		return c, err
	}
	// The other subcommands take no free text, so an option may follow a positional argument.
	for err == nil && len(tokens.remaining) > 0 {
		c.Args = append(c.Args, tokens.peek())
		tokens.skip()
		_, err = c.parseOptions(tokens, Terminal)
	}
	return c, err
}

// parseOptions consumes, applies and validates the leading options of tokens, and for decode those after a
// single link. It reports whether the terminator "--" ended the leading ones.
func (c *Command) parseOptions(tokens tokenizer, surface Surface) (hasTerminator bool, err *engine.RequestError) {
	options, hasTerminator, err := c.readOptions(nil, tokens, surface)
	if err == nil && !hasTerminator && c.Op == engine.Decode {
		options, err = c.readOptionsAfterLink(options, tokens, surface)
	}
	if err != nil {
		return false, err
	}
	return hasTerminator, c.validateOptions(options, surface)
}

// readOptions consumes and applies the leading options of tokens, and appends the new ones to options.
func (c *Command) readOptions(
	options []*Option, tokens tokenizer, surface Surface,
) (_ []*Option, hasTerminator bool, _ *engine.RequestError) {
	for {
		token := tokens.peek()
		if token == "-h" && surface == Terminal {
			token = "--help"
		}
		body, isSmartDash, hasDashes := cutDashPrefix(token)
		if hasDashes && body == "" {
			// A leading smart dash is as likely to introduce a quotation as to be a converted "--".
			hasTerminator = !isSmartDash || len(options) > 0 || needsTerminator(tokens.peekSecond())
			break
		}
		if !hasDashes || body[0] > unicode.MaxASCII || !unicode.IsLetter(rune(body[0])) {
			break
		}
		name, _, _ := strings.Cut(body, "=")
		option := LookupOption(name)
		if option == nil && isSmartDash {
			break
		}
		if option == nil {
			return nil, false, c.newUnknownOptionError(name, surface)
		}
		if err := c.applyOption(option, tokens, body); err != nil {
			return nil, false, err
		}
		if !slices.Contains(options, option) {
			options = append(options, option)
		}
	}
	if hasTerminator {
		tokens.skip()
	}
	return options, hasTerminator, nil
}

// readOptionsAfterLink is [Command.readOptions] for tokens that consist of one link and then options. It leaves
// only the link in tokens. Any other tokens are text, so they and c are unchanged.
func (c *Command) readOptionsAfterLink(
	options []*Option, tokens tokenizer, surface Surface,
) ([]*Option, *engine.RequestError) {
	body, isSmartDash, hasDashes := cutDashPrefix(tokens.peekSecond())
	if !hasDashes || body == "" || !isSingleLink(tokens.peek()) {
		return options, nil
	}
	candidate, suffix := *c, tokens.clone()
	suffix.skip()
	allOptions, _, err := candidate.readOptions(options, suffix, surface)
	// A smart dash may start a sentence, and an unknown option may belong to another program.
	isMistake := err != nil && !isSmartDash && err.Code != "request_error.unknown_option"
	if suffix.peek() != "" && !isMistake {
		return options, nil
	}
	*c = candidate
	tokens.keepFirst()
	return allOptions, err
}

// isSingleLink reports whether token is one link, which may be quoted or percent-encoded.
func isSingleLink(token string) bool {
	if strings.ContainsAny(token, separators) {
		return false
	}
	for start := range (urlscan.Finder{}).Links(token) {
		if start == 0 {
			return true
		}
	}
	return detect.StartsWithLink(urlscan.Decode(token, nil))
}

// applyOption consumes option and its value from tokens, and stores the value in c. body is the
// next token without its dashes: "name" or "name=value".
func (c *Command) applyOption(option *Option, tokens tokenizer, body string) *engine.RequestError {
	name, value, hasInlineValue := strings.Cut(body, "=")
	displayName := "--" + engine.TruncateArgument(name)
	switch {
	case option.setValue == nil:
		tokens.skip()
	case hasInlineValue:
		_, value, _ = strings.Cut(tokens.readValue(), "=")
	default:
		tokens.skip()
		value = tokens.readValue()
	}
	switch {
	case option.setValue != nil && value == "":
		return &engine.RequestError{Code: "request_error.missing_value", Argument: displayName}
	case option.setValue != nil:
		return option.setValue(c, value)
	case hasInlineValue:
		return &engine.RequestError{Code: "request_error.unexpected_value", Argument: displayName}
	case option.Flag != nil:
		*option.Flag(c) = true
	case c.Mode != "" && c.Mode != option.Mode:
		return &engine.RequestError{
			Code:        "request_error.conflicting_modes",
			Argument:    displayName,
			Alternative: "--" + string(c.Mode),
		}
	default:
		c.Mode = option.Mode
	}
	return nil
}

// cutDashPrefix removes from token a leading "--", or the em or en dash that smart punctuation
// substitutes for it.
func cutDashPrefix(token string) (body string, isSmartDash, found bool) {
	for _, dashes := range []string{"--", "—", "–"} {
		if strings.HasPrefix(token, dashes) {
			return token[len(dashes):], dashes != "--", true
		}
	}
	return token, false, false
}

// needsTerminator reports whether token is parsed as input text only if "--" precedes it.
func needsTerminator(token string) bool {
	_, _, isOption := cutDashPrefix(token)
	return isOption || parseVerb(token).name == helpVerb
}

// endsWithOption reports whether the last token of text is a defined option, as in "a b --form".
func endsWithOption(text string) bool {
	const maxSuffixBytes = 32 // exceeds the length of any option and the space before it
	suffix := text[max(len(text)-maxSuffixBytes, 0):]
	body, _, hasDashes := cutDashPrefix(engine.LastWord(suffix))
	return hasDashes && LookupOption(body) != nil
}

// trimBackticks removes one or three backticks that enclose all of text. Users add them to stop
// Slack from trimming leading and trailing spaces.
func trimBackticks(text string) string {
	for _, quote := range []string{"```", "`"} {
		if len(text) <= 2*len(quote) || !strings.HasPrefix(text, quote) || !strings.HasSuffix(text, quote) {
			continue
		}
		inner := text[len(quote) : len(text)-len(quote)]
		if !strings.Contains(inner, quote) {
			inner = strings.ReplaceAll(inner, "\r\n", "\n")
			return strings.TrimSuffix(strings.TrimPrefix(inner, "\n"), "\n")
		}
	}
	return text
}
