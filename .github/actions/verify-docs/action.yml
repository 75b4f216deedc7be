name: verify-docs
description: Test the sentences and examples of docs against real Kafka clients.

# An input that stands for a flag has no default here, since a flag would override verify-docs.yaml.
inputs:
  docs:
    description: Directory of the pages, in Markdown or built HTML. By default that of verify-docs.yaml, or docs.
  features:
    description: Directory of the Gherkin features. By default that of verify-docs.yaml, or features.
  kafka:
    description: >-
      The broker, one of local, container, embedded, auto or HOST:PORT. By default that of verify-docs.yaml, or local.
  trust-docs:
    description: Let examples and settings reach the broker at HOST:PORT, where they can change any topic or group.
  with:
    description: >-
      Other releases to run on, each NAME=VERSION, with spaces, commas or line breaks between. latest alone is for all.
      To choose that of kafka, set the input kafka to local.
  since:
    description: Run only the claims that changed since the merge base with this ref. Needs full history.
  cover-new:
    description: With since, fail when a new or changed sentence has no scenario, on any page.
  strict:
    description: Fail for each quote, value or outcome that no quoted title has.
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
  build:
    description: >-
      Bash commands that build the repository's own product. They run after the set-up, and only if a scenario will.
  java-version:
    description: The JDK to set up.
    default: "17"
  python-version:
    description: The Python to set up.
    default: "3.11"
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
      run: |
        cd "$GITHUB_ACTION_PATH/../../.."
        digest() { find "$@" -type f -exec shasum -a 256 {} + | sort | shasum -a 256 | cut -c 1-16; }
        {
          echo "root=$PWD"
          echo "sources=$(digest go.mod go.sum cmd docs features internal steps testenv ! -name '*_test.go' ! -path '*/testdata/*')"
          echo "modules=$(digest go.mod go.sum)"
          echo "pins=$(digest testenv/drivers \( -name pom.xml -o -name '*.txt' \))"
          # The job keeps its own Go if that is new enough, since its product may need it.
          if ! GOTOOLCHAIN=local GOWORK=off GOFLAGS='' go list -m >/dev/null 2>&1; then
            echo "go=~$(sed -n 's/^go //p' go.mod)"
          fi
        } >>"$GITHUB_OUTPUT"

    - id: binary
      name: Restore verify-docs
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/verify-docs-bin
        key: verify-docs-bin-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.sources }}

    - if: steps.binary.outputs.cache-hit != 'true' && steps.source.outputs.go != ''
      id: go
      name: Set up Go for the build
      uses: actions/setup-go@v7
      with:
        go-version: ${{ steps.source.outputs.go }}
        cache: false

    # These are apart from the job's own Go caches, whose read-only files could not be restored over.
    - if: steps.binary.outputs.cache-hit != 'true'
      name: Cache Go modules and builds
      uses: actions/cache@v6
      with:
        path: ${{ runner.temp }}/verify-docs-go
        key: verify-docs-go-${{ runner.os }}-${{ runner.arch }}-${{ steps.go.outputs.go-version }}-${{ steps.source.outputs.modules }}

    - if: steps.binary.outputs.cache-hit != 'true'
      name: Build verify-docs
      shell: bash
      env:
        ROOT: ${{ steps.source.outputs.root }}
      run: |
        export CGO_ENABLED=0 GOWORK=off GOFLAGS=-modcacherw
        export GOMODCACHE=$RUNNER_TEMP/verify-docs-go/modules GOCACHE=$RUNNER_TEMP/verify-docs-go/builds
        go build -C "$ROOT" -buildvcs=false -ldflags '-s -w' -o "$RUNNER_TEMP/verify-docs-bin/verify-docs" ./cmd/verify-docs

    # Saved at once, so that a job that fails leaves it for the next too.
    - if: steps.binary.outputs.cache-hit != 'true'
      name: Save verify-docs
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/verify-docs-bin
        key: ${{ steps.binary.outputs.cache-primary-key }}

    - name: Put verify-docs on PATH
      shell: bash
      run: echo "$RUNNER_TEMP/verify-docs-bin" >>"$GITHUB_PATH"

    - id: plan
      name: Find whether a scenario will run
      shell: bash
      env:
        INPUT_MODE: ${{ inputs.mode }}
        INPUT_DOCS: ${{ inputs.docs }}
        INPUT_FEATURES: ${{ inputs.features }}
        INPUT_KAFKA: ${{ inputs.kafka }}
        INPUT_TRUST_DOCS: ${{ inputs.trust-docs }}
        INPUT_WITH: ${{ inputs.with }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_COVER_NEW: ${{ inputs.cover-new }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_SHARD: ${{ inputs.shard }}
      run: bash "$GITHUB_ACTION_PATH/run.sh" plan

    - if: steps.plan.outputs.set-up == 'true' && steps.binary.outputs.cache-hit == 'true' && steps.source.outputs.go != ''
      name: Set up Go for examples
      uses: actions/setup-go@v7
      with:
        go-version: ${{ steps.source.outputs.go }}
        cache: false

    - if: steps.plan.outputs.set-up == 'true'
      name: Set up Java
      uses: actions/setup-java@v6
      with:
        distribution: temurin
        java-version: ${{ inputs.java-version }}
        overwrite-settings: false
        problem-matcher: false

    - if: steps.plan.outputs.set-up == 'true'
      id: python
      name: Set up Python
      uses: actions/setup-python@v7
      with:
        python-version: ${{ inputs.python-version }}

    # The private Python environment links to its interpreter, so the key names that version.
    - if: steps.plan.outputs.set-up == 'true'
      id: restore
      name: Restore jars and Python packages
      uses: actions/cache/restore@v6
      with:
        path: ~/.cache/verify-docs
        key: verify-docs-${{ runner.os }}-${{ runner.arch }}-${{ steps.python.outputs.python-version }}-${{ steps.source.outputs.pins }}-
        restore-keys: verify-docs-${{ runner.os }}-${{ runner.arch }}-${{ steps.python.outputs.python-version }}-${{ steps.source.outputs.pins }}-

    # doctor runs in this action's checkout, since the repository's own clients may not be built yet.
    - if: steps.plan.outputs.set-up == 'true'
      name: Install missing system packages
      shell: bash
      working-directory: ${{ steps.source.outputs.root }}
      run: verify-docs doctor --packages | xargs sh .ci/install-packages

    - if: steps.plan.outputs.set-up == 'true' && inputs.build != ''
      name: Build the product
      shell: bash
      env:
        INPUT_BUILD: ${{ inputs.build }}
      run: eval "$INPUT_BUILD"

    - if: inputs.mode != 'setup'
      name: Run verify-docs
      shell: bash
      env:
        INPUT_MODE: ${{ inputs.mode }}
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
        INPUT_RESULTS: ${{ inputs.results }}
        INPUT_ANNOTATE: ${{ inputs.annotate }}
      run: |
        # The setup actions' matchers would annotate what an example printed, beside our own annotation.
        printf '::remove-matcher owner=%s::\n' go python
        bash "$GITHUB_ACTION_PATH/run.sh"

    # A run downloads only what its selection needs, and a saved cache never changes.
    # So the key names the contents, and a run that added to them saves a new cache.
    - if: ${{ !cancelled() && inputs.mode == 'verify' && steps.restore.outcome == 'success' }}
      id: downloads
      name: List the downloads
      shell: bash
      run: |
        mkdir -p ~/.cache/verify-docs
        find ~/.cache/verify-docs -name '*.jar' -o -name '*.dist-info' | sort >"$RUNNER_TEMP/verify-docs-downloads"
        if [[ -s $RUNNER_TEMP/verify-docs-downloads ]]; then
          echo "digest=$(shasum -a 256 <"$RUNNER_TEMP/verify-docs-downloads" | cut -c 1-16)" >>"$GITHUB_OUTPUT"
        fi

    - if: ${{ !cancelled() && steps.downloads.outputs.digest != '' && !endsWith(steps.restore.outputs.cache-matched-key, steps.downloads.outputs.digest) }}
      name: Save jars and Python packages
      uses: actions/cache/save@v6
      with:
        path: ~/.cache/verify-docs
        key: ${{ steps.restore.outputs.cache-primary-key }}${{ steps.downloads.outputs.digest }}
