package bot_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"urlbot/codec"
	"urlbot/codec/link"
	"urlbot/internal/fakeslack"
	"urlbot/internal/i18n"
	"urlbot/internal/testcases"
)

// formatOptions returns options as a user enters them in Slack, with a space after each.
func formatOptions(options []string) (text string) {
	for _, option := range options {
		if strings.Contains(option, " ") {
			option = "“" + option + "”"
		}
		text += option + " "
	}
	return text
}

// checkMessage checks a private or shared message against the expectations of a test case.
func checkMessage(t *testing.T, input string, expected testcases.Expected, r response) {
	text := r.textBeforeTable() + strings.Join(r.rows(), "\n")
	prefix := []rune(r.textBeforeTable())
	prefix = prefix[:min(len(prefix), 400)]
	for _, substring := range expected.First {
		if !strings.Contains(string(prefix), substring) {
			t.Errorf("the first 400 characters do not contain %q:\n%s", substring, text)
		}
	}
	for _, substring := range slices.Concat(expected.MessageContains, expected.Keep) {
		if !strings.Contains(text, substring) {
			t.Errorf("the message does not contain %q:\n%s", substring, text)
		}
	}
	for _, substring := range expected.MessageExcludes {
		if strings.Contains(r.text(), substring) {
			t.Errorf("the message must not contain %q:\n%s", substring, text)
		}
	}
	codeBlocks := fakeslack.CodeBlocks(r.blocks())
	if expected.CodeBlocks != nil && !slices.Equal(codeBlocks, *expected.CodeBlocks) {
		t.Errorf("code blocks = %q, expected %q", codeBlocks, *expected.CodeBlocks)
	}
	if first := expected.FirstCodeBlock; first != nil && slices.Index(codeBlocks, *first) != 0 {
		t.Errorf("code blocks = %q, expected %q first", codeBlocks, *first)
	}
	urls := fakeslack.ClickableURLs(r.blocks())
	if expected.ClickableURLs != nil && !slices.Equal(urls, expected.ClickableURLs.Resolve(input)) {
		t.Errorf("clickable URLs = %q, expected %q:\n%s", urls, expected.ClickableURLs.Resolve(input), text)
	}
}

func TestPrivateCases(t *testing.T) {
	t.Parallel()
	for _, lang := range []string{"en", "pt"} {
		t.Run(lang, func(t *testing.T) {
			w := newWorkspace(t, fakeslack.Options{}, func(w *workspace) { w.lang = i18n.Lang(lang) })
			for _, tc := range testcases.LoadPrivate(t, lang) {
				if !tc.Piped && !slices.Contains(tc.Options, "--csv") {
					w.runSubtest(tc.SubtestName(), func(t *testing.T) { checkPrivateCase(t, w, tc) })
				}
			}
			if apiErrors := w.listAPIErrors(); apiErrors != nil {
				t.Errorf("Slack returned errors: %v", apiErrors)
			}
		})
	}
}

func checkPrivateCase(t *testing.T, w *workspace, tc testcases.Case) {
	const maxRunes = 1500
	input, _ := tc.Generate(0)
	r := w.runCommand(general, "/url"+tc.Command+" "+formatOptions(tc.Options)+input)
	checkMessage(t, input, tc.Expected, r)
	text := r.textBeforeTable() + strings.Join(r.rows(), "\n")
	if runeCount := utf8.RuneCountInString(text); tc.Expected.CodeBlocks == nil && runeCount > maxRunes {
		t.Errorf("the message has %d characters, expected at most %d:\n%s", runeCount, maxRunes, text)
	}
	if len(tc.Options) == 0 {
		return // Without options, Slack's code block can differ from the terminal's piped output.
	}
	actual := r.output()
	isUnchanged := actual == input || actual == ""
	isRejected := isUnchanged && tc.Expected.Status != 0
	if expected := tc.Expected.Output; expected != nil && actual != *expected && !isRejected {
		t.Errorf("output = %q, expected %q", actual, *expected)
	}
}

