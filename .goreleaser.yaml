version: 2
project_name: urlbot
builds:
  - main: ./cmd/urlbot
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -X main.release={{ .Version }}"]
archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, NOTICE, README.md, CHANGELOG.md, SECURITY.md, manifest.yaml, deploy/*, docs/*.md, docs/*.png]
