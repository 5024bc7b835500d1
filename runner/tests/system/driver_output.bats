#!/usr/bin/env bats
# What a driver prints is kept with its case, and --fail-on-output turns it into a failure.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/misbehaving/cases.bash
source "$SOURCE_DIR/runner/tests/misbehaving/cases.bash"

run_cases() {
    "$RUNNER" run --driver "$BINARY_DIR/tests/misbehaving" --cases cases.json --jobs 1 "$@"
}

@test "each case keeps what it printed, on either stream, and nothing of its neighbours'" {
    local cases=() expected=()
    for _ in {1..15}; do
        cases+=("$(step COMPLAINS)" "$(step BEHAVES)" "$(step COMPLAINS_ON_STDOUT)")
    done
    write_cases "${cases[@]}"
    MISBEHAVE=complain-at-start run -0 run_cases
    expected=('[0,"a complaint about this case"]' '[1,null]' '[2,"complaint"]')
    run -0 jq -c '[.cases[] | [(.name[2:] | tonumber % 3), .output]] | unique[]' results/results.json
    assert_equal "${lines[*]}" "${expected[*]}"
}

@test "long output loses its middle, but every line is matched" {
    write_cases "$(step CHATTERS)" "$(step BEHAVES)"
    run -1 run_cases --fail-on-output 'chatter 2500,'
    assert_equal "$(statuses)" "Fail Pass"
    run -0 jq -r '.cases[0].output' results/results.json
    assert_line --index 0 "chatter 0,"
    assert_line --regexp '^\[[0-9]+ bytes left out\]$'
    assert_output --partial "chatter 4999,"
    refute_output --partial "chatter 2500,"
    ((${#output} < 16500))
}

@test "a match fails its case alone, even if it comes late, and a baseline can list it" {
    write_cases "$(step BEHAVES)" "$(step COMPLAINS)" "$(step BEHAVES)" "$(step COMPLAINS_LATE)" "$(step BEHAVES)"
    run -1 run_cases --fail-on-output never --fail-on-output 'compl\w+'
    assert_equal "$(statuses)" "Pass Fail Pass Fail Pass"
    assert_output --partial "--fail-on-output 'compl\w+'"
    run -0 jq -r '.cases[1].divergences[] | .rule, .cause, .actual' results/results.json
    assert_output $'api.driver-output\nthe driver prints "complaint"\na complaint about this case'

    "$RUNNER" baseline results --out baseline.txt
    run -0 run_cases --fail-on-output complaint --baseline baseline.txt
    assert_equal "$(statuses)" "Pass ExpectedFail Pass ExpectedFail Pass"
}

@test "a match that a fresh worker does not print is not confirmed" {
    write_cases "$(step BEHAVES)" "$(step COMPLAINS_ONCE)"
    run -1 run_cases --fail-on-output complaint
    assert_equal "$(statuses)" "Pass Flake"

    rm complained
    write_cases "$(step COMPLAINS_ONCE), $(step FAILS)"
    run -1 run_cases --fail-on-output complaint
    assert_equal "$(jq -r '.cases[0].divergences[].rule' results/results.json)" api.valid-call
}

@test "a match after an undefined call only warns" {
    write_cases "$(step COMPLAINS '"undefined": true')"
    run -0 run_cases --fail-on-output complaint
    assert_equal "$(statuses)" Warn
}

@test "a match while a device is created or released fails the run and no case" {
    write_cases "$(step BEHAVES)" "$(step COMPLAINS_AT_RELEASE)"
    run -1 run_cases --fail-on-output complaint
    assert_equal "$(cat results/failures.csv)" "_device-release,Fail"

    write_cases "$(step BEHAVES)"
    jq '. + [.[0] + {name: "t.1", device: {level: "10_0"}}]' cases.json >two.json
    mv two.json cases.json
    MISBEHAVE=complain-at-start run -1 run_cases --fail-on-output complaint
    assert_equal "$(cat results/failures.csv)" "_device-release,Fail"
    "$RUNNER" baseline results --out baseline.txt
    MISBEHAVE=complain-at-start run -0 run_cases --fail-on-output complaint --baseline baseline.txt
}

@test "a bad expression is refused" {
    write_cases "$(step BEHAVES)"
    run -2 run_cases --fail-on-output 'VUID('
    assert_output --partial '"VUID(" is not a regular expression'
    run -2 run_cases --fail-on-output ''
}

@test "--fail-on does not excuse a match" {
    write_cases "$(step COMPLAINS)"
    run -1 run_cases --fail-on-output complaint --fail-on crash
}

@test "merge refuses a shard whose output was not judged in the same way" {
    write_cases "$(step BEHAVES)" "$(step COMPLAINS)"
    run -0 run_cases --shard 1/2 --out 1 --fail-on-output complaint
    run -0 run_cases --shard 2/2 --out 2
    run -2 "$RUNNER" merge --out whole 1 2
    assert_output --partial "--fail-on-output expressions differ"
    run -1 run_cases --shard 2/2 --out 2 --fail-on-output complaint
    run -1 "$RUNNER" merge --out whole 1 2
    assert_equal "$(jq -c .fail_on_output whole/results.json)" '["complaint"]'
}
