# A nightly run in four shards, for .github/workflows. The machines have d3dconform and the driver installed.
name: d3dconform
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read

jobs:
  shard:
    runs-on: [self-hosted, linux]
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v4
      # Divergences (status 1) are for the last job to judge. Only a run that could not run fails here.
      - run: d3dconform run --target wine --driver /opt/driver --baseline ci/baseline.txt --flakes ci/flakes.txt --shard "$SHARD/4" --run-id "$GITHUB_RUN_ID" --out "shards/$SHARD" || test $? = 1
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shards/${{ matrix.shard }}

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: [self-hosted, linux]
    steps:
      # This also clears out what the machine's last job left.
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - uses: actions/cache/restore@v4
        with:
          path: previous
          key: d3dconform-${{ github.run_id }}
          restore-keys: d3dconform-
      - run: d3dconform merge --out results shards/*
      # If only this job is run again, the cache already holds tonight's results.
      - if: ${{ !cancelled() }}
        run: test ! -d previous || cmp -s previous/results.json results/results.json || d3dconform diff --markdown previous results >> "$GITHUB_STEP_SUMMARY" || test $? = 1
      - if: ${{ !cancelled() }}
        run: test -d results && mkdir -p previous && cp results/results.json previous
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }}
        with:
          path: previous
          key: d3dconform-${{ github.run_id }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: results
          path: results
