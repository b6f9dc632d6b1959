package bot_test

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"html"
	"io"
	"mime/quotedprintable"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"urlbot"
	"urlbot/codec"
	"urlbot/codec/link"
	"urlbot/internal/fakeslack"
	"urlbot/internal/testcases"
)

func encodeComponent(s string) string { return codec.Encode(s, codec.Component) }
func encodeBase64URL(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) }
func buildJSONObject(name, value string) string {
	data, _ := json.Marshal(map[string]string{name: value})
	return string(data)
}

// None of these looks like a random token, so only a secret rule can cause it to be redacted.
const (
	wordSecret   = "marmaladetoast"
	numberSecret = "982374650192837465"      // for parameter names that are secret only with a key-like value
	mixedSecret  = "Marmalade4Toast7Butter2" // for token prefixes
)

// secretTemplates are links in which "§" is replaced by the secret.
var secretTemplates = []struct{ link, secret string }{
	{"https://a.example/?access_token=§", wordSecret},
	{"https://a.example/?x=1&api-key=§&y=2", wordSecret},
	{"https://a.example/?password=ab%26§", wordSecret},
	{"https://a.example/?pwd=a+§", wordSecret},
	{"https://a.example/cb?code=§&state=x", numberSecret},
	{"https://a.example/?key=§", numberSecret},
	{"https://a.example/reset?token=§", wordSecret},
	{"https://a.example/f?sv=1&sig=§%3D", wordSecret},
	{"https://a.example/f?X-Amz-Date=20260101T120000Z&X-Amz-Signature=§", wordSecret},
	{"https://a.example/#id_token=§", wordSecret},
	{"https://a.example/#/r?client_secret=§", wordSecret},
	{"https://ana:§@a.example/", wordSecret},
	{"https://a.example/p;jsessionid=§", wordSecret},
	{"https://a.example/?x=xox" + "b-1-§", mixedSecret},
	{"https://a.example/gl" + "pat-§/x", mixedSecret},
	{"https://a.example/?utm_content=gl" + "pat-§", mixedSecret},
	{"https://hooks.slack.com/services/T1/B1/§", wordSecret},
	{"https://api.telegram.org/bot1:§/getMe", wordSecret},
	{"https://a.example/?secret=§&again=§", wordSecret},
	{"https://a.example/?pwd=§%zz%E9%2520%00", wordSecret},
	{"https://docs.google.com/document/d/gl" + "pat-§/edit", mixedSecret},
	{"https://www.notion.so/acme/Plan?token=§", wordSecret},
	{"https://github.com/a/b/pull/1#access_token=§", wordSecret},
	{"https://id.example/authorize?response_type=code&client_secret=§&state=§", wordSecret},
	{"https://a.example/k#/?_a=(q:(password:§))", wordSecret},
	{
		"https://a.example/?t=" + encodeBase64URL(`{"alg":"HS256"}`) + "." +
			encodeBase64URL(buildJSONObject("sub", wordSecret)) + ".c2ln",
		wordSecret,
	},
}

func TestSampleSecretsAreNotOpaque(t *testing.T) {
	for _, secret := range []string{wordSecret, numberSecret, mixedSecret} {
		t.Run(secret, func(t *testing.T) {
			if masked, count := link.Mask("https://a.example/?x="+secret, link.Options{}); count > 0 {
				t.Errorf("masked without a secret rule: %s", masked)
			}
		})
	}
}

