# Collaboration tools whose IDs are posted to Slack untruncated. The keys are documented in ../tools.go.
#
# A document's own address is an ID, even if the document can be opened by anyone with the link. A token that is
# generated for sharing is not: never list a host, path or parameter of an invitation, a public share, a webhook or an
# API. internal/testcases/sharing_tools.jsonl has examples of both.
collaboration_tools:
  # Documents and wikis.
  - name: Google Docs
    hosts: docs.google.com
    paths: /document/d /document/u/*/d /a/*/document/d
    except_paths: /document/d/e /document/u/*/d/e /a/*/document/d/e
    params: tab disco ts
    fragment: true
  - name: Google Sheets
    hosts: docs.google.com
    paths: /spreadsheets/d /spreadsheets/u/*/d /a/*/spreadsheets/d
    except_paths: /spreadsheets/d/e /spreadsheets/u/*/d/e /a/*/spreadsheets/d/e
    params: gid range fvid disco ts
    fragment: true
  - name: Google Slides
    hosts: docs.google.com
    paths: /presentation/d /presentation/u/*/d /a/*/presentation/d
    except_paths: /presentation/d/e /presentation/u/*/d/e /a/*/presentation/d/e
    params: slide disco ts
    fragment: true
  - name: Google Forms
    hosts: docs.google.com
    paths: /forms/d /forms/u/*/d
  - name: Google Colab
    hosts: colab.research.google.com
    paths: /drive /github
    fragment: true
  - name: Google Apps Script
    hosts: script.google.com
    paths: /home/projects /u/*/home/projects /d
  - name: Notion
    hosts: notion.so notion.com app.notion.com
    paths: /
    except_paths: >-
      */invite /api /signed /image /login /loginwith* /signup /unsubscribe /oauth2callback /native /meet
      /install-integration
    params: v p d
    fragment: true
  - name: Confluence
    hosts: "*.atlassian.net"
    paths: /wiki/spaces /wiki/x /wiki/pages /wiki/display /wiki/people
    params: draftShareId focusedCommentId
    fragment: true
  - name: Coda
    hosts: coda.io
    paths: /d
    fragment: true
  - name: Dropbox Paper
    hosts: paper.dropbox.com
    paths: /doc
    fragment: true
  - name: GitBook
    hosts: app.gitbook.com
    paths: /o/*/s /o/*/sites /s
    fragment: true
  - name: Guru
    hosts: app.getguru.com
    paths: /card /folders /collections
  - name: Slab
    hosts: "*.slab.com"
    paths: /posts /topics
    fragment: true
  - name: Outline
    hosts: "*.getoutline.com"
    paths: /doc /collection
    params: commentId
    fragment: true
  - name: Quip
    hosts: "*.quip.com"
    paths: /
    except_paths: /- /api /account /blob /dev /1 /2
    fragment: true
  - name: Contentful
    hosts: app.contentful.com app.eu.contentful.com
    paths: /spaces/*/entries /spaces/*/assets /spaces/*/environments/*/entries /spaces/*/environments/*/assets
  - name: Gmail
    hosts: mail.google.com
    paths: /mail/u
    fragment: true
  - name: Slack canvases, lists and files
    hosts: "*.slack.com"
    paths: /docs/T* /lists/T* /files/U* /files/W*
    params: record_id focus_section_id
  - name: Microsoft Teams
    hosts: teams.microsoft.com teams.cloud.microsoft
    paths: /l/message /l/channel
    except_paths: /l/message/19:meeting*
    params: tenantId groupId

  # Files.
  - name: Google Drive
    hosts: drive.google.com
    paths: /file/d /file/u/*/d /drive/folders /drive/u/*/folders /open
    params: id
  - name: SharePoint and OneDrive
    hosts: "*.sharepoint.com *.sharepoint.us"
    paths: /sites /teams /personal /_layouts/15 /my /shared /:*/r
    except_paths: "*/guestaccess.aspx */download.aspx */_api */_vti_bin"
    params: sourcedoc d id parent viewid listurl RootFolder FolderCTID View List UniqueId
  - name: Box
    hosts: app.box.com *.app.box.com *.ent.box.com
    paths: /file /folder /notes
  - name: Dropbox
    hosts: dropbox.com
    paths: /home /work /preview
    params: preview
  - name: Egnyte
    hosts: "*.egnyte.com"
    paths: /navigate/file /navigate/folder

  # Designs and whiteboards.
  - name: Figma
    hosts: figma.com
    paths: /design /file /proto /board /slides /deck /make /site /buzz /files
    params: node-id page-id starting-point-node-id version-id
    fragment: true
  - name: Miro
    hosts: miro.com
    paths: /app/board
    params: moveToWidget
  - name: Lucid
    hosts: lucid.app
    paths: /lucidchart /lucidspark
    except_paths: /*/invitations
    params: page viewport_loc view_items
  - name: Canva
    hosts: canva.com
    paths: /design/*/edit /design/*/view /folder
  - name: Zeplin
    hosts: app.zeplin.io
    paths: /project /styleguide
    params: seid coid did cmid
  - name: Sketch
    hosts: sketch.com
    paths: /s /workspace
  - name: Framer
    hosts: framer.com
    paths: /projects
    params: node
  - name: Webflow
    hosts: "*.design.webflow.com"
    paths: /
    params: pageId
  - name: Whimsical
    hosts: whimsical.com
    paths: /
    except_paths: "*/invite */join /api /embed /login /signup /s"
  - name: Google Drawings
    hosts: docs.google.com
    paths: /drawings/d
    except_paths: /drawings/d/e

  # Tickets and projects.
  - name: Jira
    hosts: "*.atlassian.net"
    paths: /browse /issues /jira /projects
    params: jql assignee selectedIssue
  - name: Linear
    hosts: linear.app
    paths: /*/issue /*/project /*/document /*/view /*/team /*/initiative /*/review /*/customer
    except_paths: /auth /oauth /invite
    fragment: true
  - name: Asana
    hosts: app.asana.com
    paths: /0 /1
    params: focus
  - name: Trello
    hosts: trello.com
    paths: /b /c /w
    fragment: true
  - name: ClickUp
    hosts: app.clickup.com
    paths: /t /*/v /*/docs /*/dashboards /*/whiteboards
    params: block comment
  - name: monday.com
    hosts: "*.monday.com"
    paths: /boards /docs /workspaces /overviews
    params: blockId
  - name: Airtable
    hosts: airtable.com
    paths: /app*/tbl* /app*/pag* /workspaces
    except_paths: "*/shr* /app*/pag*/form"
    params: blocks
  - name: Shortcut
    hosts: app.shortcut.com
    paths: /*/story /*/epic /*/iteration /*/write
    params: team_scope_id
    fragment: true
  - name: Basecamp
    hosts: 3.basecamp.com
    paths: /*/buckets /*/projects
    except_paths: "*/integrations"
    fragment: true
  - name: Smartsheet
    hosts: app.smartsheet.com app.smartsheet.eu
    paths: /sheets /reports /dashboards /workspaces /folders
    params: rowId filterId
  - name: Microsoft Planner
    hosts: planner.cloud.microsoft
    paths: /webui
    params: tid
  - name: Todoist
    hosts: app.todoist.com
    paths: /app/task /app/project
  - name: Productboard
    hosts: "*.productboard.com"
    paths: /entity-detail /feature-board /roadmap /all-notes
  - name: Azure DevOps
    hosts: dev.azure.com *.visualstudio.com
    paths: >-
      */_workitems */_boards */_backlogs */_sprints */_queries */_git */_build */_wiki */_dashboards */_releaseProgress
      */_testPlans
    except_paths: "*/_apis"
    params: j t s version path baseVersion targetVersion

  # Support and incidents.
  - name: Zendesk
    hosts: "*.zendesk.com"
    paths: /agent /explore/dashboard
  - name: Intercom
    hosts: app.intercom.com app.eu.intercom.com app.au.intercom.com
    paths: /a/inbox /a/apps
    fragment: true
  - name: Freshdesk
    hosts: "*.freshdesk.com *.freshservice.com"
    paths: /a
  - name: Front
    hosts: app.frontapp.com
    paths: /open /inboxes
  - name: ServiceNow
    hosts: "*.service-now.com"
    paths: /now /nav_to.do /incident.do /change_request.do /problem.do /sc_req_item.do /sc_task.do /kb_view.do /sp /esc
    params: sys_id sys_kb_id uri
  - name: PagerDuty
    hosts: "*.pagerduty.com"
    paths: /incidents /alerts /service-directory /schedules /escalation_policies
    fragment: true
  - name: Opsgenie
    hosts: "*.app.opsgenie.com *.app.eu.opsgenie.com"
    paths: /alert/detail /incident/detail
  - name: incident.io
    hosts: app.incident.io
    paths: /*/incidents /*/on-call/alerts /*/on-call/escalations /*/on-call/schedules

  # Code review.
  - name: GitHub
    hosts: github.com
    paths: >-
      /*/*/pull /*/*/issues /*/*/discussions /*/*/commit /*/*/commits /*/*/compare /*/*/blob /*/*/tree /*/*/blame
      /*/*/actions /*/*/runs /*/*/releases /*/*/wiki /*/*/security /*/*/projects
    except_paths: /user-attachments /login /password_reset
    params: q filterQuery
    fragment: true
    named_paths: true
  - name: GitLab
    hosts: gitlab.com
    paths: >-
      */-/merge_requests */-/issues */-/work_items */-/epics */-/commit */-/commits */-/compare */-/blob */-/tree
      */-/blame */-/pipelines */-/jobs */-/wikis
    except_paths: /api */uploads
    params: commit_id start_sha diff_id
    fragment: true
    named_paths: true
  - name: Bitbucket
    hosts: bitbucket.org
    paths: /*/*/pull-requests /*/*/commits /*/*/src /*/*/branch /*/*/pipelines
    except_paths: /api /!api
    params: at
    fragment: true
    named_paths: true
  - name: Gerrit
    hosts: "*.googlesource.com review.gerrithub.io"
    paths: /c /q
    fragment: true
    named_paths: true
  - name: Sourcegraph
    hosts: sourcegraph.com *.sourcegraph.com
    paths: "*/-/blob */-/tree */-/commit"
    except_paths: /.api
    fragment: true
    named_paths: true
  - name: SonarQube Cloud
    hosts: sonarcloud.io
    paths: /project /summary /dashboard /component_measures
    params: id open issues hotspots
  - name: Codecov
    hosts: app.codecov.io
    paths: /gh /github /gl /gitlab /bb
    fragment: true
    named_paths: true
  - name: Snyk
    hosts: app.snyk.io app.eu.snyk.io app.us.snyk.io
    paths: /org/*/project
    fragment: true
  - name: Chromatic
    hosts: chromatic.com
    paths: /build /builds /test /review /library /component
    params: appId id

  # CI and deployment.
  - name: CircleCI
    hosts: app.circleci.com
    paths: /pipelines /insights
    fragment: true
    named_paths: true
  - name: Buildkite
    hosts: buildkite.com
    paths: /*/*/builds /organizations/*/analytics
    params: jid
    fragment: true
    named_paths: true
  - name: Bitrise
    hosts: app.bitrise.io
    paths: /build /app
    except_paths: /app/*/installable-artifacts /app/*/build/*/artifact
  - name: Vercel
    hosts: vercel.com
    paths: /*/*/*
    except_paths: /api /teams/invite /invite /oauth /confirm* /verify* /notifications /registration /sso* /integrations
  - name: Netlify
    hosts: app.netlify.com
    paths: /sites/*/deploys /projects/*/deploys
    fragment: true
    named_paths: true
  - name: Heroku
    hosts: dashboard.heroku.com
    paths: /apps /pipelines
  - name: Render
    hosts: dashboard.render.com
    paths: /web /static /worker /cron /pserv /d /project
  - name: Railway
    hosts: railway.com railway.app
    paths: /project
    params: environmentId id
  - name: HCP Terraform
    hosts: app.terraform.io app.eu.terraform.io
    paths: /app/*/workspaces /app/*/*/runs
  - name: Expo
    hosts: expo.dev
    paths: /accounts/*/projects
  - name: Cypress Cloud
    hosts: cloud.cypress.io
    paths: /projects
  - name: LaunchDarkly
    hosts: app.launchdarkly.com
    paths: /projects

  # Dashboards, observability and analytics.
  - name: Grafana
    hosts: "*.grafana.net"
    services: [Grafana, Grafana Explore]
    paths: "*/d */d-solo */explore /goto /alerting/grafana /dashboards/f"
    params: var-* panes left right
  - name: Kibana
    services: [Kibana, OpenSearch Dashboards]
    paths: "*/app"
    params: _a _g _q
    fragment: true
  - name: Datadog
    hosts: app.datadoghq.com app.datadoghq.eu us3.datadoghq.com us5.datadoghq.com ap1.datadoghq.com app.ddog-gov.com
    paths: /dashboard /logs /apm /monitors /notebook /rum /synthetics /incidents /error-tracking /event /metric /slo /ci
    params: query event event_id spanID traceID tpl_var_*
  - name: Sentry
    hosts: sentry.io *.sentry.io
    paths: >-
      /issues /explore /performance /insights /replays /releases /discover /dashboard /alerts /traces
      /organizations/*/issues
    params: query node eventId notification_uuid
    fragment: true
  - name: New Relic
    hosts: one.newrelic.com one.eu.newrelic.com
    paths: /nr1-core /dashboards /redirect/entity /logger /alerts /distributed-tracing
    params: state
  - name: Honeycomb
    hosts: ui.honeycomb.io ui.eu1.honeycomb.io
    paths: /*/environments /*/datasets /*/board
    params: span
  - name: Splunk Cloud
    hosts: "*.splunkcloud.com"
    paths: /*/app
    params: q
  - name: Bugsnag
    hosts: app.bugsnag.com
    paths: /*/*/errors
    params: event_id
  - name: Amplitude
    hosts: app.amplitude.com app.eu.amplitude.com
    paths: /analytics/*/chart /analytics/*/dashboard /analytics/*/notebook /analytics/*/cohort /analytics/*/space
    except_paths: /analytics/share
  - name: Mixpanel
    hosts: mixpanel.com eu.mixpanel.com in.mixpanel.com
    paths: /project
    fragment: true
  - name: PostHog
    hosts: app.posthog.com us.posthog.com eu.posthog.com
    paths: /project/*/insights /project/*/dashboard /project/*/replay /project/*/notebooks /project/*/error_tracking
    params: sessionRecordingId
  - name: Google Analytics
    hosts: analytics.google.com
    paths: /analytics/web
    fragment: true
  - name: Looker Studio
    hosts: lookerstudio.google.com datastudio.google.com
    paths: /reporting /u/*/reporting
  - name: Looker
    hosts: "*.looker.com"
    paths: /dashboards /explore # Not /looks: a private look has a number, and a public one has a token.
    params: qid
  - name: Tableau Cloud
    hosts: "*.online.tableau.com"
    paths: /
    except_paths: /api /vizportal /trusted /public
    params: ":iid"
    fragment: true
  - name: Power BI
    hosts: app.powerbi.com app.fabric.microsoft.com
    paths: /groups
    params: ctid bookmarkGuid
  - name: Mode
    hosts: app.mode.com
    paths: /*/reports /editor/*/reports /*/spaces
    except_paths: /api */embed
  - name: Hex
    hosts: app.hex.tech
    paths: /*/hex /*/app
    except_paths: /api
  - name: LangSmith
    hosts: smith.langchain.com eu.smith.langchain.com
    paths: /o
    params: peek peeked_trace selectedSessions

  # Cloud and data consoles.
  - name: AWS Management Console
    hosts: .console.aws.amazon.com
    paths: /
    except_paths: /oauth /federation
    params: prefix id stackId versionId
    fragment: true
  - name: Google Cloud console
    hosts: console.cloud.google.com
    paths: /
    params: project j ws
  - name: Firebase console
    hosts: console.firebase.google.com
    paths: /project /u/*/project
  - name: Azure portal
    hosts: portal.azure.com entra.microsoft.com
    paths: /
    except_paths: /api /signin
    fragment: true
  - name: Cloudflare dashboard
    hosts: dash.cloudflare.com
    paths: /*/*
    except_paths: /api /oauth2 /login /sign-up /email-verification /password-reset /forgot-password
  - name: DigitalOcean
    hosts: cloud.digitalocean.com
    paths: /apps /databases /droplets /kubernetes /projects
    params: i
  - name: Supabase
    hosts: supabase.com
    paths: /dashboard/project /dashboard/org
  - name: MongoDB Atlas
    hosts: cloud.mongodb.com
    paths: /v2
    fragment: true
  - name: Snowflake
    hosts: app.snowflake.com
    paths: /*/*
    except_paths: /oauth /v0 /complete-oauth
    fragment: true
  - name: Databricks
    hosts: "*.cloud.databricks.com *.gcp.databricks.com *.azuredatabricks.net"
    paths: /editor /jobs /sql /dashboardsv3 /compute /pipelines /explore /ml
    params: o
    fragment: true

  # CRM, sales and marketing.
  - name: Salesforce
    hosts: "*.lightning.force.com *.my.salesforce.com *.my.salesforce-setup.com"
    paths: /lightning /00* /500* /701* /a0* # Salesforce Classic starts a path with the ID of a record.
    params: filterName ws address
  - name: HubSpot
    hosts: app.hubspot.com app-*.hubspot.com
    paths: /contacts /reports-dashboard /workflows /email /campaigns /marketing /live-messages /help-desk
  - name: Dynamics 365
    hosts: "*.dynamics.com"
    paths: /main.aspx
    params: appid id viewid formid
  - name: Attio
    hosts: app.attio.com
    paths: /*/company /*/person /*/companies /*/people /*/deals /*/collection
  - name: Close
    hosts: app.close.com
    paths: /lead
    fragment: true
  - name: Stripe Dashboard
    hosts: dashboard.stripe.com
    paths: "*/payments */customers */subscriptions */invoices */disputes */payouts */products */prices */events */logs"
    except_paths: /receipts
  - name: Xero
    hosts: go.xero.com
    paths: /AccountsReceivable /AccountsPayable /Contacts /app
    params: InvoiceID
  - name: Klaviyo
    hosts: klaviyo.com
    paths: /campaign /flow /list /lists /profile

  # Maps.
  - name: Google Maps
    hosts: google.<tld> maps.google.<tld>
    paths: /maps/place /maps/dir /maps/search /maps/@* /maps/d
    params: q query_place_id destination_place_id origin_place_id ftid mid
  - name: Google Maps short links
    hosts: maps.app.goo.gl
    paths: /
  - name: Apple Maps
    hosts: maps.apple.com
    paths: /
    params: place-id auid
  - name: Waze
    hosts: waze.com ul.waze.com
    paths: /ul */live-map/directions
    params: place to from

  # Video.
  - name: Loom
    hosts: loom.com
    paths: /share /looms/videos /spaces
  - name: YouTube Studio
    hosts: studio.youtube.com
    paths: /video /channel
  - name: Wistia
    hosts: "*.wistia.com"
    paths: /medias /projects /folders
  - name: Panopto
    hosts: "*.panopto.com *.panopto.eu"
    paths: /Panopto/Pages/Viewer.aspx
    params: id
  - name: Frame.io
    hosts: app.frame.io next.frame.io
    paths: /project /projects /player
