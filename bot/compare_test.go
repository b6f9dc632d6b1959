package bot_test

import (
	"slices"
	"strings"
	"testing"

	"urlbot/internal/fakeslack"
)

func TestCompareButton(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	r := w.click(w.runCommand(general, "/urldecode https://a.example/x?id=1 https://a.example/y?id=2"), "compare")
	w.expectText(r, "/x | /y", "id | 1 | 2")
	for _, input := range []string{"https://a.example/x?id=1", "a.example/x?i=1 a.example/y?i=2 a.example/z?i=3"} {
		if w.runCommand(general, "/urldecode "+input).hasControl("compare") {
			t.Errorf("expected no Compare button for %s", input)
		}
	}
}

func TestSameAddressIsComparedWithoutClick(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	r := w.runCommand(general, "/urldecode https://a.example/x?id=1&tab=pay https://a.example/x?id=2&tab=pay")
	if rows := r.rows(); len(rows) != 2 || rows[1] != "id | 1 | 2" || r.hasControl("compare") {
		t.Errorf("rows = %q, buttons = %q", rows, r.actionIDs())
	}
	w.expectText(w.click(r, "show_all"), "tab: pay")
}

func TestSharedComparisonRedactsSecrets(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	const oauthRequest = "https://id.example/authorize?client_id=web&redirect_uri="
	for input, expected := range map[string]string{
		"https://a.example/?password=tulip77 https://a.example/?password=tulip88": "password | REDACTED",
		oauthRequest + "https%3A%2F%2Fa.example%2F%3Fpassword%3Dtulip77 " +
			"https://a.example/?password=tulip88": "query string",
	} {
		result := w.shareText(shareMethods[0], "", input)
		w.expectText(result.posts, expected)
		if strings.Contains(result.publicBodies, "tulip") {
			t.Errorf("the post leaks a password:\n%s", result.publicBodies)
		}
	}
}

func TestInspectReturnLink(t *testing.T) {
	const login = "https://a.example/login?next=https%3A%2F%2Fb.example%2Fr"
	w := newWorkspace(t, fakeslack.Options{})
	for input, expected := range map[string][]string{
		login:                          {"https://b.example/r"},
		login + "%3Fpassword%3Dtulip7": nil,
	} {
		r := w.click(w.shareText(shareMethods[0], "", input).posts, "inspect")
		if actual := fakeslack.ClickableURLs(r.blocks()); !slices.Equal(actual, expected) {
			t.Errorf("clickable URLs for %s = %q, expected %q", input, actual, expected)
		}
	}
}

func TestShowAllHasParamsAsJSON(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for input, expected := range map[string]string{
		"https://a.example/?z=1&tag=R%26D&a=%22%C2%AD&tag=c": `{"z":"1","tag":["R&D","c"],"a":"\"\u00ad"}`,
		"https://a.example/x?a=1 https://b.example/y":        `[{"a":"1"},{}]`,
	} {
		r := w.click(w.runCommand(general, "/urldecode "+input), "show_all")
		codeBlocks := fakeslack.CodeBlocks(r.blocks())
		if actual := strings.Join(strings.Fields(codeBlocks[len(codeBlocks)-1]), ""); actual != expected {
			t.Errorf("JSON = %s, expected %s", actual, expected)
		}
	}
}

func TestShowAllDefangsOnlyDeceptiveLinks(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for input, expected := range map[string]bool{"https://a.example/?a=1": false, "https://a.example@b.example/": true} {
		text := w.click(w.runCommand(general, "/urldecode "+input), "show_all").text()
		if strings.Contains(text, "hxxps") != expected {
			t.Errorf("expected a defanged copy: %v\n%s", expected, text)
		}
	}
}
