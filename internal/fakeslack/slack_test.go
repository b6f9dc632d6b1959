package fakeslack

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func repeatJSON(item string, n int) string {
	return strings.TrimSuffix(strings.Repeat(item+",", n), ",")
}
func buildPlainText(n int) string {
	return `{"type":"plain_text","text":"` + strings.Repeat("é", n) + `"}`
}
func buildRichText(text string) string {
	return wrapInRichText("section", `{"type":"text","text":"`+text+`"}`)
}
func buildTable(rows, columns int, rawCell string) string {
	return `{"type":"table","rows":[` + repeatJSON("["+repeatJSON(rawCell, columns)+"]", rows) + `]}`
}
func buildButton(label, value int) string {
	return `{"type":"button","text":` + buildPlainText(label) + `,"value":"` + strings.Repeat("v", value) + `"}`
}
func buildActions(elements string) string { return `{"type":"actions","elements":[` + elements + `]}` }
func wrapInRichText(part, element string) string {
	return `{"type":"rich_text","elements":[{"type":"rich_text_` + part + `","elements":[` + element + `]}]}`
}
func buildLink(url string) string { return `{"type":"link","url":"` + url + `"}` }
func buildDate(format string) string {
	return `{"type":"date","timestamp":1,"format":"` + format + `","fallback":"then"}`
}
func buildCheckboxes(count, label, value int) string {
	var options []string
	for i := range count {
		options = append(options, fmt.Sprintf(`{"text":%s,"value":"%0*d"}`, buildPlainText(label), value, i))
	}
	return `{"type":"input","block_id":"c","label":` + buildPlainText(1) +
		`,"element":{"type":"checkboxes","action_id":"c","options":[` + strings.Join(options, ",") + `]}}`
}

const (
	divider = `{"type":"divider"}`
	rawCell = `{"type":"raw_text","text":"x"}`
)

// Each case has valid blocks at a limit, and invalid blocks just beyond it.
func TestMessageLimits(t *testing.T) {
	section := func(n int) string { return `{"type":"section","text":` + buildPlainText(n) + `}` }
	context := func(n int) string { return `{"type":"context","elements":[` + repeatJSON(buildPlainText(1), n) + `]}` }
	buildButtonWith := func(field string) string {
		return buildActions(`{"type":"button","text":` + buildPlainText(1) + `,` + field + `}`)
	}
	confirm := func(title, text, yes, no int) string {
		return buildButtonWith(`"confirm":{"title":` + buildPlainText(title) + `,"text":` + buildPlainText(text) +
			`,"confirm":` + buildPlainText(yes) + `,"deny":` + buildPlainText(no) + `}`)
	}
	styled := func(style string) string { return strings.Replace(buildRichText("x"), `"x"`, `"x","style":`+style, 1) }
	for name, c := range map[string]struct{ valid, invalid, code string }{
		"link": {
			wrapInRichText("preformatted", buildLink("https://a.example/")),
			wrapInRichText("preformatted", buildLink("https://a.example/a b")), "invalid_blocks",
		},
		"long link": {
			wrapInRichText("section", buildLink("a:"+strings.Repeat("x", 2998))),
			wrapInRichText("section", buildLink("a:"+strings.Repeat("x", 2999))), "invalid_blocks",
		},
		"date in preformatted text": {
			wrapInRichText("section", buildDate("{time}")), wrapInRichText("preformatted", buildDate("{time}")),
			"invalid_blocks",
		},
		"date format": {
			wrapInRichText("section", buildDate("at {date_short}")), wrapInRichText("section", buildDate("{hour}")),
			"invalid_blocks",
		},
		"date timestamp": {
			wrapInRichText("section", buildDate("{ago}")),
			wrapInRichText("section", `{"type":"date","format":"{ago}","fallback":"x"}`), "invalid_blocks",
		},
		"confirm title": {confirm(100, 1, 1, 1), confirm(101, 1, 1, 1), "invalid_blocks"},
		"confirm text":  {confirm(1, 300, 1, 1), confirm(1, 301, 1, 1), "invalid_blocks"},
		"confirm yes":   {confirm(1, 1, 30, 1), confirm(1, 1, 31, 1), "invalid_blocks"},
		"confirm no":    {confirm(1, 1, 1, 30), confirm(1, 1, 1, 31), "invalid_blocks"},
		"button style": {
			buildButtonWith(`"style":"danger"`), buildButtonWith(`"style":"red"`), "invalid_blocks",
		},
		"text style":    {styled(`{"italic":true}`), styled(`"danger"`), "invalid_blocks"},
		"blocks":        {repeatJSON(divider, 50), repeatJSON(divider, 51), "invalid_blocks"},
		"section":       {section(3000), section(3001), "invalid_blocks"},
		"empty section": {section(1), section(0), "invalid_blocks"},
		"context":       {context(10), context(11), "invalid_blocks"},
		"buttons": {
			buildActions(repeatJSON(buildButton(1, 1), 25)), buildActions(repeatJSON(buildButton(1, 1), 26)),
			"invalid_blocks",
		},
		"button label": {
			buildActions(buildButton(75, 1)), buildActions(buildButton(76, 1)), "invalid_blocks",
		},
		"button value": {
			buildActions(buildButton(1, 2000)), buildActions(buildButton(1, 2001)), "invalid_blocks",
		},
		"empty text": {buildRichText(" "), buildRichText(""), "invalid_blocks"},
		"empty cell": {
			buildTable(1, 1, buildRichText(" ")), buildTable(1, 1, buildRichText("")), "invalid_blocks",
		},
		"empty raw cell": {
			buildTable(1, 1, rawCell), buildTable(1, 1, `{"type":"raw_text","text":""}`), "invalid_blocks",
		},
		"rows":    {buildTable(100, 1, rawCell), buildTable(101, 1, rawCell), "invalid_blocks"},
		"columns": {buildTable(1, 20, rawCell), buildTable(1, 21, rawCell), "invalid_blocks"},
		"table text": {
			buildTable(2, 1, buildRichText(strings.Repeat("x", 5000))),
			buildTable(2, 1, buildRichText(strings.Repeat("x", 5001))), "invalid_blocks",
		},
		"two tables": {
			buildTable(1, 1, rawCell), repeatJSON(buildTable(1, 1, rawCell), 2), "invalid_attachments",
		},
		"message size": {
			buildRichText(strings.Repeat("x", 11_800)), buildRichText(strings.Repeat("x", 12_000)),
			"msg_blocks_too_long",
		},
		"unknown block": {divider, `{"type":"alert"}`, "invalid_blocks"},
		"unknown field": {divider, `{"type":"divider","colour":1}`, "invalid_blocks_format"},
		"block ids": {
			`{"type":"divider","block_id":"a"}`, repeatJSON(`{"type":"divider","block_id":"a"}`, 2), "invalid_blocks",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := CheckMessage([]byte("[" + c.valid + "]")); err != nil {
				t.Errorf("valid blocks were rejected: %v", err)
			}
			if _, err := CheckMessage([]byte("[" + c.invalid + "]")); err == nil || getErrorCode(err) != c.code {
				t.Errorf("error for invalid blocks is %v, expected %s", err, c.code)
			}
		})
	}
}

