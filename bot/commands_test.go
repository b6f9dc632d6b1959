package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"urlbot/internal/fakeslack"
)

func TestOutputsAndButtons(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	const input = "Tom & Jerry's (2024)/ü"
	for _, tc := range []struct{ input, expectedOutput, expectedActionIDs string }{
		{"/urlencode " + input, "Tom%20%26%20Jerry's%20(2024)%2F%C3%BC", "mode_all edit share"},
		{"/urlencode --strict " + input, "Tom%20%26%20Jerry%27s%20%282024%29%2F%C3%BC", "mode_all edit share"},
		{"/urlencode —form " + input, "Tom+%26+Jerry%27s+%282024%29%2F%C3%BC", "mode_all edit share"},
		{"/urlencode --url " + input, "Tom%20&%20Jerry's%20(2024)/%C3%BC", "mode_all edit share"},
		{"/urlencode é😀", "%C3%A9%F0%9F%98%80", "edit share"},
		{"/urlencode ` a `", "%20a%20", "mode_all edit share"},
		{"/urlencode -- help", "help", "edit share"},
		{"/myencode a&amp;b", "a%26amp%3Bb", "mode_all edit share"},
		{"/urldecode a+b%2520", "a+b%20", "plus edit share"},
		{"/urldecode https://a.example/c++/%C3%A9", "https://a.example/c++/é", "edit show_all share"},
		{"/urldecode https://a.example/?a=1", "", "edit show_all share"},
		{
			"/urldecode %3C!channel%3E *" + canary + "* `a` :smile: %1B%5B2J%E2%80%AE",
			"<!channel> *" + canary + "* `a` :smile: ⟨U+001B⟩[2J⟨U+202E⟩",
			"edit share",
		},
	} {
		w.runSubtest(tc.input, func(t *testing.T) {
			r := w.runCommand(private, tc.input)
			if len(r) != 1 || !r[0].Message.Ephemeral {
				t.Errorf("response = %+v, expected one ephemeral message", r)
			}
			if r.output() != tc.expectedOutput {
				t.Errorf("output = %q, expected %q", r.output(), tc.expectedOutput)
			}
			if r.actionIDs() != tc.expectedActionIDs {
				t.Errorf("buttons = %q, expected %q", r.actionIDs(), tc.expectedActionIDs)
			}
		})
	}
	for _, input := range []string{"/urlencode a b", "/urldecode a%20b"} {
		w.runSubtest(input, func(t *testing.T) {
			if r := w.runCommand(general, input); len(r.blocks()) != 3 {
				t.Errorf("expected 3 blocks (output, summary and buttons):\n%s", r.text())
			}
		})
	}
}

// buildLinkWithParams returns a link with count parameters, each set to value.
func buildLinkWithParams(count int, value string) string {
	link := "https://a.example/?"
	for i := range count {
		link += fmt.Sprintf("p%d=%s&", i, value)
	}
	return link
}

func TestLargeInputs(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	long := strings.Repeat("é", 40_000)
	r := w.runCommand(general, "/urldecode "+long)
	w.expectText(r, "Too long for a message (40,000 characters)", "Select Show all")
	if actual := w.click(r, "show_all").output(); actual != long {
		t.Errorf("Show all has %d bytes of %d", len(actual), len(long))
	}
	r = w.runCommand(general, "/urlencode --all "+long)
	w.expectText(w.click(r, "show_all"), "too long to show (240,000 characters)", "urlbot encode")
	w.expectText(w.runCommand(general, "/urldecode "+strings.Repeat("a", 40_001)), "exceeds the limit of 40,000",
		"in a terminal")

	// All fit as a list.
	w.expectText(w.runCommand(general, "/urldecode "+buildLinkWithParams(500, "v")), "p0: v", "p499: v")
	r = w.runCommand(general, "/urldecode "+buildLinkWithParams(2000, "v"))
	w.expectText(r, "p0 | v", fmt.Sprintf("Show all to see 1,%d more values", 1001-len(r.rows())))
	w.expectText(w.click(r, "show_all"), "p0: v", "p1000: v")

	value := strings.Repeat("word,", 400)
	r = w.runCommand(general, "/urldecode "+buildLinkWithParams(4, value))
	if size := len(r.text()); size > 1500 || len(r.rows()) != 5 {
		t.Errorf("%d bytes in %d rows, expected at most 1,500 in 5", size, len(r.rows()))
	}
	w.expectText(w.click(r, "show_all"), "p3: "+value)

	r = w.runCommand(general, "/urlencode "+strings.Repeat("a b\n", 300))
	if r.output() != strings.TrimSpace(strings.Repeat("a%20b\n", 300)) {
		t.Errorf("output for 300 lines = %q", r.output())
	}
	if r := w.runCommand(general, "/urldecode "); r.last().Kind != fakeslack.Opened {
		t.Errorf("a command without text must open the form: %+v", r)
	}
	if apiErrors := w.listAPIErrors(); apiErrors != nil {
		t.Error(apiErrors)
	}
}

