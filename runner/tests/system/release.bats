#!/usr/bin/env bats
# A driver that crashes or hangs while the devices are released at the end of a run.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/misbehaving/cases.bash
source "$SOURCE_DIR/runner/tests/misbehaving/cases.bash"

RUN=("$RUNNER" run --driver "$BINARY_DIR/tests/misbehaving" --cases cases.json --jobs 1)

@test "a crash fails the run, and names its place" {
    write_cases "$(step CRASHES_AT_RELEASE)" "$(step BEHAVES '"undefined": true')"
    run -1 "${RUN[@]}"
    assert_equal "$(statuses)" "Crash Pass Pass"
    assert_equal "$(cat results/failures.csv)" "_device-release,Crash"
    run jq -r '.cases[0].reason' results/results.json
    assert_output --regexp '^signal 11 \(SIGSEGV\) at address 0, called from llvmpipe\.so\+0x[0-9A-F]+ while releasing'
}

@test "a hang fails the run" {
    write_cases "$(step HANGS_AT_RELEASE)"
    run -1 "${RUN[@]}" --timeout 1
    assert_equal "$(cat results/failures.csv)" "_device-release,Timeout"
}

@test "an undefined call excuses it" {
    write_cases "$(step CRASHES_AT_RELEASE '"undefined": true')"
    run -0 "${RUN[@]}"
    assert_equal "$(statuses)" Pass
}

@test "a baseline lists it until a run of every case shows it fixed" {
    write_cases "$(step CRASHES_AT_RELEASE)" "$(step BEHAVES)"
    run -1 "${RUN[@]}" --out old
    "$RUNNER" baseline old --out baseline.txt
    run -0 "${RUN[@]}" --baseline baseline.txt
    assert_equal "$(statuses)" "ExpectedFail Pass Pass"
    refute_output --partial stale
    run -0 "${RUN[@]}" --baseline baseline.txt t.1

    write_cases "$(step BEHAVES)" "$(step BEHAVES)"
    run -1 "${RUN[@]}" --baseline baseline.txt
    assert_equal "$(statuses)" "UnexpectedImprovement Pass Pass"
    "$RUNNER" baseline results --out baseline.txt
    run -1 grep release baseline.txt
}

@test "skip and flake lists can name it" {
    write_cases "$(step CRASHES_AT_RELEASE)"
    echo '^_device-release$' >list.txt
    run -0 "${RUN[@]}" --flakes list.txt
    assert_equal "$(statuses)" "KnownFlake Pass"
    refute_output --partial stale
    run -0 "${RUN[@]}" --skips list.txt
    assert_equal "$(statuses)" Pass
}

@test "merge keeps one crash of several shards" {
    write_cases "$(step CRASHES_AT_RELEASE)" "$(step CRASHES_AT_RELEASE)" "$(step BEHAVES)"
    for shard in 1 2 3; do
        run "${RUN[@]}" --shard "$shard/3" --out "shard$shard"
    done
    run -1 "$RUNNER" merge --out results shard3 shard2 shard1
    assert_equal "$(statuses)" "Crash Pass Pass Pass"
}

@test "diff calls it a regression, and its end a fix" {
    write_cases "$(step BEHAVES)"
    run -0 "${RUN[@]}" --out good
    write_cases "$(step CRASHES_AT_RELEASE)"
    run -1 "${RUN[@]}" --out bad
    run -1 "$RUNNER" diff good bad
    assert_output --partial "1 regression, 0 fixes"
    run -0 "$RUNNER" diff bad good
    assert_output --partial "0 regressions, 1 fix"
}
