# Comments on a pull request, from a fork too, with the report that the workflow "Gainsay" left as an artifact.
# It runs from the default branch with a write token, so it checks nothing out and runs nothing of the pull request's.
name: Gainsay comment
on:
  workflow_run:
    workflows: [Gainsay]
    types: [completed]

permissions:
  actions: read
  pull-requests: write

jobs:
  comment:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      contains(fromJSON('["success", "failure"]'), github.event.workflow_run.conclusion)
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: gainsay-report
          path: ${{ runner.temp }}/report
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      # The pull request could have written anything into the artifact, so its number is asked of GitHub.
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          HEAD: ${{ github.event.workflow_run.head_repository.owner.login }}:${{ github.event.workflow_run.head_branch }}
          SHA: ${{ github.event.workflow_run.head_sha }}
        run: |
          number=$(gh api --method GET "repos/$GH_REPO/pulls" --raw-field head="$HEAD" \
            --jq 'map(select(.head.sha == env.SHA))[0].number // empty')
          [ -z "$number" ] || gh pr comment "$number" --body-file "$RUNNER_TEMP/report/gainsay.md"
