#!/usr/bin/env bats
# Results and baselines that release 0.1.0 stored still open, and damaged results are refused with the cause.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/system/runs.bash
source "$BATS_TEST_DIRNAME/runs.bash"

# Release 0.1.0 wrote the baseline and the two results here. They must never be changed to suit a later release.
RELEASED=$SOURCE_DIR/runner/tests/report/version-1/nights

@test "a baseline of release 0.1.0 still holds, and a refresh only adds comments" {
    cp "$RELEASED"/{cases.json,baseline.txt,skips.txt} .
    run -0 run_cases --baseline baseline.txt --skips skips.txt
    assert_output --partial "2 passed, 0 failed, 1 skipped, 3 failed as expected"
    run -0 "$RUNNER" diff "$RELEASED/with-baseline.json" results
    run -0 "$RUNNER" baseline results --out baseline.txt
    run -1 diff "$RELEASED/baseline.txt" baseline.txt
    assert_output $'0a1,2\n> # d3d11 feature level: 11_0\n> \n1a4\n> # impact: crash\n'\
$'6a10,11\n> # other rules: none\n> # impact: missing'
}

@test "results of release 0.1.0 open whole, and tell a lost feature level from a skip list" {
    run -0 "$RUNNER" merge --out merged "$RELEASED/with-baseline.json"
    diff "$RELEASED/with-baseline.json" merged/results.json
    "$RUNNER" baseline "$RELEASED/with-baseline.json" | grep -vE '^# (other rules|impact: crash)' |
        diff - "$RELEASED/baseline.txt"
    run -1 "$RUNNER" diff "$RELEASED/with-baseline.json" "$RELEASED/up-to-10_0.json"
    assert_output --partial "2 regressions, 0 fixes"
}

@test "the sample of format version 1 opens and loses nothing" {
    run -1 "$RUNNER" merge --out out "$RELEASED/../results.json"
    diff "$RELEASED/../results.json" out/results.json
}

# damaged SED-SCRIPT MESSAGE
damaged() {
    sed "$1" out/results.json >bad.json
    run -2 "$RUNNER" diff out bad.json
    assert_output --partial "$2"
}

@test "damaged results are refused with the cause" {
    run -1 record out a.1:Fail a.2 "a.3:Skip:cause=no 8x" "b.1:Crash:cause=signal 11" b.2:Fail b.3:Warn
    damaged 's/"version": 1/"version": 2/' 'version 2 is from a newer d3dconform'
    damaged 's/d3dconform results/other/' 'not the results.json of a d3dconform run'
    damaged 's/"shard": 1/"shard": 0/' 'no shard 0 of 1'
    damaged '/"target"/d' 'bad.json: "target" is missing'
    damaged 's/"status":"Skip"/"status":"Skop"/' \
        "bad.json:$(sed -n '/"status":"Skip"/=' out/results.json): \"status\": \"Skop\" is not one of its values"
    damaged 's/"outcome":"Skip"/"outcome":"Flake"/' 'cannot be an "outcome"'
    damaged 's/"outcome":"Skip"/"outcome":"Fail"/' 'the outcome Fail cannot have the status Skip'
    damaged 's/"step":1/"step":-1/' '"divergences": item 1: "step": needs a whole number'
    damaged 's/"a.2"/"a.1"/' 'a.1 has two results'
    damaged 's/"a.2"/"a,2"/' "cannot be a case's name"
    damaged 's/"finished": true/"finished": false/' 'journal.jsonl: cannot read it'
    damaged "\$d" 'the file ends before its JSON does'
}
