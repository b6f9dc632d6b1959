version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, modernize, nolintlint, revive, unconvert]
  settings:
    depguard:
      rules:
        binary_size:
          list-mode: lax
          files: ["!$test"]
          deny:
            - {pkg: text/template, desc: it makes the linker keep every method and adds 3 MiB of RSS}
            - {pkg: html/template, desc: it makes the linker keep every method and adds 3 MiB of RSS}
        presentation:
          list-mode: lax
          files: ["**/internal/view/**", "**/bot/**", "**/cmd/**", "!$test"]
          deny:
            - {pkg: urlbot/internal/link/urlscan, desc: read the report instead of parsing}
            - {pkg: urlbot/internal/link/syntax, desc: read the report instead of parsing}
            - {pkg: urlbot/internal/link/parser, desc: read the report instead of parsing}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