// nestingEncoders each embed a link in another link.
var nestingEncoders = []func(string) string{
	func(s string) string { return "https://b.example/?utm_medium=x&next=" + encodeComponent(s) },
	func(s string) string {
		return "https://b.example/?next=" + codec.Encode(encodeComponent(s), codec.Strict) + "&z=1"
	},
	func(s string) string { return "https://b.example/#/r?to=" + codec.Encode(s, codec.Form) },
	func(s string) string { return "https://app.datadoghq.com/logs?query=" + encodeComponent(s) },
	func(s string) string {
		return "https://portal.azure.com/#view/" + encodeBase64URL(buildJSONObject("to", s))
	},
	func(s string) string { return "https://id.example/auth?response_type=code&state=" + encodeBase64URL(s) },
	func(s string) string { return "https://b.example/go/" + encodeComponent(s) + "/x" },
	func(s string) string { return "https://b.example/?text=" + encodeComponent("see "+s+" now") },
	func(s string) string { return "https://b.example/?q=" + encodeComponent("a=1&b="+encodeComponent(s)) },
	func(s string) string { return "https://b.example/?state=" + encodeComponent(buildJSONObject("to", s)) },
	func(s string) string { return "https://b.example/?state=" + encodeBase64URL(buildJSONObject("to", s)) },
	func(s string) string { return "https://b.example/?r=" + base64.StdEncoding.EncodeToString([]byte(s)) },
	func(s string) string {
		var deflated bytes.Buffer
		compressor, _ := flate.NewWriter(&deflated, flate.BestSpeed)
		_, _ = compressor.Write([]byte(`<AuthnRequest><Issuer>` + strings.ReplaceAll(s, "&", "&amp;") +
			`</Issuer></AuthnRequest>`))
		_ = compressor.Close()
		return "https://b.example/?SAMLRequest=" + encodeComponent(base64.StdEncoding.EncodeToString(deflated.Bytes()))
	},
	func(s string) string {
		return "https://eur01.safelinks.protection.outlook.com/?url=" + encodeComponent(s) +
			"&data=05%7Crecipient%40corp.example"
	},
	func(s string) string { return "https://www.bing.com/ck/a?u=a1" + encodeBase64URL(s) },
	func(s string) string { return "https://x.awstrack.me/L0/" + encodeComponent(s) + "/1/2" },
	func(s string) string {
		return "https://urldefense.proofpoint.com/v2/url?u=" +
			strings.NewReplacer("-", "-2D", "_", "-5F", "%2F", "_", "%", "-").Replace(encodeComponent(s))
	},
	func(s string) string {
		return "https://urldefense.com/v3/__" + strings.NewReplacer("%", "*").Replace(s) + "__;" +
			encodeBase64URL(strings.Repeat("%", strings.Count(s, "%"))) + "!!A!B$"
	},
}

var (
	base64Pattern = regexp.MustCompile(`[A-Za-z0-9+/_-]{12,}`)
	toURLAlphabet = strings.NewReplacer("+", "-", "/", "_")
)

// containsSecret reports whether text contains one of secrets after up to depth rounds of percent-decoding,
// base64 decoding and decompression. seen records the strings already searched.
func containsSecret(text string, secrets []string, depth int, seen map[string]bool) bool {
	if slices.ContainsFunc(secrets, func(secret string) bool { return strings.Contains(text, secret) }) {
		return true
	}
	if depth == 0 || seen[text] {
		return false
	}
	seen[text] = true
	if decoded, _ := codec.Decode(text, codec.DecodeOptions{}); containsSecret(decoded, secrets, depth-1, seen) {
		return true
	}
	for _, token := range base64Pattern.FindAllString(text, -1) {
		for skip := 0; skip < 4 && !seen["token "+token]; skip++ {
			data, _ := base64.RawURLEncoding.DecodeString(toURLAlphabet.Replace(token[skip:]))
			inflated, _ := io.ReadAll(flate.NewReader(bytes.NewReader(data)))
			if containsSecret(string(data), secrets, depth-1, seen) ||
				containsSecret(string(inflated), secrets, depth-1, seen) {
				return true
			}
		}
		seen["token "+token] = true
	}
	return false
}

// contextWrappers each embed a link in a larger input, such as a log line or an email.
var contextWrappers = []func(string) string{
	func(s string) string { return s },
	encodeComponent,
	func(s string) string { return "see log\n" + buildJSONObject("url", s) },
	func(s string) string {
		return "see log\r\n\r\n12:00 INFO " + buildJSONObject("msg", buildJSONObject("url", s)) + " took=3ms\n"
	},
	func(s string) string { return "{\n  \"links\": [\n    " + buildJSONObject("href", s) + "\n  ]\n}" },
	func(s string) string { return strings.ReplaceAll(buildJSONObject("u", s), "/", `\/`)[len(`{"u":`):] },
	func(s string) string { return "first line\n(as in " + s + "), and\nhttps://c.example/?a=1" },
	func(s string) string { return "curl -sS \\\n  '" + s + "'" },
	func(s string) string { return `<a href="` + html.EscapeString(s) + `">here</a>` },
	func(s string) string { return "[here](" + s + ")" },
	func(s string) string {
		var email strings.Builder
		writer := quotedprintable.NewWriter(&email)
		_, _ = writer.Write([]byte(`<p>Caf` + "é" + `: <a href="` + html.EscapeString(s) + `">here</a></p>`))
		_ = writer.Close()
		return email.String()
	},
}

