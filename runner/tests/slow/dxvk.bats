#!/usr/bin/env bats
# The whole suite on DXVK, and what enforce mode changes there.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=layer/tests/harness/windows.bash
source "$SOURCE_DIR/layer/tests/harness/windows.bash"

RUN_ON_DXVK=("$FAST_RUNNER" run --target wine --driver "$DXVK_DIR")
TWO_FAULTS=(mips.silent-format.11_0.r8g8b8a8_uint msaa.quality.number-of-levels.4)

@test "the suite runs as the baseline says" {
    run_suite_on_wine --driver "$DXVK_DIR" --baseline "$SOURCE_DIR/expected/drivers/dxvk-2.6"
    assert_run_matched_baselines
}

@test "faults are reported" {
    run -1 "${RUN_ON_DXVK[@]}" "${TWO_FAULTS[@]}" msaa.positions.mask.center.11_0.4
    assert_output --partial "DXVK 2.6"
    assert_output --partial "mip 1, slice 0"
    assert_output --partial "(-2,-6) (6,-2) (-6,2) (2,6)"
    assert_output --partial "0 passed, 3 failed"
}

@test "enforce mode keeps invalid calls from the driver" {
    run -0 "${RUN_ON_DXVK[@]}" "${TWO_FAULTS[@]}" --layer enforce
    assert_output --partial "2 passed, 0 failed"
}