func buildModal(title int, extraFields, blocks string) string {
	return `{"type":"modal","title":` + buildPlainText(title) + extraFields + `,"blocks":[` + blocks + `]}`
}

func buildInput(id, initial string) string {
	return `{"type":"input","block_id":"` + id + `","label":` + buildPlainText(1) +
		`,"element":{"type":"plain_text_input","action_id":"a","initial_value":"` + initial + `"}}`
}

var submitField = `,"submit":` + buildPlainText(1)

func TestViewLimits(t *testing.T) {
	metadata := func(n int) string { return `,"private_metadata":"` + strings.Repeat("m", n) + `"` }
	for name, c := range map[string]struct{ valid, invalid string }{
		"checkboxes": {
			buildModal(1, submitField, buildCheckboxes(10, 1, 1)),
			buildModal(1, submitField, buildCheckboxes(11, 1, 1)),
		},
		"checkbox text": {
			buildModal(1, submitField, buildCheckboxes(1, 75, 1)),
			buildModal(1, submitField, buildCheckboxes(1, 76, 1)),
		},
		"checkbox value": {
			buildModal(1, submitField, buildCheckboxes(1, 1, 75)),
			buildModal(1, submitField, buildCheckboxes(1, 1, 76)),
		},
		"blocks":   {buildModal(1, "", repeatJSON(divider, 100)), buildModal(1, "", repeatJSON(divider, 101))},
		"title":    {buildModal(24, "", ""), buildModal(25, "", "")},
		"metadata": {buildModal(1, metadata(3000), ""), buildModal(1, metadata(3001), "")},
		"table":    {buildModal(1, "", divider), buildModal(1, "", buildTable(1, 1, rawCell))},
		"submit":   {buildModal(1, submitField, buildInput("b", "")), buildModal(1, "", buildInput("b", ""))},
		"input": {
			buildModal(1, submitField, buildInput("b", strings.Repeat("x", 3000))),
			buildModal(1, submitField, buildInput("b", strings.Repeat("x", 3001))),
		},
		"size": {
			buildModal(1, "", buildRichText(strings.Repeat("x", 249_000))),
			buildModal(1, "", buildRichText(strings.Repeat("x", 250_000))),
		},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := CheckView([]byte(c.valid)); err != nil {
				t.Errorf("a valid view was rejected: %v", err)
			}
			if _, err := CheckView([]byte(c.invalid)); err == nil {
				t.Error("an invalid view was accepted")
			}
		})
	}
}

