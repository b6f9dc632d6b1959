package message

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func quoteJSON(s string) string {
	quoted, _ := json.Marshal(s)
	return string(quoted)
}

func buildText(s string) string { return `{"type":"text","text":` + quoteJSON(s) + `}` }
func buildCode(s string) string {
	return `{"type":"text","style":{"code":true},"text":` + quoteJSON(s) + `}`
}

func buildLink(url, label string) string {
	return `{"type":"link","url":` + quoteJSON(url) + `,"text":` + quoteJSON(label) + `}`
}

func buildRichText(elements ...string) string {
	return `{"type":"rich_text","elements":[{"type":"rich_text_section","elements":[` + strings.Join(elements, ",") +
		`]}]}`
}

func buildBlocksField(elements ...string) string {
	return `"blocks":[` + buildRichText(elements...) + `]`
}

func parseMessage(t testing.TB, fields string) *Message {
	t.Helper()
	var m Message
	err := json.Unmarshal([]byte("{"+fields+"}"), &m)
	if err != nil {
		t.Fatalf("%v in %.200s", err, fields)
	}
	return &m
}

var extractCases = []struct {
	name, fields                string
	expectedText, expectedLinks string
	expectedShownHost           string // the host in a misleading link text
	expectedUnreadFile          bool
}{
	{
		name:          "text alone",
		fields:        `"text":"see <https://example.com/p?a=1&amp;b=2|the report>"`,
		expectedText:  "see https://example.com/p?a=1&b=2",
		expectedLinks: "https://example.com/p?a=1&b=2",
	},
	{
		name:         "literal entities",
		fields:       `"text":"&lt;b&gt; &amp;amp; &copy=2 <#C1|dev> <!here>"`,
		expectedText: "<b> &amp; &copy=2 #dev @here",
	},
	{
		name:         "blocks take precedence over text",
		fields:       `"text":"other",` + buildBlocksField(`{"type":"text","text":"a &amp; b"}`),
		expectedText: "a &amp; b",
	},
	{
		name: "emoji",
		fields: buildBlocksField(`{"type":"emoji","name":"br","unicode":"1f1e7-1f1f7"},{"type":"emoji",` +
			`"name":"ours"}`),
		expectedText: "🇧🇷:ours:",
	},
	{
		name:          "scheme that Slack added",
		fields:        buildBlocksField(`{"type":"link","url":"http://a.example/x","text":"a.example/x"}`),
		expectedText:  "a.example/x",
		expectedLinks: "a.example/x",
	},
	{
		name: "truncated link text",
		fields: buildBlocksField(`{"type":"link","url":"https://a.example/long?q=1","text":"a.example/lo…",` +
			`"truncated":true}`),
		expectedText:  "https://a.example/long?q=1",
		expectedLinks: "https://a.example/long?q=1",
	},
	{
		name: "link text with a different host",
		fields: buildBlocksField(`{"type":"link","url":"https://evil.example/",` +
			`"text":"https://bank.example"}`),
		expectedText:      "https://evil.example/",
		expectedLinks:     "https://evil.example/",
		expectedShownHost: "bank.example",
	},
	{
		name: "code block",
		fields: `"blocks":[{"type":"rich_text","elements":[{"type":"rich_text_preformatted",` +
			`"elements":[{"type":"text","text":"GET /p?a=1&b=2\nGET /p?a=1&b=2"}]}]}]`,
		expectedText: "GET /p?a=1&b=2\nGET /p?a=1&b=2",
	},
	{
		name: "bot's blocks",
		fields: `"bot_id":"B1","blocks":[{"type":"section","text":{"type":"mrkdwn",` +
			`"text":"<https://a.example/?a=1&amp;b=2|Alert>"},` +
			`"accessory":{"type":"button","text":{"type":"plain_text","text":"Open"},"url":"https://b.example/"}}]`,
		expectedText:  "https://a.example/?a=1&b=2\nhttps://b.example/",
		expectedLinks: "https://a.example/?a=1&b=2 https://b.example/",
	},
	{
		name: "attachment",
		fields: `"attachments":[{"title":"Build","title_link":"https://a.example/1",` +
			`"fields":[{"value":"<https://b.example/2>"}]}]`,
		expectedText:  "https://a.example/1\nhttps://b.example/2",
		expectedLinks: "https://a.example/1 https://b.example/2",
	},
	{
		name: "forwarded message",
		fields: `"text":"look","attachments":[{"is_share":true,"from_url":"https://x.slack.com/p1",` +
			`"text":"cut","message_blocks":[{"message":{` +
			buildBlocksField(`{"type":"link","url":"https://a.example/"}`) + `}}]}]`,
		expectedText:  "look\nhttps://a.example/",
		expectedLinks: "https://a.example/",
	},
	{
		name: "preview",
		fields: `"text":"<https://a.example/>","attachments":[{"from_url":"https://a.example/",` +
			`"title_link":"https://b.example/"}]`,
		expectedText:  "https://a.example/",
		expectedLinks: "https://a.example/",
	},
	{name: "empty table", fields: `"blocks":[{"type":"table","rows":[[null]]}]`},

	{
		name:         "color",
		fields:       buildBlocksField(buildText("color: "), `{"type":"color","value":"#FF0000"}`, buildText(";")),
		expectedText: "color: #FF0000;",
	},
	{
		name: "groups and dates",
		fields: buildBlocksField(`{"type":"usergroup","usergroup_id":"S1"}`, `{"type":"team","team_id":"T1"}`,
			buildText(" "),
			`{"type":"date","timestamp":5,"fallback":"today "}`, `{"type":"date","timestamp":1790000000}`),
		expectedText: "@S1@T1 today 1790000000",
	},
	{
		name:          "groups and dates in mrkdwn",
		fields:        `"text":"<!subteam^S1> <!subteam^S1|@web> <!date^5^{date}|today> <!date^5^{date}^https://a.example/|then>"`,
		expectedText:  "@S1 @web today https://a.example/",
		expectedLinks: "https://a.example/",
	},
	{
		name:         "new element with a text",
		fields:       `"text":"other",` + buildBlocksField(`{"type":"tag","text":"urgent"}`),
		expectedText: "urgent",
	},
	{
		name: "unknown element",
		fields: `"text":"a &amp; $5","blocks":[` + buildRichText(buildText("a & "),
			`{"type":"money","cents":500}`) + `,{"type":"table","rows":[[{"type":"raw_text","text":"cell"}]]}]`,
		expectedText: "a & $5\ncell",
	},
	{
		name: "unknown element from a bot",
		fields: `"bot_id":"B1","text":"Paid $5",` +
			buildBlocksField(buildLink("https://a.example/", ""), `{"type":"money"}`),
		expectedText:  "https://a.example/\nPaid $5",
		expectedLinks: "https://a.example/",
	},
	{
		name:         "unknown element and no text field",
		fields:       buildBlocksField(buildText("a"), `{"type":"money"}`),
		expectedText: "a",
	},

	{
		name:          "text adjacent to a link",
		fields:        `"text":"see<https://a.example/|this>.Next"`,
		expectedText:  "see https://a.example/ .Next",
		expectedLinks: "https://a.example/",
	},
	{
		name:          "whitespace around a link",
		fields:        `"text":"see <https://a.example/|this>\nNext"`,
		expectedText:  "see https://a.example/\nNext",
		expectedLinks: "https://a.example/",
	},
	{
		name: "adjacent links",
		fields: buildBlocksField(buildLink("https://a.example/", "a"), buildLink("https://b.example/", "b"),
			buildLink("https://a.example/", "c")),
		expectedText:  "https://a.example/ https://b.example/ https://a.example/",
		expectedLinks: "https://a.example/ https://b.example/",
	},
	{
		name:          "bot's raw bracket",
		fields:        `"text":"1 < 2: <https://a.example/> <b: c"`,
		expectedText:  "1 < 2: https://a.example/ <b: c",
		expectedLinks: "https://a.example/",
	},
	{
		name: "bot's escaped link",
		fields: `"bot_id":"B1","text":"'<https://a.example/?a&amp;b>'",` + buildBlocksField(buildText("'"),
			buildLink("https://a.example/?a&amp;b", "https://a.example/?a&amp;b"), buildText("'")),
		expectedText:  "'https://a.example/?a&b'",
		expectedLinks: "https://a.example/?a&b",
	},

	{
		name: "page title is not link text",
		fields: buildBlocksField(buildText("see"),
			`{"type":"attachment_mention","url":"https://news.example/a","text":"bank.com"}`, buildText("now")),
		expectedText:  "see https://news.example/a now",
		expectedLinks: "https://news.example/a",
	},
	{
		name: "card in a carousel",
		fields: `"blocks":[{"type":"carousel","elements":[{"type":"card","title":{"type":"mrkdwn","text":"Deploy"},` +
			`"icon":{"type":"image","image_url":"https://i.example/"},` +
			`"body":{"type":"mrkdwn","text":"<https://a.example/|log>"},"actions":[{"type":"button",` +
			`"style":"primary","url":"https://b.example/"},{"type":"button","text":{"text":"No"}}]}]}]`,
		expectedText:  "Deploy\nhttps://a.example/\nhttps://b.example/",
		expectedLinks: "https://a.example/ https://b.example/",
	},
	{
		name: "container",
		fields: `"blocks":[{"type":"container","rich_text_title":` + buildRichText(buildText("Title")) +
			`,"child_blocks":[{"type":"header","text":{"type":"plain_text","text":"a &amp; b"}},` +
			`{"type":"markdown","text":"[x](https://m.example/?a&b)"},{"type":"image",` +
			`"image_url":"https://a.example/1.png"},` +
			`{"type":"context","elements":[{"type":"image","image_url":"https://i.example/"}]},{"type":"divider"}]}]`,
		expectedText:  "Title\na &amp; b\n[x](https://m.example/?a&b)\nhttps://a.example/1.png",
		expectedLinks: "https://a.example/1.png",
	},
	{
		name: "data table",
		fields: `"blocks":[{"type":"data_table","caption":"Runs","rows":[[{"type":"raw_number","value":1.5},null,` +
			buildRichText(buildLink("https://a.example/", "run")) +
			`,{"type":"action_cell","element":{"type":"button","url":"https://b.example/"},` +
			`"fallback":{"type":"raw_text","text":"Open"}}]]}]`,
		expectedText:  "Runs\n1.5\nhttps://a.example/\nhttps://b.example/",
		expectedLinks: "https://a.example/ https://b.example/",
	},
	{
		name: "layout with a menu",
		fields: `"blocks":[{"type":"layout","fallback":[{"type":"markdown","text":"old"}],` +
			`"rows":[{"items":[{"block":{"type":"actions","elements":[` +
			`{"type":"overflow","options":[{"text":{"text":"Mute"}},{"text":{"text":"Open"},` +
			`"url":"https://a.example/"}]}]}}]}]}]`,
		expectedText:  "https://a.example/",
		expectedLinks: "https://a.example/",
	},
	{
		name: "plan, a video and a call",
		fields: `"blocks":[{"type":"plan","title":"Plan","tasks":[{"type":"task_card","output":` +
			buildRichText(buildText("done")) + `,"sources":[{"type":"url","url":"https://a.example/","text":"a"}]}]},` +
			`{"type":"video","video_url":"https://b.example/"},{"type":"call",` +
			`"call":{"v1":{"join_url":"https://c.example/"}}}]`,
		expectedText:  "Plan\ndone\nhttps://a.example/\nhttps://b.example/\nhttps://c.example/",
		expectedLinks: "https://a.example/ https://b.example/ https://c.example/",
	},
	{
		name:          "attachment's footer",
		fields:        `"attachments":[{"fallback":"Failed","footer":"<https://a.example/|CI>"}]`,
		expectedText:  "Failed\nhttps://a.example/",
		expectedLinks: "https://a.example/",
	},

	{
		name: "forward with text and blocks",
		fields: `"attachments":[{"is_share":true,"text":"a%20b","fallback":"[May 1st] mira: a%20b",` +
			`"footer":"Posted in #dev",` + buildBlocksField(buildText("a%20b")) + `}]`,
		expectedText: "a%20b",
	},
	{
		name: "forward with an unknown element",
		fields: `"attachments":[{"is_share":true,"text":"a $5","message_blocks":[{"message":{` +
			buildBlocksField(buildText("a "), `{"type":"money"}`) + `}}]}]`,
		expectedText: "a $5",
	},
	{
		name: "forwarded picture",
		fields: `"attachments":[{"is_share":true,"fallback":"[May 1st] mira: ",` +
			`"files":[{"mode":"hosted"}]}]`,
		expectedUnreadFile: true,
	},

	{
		name: "email",
		fields: `"files":[{"mode":"email","subject":"Reset",` +
			`"plain_text":"Go <https://a.example/?a&b>\r\nbank.example","preview_plain_text":"Go",` +
			`"preview":"<a href='https://a.example/?a&amp;b'>Go</a><a href='#top'>Top</a> <a href='https://evil.example/'><b>bank</b>.example"}]`,
		expectedText:      "Reset\nGo <https://a.example/?a&b>\r\nbank.example\nhttps://evil.example/",
		expectedShownHost: "bank.example",
	},
	{
		name:               "email with only HTML",
		fields:             `"files":[{"mode":"email","preview":"<a href='https://a.example/'>Go</a>"}]`,
		expectedText:       "<a href='https://a.example/'>Go</a>",
		expectedUnreadFile: true,
	},
	{
		name:               "email with an attachment",
		fields:             `"files":[{"plain_text":"Hi","original_attachment_count":1}]`,
		expectedText:       "Hi",
		expectedUnreadFile: true,
	},
	{
		name:         "snippet",
		fields:       `"text":"look","files":[{"mode":"snippet","preview":"a &amp; <b:c>","lines_more":0}]`,
		expectedText: "look\na &amp; <b:c>",
	},
	{
		name:               "truncated snippet",
		fields:             `"files":[{"mode":"snippet","preview":"a","preview_is_truncated":true}]`,
		expectedText:       "a",
		expectedUnreadFile: true,
	},
	{
		name:               "snippet with more lines",
		fields:             `"files":[{"mode":"snippet","preview":"a","lines_more":3}]`,
		expectedText:       "a",
		expectedUnreadFile: true,
	},
	{
		name:               "file with no text",
		fields:             `"files":[{"id":"F1","file_access":"check_file_info"}]`,
		expectedUnreadFile: true,
	},
}

