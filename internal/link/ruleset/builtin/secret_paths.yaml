# Credentials that are recognized by their position in a URL. The keys are documented in ../secrets.go.
secret_paths:
  - name: webhook
    hosts: [hooks.slack.com, hooks.slack-gov.com]
    prefixes: [/services/, /workflows/, /triggers/, /commands/, /actions/, /app/]
  - {name: webhook, hosts: ["*.webhook.office.com"], prefixes: [/webhookb2/]}
  - name: webhook
    hosts: [.discord.com, discordapp.com]
    prefixes: [/api/webhooks/, /api/v9/webhooks/, /api/v10/webhooks/]
  - {name: webhook, hosts: [api.telegram.org], prefixes: [/bot, /file/bot], single_segment: true}
  - {name: webhook, hosts: [hooks.zapier.com], prefixes: [/hooks/catch/, /hooks/standard/]}
  - {name: webhook, hosts: [api.vercel.com], prefixes: [/v1/integrations/deploy/]}
  - name: webhook
    hosts: [events.pagerduty.com, events.eu.pagerduty.com]
    prefixes: [/integration/]
    single_segment: true
  - {name: webhook, hosts: [hc-ping.com, webhook.site, nosnch.in], prefixes: [/], single_segment: true}
  - {name: invite, hosts: [discord.gg, chat.whatsapp.com], prefixes: [/]}
  - {name: invite, hosts: [discord.com, discordapp.com], prefixes: [/invite/]}
  - {name: invite, hosts: [t.me, telegram.me], prefixes: [/+, /joinchat/]}
  - {name: invite, hosts: [trello.com], prefixes: [/invite/]}
  - {name: token, hosts: ["*.okta.com"], prefixes: [/welcome/, /tokens/], single_segment: true}
  - {name: token, hosts: [calendly.com], prefixes: [/cancellations/, /reschedulings/]}
  - {name: key, hosts: [we.tl], prefixes: [/]}
  - {name: token, hosts: ["*.egnyte.com"], prefixes: [/dl/, /dd/, /fl/, /ul/], single_segment: true}
  - {name: token, hosts: [app.powerbi.com, app.fabric.microsoft.com], prefixes: [/links/]}
  - {name: token, hosts: [sharing.clickup.com], prefixes: [/]}
  - {name: key, hosts: ["*.icloud.com"], prefixes: [/published/]}
  - {name: key, hosts: [onetimesecret.com, "*.onetimesecret.com"], prefixes: [/secret/, /private/]}
  - name: key
    hosts: [share.1password.com, send.bitwarden.com, mega.nz, signal.group, excalidraw.com]
    prefixes: ["#"]
  - hosts: ["*.infura.io", "*.g.alchemy.com", "*.quiknode.pro", v6.exchangerate-api.com, maker.ifttt.com]
    any_segment: true
  - {hosts: [invoice.stripe.com, billing.stripe.com, pay.stripe.com], any_segment: true}
  - {hosts: [teams.microsoft.com, teams.live.com], param: p}
  - {hosts: ["*.webex.com"], param: mtid}
  - {hosts: [api.render.com], param: key}
  - {hosts: [player.vimeo.com], param: h}
  - {hosts: ["*.hubspot.com"], param: accessid}
  - {hosts: ["*.docusign.net"], param: a}
  - {hosts: [cdn.discordapp.com, media.discordapp.net], param: hm}
  - {hosts: ["*.openweathermap.org"], param: appid}
  - {hosts: [api.map.baidu.com], param: ak}
  - {hosts: ["*.gov.cn"], param: tk}

# Path segments that are followed by a token that grants access or permission to post, on any host.
path_keywords:
  - class: secret
    position: suffix
    test: is_key_segment
    words: >-
      reset resetpassword setpassword magiclink *invite *invites *invitation *invitations verify verifyemail
      *verification activate activation emaillogin confirmemail unsubscribe unsubscribeauth convite invitacion
      redefinirsenha recuperarsenha restablecer
  - {class: secret, position: exact, test: is_key_segment, words: magic}
  - {class: secret, position: suffix, test: is_webhook_key, words: "*webhook *webhooks buildhooks deployhooks"}
  - {class: secret, position: exact, test: is_webhook_key, words: hook hooks push}