// A client is a minimal Slack app that sends only the requests and acks that a test specifies.
type client struct {
	*Slack
	t    *testing.T
	conn *websocket.Conn
}

type envelope struct {
	ID      string `json:"envelope_id"`
	Retry   int    `json:"retry_attempt"`
	Payload struct {
		Text          string
		User, Channel objectRef
		ResponseURL   string `json:"response_url"`
		Trigger       string `json:"trigger_id"`
	}
}

func connect(t *testing.T, o Options, writeBuffer int) *client {
	c := &client{Slack: Start(o), t: t}
	t.Cleanup(c.Close)
	var opened apiResponse
	_ = json.Unmarshal([]byte(c.post(c.APIURL+"apps.connections.open", AppToken, "")), &opened)
	conn, response, err := (&websocket.Dialer{WriteBufferSize: writeBuffer}).Dial(opened.URL, nil)
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	c.conn = conn
	c.readEnvelope() // hello
	return c
}

func (c *client) readEnvelope() (e envelope) {
	if err := c.conn.ReadJSON(&e); err != nil {
		c.t.Fatal(err)
	}
	return e
}

func (c *client) ack(payload string) {
	frame := fmt.Appendf(nil, `{"envelope_id":%q,"payload":%s}`, c.readEnvelope().ID, payload)
	_ = c.conn.WriteMessage(websocket.TextMessage, frame)
}

func (c *client) post(url, token, body string) string {
	request, _ := http.NewRequest(http.MethodPost, url, strings.NewReader(body))
	request.Header = http.Header{"Content-Type": {"application/json"}, "Authorization": {"Bearer " + token}}
	response, err := c.api.Client().Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return string(data)
}

func (c *client) expectResponse(url, body, expected string) {
	c.t.Helper()
	if !strings.HasPrefix(url, "http") {
		url = c.APIURL + url
	}
	actual := c.post(url, BotToken, body)
	if !strings.Contains(actual, expected) {
		c.t.Errorf("%.60s: response is %.80s, expected %s", body, actual, expected)
	}
}

func TestAcknowledgements(t *testing.T) {
	padded := func(n int) string { return `{"text":"` + strings.Repeat("x", n) + `"}` }
	for name, c := range map[string]struct {
		buffer       int
		payload      string
		isAcked      bool
		messageCount int
	}{
		"empty":          {4096, "null", true, 0},
		"under 20 kB":    {32 << 10, padded(20_000), true, 1},
		"20 kB":          {32 << 10, padded(20_480), false, 0},
		"fragmented":     {4096, padded(5000), false, 0},
		"bad blocks":     {4096, `{"blocks":[` + buildRichText("") + `]}`, true, 0},
		"in the channel": {4096, `{"response_type":"in_channel","text":"x"}`, true, 2}, // includes the command
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			app := connect(t, Options{AckTimeout: 500 * time.Millisecond}, c.buffer)
			action := app.SendCommand(General, "/c", "secret")
			app.ack(c.payload)
			isAcked := action.WaitForAck()
			if isAcked != c.isAcked || len(app.Messages(General)) != c.messageCount {
				t.Errorf("acked=%t with %d messages, expected %t with %d",
					isAcked, len(app.Messages(General)), c.isAcked, c.messageCount)
			}
		})
	}
}

func TestLateAcknowledgements(t *testing.T) {
	app := connect(t, Options{AckTimeout: 20 * time.Millisecond, RetryInterval: time.Millisecond}, 0)
	acknowledged := app.SendCommand(General, "/c", "").WaitForAck()
	if acknowledged || app.Changes(0)[0].Error != "operation_timeout" {
		t.Errorf("a command without an acknowledgement: %+v", app.Changes(0))
	}
	request := `{"trigger_id":"` + app.readEnvelope().Payload.Trigger + `","view":` + buildModal(1, "", "") + `}`
	app.expectResponse("views.open", request, "expired_trigger_id")
	app.OpenHome()
	for expected := range maxRetries + 1 {
		actual := app.readEnvelope().Retry
		if actual != expected {
			t.Errorf("retry_attempt is %d, expected %d", actual, expected)
		}
	}
}

