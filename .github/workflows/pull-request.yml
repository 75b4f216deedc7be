name: Pull request

# Scenarios run the pages' examples, which are code from the pull request.
# Keep this on pull_request, with a read-only token and no secrets.
on: pull_request

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  verify:
    name: Shard ${{ matrix.shard }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/verify-docs
        with:
          strict: true
          since: origin/${{ github.base_ref }}
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
          json: results/shard-${{ matrix.shard }}.json
          annotate: false
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: results/
          overwrite: true

  report:
    name: Verdict
    needs: verify
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          merge-multiple: true
          path: results
      - uses: ./.github/actions/verify-docs
        with:
          mode: report
          min-coverage: 80
          json: site/results.json
          junit: site/junit.xml
          site: site
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: site
          path: site/
          overwrite: true
      - name: Require every shard to have succeeded
        if: needs.verify.result != 'success'
        run: exit 1

  scenarios:
    name: Sample of deliberate breaks
    runs-on: ubuntu-latest
    timeout-minutes: 30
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
      - run: make verify-scenarios SAMPLE=20 SEED="$GITHUB_RUN_NUMBER"

  compatibility:
    name: Compatibility with the release
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          # The test takes the release from history.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - uses: ./.github/actions/verify-docs
        with:
          mode: setup
      - run: go test -count=1 ./cmd/verify-docs/internal/compat

  site:
    name: The site in a browser
    runs-on: ubuntu-latest
    timeout-minutes: 20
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
      - run: make test-site

  races:
    name: Race detector
    runs-on: ubuntu-latest
    timeout-minutes: 30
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
      - run: make test-race

  macos:
    name: First run on macos-latest
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      # Not the action, which brings its own JDK and Python: this is the README's command, with Homebrew.
      - run: env -u JAVA_HOME make verify-docs KAFKA=local
