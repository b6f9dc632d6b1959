package cli

import (
	"cmp"
	"log/slog"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/slack-go/slack"

	"urlbot/internal/i18n"
	"urlbot/internal/socketmode"
	"urlbot/internal/view"
)

// Config contains the environment variables. No field is tagged "required": envconfig would
// still accept an empty value, and only "serve" and "doctor" need the tokens.
type Config struct {
	AppToken      Setting `envconfig:"SLACK_APP_TOKEN"`
	BotToken      Setting `envconfig:"SLACK_BOT_TOKEN"`
	APIURL        Setting `envconfig:"SLACK_API_URL"`
	Lang          Setting `envconfig:"URLBOT_LANG"`
	RulesPath     Setting `envconfig:"URLBOT_RULES"`
	Reaction      Setting `envconfig:"URLBOT_REACTION"`
	WatchChannels Setting `envconfig:"URLBOT_WATCH_CHANNELS"`
	LogLevel      Setting `envconfig:"URLBOT_LOG_LEVEL"`
	HealthAddr    Setting `envconfig:"URLBOT_HEALTH_ADDR"`
}

// A Setting is the value of an environment variable.
type Setting string

// Decode implements envconfig.Decoder. It trims the whitespace and quotes that an env file can leave around value.
func (s *Setting) Decode(value string) error {
	*s = Setting(strings.Trim(value, " \t\r\n\"'"))
	return nil
}

// formatInvalidVariable returns the error message for the variable name, which states its valid values.
func formatInvalidVariable(w view.Formatter, name string) i18n.Line {
	i := slices.IndexFunc(view.Variables, func(entry view.Entry) bool { return entry.Name == name })
	return w.Line("config.invalid_variable", name, w.Text(view.Variables[i].Description, i18n.Codes()))
}

// getAppsURL returns the page that lists a user's apps: GovSlack's if APIURL is in its domain.
func (config Config) getAppsURL() string {
	u, err := url.Parse(string(config.APIURL))
	if err == nil && strings.HasSuffix("."+strings.ToLower(u.Hostname()), ".slack-gov.com") {
		return "https://api.slack-gov.com/apps"
	}
	return "https://api.slack.com/apps"
}

// A slackConfig contains the validated settings of "serve" and "doctor".
type slackConfig struct {
	client          socketmode.Config // the caller sets Log
	logLevel        slog.Level
	reaction        string   // an emoji name in lower case, without colons
	watchedChannels []string // distinct channel IDs
}

// parseSlackConfig validates the settings of "serve" and "doctor". If one is invalid, it prints the
// error and returns false.
func parseSlackConfig(c *console, config Config) (parsed slackConfig, ok bool) {
	parsed.client = socketmode.Config{
		AppToken: string(config.AppToken),
		BotToken: string(config.BotToken),
		APIURL:   cmp.Or(string(config.APIURL), slack.APIURL),
	}
	u, err := url.Parse(parsed.client.APIURL)
	if err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" {
		c.warn(formatInvalidVariable(c.writer, "SLACK_API_URL"))
		return parsed, false
	}
	if err := parsed.logLevel.UnmarshalText([]byte(cmp.Or(config.LogLevel, "info"))); err != nil {
		c.warn(formatInvalidVariable(c.writer, "URLBOT_LOG_LEVEL"))
		return parsed, false
	}
	if parsed.reaction, ok = parseReaction(config.Reaction); !ok {
		c.warn(formatInvalidVariable(c.writer, "URLBOT_REACTION"))
		return parsed, false
	}
	if parsed.watchedChannels, ok = parseChannelIDs(config.WatchChannels); !ok {
		hint := c.writer.Line("config.channel_id_hint")
		c.warn(formatInvalidVariable(c.writer, "URLBOT_WATCH_CHANNELS").Join(" ", hint))
		return parsed, false
	}
	return parsed, validateTokens(c, config)
}

// parseReaction normalizes an emoji name, such as ":Link:". ok is false if value is anything else,
// such as the emoji itself or a list. Custom emoji can have non-ASCII letters in their names.
func parseReaction(value Setting) (name string, ok bool) {
	name = strings.ToLower(strings.Trim(cmp.Or(string(value), "link"), ":"))
	return name, regexp.MustCompile(`^[\pL\pN_+'-]+$`).MatchString(name)
}

// parseChannelIDs splits a list of channel IDs at commas and spaces. ok is false if an item is not
// the ID of a public or private channel. The match is case-sensitive, because a channel name is in lower case.
func parseChannelIDs(value Setting) (ids []string, ok bool) {
	idPattern := regexp.MustCompile(`^[CG][A-Z0-9]+$`)
	for id := range strings.FieldsSeq(strings.ReplaceAll(string(value), ",", " ")) {
		if !idPattern.MatchString(id) {
			return nil, false
		}
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids, true
}

// A tokenType describes the app-level token or the bot token.
type tokenType struct {
	variable, prefix string
	hint             i18n.MessageID // where to obtain the token; {0} is the apps URL
}

var (
	appToken = tokenType{variable: "SLACK_APP_TOKEN", prefix: "xapp-", hint: "config.app_token_hint"}
	botToken = tokenType{variable: "SLACK_BOT_TOKEN", prefix: "xoxb-", hint: "config.bot_token_hint"}
)

const rotatingBotTokenPrefix = "xoxe.xoxb-"

func (t tokenType) matchesPrefix(value Setting) bool {
	return strings.HasPrefix(string(value), t.prefix)
}

// validateTokens reports whether both tokens have the prefix of their type. If not, it prints
// errors, which never include a token's value.
func validateTokens(c *console, config Config) bool {
	if appToken.matchesPrefix(config.AppToken) && botToken.matchesPrefix(config.BotToken) {
		return true
	}
	w := c.writer
	if appToken.matchesPrefix(config.BotToken) && botToken.matchesPrefix(config.AppToken) {
		c.warn(w.Line("config.tokens_swapped"))
	}
	warnIfInvalid := func(token tokenType, value Setting) {
		hint := w.Line(token.hint, config.getAppsURL())
		switch {
		case value == "":
			c.warn(w.Line("config.token_missing", token.variable).Join(" ", hint))
		case token == botToken && strings.HasPrefix(string(value), rotatingBotTokenPrefix):
			c.warn(w.Line("config.token_rotating"))
		case !token.matchesPrefix(value):
			c.warn(w.Line("config.token_wrong_prefix", token.variable, token.prefix).Join(" ", hint))
		}
	}
	warnIfInvalid(appToken, config.AppToken)
	warnIfInvalid(botToken, config.BotToken)
	c.warn(w.Line("config.setup_hint"))
	return false
}
