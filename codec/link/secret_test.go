package link

import (
	"slices"
	"strings"
	"testing"
)

func TestSecretsAreFlaggedAndMasked(t *testing.T) {
	const random = "Zk3pQ9vLm2Xc7TbR1nWy"
	// In each input, the text between « and » must be redacted.
	for _, annotated := range []string{
		"/p?accessToken=«x1»", "/p?api-key=«abc»", "/p?user%5Bpassword%5D=«ab%26cd»", "/p?pass%2577ord=«abc»",
		"/reset?token=«3f2b8c1e-9d4a-4c7b-8e21-5a6f7b8c9d0e»", "/cb?code=«a1b2c3d4»&state=x",
		"/cb?code=«" + random + "»",
		"/f?sv=2022&sig=«abc%3D»", "/f?X-Amz-Signature=«abc»", "/j/1?pwd=«abc»", "otpauth://totp/a?secret=«JBSWY3DP»",
		"/p?key=«" + random + "»", "/p?auth=Bearer%20«" + random + "»", "/p?SAMLResponse=«PHg%2B»",
		"/p#id_token=«" + buildJWT(`{"sub":"ana"}`) + "»", "/p#«" + buildJWT(`{}`) + "»", "/p?«" + buildJWT(`{}`) + "»",
		"https://a.example/v/«" + buildJWT(`{}`) + "»/x",
		"/p?x=«xox" + "b-1234-5678-" + random + "»", "/p?x=«gh" + "p_" + random + random + "»",
		"/p?x=«sk_" + "live_" + random + "»", "/p?x=«AI" + "za" + random + random + "»",
		"postgres://ana:«p%40ss»@db.example/x", "postgres://ana:«p#s/s»@db.example/x", "ana:«pw»@db.example.com",
		"https://«" + random + "»@code.example/",
		"sqlserver://db.example;user=a;password=«abc»", "https://a.example/p;jsessionid=«A1B2»?x=1",
		"https://a.example/reset-password/«" + random + "»",
		"https://hooks.slack.com/services/«T1/B2/x»", "https://a.webhook.office.com/webhookb2/«a@b/c»",
		"discord.com/api/webhooks/«1/x»",
		"https://api.telegram.org/bot«1:x»/getMe", "https://web.archive.org/web/2020/https://ana:«pw»@a.example/",
		"/p?s=«" + encodeBase64(`{"a":{"password":"x"}}`) + "»",
		"/p?s=" + encodeComponent(`{"u":"https:\/\/a.example\/?a=1\u0026pwd=`) + "«x»%22%7D",
		"/p?s=n1.«" + encodeBase64("/x?password=abc") + "»",
		"/p?SAMLRequest=«" + encodeSAML(`<aRequest To="https://a.example/?pwd=x"/>`) + "»",
		"/p?s=«" + encodeBase64(`{"password":"abc","cut":"short"}`)[:33] + "»",
		"/p?SAMLRequest=«" + encodeSAML(`<aRequest To="https://a.example/?pwd=x`) + "»",
		// This is compressed, although its first byte is "<".
		"/p?SAMLRequest=«PI9BC8IwDIV%2FzTza2TEP2k0Ko%2BB1Ry%2BjzsBEWzebQPHXS%2BPqOxS%2B95oXojTh5HtYCAK26hwCwbudEOdwEOK6hWjd%2FARx8hCxYb%2BQdaULWUvDz%2F8PUwoNoRsc3O7kEnYxJXsPERlzSa5Zi2ppbF6XBrJdGTuOEMKArwd4TqruspSWVWrWjzbWzcdPs1NivUMJTTj5HhaCgO03AAD%2F%2Fw%3D%3D»",
		"/p?next=" + encodeComponent(encodeComponent("https://a.example/?pwd=")) + "«ab%252Bcd»",
		"/p?next=https%3A%2F%2Fa.example%2F%3Fpwd%3D«ab+cd»",
		encodeComponent("https://a.example/?pwd=") + "«abc»", "/p?a=1%3Bpassword%3D«abc»", "password=«ab%26cd»",
		"log in with password: «hunter2» today", `curl -H "Authorization: Bearer «abc1»"`,
		`{"password": "«two words»", `,
		"/p?access_token=«abc123def»&echo=«abc123def»&in=«" + encodeBase64("x abc123def") + "»",
	} {
		t.Run(annotated, func(t *testing.T) {
			input := strings.NewReplacer("«", "", "»", "").Replace(annotated)
			expected, segments := "", strings.Split(strings.ReplaceAll(annotated, "»", "«"), "«")
			for i, segment := range segments {
				expected += []string{segment, Redacted}[i%2]
			}
			actual, count := Mask(input, Options{})
			if actual != expected || count != len(segments)/2 ||
				!slices.Contains(listCodes(Read(input, Options{})), Secret) {
				t.Errorf("%s\ngot      %s (%d masked, findings %v)\nexpected %s", input, actual, count,
					listCodes(Read(input, Options{})), expected)
			}
			if again, count := Mask(actual, Options{}); again != actual || count != 0 {
				t.Errorf("%s: masking again gives %s (%d)", actual, again, count)
			}
		})
	}
}

