package view

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/link/edit"
	"urlbot/internal/report"
)

// parseRequest parses input as the arguments of "/urldecode".
func parseRequest(t *testing.T, input string) engine.Request {
	t.Helper()
	cmd, err := command.Parse(engine.Decode, input)
	if err != nil {
		t.Fatalf("%s: %v", input, err)
	}
	return cmd.Request
}

func runShared(request engine.Request, sharing engine.Sharing) (*report.Report, error) {
	request.Parts, request.Sharing = report.ForSlack, &sharing
	return engine.Run(request)
}

// buildPostedView returns the view that is posted to the channel, and verifies that it passes the leak check.
func buildPostedView(t *testing.T, request engine.Request, sharing engine.Sharing) View {
	t.Helper()
	r, err := runShared(request, sharing)
	if err != nil {
		t.Fatalf("%s: %v", request.Text, err)
	}
	v := For("en", command.Slack).BuildResponse(r)
	if r.Sharing.ContainsSecret(v.PlainText()) {
		t.Errorf("the leak check rejects the view:\n%s", v.PlainText())
	}
	return v
}

func findFirstExcerpt(v View) Block {
	return v[slices.IndexFunc(v, func(block Block) bool { return block.Kind == Excerpt })]
}

func wrapInGoogle(link string) string {
	return "https://www.google.com/url?q=" + url.QueryEscape(link)
}

func wrapInSafeLinks(link string) string {
	return "https://eur03.safelinks.protection.outlook.com/?url=" + url.QueryEscape(link) +
		"&data=05%7C02%7Cjo%40corp.example&reserved=0"
}

