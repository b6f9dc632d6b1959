version: 1
domains: [acme.example]
secrets:
  - name: deploy_k
  - pattern: 'acme_(live|test)_\w+'
personal:
  - name: badge
open_ids:
  - {host: "*.corp.acme.example", path: /orders/, params: [customer_id]}
wrappers:
  - {name: Go links, host: go.acme.example, path: /r, param: dest}
trackers:
  - name: acme_cid
services:
  - {name: Deploys, host: deploy.acme.example, show: [svc, env]}
