#!/usr/bin/env bash
# Calls verify-docs with the action's inputs, which arrive as INPUT_* variables.
set -euo pipefail

args=()

# flag NAME VALUE passes --NAME=VALUE, unless VALUE is empty.
flag() {
  if [[ -n $2 ]]; then args+=("--$1=$2"); fi
}

case $INPUT_MODE in
verify)
  flag docs "$INPUT_DOCS"
  flag features "$INPUT_FEATURES"
  flag kafka "$INPUT_KAFKA"
  flag trust-docs "${INPUT_TRUST_DOCS:-}"
  while read -r -d , choice; do flag with "$choice"; done < <(tr -s '[:space:]' , <<<"${INPUT_WITH:-}")
  flag since "$INPUT_SINCE"
  flag cover-new "$INPUT_COVER_NEW"
  flag strict "$INPUT_STRICT"
  flag shard "$INPUT_SHARD"
  ;;
report)
  args+=(report "$INPUT_RESULTS"/*.json)
  ;;
*)
  echo "::error::mode must be verify, report or setup"
  exit 2
  ;;
esac
flag json "$INPUT_JSON"
flag junit "$INPUT_JUNIT"
flag site "$INPUT_SITE"
flag min-coverage "$INPUT_MIN_COVERAGE"

if [[ $INPUT_ANNOTATE == false ]]; then export GITHUB_ACTIONS=false; fi
exec verify-docs "${args[@]}"
