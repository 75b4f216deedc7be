version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, misspell, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
  settings:
    # Imports point down the layout in docs/developing.md. Go itself keeps the rest of the module out of cmd.
    # Each rule lists all that its files may import from this module.
    depguard:
      rules:
        testenv:
          # The delay test needs both the steps and the drivers, which only testenv can see.
          files: ["${base-path}/testenv/**", "!${base-path}/testenv/rest_test.go"]
          list-mode: lax
          deny: &layout [{pkg: verifydocs, desc: "imports point down the layout in docs/developing.md"}]
          allow:
            - verifydocs/testenv
            - verifydocs/internal/avroguard
            - verifydocs/internal/blame
            - verifydocs/internal/diagnose
            - verifydocs/internal/history
            - verifydocs/internal/memo
            - verifydocs/internal/model
            - verifydocs/internal/secret
            - verifydocs/internal/shell
            - verifydocs/internal/suggest
            - verifydocs/internal/testkit
            - verifydocs/internal/versions
        internal:
          files: ["${base-path}/internal/**"]
          list-mode: lax
          deny: *layout
          allow: [verifydocs/internal/]
        below-claims:
          files: ["${base-path}/internal/**", "!${base-path}/internal/claims/**", "!$test"]
          deny: [{pkg: verifydocs/internal/claims, desc: "claims is above the rest of internal"}]
        page-feature-history:
          files: ["${base-path}/internal/{page,feature,history}/**", "!$test"]
          list-mode: lax
          deny: *layout
          allow:
            - verifydocs/internal/lists
            - verifydocs/internal/memo
            - verifydocs/internal/model
            - verifydocs/internal/shell
            - verifydocs/internal/suggest
            - verifydocs/internal/versions
        model:
          files: ["${base-path}/internal/{model,blame,lists,memo,shell,source,suggest,versions}/**", "!$test"]
          list-mode: lax
          deny: *layout
          allow: [verifydocs/internal/memo, verifydocs/internal/shell, verifydocs/internal/versions]
    misspell:
      ignore-rules: [modelled, modelling]
formatters:
  enable: [gofmt]