func TestSharedResponse(t *testing.T) {
	const (
		notWorking   = "Not a working link"
		readingOnly  = "for reading only"
		proseOmitted = "around the link"
		skipsFilter  = "bypass the email security check"
	)
	for _, tc := range []struct {
		name, input, codeBlock string
		isClickable            bool
		contains, excludes     []string
	}{
		{
			name:        "an ordinary link",
			input:       "https://shop.example/b%C3%BAsca?q=R%26D+1%2B1#se%C3%A7%C3%A3o",
			codeBlock:   "https://shop.example/b%C3%BAsca?q=R%26D+1%2B1#se%C3%A7%C3%A3o",
			isClickable: true,
			contains:    []string{"Path: /búsca", "Fragment: seção", "R&D 1+1"},
			excludes:    []string{readingOnly, "Removed:"},
		},
		{
			name:        "a path with no escapes is not repeated",
			input:       "http://a.example/docs#top",
			codeBlock:   "http://a.example/docs#top",
			isClickable: true,
			excludes:    []string{"Path", "Fragment"},
		},
		{
			name:        "a known service also displays its path",
			input:       "https://www.google.com/maps/place/S%C3%A3o+Paulo",
			codeBlock:   "https://www.google.com/maps/place/S%C3%A3o+Paulo",
			isClickable: true,
			contains:    []string{"/maps/place/São+Paulo"},
		},
		{
			name:        "in quotes",
			input:       ` "https://a.example/?q=a%20b" `,
			codeBlock:   "https://a.example/?q=a%20b",
			isClickable: true,
		},
		{
			name:        "encoded as a value",
			input:       url.QueryEscape("https://a.example/?q=a%26b&fbclid=x"),
			codeBlock:   "https://a.example/?q=a%26b",
			isClickable: true,
		},
		{
			name:        "encoded twice as a value",
			input:       url.QueryEscape(url.QueryEscape("https://a.example/?q=1")),
			codeBlock:   "https://a.example/?q=1",
			isClickable: true,
			excludes:    []string{"more than once"},
		},
		{
			name:        "with JSON's escapes",
			input:       `https:\/\/a.example\/?a=1\u0026b=2`,
			codeBlock:   "https://a.example/?a=1&b=2",
			isClickable: true,
		},
		{
			name:      "not for the web",
			input:     "mailto:?subject=Ol%C3%A1",
			codeBlock: "mailto:?subject=Ol%C3%A1",
			contains:  []string{"Olá"},
		},
		{
			name:      "an invisible character",
			input:     "https://a.example/a\u200Bb",
			codeBlock: "https://a.example/a⟨U+200B⟩b",
		},

		{
			name:        "trackers removed and UTM parameters kept",
			input:       "https://a.example/?msclkid=7f3a9c1e5b2d4086&utm_medium=cpc&id=4&mc_eid=9f8e7d6c5b",
			codeBlock:   "https://a.example/?utm_medium=cpc&id=4",
			isClickable: true,
			contains:    []string{"Removed: msclkid and mc_eid."},
			excludes:    []string{"7f3a", "9f8e", notWorking, "msclkid\n"},
		},
		{
			name:        "entire query removed",
			input:       "https://a.example/p?gclid=1&gclid=2#top",
			codeBlock:   "https://a.example/p#top",
			isClickable: true,
			contains:    []string{"Removed: gclid."},
		},
		{
			name:        "a tracker in a path",
			input:       "https://www.amazon.de/dp/B09C5RG6KV/ref=sr_1_3?th=1",
			codeBlock:   "https://www.amazon.de/dp/B09C5RG6KV?th=1",
			isClickable: true,
			contains:    []string{"Removed: ref."},
		},
		{
			name:        "a tracker in a route",
			input:       "https://a.example/#/p?fbclid=x&tab=2",
			codeBlock:   "https://a.example/#/p?tab=2",
			isClickable: true,
		},
		{
			name:      "a page that needs its tracker",
			input:     "https://a.example/unsubscribe?mc_eid=1234",
			codeBlock: "https://a.example/unsubscribe",
			contains:  []string{notWorking, "mc_eid\nREDACTED"},
			excludes:  []string{"Removed:"},
		},
		{
			name:        "a tracker that may contain the next value",
			input:       "https://a.example/?gclid=abc?page=2",
			codeBlock:   "https://a.example/?gclid=abc?page=2",
			isClickable: true,
			excludes:    []string{"Removed:"},
		},
		{
			name:        "a secret in a tracker alone",
			input:       "https://a.example/?gclid=glpat-k3Jd8sLq0Zx7Vb2Nm4Pw&a=1",
			codeBlock:   "https://a.example/?a=1",
			isClickable: true,
			excludes:    []string{"glpat", notWorking},
		},
		{
			name:      "a secret in a tracker, repeated",
			input:     "https://a.example/bluehorsebattery?_gl=" + url.QueryEscape("/x?password=bluehorsebattery"),
			codeBlock: "https://a.example/REDACTED",
			contains:  []string{notWorking},
			excludes:  []string{"bluehorse"},
		},
		{
			name:      "a secret in a tracker's name",
			input:     "https://a.example/?hsa_bluehorsebattery=1&pw=bluehorsebattery",
			codeBlock: "https://a.example/",
			excludes:  []string{"bluehorse"},
		},
		{
			name:      "a secret in a redirect URL, repeated",
			input:     wrapInGoogle("https://a.example/bluehorsebattery") + "&password=bluehorsebattery",
			codeBlock: "https://a.example/REDACTED",
			excludes:  []string{"bluehorse"},
		},
		{
			name:      "a secret in a cleaned redirect URL, repeated",
			input:     "--clean " + wrapInGoogle("https://a.example/bluehorsebattery") + "&pwd=bluehorsebattery",
			codeBlock: "https://a.example/REDACTED",
			excludes:  []string{"bluehorse"},
		},
		{
			name:      "a secret whose name was removed",
			input:     "--remove pw https://a.example/bluehorsebattery?pw=bluehorsebattery",
			codeBlock: "https://a.example/REDACTED",
			excludes:  []string{"bluehorse"},
		},

		{
			name:        "a redirect URL",
			input:       wrapInGoogle("https://a.example/caf%C3%A9?q=1%2B1&dclid=x"),
			codeBlock:   "https://a.example/caf%C3%A9?q=1%2B1",
			isClickable: true,
			contains:    []string{"Removed: Google redirect and dclid.", "/café"},
		},
		{
			name:      "a mail filter",
			input:     wrapInSafeLinks("https://a.example/?id=1"),
			codeBlock: "https://a.example/?id=1",
			contains:  []string{skipsFilter},
			excludes:  []string{"corp.example", notWorking},
		},
		{
			name:      "a mail filter inside a redirect URL",
			input:     wrapInGoogle(wrapInSafeLinks("https://a.example/")),
			codeBlock: "https://a.example/",
			contains:  []string{skipsFilter},
		},
		{
			name:      "a mail filter removed by an edit",
			input:     "--clean " + wrapInSafeLinks("https://a.example/"),
			codeBlock: "https://a.example/",
			contains:  []string{skipsFilter},
		},
		{
			name:      "a redirect URL in a value",
			input:     "https://a.example/?next=" + url.QueryEscape(wrapInGoogle("https://b.example/")),
			codeBlock: "https://a.example/?next=https%3A%2F%2Fb.example%2F",
			contains:  []string{"a nested link was changed"},
		},

		{
			name:      "redacted secret",
			input:     "https://a.example/?pin=4821&tab=1",
			codeBlock: "https://a.example/",
			contains:  []string{notWorking, "pin\nREDACTED", "tab\n1"},
		},
		{
			name:      "redacted link with a route",
			input:     "https://a.example/?pin=4821&a=1#/orders/12",
			codeBlock: "https://a.example/",
			contains:  []string{notWorking, "/orders/12"},
		},
		{
			name:      "truncated ID",
			input:     "https://a.example/d/Xk3j9Qm2Zp7LwN4vB8tYc",
			codeBlock: "https://a.example/d/Xk3j…",
			contains:  []string{notWorking},
		},

		{
			name:        "edited",
			input:       "--set q=R&D --remove a https://a.example/?a=1&q=x&gclid=z",
			codeBlock:   "https://a.example/?q=R%26D",
			isClickable: true,
			contains:    []string{"Removed a.", "Removed: gclid.", "q\nR&D"},
		},

		{
			name:        "inside a sentence",
			input:       "see https://a.example/?q=a%26b&gclid=1 with Blue7Otter",
			codeBlock:   "https://a.example/?q=a%26b",
			isClickable: true,
			contains:    []string{proseOmitted},
			excludes:    []string{"see", "Blue7Otter", "⚠"},
		},
		{
			name:      "two links inside a sentence",
			input:     "old https://a.example/?q=a%26b, new https://b.example/ (Blue%37Otter)",
			codeBlock: "https://a.example/?q=a&b\nhttps://b.example/",
			contains:  []string{readingOnly, proseOmitted},
			excludes:  []string{"old", "Otter"},
		},
		{
			name:      "words beside a link and JSON",
			input:     `use Blue7Otter at https://a.example/ with {"page":2}`,
			codeBlock: "https://a.example/\n{\"page\":2}",
			excludes:  []string{"Otter"},
		},
		{
			name:      "words beside a defanged link",
			input:     "I entered Blue7Otter at hxxps://a[.]example/login today",
			codeBlock: "hxxps://a[.]example/login",
			excludes:  []string{"Otter", "today"},
		},
		{
			name:        "words beside an edited link",
			input:       "--clean use Blue7Otter at https://a.example/?q=1&gclid=x",
			codeBlock:   "https://a.example/?q=1",
			isClickable: true,
			excludes:    []string{"Otter"},
		},
		{
			name:      "a path with a space",
			input:     "https://a.example/my file.pdf",
			codeBlock: "https://a.example/my",
			contains:  []string{"first space", proseOmitted},
		},
		{name: "a bare query", input: "a=%2F&b=2", codeBlock: "a=/&b=2", excludes: []string{readingOnly}},
		{
			name:      "under base64",
			input:     "aHR0cHM6Ly9hLmV4YW1wbGUvd2VsY29tZS9ob21l",
			codeBlock: "aHR0…",
			excludes:  []string{"welcome"},
		},
		{
			name:      "redirect URLs",
			input:     wrapInGoogle("https://a.example/?q=%26") + "\n" + wrapInGoogle("https://b.example/"),
			codeBlock: "https://a.example/?q=%26\nhttps://b.example/",
			excludes:  []string{readingOnly},
		},
		{
			name:      "a diff",
			input:     "--diff https://a.example/?q=%26 https://a.example/?q=1",
			codeBlock: "https://a.example/?q=& https://a.example/?q=1",
			contains:  []string{readingOnly},
		},
		{
			name:      "a value",
			input:     "--get next https://a.example/?next=https%3A%2F%2Fb.example%2F",
			codeBlock: "https://b.example/",
			contains:  []string{readingOnly},
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			v := buildPostedView(t, parseRequest(t, tc.input), engine.Sharing{})
			codeBlock, plainText := findFirstExcerpt(v), v.PlainText()
			var clickable []string
			if tc.isClickable {
				clickable = []string{tc.codeBlock}
			}
			if codeBlock.Text != tc.codeBlock || !slices.Equal(codeBlock.Clickable, clickable) {
				t.Errorf("the code block is %q with clickable URLs %q, expected %q and %q", codeBlock.Text,
					codeBlock.Clickable, tc.codeBlock, clickable)
			}
			for _, phrase := range tc.contains {
				if !strings.Contains(plainText, phrase) {
					t.Errorf("no %q in:\n%s", phrase, plainText)
				}
			}
			for _, phrase := range tc.excludes {
				if strings.Contains(plainText, phrase) {
					t.Errorf("%q in:\n%s", phrase, plainText)
				}
			}
		})
	}
}

