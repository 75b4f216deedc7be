version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
  settings:
    misspell:
      ignore-rules: [modelled, modelling]
formatters:
  enable: [gofmt]
