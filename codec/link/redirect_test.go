package link

import (
	"bytes"
	"compress/zlib"
	"encoding/base32"
	"slices"
	"strings"
	"testing"
)

func TestRedirectDestinations(t *testing.T) {
	const target = "https://example.com/a?b=1"
	type testCase struct{ input, expected string }
	cases := []testCase{
		{
			"https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fexample.com%2F%3Fq%3Da%2520b%26n%3D1&data=05",
			"https://example.com/?q=a%20b&n=1",
		},
		{
			"https://urldefense.proofpoint.com/v2/url?u=https-3A__example.com_a-2Db-5Fc-3Fq-3Dx-2520y&d=Dw&e=",
			"https://example.com/a-b_c?q=x%20y",
		},
		{
			"https://urldefense.com/v3/__https://example.com/men**A?q=a*20b*top__;w7wlIw!!AA!BB$",
			"https://example.com/menü?q=a%20b#top",
		},
		{"https://urldefense.us/v3/__https:/example.com/a?b=1__;!!AA!BB$", target},
		{"https://secure-web.cisco.com/1AbC/https%3A%2F%2Fexample.com%2Fa%3Fb%3D1", target},
		{
			"https://eu-west-1.protection.sophos.com?d=example.com&u=aHR0cHM6Ly9leGFtcGxlLmNvbS9hYg==&i=x",
			"https://example.com/ab",
		},
		{"https://www.google.com/amp/s/example.com/news/1.amp", "https://example.com/news/1.amp"},
		{"https://example-com.cdn.ampproject.org/c/s/example.com/a?b=1", target},
		{"https://www.bing.com/ck/a?!&&p=00&u=a1aHR0cHM6Ly9leGFtcGxlLmNvbS8_cT0x&ntb=1", "https://example.com/?q=1"},
		{"https://x1.r.us-east-1.awstrack.me/L0/https:%2F%2Fexample.com%2Fa%3Fb=1/1/0100-00/c2ln=1", target},
		{"https://click.pstmrk.it/3s/example.com%2Fa%3Fb%3D1/AA/BB", target},
		{"https://click.pstmrk.it/2m/example.com/AA/BB", "http://example.com"},
		{"https://www.linkedin.com/redir/redirect?url=example%2Ecom%2Fa%3Fb%3D1", target},
		{"https://www.google.com/url?q=words&url=" + encodeComponent(target), target},
		{
			"https://l.facebook.com/l.php?u=" + encodeComponent("https://google.co.uk/url?q="+encodeComponent(target)),
			target,
		},
	}
	for _, prefix := range []string{
		"gcc02.safelinks.protection.office365.us/ap/x?url=",
		"statics.teams.cdn.office.net/evergreen-assets/safelinks/1/atp-safelinks.html?dest=x&url=",
		"urldefense.proofpoint.com/v1/url?u=",
		"linkprotect.cudasvc.com/url?a=",
		"ddec1-0-en-ctp.trendmicro.com:443/wis/clicktime/v1/query?url=",
		"www.google.com.br/url?url=",
		"www.googleadservices.com/pagead/aclk?adurl=",
		"lm.facebook.com/l.php?u=",
		"l.messenger.com/l.php?u=",
		"l.instagram.com/?u=",
		"www.linkedin.com/safety/go?url=",
		"WWW.YOUTUBE.COM/redirect?q=",
		"duckduckgo.com/l/?uddg=",
		"out.reddit.com/t3_x?url=",
		"slack-redir.net/link?url=",
		"steamcommunity.com/linkfilter/?u=",
		"steamcommunity.com/linkfilter/?url=",
	} {
		cases = append(cases, testCase{"https://" + prefix + encodeComponent(target), target})
	}
	for _, tc := range cases {
		r := Read(tc.input, Options{})
		if r.Links[0].Destination != tc.expected || r.Links[0].Host != "example.com" || r.Findings != nil {
			t.Errorf("%s: got %q %v, expected %q", tc.input, r.Links[0].Destination, r.Findings, tc.expected)
		}
	}
}

