# Redirectors: services whose URLs redirect to another URL. The keys are documented in ../redirectors.go.
# The first entry that matches a URL's host and path applies.
#
# urlbot displays the destination that it extracts, so an entry must match only hosts that the service operates.
# A service that runs on its customers' domains has no entry, because any site could imitate its path.
#
# The entries were verified against public URLs and the lists of Brave, ClearURLs and Léon.
redirectors:
  # Mail filters scan the destination on each click, so opening the destination directly bypasses the scan.
  - name: Outlook Safe Links
    hosts: [.safelinks.protection.outlook.com, "*.safelinks.protection.office365.us"]
    param: url
    mail_filter: true
  - name: Teams Safe Links
    hosts: [statics.teams.cdn.office.net]
    path: /evergreen-assets/safelinks/1/atp-safelinks.html
    param: url
    mail_filter: true
  - {name: Barracuda, hosts: [linkprotect.cudasvc.com], path: /url, param: a, mail_filter: true}
  - name: Check Point
    hosts: [protect.checkpoint.com, url.avanan.click]
    path: /v2
    extractor: check_point
    fallback: opaque
    mail_filter: true
  - {name: Cisco, hosts: [secure-web.cisco.com], from_segment: 2, mail_filter: true}
  - name: Egress
    hosts: [links.*.defend.egress.com]
    path: /Warning
    param: Base64Url
    decode: [base64_zlib]
    fallback: opaque
    mail_filter: true
  - {name: FireEye, hosts: [protect2.fireeye.com], path: "*/url", param: u, mail_filter: true}
  - name: INKY
    hosts: ["*.inky.com"]
    path: /link
    param: t
    decode: [trim_prefix h., trim_signature ., base64_zlib, json_field url]
    fallback: opaque
    mail_filter: true
  - {name: Libraesva, hosts: [urlsand.esvalabs.com], param: u, mail_filter: true}
  - {name: Mimecast, hosts: [protect-*.mimecast.com, url.*.mimecastprotect.com], path: /s, mail_filter: true}
  - name: Proofpoint
    hosts: &proofpoint_hosts [urldefense.proofpoint.com, urldefense.com, urldefense.us]
    path: /v1/url
    param: u
    mail_filter: true
  - {name: Proofpoint, hosts: *proofpoint_hosts, path: /v2/url, param: u, decode: [proofpoint_v2], mail_filter: true}
  - {name: Proofpoint, hosts: *proofpoint_hosts, path: /v3, extractor: proofpoint_v3, mail_filter: true}
  - {name: Sophos, hosts: ["*.protection.sophos.com"], param: u, decode: [base64], mail_filter: true}
  - {name: Symantec, hosts: [clicktime.symantec.com], param: u, mail_filter: true}
  - {name: Trend Micro, hosts: ["*.trendmicro.com"], path: /wis/clicktime/v1/query, param: url, mail_filter: true}
  - {name: Zix, hosts: [link.edgepilot.com], path: /s, param: u, mail_filter: true}

  # Email click tracking.
  # ActiveCampaign and Impact have dozens more domains, but a minor one may expire and change owner.
  - name: ActiveCampaign
    hosts: &active_campaign_hosts
      - "*.lt.acemlna.com"
      - "*.lt.acemlnb.com"
      - "*.lt.acemlnc.com"
      - "*.lt.acemlnd.com"
      - "*.lt.emlnk.com"
      - "*.lt.emlnk1.com"
    path: /Prod/link-tracker
    param: redirectUrl
    decode: [base64, percent]
  - {name: Amazon SES, hosts: ["*.awstrack.me"], path: /L0, segment: 2}
  - {name: BackerKit, hosts: [backerkit.com], path: /ahoy/messages, param: url, fallback: ignore}
  - {name: Beehiiv, hosts: [link.mail.beehiiv.com], path: /ss/c}
  - {name: Constant Contact, hosts: ["*.rs6.net"], path: /tn.jsp}
  - {name: Customer.io, hosts: [e.customeriomail.com], path: /e/c, segment: 3, decode: [base64, json_field href]}
  - {name: Hive, hosts: [app.hive.co], path: /email/elt, param: next}
  - {name: HubSpot, hosts: ["*.hubspotlinks.com"]}
  - {name: iContact, hosts: [click.icptrack.com], path: /icp/relay.php, param: destination}
  - name: Kit
    hosts: [.click.convertkit-mail.com, .click.convertkit-mail2.com]
    from_segment: 3
    decode: [base64]
    fallback: opaque
  - {name: Klaviyo, hosts: [trk.klclick.com, ctrk.klclick.com]}
  - {name: Lever, hosts: [t.lever-analytics.com], path: /email-link, param: dest}
  - {name: Mailchimp, hosts: ["*.list-manage.com"], path: /track/click}
  - {name: Mailchimp, hosts: ["*.mailchimp.com"], path: /mctx/clicks, param: url}
  - name: Mailgun
    hosts: [email.mailgun.net]
    path: /c
    segment: 2
    decode: [base64_zlib, query_param l]
    fallback: opaque
  - {name: Mailtrack, hosts: [mailtrack.io], path: /trace/link, param: url, fallback: opaque}
  - name: Mandrill
    hosts: [mandrillapp.com]
    path: /track/click
    param: p
    decode: [base64, json_field p, json_field url]
  - {name: Mandrill, hosts: [mandrillapp.com], path: /track/click.php, param: url}
  - name: Outreach
    hosts: ["*.outreach.io"]
    path: /api/mailings/click
    segment: 4
    decode: [base32, json_field url]
    fallback: opaque
  - {name: Postmark, hosts: [click.pstmrk.it], extractor: postmark}
  - {name: Reddit, hosts: [click.redditmail.com], path: /CL0, segment: 2}
  - {name: Salesloft, hosts: [app.salesloft.com], path: /t, segment: 5, decode: [base32], fallback: ignore}
  - {name: SendGrid, hosts: ["*.ct.sendgrid.net"], path: "*/click"}
  - {name: Squarespace, hosts: [.engage.squarespace-mail.com], path: /r, param: u}
  - {name: Streak, hosts: ["*.streak-link.com", streaklinks.com], from_segment: 2, fallback: ignore}
  - name: Substack
    hosts: [substack.com]
    path: /redirect
    segment: 3
    decode: [trim_signature ., base64, json_field e]
    fallback: opaque

  # Search engines.
  - {name: AOL, hosts: [search.aol.com], path: /click, extractor: yahoo}
  - {name: Bing, hosts: [bing.com], path: /ck/a, param: u, decode: [trim_prefix a1, base64]}
  - {name: DuckDuckGo, hosts: [duckduckgo.com], path: /l, param: uddg}
  - {name: Google, hosts: &google_hosts [google.<tld>], path: /url, param: url, alt_params: [q]}
  - {name: Google, hosts: [search.app], param: link, fallback: opaque}
  - {name: Google AMP, hosts: *google_hosts, path: /amp, extractor: amp}
  - {name: Google AMP, hosts: ["*.cdn.ampproject.org"], path: /c, extractor: amp}
  - {name: Google AMP, hosts: ["*.cdn.ampproject.org"], path: /v, extractor: amp}
  - {name: Yahoo, hosts: [r.search.yahoo.com], extractor: yahoo}

  # Sites that redirect their users' outbound links.
  - {name: Bluesky, hosts: [go.bsky.app], path: /redirect, param: u}
  - {name: DeviantArt, hosts: [deviantart.com], path: /users/outgoing, after: "?"}
  - {name: Disqus, hosts: [disq.us], path: /url, param: url, decode: ["trim_signature :"]}
  - {name: Evernote, hosts: [evernote.com], path: /OutboundRedirect.action, param: dest}
  - name: Facebook
    hosts: &facebook_hosts [l.facebook.com, lm.facebook.com, facebook.com, m.facebook.com]
    path: /l.php
    param: u
  - {name: Facebook, hosts: *facebook_hosts, path: /flx/warn, param: u}
  - {name: ForoCoches, hosts: [forocoches.com], path: /link.php, param: url}
  - {name: href.li, hosts: [href.li], after: "?", fallback: ignore}
  - {name: Instagram, hosts: [l.instagram.com], param: u}
  - {name: LinkedIn, hosts: [linkedin.com], path: /redir/redirect, param: url, decode: [add_scheme]}
  - {name: LinkedIn, hosts: [linkedin.com], path: /safety/go, param: url, decode: [add_scheme]}
  - {name: MCPEDL, hosts: [mcpedl.com], path: /leaving, param: url}
  - {name: Medium, hosts: [medium.com], path: /r, param: url, fallback: ignore}
  - {name: Messenger, hosts: [l.messenger.com], path: /l.php, param: u}
  - name: Mozilla
    hosts: [outgoing.prod.mozaws.net, prod.outgoing.prod.webservices.mozgcp.net]
    path: /v1
    from_segment: 3
  - {name: Reddit, hosts: [out.reddit.com], param: url}
  - {name: Slack, hosts: [slack-redir.net], path: /link, param: url}
  - {name: SoundCloud, hosts: [gate.sc, exit.sc], param: url, fallback: ignore}
  - {name: Steam, hosts: [steamcommunity.com], path: /linkfilter, param: u, alt_params: [url]}
  - {name: Threads, hosts: [l.threads.com, l.threads.net], param: u}
  - {name: TikTok, hosts: [tiktok.com], path: /link/v2, param: target, decode: [add_scheme]}
  - {name: Tumblr, hosts: [t.umblr.com], path: /redirect, param: z}
  - {name: VK, hosts: [vk.com, m.vk.com, vk.ru], path: /away.php, param: to}
  - {name: X, hosts: [x.com, twitter.com], path: /i/redirect, param: url}
  - {name: YouTube, hosts: [youtube.com, m.youtube.com], path: /redirect, param: q, decode: [add_scheme]}

  # Advertising and affiliate networks. Without a deep link, these redirect to the advertiser's home page.
  - {name: Adjust, hosts: [app.adjust.com], param: redirect, fallback: ignore}
  - {name: Admitad, hosts: [ad.admitad.com], param: ulp, fallback: ignore}
  - {name: AvantLink, hosts: [.avantlink.com], path: /click.php, param: url, fallback: ignore}
  - {name: Awin, hosts: [awin1.com], path: /cread.php, param: ued, alt_params: [p], fallback: ignore}
  - {name: Awin, hosts: [awin1.com], path: /awclick.php, param: ued, alt_params: [p], fallback: ignore}
  - {name: Awin, hosts: [zenaps.com], path: /rclick.php, param: pr, fallback: ignore}
  - {name: Button, hosts: [r.bttn.io], param: btn_url, fallback: ignore}
  - {name: CHIP, hosts: [x.chip.de], path: /linktrack/button, param: url, fallback: ignore}
  - {name: Cision, hosts: [c212.net], path: /c/link, param: u, fallback: ignore}
  - name: CJ
    hosts: &cj_hosts [anrdoezrs.net, dpbolvw.net, jdoqocy.com, kqzyfj.com, tkqlhce.com]
    path: /click-*
    param: url
    fallback: ignore
  - {name: CJ, hosts: *cj_hosts, path: /links, extractor: cj_deep_link, fallback: ignore}
  - {name: Commission Factory, hosts: [t.cfjump.com], param: Url, fallback: ignore}
  - {name: Connexity, hosts: [rd.bizrate.com, rd.connexity.net], path: /rd*, param: t, fallback: ignore}
  - {name: Criteo, hosts: [cat.criteo.com], path: /beacon, param: dest, fallback: ignore}
  - {name: digidip, hosts: ["*.digidip.net"], path: /visit, param: url, fallback: ignore}
  - {name: DoubleClick, hosts: [ad.doubleclick.net], path: /ddm, after: "?", fallback: ignore}
  - {name: DoubleClick, hosts: [ad.doubleclick.net], path: /clk;*, after: "?", fallback: ignore}
  - name: DoubleClick
    hosts: [ad.doubleclick.net, clickserve.dartsearch.net]
    path: "*/link/click"
    param: ds_dest_url
    fallback: ignore
  - {name: DoubleClick, hosts: [adclick.g.doubleclick.net, googleads.g.doubleclick.net], param: adurl, fallback: ignore}
  - {name: eBay, hosts: [rover.ebay.com], path: /rover, param: mpre, fallback: ignore}
  - {name: Effinity, hosts: [track.effiliation.com], path: /servlet/effi.redir, param: url, fallback: ignore}
  - {name: FlexOffers, hosts: [track.flexlinks.com, track.flexlinkspro.com], param: url, fallback: ignore}
  - {name: Geniuslink, hosts: [target.georiot.com, buy.geni.us], path: /Proxy.ashx, param: GR_URL, fallback: ignore}
  - {name: Google Ads, hosts: [googleadservices.com], path: /pagead/aclk, param: adurl, fallback: opaque}
  - {name: Google Ads, hosts: *google_hosts, path: /aclk, param: adurl, fallback: opaque}
  - {name: Howl, hosts: [howl.me, shop-links.co], path: /link, param: url, fallback: ignore}
  - name: Impact
    hosts: &impact_hosts ["*.sjv.io", "*.pxf.io", "*.evyy.net", "*.7eer.net", goto.target.com, goto.walmart.com]
    param: u
    fallback: ignore
  - {name: Impact, hosts: [ojrq.net], path: /p, param: return, fallback: ignore}
  - {name: MediaMarktSaturn, hosts: [pvn.mediamarkt.de, pvn.saturn.de], path: /trck, param: url, fallback: ignore}
  - {name: Narrativ, hosts: [.narrativ.com], path: /api/v0/client_redirect, param: url, fallback: ignore}
  - {name: Partnerize, hosts: [.prf.hn], path: /click, after: "/destination:", fallback: ignore}
  - name: Pepperjam
    hosts: [gopjn.com, pjatr.com, pjtra.com, pntra.com, pntrac.com, pntrs.com]
    path: /t
    param: url
    fallback: ignore
  - {name: Pepperjam, hosts: [c.pepperjamnetwork.com], path: /click, param: url, fallback: ignore}
  - name: Rakuten
    hosts: [click.linksynergy.com]
    path: /fs-bin/click
    param: RD_PARM1
    decode: [percent]
    fallback: ignore
  - {name: Rakuten, hosts: [click.linksynergy.com], param: murl, fallback: ignore}
  - {name: Recruitics, hosts: [jsv3.recruitics.com], path: /redirect, param: rx_url, fallback: ignore}
  - name: ShareASale
    hosts: [shareasale.com, shareasale-analytics.com]
    path: /r.cfm
    param: urllink
    decode: [add_scheme]
    fallback: ignore
  - {name: Skimlinks, hosts: [go.skimresources.com, go.redirectingat.com], param: url, fallback: ignore}
  - {name: Sovrn, hosts: [redirect.viglink.com, sovrn.co], param: u, fallback: ignore}
  - {name: Trackonomics, hosts: [clicks.trx-hub.com], path: /xid, param: q, fallback: ignore}
  - {name: Tradedoubler, hosts: ["*.tradedoubler.com"], path: /click, param: url, fallback: ignore}
  - {name: Tradedoubler, hosts: [redir.tradedoubler.com], param: _td_deeplink, fallback: ignore}
  - {name: ValueCommerce, hosts: [ck.jp.ap.valuecommerce.com], path: /servlet/referral, param: vc_url, fallback: ignore}
  - {name: ValueCommerce, hosts: [atrrd.valuecommerce.com], path: /resolve, param: vc_url, fallback: ignore}
  - {name: Webgains, hosts: [track.webgains.com], path: /click.html, param: wgtarget, fallback: ignore}
  - {name: Ziff Davis, hosts: [cc.cnet.com, cc.mashable.com, cc.zdnet.com], path: /v1, param: url, fallback: ignore}

  # URL shorteners that can redirect to any site. One that only redirects to its own site, such as youtu.be, is not
  # listed, because its host already identifies the destination.
  - {name: aka.ms, hosts: [aka.ms]}
  - {name: Bitly, hosts: [bit.ly, j.mp]}
  - {name: Buffer, hosts: [buff.ly]}
  - {name: Cuttly, hosts: [cutt.ly]}
  - {name: dlvr.it, hosts: [dlvr.it]}
  - {name: Google, hosts: [goo.gl, share.google]}
  - {name: HubSpot, hosts: [hubs.ly, hubs.la, hubs.li]}
  - {name: IFTTT, hosts: [ift.tt]}
  - {name: is.gd, hosts: [is.gd, v.gd]}
  - {name: lnkd.in, hosts: [lnkd.in]}
  - {name: Ow.ly, hosts: [ow.ly]}
  - {name: Rebrandly, hosts: [rebrand.ly, rb.gy]}
  - {name: ShortURL, hosts: [shorturl.at]}
  - {name: SocialFlow, hosts: [trib.al]}
  - {name: t.co, hosts: [t.co]}
  - {name: T.LY, hosts: [t.ly]}
  - {name: tiny.cc, hosts: [tiny.cc]}
  - {name: TinyURL, hosts: [tinyurl.com]}

# The public suffixes of Google's major search domains, by continent. A third party may own "google" under any other.
google_suffixes: >-
  com ca com.mx com.br com.ar cl com.co com.pe com.ec com.uy com.py com.bo co.ve co.cr com.gt com.do com.pr co.uk ie pt
  es fr be nl lu de at ch it dk no se fi is ee lv lt pl cz sk hu si hr rs ro bg gr com.ua by ru com.tr co.il ae com.sa
  com.qa kz co.in com.pk com.bd lk cn com.hk com.tw co.jp co.kr co.th com.vn com.my com.sg co.id com.ph com.eg co.ma dz
  tn com.ng com.gh co.ke co.za co.ao co.mz com.au co.nz