func TestLargeMessageOnlyWhenNeeded(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{LimitResponseSize: true})
	w.expectText(w.runCommand(general, "/urldecode "+buildLinkWithParams(25,
		"a%20value%20of%20some%20length%20and%20more")), "p24")
	w.expectText(w.runCommand(general, "/urldecode "+buildLinkWithParams(60, "v")), "p0: v", "p59: v")
	if apiErrors := w.listAPIErrors(); apiErrors != nil {
		t.Errorf("a typical response must be accepted on the first attempt: %v", apiErrors)
	}
	w.expectText(w.runCommand(general, "/urldecode "+buildLinkWithParams(300, "v")), "p0",
		"Select Show all to see", "more values")
	if apiErrors := w.listAPIErrors(); len(apiErrors) != 1 {
		t.Errorf("expected one rejection of the large message: %v", apiErrors)
	}
}

func TestLinkTableHasRowPerLink(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	var links []string
	for i := range 80 {
		const campaign = "utm_source=newsletter&utm_medium=email&utm_campaign=spring"
		links = append(links, fmt.Sprintf("https://shop.example/p/%d?%s&utm_content=tile%d", i, campaign, i))
	}
	links[6] = strings.Replace(links[6], "&utm_medium=email", "", 1)
	links[41] = strings.Replace(links[41], "spring", "Spring", 1)
	r := w.runCommand(general, "/urldecode "+strings.Join(links, "\n"))
	if len(r.rows()) != 81 || r.rows()[0] != "Link | utm_medium | utm_campaign | utm_content" {
		t.Errorf("%d rows, expected a header and 80 links:\n%s", len(r.rows()), r.text())
	}
	w.expectText(r, "80 links", "utm_source=newsletter", "is missing from link 7", "capitalized differently in link 42",
		"50. shop.example/p/49 | email | spring | tile49")
}

func TestTablePreservesOrderDuplicatesAndEmptyValues(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	actual := w.runCommand(general, "/urldecode /p?b=1&a=&b=x%26y&=z&a").rows()
	expected := []string{"Name | Value", "b | 1", "a |  ", "b | x&y", "  | z", "a |  "}
	if !slices.Equal(actual, expected) {
		t.Errorf("rows = %q, expected %q", actual, expected)
	}
}

func TestListFallbackForRejectedTable(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{NoEphemeralTables: true})
	for range 4 { // The fake cycles through four error responses.
		w.expectText(w.runCommand(general, "/urldecode /p?a=1&b=2"), "a: 1\nb: 2")
	}
	if apiErrors := w.listAPIErrors(); len(apiErrors) != 4 {
		t.Errorf("expected one rejection per table: %v", apiErrors)
	}
}

func TestHTMLEscapedCommandText(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{EscapeCommands: true})
	w.expectText(w.runCommand(general, "/urldecode /p?a=1&b=2"), "b | 2", "separated by the HTML code")
}

func TestLanguageSelectionAndHomeTab(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{NoEphemeralTables: true}, func(w *workspace) { w.lang = "pt" })
	w.expectText(w.runCommand(general, "/urlencode a b"), "Codificado · Componente")
	w.expectText(w.runCommand(general, "/urlencode --lang en a b"), "Encoded · Component")
	w.expectText(w.runCommand(general, "/urldecode --lang en help characters"), "&: %26")

	home := w.runAction(w.OpenHome)
	w.expectText(home, "torna qualquer link legível")
	menu, _ := home.findControl("topic")
	for _, option := range menu.Options {
		w.runSubtest(option.Value, func(t *testing.T) {
			r := w.runAction(func() *fakeslack.Action { return w.ClickInView(home.last().View, menu, option.Value) })
			if r.last().Kind != fakeslack.Published || r.blocks()[0].PlainText() != option.PlainText() {
				t.Errorf("%s:\n%s", option.Value, r.text())
			}
		})
	}
	w.click(home, "open_form")
	if r := w.submitModal("text", "a%20b"); r.output() != "a b" || r.actionIDs() != "use_result more_options" {
		t.Errorf("a form opened from the Home tab must not offer Share: %s", r.actionIDs())
	}
}

func TestHelpListsTopicsOnce(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	if r := w.runCommand(general, "/urldecode help"); !r.hasControl("topic") || strings.Contains(r.text(), "TOPIC") {
		t.Errorf("expected the topics only in the menu:\n%s", r.text())
	}
	w.expectText(w.sendMessage(general, "", "@urlbot help"), "TOPIC") // A public message has no menu.
}
