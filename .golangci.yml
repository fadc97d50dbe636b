version: "2"
run:
  build-tags: [long]
linters:
  default: standard
  enable: [errorlint, unconvert, unparam]
  exclusions:
    generated: strict
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
