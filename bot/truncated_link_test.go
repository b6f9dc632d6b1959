package bot_test

import (
	"strings"
	"testing"

	"urlbot/internal/fakeslack"
)

const truncationMessage = "Slack appears to have truncated"

func TestShortenedLinkIsNotEditedOrShared(t *testing.T) {
	const link = "https://shop.example.com/catalog/shoes/running/overview?id=7&utm_source=x"
	w := newWorkspace(t, fakeslack.Options{ShortenLinks: true})
	for _, options := range []string{"", "--share ", "--clean ", "--set id=8 ", "--fix ", "--get id "} {
		w.runSubtest(options, func(t *testing.T) {
			defer w.CloseModal()
			r := w.runCommand(general, "/urldecode "+options+link)
			w.expectText(r, truncationMessage)
			if r.actionIDs() != "open_form" || len(w.listPublicPosts(general)) != 0 || strings.Contains(r.text(), "id=8") {
				t.Fatalf("buttons = %q, expected only open_form, and no edit or post:\n%s", r.actionIDs(), r.text())
			}
			for _, block := range w.click(r, "open_form").blocks() {
				if block.Element != nil && block.Element.InitialValue != "" {
					t.Errorf("the form contains %q, expected no text", block.Element.InitialValue)
				}
			}
			if r = w.submitModal("text", link); !r.hasControl("share") {
				t.Errorf("the form does not offer Share for the complete link:\n%s", r.text())
			}
		})
	}
}

func TestTruncatedLinkWarning(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for input, expected := range map[string]bool{
		"/urldecode shop.example.com/catalog/…/overview":             true,
		"/urldecode see shop.example.com/search?q=red… now":          true,
		"/urldecode https://a.example/x/[…]/y?utm_source=x":          true,
		"/urldecode https://a.example/?a=1\nb.example/x/…/y":         true,
		"/urldecode https://a.example/d/7143…":                       false,
		"/urldecode https://a.example/x/…/y?email=…%40a.example":     false,
		"/urldecode shop.example.com/search?q=%E2%80%A6":             false,
		"/urldecode shop.example.com%2Fsearch%3Fq%3D%E2%80%A6":       false,
		"/urldecode /search?q=wait…":                                 false,
		"/urldecode shop.example.com/search?q=a […] and more words…": false,
		"/urlencode shop.example.com/catalog/…/overview":             false,
	} {
		w.runSubtest(input, func(t *testing.T) {
			r := w.runCommand(general, input)
			if strings.Contains(r.text(), truncationMessage) != expected || r.hasControl("share") == expected {
				t.Errorf("expected warning = %t, with buttons %q:\n%s", expected, r.actionIDs(), r.text())
			}
			if urls := fakeslack.ClickableURLs(r.blocks()); expected && urls != nil {
				t.Errorf("clickable URLs = %q, expected none", urls)
			}
		})
	}
}

func TestEllipsisOutsideSlashCommandHasNoWarning(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	w.runCommand(general, "/urldecode --share shop.example.com/d/"+opaqueID+"?a=1")
	for name, r := range map[string]response{
		"Inspect": w.inspect(fakeslack.User, general),
		"mention": w.sendMessage(general, "", "@urlbot shop.example.com/d/Xk3j…?a=1"),
	} {
		if !strings.Contains(r.text(), "a | 1") || strings.Contains(r.text(), truncationMessage) {
			t.Errorf("%s: expected a table and no warning:\n%s", name, r.text())
		}
	}
}
