#!/usr/bin/env bash
# The one step of ../action.yml. A whole run is shard 1/1, so that one search gives the report in every format.
set -euo pipefail

gainsay=$GITHUB_ACTION_PATH/gainsay
out=$(mktemp -d "$RUNNER_TEMP/gainsay.XXXXXX")

refuse() {
  printf 'gainsay: %s\n' "$1" >&2
  exit 2
}

# A finding, or a change that was not examined, is judged once, at the end.
despite_findings() {
  "$gainsay" "$@" || { code=$? && [[ $code == [14] ]]; } || exit "$code"
}

# The runner obeys lines of the log such as ::error::, and an example may hold any text.
resume=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$resume"
exec 2>&1
trap 'echo; echo "::$resume::"' EXIT

# The last step judges, so it is the one to get a --fail-on among the arguments.
xargs printf '%s\n' <<<"$INPUT_ARGS" >"$out/words" || refuse "The input 'args' has a quote that is not closed: close it."
arguments=()
fail_on=
while IFS= read -r word; do
  case $word in
    '') ;;
    --fail-on=*) fail_on+=,${word#*=} ;;
    --fail-on)
      IFS= read -r word || refuse "The input 'args' ends in --fail-on: say what fails the step."
      fail_on+=,$word
      ;;
    *) arguments+=("$word") ;;
  esac
done <"$out/words"
fail_on=${fail_on:-$INPUT_FAIL_ON}
fail_on=${fail_on#,}

if [ -n "$INPUT_MERGE" ]; then
  reports=("$INPUT_MERGE"/*.json)
  [ -f "${reports[0]}" ] || refuse "There are no reports in $INPUT_MERGE: download the shards' artifacts to it."
else
  base=${INPUT_BASE:-${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF}}
  [ -n "$base" ] || refuse "This is no pull request, so there is no branch to compare with: give the input 'base'."
  shard=${INPUT_SHARD:-1/1}
  reports=("$out/shard-${shard//\//-of-}.json")
  [[ $INPUT_COMMAND =~ ^(diff|mutate)$ ]] || refuse "The input 'command' is neither diff nor mutate: give one of them."
  despite_findings "$INPUT_COMMAND" "$base" --shard "$shard" --format json --output "${reports[0]}" ${arguments[@]+"${arguments[@]}"}
  [ -s "${reports[0]}" ] || refuse "No report was written: see the lines above."
  if [ -n "$INPUT_SHARD" ]; then
    echo "json=${reports[0]}" >>"$GITHUB_OUTPUT"
    exit
  fi
fi

for output in json:json markdown:md sarif:sarif; do
  file=$out/gainsay.${output#*:}
  despite_findings merge "${reports[@]}" --format "${output%:*}" --output "$file"
  echo "${output%:*}=$file" >>"$GITHUB_OUTPUT"
done
cat "$out/gainsay.md" >>"$GITHUB_STEP_SUMMARY"
"$gainsay" merge "${reports[@]}" ${fail_on:+--fail-on "${fail_on// /}"}
