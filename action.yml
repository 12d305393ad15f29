name: Gainsay
description: Shows what a pull request makes behave differently. It builds and runs the pull request's code.

inputs:
  command:
    description: What to run on the pull request, `diff` or `mutate`.
    default: diff
  base:
    description: The old side. By default, the branch that the pull request is to be merged into.
    default: ''
  args:
    description: More arguments for the command, such as `--budget 5m --skip 'com.acme.generated.*'`.
    default: ''
  fail-on:
    description: What fails the step, as for `--fail-on`. By default, what fails the command.
    default: ''
  working-directory:
    description: The folder of the project.
    default: .
  shard:
    description: One share of the methods, such as 3/16. The step then only writes `json`, for a later step to merge.
    default: ''
  merge:
    description: A folder with the `json` of every shard, to report on in place of running the command.
    default: ''

outputs:
  json:
    description: The path of the report as JSON.
    value: ${{ steps.gainsay.outputs.json }}
  markdown:
    description: The path of the report as Markdown, which is also the job's summary.
    value: ${{ steps.gainsay.outputs.markdown }}
  sarif:
    description: The path of the report as SARIF.
    value: ${{ steps.gainsay.outputs.sarif }}

runs:
  using: composite
  steps:
    # Inputs travel as variables, so that none is ever read as shell code.
    - id: gainsay
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_MERGE: ${{ inputs.merge }}
      run: bash "$GITHUB_ACTION_PATH/distribution/action.sh"