// A shareMethod is a sequence of user actions that posts a text to a conversation.
type shareMethod struct {
	name          string
	isDecode      bool // the response is a plain decode, so the case's expectations of the message apply
	keepsProse    bool // words around a link are posted: encoded, or joined to the link by --fix
	isFromMessage bool // the conversation already contains the text, so its IDs are not redacted
	selectsAll    bool // every checkbox of the preview is selected
	share         func(w *workspace, options, text string)
	// predictRejection returns part of the private error message for text, or "" if text must be
	// posted. It is nil for a method that must post every text.
	predictRejection func(w *workspace, text string) string
}

// diffBaseline is the first line of the input to --diff.
const diffBaseline = "https://c.example/?a=1\n"

var shareMethods = []shareMethod{
	{name: "--share", isDecode: true, share: func(w *workspace, options, text string) {
		w.runCommand(general, "/urldecode --share "+options+text)
	}},
	{name: "Share button", isDecode: true, share: func(w *workspace, options, text string) {
		if r := w.runCommand(private, "/urldecode "+options+text); r.hasControl("share") {
			w.share(r)
		}
	}},
	{name: "all selected", isDecode: true, selectsAll: true, share: func(w *workspace, options, text string) {
		if r := w.runCommand(general, "/urldecode "+options+text); r.hasControl("share") {
			w.shareAllSelected(r)
		}
	}},
	{
		name:             "mention",
		isDecode:         true,
		isFromMessage:    true,
		predictRejection: predictMentionRejection,
		share: func(w *workspace, options, text string) {
			w.sendMessage(general, "", "@urlbot "+options+text)
		},
	},
	{name: "decode shortcut", isDecode: true, isFromMessage: true, share: func(w *workspace, _, text string) {
		_, r := w.runShortcut(general, "urldecode_message", text)
		w.share(r)
	}},
	{name: "form", isDecode: true, share: func(w *workspace, _, text string) {
		w.runCommand(general, "/urldecode ")
		w.share(w.submitModal("text", text))
	}},
	{name: "--repeat", share: func(w *workspace, _, text string) {
		w.runCommand(private, "/urldecode --share --repeat --plus "+text)
	}},
	{name: "encode", keepsProse: true, share: func(w *workspace, _, text string) {
		w.runCommand(general, "/urlencode --share --all "+text)
	}},
	{name: "encode shortcut", keepsProse: true, isFromMessage: true, share: func(w *workspace, _, text string) {
		_, r := w.runShortcut(private, "urlencode_message", text)
		w.click(w.share(r), "post_to_channel")
	}},
	{name: "--diff", predictRejection: predictDiffRejection, share: func(w *workspace, _, text string) {
		w.runCommand(general, "/urldecode --share --diff "+diffBaseline+text)
	}},
	newEditMethod("--set", "/urldecode --fix --clean --set utm_id=1 ", true),
	newEditMethod("--defang", "/urlencode --defang ", false),
}

// newEditMethod returns the method that adds --share to command. It expects a rejection if the private response to
// command finds no link.
func newEditMethod(name, command string, keepsProse bool) shareMethod {
	const noLinkMessage = "No link was found to edit"
	return shareMethod{
		name:       name,
		keepsProse: keepsProse,
		share:      func(w *workspace, _, text string) { w.runCommand(general, command+"--share "+text) },
		predictRejection: func(w *workspace, text string) string {
			if strings.Contains(w.runCommand(general, command+text).text(), noLinkMessage) {
				return noLinkMessage
			}
			return ""
		},
	}
}

// predictMentionRejection expects a rejection if text has nothing to decode: no URL, no
// percent-escape, and no parameters in the private response to /urldecode.
func predictMentionRejection(w *workspace, text string) string {
	if strings.Contains(text, "://") || codec.IndexEscape(text) >= 0 {
		return ""
	}
	if w.runCommand(general, "/urldecode "+text).hasControl("show_all") { // It is offered for any link or parameter.
		return ""
	}
	return "No link or percent-encoded text was found"
}