func TestResponseURL(t *testing.T) {
	app := connect(t, Options{EscapeCommands: true}, 0)
	app.SendCommand(Private, "/c", "a&b")
	command := app.readEnvelope().Payload
	app.expectResponse(command.ResponseURL, `{"blocks":[`+buildRichText("")+`]}`, "invalid_blocks")
	for range 4 {
		app.expectResponse(command.ResponseURL, `{"text":"x"}`, "ok")
	}
	app.expectResponse(command.ResponseURL, `{"text":"x"}`, "used_url")

	app.Click(app.Messages(Private)[0], Node{}, "")
	const replacement = `{"text":"y","replace_original":true,"response_type":"in_channel"}`
	app.expectResponse(app.readEnvelope().Payload.ResponseURL, replacement, "ok")
	m := app.Messages(Private)
	if len(m) != 4 || m[0].Text != "y" || !m[0].Ephemeral || !m[0].Unfurls || command.Text != "a&amp;b" {
		t.Errorf("%q gave %+v", command.Text, m)
	}

	app = connect(t, Options{ResponseURLTTL: time.Nanosecond}, 0)
	app.SendCommand(General, "/c", "")
	app.expectResponse(app.readEnvelope().Payload.ResponseURL, `{"text":"x"}`, "expired_url")
}

func TestMessageSizeLimitByRoute(t *testing.T) {
	block := buildRichText(strings.Repeat("x", 20_000))
	large := `{"channel":"` + General + `","user":"` + User + `","blocks":[` + block + `]}`
	for isLimited, expected := range map[bool]string{false: "ok", true: "msg_blocks_too_long"} {
		app := connect(t, Options{Scopes: []string{"chat:write"}, LimitResponseSize: isLimited}, 0)
		app.expectResponse("chat.postMessage", large, "msg_blocks_too_long")
		app.expectResponse("chat.postEphemeral", large, "msg_blocks_too_long")
		app.SendCommand(General, "/c", "")
		app.expectResponse(app.readEnvelope().Payload.ResponseURL, large, expected)
	}
}

func TestEphemeralMessageRecipient(t *testing.T) {
	app := connect(t, Options{}, 0)
	app.SendCommandAs(OtherUser, UsersDM, "/c", "")
	app.expectResponse(app.readEnvelope().Payload.ResponseURL, `{"text":"x","mrkdwn":false}`, "ok")
	m := app.Messages(UsersDM)[0]
	foreignClick := app.ClickAs(User, m, Node{})
	if m.Recipient != OtherUser || !m.MrkdwnOff || foreignClick != nil {
		t.Errorf("message is %+v, expected one without mrkdwn that only OtherUser can click", m)
	}
	app.ClickAs(OtherUser, m, Node{})
	click := app.readEnvelope().Payload
	if click.User.ID != OtherUser || click.Channel != (objectRef{UsersDM, "directmessage"}) {
		t.Errorf("click is %+v, expected OtherUser in the DM", click)
	}
}

func TestDeleteMessage(t *testing.T) {
	app := connect(t, Options{Scopes: []string{"chat:write"}}, 0)
	app.PostMessage(General, "", "from a user")
	app.expectResponse("chat.postMessage", `{"text":"x","channel":"`+General+`"}`, `"ok":true`)
	app.expectResponse("chat.postMessage", `{"text":"y","channel":"`+General+`"}`, `"ok":true`)
	posted := app.Messages(General)
	buildDeleteRequest := func(m Message) string { return `{"channel":"` + General + `","ts":"` + m.TS + `"}` }
	app.expectResponse("chat.delete", buildDeleteRequest(posted[0]), "cant_delete_message")
	app.expectResponse("chat.delete", buildDeleteRequest(posted[1]), `"ok":true`)
	app.expectResponse("chat.delete", buildDeleteRequest(posted[1]), "message_not_found")
	app.ClickAs(OtherUser, posted[2], Node{})
	url := app.readEnvelope().Payload.ResponseURL
	app.expectResponse(url, `{"delete_original":true}`, "ok")
	app.expectResponse(url, `{"delete_original":true}`, "ok")
	if remaining := app.Messages(General); len(remaining) != 1 {
		t.Errorf("messages are %+v, expected one", remaining)
	}
}

