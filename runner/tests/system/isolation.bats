#!/usr/bin/env bats
# Cases with undefined calls share a worker, and still neither spoil a result nor inherit damage.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/misbehaving/cases.bash
source "$SOURCE_DIR/runner/tests/misbehaving/cases.bash"

RUN=("$RUNNER" run --driver "$BINARY_DIR/tests/misbehaving" --cases cases.json --jobs 1)

# undefined MISBEHAVIOUR
undefined() {
    step "$1" '"undefined": true'
}

# A case that fails if an earlier one has broken FRAGILE.
victim() {
    echo "$(step FRAGILE), $(undefined BEHAVES)"
}

@test "passes and warnings need one worker for each direction" {
    local cases=()
    for _ in {1..5}; do
        cases+=("$(undefined BEHAVES)" "$(undefined FAILS)")
    done
    write_cases "${cases[@]}"
    MISBEHAVE=count-devices run -0 "${RUN[@]}"
    assert_equal "$(statuses)" "Pass Warn Pass Warn Pass Warn Pass Warn Pass Warn"
    # One more identifies the driver.
    assert_equal "$(wc -l <devices)" 3
}

@test "failures that are alike need one fresh worker between them" {
    local fails
    fails="$(step FAILS), $(undefined BEHAVES)"
    write_cases "$(undefined BEHAVES)" "$fails" "$fails" "$fails" "$(undefined BEHAVES)"
    MISBEHAVE=count-devices run -1 "${RUN[@]}"
    assert_equal "$(statuses)" "Pass Fail Fail Fail Pass"
    assert_equal "$(wc -l <devices)" 4
}

@test "damage from either side is not held against a case" {
    write_cases "$(undefined BREAKS_FRAGILE)" "$(undefined FRAGILE)" "$(undefined BEHAVES)"
    run -0 "${RUN[@]}"
    assert_equal "$(statuses)" "Pass Pass Pass"

    write_cases "$(undefined BEHAVES)" "$(undefined FRAGILE)" "$(undefined BREAKS_FRAGILE)"
    run -0 "${RUN[@]}"
    assert_equal "$(statuses)" "Pass Pass Pass"
}

@test "damage from both sides fails no case" {
    write_cases "$(undefined BREAKS_FRAGILE)" "$(victim)" "$(victim)" "$(undefined BREAKS_FRAGILE)"
    run -0 "${RUN[@]}"
    assert_equal "$(statuses)" "Pass Pass Pass Pass"
}

@test "once damage has shown, warnings that both passes agree on are checked too" {
    write_cases "$(undefined POISONS)" "$(undefined BEHAVES)" "$(undefined POISONS)"
    run -0 "${RUN[@]}"
    assert_equal "$(statuses)" "Pass Pass Pass"
}

@test "damage does not turn a failure into a pass" {
    write_cases "$(undefined POISONS)" "$(step BEHAVES '"returns": "E_OUTOFMEMORY"'), $(undefined BEHAVES)"
    run -1 "${RUN[@]}"
    assert_equal "$(statuses)" "Pass Fail"
}

@test "a failure that a second fresh worker does not show is a flake" {
    write_cases "$(step FAILS_ONCE), $(undefined BEHAVES)"
    run -1 "${RUN[@]}"
    assert_equal "$(statuses)" Flake
}

@test "with two jobs, a crash that both passes show needs no fresh worker" {
    write_cases "$(undefined BEHAVES)" "$(undefined CRASHES)" "$(undefined BEHAVES)" "$(undefined BEHAVES)"
    MISBEHAVE=count-devices run -0 "${RUN[@]::6}" --jobs 2
    assert_equal "$(statuses)" "Pass Warn Pass Pass"
    # Two identify the driver, and each pass replaces its worker once.
    assert_equal "$(wc -l <devices)" 6
}

@test "with two jobs, damage is still held against no case, and a failure still counts" {
    write_cases "$(undefined BREAKS_FRAGILE)" "$(victim)" "$(step CRASHES), $(undefined BEHAVES)" "$(victim)" \
        "$(undefined BREAKS_FRAGILE)"
    run -1 "${RUN[@]::6}" --jobs 2
    assert_equal "$(statuses)" "Pass Pass Crash Pass Pass"
}

@test "a worker that starts in advance makes no device until it has a case, and none is left" {
    local crashes
    crashes=$(undefined CRASHES)
    write_cases "$crashes" "$crashes" "$crashes" "$crashes"
    mkdir -p run/tmp && cd run
    MISBEHAVE=count-devices run -0 "${RUN[@]::4}" --cases ../cases.json --jobs 1
    assert_equal "$(statuses)" "Warn Warn Warn Warn"
    # One more identifies the driver.
    assert_equal "$(wc -l <devices)" 5
    # Each case keeps the time that its device took to create.
    jq -e 'all(.cases[]; .driver_seconds > 0)' results/results.json
    cd .. && assert_nothing_left
}