// predictDiffRejection expects a rejection unless text adds exactly one link to diffBaseline.
func predictDiffRejection(_ *workspace, text string) string {
	if len(link.Read(diffBaseline+text, link.Options{}).Links) == 2 {
		return ""
	}
	return "--diff requires exactly two links"
}

// A shareResult is what the app sent while a text was shared.
type shareResult struct {
	posts        response // the messages that the conversation can see
	notices      response // the ephemeral messages
	publicBodies string   // the request bodies of all attempts to post publicly
}

// shareText shares text by method, and returns what the app sent.
func (w *workspace) shareText(method shareMethod, options, text string) shareResult {
	w.changeCount += len(w.Changes(w.changeCount))
	firstChange, firstCall := w.changeCount, len(w.Calls(0))
	method.share(w, options, text)
	var result shareResult
	for _, change := range w.Changes(firstChange) {
		if change.Kind != fakeslack.Posted || change.Message.User != fakeslack.BotUser {
			continue
		}
		if change.Message.Ephemeral {
			result.notices = append(result.notices, change)
		} else {
			result.posts = append(result.posts, change)
		}
	}
	for _, call := range w.Calls(firstCall) {
		if call.Public {
			result.publicBodies += call.Body + "\n"
		}
	}
	return result
}

// Each method uses one seed. The tests of package link run each case with many more.
func TestSharingCases(t *testing.T) {
	t.Parallel()
	for seed, method := range shareMethods {
		t.Run(method.name, func(t *testing.T) {
			w := newWorkspace(t, fakeslack.Options{})
			for _, tc := range testcases.LoadShared(t) {
				if (method.isFromMessage || !tc.Mention) && (!method.keepsProse || !tc.InProse) {
					w.runSubtest(tc.SubtestName(), func(t *testing.T) { checkSharingCase(t, w, method, tc, seed) })
				}
			}
		})
	}
}

func checkSharingCase(t *testing.T, w *workspace, method shareMethod, tc testcases.Case, seed int) {
	input, secrets := tc.Generate(seed)
	options := slices.DeleteFunc(slices.Clone(tc.Options), func(option string) bool { return option == "--share" })
	expectedRejection := ""
	if method.predictRejection != nil {
		expectedRejection = method.predictRejection(w, input)
	}
	result := w.shareText(method, formatOptions(options), input)
	if expectedRejection != "" {
		if len(result.posts) != 0 || result.publicBodies != "" {
			t.Errorf("expected a rejection, but the app posted:\n%s", result.publicBodies)
		}
		w.expectText(result.notices, expectedRejection)
		return
	}
	if len(result.posts) != 1 {
		t.Fatalf("%d posts, expected 1; private response:\n%s", len(result.posts), result.notices.text())
	}

	postText := result.posts.text()
	expected := tc.Expected
	isSelected := method.selectsAll && (tc.Selectable || tc.IDOnly)
	if isSelected || method.isFromMessage && tc.IDOnly {
		if method.isDecode && testcases.FindLeak(postText, secrets) == "" {
			t.Errorf("expected at least one of %q unredacted:\n%s", secrets, postText)
		}
		// The case's other expectations describe the message with those values redacted.
		expected = testcases.Expected{Keep: expected.Keep}
	} else if secrets != nil {
		// In a case with secrets, MessageExcludes lists other encodings of them.
		forbidden := slices.Concat(secrets, expected.MessageExcludes)
		if leak := testcases.FindLeak(postText+result.publicBodies, forbidden); leak != "" {
			t.Errorf("the post leaks %q:\n%s", leak, postText)
		}
	}
	if method.isDecode {
		checkMessage(t, input, expected, result.posts)
	}
}
