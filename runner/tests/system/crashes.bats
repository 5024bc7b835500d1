#!/usr/bin/env bats
# A run survives a driver that crashes, hangs, fails by chance or cannot make a device.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/misbehaving/cases.bash
source "$SOURCE_DIR/runner/tests/misbehaving/cases.bash"

MISBEHAVING_RUN=("$RUNNER" run --driver "$BINARY_DIR/tests/misbehaving")

run_cases() {
    "${MISBEHAVING_RUN[@]}" --cases cases.json "$@"
}

# write_feature_levels FEATURE-LEVEL...: a harmless case for each.
write_feature_levels() {
    write_cases "$(step BEHAVES)"
    jq '.[0] as $case | $ARGS.positional | to_entries | map($case + {name: "t.\(.key)", device: {level: .value}})' \
        cases.json --args "$@" >edited.json
    mv edited.json cases.json
}

# reason_of INDEX
reason_of() {
    jq -r ".cases[$1].reason" results/results.json
}

@test "a crash, a hang or a lost device costs only its own case" {
    write_disasters
    run -1 run_cases --timeout 1.5
    refute_output --partial chatter
    assert_equal "$(statuses)" "Pass Crash Pass Timeout Pass Crash Pass Crash Pass"
    assert_equal "$(reason_of 1)" "signal 11 (SIGSEGV) in step 2"
    assert_equal "$(jq -r '.cases[1].output' results/results.json)" 'last words ?of the driver'
    assert_equal "$(reason_of 3)" "no answer within 1.5 s in step 2"
    assert_regex "$(reason_of 5)" "^the device was removed in step 2"
    assert_equal "$(reason_of 7)" "signal 6 (SIGABRT) in step 2"
}

@test "a driver that exits quietly has crashed" {
    write_cases "$(step CHATTERS)" "$(step BEHAVES), $(step EXITS)"
    run -1 run_cases --jobs 1 --verbose
    assert_output --partial "chatter 4997, chatter 4998,"
    assert_equal "$(statuses)" "Pass Crash"
    assert_equal "$(reason_of 1)" "exit status 0 in step 2"
}

@test "a retry tells a failure from a flake, and from a case that an earlier one spoiled" {
    write_cases "$(step FAILS)" "$(step FAILS_ONCE)" "$(step POISONS)" "$(step BEHAVES)"
    run -1 run_cases --jobs 1
    assert_equal "$(statuses)" "Fail Flake Pass Flake"
    assert_output --partial "t.3: Fail straight after t.2"
}

@test "retries that share a worker do not blame the cases that one of them spoils" {
    local alone fails cases=()
    alone=$(grep -oP 'RETRIES_ALONE = \K\d+' "$SOURCE_DIR/runner/schedule/retries.h")
    fails=$(step FAILS)
    for _ in $(seq "$alone"); do
        cases+=("$fails")
    done
    write_cases "${cases[@]}" "$(step FAILS_AND_POISONS)" "$(step BEHAVES)" "$(step BEHAVES)" "$(step BEHAVES)"
    # Cases run in order of name, so the numbers need the same length.
    jq 'to_entries | map(.value + {name: "t.\(100 + .key)"})' cases.json >edited.json
    mv edited.json cases.json
    run -1 run_cases --jobs 1
    assert_regex "$(statuses)" "^(Fail ){$((alone + 1))}Flake Flake Flake$"
}

@test "listed crashes, hangs and flakes are not held against the driver" {
    write_cases "$(step CRASHES)" "$(step HANGS)" "$(step FAILS_ONCE)"
    echo t.0,Crash >fails.txt
    printf '%s\n' '# Hangs the GPU.' 't\.1' >skips.txt
    echo 't\.2' >flakes.txt
    run -0 run_cases --baseline fails.txt --skips skips.txt --flakes flakes.txt
    assert_equal "$(statuses)" "ExpectedFail Skip KnownFlake"
    assert_equal "$(reason_of 1)" "Hangs the GPU."
    run -2 run_cases t.1 --skips skips.txt
}

@test "a feature level above the device's is skipped, and a missing one below it fails" {
    write_feature_levels 11_0 10_0 9_3
    MISBEHAVE=only-10_0 run -1 run_cases
    assert_equal "$(statuses)" "Skip Pass Fail"
    assert_regex "$(reason_of 0)" "needs feature level 11_0, and the device offers 10_0"
    assert_output --partial "D3D11CreateDevice returned 0x80004005"
}

@test "a crash in device creation costs only the cases that need that device" {
    write_feature_levels 10_0 11_0 10_0
    MISBEHAVE=crash-at-10_0 run -1 run_cases
    assert_equal "$(statuses)" "Crash Pass Crash"
    assert_equal "$(reason_of 0)" "signal 11 (SIGSEGV) while creating the device"
}

@test "device creation does not count against a case's timeout" {
    write_feature_levels 11_0 10_0
    MISBEHAVE=slow-start run -0 run_cases --jobs 1 --timeout 0.8
    assert_equal "$(statuses)" "Pass Pass"
}

@test "a run without a device that it needs never passes" {
    write_cases "$(step BEHAVES)"
    cat >d3d12.json <<'END'
{"name": "t.d3d12", "device": {"api": "d3d12"}, "steps": [
  {"call": "CreateCommittedResource", "desc": {"Width": 8, "Height": 4, "Format": "R8_UINT"}}]}
END
    MISBEHAVE=no-d3d12 run -1 run_cases --cases d3d12.json
    assert_equal "$(statuses)" "Pass Missing"
    assert_output --partial "no d3d12 device: D3D12CreateDevice returned 0x80004005"

    MISBEHAVE=no-d3d12 run -2 "${MISBEHAVING_RUN[@]}" --cases d3d12.json
    assert_output --partial "no d3d12 device"
    run -2 "$RUNNER" baseline results
    assert_output --partial "is from an earlier run"
}

@test "an interrupted run keeps its results" {
    for signal in INT TERM; do
        rm -rf run results
        run -1 interrupt_hung_run $signal "${MISBEHAVING_RUN[@]}"
        assert_equal "$(statuses)" "Pass Missing Missing"
        assert_nothing_left
    done
}

@test "a killed run takes its hung worker along" {
    run -137 interrupt_hung_run KILL "${MISBEHAVING_RUN[@]}"
    assert_nothing_left_soon
}

@test "a driver that cannot start shows its last output" {
    write_cases "$(step BEHAVES)"
    touch no-device
    run -2 run_cases --jobs 1
    assert_output --partial "the display has gone"
}

@test "a worker that is killed from outside is no crash of the driver" {
    write_cases "$(step IS_KILLED)" "$(step BEHAVES)" "$(step IS_KILLED '"undefined": true')"
    run -1 run_cases --jobs 1
    assert_equal "$(statuses)" "Missing Pass Missing"
}

@test "when no device can be had any more, the cases are missing" {
    write_cases "$(step BEHAVES)" "$(step CRASHES_FOR_GOOD)" "$(step BEHAVES)"
    run -1 run_cases --jobs 1
    assert_equal "$(statuses)" "Pass Missing Missing"
    run jq -r '.cases[1].reason' results/results.json
    assert_output --partial SIGSEGV
}