func TestExtract(t *testing.T) {
	for _, tc := range extractCases {
		t.Run(tc.name, func(t *testing.T) {
			content := parseMessage(t, tc.fields).Extract(nil)
			if content.Text != tc.expectedText {
				t.Errorf("Text = %q, expected %q", content.Text, tc.expectedText)
			}
			if links := strings.Join(content.Links, " "); links != tc.expectedLinks {
				t.Errorf("Links = %q, expected %q", links, tc.expectedLinks)
			}
			shownHosts := ""
			for _, label := range content.Labels {
				shownHosts += label.Shown
			}
			if shownHosts != tc.expectedShownHost {
				t.Errorf("Labels = %v, expected the host %q", content.Labels, tc.expectedShownHost)
			}
			if content.HasUnreadFile != tc.expectedUnreadFile {
				t.Errorf("HasUnreadFile = %t, expected %t", content.HasUnreadFile, tc.expectedUnreadFile)
			}
		})
	}
}

const botMentionJSON = `{"type":"user","user_id":"U1"}`

var commandCases = []struct{ name, fields, expectedText, expectedCode string }{
	{
		name:         "mention first",
		fields:       buildBlocksField(botMentionJSON, buildText(": a "), buildCode("b"), buildText(" ")),
		expectedText: "a b",
		expectedCode: "b",
	},
	{
		name:         "mention last",
		fields:       buildBlocksField(buildCode("a"), buildText(" "), botMentionJSON, buildText(" ")),
		expectedText: "a",
		expectedCode: "a",
	},
	{name: "mention alone", fields: `"text":"other",` + buildBlocksField(botMentionJSON)},
	{name: "someone else's mention", fields: `"text":"<@U2> <@U1> a <@U1>"`, expectedText: "a @U1"},
	{
		name: "code around a link",
		fields: buildBlocksField(buildCode("'"),
			`{"type":"link","url":"https://a.example/","style":{"code":true}}`, buildCode("'")),
		expectedText: "'https://a.example/'",
		expectedCode: "'https://a.example/'",
	},
	{name: "code that is not last", fields: buildBlocksField(buildCode("a"), buildText(" b")), expectedText: "a b"},
	{
		name: "unknown element",
		fields: `"text":"<@U1> encode $5",` +
			buildBlocksField(botMentionJSON, buildText(" encode "), `{"type":"money"}`),
		expectedText: "encode $5",
	},
	{
		name: "forward with only a text",
		fields: buildBlocksField(botMentionJSON, buildText(" ")) +
			`,"attachments":[{"is_share":true,"text":"a%20b"}]`,
		expectedText: "a%20b",
	},
	{
		name:         "mention in a forward",
		fields:       `"text":"encode","attachments":[{"is_share":true,"text":"a <@U1> b"}]`,
		expectedText: "encode\na @U1 b",
	},
	{
		name:         "mention last, and a snippet",
		fields:       `"text":"encode <@U1>","files":[{"preview":"a b"}]`,
		expectedText: "encode \na b",
	},
}