func TestMaskRemovesPersonalDataAndRedirectors(t *testing.T) {
	for _, tc := range []struct {
		input    string
		expected string
	}{
		{"https://a.example/?mc_cid=1&mc_eid=2", "https://a.example/?mc_cid=1&mc_eid=REDACTED"},
		{
			"https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fa.example%2F&data=ana%40",
			"https://a.example/",
		},
		{
			"https://eur01.safelinks.protection.outlook.com/?data=ana%40",
			"https://eur01.safelinks.protection.outlook.com/?data=REDACTED",
		},
		{
			"/p?next=" + encodeComponent("https://l.instagram.com/?u=https%3A%2F%2Fa.example&e=AT0"),
			"/p?next=https%3A%2F%2Fa.example",
		},
	} {
		t.Run(tc.input, func(t *testing.T) {
			actual, _ := Mask(tc.input, Options{})
			if actual != tc.expected || slices.Contains(listCodes(Read(tc.input, Options{})), Secret) {
				t.Errorf("%s: got %s, expected %s and no secret", tc.input, actual, tc.expected)
			}
		})
	}
	numbered, _ := Mask("/p?pwd=a /p?pwd=b /p?pwd=a", Options{Numbered: true})
	if numbered != "/p?pwd=REDACTED1 /p?pwd=REDACTED2 /p?pwd=REDACTED1" {
		t.Errorf("with Numbered: %s", numbered)
	}
	if actual, _ := Mask("/p?pwd=two words", Options{Whole: true}); actual != "/p?pwd=REDACTED" {
		t.Errorf("with Whole: %s", actual)
	}
}

