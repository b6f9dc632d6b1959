package blockkit

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/fakeslack"
	"urlbot/internal/i18n"
	"urlbot/internal/report"
	"urlbot/internal/textutil"
	"urlbot/internal/view"
)

// manyButtons has more buttons than a real response, so that size limits are tested with a margin.
var manyButtons = []Button{
	{ID: "share_ids", Label: "button.share"},
	{ID: "again", Label: "button.decode_again"},
	{ID: "plus", Label: "note.plus_as_space"},
	{ID: "edit", Label: "button.edit"},
	{ID: "share", Label: "button.share_in_thread"},
	{ID: "posttochannel", Label: "button.post_to_channel"},
	{ID: "useresult", Label: "button.use_result"},
	{ID: "openform", Label: "button.open_form"},
}

// marshalJSON serializes value as slack-go does, with HTML escaping.
func marshalJSON(value any) []byte {
	data, _ := json.Marshal(value)
	return data
}

func buildResponse(request engine.Request, result *report.Report) *Response {
	const maxCacheKeyBytes = 40
	writer := view.For(request.Lang, command.Slack)
	writer.CanShare = result.Sharing == nil
	return &Response{
		Formatter:        writer,
		Title:            writer.FormatTitle(result),
		Op:               request.Op,
		View:             writer.BuildResponse(result),
		Buttons:          manyButtons,
		ButtonValue:      string(marshalJSON(map[string]any{"op": request.Op, "text": request.Text})),
		CacheButtonValue: func() string { return strings.Repeat("k", maxCacheKeyBytes) },
	}
}

// buildSampleResponse runs request on a text with two links.
func buildSampleResponse(t *testing.T, request engine.Request) *Response {
	t.Helper()
	request.Text = "/p?a=1 /p?a=2"
	request.Parts = report.ForSlack
	result, err := engine.Run(request)
	if err != nil {
		t.Fatal(err)
	}
	return buildResponse(request, result)
}

// validateOnAllSurfaces fails the test unless the fake Slack accepts response in every message
// layout and view. It returns the text of each message layout.
func validateOnAllSurfaces(t *testing.T, response *Response) (messageTexts []string) {
	t.Helper()
	preferred := response.LayoutMessage()
	for _, layout := range []*Layout{preferred, preferred.Standard(), preferred.AsList()} {
		validate := fakeslack.CheckMessage
		if layout != layout.Standard() {
			validate = fakeslack.CheckResponse
		}
		blocks, err := validate(marshalJSON(layout.RenderBlocks()))
		if err != nil {
			t.Fatal(err)
		}
		messageTexts = append(messageTexts, (&fakeslack.Node{Elements: blocks}).PlainText())
	}
	form := Form{Request: engine.Request{Lang: response.Code}, Result: response}
	for _, slackView := range []any{
		response.RenderModal(ModalSurface, ""),
		response.RenderModal(SmallModalSurface, ""),
		response.RenderHomeTab(),
		form.RenderModal(ModalSurface),
	} {
		if _, err := fakeslack.CheckView(marshalJSON(slackView)); err != nil {
			t.Fatal(err)
		}
	}
	return messageTexts
}

func TestHelpWithinSlackLimits(t *testing.T) {
	for _, language := range i18n.Languages {
		for _, topic := range append([]command.Topic{""}, command.Topics...) {
			t.Run(fmt.Sprintf("%s/%s", language.Code, topic), func(t *testing.T) {
				response := buildSampleResponse(t, engine.Request{Op: engine.Encode, Lang: language.Code})
				response.Title = response.Text("help.title")
				response.View = response.BuildHelp(topic)
				response.HasTopicMenu = true
				response.Buttons = []Button{{ID: "openform", Label: "button.open_form"}}
				for _, text := range validateOnAllSurfaces(t, response) {
					for _, block := range response.View {
						if !strings.Contains(text, block.Text) {
							t.Errorf("the message omits %.40q", block.Text)
						}
					}
				}
			})
		}
	}
}

func TestLabelsWithinSlackLimits(t *testing.T) {
	requests := map[string]engine.Request{
		"encode": {Op: engine.Encode},
		"decode": {Op: engine.Decode},
		"diff":   {Op: engine.Decode, Diff: true},
	}
	for _, language := range i18n.Languages {
		for name, request := range requests {
			t.Run(fmt.Sprintf("%s/%s", language.Code, name), func(t *testing.T) {
				request.Lang = language.Code
				validateOnAllSurfaces(t, buildSampleResponse(t, request))
			})
		}
	}
}

// manyWarnings triggers as many kinds of warning as one input can.
const manyWarnings = "https://bank.example@p\u0430ypal.example\\x?a=%25%32%30&amp;to=a+b@c.example" +
	"&amp;pwd=%zz%E9%u0041%00&amp;n=https://a.example/?b=1#c\n" +
	"https://bit.ly/x https://www.google.com/url?q=x https://www.google.com/url?q=https://a.example/?utm_source=x\n"

func FuzzResponse(f *testing.F) {
	for _, options := range []string{"", "--all ", "--lang pt ", "--diff ", "encode --all "} {
		f.Add(options+"/p?a=1 /p?a=2", `&<"\>=`, uint16(900))
		f.Add(options+manyWarnings, "&é=%E2%80%AE%0A", uint16(300))
	}
	f.Add("--lang pt "+manyWarnings, manyWarnings, uint16(100))
	f.Add("", "https://a.example/?a=1\n", uint16(300))
	f.Fuzz(func(t *testing.T, prefix, suffix string, repeatCount uint16) {
		input := prefix + strings.Repeat(suffix, min(int(repeatCount), 40_000/(len(suffix)+1)))
		cmd, err := command.Parse("", strings.ToValidUTF8(input, "?"))
		if err != nil {
			return
		}
		cmd.Parts = report.ForSlackFull
		for _, cmd.Sharing = range []*engine.Sharing{nil, {}} {
			if result, err := engine.Run(cmd.Request); err == nil {
				checkResult(t, cmd.Request, result)
			}
		}
	})
}

// checkResult verifies that Slack accepts every rendering of result, and that a plain output is
// either complete or replaced by a reference to the terminal command.
func checkResult(t *testing.T, request engine.Request, result *report.Report) {
	t.Helper()
	isPrivate := result.Sharing == nil
	full := buildResponse(request, result)
	if isPrivate { // A shared message has no Show all.
		full.View = full.BuildFullResponse(result)
		full.IsFull = true
	}
	if _, err := fakeslack.CheckView(marshalJSON(full.RenderModal(ModalSurface, ""))); err != nil {
		t.Fatal(err)
	}

	response := buildResponse(request, result)
	output := textutil.Sanitize(result.Output)
	isPlainOutput := isPrivate && !request.Diff && !result.HasStructure()
	for _, text := range validateOnAllSurfaces(t, response) {
		if isPlainOutput && !strings.Contains(text, output) && !strings.Contains(text, "urlbot "+string(response.Op)) {
			t.Fatalf("the output is incomplete and there is no truncation notice: %.300q", text)
		}
	}
}
