version: "2"
run:
  build-tags: [external, real, clients]
linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bodyclose
    - errorlint
    - forbidigo
    - misspell
    - nolintlint
    - unconvert
    - unparam
  settings:
    forbidigo:
      forbid:
        - pattern: ^(fmt\.Print.*|print|println|log\.(Print|Fatal|Panic).*)$
          msg: stdout carries MCP; write to a given writer or logger
  exclusions:
    presets: [std-error-handling]
    rules:
      # Examples print what they check, and tests' responses end with them.
      - path: _test\.go
        linters: [forbidigo, bodyclose]
formatters:
  enable: [gofmt]