func TestSuspectLinkIsDefangedInEveryBlock(t *testing.T) {
	const suspect = "https://netflix.com.billing.example/pay?back=https%3A%2F%2Fbilling.example%2Fok"
	withLabel := parseRequest(t, "https://billing.example/pay")
	withLabel.Labels = []engine.MisleadingLinkText{{Shown: "netflix.com", Actual: "billing.example"}}
	for _, tc := range []struct {
		name       string
		request    engine.Request
		hasWarning bool
	}{
		{"alone", parseRequest(t, suspect), true},
		{"uppercase", parseRequest(t, "HTTPS://NETFLIX.COM.BILLING.EXAMPLE/"), true},
		{"inside a sentence", parseRequest(t, "pay at "+suspect+" today"), true},
		{"among others", parseRequest(t, "https://a.example/?q=1\n"+suspect), true},
		{"in a redirect URL", parseRequest(t, wrapInGoogle(suspect)), true},
		{"in a value", parseRequest(t, "https://a.example/?next="+url.QueryEscape(suspect)), true},
		{"in a path", parseRequest(t, "https://a.example/%20/"+suspect), true},
		{"edited", parseRequest(t, "--set a=1 "+suspect), true},
		{"compared", parseRequest(t, "--diff https://a.example/ "+suspect), true},
		{"with --get", parseRequest(t, "--get back "+suspect), true},
		{
			"deceptive redirector", parseRequest(t,
				"https://netflix.com@www.google.com/url?q=https://billing.example/"), true,
		},
		{
			"deceptive redirector, cleaned",
			parseRequest(t, "--clean https://netflix.com@www.google.com/url?q=https://billing.example/"), true,
		},
		{"Markdown link text", parseRequest(t, "[https://netflix.com](https://billing.example/)"), true},
		{"misleading link text", withLabel, true},
		{"defanged", parseRequest(t, "hxxps://billing[.]example/?back=https%3A%2F%2Fnetflix.com"), false},
		{"defanged in part", parseRequest(t, "https://billing[.]example/"), false},
		{
			"a defanged redirect URL",
			parseRequest(t, "hxxps://www[.]google[.]com/url?q=https%3A%2F%2Fbilling.example%2F"), false,
		},
		{
			"defanged, then cleaned",
			parseRequest(t, "--clean hxxps://www[.]google[.]com/url?q=https%3A%2F%2Fbilling.example%2F"), false,
		},
		{
			"defanged on request", parseRequest(t, "--defang https://billing.example/?back=https%3A%2F%2Fnetflix.com"),
			false,
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			v := buildPostedView(t, tc.request, engine.Sharing{})
			plainText := strings.ToLower(v.PlainText() + v.FallbackText())
			for _, linkable := range []string{"http:", "https:", "billing.example", "netflix.com"} {
				if strings.Contains(plainText, linkable) {
					t.Errorf("%q in:\n%s", linkable, plainText)
				}
			}
			if codeBlock := findFirstExcerpt(v); codeBlock.Clickable != nil ||
				!strings.Contains(plainText, "billing[.]example") {
				t.Errorf("clickable URLs %q, or the defanged host is missing:\n%s", codeBlock.Clickable, plainText)
			}
			hasWarning := slices.ContainsFunc(v, func(block Block) bool { return block.Kind == Warnings })
			if hasWarning != tc.hasWarning {
				t.Errorf("hasWarning is %v in:\n%s", hasWarning, plainText)
			}
		})
	}
}