// encodeZlib returns text compressed with zlib and encoded as base64.
func encodeZlib(text string) string {
	var data bytes.Buffer
	w := zlib.NewWriter(&data)
	_, _ = w.Write([]byte(text)) // A buffer cannot fail.
	_ = w.Close()
	return encodeBase64(data.String())
}

func TestMailAndAffiliateRedirectors(t *testing.T) {
	const target = "https://example.com/a?b=1&c=x%20y"
	encodeBase32 := func(s string) string { return base32.StdEncoding.EncodeToString([]byte(s)) }
	for _, tc := range []struct{ redirector, input string }{
		{
			"Check Point", "protect.checkpoint.com/v2/r01/___" + target + "___." +
				encodeBase64("c2u:acme:c:o:1f:7:2e:3d:h:T:F"),
		},
		{
			"Check Point", "url.avanan.click/v2/___https:/example.com/a?b=1&c=x%20y___." +
				encodeBase64("ap3:acme:a:g:1f:6:2e:3d:h:T"),
		},
		{"Egress", "links.uk.defend.egress.com/Warning?crId=1&Domain=corp.example&Base64Url=" + encodeZlib(target)},
		{"FireEye", "protect2.fireeye.com/v1/url?k=1-2&q=1&u=" + encodeComponent(target)},
		{
			"INKY", "shared.outlook.inky.com/link?domain=example.com&t=h." +
				encodeZlib(`{"url": "`+target+`", "e": "ana@corp.example"}`) + ".MEQCIF",
		},
		{"Symantec", "clicktime.symantec.com/38YrYP?u=" + encodeComponent(target)},
		{"Zix", "link.edgepilot.com/s/9388/_t5E?u=https://example.com/a?b=1%26c=x%2520y"},

		{
			"ActiveCampaign", "acme.lt.acemlnb.com/Prod/link-tracker?redirectUrl=" +
				encodeBase64(encodeComponent(target)) + "&sig=2HF",
		},
		{"ActiveCampaign", "acme.lt.acemlnb.com/Prod/link-tracker?redirectUrl=" + encodeBase64(target)},
		{
			"Customer.io", "e.customeriomail.com/e/c/" + encodeBase64(`{"email_id":"dg==","href":"`+target+`"}`) +
				"/0a1b",
		},
		{"Kit", "click.convertkit-mail2.com/p9u/vqh/" + encodeBase64(target)},
		{"Mailgun", "email.mailgun.net/c/" + encodeZlib("d=17&l="+encodeComponent(target)+"&r=ana%40corp.example")},
		{"Mailtrack", "mailtrack.io/trace/link/5e08?url=" + encodeComponent(target) + "&userId=7&signature=00"},
		{
			"Mandrill", "mandrillapp.com/track/click/154/example.com?p=" +
				encodeBase64(`{"s":"x","p":"{\"u\":154,\"url\":\"`+target+`\"}"}`),
		},
		{"Outreach", "app1a.outreach.io/api/mailings/click/" + encodeBase32(`{"id":1,"url":"`+target+`"}`)},
		{"Reddit", "click.redditmail.com/CL0/" + encodeComponent(target) + "/1/0100/c2ln"},
		{"Salesloft", "app.salesloft.com/t/108/c/987d/" + encodeBase32(target) + "/example-com"},
		{"Substack", "substack.com/redirect/2/" + encodeBase64(`{"e":"`+target+`","u":7}`) + ".c2ln?"},

		{
			"Yahoo", "r.search.yahoo.com/_ylt=AwrExample;_ylu=Y29sbwNiZjE-/RV=2/RE=1700000000/RO=10/RU=" +
				encodeComponent(target) + "/RK=2/RS=exampleSig-",
		},
		{"Disqus", "disq.us/url?url=" + encodeComponent(target+":PeM-F2Xc12ChZhRwn5y4c14vlvI") + "&cuid=3"},
		{"DeviantArt", "www.deviantart.com/users/outgoing?" + target},
		{"href.li", "href.li/?" + target},
		{"Medium", "medium.com/r/?url=" + encodeComponent(target)},
		{"Threads", "l.threads.com/?u=" + encodeComponent(target) + "&e=AT0"},
		{"Tumblr", "t.umblr.com/redirect?z=" + encodeComponent(target) + "&t=x"},
		{"VK", "vk.com/away.php?to=" + encodeComponent(target)},

		{"Adjust", "app.adjust.com/abc123?redirect=" + encodeComponent(target)},
		{"Admitad", "ad.admitad.com/g/1a2b/?ulp=" + encodeComponent(target)},
		{"Awin", "www.awin1.com/cread.php?awinmid=1000&awinaffid=2000&p=" + encodeComponent(target)},
		{"Awin", "www.awin1.com/cread.php?awinmid=1000&ued=" + encodeComponent(target)},
		{"CJ", "www.dpbolvw.net/click-1-2?sid=a&url=" + encodeComponent(target)},
		{"CJ", "www.anrdoezrs.net/links/72/type/dlg/sid/" + encodeComponent("https://blog.example/") + "/" + target},
		{"DoubleClick", "ad.doubleclick.net/ddm/trackclk/N1.2/B3.4;dc_trk_aid=5;tfua=?" + target},
		{"DoubleClick", "ad.doubleclick.net/ddm/clk/1;2;y?" + encodeComponent(target)},
		{"Impact", "acme.sjv.io/c/1/2/3?subId1=a&u=" + encodeComponent(target)},
		{"Partnerize", "prf.hn/click/camref:1a/pubref:b/destination:" + encodeComponent(target)},
		{"Partnerize", "acme.prf.hn/click/camref:1a/destination:" + target},
		{"Rakuten", "click.linksynergy.com/deeplink?id=a&mid=1&murl=" + encodeComponent(target)},
		{"Rakuten", "click.linksynergy.com/fs-bin/click?id=a&RD_PARM1=" + encodeComponent(encodeComponent(target))},
		{"ShareASale", "shareasale.com/r.cfm?b=1&u=2&m=3&urllink=" + encodeComponent("example.com/a?b=1&c=x%20y")},
		{"Skimlinks", "go.redirectingat.com?id=1X2&url=" + encodeComponent(target)},
		{"Sovrn", "redirect.viglink.com/?u=" + encodeComponent(target)},
		{"Tradedoubler", "clk.tradedoubler.com/click?p=1&a=2&url=" + encodeComponent(target)},
		{"Webgains", "track.webgains.com/click.html?wgcampaignid=1&wgtarget=" + encodeComponent(target)},
	} {
		t.Run(tc.redirector, func(t *testing.T) {
			t.Run(tc.input, func(t *testing.T) {
				r := Read("https://"+tc.input, Options{})
				actual := r.Links[0]
				if actual.Destination != target || !slices.Equal(actual.Via, []string{tc.redirector}) ||
					r.Findings != nil {
					t.Errorf("%s: destination %q via %v, findings %v", tc.input, actual.Destination, actual.Via,
						r.Findings)
				}
			})
		})
	}
}