// ordinaryLinks are fictitious links in the formats of real sites.
var ordinaryLinks = strings.Fields(`
	https://pkg.go.dev/net/url#QueryEscape
	https://%E4%BE%8B%E3%81%88.jp/
	postgres://app:xxxxx@db.example/app
	https://developer.mozilla.org/en-US/docs/Web/JavaScript/Reference/Global_Objects/encodeURIComponent
	https://en.wikipedia.org/wiki/Percent-encoding#The_application/x-www-form-urlencoded_type
	https://ja.wikipedia.org/wiki/%E6%9D%B1%E4%BA%AC
	https://en.wikipedia.org/wiki/Go_(programming_language)
	https://www.google.com/search?q=caf%C3%A9+near+me&ie=UTF-8&start=10
	https://www.google.com/maps/place/S%C3%A3o+Paulo/@-23.55,-46.63,12z/data=!3m1!4b1!4m6!3m5!1s0x94ce448183a461d1:0x9ba94b08ff335bae
	https://www.openstreetmap.org/#map=15/51.5074/-0.1278
	https://www.youtube.com/watch?v=aB3dE5gH7jK&list=PLrAXtmErZgOeiKm4sgNOknGvNjby9efdf&t=42s
	https://vimeo.com/123456789#t=1m2s
	https://www.amazon.com/dp/B08N5WRWNW/ref=sr_1_3?keywords=usb+c+cable+2m&qid=1767225600&sr=8-3
	https://shop.example/search?s=red+shoes&size=42&price=10-50&code=SAVE20
	https://shop.example/address?code=BR&state=SP
	https://shop.example/sale?label=50%25+off
	https://www.ebay.com/itm/1234567890?hash=item1c2d3e:g:AbCdEfGhIjKlMnOp
	https://acme.atlassian.net/browse/PROJ-12?focusedCommentId=1767225600&key=PROJ-12
	https://acme.atlassian.net/issues/?jql=project%20%3D%20WEB%20AND%20status%20%3D%20%22In%20Progress%22
	https://help.example/agent?ticket=4521
	https://github.com/golang/go/commit/9b2d39b75bcc8ced3eaab1c841d7d62e27867931
	https://github.com/golang/go/issues?q=is%3Aissue+is%3Aopen+label%3ANeedsFix
	https://github.com/golang/go/blob/master/src/go/token/token.go#L10-L20
	https://stackoverflow.com/questions/1634271/url-encoding-the-space-character-or-20?noredirect=1
	https://docs.google.com/spreadsheets/d/1aBcD3eFgH5iJkL7mNoP9qRsT1uVwX3yZ/edit#gid=0
	https://books.google.com/books?id=aB3dE5gH7jK&sig=ACfU3U0aB3dE5gH7jKaB3dE5gH7jK&hl=en
	https://acme.slack.com/archives/C0123456789/p1767225600000100
	https://www.figma.com/design/aB3dE5gH7jKaB3dE5gH7jK/Home?node-id=1%3A2&t=aB3dE5gH7jKaB3dE-1
	https://api.example/items?key=sort&id=3f2b8c1e-9d4a-4c7b-8e21-5a6f7b8c9d0e
	https://api.example/items?pageToken=CiAKGjBpNDd2Nmp2Zml2cXRwYjBpOXA&next_token=aB3dE5gH7jKaB3dE5g&key=sort_by_created_date
	https://api.example/v1?token={token}&api_key=YOUR_API_KEY&password=$PASSWORD&secret=
	https://swap.example/?token=none&show_password=false&code=404
	https://login.example/authorize?response_type=code&client_id=aB3dE5gH7jKaB3dE5g&nonce=aB3dE5gH7jKaB3dE&token_type=bearer&redirect_uri=https%3A%2F%2Fapp.example%2Fcb
	https://pay.example/?k=pk_live_aB3dE5gH7jKaB3dE5gH7jK
	https://www.booking.com/searchresults.html?ss=Lisboa&checkin=2026-05-01&from=LIS&to=GRU
	https://www.npmjs.com/package/@slack/bolt?activeTab=versions
	https://medium.com/@someone/how-tokens-work-1a2b3c4d5e6f
	http://localhost:3000/a?b=c http://[2001:db8::1]:8080/ http://192.168.0.1/
	mailto:ana+shop@example.com ssh://git@code.example/a.git https://münchen.de/ https://例え.jp/`)

func TestOrdinaryLinksHaveNoFindings(t *testing.T) {
	for _, input := range ordinaryLinks {
		t.Run(input, func(t *testing.T) {
			r := Read(input, Options{})
			masked, _ := Mask(input, Options{})
			if len(r.Links) != 1 || r.Findings != nil || strings.Contains(masked, Redacted) {
				t.Errorf("%s: %d links, findings %v, masked as %s", input, len(r.Links), r.Findings, masked)
				return
			}
			for _, p := range r.Links[0].Params {
				if !p.Time.IsZero() || p.Secret {
					t.Errorf("%s: %+v", input, p)
				}
			}
		})
	}
}
