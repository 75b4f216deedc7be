#!/usr/bin/env bash
# Calls verify-docs with the action's inputs, which arrive as INPUT_* variables.
# With the argument plan, it only writes the output set-up: whether the job needs what scenarios run on.
set -euo pipefail

args=() # Before 4.4, bash takes an empty array for an unset one, hence the + where it is used.

# flag NAME VALUE passes --NAME=VALUE. An empty VALUE leaves the choice to verify-docs.yaml.
flag() {
  if [[ -n $2 ]]; then args+=("--$1=$2"); fi
}

# needs_set_up is true unless it is certain that no scenario will run. If the list fails, the run will say why.
needs_set_up() {
  local scenarios
  case $INPUT_MODE in
  setup) true ;;
  report) false ;;
  verify) ! scenarios=$(verify-docs --list ${args[@]+"${args[@]}"} 2>/dev/null) || [[ -n $scenarios ]] ;;
  esac
}

case $INPUT_MODE in
verify)
  # Where neither an input nor the file says otherwise, this gives --docs docs --features features --kafka local.
  export VERIFY_DOCS_ACTION=true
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
report | setup) ;;
*)
  echo "::error::mode must be verify, report or setup"
  exit 2
  ;;
esac

if [[ ${1:-} == plan ]]; then
  if needs_set_up; then echo set-up=true; else echo set-up=false; fi >>"$GITHUB_OUTPUT"
  exit
fi

if [[ $INPUT_MODE == report ]]; then args+=(report "$INPUT_RESULTS"/*.json); fi
flag json "$INPUT_JSON"
flag junit "$INPUT_JUNIT"
flag site "$INPUT_SITE"
flag min-coverage "$INPUT_MIN_COVERAGE"

if [[ $INPUT_ANNOTATE == false ]]; then export GITHUB_ACTIONS=false; fi
exec verify-docs ${args[@]+"${args[@]}"}
