package link

import (
	"strings"
	"testing"
)

func getCleanURL(link string) string { return Read(link, Options{}).Links[0].Clean }

// In linksWithTrackers, cleaning must remove the text between « and », and preserve every other byte.
var linksWithTrackers = []string{
	"https://example.com/sale«?utm_source=news&utm_medium=email&utm_campaign=spring»",
	"https://shop.example.com/boots/?«sfmc_activityid=1&gad_campaignid=2&_branch_match_id=3&»size=42",
	"https://shop.example.com/p?variant=7«&UTM_Source=a&ScCid=1&cm_mmca3=x&WT.mc_id=4»&q=a+b%2fc",
	"https://shop.example.com/p?«utm_source=a&»x=1«&amp;utm_medium=b»",
	"https://news.example.com/a?page=2«&_bhlid=9f&vgo_ee=Qx&ck_subscriber_id=77&__s=ab12cd34»",
	"https://example.com/pricing?«mkt_tok=123&»plan=team",
	"https://mailchi.mp/acme/june«?e=1a2b3c4d5e»",
	"https://bit.ly/3AbCdE«?utm_source=x»",

	"https://news.example.com/story#reviews«?utm_source=feed&utm_medium=social»",
	"https://app.example.com/«?gclid=1»#/orders?id=5«&utm_source=mail»",
	"https://news.example.com/story#top«?utm_source=feed»:~:text=words",
	"https://example.com/«?gclid=1»#fbclid=1",
	"https://example.com/a;gclid=1?next=%2Fb%3Futm_source%3Dx«&fbclid=1»",

	"https://www.amazon.com/Headphones/dp/B0EXAMPLE1«/ref=sr_1_3»?«crid=2M096C61O4MLT&dib=eyJ2IjoiMSJ9.Zk3lQm9xT1vR8sY2pWq7uA.hB4nC6dE8fG0&dib_tag=se&qid=1780290000&sprefix=head%2Caps%2C283&sr=8-3&pd_rd_w=aB1cD&»th=1",
	"https://www.amazon.com.br/dp/B0EXAMPLE1«/ref=asc_df_1?keywords=fone&__mk_pt_BR=%C3%85M&tag=blog-20»",
	"https://www.amazon.co.uk/gp/product/B0EXAMPLE1?smid=A1SELLER&psc=1«&ref_=ox_sc_act»",
	"https://www.amazon.de/s«/ref=nb_sb_noss»?keywords=tastatur&rh=n%3A340843031«&qid=1780290000»&page=2",
	"https://www.youtube.com/watch?v=aB3dE5fG7hI«&pp=ygUJcmljayByb2xs&feature=shared»&t=42",
	"https://music.youtube.com/playlist?list=PL123«&si=AbCd»",
	"https://www.google.com/search?q=utm+builder«&sca_esv=1a2b3c&sxsrf=ADLYWIK%3A1780290000000&ei=AbCdEf&ved=0ahUKEwi&uact=5&oq=utm+b&gs_lp=Egxnd3M&sclient=gws-wiz-serp»&tbm=isch",
	"https://www.google.co.jp/search?«client=safari&»q=%93%8C&ie=Shift_JIS&hl=ja&start=10&udm=14",
	"https://www.google.com/maps/place/Louvre/@48.86,2.33,17z?hl=fr«&entry=ttu&g_ep=EgoyMDI2»",
	"https://docs.google.com/spreadsheets/d/1AbC/edit?«usp=sharing&»resourcekey=0-x#gid=7",
	"https://www.linkedin.com/posts/example_activity-7212345678901234567-AbCd«?utm_source=share&rcm=ACoAABcdEfGh»",
	"https://br.linkedin.com/jobs/search/?currentJobId=79&keywords=go«&refId=a%3D&trackingId=b%3D»",
	"https://www.tiktok.com/@example/video/7381234567890123456«?is_from_webapp=1&sender_device=pc&web_id=7351234567890123456&_r=1&_t=8nAbCdEfGh»",
	"https://www.tiktok.com/search?q=cats&lang=pt-BR«&_t=8n»",
	"https://x.com/a/status/1«?s=46&t=Zk3lQm9xT1vR8sY2pWq7uA»",
	"https://x.com/a/status/1?t=95«&s=20»",
	"https://www.instagram.com/p/AbC/?img_index=3«&igsh=MWx0»",
	"https://www.facebook.com/photo/?fbid=1&set=a.2«&__cft__%5B0%5D=AZ&__tn__=EH-R&mibextid=Zb»",
	"https://www.reddit.com/r/golang/comments/1a/x/?context=3«&share_id=Ab&%24deep_link=true&rdt=4»",
	"https://open.spotify.com/episode/4AbC?«si=1f&»t=120&context=spotify%3Ashow%3A1",
	"https://www.ebay.co.uk/itm/1234?var=55«&_trkparms=a%3D1&_trksid=p2&hash=item1c&mkevt=1»",
	"https://pt.aliexpress.com/item/1005.html?«spm=a2g0o.1&algo_pvid=9&pdp_npi=4%40dis&»sku_id=12",
	"https://produto.mercadolivre.com.br/MLB-1-fone?searchVariation=7«&matt_tool=1&tracking_id=a»#position=3",
	"https://shopee.com.br/Fone-i.1.2«?sp_atk=a&xptdk=b»",
	"https://medium.com/@a/post-1f?«source=friends_link&»sk=0a1b2c",
	"https://acme.substack.com/p/post?«r=1abc&triedRedirect=true&»token=abc",
	"https://www.nytimes.com/2026/06/01/a.html?unlocked_article_code=1.Ab«&smid=url-share»",
	"https://www.bing.com/search?q=go«&form=QBLH&sp=-1&pq=g&cvid=1A»&first=11",
	"https://www.booking.com/hotel/br/a.html?«label=gen173&sid=1f&srpvid=2&»checkin=2027-02-01&group_adults=2",
	"https://www.airbnb.com.br/rooms/1?check_in=2027-02-01&adults=2«&source_impression_id=p3&unique_share_id=1»",
	"https://www.etsy.com/listing/1/mug?«click_key=a&click_sum=b&ref=hp&»variation0=5",
	"https://www.walmart.com/ip/1?«athbdg=L1600&»selectedSellerId=3",
	"https://music.apple.com/br/album/a/1?i=2&l=en«&itsct=music_box&itscg=30200»",
	"https://www.twitch.tv/videos/1?t=1h2m«&tt_content=vod&tt_medium=mobile»",
	"https://www.netflix.com/watch/8?«trackId=1&tctx=0%2C0&»t=300",
	"https://www.imdb.com/title/tt1/episodes/?season=2«&ref_=tt_eps»",
	"https://store.steampowered.com/app/1/«?snr=1_7_7»",
	"https://github.com/acme/api/pull/1«?email_source=notifications&email_token=AB12&notification_referrer_id=NT_k»#issuecomment-2",
	"https://acme.atlassian.net/browse/PAY-1?focusedCommentId=2«&atlOrigin=eyJpIjoiMSJ9»",
}