func TestDeceptiveLinkHasNoSummary(t *testing.T) {
	const query = "/oauth/authorize?client_id=shop&response_type=code&redirect_uri=%2Fcb"
	for host, expected := range map[string]BlockKind{
		"https://id.example":          Summary,
		"https://okta.com.id.example": Warnings,
	} {
		t.Run(host, func(t *testing.T) {
			if v := buildPostedView(t, parseRequest(t, host+query), engine.Sharing{}); v[0].Kind != expected {
				t.Errorf("%s:\n%s", host, v.PlainText())
			}
		})
	}
}

func TestLeakCheckCoversRemovedParameters(t *testing.T) {
	for _, input := range []string{
		"https://a.example/?_gl=" + url.QueryEscape("/x?password=blue.horse.example"),
		wrapInGoogle("https://a.example/") + "&password=blue.horse.example",
	} {
		t.Run(input, func(t *testing.T) {
			r, _ := runShared(parseRequest(t, input), engine.Sharing{})
			for _, encoded := range []string{"blue.horse.example", "blue%2Ehorse.example", "blue[.]horse[.]example"} {
				if !r.Sharing.ContainsSecret("see " + encoded) {
					t.Errorf("%s: the leak check misses %s", input, encoded)
				}
			}
		})
	}
}

func TestSecretInTrackerCountsAsPrivate(t *testing.T) {
	for input, expected := range map[string]bool{
		"https://a.example/?gclid=1":               false,
		"https://a.example/?_gl=%2Fx%3Fpin%3D4821": true,
	} {
		t.Run(input, func(t *testing.T) {
			request := parseRequest(t, input)
			request.Parts = report.Privacy
			r, _ := engine.Run(request)
			if actual := r.HasPrivateValues; actual != expected {
				t.Errorf("%s: got %v", input, actual)
			}
		})
	}
}

