# Services whose URLs urlbot can summarize. The keys are documented in ../services.go.
# The first matching entry applies, and entries with hosts take precedence over those without.
#
# A wrong service name is worse than none, so an entry must require something unique to its service.
# Anyone can construct a URL that matches an entry without hosts, so the summary of such a URL includes its host.
services:
  # Logs and metrics.
  - name: Grafana Explore
    path_regexp: &grafana_explore_path "/explore/?$"
    required_params: [panes]
    match: [{keys: [panes], prefixes: ["{"]}]
    fields: &grafana_fields
      - {role: query, keys: [expr, query, rawsql, target]}
      - {role: from, parent: range, keys: [from]}
      - {role: to, parent: range, keys: [to]}
      # The oldest URL format is a list.
      - {role: from, parent: left, keys: ["0"]}
      - {role: to, parent: left, keys: ["1"]}
    boilerplate: &grafana_boilerplate [{keys: [schemaversion, refid, editormode]}]
  - name: Grafana Explore
    path_regexp: *grafana_explore_path
    required_params: [left]
    match: [{keys: [left], prefixes: ["{", "["]}]
    fields: *grafana_fields
    boilerplate: *grafana_boilerplate
  - name: Grafana
    category: dashboard
    hosts: ["*.grafana.net"]
    path_regexp: &grafana_dashboard_path '/d(-solo)?/[\w-]+(/[^/]*)?$'
    multi_tenant: true
    fields: &grafana_dashboard_fields
      - {role: subject, func: last_segment}
      - {role: from, keys: [from]}
      - {role: to, keys: [to]}
  - name: Grafana
    category: dashboard
    path_regexp: *grafana_dashboard_path
    required_params: [orgId]
    fields: *grafana_dashboard_fields
  - name: Grafana
    category: dashboard
    path_regexp: *grafana_dashboard_path
    required_params: [from, to]
    match: [{func: grafana_time}]
    fields: *grafana_dashboard_fields
  - name: OpenSearch Dashboards
    path_regexp: &open_search_path "/_dashboards/app/|/app/data-explorer/"
    required_params: [_a]
    # Kibana's state is Rison, or a key into the browser's session storage.
    match: &kibana_state [{keys: [a, g], prefixes: ["(", "h@"]}]
    fields: &kibana_fields
      - {role: query, parent: query, keys: [query, esql]}
      - {role: query, parent: querystring, keys: [query]}
      - {role: from, parent: time, keys: [from]}
      - {role: to, parent: time, keys: [to]}
    boilerplate: &kibana_boilerplate [{keys: [refreshinterval, state]}, {func: empty_state}]
  - name: OpenSearch Dashboards
    path_regexp: *open_search_path
    required_params: [_g]
    match: *kibana_state
    fields: *kibana_fields
    boilerplate: *kibana_boilerplate
  - name: Kibana
    path_regexp: &kibana_path /app/
    required_params: [_a]
    match: *kibana_state
    fields: *kibana_fields
    boilerplate: *kibana_boilerplate
  - name: Kibana
    path_regexp: *kibana_path
    required_params: [_g]
    match: *kibana_state
    fields: *kibana_fields
    boilerplate: *kibana_boilerplate
  - name: Datadog Logs
    hosts: &datadog_hosts ["*.datadoghq.com", "*.datadoghq.eu", "*.ddog-gov.com"]
    path_regexp: "^/logs(/|$)"
    match: [{keys: [query, fromts]}]
    fields: &datadog_fields
      - {role: query, keys: [query]}
      - {role: from, keys: [fromts, start]}
      - {role: to, keys: [tots, end]}
    live_range: &datadog_live [{keys: [live], equals: "true"}, {keys: [paused], equals: "false"}]
  - name: Datadog APM
    hosts: *datadog_hosts
    path_regexp: "^/apm/"
    match: [{keys: [query, start]}]
    fields: *datadog_fields
    live_range: *datadog_live
  - name: Datadog
    category: dashboard
    hosts: *datadog_hosts
    path_regexp: '^/dashboard/\w{3}-\w{3}-\w{3}(/|$)'
    fields:
      - {role: subject, func: last_segment}
      - {role: query, keys: [query]}
      - {role: from, keys: [fromts, start]}
      - {role: to, keys: [tots, end]}
    live_range: *datadog_live
  - name: Datadog
    category: search
    hosts: *datadog_hosts
    path_regexp: "/explorer/?$"
    match: [{keys: [query], non_empty: true}]
    fields: *datadog_fields
    live_range: *datadog_live
  - name: Splunk
    category: search
    path_regexp: "/app/search/search/?$"
    required_params: [q]
    fields: &splunk_fields [{role: query, keys: [q]}, {role: from, keys: [earliest]}, {role: to, keys: [latest]}]
  - name: Splunk
    category: search
    path_regexp: '/app/[^/]+/\w+/?$'
    required_params: [q]
    match: [{keys: [q], prefixes: [search index=, "|"]}, {keys: [earliest]}]
    fields: *splunk_fields
  - name: VictoriaMetrics
    path_regexp: "/vmui(/|$)"
    required_params: [g0.expr]
    fields: &graph_fields
      - {role: query, keys: [g0expr, g1expr, g2expr]}
      - {role: period, keys: [g0rangeinput]}
      - {role: to, keys: [g0endinput]}
  - {name: Prometheus, required_params: [g0.expr], utc: true, fields: *graph_fields}
  - name: Loki
    path_regexp: "/loki/api/v1/query(_range)?$"
    required_params: [query]
    fields: &query_api_fields
      - {role: query, keys: [query]}
      - {role: from, keys: [start, time]}
      - {role: to, keys: [end]}
  - {name: Prometheus, path_regexp: /api/v1/query_range$, required_params: [query], fields: *query_api_fields}
  - {name: Prometheus, path_regexp: /api/v1/query$, required_params: [query, time], fields: *query_api_fields}
  - name: CloudWatch Logs Insights
    hosts: &aws_console_hosts
      - console.aws.amazon.com
      - "*.console.aws.amazon.com"
      - console.amazonaws-us-gov.com
      - "*.console.amazonaws-us-gov.com"
    fragment_regexp: "^(logsV2:)?logs-insights"
    double_encoded: true
    fields:
      - {role: query, keys: [editorstring]}
      - {role: source, keys: [source]}
      - {role: from, keys: [start]}
      - {role: to, keys: [end]}
  - name: CloudWatch Logs
    hosts: *aws_console_hosts
    fragment_regexp: "^(logsV2:log-groups|logEventViewer:)"
    double_encoded: true
    fields:
      - {role: subject, after: [log-group]}
      - {role: subject, keys: [group]}
      - {role: log_stream, after: [log-events]}
      - {role: log_stream, keys: [stream]}
      - {role: query, keys: [filterpattern, filter]}
      - {role: from, keys: [start]}
      - {role: to, keys: [end]}
  - name: CloudWatch Metrics
    hosts: *aws_console_hosts
    fragment_regexp: "^metricsV2"
    fields:
      - {role: subject, func: metric_name}
      - {role: query, keys: [expression]}
      - {role: from, keys: [start]}
      - {role: to, keys: [end]}
  - name: Google Cloud Logging
    hosts: [console.cloud.google.com]
    path_regexp: "^/logs([/;]|$)"
    double_encoded: true
    fields:
      - {role: query, keys: [query, advancedfilter]}
      - {role: source, keys: [project]}
      - {role: from, keys: [starttime]}
      - {role: to, keys: [endtime]}
      - {role: period, keys: [duration, timerange]}
  - name: Azure Log Analytics
    hosts: [.portal.azure.com]
    fragment_regexp: '/Logs\.ReactView|LogsBlade'
    double_encoded: true
    fields: [{role: query, after: [q, query]}, {role: period, after: [timespan]}]
  # The page of a single issue retains the "query" parameter, but is not a search.
  - name: Sentry
    category: search
    hosts: [.sentry.io]
    path_regexp: "/(issues|results|homepage|traces|logs)/?$"
    required_params: [query]
    fields:
      - {role: query, keys: [query]}
      - {role: period, keys: [statsperiod]}
      - {role: from, keys: [start]}
      - {role: to, keys: [end]}
  - name: Google Analytics
    category: event
    hosts: [.google-analytics.com, .analytics.google.com]
    path_regexp: /collect$
    required_params: [en]
    fields:
      - {role: subject, keys: [en]}
      - {role: named_param, keys: [eptransactionid, epnvalue, cu]}
      - {role: source, keys: [dl]}

  # Authentication.
  - name: OAuth
    category: sign_in
    required_params: [response_type, client_id]
    fields: &sign_in_fields
      - {role: client, keys: [clientid]}
      - {role: scope, keys: [scope, userscope]}
      - {role: redirect_uri, keys: [redirecturi]}
  - name: OAuth
    category: sign_in
    path_regexp: "/oauth.*/authorize/?$|/dialog/oauth/?$"
    required_params: [client_id]
    fields: *sign_in_fields
  - name: OAuth
    category: sign_in
    path_regexp: "/authorize/?$"
    required_params: [client_id]
    match: [{keys: [redirecturi, requesturi, scope]}]
    fields: *sign_in_fields
  - name: OAuth
    category: sign_in_error
    required_params: [error_description, error]
    fields: &sign_in_error_fields [{role: subject, keys: [error]}, {role: query, keys: [errordescription]}]
  - name: OAuth
    category: sign_in_error
    required_params: [error, state]
    match: [{func: oauth_error}]
    fields: *sign_in_error_fields

  # Signed URLs. A download that grants anything else is summarized with its permissions: see service/grant.go.
  - name: Amazon S3
    category: download
    hosts: &amazon_hosts ["*.amazonaws.com"]
    # AWS also assigns hosts with customer-chosen names to customers' own servers.
    host_regexp: &s3_host '(^|\.)s3(-[a-z\d-]+)?(\.dualstack)?(\.[a-z]{2}(-[a-z]+)+-\d)?\.amazonaws\.com\.?$'
    required_params: [X-Amz-Signature]
    exclude: [{func: other_aws_call}]
    multi_tenant: true
    fields: &download_fields [{role: subject, func: last_segment}, {role: subject, keys: [responsecontentdisposition]}]
    boilerplate: &signing_boilerplate
      - {keys: [xamzalgorithm, xamzsignedheaders, xamzchecksummode, xgoogalgorithm, xgoogsignedheaders]}
  - name: Amazon S3
    category: download
    hosts: *amazon_hosts
    host_regexp: *s3_host
    required_params: [AWSAccessKeyId, Signature]
    exclude: [{func: other_aws_call}]
    multi_tenant: true
    fields: *download_fields
    boilerplate: *signing_boilerplate
  - name: Cloudflare R2
    category: download
    hosts: ["*.r2.cloudflarestorage.com"]
    required_params: [X-Amz-Signature]
    exclude: [{func: other_aws_call}]
    multi_tenant: true
    fields: *download_fields
    boilerplate: *signing_boilerplate
  - category: signed_download
    required_params: [X-Amz-Signature]
    exclude: [{func: other_aws_call}]
    fields: *download_fields
    boilerplate: *signing_boilerplate
  - name: CloudFront
    category: download
    required_params: [Key-Pair-Id, Signature]
    fields: *download_fields
    boilerplate: *signing_boilerplate
  - name: Google Cloud Storage
    category: download
    hosts: &google_files_hosts [storage.googleapis.com, storage.cloud.google.com]
    required_params: [X-Goog-Signature]
    fields: *download_fields
    boilerplate: *signing_boilerplate
  - name: Google Cloud Storage
    category: download
    hosts: *google_files_hosts
    required_params: [x-goog-signature]
    fields: *download_fields
    boilerplate: *signing_boilerplate
  - name: Google Cloud Storage
    category: download
    hosts: *google_files_hosts
    required_params: [GoogleAccessId, Signature]
    fields: *download_fields
    boilerplate: *signing_boilerplate
  - category: signed_download
    required_params: [X-Goog-Signature]
    fields: *download_fields
    boilerplate: *signing_boilerplate
  - category: signed_download
    required_params: [x-goog-signature]
    fields: *download_fields
    boilerplate: *signing_boilerplate
  - {category: signed_download, required_params: [GoogleAccessId, Signature], fields: *download_fields}
  - name: Google Cloud Storage
    category: access
    hosts: *google_files_hosts
    required_params: [upload_id]
    fields: [{role: subject, keys: [name]}]
  - {name: Cloud CDN, category: download, required_params: [URLPrefix, KeyName, Signature], fields: *download_fields}
  - name: Azure Storage
    category: access
    hosts: ["*.queue.core.windows.net", "*.table.core.windows.net"]
    required_params: [sv, sig]
    multi_tenant: true
    fields: *download_fields
  - name: Azure Storage
    category: download
    hosts:
      - "*.blob.core.windows.net"
      - "*.file.core.windows.net"
      - "*.dfs.core.windows.net"
      - "*.blob.core.usgovcloudapi.net"
    required_params: [sv, sig]
    multi_tenant: true
    fields: *download_fields
    boilerplate: *signing_boilerplate
  # The webhooks of Logic Apps and Power Automate also have "sv" and "sig", but no "sr".
  - category: signed_download
    required_params: [sv, sig, sr]
    fields: *download_fields
    boilerplate: *signing_boilerplate
  - {category: signed_download, required_params: [sv, sig, srt], fields: *download_fields}

  # Meetings, maps and calendars.
  - name: Zoom
    category: meeting
    hosts: &zoom_hosts [.zoom.us, .zoomgov.com]
    path_regexp: '^/(j|s|w|wc|wc/join)/\d+|^/my/[^/]+'
    fields: [{role: subject, func: zoom_meeting_id}, {role: subject, after: [my]}]
  - name: Zoom
    category: meeting
    hosts: *zoom_hosts
    required_params: [confno]
    fields: [{role: subject, keys: [confno]}]
  - name: Teams
    category: meeting
    hosts: &teams_hosts [teams.microsoft.com, teams.live.com, teams.cloud.microsoft]
    path_regexp: "^/(l/meetup-join|meet)/"
    fields: [{role: subject, after: [meet]}]
  - name: Teams
    category: meeting
    hosts: *teams_hosts
    fragment_regexp: "^/(l/meetup-join|meet)/"
    fields: [{role: subject, after: [meet]}]
  - name: Google Meet
    category: meeting
    hosts: [meet.google.com]
    path_regexp: "^/([a-z]{3}-[a-z]{4}-[a-z]{3}|lookup/[^/]+)/?$"
    fields: [{role: subject, func: last_segment}]
  - {name: Webex, category: meeting, hosts: &webex_hosts ["*.webex.com"], required_params: [MTID]}
  - name: Webex
    category: meeting
    hosts: *webex_hosts
    path_regexp: "^/meet/[^/]+/?$"
    fields: [{role: subject, func: last_segment}]
  - name: Google Maps
    category: directions
    hosts: &google_maps_hosts [google.<tld>, maps.google.<tld>]
    path_regexp: "^/maps/dir(/|$)"
    fields: &route_fields
      - {role: subject, func: route_start, keys: [origin, saddr]}
      - {role: subject, keys: [destination, daddr]}
      - {role: subject, func: route_stop}
  - name: Google Maps
    category: directions
    hosts: *google_maps_hosts
    path_regexp: &maps_path "^/maps(/|$)|^/?$"
    required_params: [daddr]
    fields: *route_fields
  - name: Google Maps
    category: map
    hosts: *google_maps_hosts
    path_regexp: "^/maps(/|$)"
    fields: [{role: subject, func: map_location}, {role: subject, keys: [q, query]}]
  - name: Google Maps
    category: map
    hosts: [maps.google.<tld>]
    path_regexp: *maps_path
    fields: [{role: subject, keys: [q]}]
  - name: Apple Maps
    category: directions
    hosts: &apple_maps_hosts [maps.apple.com]
    required_params: [daddr]
    fields: *route_fields
  - name: Apple Maps
    category: directions
    hosts: *apple_maps_hosts
    required_params: [destination]
    fields: [{role: subject, func: route_start, keys: [source]}, {role: subject, keys: [destination]}]
  - {name: Apple Maps, category: map, hosts: *apple_maps_hosts, fields: [{role: subject, keys: [q, name, address]}]}
  - name: Google Calendar
    category: event
    hosts: [calendar.google.com, google.com]
    path_regexp: "^/calendar/"
    required_params: [text]
    fields: [{role: subject, keys: [text]}, {role: from, keys: [dates]}, {role: source, keys: [location]}]
  - name: Outlook
    category: event
    hosts: [outlook.live.com, outlook.office.com, outlook.office365.com]
    required_params: [startdt]
    fields:
      - {role: subject, keys: [subject]}
      - {role: from, keys: [startdt]}
      - {role: to, keys: [enddt]}
      - {role: source, keys: [location]}

  # Messages, documents and searches.
  - name: WhatsApp
    category: message
    hosts: [wa.me]
    path_regexp: '^/(\+|%2[Bb])?\d'
    fields: [{role: subject, func: last_segment}, {role: query, keys: [text]}]
  - name: WhatsApp
    category: message
    hosts: [wa.me]
    path_regexp: "^/message/|^/?$"
    fields: [{role: query, keys: [text]}]
  - name: WhatsApp
    category: message
    hosts: [api.whatsapp.com, web.whatsapp.com]
    path_regexp: "^/send/?$"
    fields: [{role: subject, keys: [phone]}, {role: query, keys: [text]}]
  - name: Slack
    category: message
    hosts: ["*.slack.com"]
    path_regexp: '^/archives/\w+/p\d{16}/?$'
    fields: [{role: from, func: last_segment}]
  - name: Teams
    category: message
    hosts: *teams_hosts
    path_regexp: '^/l/message/[^/]+/\d{13}$'
    fields: [{role: from, func: last_segment}, {role: source, keys: [channelname]}]
  # The path of a sharing link starts with a type code, such as ":x:" for Excel. A folder has ":f:".
  - name: SharePoint
    category: document
    hosts: &sharepoint_hosts ["*.sharepoint.com"]
    path_regexp: '^/:[bioptuvwx]:/|(?i)\.(docx?|xls[xm]?|pptx?|pdf|csv|txt|zip|png|jpe?g|mp4)$'
    multi_tenant: true
    fields: &sharepoint_fields
      - {role: subject, keys: [file]}
      # In a list, "id" is an item number rather than a path.
      - {role: subject, keys: [id, rootfolder], prefixes: [/]}
      - {role: subject, func: file_name}
  - name: SharePoint
    category: document
    hosts: *sharepoint_hosts
    match: [{keys: [file, sourcedoc], non_empty: true}]
    multi_tenant: true
    fields: *sharepoint_fields
  - name: SharePoint
    category: document
    hosts: *sharepoint_hosts
    required_params: [id, parent]
    multi_tenant: true
    fields: *sharepoint_fields
  - {name: SharePoint, hosts: *sharepoint_hosts, multi_tenant: true, fields: *sharepoint_fields}
  - {name: Jira, category: search, required_params: [jql], fields: [{role: query, keys: [jql]}]}
  - {name: Jira, category: search, required_params: [jqlQuery], fields: [{role: query, keys: [jqlquery]}]}
  - name: GitHub
    category: search
    hosts: [github.com]
    path_regexp: "^(/[^/]+/[^/]+)?/(search|issues|pulls|discussions)/?$"
    match: [{keys: [q], non_empty: true}]
    fields: [{role: query, keys: [q]}]

# Tokens are recognized by their format, in any position, and are looked up by category.
token_services:
  - {category: encrypted_jwt}
  - category: jwt
    fields:
      - {role: subject, keys: [sub]}
      - {role: issuer, keys: [iss]}
      - {role: audience, keys: [aud]}
      - {role: expires, keys: [exp]}
    boilerplate: [{keys: [typ], equals: JWT}]
  - category: saml_request
    fields:
      - {role: subject, keys: [subject]}
      - {role: issuer, keys: [issuer]}
      - {role: redirect_uri, keys: [assertionconsumerserviceurl]}
  - category: saml_response
    fields:
      - {role: subject, keys: [subject]}
      - {role: status, keys: [status]}
      - {role: issuer, keys: [issuer]}
      - {role: audience, keys: [audience]}
      - {role: expires, keys: [notonorafter]}