func TestCleaningRemovesOnlyTrackers(t *testing.T) {
	for _, annotated := range linksWithTrackers {
		t.Run(annotated, func(t *testing.T) {
			var input, expected string
			for segment := range strings.SplitSeq(annotated, "»") {
				kept, removed, _ := strings.Cut(segment, "«")
				input += kept + removed
				expected += kept
			}
			actual := getCleanURL(input)
			if actual != expected {
				t.Errorf("%s: got %q, expected %q", input, actual, expected)
			}
			again := getCleanURL(expected)
			if again != "" {
				t.Errorf("%s: cleaning again gives %q", expected, again)
			}
		})
	}
}

func TestCleaningLeavesOtherLinksUnchanged(t *testing.T) {
	for reason, links := range map[string][]string{
		"the name is a tracker only on another site": {
			"https://shop.example.com/dp/1/ref=main?ref=main&tag=v1&source=web&si=1&s=shoes&t=5&feature=x&e=1&r=2",
			"https://github.com/acme/api/blob/main/a.go?ref=main&source=x",
			"https://aws.amazon.com/blogs/ref=1?tag=storage&sr=1",
			"https://amazon.evil.example/dp/1?tag=a",
			"https://amazon.github.io/dp/1?tag=a",
			"https://notyoutube.com/watch?si=1",
			"https://youtube.com.evil.example/watch?si=1",
			"https://graph.facebook.com/v19.0/me?ref=a",
		},
		"the name is a tracker only on another page": {
			"https://www.amazon.com/s?keywords=mouse&ie=UTF8",
			"https://www.google.com/searchbyimage?client=app",
			"https://calendar.google.com/calendar/embed?source=a&ei=1",
			"https://docs.google.com/forms/d/e/1/viewform?usp=pp_url&entry.1=a",
			"https://www.bing.com/maps?sp=point.1_2",
		},
		"the name only resembles a tracker": {
			"https://example.com/?utm=1&utmost=2&my_utm_source=3&gclid2=4&pk_id=5&at_time=6&ga_id=7&sc_lang=pt&__s=1",
			"https://example.com/#fbclid=1",
			"https://example.com/#a=1&utm_source=x",
			"https://example.com/?state=%7B%22utm_source%22%3A%22a%22%7D",
			"https://www.amazon.com/preferences/reference=1",
			"https://www.amazon.com/#/ref=1",
		},
		"the URL is signed": {
			"https://www.amazon.com/a/ref=x?utm_source=a&Signature=abc#r?utm_medium=b",
		},
		"the page needs the recipient ID": {
			"https://info.example.com/index.php/email/emailWebview?mkt_tok=MTIzLUFCQy00NTY&md_id=4410",
			"https://info.example.com/UnsubscribePage.html?mkt_tok=MTIz&utm_source=mail",
			"https://info.example.com/p.html?mkt_unsubscribe=1&mkt_tok=MTIz",
			"https://info.example.com/hs/manage-preferences/x?d=1&_hsenc=p2AN&_hsmi=2",
			"https://preferences.example.com/?sfmc_id=7",
			"https://example.com/#/opt-out?vero_id=7",
			"https://example.com/descadastrar?ml_subscriber=7",
			"https://acme.us5.list-manage.com/profile?u=89&id=03&e=1a2b3c4d5e&utm_source=x",
			"https://app.go.example.com/e/es?s=1&e=2&elq=3f&elqTrackId=4",
		},
		"the redirect URL is malformed": {
			"https://urldefense.com/v3/__https://a.example/?a=1&utm_source=*x",
		},
	} {
		t.Run(reason, func(t *testing.T) {
			for _, link := range links {
				actual := getCleanURL(link)
				if actual != "" {
					t.Errorf("%s became %s, but %s", link, actual, reason)
				}
			}
		})
	}
}

func TestMaskRedactsRecipientID(t *testing.T) {
	const id = "1a2b3c4d5e"
	for _, link := range []string{
		"https://info.example.com/index.php/email/emailWebview?mkt_tok=",
		"https://acme.us5.list-manage.com/unsubscribe?u=89&e=",
		"https://us5.campaign-archive.com/?u=89&e=",
		"https://app.go.example.com/e/es?s=1&elq=",
		"https://example.com/#/opt-out?vero_id=",
	} {
		t.Run(link, func(t *testing.T) {
			masked, _ := Mask(link+id, Options{})
			if masked != link+Redacted {
				t.Errorf("%s%s is masked as %s", link, id, masked)
			}
		})
	}
}

func TestCleaningUnwrapsRedirects(t *testing.T) {
	const product = "https://www.amazon.com/dp/B0EXAMPLE1"
	affiliate := "https://go.skimresources.com/?id=1&url=" + encodeComponent(product+"/ref=x?tag=blog-20")
	actual := getCleanURL("https://eur01.safelinks.protection.outlook.com/?url=" + encodeComponent(affiliate))
	if actual != product {
		t.Errorf("got %q, expected %q", actual, product)
	}
}