func TestSelectingAllChoicesMakesLinkClickable(t *testing.T) {
	const link = "https://a.example/d/Xk3j9Qm2Zp7LwN4vB8tYc?doc=Zq8Wv2Kx7Jm4Pb9Tn3Rc"
	request := parseRequest(t, strings.Replace(link, "?", "?gclid=Cj0KCQjw9vqyBhCKARIsAIIcLMH7k2Zx&", 1))
	preview, _ := runShared(request, engine.Sharing{})
	choices := preview.Sharing.Choices
	if len(choices) != 2 {
		t.Fatalf("expected 2 choices, none for the removed tracker; got %+v", choices)
	}
	partial := findFirstExcerpt(buildPostedView(t, request, engine.Sharing{Selected: []string{choices[1].Position}}))
	if partial.Clickable != nil || partial.Text != "https://a.example/d/Xk3j…" {
		t.Errorf("with one value selected: %+v", partial)
	}
	for _, sharing := range []engine.Sharing{
		{Selected: []string{choices[0].Position, choices[1].Position}},
		{IsFromMessage: true},
	} {
		if codeBlock := findFirstExcerpt(buildPostedView(t, request, sharing)); !slices.Equal(codeBlock.Clickable,
			[]string{link}) {
			t.Errorf("with %+v: %+v", sharing, codeBlock)
		}
	}
}

