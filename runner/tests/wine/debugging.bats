#!/usr/bin/env bats
# Backtraces, --dump and --in-process with --target wine.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/misbehaving/cases.bash
source "$SOURCE_DIR/runner/tests/misbehaving/cases.bash"

run_cases() {
    "$FAST_RUNNER" run --target wine --driver "$WIN64_DIR/tests/misbehaving" --cases cases.json --jobs 1 "$@"
}

@test "a crash has a backtrace that names the driver's functions" {
    write_cases "$(step CALLS_NULL)" "$(step ABORTS)" "$(step COMPLAINS)"
    printf '%s\n' t.0,Crash t.1,Crash >baseline.txt
    run -0 run_cases --baseline baseline.txt
    run -0 jq -r '.cases[0].backtrace[]' results/results.json
    assert_line --index 1 --regexp '^d3d11\.dll\+0x[0-9A-F]+ (misbehave|create_texture)'
    assert_line --regexp '^d3dconform\.exe\+0x[0-9A-F]+$'
    run -0 jq -r '.cases[1].backtrace[]' results/results.json
    assert_output --regexp $' abort\nd3d11\\.dll\\+0x'
    assert_equal "$(jq -r '.cases[2].output' results/results.json)" "a complaint about this case"
}

@test "--in-process runs the Windows runner under the wrapper, and its reports are those of the wine target" {
    write_cases "$(step BEHAVES '"as": "t"'), {\"fill\": \"t\", \"with\": \"noise\"},
        {\"check\": \"t\", \"is\": \"color\", \"color\": [0, 0, 0, 0]}"
    # shellcheck disable=SC2016 # The name must reach the runner as it is.
    local folder='my $dump; é'
    run -1 run_cases --in-process --wrapper 'env WINEDEBUG=-all,+d3d11 wine' --dump "$folder" --out "$PWD/results"
    assert_line --regexp 'BeginEvent .*L"t\.0"'
    assert_line --regexp 'BeginEvent .*L"step 1: t = CreateTexture2D'
    assert_equal "$(jq -r '.target, .cases[0].status' results/results.json)" $'wine\nFail'
    assert_regex "$(jq -r .rerun results/results.json)" "$FAST_RUNNER run --target wine --driver "
    [[ -s $folder/t.0.step3.actual.dds ]]

    run -1 run_cases --dump from-worker
    cmp from-worker/t.0.step3.actual.dds "$folder/t.0.step3.actual.dds"
}

@test "under winedbg, a crash stops in the driver" {
    write_cases "$(step CRASHES)"
    run run_cases --in-process --wrapper winedbg <<<$'cont\nbt\nquit'
    assert_output --partial "page fault on write access"
    assert_line --regexp '^=>0 .* in d3d11'
}
