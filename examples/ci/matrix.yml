# A pull request's diff on four runners. Copy it to .github/workflows, and see docs/pull-requests.md for OWNER and COMMIT.
name: Gainsay
on: pull_request

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - id: gainsay
        uses: OWNER/gainsay@COMMIT
        with:
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
          args: --budget 5m
      - uses: actions/upload-artifact@v4
        with:
          name: gainsay-${{ matrix.shard }}
          path: ${{ steps.gainsay.outputs.json }}
          overwrite: true

  report:
    needs: shard
    # Also after a shard has failed: a skipped job would pass as a required check, and merging names what is missing.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/download-artifact@v5
        with:
          pattern: gainsay-*
          merge-multiple: true
          path: shards
      - uses: OWNER/gainsay@COMMIT
        with:
          merge: shards