// optionSets covers each option that /urldecode accepts in Slack.
var optionSets = []string{
	"", "--plus ", "--repeat ", "--whole ", "--lang pt ", "--plus --repeat --whole ",
	"--charset utf-16le ", "--charset utf-16be --repeat ", "--charset shift_jis ", "--charset iso-2022-jp ",
	"--charset gbk ", "--charset windows-1252 ",
	"--fix ", "--clean ", "--defang ", "--set z=2 ", "--remove x ", "--get next --get state --get q ",
	"--get next --repeat ",
}

// threadShareMethods post a reply to another message. They post nothing if that has no link.
var threadShareMethods = []shareMethod{
	{name: "bare mention", share: func(w *workspace, options, text string) {
		w.sendMessage(general, w.startThread(general, text).TS, "@urlbot "+options)
	}},
	{name: "compare", share: func(w *workspace, _, text string) {
		w.sendMessage(general, w.startThread(general, diffBaseline, text).TS, "@urlbot compare")
	}},
	{name: "reaction", share: func(w *workspace, _, text string) {
		w.addReaction(fakeslack.User, w.startThread(general, text), "link")
	}},
	{name: "watched channel", share: func(w *workspace, _, text string) {
		// The workspace has no subscription to messages, because the other methods would trigger it too.
		m := w.startThread(general, wrapInSafeLinks("https://c.example/")+"\n"+text)
		w.runAction(func() *fakeslack.Action { return w.SendEvent(m.JSON()) })
	}},
}

func TestThreadRepliesLeakNoCaseSecret(t *testing.T) {
	for seed, method := range threadShareMethods {
		t.Run(method.name, func(t *testing.T) {
			w := newWorkspaceWith(t, urlbot.Threads)
			postCount := 0
			for _, tc := range testcases.LoadShared(t) {
				input, secrets := tc.Generate(seed)
				if secrets == nil || tc.IDOnly { // The conversation already has the IDs.
					continue
				}
				result := w.shareText(method, "", input)
				postCount += len(result.posts)
				visible := result.posts.text() + result.publicBodies + result.posts.inspectedText()
				if leak := testcases.FindLeak(visible, secrets); leak != "" {
					t.Errorf("%s leaks %q:\n%s", tc.SubtestName(), leak, result.posts.text())
				}
			}
			if postCount < 100 {
				t.Errorf("only %d cases were posted", postCount)
			}
		})
	}
}

func TestSharingLeaksNoSecret(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Threads)
	postCount := 0
	rapid.Check(t, func(t *rapid.T) {
		template := rapid.SampledFrom(secretTemplates).Draw(t, "template")
		secret := template.secret
		link := strings.ReplaceAll(template.link, "§", secret)
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(nestingEncoders)-1), 0, 3).Draw(t, "layers") {
			link = nestingEncoders[i](link)
		}
		input := contextWrappers[rapid.IntRange(0, len(contextWrappers)-1).Draw(t, "context")](link)
		options := rapid.SampledFrom(optionSets).Draw(t, "options")
		if len(input) > 3000 {
			t.Skip("too long for the form")
		}
		secrets, seen := []string{secret, "recipient@"}, map[string]bool{}
		for _, method := range slices.Concat(shareMethods, threadShareMethods) {
			result := w.shareText(method, options, input)
			visible := result.posts.text() + result.publicBodies + result.posts.inspectedText()
			if containsSecret(visible, secrets, 12, seen) {
				t.Fatalf("%s leaks from %s%s:\n%s", method.name, options, input, result.posts.text())
			}
			postCount += len(result.posts)
			if len(result.posts) != 1 && method.name == "form" {
				t.Fatalf("the form did not share %s", input)
			}
		}
	})
	if postCount == 0 {
		t.Error("nothing was shared")
	}
}

func TestContainsSecretDecodesEachNesting(t *testing.T) {
	for i, layer := range nestingEncoders {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			const secret = "Zq1abcdef2"
			if !containsSecret(layer("https://a.example/?pwd="+secret), []string{secret}, 12, map[string]bool{}) {
				t.Error("the secret was not detected")
			}
		})
	}
}
