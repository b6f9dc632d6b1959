package bot_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"urlbot/internal/fakeslack"
)

func (w *workspace) openBuilder() { w.click(w.runCommand(general, "/urldecode help"), "build_link") }

func TestBuilderResult(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for baseURL, expected := range map[string]string{
		"shop.example":                         "https://shop.example?tag=a&tag=b%20c&utm_source=R%26D",
		"https://a.example/my page?id=1#top":   "https://a.example/my%20page?id=1&tag=a&tag=b%20c&utm_source=R%26D#top",
		"https://a.example/?utm_source=x&id=1": "https://a.example/?utm_source=R%26D&id=1&tag=a&tag=b%20c",
		"https://a.example/?u=%2F%3Futm_source%3Dx": "https://a.example/?u=%2F%3Futm_source%3Dx" +
			"&tag=a&tag=b%20c&utm_source=R%26D",
	} {
		w.runSubtest(baseURL, func(t *testing.T) {
			w.openBuilder()
			r := w.submitModal("base_url", baseURL, "utm_source", " R&D ", "pairs", "tag=a\ntag = b c")
			if actual := fakeslack.ClickableURLs(r.blocks()); !slices.Equal(actual, []string{expected}) {
				t.Errorf("clickable URLs = %q, expected %s:\n%s", actual, expected, r.text())
			}
		})
	}
}

func TestBuilderAcceptsValuesWithPunctuation(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	w.openBuilder()
	for _, value := range []string{"Sale!", "end.", "(new)", "it's", "a)", "https://b.example/?a=1", "50%", "*"} {
		for _, fields := range [][]string{{"utm_term", value, "pairs", ""}, {"utm_term", "", "pairs", "q=" + value}} {
			output := w.submitModal(append(fields, "base_url", "http://localhost:3000/")...).output()
			if decoded, _ := url.QueryUnescape(output); !strings.HasSuffix(decoded, "="+value) {
				t.Errorf("output for %q = %q", fields, output)
			}
		}
	}
}

func TestBuilderSharesAndKeepsInputs(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	w.openBuilder()
	misspelled := w.submitModal("base_url", "https://a.example/", "utm_medium", "email", "pairs", "utm_sorce=a")
	w.expectText(misspelled, "⚠", "utm_source")
	w.restartReplica()
	r := w.submitModal("utm_source", "news", "utm_campaign", "sale", "pairs", "email=ana@b.example")
	w.shareAllSelected(r)
	posts := w.listPublicPosts(general)
	if len(posts) != 1 || !slices.Equal(fakeslack.ClickableURLs(posts[0].Blocks), []string{r.output()}) {
		t.Errorf("posts = %v, expected %s", posts, r.output())
	}
	if actual := w.submitModal().output(); actual != r.output() || !strings.Contains(actual, "utm_medium=email") {
		t.Errorf("output after sharing = %s, expected %s", actual, r.output())
	}
}

func TestBuilderOnHomeTabCannotShare(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	w.click(w.runAction(w.OpenHome), "build_link")
	r := w.submitModal("base_url", "https://a.example/", "utm_source", "news")
	if r.output() != "https://a.example/?utm_source=news" || r.hasControl("share") {
		t.Errorf("output = %s, buttons = %q", r.output(), r.actionIDs())
	}
	w.click(r, "use_result")
	if actual := w.submitModal().output(); actual != r.output() {
		t.Errorf("output of the editor = %s, expected %s", actual, r.output())
	}
}

func TestBuilderErrorsAppearOnTheirInput(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for _, tc := range []struct{ baseURL, pairs, expectedText string }{
		{"spring sale", "a=1", "Enter one complete URL"},
		{"a.example sale", "a=1", "Enter one complete URL"},
		{"a=1&b=2", "a=1", "Enter one complete URL"},
		{"https://", "a=1", "Enter one complete URL"},
		{"https://a.example/ https://b.example/", "a=1", "Enter one complete URL"},
		{"https://a.example/", "a=1\n\njust words", "Line 3 "},
	} {
		w.runSubtest(tc.baseURL, func(*testing.T) {
			w.openBuilder()
			w.expectText(w.submitModal("base_url", tc.baseURL, "pairs", tc.pairs), tc.expectedText)
		})
	}
}
