package edit

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
)

// fragments are concatenated at random to generate test inputs.
var fragments = []string{
	baseURL, baseURL, baseURL + "?gclid=1", baseURL + "?a=1&utm_source=x", "http://b.example",
	wrapInRedirect(baseURL + "?a=1&gclid=2"), "/p?gclid=1", "www.c.example/",
	"https://www.amazon.com/dp/1", "/ref=x",
	"hxxps://a[.]example/?gclid=1", "https%3A%2F%2Fa.example%2F%3Fgclid%3D1", "postgres://u:p@db/x",
	"?", "&", "&amp;", "&#038;", "#", "a=1", "&a=2", "&gclid=3", "?utm_id=4", "=3D",
	"=", "%", "%E9", `\`, `\u0026`, `\?`, ".", "é", "語", "\xe9",
	" ", " ", "\t", "\n", ",", ";", "|", `"`, "'", "(", ")", "[", "]", "](",
	"<", ">", "<p>", "</p>", `<a href="`, `">`, "</a>", `{"u":"`, `"}`, "curl ", "&quot;",
}

// isSubsequence reports whether deleting bytes from text can produce part.
func isSubsequence(part, text string) bool {
	for i := 0; i < len(text) && part != ""; i++ {
		part = strings.TrimPrefix(part, text[i:i+1])
	}
	return part == ""
}

func hasNoScheme(link *syntax.Node) bool { return link.Link.Scheme == "" }

func TestInvariantsOnRandomText(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 10_000 {
		text, mode := "", []string{"", "stream "}[random.IntN(2)]
		for range 1 + random.IntN(7) {
			text += fragments[random.IntN(len(fragments))]
		}
		result := editText(text, parseJob(mode+"clean"))
		cleaned := result.Text
		// In random text, the remainder of a link without a scheme may start another link.
		expectsIdempotence := getRejections(result) == nil &&
			!slices.ContainsFunc(parser.Parse(text, parser.Options{}).Links(), hasNoScheme)
		if again := editText(cleaned, parseJob(mode+"clean")).Text; again != cleaned && expectsIdempotence {
			t.Errorf("%scleaning %q gives %q, and then %q", mode, text, cleaned, again)
		}
		if strings.Contains(text, "google") {
			continue
		}
		if !isSubsequence(cleaned, text) {
			t.Errorf("%scleaning %q inserts bytes: %q", mode, text, cleaned)
		}
		if set := editText(text, parseJob(mode+"/n=2")).Text; !isSubsequence(text, set) {
			t.Errorf("%sadding to %q deletes bytes: %q", mode, text, set)
		}
		defanged := editText(text, parseJob(mode+"defang")).Text
		hasScheme := strings.Contains(defanged, "http://") || strings.Contains(defanged, "https://")
		if hasScheme || len(defanged) < len(text) {
			t.Errorf("%q is defanged as %q", text, defanged)
		}
	}
}
