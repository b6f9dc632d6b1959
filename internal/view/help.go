package view

import (
	"strings"

	"urlbot/codec"
	"urlbot/codec/link"
	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/report"
	"urlbot/internal/textutil"
)

// FormatTopicTitle returns the heading of topic.
func (f Formatter) FormatTopicTitle(topic command.Topic) string {
	return f.Text(i18n.JoinID("topic", string(topic), "title"))
}

// formatTopicName returns the localized argument of "help" for topic.
func formatTopicName(f Formatter, topic command.Topic) string {
	return f.Text(i18n.JoinID("topic", string(topic), "name"))
}

// BuildHelp returns the help for topic, or the overview if topic is "". The engine computes the output of
// every example, so the help cannot contradict a response.
func (f Formatter) BuildHelp(topic command.Topic) View {
	if topic == "" {
		return buildOverview(f)
	}
	examples := computeExamples(f, topic)
	v := Line(newLine(f.FormatTopicTitle(topic), i18n.Bold))
	for _, line := range f.Paragraphs(i18n.JoinID("topic", string(topic), "text"), examples...) {
		v = append(v, newParagraph(line))
	}
	switch topic {
	case command.TopicOptions:
		return append(v, buildOptionsTable(f))
	case command.TopicCharacters:
		return append(v, buildCharacterTable(f))
	case command.TopicModes:
		return append(v, buildOutputBlocks(f, runExample("encode --all "+examples[0]))...)
	case command.TopicCode:
		return append(v, buildSnippets(f)...)
	default:
		return v
	}
}

// BuildGreeting returns the short help for a message that is only a greeting.
func (f Formatter) BuildGreeting() View {
	return View{newParagraph(f.Line("help.tagline")), newParagraph(f.Line("slack.usage_hint"))}
}

// runExample runs input, which must be valid, as the text of a mention.
func runExample(input string) *report.Report {
	cmd, _ := command.Parse("", input)
	r, _ := engine.Run(cmd.Request)
	return r
}

func buildOverview(f Formatter) View {
	v := Line(f.Line("help.tagline"))
	if f.isSlack() { // The response's menu lists the topics.
		usage := newParagraph(f.Line("help.slack_commands"), f.Line("help.slack_entry_points"))
		return append(v, usage, buildOverviewExamples(f))
	}
	list := f.BuildList(Subcommands)
	for _, row := range list.Rows {
		row.Cells[0] = "urlbot " + row.Cells[0]
	}
	return append(v, list, buildOverviewExamples(f), f.BuildTopicList())
}

// BuildTopicList returns the names of the help topics, for an overview that has no topic menu.
func (f Formatter) BuildTopicList() Block {
	topics := f.Line("help.topics", f.getProgramName())
	for _, topic := range command.Topics {
		topics = topics.Join(" ", newLine(formatTopicName(f, topic), i18n.Code))
	}
	return newParagraph(topics)
}

// overviewExamples has links, each with the option that a pipe needs to print what Slack displays by default.
var overviewExamples = []struct{ option, link string }{
	{"", "https://wiki.example/S%C3%A3o_Jo%C3%A3o"},
	{"", "https://jira.example/?jql=type%20%3D%20%22Bug%22"},
	{"--clean ", "google.com/url?q=https%3A%2F%2Fa.example%3Fgclid%3D7"},
}

// buildOverviewExamples returns a code block with the command and the output of each example.
func buildOverviewExamples(f Formatter) Block {
	var examples []string
	for _, example := range overviewExamples {
		commandLine := "urlbot decode " + example.option + "'" + example.link + "'"
		if f.isSlack() {
			commandLine = "/urldecode " + example.link
		}
		examples = append(examples, commandLine+"\n→ "+runExample(example.option+example.link).Output)
	}
	return Block{Kind: Output, Lines: []i18n.Line{f.Line("help.examples")}, Text: strings.Join(examples, "\n\n")}
}

// editExamples are the commands that the topic "edit" displays with their outputs.
var editExamples = []string{
	"--set lang=pt /login?next=%2Fhome%3Flang%3Den",
	"--remove utm_* /sale?id=7&utm_source=a&utm_term=b",
	"--fix example.com/50%off?a=1&amp;b=2",
	"--pairs example.com/search\nq=R&D",
}

// computeExamples returns the arguments of the message "topic.<topic>.text".
func computeExamples(f Formatter, topic command.Topic) (examples []string) {
	encode := func(text string) string { return codec.Encode(text, codec.Component) }
	getReceivedValue := func(value string) string {
		return link.Read("?q="+value, link.Options{}).Links[0].Params[0].Value
	}
	getHost := func(url string) string { return link.Read(url, link.Options{}).Links[0].Host }
	switch topic {
	case command.TopicBasics:
		return []string{encode(" "), encode("é"), encode("😀")}
	case command.TopicCharacters:
		return []string{"- . _ ~", ": / ? # [ ] @", "! $ & ' ( ) * + , ; ="} // RFC 3986 §2.3, §2.2
	case command.TopicModes:
		return []string{"Tom & Jerry's (2024)/ü"}
	case command.TopicPlus:
		const path, email = "/c++?q=a+b", "name+tag@example.com"
		return []string{path, runExample("--plus " + path).Output, email, getReceivedValue(email), encode(email)}
	case command.TopicProblems:
		const latin1, withAmpersand = "caf%E9", "R&D"
		return []string{
			encode(encode(" ")), encode("50%"), latin1, runExample("--charset windows-1252 " + latin1).Output,
			withAmpersand, getReceivedValue(withAmpersand), encode(withAmpersand),
			encode("https://example.com/"), textutil.Sanitize("\u200B"),
		}
	case command.TopicLinks:
		const withUserinfo, lookalike = "https://bank.example@evil.example", "b\u0430nk.example"
		return []string{
			withUserinfo, getHost(withUserinfo), lookalike, getHost(lookalike),
			f.FormatNumber(report.MaxDepth), f.FormatNumber(report.MaxParams), f.FormatNumber(report.MaxInflated),
		}
	case command.TopicEdit:
		for _, input := range editExamples {
			examples = append(examples, input, runExample(input).Output)
		}
		return examples
	case command.TopicLists:
		const list = "a b\nc&d"
		return []string{list, runExample("encode " + list).Output, runExample("encode --whole " + list).Output}
	case command.TopicPrivacy:
		const query = "?user=ana&password=hunter2&id=7143f09be2c84d1a"
		masked, _ := link.Mask(query, link.Options{})
		return []string{query, masked}
	default:
		return nil
	}
}

// specialCharacters lists characters, each with its effect in a URL if it is not encoded.
var specialCharacters = []struct {
	character string
	effect    i18n.MessageID
}{
	{" ", "characters.effect.space"},
	{"&", "characters.effect.ampersand"},
	{"=", "characters.effect.equals"},
	{"?", "characters.effect.question_mark"},
	{"#", "characters.effect.hash"},
	{"/", "characters.effect.slash"},
	{"+", "characters.effect.plus"},
	{"%", "characters.effect.percent"},
	{":", "characters.effect.colon"},
	{"@", "characters.effect.at"},
	{"é", "characters.effect.non_ascii"},
}

func buildCharacterTable(f Formatter) Block {
	rows := []Row{buildHeader(f, "characters.character_column", "characters.escape_column", "characters.effect_column")}
	for _, entry := range specialCharacters {
		name := strings.ReplaceAll(entry.character, " ", f.Text("characters.space"))
		rows = append(rows, newRow(0, name, codec.Encode(entry.character, codec.Component), f.Text(entry.effect)))
	}
	return Block{Kind: Table, Rows: rows}
}
