version: "2"
linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bodyclose
    - errorlint # ACK compares some errors by identity, so each such comparison must be meant.
    - gocritic
    - nilerr # A swallowed error here can mean a write on a guess.
    - noctx
    - nolintlint
    - revive # Exported names have comments.
    - testifylint
    - unconvert
  settings:
    nolintlint: {require-explanation: true, require-specific: true}
  exclusions:
    presets: [std-error-handling] # Close and Fprint
    rules:
      # Its methods only satisfy ACK's interfaces.
      - {path: internal/acktest/widget.go, linters: [revive], text: should have comment}
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports: {local-prefixes: [github.com/ack-ignore/ackignore]}