func TestLinksWithoutExtractableDestination(t *testing.T) {
	for _, tc := range []struct {
		input    string
		expected []Code
	}{
		{"https://safelinks.protection.outlook.com.evil.example/?url=https%3A%2F%2Fa.example", []Code{DisguisedHost}},
		{"https://evilsafelinks.protection.outlook.com/?url=https%3A%2F%2Fa.example", nil},
		{"https://google.evil.com/url?q=https%3A%2F%2Fa.example", nil},
		{"https://google.github.io/url?q=https%3A%2F%2Fa.example", nil},
		{"https://www.google.com/urlshortener?q=https%3A%2F%2Fa.example", nil},
		{"https://google.zip/url?q=https%3A%2F%2Fa.example", nil},
		{"https://google.net.ua/url?q=https%3A%2F%2Fa.example", nil},
		{"https://www.google.com.im/amp/s/a.example/", nil},
		{"https://evilsjv.io/c/1/2/3?u=https%3A%2F%2Fa.example", nil},
		{"https://acme.lt.acemlnz.com/Prod/link-tracker?redirectUrl=" + encodeBase64("https://a.example/"), nil},
		{"https://email.evil.example/c/" + encodeZlib("l=https%3A%2F%2Fa.example"), nil},
		{"https://www.awin1.com/cread.php?awinmid=1&awinaffid=2", nil},
		{"https://www.anrdoezrs.net/click-1-2", nil},
		{"https://ad.doubleclick.net/ddm/clk/1;2;y", nil},
		{"https://app.adjust.com/abc123?campaign=a&redirect=myapp%3A%2F%2Fhome", nil},
		{"https://medium.com/r/a-story-1f", nil},
		{"https://medium.com/@a/b?url=https%3A%2F%2Fa.example", nil},
		{"https://vk.com/share.php?to=https%3A%2F%2Fa.example", nil},
		{"https://www.google.com/url/%2E./search?q=https%3A%2F%2Fa.example", nil},
		{"https://prf.hn/click/camref:1a#/destination:https://a.example/", nil},
		{"https://youtu.be/aB3dE5fG7hI", nil},
		{"https://bit.ly/", nil},
		{"https://r.search.yahoo.com/_ylt=Awr/RV=2/RE=17", []Code{BrokenWrapper}},
		{
			"https://mandrillapp.com/track/click/1/a.example?p=" + encodeBase64(`{"p":"{\"url\":\"https://a.exa`),
			[]Code{BrokenWrapper},
		},
		{"https://e.customeriomail.com/e/c/" + encodeBase64(`{"href":["https://a.example/"]}`), []Code{BrokenWrapper}},
		{
			"https://email.mailgun.net/c/" + encodeZlib("l=https%3A%2F%2Fa.example%2Fa-long-path")[:50],
			[]Code{OpaqueWrapper},
		},
		{
			"https://email.mailgun.net/c/" + encodeZlib("l=https%3A%2F%2Fa.example%2F"+strings.Repeat("a", 1<<19)),
			[]Code{OpaqueWrapper, TooLarge},
		},
		{
			"https://url.avanan.click/v2/r01/___https://a.example/mjqu___." +
				encodeBase64("ap3:acme:a:o:1f:7:2e:3d:h:T:T"), []Code{OpaqueWrapper},
		},
		{"https://substack.com/redirect/0b0e6f3c-1111-4222-8333-444455556666", []Code{OpaqueWrapper}},
		{"https://r20.rs6.net/tn.jsp?f=001", []Code{OpaqueWrapper}},
		{"https://buff.ly/3AbC", []Code{OpaqueWrapper}},
		{"https://www.google.com/url?q=javascript%3Aalert(1)", []Code{BrokenWrapper}},
		{"https://urldefense.com/v3/__https://a.example/**Z__;w7w!!A!B$", []Code{BrokenWrapper}},
		{"https://protect-eu.mimecast.com/s/AbC?domain=a.example", []Code{OpaqueWrapper}},
		{"https://url.uk.m.mimecastprotect.com/s/AbC", []Code{OpaqueWrapper}},
		{"https://u1.ct.sendgrid.net/ls/click?upn=u001.AbC", []Code{OpaqueWrapper}},
		{"https://shop.us1.list-manage.com/track/click?u=1&id=2&e=3", []Code{OpaqueWrapper}},
		{"https://t.co/AbC", []Code{OpaqueWrapper}},
	} {
		t.Run(tc.input, func(t *testing.T) {
			r := Read(tc.input, Options{})
			if r.Links[0].Destination != "" || !slices.Equal(listCodes(r), tc.expected) {
				t.Errorf("%s: destination %q, findings %v, expected %v", tc.input, r.Links[0].Destination, listCodes(r),
					tc.expected)
			}
		})
	}
}