func TestExtractCommand(t *testing.T) {
	for _, tc := range commandCases {
		t.Run(tc.name, func(t *testing.T) {
			content := parseMessage(t, tc.fields).ExtractCommand("U1", nil)
			if content.Text != tc.expectedText || content.Code != tc.expectedCode {
				t.Errorf("Text, Code = %q, %q; expected %q, %q",
					content.Text, content.Code, tc.expectedText, tc.expectedCode)
			}
		})
	}
}

// In roundTripCases, ⟦url⟧ or ⟦url|text⟧ denotes a link that Slack detected in the user's input.
var roundTripCases = []struct{ name, annotated, expected string }{
	{
		"curl",
		"curl '⟦https://a.example/?a=1&b=2⟧' \\\n  -H 'Cookie: a=1; b=2'",
		"curl 'https://a.example/?a=1&b=2' \\\n  -H 'Cookie: a=1; b=2'",
	},
	{
		"JSON",
		`{"u":"⟦https://a.example/?a=1\u0026b|https://a.example/?a=1\u0026b⟧"}`,
		`{"u":"https://a.example/?a=1\u0026b"}`,
	},
	{"quoted-printable", "⟦https://a.example/?u=3Dm=⟧\r\ne&b=3D2=\n\n", "https://a.example/?u=3Dm=\r\ne&b=3D2=\n\n"},
	{"HTML", `<a href="⟦https://a.example/?a&amp;b⟧">&lt;</a>`, `<a href="https://a.example/?a&amp;b">&lt;</a>`},
	{"defanged link", "hxxps://a[.]⟦http://b.example/x|b.example/x⟧\u00A0", "hxxps://a[.]b.example/x\u00A0"},
	{
		"cookie",
		"Domain=⟦http://a.example|a.example⟧; u=⟦mailto:me@a.example|me@a.example⟧;",
		"Domain=a.example; u=me@a.example;",
	},
	{"truncated link text", "'⟦https://a.example/long?q=1|https://a.example/l[…]q=1⟧'", "'https://a.example/long?q=1'"},
	{
		"truncated link text with no scheme",
		"'⟦https://a.example/long?q=1|a.example/lo…⟧'",
		"'https://a.example/long?q=1'",
	},
}

