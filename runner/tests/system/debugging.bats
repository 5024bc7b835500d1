#!/usr/bin/env bats
# Backtraces, --repeat and --in-process.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/misbehaving/cases.bash
source "$SOURCE_DIR/runner/tests/misbehaving/cases.bash"

run_cases() {
    "$RUNNER" run --driver "$BINARY_DIR/tests/misbehaving" --cases cases.json --jobs 1 "$@"
}

@test "a crash has a backtrace that names the driver's functions" {
    write_cases "$(step CALLS_NULL)" "$(step ABORTS)" "$(step OVERFLOWS_STACK)" "$(step BEHAVES)"
    run -1 run_cases
    assert_equal "$(statuses)" "Crash Crash Crash Pass"
    assert_line --regexp '^ +stack +address 0$'
    run -0 jq -r '.cases[0].backtrace[]' results/results.json
    assert_line --index 1 --regexp '^llvmpipe\.so\+0x[0-9A-F]+ (misbehave|create_texture)'
    assert_line --regexp '^d3dconform\+0x[0-9A-F]+ execute_case$'
    run -0 jq -r '.cases[1].backtrace[]' results/results.json
    assert_line --regexp '^libc\.so\.6\+0x[0-9A-F]+ \w*abort$'
    assert_line --regexp ' execute_case$'
    run -0 jq -r '.cases[2].backtrace | length, .[20]' results/results.json
    assert_output --regexp $'^48\nllvmpipe\.so\+0x[0-9A-F]+ overflow_stack$'
}

@test "--repeat counts outcomes, and a case that sometimes fails is a flake" {
    write_cases "$(step BEHAVES)" "$(step FAILS_ONCE)" "$(step FAILS)"
    run -1 run_cases --repeat 70
    assert_line "t.0: 70 Pass"
    assert_line "t.1: 69 Pass, 1 Fail"
    assert_equal "$(statuses)" "Pass Flake Fail"
    assert_equal "$(jq -c '[.cases[].outcomes]' results/results.json)" '[{"Pass":70},{"Pass":69,"Fail":1},{"Fail":70}]'

    rm failed-once
    echo t.1 >flakes.txt
    run -0 run_cases t.1 --repeat 3 --flakes flakes.txt
    assert_equal "$(statuses)" KnownFlake
}

@test "--repeat keeps the gravest impact of a case that always fails" {
    write_cases "$(step BEHAVES), $(step POISONS '"returns": "E_INVALIDARG"')"
    run -0 run_cases --fail-on missing
    run -1 run_cases --fail-on missing --repeat 2
    assert_line "t.0: 2 Fail"
}

@test "--repeat goes on after a crash, and covers cases with an undefined call" {
    write_cases "$(step EXITS)" "$(step BEHAVES)" "$(step BEHAVES '"undefined": true')"
    run -1 run_cases --repeat 2
    assert_equal "$(jq -c '[.cases[].outcomes]' results/results.json)" '[{"Crash":2},{"Pass":2},{"Pass":2}]'
}

@test "--in-process lets a crash end the runner, and keeps the results so far" {
    write_cases "$(step BEHAVES)" "$(step CRASHES)"
    ulimit -c 0
    run -139 run_cases --in-process
    assert_line "d3dconform: running t.1"
    assert_output --partial "last words"
    grep -rq Pass results
}

@test "--in-process repeats cases" {
    write_cases "$(step FAILS_ONCE)"
    run -1 run_cases --in-process --repeat 3
    assert_line "t.0: 2 Pass, 1 Fail"
}

@test "--in-process, with its labels and waits, changes no verdict" {
    local patterns=(d3d12 view texture.transfer 'mips.cube' 'msaa.quality')
    "$FAST_RUNNER" run "${patterns[@]}" --strict-findings --out workers
    "$FAST_RUNNER" run "${patterns[@]}" --strict-findings --out alone --in-process 2>/dev/null
    diff <(cut -d , -f 1,2 workers/results.csv) <(cut -d , -f 1,2 alone/results.csv)
}

@test "options that make no sense are refused" {
    write_cases "$(step BEHAVES)"
    local count
    for count in 0 -1 2x 1000001; do
        run -2 run_cases --repeat "$count"
        assert_output --partial "--repeat takes a number"
    done
    run -2 run_cases --in-process --wrapper gdb
    assert_output --partial "--wrapper needs --target wine"
    run -2 run_cases --in-process --fail-on-output x
    assert_output --partial "cannot be used with --in-process"
}
