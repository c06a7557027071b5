version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      ignore-rules: [behaviour, colour]
  exclusions:
    presets: [std-error-handling]
    rules:
      # These hold other languages, stems, and what people mistype.
      - path: classify/phrase/metoo_|site/terms_test\.go
        linters: [misspell]
      # The linter does not know that the host calls a go:wasmexport function.
      - path: cmd/playground/exports_wasip1\.go
        linters: [unused]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/reactions/reactions]
