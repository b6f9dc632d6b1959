# Tracking parameters, which --clean removes. The keys are documented in ../trackers.go.
#
# An entry without hosts applies to every site, so its names must be ones that no site would use for another purpose.
# A parameter that affects the page is never listed, even if other URL cleaners remove it; the comments name those.
#
# Names that appear in public lists were verified against those of Brave, Firefox, ClearURLs, AdGuard and Léon.
trackers:
  # Campaign parameters of Google Analytics and Matomo.
  - kind: campaign
    names: utm_*
    # These sites require their "utm_" parameters; the first two store a download key there. Most are from the
    # allowlists of AdGuard and Adfilt.
    except_hosts: [.sendgb.com, .transfernow.net, tix.axs.com, t.send.vt.edu, mmcref.pl, mywot.com]
  - {kind: campaign, names: mtm_* matomo_* piwik_campaign piwik_keyword piwik_kwd}
  - {kind: campaign, names: pk_campaign pk_content pk_cpn pk_keyword pk_kwd pk_medium pk_source}

  # Advertising.
  - {kind: click_id, owner: Brave, names: brave-campaign-id brave-creative-id brave-creative-set-id}
  - {kind: click_id, owner: Google, names: gclid gclsrc dclid gbraid wbraid gad_source gad_campaignid srsltid usqp}
  - {kind: click_id, owner: LinkedIn, names: li_fat_id}
  - kind: click_id
    owner: Meta
    names: fbclid igshid igsh mibextid sfnsn fb_action_ids fb_action_types fb_ref fb_source
  - {kind: click_id, owner: Meta, names: action_object_map action_ref_map action_type_map}
  - {kind: click_id, owner: Microsoft, names: msclkid}
  - {kind: click_id, owner: Nextdoor, names: ndclid}
  - {kind: click_id, owner: Outbrain, names: dicbo}
  - {kind: click_id, owner: Pinterest, names: epik}
  - {kind: click_id, owner: Reddit, names: rdt_cid}
  - {kind: click_id, owner: Shopify, names: syclid}
  - {kind: click_id, owner: Snapchat, names: sccid}
  - {kind: click_id, owner: Taboola, names: tblci}
  - {kind: click_id, owner: TikTok, names: ttclid}
  - {kind: click_id, owner: Unicorn, names: unicorn_click_id}
  - {kind: click_id, owner: VK, names: rb_clickid}
  - {kind: click_id, owner: X, names: twclid __twitter_impression}
  - {kind: click_id, owner: Triple Whale, names: tw_adid tw_campaign tw_content tw_kwdid tw_source tw_term}
  - {kind: click_id, owner: Yahoo, names: guccounter guce_referrer guce_referrer_sig soc_src soc_trk}
  - {kind: click_id, owner: Yandex, names: yclid yadclid yadordid ymclid ysclid _openstat}

  # Analytics.
  - {kind: click_id, owner: Adjust, names: adjust_adgroup adjust_campaign adjust_creative adjust_referrer gps_adid}
  - {kind: click_id, owner: Adobe, names: s_campaign s_cid s_kwcid ef_id}
  - {kind: click_id, owner: Branch, names: _branch_match_id _branch_referrer}
  - {kind: click_id, owner: Comscore, names: ns_campaign ns_fee ns_linkname ns_mchannel ns_source}
  - {kind: click_id, owner: Coremetrics, names: cm_mmc* cm_cr cm_me cm_re cm_sp}
  - {kind: click_id, owner: DPG Media, names: dpg_campaign dpg_content dpg_medium dpg_source}
  - {kind: click_id, owner: Echobox, names: echobox}
  - {kind: click_id, owner: Google, names: _ga _gl ga_campaign ga_content ga_medium ga_place ga_source ga_term}
  - {kind: click_id, owner: Hootsuite, names: hootpostid}
  - {kind: click_id, owner: Mapp, names: wt_mc wt_zmc}
  - {kind: click_id, owner: Matomo, names: pk_cid pk_vid}
  - {kind: click_id, owner: Parse.ly, names: itm_campaign itm_content itm_medium itm_source itm_term}
  - kind: click_id
    owner: Piano
    names: cx_artpos cx_click cx_recsorder cx_recswidget cx_testid cx_testvariant cxrecs_s
  - {kind: click_id, owner: Piano, names: xtor at_campaign at_campaign_type at_custom* at_medium}
  - kind: click_id
    owner: Piano
    names: >-
      at_bbc_team at_channel at_creation at_detail_placement at_emailtype at_format at_general_placement at_link_*
      at_network at_platform at_ptr_name at_send_date at_term at_variant
  - {kind: click_id, owner: Webtrends, names: wt.mc_id}
  - {kind: click_id, owner: Wicked Reports, names: wickedid}

  # Affiliate networks.
  - {kind: click_id, owner: Admitad, names: admitad_uid}
  - {kind: click_id, owner: Awin, names: awc, test: is_long_id}
  - {kind: click_id, owner: CJ, names: cjevent cjdata}
  - {kind: click_id, owner: Impact, names: irclickid ircid irgwc ir_adid ir_campaignid ir_partnerid}
  - {kind: click_id, owner: Rakuten, names: ranmid raneaid ransiteid}
  - {kind: click_id, owner: ShareASale, names: sscid, test: is_long_id}
  - {kind: click_id, owner: Tradedoubler, names: tduid}
  - {kind: click_id, owner: Zeydoo, names: ymid, test: is_long_id}

  # Email marketing: message and link IDs.
  - {kind: click_id, owner: Blueshift, names: bsft_aaid bsft_clkid bsft_eid bsft_ek bsft_mid}
  - {kind: click_id, owner: Eloqua, names: elqaid elqat elqcampaignid elqtrack elqtrackid}
  - {kind: click_id, owner: Emarsys, names: sc_lid sc_llid sc_src}
  - {kind: click_id, owner: HubSpot, names: hsctatracking hsa_* _hsmi}
  - {kind: click_id, owner: Listrak, names: trk_module trk_msg trk_sid}
  - {kind: click_id, owner: Mailchimp, names: mc_cid mc_tc}
  - {kind: click_id, owner: Salesforce, names: sfmc_activityid et_cid et_lid}
  - {kind: click_id, owner: Silverpop, names: spjobid spmailingid spreportid}
  - {kind: click_id, owner: Squarespace, names: ss_campaign_* ss_source}
  - {kind: click_id, owner: Wunderkind, names: sms_click sms_source}

  # Email marketing: recipient IDs.
  - {kind: recipient, owner: ActiveCampaign, names: vgo_ee}
  - {kind: recipient, owner: Beehiiv, names: _bhlid}
  - {kind: recipient, owner: Blackbaud, names: bbeml}
  - {kind: recipient, owner: Blueshift, names: bsft_uid}
  - {kind: recipient, owner: ClickDimensions, names: _cldee}
  - {kind: recipient, owner: Dialog Insight, names: oft_c oft_ck oft_d oft_id oft_ids oft_k oft_lk oft_sk}
  - {kind: recipient, owner: Dotdigital, names: dm_i}
  - {kind: recipient, owner: Drip, names: __s, test: is_long_id}
  - {kind: recipient, owner: Eloqua, names: elq}
  - {kind: recipient, owner: Emarsys, names: sc_customer sc_eh sc_uid}
  - {kind: recipient, owner: Hive, names: h_sid h_slt}
  - {kind: recipient, owner: HubSpot, names: _hsenc __hstc __hssc __hsfp}
  - {kind: recipient, owner: Kit, names: ck_subscriber_id}
  - {kind: recipient, owner: Klaviyo, names: _ke _kx}
  - {kind: recipient, owner: Listrak, names: trk_contact}
  - {kind: recipient, owner: Mailchimp, names: mc_eid}
  - {kind: recipient, owner: Mailchimp, hosts: [mailchi.mp, .campaign-archive.com, .list-manage.com], names: e}
  - {kind: recipient, owner: MailerLite, names: ml_sub_hash ml_subscriber ml_subscriber_hash}
  - {kind: recipient, owner: Marketo, names: mkt_tok}
  - {kind: recipient, owner: Omeda, names: oly_anon_id oly_enc_id}
  - {kind: recipient, owner: Piano, names: at_recipient_id at_recipient_list}
  - {kind: recipient, owner: Salesforce, names: sfmc_id et_rid}
  - {kind: recipient, owner: Silverpop, names: spuserid}
  - {kind: recipient, owner: Squarespace, names: ss_email_id}
  - {kind: recipient, owner: Vero, names: vero_id vero_conv}
  - {kind: recipient, owner: Wunderkind, names: sms_uph}

  # Search engines. Not trackers: the search terms, language, filters and charset ("ie").
  - {kind: click_id, owner: Bing, hosts: [bing.com, cn.bing.com], names: cvid form}
  - kind: click_id
    owner: Bing
    hosts: [bing.com, cn.bing.com]
    paths: ["*/search"]
    names: ghacc ghc ghpl ghsh lq pq qs sc sk sp
  - kind: click_id
    owner: Google
    hosts: &google_search_hosts [google.<tld>, images.google.<tld>]
    paths: [/search, /webhp, /imgres]
    names: >-
      aqs bih biw client dpr ei fbs gs_* gws_rd ictx iflsig oq rlz sa sca_esv sca_upv sclient sei source sourceid sxsrf
      shem sstk uact ved vet
  - {kind: click_id, owner: Google, hosts: [google.<tld>], paths: [/maps], names: entry g_ep g_st}
  - {kind: click_id, owner: Google, hosts: [maps.app.goo.gl], names: g_st}
  - {kind: click_id, owner: Google, hosts: [play.google.com], names: pcampaignid}
  - {kind: click_id, owner: Yahoo, hosts: [.search.yahoo.com], names: .tsrc fr fr2}
  - kind: click_id
    owner: Yandex
    hosts: [yandex.<tld>, ya.ru]
    paths: [/search]
    names: clid search_source suggest_reqid

  # Social networks. Not trackers: Facebook's "set" (the album) and Reddit's "context" (the comments shown).
  - kind: click_id
    owner: Facebook
    hosts: [facebook.com, m.facebook.com, web.facebook.com, fb.watch]
    names: >-
      __cft__* __tn__ __xts__* _rdc _rdr acontext comment_tracking eav extid fref hc_location hc_ref idorvanity notif_id
      notif_t paipv rdid ref refsrc wtsid external_ref gd_impression_id referrer store_visit_source
  - kind: click_id
    owner: Instagram
    hosts: [instagram.com]
    names: bqrl cplk dlrf exln ig_mid ig_rid igsi mdxt obrf psln rpxt srtk stkn vrfl xtok
  - kind: click_id
    owner: LinkedIn
    hosts: &linkedin_hosts [.linkedin.com]
    names: >-
      alternatechannel ebp lici lipi mcid original_referer originalsubdomain rcm refid trackingcode trackingid trk
      trkemail trkinfo
  - {kind: recipient, owner: LinkedIn, hosts: *linkedin_hosts, names: eid midsig midtoken}
  - {kind: click_id, owner: Pinterest, hosts: [.pinterest.<tld>], paths: [/pin], names: sender sfo}
  - kind: click_id
    owner: Reddit
    hosts: [.reddit.com]
    names: $3p $deep_link $original_url correlation_id post_fullname post_index rdt ref ref_campaign ref_source share_id
  - {kind: click_id, owner: Snapchat, hosts: [snapchat.com], names: sc_referrer sc_ua share_id}
  - {kind: click_id, owner: Threads, hosts: [threads.com, threads.net], names: slof xmt}
  - kind: click_id
    owner: TikTok
    hosts: [tiktok.com, m.tiktok.com]
    names: >-
      _d _r _t embed_source is_copy_url is_from_webapp preview_pb refer referer_url referer_video_id sender_device
      sender_web_id tt_from u_code web_id
  # On a video or profile page, these identify the user who shared the URL.
  - kind: click_id
    owner: TikTok
    hosts: [tiktok.com, m.tiktok.com]
    paths: ["/@*", /v]
    names: checksum sec_user_id share_* sharer_language social_share_type source timestamp ug_btm ugbiz_name user_id
  - {kind: click_id, owner: Tumblr, hosts: [tumblr.com], names: source}
  - kind: click_id
    owner: X
    hosts: &x_hosts [x.com, mobile.x.com, twitter.com, mobile.twitter.com]
    names: a cn cxt ref_src ref_url s src
  - {kind: click_id, owner: X, hosts: *x_hosts, names: t, test: is_not_timestamp}
  - {kind: click_id, owner: Weibo, hosts: [weibo.com, m.weibo.cn], names: from refer}
  - {kind: click_id, owner: Zhihu, hosts: [.zhihu.com], names: share_code}

  # Video, music and games. Not trackers: "t" (a playback position) and Apple's "i" (a song).
  - {kind: click_id, owner: Apple, hosts: [.apple.com], names: afid ign-itscg ign-itsct itscg itsct}
  - {kind: click_id, owner: Bandcamp, hosts: ["*.bandcamp.com"], paths: [/album, /track], names: from}
  - kind: click_id
    owner: Bilibili
    hosts: [bilibili.com, m.bilibili.com, live.bilibili.com, space.bilibili.com]
    names: broadcast_type buvid from_source is_room_feed live_from seid share_* spm_id_from unique_k vd_source
  - {kind: click_id, owner: Humble Bundle, hosts: [humblebundle.com], names: hmb_*}
  - {kind: click_id, owner: IMDb, hosts: [.imdb.com], names: pf_rd_* ref_}
  - kind: click_id
    owner: Netflix
    hosts: [netflix.com, help.netflix.com]
    names: fromapp netflixsource tctx trackid trg trkid
  - {kind: click_id, owner: SoundCloud, hosts: [.soundcloud.com], names: ref si}
  - {kind: click_id, owner: Loom, hosts: [loom.com], paths: [/share, /embed], names: sid}
  - {kind: click_id, owner: Spotify, hosts: [.spotify.com], names: dlsi nd pi si sp_cid}
  - {kind: click_id, owner: Steam, hosts: [store.steampowered.com, steamcommunity.com], names: curator_clanid snr}
  - {kind: click_id, owner: Twitch, hosts: [.twitch.tv], names: tt_content tt_medium}
  - kind: click_id
    owner: YouTube
    hosts: [.youtube.com, youtu.be, youtube-nocookie.com]
    names: ab_channel embeds_* feature is pp si source_ve_path

  # Shops. Not trackers, because they select the variant or seller: Amazon's "th", "psc" and "smid", and eBay's "var".
  - kind: click_id
    owner: Alibaba
    hosts: [.aliexpress.<tld>, .alibaba.com, .taobao.com, .tmall.com, .lazada.<tld>]
    names: ali_refid ali_trackid algo_* btsid clicktrackinfo pvid scm scm-url scm_id spm utparam utparam-url ws_ab_test
  - kind: click_id
    owner: AliExpress
    hosts: [.aliexpress.<tld>]
    paths: [/item, /i, /store]
    names: >-
      aff_* afsmartredirect curpageloguid edm_click_module gatewayadapt gps-id pdp_ext_f pdp_npi rowan_* sk terminal_id
      tracelog
  - kind: click_id
    owner: Amazon
    hosts: &amazon_hosts [amazon.<tld>, smile.amazon.<tld>]
    names: >-
      ref= ref ref_ refrid __mk_* aaxitk content-id crid cv_ct_* dchild dib dib_tag pd_rd_* pf_rd_* qid social_share
      sp_csd sprefix sr
  - kind: click_id
    owner: Amazon
    hosts: *amazon_hosts
    names: >-
      ascsubtag camp creative creativeasin linkcode linkid tag hvadid hvdev hvdvcmdl hvlocint hvlocphy hvnetw hvpone
      hvpos hvptwo hvqmt hvrand hvtargid geniuslink
  # A search page requires the search terms and their charset; a product page does not.
  - kind: click_id
    owner: Amazon
    hosts: *amazon_hosts
    paths: ["*/dp", "*/gp/product", "*/gp/aw/d"]
    names: _encoding ie keywords lp_asins lp_query lp_slot skiptwisterog starsleft ufe
  - {kind: click_id, owner: Best Buy, hosts: [bestbuy.com], names: acampid mpid}
  - kind: click_id
    owner: eBay
    hosts: [ebay.<tld>, m.ebay.<tld>]
    names: >-
      _from _trkparms _trksid amdata campid customid itmmeta itmprp mkcid mkevt mkrid ssspo sssrc ssuid toolid
      ssrc widget_ver
  - {kind: click_id, owner: eBay, hosts: [ebay.<tld>, m.ebay.<tld>], paths: [/itm], names: _skw hash media}
  - kind: click_id
    owner: Etsy
    hosts: [etsy.com]
    names: click_key click_sum ga_order ga_search_* ga_view_type logging_key organic_search_click ref
  - kind: click_id
    owner: Flipkart
    hosts: [.flipkart.com]
    names: affid fm iid otracker otracker1 ppn ppt qh srno ssid
  - kind: click_id
    owner: Lazada
    hosts: [.lazada.<tld>]
    paths: [/products]
    names: dsource exlaz laz_share_info laz_trackid mkttid
  - kind: click_id
    owner: Mercado Livre
    hosts: [.mercadolivre.com.br, .mercadolibre.<tld>]
    names: >-
      ad_click_id c_campaign c_element_order c_id c_label c_uid matt_* polycard_client position reco_* search_layout
      tracking_id
  - {kind: click_id, owner: Shopee, hosts: [shopee.<tld>], names: mmp_pid publish_id smtt sp_atk uls_trackid xptdk}
  - {kind: click_id, owner: Taobao, hosts: [.taobao.com, .tmall.com], names: share_crt_v tbkt ut_ma}
  - {kind: click_id, owner: Temu, hosts: [temu.com], names: _x_ads_* _x_ns_* _x_sessn_id refer_page_*}
  - kind: click_id
    owner: Walmart
    hosts: [walmart.com, walmart.ca]
    names: athancid athasset athbdg athcgid athcpid athena athguid athieid athpgid athstid athznid u1 wmlspartner

  # Travel, real estate and events. Not trackers: dates, guest counts, and Booking.com's "aid", which can affect the
  # price.
  - kind: click_id
    owner: Airbnb
    hosts: [.airbnb.<tld>]
    names: federated_search_id previous_page_section_name source_impression_id unique_share_id viralityentrypoint
  - {kind: click_id, owner: AXS, hosts: [axs.com], names: aff}
  - {kind: click_id, owner: Booking.com, hosts: [booking.com], names: label sid srepoch srpvid ucfs}
  - kind: click_id
    owner: Eventbrite
    hosts: [eventbrite.<tld>]
    names: >-
      aff can_id email_referrer email_subject link_id utm-campaign utm-content utm-experiment utm-medium
      utm-share-source utm-source utm-term
  - {kind: click_id, owner: Meetup, hosts: [meetup.com], names: _xtd eventorigin recid recsource rv searchid}
  - {kind: click_id, owner: Songkick, hosts: [.songkick.com], names: deep_link_*}
  - {kind: click_id, owner: TicketWeb, hosts: [.ticketweb.<tld>], names: afsrc camefrom impradid impradname}
  - {kind: click_id, owner: Zillow, hosts: [zillow.com], names: rtoken}
  - {kind: click_id, owner: Zoopla, hosts: [zoopla.co.uk], names: search_identifier}

  # Crowdfunding.
  - {kind: click_id, owner: GoFundMe, hosts: [gofundme.com], names: attribution_id}
  - {kind: click_id, owner: Kickstarter, hosts: [kickstarter.com], names: ref}

  # News and publishing. Not trackers, because they are gift codes: Medium's "sk", Substack's "token", The New York
  # Times' "unlocked_article_code" and The Wall Street Journal's "st".
  - {kind: click_id, owner: BBC, hosts: [.bbc.com, .bbc.co.uk], names: ocid}
  - {kind: click_id, owner: Bloomberg, hosts: [bloomberg.com], names: cmpid in_source leadsource srnd trk}
  - kind: click_id
    owner: Change.org
    hosts: [change.org]
    names: psf_variant recruited_by_id recruiter share_id share_intent source_location
  - {kind: click_id, owner: CNBC, hosts: [cnbc.com], names: __source}
  - {kind: click_id, owner: CNET, hosts: [cnet.com, cbsnews.com, gamespot.com, zdnet.com], names: ftag intcid}
  - {kind: click_id, owner: CBS, hosts: [cbssports.com, paramountplus.com], names: ftag intcid}
  - kind: click_id
    owner: Condé Nast
    hosts: &conde_nast_hosts [newyorker.com, wired.com, arstechnica.com, vanityfair.com, vogue.com, gq.com,
      allure.com, architecturaldigest.com, bonappetit.com, cntraveler.com, epicurious.com, glamour.com, pitchfork.com]
    names: esrc intcid mbid source
  - {kind: recipient, owner: Condé Nast, hosts: *conde_nast_hosts, names: bxid cndid hasha hashb hashc}
  - {kind: click_id, owner: Der Spiegel, hosts: [spiegel.de], names: sara_ecid sara_ref}
  - {kind: click_id, owner: Financial Times, hosts: [ft.com], names: trk}
  - {kind: click_id, owner: Forbes, hosts: [forbes.com], names: sh}
  - {kind: click_id, owner: Goodreads, hosts: [goodreads.com], names: ac from_search from_srp qid rank ref}
  - {kind: click_id, owner: HBR, hosts: [hbr.org], names: tpcc}
  - {kind: click_id, owner: Medium, hosts: [.medium.com], names: source}
  - {kind: click_id, owner: MSN, hosts: [msn.com], names: cvid ei ocid pc}
  - {kind: click_id, owner: New York Times, hosts: [.nytimes.com], names: emc referringsource sgrp smid smtyp ugrp}
  - {kind: recipient, owner: New York Times, hosts: [.nytimes.com], paths: [/20*], names: regi_id user_id}
  - {kind: click_id, owner: Radio-Canada, hosts: [.radio-canada.ca], names: partageapp}
  - {kind: click_id, owner: Reuters, hosts: [reuters.com], names: taid}
  - kind: click_id
    owner: Substack
    hosts: [.substack.com]
    paths: ["*/p", "/@*", /app-link/post]
    names: isfreemail r showwelcomeonshare triedredirect
  - {kind: click_id, owner: TechCrunch, hosts: [techcrunch.com], names: ncid sr_share tpcc}
  - {kind: click_id, owner: The Guardian, hosts: [theguardian.com], names: cmp}
  - {kind: click_id, owner: Wall Street Journal, hosts: [wsj.com], names: mod reflink}
  - {kind: click_id, owner: Washington Post, hosts: [washingtonpost.com], names: itid}
  - {kind: click_id, owner: Wikipedia, hosts: [.wikipedia.org], names: wprov}

  # Workplace tools.
  - kind: click_id
    owner: Atlassian
    hosts: ["*.atlassian.net", .atlassian.com, bitbucket.org, trello.com]
    names: atlorigin
  - {kind: click_id, owner: Figma, hosts: [figma.com], names: t, test: is_not_timestamp}
  - {kind: click_id, owner: GitHub, hosts: [github.com], names: email_source notification_referrer_id}
  - {kind: recipient, owner: GitHub, hosts: [github.com], names: email_token}
  - kind: click_id
    owner: Google
    hosts: [docs.google.com, drive.google.com]
    paths: ["*/document", "*/spreadsheets", "*/presentation", "*/file", "*/drive"]
    names: ouid usp
  - {kind: click_id, owner: Notion, hosts: [notion.so, "*.notion.site"], names: source}
