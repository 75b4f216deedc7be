name: verify-docs
description: Test the sentences and examples of docs against real Kafka clients.

inputs:
  docs:
    description: Directory of the pages, in Markdown or built HTML.
    default: docs
  features:
    description: Directory of the Gherkin features.
    default: features
  kafka:
    description: The broker, one of local, container, embedded, auto or HOST:PORT.
    default: local
  trust-docs:
    description: Let examples and settings reach the broker at HOST:PORT, where they can change any topic or group.
    default: "false"
  with:
    description: >-
      Other releases to run on, each NAME=VERSION, with spaces, commas or line breaks between. latest alone is for all.
      To choose that of kafka, set the input kafka to local.
  since:
    description: Run only the claims that changed since the merge base with this ref. Needs full history.
  cover-new:
    description: With since, fail when a new or changed sentence has no scenario, on any page.
    default: "false"
  strict:
    description: Fail for each quote, value or outcome that no quoted title has.
    default: "false"
  shard:
    description: Run part I of N, written I/N.
  json:
    description: File to write the results to.
  junit:
    description: File to write JUnit XML to.
  site:
    description: Directory to write the site to.
  min-coverage:
    description: Fail when coverage is below this percentage.
  mode:
    description: >-
      verify runs the scenarios. report merges the JSON files in the results directory.
      setup only installs what scenarios need and puts verify-docs on PATH.
    default: verify
  results:
    description: In report mode, the directory that holds the shards' JSON files.
    default: results
  annotate:
    description: Write annotations and a job summary. Turn it off in shards whose results a later job reports.
    default: "true"

runs:
  using: composite
  steps:
    # hashFiles cannot see this action's checkout when another repository uses it.
    - id: source
      name: Find this action's checkout
      shell: bash
      env:
        ACTION_PATH: ${{ github.action_path }}
      run: |
        cd "$ACTION_PATH/../../.."
        digest() { shasum -a 256 | cut -c 1-16; }
        {
          echo "root=$PWD"
          echo "modules=$(cat go.mod go.sum | digest)"
          echo "pins=$(find testenv/drivers -type f \( -name pom.xml -o -name '*.txt' \) -exec shasum -a 256 {} + | sort | digest)"
        } >>"$GITHUB_OUTPUT"

    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ steps.source.outputs.root }}/go.mod
        cache: false

    - name: Cache Go modules and builds
      uses: actions/cache@v5
      with:
        path: |
          ~/go/pkg/mod
          ~/.cache/go-build
        key: verify-docs-go-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.modules }}

    - name: Build verify-docs
      shell: bash
      env:
        ROOT: ${{ steps.source.outputs.root }}
        CGO_ENABLED: "0"
      run: |
        go build -C "$ROOT" -o "$RUNNER_TEMP/verify-docs-bin/verify-docs" ./cmd/verify-docs
        echo "$RUNNER_TEMP/verify-docs-bin" >>"$GITHUB_PATH"

    - if: inputs.mode != 'report'
      uses: actions/setup-java@v5
      with:
        distribution: temurin
        java-version: "17"
        overwrite-settings: false

    - if: inputs.mode != 'report'
      id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.11"

    # The private Python environment links to its interpreter, so the key names that version.
    - if: inputs.mode != 'report'
      id: restore
      name: Restore jars and Python packages
      uses: actions/cache/restore@v5
      with:
        path: |
          ~/.m2/repository
          ~/.cache/verify-docs
        key: verify-docs-${{ runner.os }}-${{ runner.arch }}-${{ steps.python.outputs.python-version }}-${{ steps.source.outputs.pins }}-
        restore-keys: verify-docs-${{ runner.os }}-${{ runner.arch }}-${{ steps.python.outputs.python-version }}-${{ steps.source.outputs.pins }}-

    - if: inputs.mode != 'report'
      name: Install missing system packages
      shell: bash
      env:
        ROOT: ${{ steps.source.outputs.root }}
      run: make -C "$ROOT" deps

    - if: inputs.mode != 'setup'
      name: Run verify-docs
      shell: bash
      env:
        ACTION_PATH: ${{ github.action_path }}
        INPUT_DOCS: ${{ inputs.docs }}
        INPUT_FEATURES: ${{ inputs.features }}
        INPUT_KAFKA: ${{ inputs.kafka }}
        INPUT_TRUST_DOCS: ${{ inputs.trust-docs }}
        INPUT_WITH: ${{ inputs.with }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_COVER_NEW: ${{ inputs.cover-new }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_JSON: ${{ inputs.json }}
        INPUT_JUNIT: ${{ inputs.junit }}
        INPUT_SITE: ${{ inputs.site }}
        INPUT_MIN_COVERAGE: ${{ inputs.min-coverage }}
        INPUT_MODE: ${{ inputs.mode }}
        INPUT_RESULTS: ${{ inputs.results }}
        INPUT_ANNOTATE: ${{ inputs.annotate }}
      run: bash "$ACTION_PATH/run.sh"

    # A run downloads only what its selection needs, and a saved cache never changes.
    # So the key names the contents, and a run that added to them saves a new cache.
    - if: ${{ !cancelled() && inputs.mode == 'verify' && steps.restore.outcome == 'success' }}
      id: downloads
      name: List the downloads
      shell: bash
      run: |
        mkdir -p ~/.m2/repository ~/.cache/verify-docs
        find ~/.m2/repository ~/.cache/verify-docs -name '*.jar' -o -name '*.dist-info' | sort >"$RUNNER_TEMP/verify-docs-downloads"
        if [[ -s $RUNNER_TEMP/verify-docs-downloads ]]; then
          echo "digest=$(shasum -a 256 <"$RUNNER_TEMP/verify-docs-downloads" | cut -c 1-16)" >>"$GITHUB_OUTPUT"
        fi

    - if: ${{ !cancelled() && steps.downloads.outputs.digest && !endsWith(steps.restore.outputs.cache-matched-key, steps.downloads.outputs.digest) }}
      name: Save jars and Python packages
      uses: actions/cache/save@v5
      with:
        path: |
          ~/.m2/repository
          ~/.cache/verify-docs
        key: ${{ steps.restore.outputs.cache-primary-key }}${{ steps.downloads.outputs.digest }}
