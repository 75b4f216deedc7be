name: Weekly

# Software drifts when prose does not, so this runs everything.
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  verify:
    name: Whole guide, ${{ matrix.kafka }} Kafka
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        kafka: [container, local]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/verify-docs
        with:
          kafka: ${{ matrix.kafka }}
          strict: true
          min-coverage: 80
          json: site/results.json
          site: site
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: site-${{ matrix.kafka }}
          path: site/
          overwrite: true
      - if: matrix.kafka == 'local'
        uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - name: Look at every proof and picture in a browser
        if: matrix.kafka == 'local'
        run: make test-site RESULTS=site/results.json

  versions:
    name: Whole guide, ${{ matrix.name }} releases
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: latest
            with: latest
          - name: older
            with: kafka=3.9 java=3.9 librdkafka=2.3
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/verify-docs
        with:
          kafka: local
          with: ${{ matrix.with }}
          json: results/${{ matrix.name }}.json
          annotate: false
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: results-${{ matrix.name }}
          path: results/
          overwrite: true

  by-version:
    name: Claims by version
    needs: [verify, versions]
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          pattern: "{results-*,site-local}"
          path: results
          merge-multiple: true
      - uses: ./.github/actions/verify-docs
        with:
          mode: report

  scenarios:
    name: Every deliberate break
    runs-on: ubuntu-latest
    timeout-minutes: 300
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - uses: ./.github/actions/verify-docs
        with:
          mode: setup
      - run: make verify-scenarios

  releases:
    name: Every scenario of the releases, and 200 seeds of the delay test
    runs-on: ubuntu-latest
    timeout-minutes: 70
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - uses: ./.github/actions/verify-docs
        with:
          mode: setup
      - run: VERIFY_DOCS_COMPAT=all go test -count=1 -timeout 30m ./cmd/verify-docs/internal/compat
      - run: go test -timeout 25m ./testenv -run NoDelay -seeds 200

  # Homebrew builds no new bottles for Intel Macs and would compile its packages, so this job installs none.
  intel-mac:
    name: Whole guide on an Intel Mac, without Homebrew
    runs-on: macos-26-intel
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - run: make verify-docs INSTALL=no KAFKA=local ARGS="--allow-incomplete --json results.json"
      - name: Require that only kcat and librdkafka's headers were missing
        run: |
          jq -e '[.claims[].scenarios[]? | select(.status == "not-run" and .cause != "out-of-range")
            | select(.remedy // "" | test("^brew install( kcat| librdkafka)+$") | not) | .reason]
            | unique | ., length == 0' results.json

  gazette:
    name: The Dekaf model against real Gazette
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
          cache-dependency-path: testenv/gazette/go.sum
      - run: make test-gazette

  vulnerabilities:
    name: Known vulnerabilities
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: stable # govulncheck judges the standard library too
      - run: .ci/vulncheck