func TestMembership(t *testing.T) {
	buildPostRequest := func(channel string) string {
		return `{"text":"x","user":"` + User + `","channel":"` + channel + `"}`
	}
	app := connect(t, Options{Scopes: []string{"chat:write"}}, 0)
	app.expectResponse("chat.postMessage", buildPostRequest(General), `"ok":true`)
	app.expectResponse("chat.postMessage", buildPostRequest(Random), "not_in_channel")
	app.expectResponse("chat.postMessage", buildPostRequest(Private), "channel_not_found")
	app.expectResponse("apps.connections.open", "", "not_allowed_token_type")
	_, action := app.PostMessage(Private, "", "@urlbot hello")
	if action != nil {
		t.Error("a mention reached an app that is not a member")
	}

	app = connect(t, Options{Scopes: []string{"chat:write", "chat:write.public"}}, 0)
	app.expectResponse("chat.postMessage", buildPostRequest(Random), `"ok":true`)
	app.expectResponse("chat.postEphemeral", buildPostRequest(Random), "not_in_channel")
	connect(t, Options{}, 0).expectResponse("chat.postMessage", buildPostRequest(General), "missing_scope")
}

func TestModals(t *testing.T) {
	app := connect(t, Options{}, 0)
	app.SendCommand(General, "/c", "")
	initial := buildModal(1, submitField, buildInput("b1", "first"))
	open := `{"trigger_id":"` + app.readEnvelope().Payload.Trigger + `","view":` + initial + `}`
	app.expectResponse("views.open", open, `"ok":true`)
	app.expectResponse("views.open", open, "exchanged_trigger_id")
	app.expectResponse("views.update", `{"view_id":"V1","view":`+buildModal(1, "", "")+`}`, "not_found")

	v, _ := app.Modal()
	updated := buildModal(1, submitField, buildInput("b1", "second")+","+buildInput("b2", "second"))
	app.expectResponse("views.update", `{"view_id":"`+v.ID+`","view":`+updated+`}`, `"ok":true`)
	v, _ = app.Modal()
	if v.Inputs["b1"].Value != "first" || v.Inputs["b2"].Value != "second" {
		t.Errorf("an input must keep its text until its block id changes: %v", v.Inputs)
	}
	action := app.Submit()
	app.ack("null")
	action.WaitForAck()
	if _, open := app.Modal(); open {
		t.Error("an empty acknowledgement must close the modal")
	}
}

func TestCodeBlocksAndClickableURLs(t *testing.T) {
	mrkdwn := `{"type":"context","elements":[{"type":"mrkdwn","verbatim":true,` +
		`"text":"<https://b.example|b> https://c.example"}]}`
	codeBlock := wrapInRichText("preformatted", `{"type":"text","text":"a\n"},`+buildLink("https://a.example"))
	data := "[" + codeBlock + "," + mrkdwn + "]"
	blocks, err := CheckMessage([]byte(data))
	const expected = "[a\nhttps://a.example] [https://a.example https://b.example] <nil>"
	if actual := fmt.Sprint(CodeBlocks(blocks), ClickableURLs(blocks), err); actual != expected {
		t.Errorf("code blocks, URLs and error are %q, expected %q", actual, expected)
	}
	c := connect(t, Options{Scopes: []string{"chat:write"}}, 0)
	post := `{"channel":"` + General + `","unfurl_links":false,"blocks":` + data
	c.expectResponse(c.APIURL+"chat.postMessage", post+`}`, "would_unfurl")
	c.expectResponse(c.APIURL+"chat.postMessage", post+`,"unfurl_media":false}`, `"ok":true`)
}

func TestViewStackAndCheckboxes(t *testing.T) {
	c := connect(t, Options{}, 0)
	openView := func(method, expected string) {
		t.Helper()
		view, _ := c.Modal()
		c.ClickInView(view, Node{}, "")
		trigger := c.readEnvelope().Payload.Trigger
		modal := buildModal(1, submitField, buildCheckboxes(2, 1, 1))
		c.expectResponse(c.APIURL+method, `{"trigger_id":"`+trigger+`","view":`+modal+`}`, expected)
	}
	openView("views.push", "not_found")
	openView("views.open", `"ok":true`)
	openView("views.push", `"ok":true`)
	second, _ := c.Modal()
	openView("views.push", `"ok":true`)
	openView("views.push", "push_limit_reached")
	if c.Submit() != nil {
		t.Error("a required input was submitted with no option selected")
	}
	if err := c.ToggleCheckbox(Checkboxes(second.Blocks)[1]); err != nil {
		t.Fatal(err)
	}
	action := c.Submit()
	if !strings.Contains(string(action.payload), `"value":"1"}]}}}}`) {
		t.Errorf("the payload lacks the selected option: %s", action.payload)
	}
	_ = c.conn.WriteJSON(map[string]string{"envelope_id": c.readEnvelope().ID})
	action.WaitForAck()
	if top, _ := c.Modal(); top.ID != second.ID {
		t.Errorf("a submission must close only its own view, but the top view is %s", top.ID)
	}
}