func TestRejectedEditIsNotShared(t *testing.T) {
	_, err := runShared(parseRequest(t, "--clean https://a.example/?gclid=abc?page=2"), engine.Sharing{})
	if editErr, ok := errors.AsType[*edit.Error](err); !ok || editErr.Kind != edit.NestedParameter {
		t.Errorf("got %v", err)
	}
}

func TestEditDoesNotExposeShortSecret(t *testing.T) {
	const link = "https://a.example/?pin=4821&page=1"
	for paramList, expected := range map[string]bool{
		"https://a.example/\nn = 4821\npage = 1":   false,
		"https://a.example/\npin = 4821\npage = 2": true,
	} {
		t.Run(paramList, func(t *testing.T) {
			request := engine.Request{Op: engine.Decode, Text: link,
				EditOptions: engine.EditOptions{ParamList: paramList}}
			_, err := runShared(request, engine.Sharing{})
			isShared := err == nil
			if isShared != expected || !isShared && err.Error() != "request_error.unredacted_secret" {
				t.Errorf("%q: %v", paramList, err)
			}
		})
	}
}

// generatePublicLink returns a random link without private values, and its parameters other than trackers.
func generatePublicLink(random *rand.Rand) (link *url.URL, kept url.Values) {
	pick := func(list ...string) string { return list[random.IntN(len(list))] }
	pickValue := func() string {
		return pick("shoes", "São Paulo", "R&D", "1+1", "50% off", "a/b", "why?", "#tag", "x=y", "東京", "a,b", "a;b",
			"(new)", "it's", "%41", "<b>", "")
	}
	link = &url.URL{Scheme: pick("http", "https"),
		Host: pick("a.example", "shop.example.org:8443", "www.example.co.uk", "[::1]:3000")}
	for range random.IntN(4) {
		segment := pickValue()
		link.Path += "/" + segment
		link.RawPath += "/" + url.PathEscape(segment)
	}
	kept = url.Values{}
	var pairs []string
	for range random.IntN(7) {
		name, value := pick("q", "page", "sort", "filter[color]", "utm_source", "utm_term"), pickValue()
		if random.IntN(3) == 0 {
			name, value = pick("gclid", "fbclid", "msclkid", "_hsmi", "mc_eid"), fmt.Sprintf("%x", random.Uint64())
		} else {
			kept.Add(name, value)
		}
		pairs = append(pairs, url.QueryEscape(name)+"="+url.QueryEscape(value))
	}
	link.RawQuery, link.Fragment = strings.Join(pairs, "&"), pick("", "", "top", "seção 2")
	return link, kept
}

func TestPostedLinkOpensSamePage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 2000 {
		link, kept := generatePublicLink(random)
		text := link.String()
		switch i % 4 {
		case 1:
			text = wrapInGoogle(text)
		case 2:
			text = strings.ReplaceAll(url.QueryEscape(text), "+", "%2B")
		}
		codeBlock := findFirstExcerpt(buildPostedView(t, engine.Request{Op: engine.Decode, Text: text},
			engine.Sharing{}))
		if len(codeBlock.Clickable) != 1 {
			t.Fatalf("%s is posted as the text %s", text, codeBlock.Text)
		}
		actual, err := url.Parse(codeBlock.Clickable[0])
		if err != nil {
			t.Fatal(err)
		}
		isSamePage := actual.Scheme == link.Scheme && actual.Host == link.Host &&
			actual.EscapedPath() == link.EscapedPath() && actual.Fragment == link.Fragment
		if !isSamePage || !reflect.DeepEqual(actual.Query(), kept) {
			t.Fatalf("%s is posted as %s", text, actual)
		}
	}
}
