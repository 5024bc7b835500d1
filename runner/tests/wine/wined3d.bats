#!/usr/bin/env bats
# A sample of the suite on wined3d and vkd3d. The slow tests run all of it.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=layer/tests/harness/windows.bash
source "$SOURCE_DIR/layer/tests/harness/windows.bash"

DRIVERS=$SOURCE_DIR/expected/drivers

@test "the core families run as the baselines say" {
    run_suite_on_wine --baseline "$DRIVERS/wined3d-8.0" --baseline "$DRIVERS/vkd3d-1.6" \
        'mips.format.11_0.*' mips.deferred msaa.positions msaa.quality minmip
    assert_equal "$(grep ,Missing, results/results.csv)" ""
    assert_run_matched_baselines
}

@test "enforce mode refuses render targets that the query denies" {
    run -0 "$FAST_RUNNER" run --target wine --layer enforce d3d12.samples.denied.r32g32b32a32_float.8 \
        d3d12.samples.quality-too-high.4
    assert_output --partial "2 passed, 0 failed, 0 skipped"
}
