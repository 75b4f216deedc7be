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
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/verify-docs
        with:
          kafka: ${{ matrix.kafka }}
          min-coverage: 80
          json: site/results.json
          site: site
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: site-${{ matrix.kafka }}
          path: site/
          overwrite: true

  scenarios:
    name: Every deliberate break
    runs-on: ubuntu-latest
    timeout-minutes: 300
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/verify-docs
        with:
          mode: setup
      - run: make verify-scenarios