// buildMessageVariants returns the JSON fields of two messages for annotated: one mrkdwn, one rich text.
func buildMessageVariants(annotated string) []string {
	mrkdwn := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "⟦", "<", "⟧", ">").Replace(annotated)
	var elements []string
	for segment := range strings.SplitSeq(annotated, "⟧") {
		before, markup, hasLink := strings.Cut(segment, "⟦")
		elements = append(elements, buildText(before))
		if hasLink {
			url, label, _ := strings.Cut(markup, "|")
			elements = append(elements, buildLink(url, label))
		}
	}
	return []string{`"text":` + quoteJSON(mrkdwn), buildBlocksField(elements...)}
}

func TestExtractRestoresUserInput(t *testing.T) {
	for _, tc := range roundTripCases {
		t.Run(tc.name, func(t *testing.T) {
			for _, fields := range buildMessageVariants(tc.annotated) {
				if actual := parseMessage(t, fields).Extract(nil).Text; actual != tc.expected {
					t.Errorf("Text = %q, expected %q, for %s", actual, tc.expected, fields)
				}
			}
		})
	}
}

func FuzzMessage(f *testing.F) {
	for _, c := range extractCases {
		f.Add("{" + c.fields + "}")
	}
	for _, c := range commandCases {
		f.Add("{" + c.fields + "}")
	}
	for _, c := range roundTripCases {
		for _, fields := range buildMessageVariants(c.annotated) {
			f.Add("{" + fields + "}")
		}
	}
	f.Fuzz(func(t *testing.T, data string) {
		var m Message
		_ = json.Unmarshal([]byte(data), &m)
		c := m.ExtractCommand("U1", nil)
		if !strings.HasSuffix(c.Text, c.Code) {
			t.Errorf("Code is not a suffix of Text: %#v", c)
		}
		c = m.Extract(nil)
		for i, link := range c.Links {
			if link == "" || slices.Index(c.Links, link) != i {
				t.Errorf("Links has an empty or duplicate element: %#v", c)
			}
			// Spaces after the last code are dropped.
			if !strings.Contains(c.Text, strings.TrimSpace(link)) {
				t.Errorf("Text does not contain a link: %#v", c)
			}
		}
		if len(c.Text) > 4*len(data) {
			t.Errorf("%d bytes of text from %d", len(c.Text), len(data))
		}
	})
}
